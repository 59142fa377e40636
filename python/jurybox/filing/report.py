"""The report of a filing backtest."""

from jurybox.filing.findings import change, main_effects
from jurybox.findings import names
from jurybox.findings.finding import highest
from jurybox.findings.subject import accuracy_rows, recommended
from jurybox.report.comparison_charts import CLEAR, MARKED
from jurybox.report.drawing import MAX_ROWS, Chart, interval_rows
from jurybox.report.outline import AUTOMATION, CONFIDENCE, HEALTH, PAIRED, TREND, Layout, Section
from jurybox.results.file import ResultsFile


def _main_effects(results: ResultsFile) -> Chart | None:
    if not (found := main_effects(results)):
        return None
    rows = [(change(row), row, row.conclusion in CLEAR) for row in found]
    return Chart(
        "The effect of each choice", MARKED, [interval_rows(rows, "effect", "Points gained")]
    )


def _set_ups(results: ResultsFile) -> Chart:
    found = sorted(accuracy_rows(results, "jury", "slice = 'all'"), key=lambda row: -row.accuracy)
    chosen = recommended(results).condition
    rows = [
        (names.condition(results, row.condition), row, row.condition == chosen)
        for row in highest(found, lambda row: row.accuracy + (row.condition == chosen), MAX_ROWS)
    ]
    reading = "Further right is better, and the diamond is the one recommended."
    title = (
        "Every set-up"
        if len(rows) == len(found)
        else f"The best {len(rows)} of {len(found)} set-ups"
    )
    return Chart(title, reading, [interval_rows(rows, "accuracy", "Exact folder proposed")])


LAYOUT = Layout(
    [
        Section(
            "How often is the folder right?",
            {"filing": [_set_ups]},
            "Each document sees only strictly earlier ones. Rates have Wilson intervals.",
        ),
        Section("What makes a difference?", {"factors": [_main_effects]}, PAIRED),
        AUTOMATION,
        TREND,
        CONFIDENCE,
        Section("Which cases are hard?", {"slices": []}),
        HEALTH,
    ],
    lambda _: [
        "That staff filed correctly. Their choice is taken as right, even where two folders would do.",
        "That next year's documents will be like these. New folders and habits lower the accuracy.",
        "That it is safe to move documents unseen. A misfiled one may never be looked for again.",
    ],
)
