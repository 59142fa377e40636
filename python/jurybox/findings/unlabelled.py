"""What a lone judge has said, before any item has gold."""

from jurybox.findings import names
from jurybox.findings.finding import count, listing, roughly, whole_percent
from jurybox.results.file import ResultsFile
from jurybox.results.row import Row

WHAT_IT_SAYS, WHAT_NEXT = "What does the judge say?", "What next?"
_MAX_PROMPTS, _MAX_LABELS = 4, 5
# About as many as it takes to certify a judge that misses one in twelve, half of the time.
_ENOUGH_TO_CATCH = 30


class _Answer(Row):
    label: str
    share: float


def raw_rates(results: ResultsFile) -> dict[str, str]:
    """Return the summary's answers, or none unless there is one judge and it gave labels other than sides."""
    if results.info.n_judges > 1 or results.study.has_pairs:
        return {}
    conditions = results.column("select distinct condition from judgment_details order by all")
    query = (
        "from (select label, count(*) / sum(count(*)) over () as share from judgment_details "
        "where condition = ? group by label) where label is not null order by share desc, label"
    )
    said = {
        name: rows
        for name in conditions[:_MAX_PROMPTS]
        if (rows := results.query(_Answer, query, name))
    }
    if not said:
        return {}
    rates = [
        f"It answers {listing([_rate(row) for row in rows], _MAX_LABELS)}{names.using(results, name)}."
        for name, rows in said.items()
    ]
    step = "Label some items, which “jurybox sample” picks, to learn how often it is right."
    _, *rarer = next(iter(said.values()))
    if 0 < (share := sum(row.share for row in rarer)) <= 0.25:
        n_items = min(roughly(round(_ENOUGH_TO_CATCH / share)), results.info.n_items)
        step = (
            "Those are its own answers, so what it misses is not known. Label about "
            f"{count(n_items, 'item')}, which “jurybox sample” picks, to learn how much it catches."
        )
    return {WHAT_IT_SAYS: " ".join(rates), WHAT_NEXT: step}


def _rate(row: _Answer) -> str:
    return f"{names.label(row.label)} for {whole_percent(row.share)} of items"
