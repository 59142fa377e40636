"""The charts of the systems' ratings, and of judges' favour for their own."""

from jurybox.findings.battles import rated
from jurybox.findings.families import measured, who
from jurybox.report.drawing import MAX_ROWS, Chart, interval_rows
from jurybox.results.file import ResultsFile


def ratings(results: ResultsFile) -> Chart | None:
    rows, column = rated(results)
    if not rows:
        return None
    is_corrected = column == "rating"
    plot = interval_rows(
        [(row.system, row, False) for row in rows[:MAX_ROWS]],
        column,
        "Rating",
        unit="number",
        crosses="judged" if is_corrected else None,
    )
    if is_corrected:
        reading = (
            "A dot and its line are the rating by people and its range. "
            "A cross is what the judges say uncorrected."
        )
        return Chart("The ratings, by people and by the judges", reading, [plot])
    reading = "A dot and its line are the judges' rating and its range, which does not allow for their bias."
    return Chart("The ratings, in the judges' opinion only", reading, [plot])


def self_preference(results: ResultsFile) -> Chart | None:
    if not (rows := measured(results)[:MAX_ROWS]):
        return None
    is_mean = rows[0].measure == "mean"
    plot = interval_rows(
        [(who(results, row), row, row.conclusion == "favours") for row in rows],
        "bias",
        "Judge less people" if is_mean else "Judge less people, in points",
        unit="number" if is_mean else "points",
        reference=0,
    )
    reading = (
        "Right of the line, a judge is kinder to its own systems than people are. "
        "A diamond marks one that is shown to favour them."
    )
    return Chart("Favour for a judge's own systems", reading, [plot])
