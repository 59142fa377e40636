"""Charts of raters, numeric scores and pairs."""

from jurybox.findings import names
from jurybox.findings.finding import percent
from jurybox.findings.orders import position_rows
from jurybox.findings.raters import NEARNESS, entrant, parity_rows
from jurybox.findings.scores import overall_rows, scorer_name
from jurybox.report.drawing import MAX_ROWS, Chart, interval_rows
from jurybox.results.file import ResultsFile


def parity(results: ResultsFile) -> Chart | None:
    found = [row for row in parity_rows(results) if row.advantage is not None][:MAX_ROWS]
    # Where a constant answer passes the test, a chart would show a success that means nothing.
    if not found or found[0].is_too_easy:
        return None
    rows = [
        (f"{entrant(results, row)}: {percent(row.advantage)}", row, bool(row.is_replaceable))
        for row in found
    ]
    plot = interval_rows(rows, "advantage", NEARNESS, unit="rate")
    reading = (
        "Further right is better, but a draw counts for the judge, so a high share alone proves little. "
        "Only a judge that is marked with a diamond is shown to be as good as a person."
    )
    return Chart(
        f"Each judge against the people{names.using(results, found[0].condition)}", reading, [plot]
    )


def scores(results: ResultsFile) -> Chart | None:
    if not (
        found := [row for row in overall_rows(results) if row.pearson_low is not None][:MAX_ROWS]
    ):
        return None
    rows = [(scorer_name(results, row.decider), row, False) for row in found]
    plots = [
        interval_rows(rows, "pearson", "Correlation with gold", unit="number"),
        interval_rows(rows, "mean_error", "Above gold by", unit="number", reference=0),
    ]
    reading = (
        "A higher correlation is better. In the second plot, right of the line is lenient and "
        "left of it is harsh."
    )
    return Chart(f"Each judge's scores{names.using(results, found[0].condition)}", reading, plots)


def first_slot(results: ResultsFile) -> Chart | None:
    if not (
        found := [row for row in position_rows(results) if row.first_rate is not None][:MAX_ROWS]
    ):
        return None
    rows = [
        (names.judge(results, row.judge), row, not row.first_rate_low <= 0.5 <= row.first_rate_high)
        for row in found
    ]
    plot = interval_rows(rows, "first_rate", "Picks the first", unit="rate", reference=0.5)
    reading = "The upright line is a fair judge, and a diamond marks one that clearly is not."
    return Chart(
        f"Who favours the first answer{names.using(results, found[0].condition)}", reading, [plot]
    )
