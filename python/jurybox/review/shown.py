"""What the page shows of an item: its texts at once, and the rest only after a decision."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from jurybox.findings import names
from jurybox.intake.sheet import column_form
from jurybox.results.file import ResultsFile
from jurybox.study.keys import Study

_MAX_ANSWERS, _MAX_CHARACTERS = 200, 20_000
_LISTED = "semi join (select unnest(?::varchar[]) as item_id) using (item_id)"


@dataclass
class Shown:
    """`texts` and `facts` hold a name and a text, and `answers` a judge, a prompt and an answer."""

    texts: list[tuple[str, str]] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)
    answers: list[tuple[str, str, str]] = field(default_factory=list)


def blind_columns(study: Study) -> list[str]:
    """Return the `show` columns, less those that hold gold, what a judge said or who wrote an answer."""
    keys = ("gold", "label", "judge_columns", "confidence", "label_probability", "contestants")
    telling = {column_form(name) for key in keys for name in study.columns(key)}
    return [name for name in study.show if column_form(name) not in telling]


def texts_of(study: Study, cells: Mapping[str, str | None]) -> list[tuple[str, str]]:
    """Return an item's texts, from its cells in the `show` columns."""
    return [(names.plain(name), _cut(cells[name] or "")) for name in blind_columns(study)]


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_CHARACTERS else f"{text[:_MAX_CHARACTERS]} … (cut short)"


def study_texts(results: ResultsFile, ids: Iterable[str]) -> dict[str, list[tuple[str, str]]]:
    """Return the texts of those of the items that the study has."""
    show = results.study.show
    # The table starts with the `show` columns, some of them renamed.
    query = f"from {results.staged('stg_shown')} {_LISTED}" if show else f"from items {_LISTED}"
    return {
        row.item_id: texts_of(results.study, dict(zip(show, vars(row).values(), strict=False)))
        for row in results.rows(query, list(ids))
    }


def shown_items(results: ResultsFile, ids: list[str]) -> dict[str, Shown]:
    """Return what there is to show of those of the items that the study has."""
    shown = {item: Shown(texts) for item, texts in study_texts(results, ids).items()}
    for row in results.rows(f"select item_id, gold, gold_score from items {_LISTED}", ids):
        if gold := _label_or_score(results, row.gold, row.gold_score):
            shown[row.item_id].facts.append(("Earlier label", gold))
    for row in results.rows(f"from routed_items {_LISTED} where verdict is not null", ids):
        shown[row.item_id].facts.append(("The judges' verdict", row.verdict))
    prompts = {
        condition: names.condition(results, condition) if results.info.n_conditions > 1 else ""
        for condition in results.column("select distinct condition from judgment_details")
    }
    for row in results.rows(
        "select item_id, judge, condition, label, score, is_failed, left(failed_text, 200) as failed_text "
        f"from judgment_details {_LISTED} "
        f"qualify row_number() over (partition by item_id order by judge, condition) <= {_MAX_ANSWERS} "
        "order by all",
        ids,
    ):
        if row.is_failed:
            missing = f"(unreadable: {row.failed_text})" if row.failed_text else "(unreadable)"
        else:
            missing = "(the two orders disagree)"
        answer = _label_or_score(results, row.label, row.score) or missing
        shown[row.item_id].answers.append((row.judge, prompts[row.condition], answer))
    return shown


def _label_or_score(results: ResultsFile, label: str | None, score: float | None) -> str | None:
    return f"{score:g}" if results.study.range and score is not None else label
