"""Whether a judge favours the systems that are its own."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    decimal,
    decimal_with_interval,
    listing,
    percent,
    points,
    points_with_interval,
    rows_left_out,
    without_constant_columns,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import SelfPreference

_QUESTION = "Does a judge favour its own system?"
_CONCLUSIONS = {
    "favours": "favours its own",
    "disfavours": "harder on its own",
    "confounded": "differs, cause unclear",
    "undecided": "too close to call",
}


def measured(results: ResultsFile) -> list[SelfPreference]:
    """Return the rows that have a figure, the most partial first."""
    return results.read(
        SelfPreference, "where bias is not null order by bias desc, judge, condition"
    )


def who(results: ResultsFile, row: SelfPreference) -> str:
    return f"{row.judge}{names.using(results, row.condition)}"


def _bias(row: SelfPreference, name: str = "bias") -> str:
    return (decimal_with_interval if row.measure == "mean" else points_with_interval)(row, name)


def _gap(results: ResultsFile, row: SelfPreference) -> str:
    own = "itself" if row.own_systems == row.judge else row.own_systems
    what = {"win_rate": "a win rate", "mean": "a lead in score", "pass_rate": "a lead in pass rate"}
    text = (
        f"{who(results, row)} gives {own} {what[row.measure]} of {_figure(row, row.by_judge)} where people "
        f"give {_figure(row, row.by_people)}, a gap of {_bias(row)}."
    )
    if row.both_orders_bias is None:
        return text
    both = _bias(row, "both_orders_bias")
    return f"{text} Asked in both orders, and not only in the one that people saw, it is {both}."


def _figure(row: SelfPreference, value: float) -> str:
    if row.measure == "pass_rate":
        return f"{points(value)} points"
    return percent(value) if row.measure == "win_rate" else decimal(value)


def _answer(results: ResultsFile, rows: list[SelfPreference]) -> str:
    def judges(conclusion: str) -> list[SelfPreference]:
        """Return each judge once, under the prompt that shows it most."""
        own = sorted(rows, key=lambda row: abs(row.bias))
        by_judge = {row.judge: row for row in own if row.conclusion == conclusion}
        return sorted(by_judge.values(), key=lambda row: -abs(row.bias))

    if partial := judges("favours"):
        text = f"Yes. {_gap(results, partial[0])}"
        if others := [row.judge for row in partial[1:]]:
            text += f" Favour is shown for {listing(others, 4)} too."
    elif unclear := [row for row in judges("confounded") if row.bias > 0]:
        text = (
            f"Perhaps. {_gap(results, unclear[0])} Something other than favour could explain that."
        )
    else:
        text = f"None is shown to. {_gap(results, rows[0])}"
    if harsh := [row.judge for row in judges("disfavours")]:
        verb = "is" if len(harsh) == 1 else "are each"
        text += f" {listing(harsh, 4)} {verb} harder on its own system than people are."
    return text


def self_preference(results: ResultsFile) -> Finding | None:
    if not (every := results.read(SelfPreference)):
        return None
    rows, title = measured(results), "Judges and their own systems"
    sentences = []
    if unknown := sorted({row.judge for row in every} - {row.judge for row in rows}):
        sentences.append(
            f"It takes more labels to tell whether {listing(unknown, 4, 'or')} favours its own system."
        )
    if not rows:
        answers = {_QUESTION: f"That is not known. {sentences[0]}"}
        return Finding("self_preference", title, "self_preference", sentences, answers=answers)
    meaning = (
        "The figures are the win rate of a judge's own systems against the others, on the battles that "
        "people voted on."
        if rows[0].measure == "win_rate"
        else "The figures are the lead of a judge's own systems over the others, on the labelled items, so a "
        "judge that is kind to all has no bias."
    )
    if any(row.conclusion == "confounded" for row in rows):
        sentences.append(
            "A judge that blurs all gaps flatters a weak system, and one that sharpens them a strong one. "
            "The cause is unclear where that, or the order of a pair, could explain the difference."
        )
    table = [
        {
            "Judge": who(results, row),
            "Its own": row.own_systems,
            "By the judge": _figure(row, row.by_judge),
            "By people": _figure(row, row.by_people),
            "Difference": _bias(row),
            "Over both orders": _bias(row, "both_orders_bias"),
            "Conclusion": _CONCLUSIONS[row.conclusion],
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    if all(row.both_orders_bias is None for row in rows):
        table = without_constant_columns(table, "Over both orders")
    sentences = [meaning, *sentences, *rows_left_out(rows)]
    answers = {_QUESTION: _answer(results, rows)}
    return Finding("self_preference", title, "self_preference", sentences, table, answers)
