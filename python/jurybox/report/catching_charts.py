"""The chart of catches against false alarms."""

from jurybox.findings import names
from jurybox.findings.catching import kind, shown_rates
from jurybox.findings.finding import capitalised
from jurybox.report.drawing import (
    BLUE,
    GREY,
    ORANGE,
    Chart,
    as_percent,
    legend,
    new_plot,
    shorten,
    to_svg,
    wrapped,
)
from jurybox.results.file import ResultsFile

_MAX_DOTS = 200
_NAMED = ((BLUE, "o"), ("#009e73", "^"), ("#000000", "s"), ("#cc79a7", "v"))


def catches(results: ResultsFile) -> Chart | None:
    rows = [row for row in shown_rates(results) if row.balanced_accuracy is not None][:_MAX_DOTS]
    if not rows:
        return None
    first, others = rows[0], [row for row in rows if not row.is_held_out]
    named, rest = others[: len(_NAMED)], others[len(_NAMED) :]
    axes = new_plot(3.2 + 0.2 * (len(named) + bool(rest)))
    x, y = first.false_alarm_rate, first.catch_rate
    axes.plot([first.false_alarm_rate_low, first.false_alarm_rate_high], [y, y], color=ORANGE)
    axes.plot([x, x], [first.catch_rate_low, first.catch_rate_high], color=ORANGE)
    if first.is_held_out:
        axes.plot(x, y, "D", color=ORANGE, markersize=9, label="Recommended, held out")
    for row, (colour, marker) in zip(named, _NAMED, strict=False):
        name = names.starting(names.judge(results, row.decider))
        if results.info.n_conditions > 1:
            name += f", {names.condition(results, row.condition)}"
        axes.plot(row.false_alarm_rate, row.catch_rate, marker, color=colour, label=f" {name}")
    if rest:
        places = [row.false_alarm_rate for row in rest], [row.catch_rate for row in rest]
        axes.plot(*places, "o", color=GREY, label="Others", zorder=1)
    widest = max(first.false_alarm_rate_high, *(row.false_alarm_rate for row in rows))
    axes.set(
        xlabel="False alarms among the other items",
        ylabel=wrapped(shorten(capitalised(f"{kind(results)}s caught"), 64), 36),
        xlim=(-0.04 * widest, 1.1 * widest),
        ylim=(-0.04, 1.04),
    )
    as_percent(axes.xaxis)
    as_percent(axes.yaxis)
    axes.grid()
    legend(axes, 1)
    reading = "Higher and further left is better. The cross gives the ranges for the first row of the table."
    return Chart("Catches against false alarms", reading, [to_svg(axes)])
