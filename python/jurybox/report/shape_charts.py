"""Charts of raters, numeric scores and pairs."""

from jurybox.findings import names
from jurybox.findings.orders import position_rows
from jurybox.findings.raters import parity_rows
from jurybox.findings.scores import overall_rows, scorer_name
from jurybox.report.drawing import MAX_ROWS, Chart, interval_rows
from jurybox.results.file import ResultsFile


def parity(results: ResultsFile) -> Chart:
    found = parity_rows(results)[:MAX_ROWS]
    rows = [(names.judge(results, row.decider), row, bool(row.is_replaceable)) for row in found]
    plot = interval_rows(
        rows, "agreement", "Same answer as a rater", unit="rate", reference=found[0].human_agreement
    )
    reading = (
        "The upright line is how often another rater gives the same answer, and a diamond marks "
        "a judge that is as good as a person."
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
