"""The chart of the judges' own scores against the corrected ones."""

from jurybox.findings.systems import corrected_rows, noun
from jurybox.report.drawing import MAX_ROWS, Chart, interval_rows
from jurybox.results.file import ResultsFile


def _raw_and_corrected(results: ResultsFile, measure: str) -> Chart | None:
    found = [row for row in corrected_rows(results, measure) if row.score is not None][:MAX_ROWS]
    if not found:
        return None
    what = noun(results, measure)
    plot = interval_rows(
        [(row.system if results.study.system else "all items", row, False) for row in found],
        "score",
        what.capitalize(),
        unit="number" if measure == "mean" else "rate",
        crosses="judged",
    )
    reading = (
        "A dot and its line are the corrected score and its range. A cross is what the judges "
        "say uncorrected."
    )
    return Chart(f"The {what}, raw and corrected", reading, [plot])


def pass_rates(results: ResultsFile) -> Chart | None:
    return _raw_and_corrected(results, "pass_rate")


def means(results: ResultsFile) -> Chart | None:
    return _raw_and_corrected(results, "mean")
