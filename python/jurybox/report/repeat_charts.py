"""The chart of what asking a judge again gives."""

from jurybox.findings.repeats import curve_of, in_focus, name
from jurybox.findings.subject import has_only_scores
from jurybox.report.drawing import LINES, Chart, Plot, as_percent, legend, new_plot, to_svg
from jurybox.results.file import ResultsFile
from jurybox.results.marts import RepeatCurve


def more_calls(results: ResultsFile) -> Chart | None:
    rows = in_focus(results)[: len(LINES)]
    curves = {name(results, row): curve_of(results, row) for row in rows}
    columns = {"accuracy": "Right", "flip_rate": "Two votes differ"}
    if has_only_scores(results):
        columns = {"pearson": "Correlation with gold", "score_sd": "Standard deviation"}
    elif any(point.catch_rate is not None for curve in curves.values() for point in curve):
        columns = {"catch_rate": "Caught", "false_alarm_rate": "False alarms"}
    plots = [_plot(curves, *each, has_only_scores(results)) for each in columns.items()]
    if not any(plots):
        return None
    reading = "Where a line levels off, further calls cost money and gain nothing."
    return Chart("What more calls give", reading, list(filter(None, plots)))


def _plot(
    curves: dict[str, list[RepeatCurve]], column: str, label: str, is_number: bool
) -> Plot | None:
    lines = {
        judge: known
        for judge, curve in curves.items()
        if (
            known := {
                p.n_calls: getattr(p, column) for p in curve if getattr(p, column) is not None
            }
        )
    }
    if not lines:
        return None
    axes = new_plot(2.6 + 0.2 * len(lines))
    for (judge, known), style in zip(lines.items(), LINES, strict=False):
        axes.plot(list(known), list(known.values()), label=judge, **style)
    axes.set(xlabel="Calls an item", ylabel=label, xticks=max(map(list, lines.values()), key=len))
    if column in ("flip_rate", "score_sd", "false_alarm_rate"):
        axes.set_ylim(bottom=0)
    if not is_number:
        as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes, 1)
    return to_svg(axes)
