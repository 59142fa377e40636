"""Charts of a history."""

from datetime import datetime

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes

from jurybox.findings import names, trend
from jurybox.report.drawing import (
    BLUE,
    LINES,
    ORANGE,
    Chart,
    Plot,
    as_percent,
    legend,
    new_plot,
    to_svg,
)
from jurybox.results.file import ResultsFile
from jurybox.results.row import Row


class _Series(Row):
    judge: str
    condition: str
    times: list[datetime]
    rates: list[float]


def over_time(results: ResultsFile) -> Chart | None:
    figure, runs = trend.runs(results)
    plots = []
    if len(runs) > 1:
        axes, times = (
            new_plot(2.5, f"The {figure} of each run"),
            np.array([run.built_at for run in runs]),
        )
        axes.vlines(
            times, [run.value_low for run in runs], [run.value_high for run in runs], color=BLUE
        )
        axes.plot(times, [run.value for run in runs], **LINES[0])
        plots += [_dated(axes, is_rate=figure != "correlation"), *_judges(results)]
    if audited := [batch for batch in trend.audits(results) if batch.n_audited]:
        axes = new_plot(2.5, "Audited items that were right, and the target")
        axes.scatter(
            np.array([batch.routed_at for batch in audited]),
            [batch.n_correct / batch.n_audited for batch in audited],
            color=[ORANGE if batch.breaks_certificate else BLUE for batch in audited],
        )
        axes.axhline(results.info.target_accuracy, color="#444444", linewidth=0.8)
        plots.append(_dated(axes))
    reading = (
        "Time runs to the right. Upright lines are ranges, and an orange dot is an audit that "
        "raised an alarm."
    )
    return Chart("The trend", reading, plots) if plots else None


def _judges(results: ResultsFile) -> list[Plot]:
    """Draw the judges whose accuracy has moved most."""
    series = results.query(
        _Series,
        "select judge, condition, list(built_at order by built_at) as times, list(accuracy "
        "order by built_at) as rates "
        "from memory.past.runs join memory.past.judge_accuracy using (run_id) where name = ? and slice = 'all' "
        "and accuracy is not null group by all having count(*) > 1 "
        f"order by max(accuracy) - min(accuracy) desc, judge, condition limit {len(LINES)}",
        results.name,
    )
    if not series:
        return []
    axes = new_plot(2.4 + 0.2 * len(series), "The judges that moved most")
    for row, line in zip(series, LINES, strict=False):
        whose = names.judge(results, row.judge) + names.using(results, row.condition)
        axes.plot(np.array(row.times), row.rates, label=f" {whose}", **line)
    legend(axes, 1)
    return [_dated(axes)]


def _dated(axes: Axes, *, is_rate: bool = True) -> Plot:
    if not axes.dataLim.width:
        # Around a single moment matplotlib would draw four years.
        axes.set_xlim(axes.dataLim.x0 - 1, axes.dataLim.x0 + 1)
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    if is_rate:
        as_percent(axes.yaxis)
    axes.grid(axis="y")
    return to_svg(axes)
