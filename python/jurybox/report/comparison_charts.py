"""Charts of differences between conditions, and of power."""

from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from jurybox.findings import names
from jurybox.findings.comparisons import (
    against_others,
    flipped,
    judge_comparisons,
    main_comparison,
    most_changed,
)
from jurybox.findings.subject import subject
from jurybox.report.drawing import (
    BLUE,
    LINES,
    MAX_ROWS,
    ORANGE,
    Chart,
    as_percent,
    interval_rows,
    kept_apart,
    legend,
    new_plot,
    shorten,
    to_svg,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import PowerCurve
from jurybox.results.row import Row

MARKED = "Right of zero is better, and a diamond marks a clear difference."
CLEAR = ("better", "worse")
_MAX_LEVELS = 6


class _Cell(Row):
    """An accuracy at level `x` of the first factor and level `line` of the second."""

    value: float
    low: float
    high: float
    x: str
    x_position: int
    line: str


def prompts(results: ResultsFile) -> Chart | None:
    if (
        not (followed := subject(results))
        or len(found := against_others(results, followed.decider, followed.condition)) < 2
    ):
        return None
    others = sorted(map(flipped, found), key=lambda row: -row.difference)[:MAX_ROWS]
    rows = [
        (names.condition(results, row.condition_b), row, row.conclusion in CLEAR) for row in others
    ]
    title = f"Each prompt against the chosen one, for {names.judge(results, followed.decider)}"
    return Chart(title, MARKED, [interval_rows(rows, "difference", "Points against the chosen")])


def each_judge(results: ResultsFile) -> Chart | None:
    if not (main := main_comparison(results)):
        return None
    rows = [
        (row.decider_a, row, row.conclusion in CLEAR)
        for row in most_changed(judge_comparisons(results, main))
    ]
    title = f"What each judge gains from {names.prompt(results, main.condition_b)}"
    return Chart(title, MARKED, [interval_rows(rows, "difference", "Points gained")])


def interaction(results: ResultsFile) -> Chart | None:
    """Plot the first two factors, with any others at their baselines."""
    factors, followed = results.study.factors, subject(results)
    if len(factors) < 2 or not followed:
        return None
    cells = results.query(
        _Cell,
        """
        with accuracies as (
            select condition, jury_accuracy as value, jury_accuracy_low as low, jury_accuracy_high as high
            from jury_accuracy where slice = 'all' and $1 = 'jury'
            union all
            select condition, accuracy, accuracy_low, accuracy_high
            from judge_accuracy where slice = 'all' and judge = $1
        )
        select accuracies.*, x.level as x, x.level_position as x_position, line.level as line
        from accuracies
        join condition_levels as x using (condition)
        join condition_levels as line using (condition)
        where x.factor = $2 and line.factor = $3 and x.level_position <= $4 and line.level_position <= $5
            and condition not in (
                select condition from condition_levels where factor not in ($2, $3) and level_position > 1
            )
        order by line.level_position, x.level_position
        """,
        followed.decider,
        *factors[:2],
        _MAX_LEVELS,
        len(LINES),
    )
    is_switch = names.is_switch(results, factors[0])
    if len(cells) < 3:
        return None
    axes = new_plot(3.3, f"For {names.judge(results, followed.decider)}")
    for level, look in zip(dict.fromkeys(cell.line for cell in cells), LINES, strict=False):
        line = [cell for cell in cells if cell.line == level]
        x = [cell.x_position for cell in line]
        axes.plot(
            x,
            [cell.value for cell in line],
            label=names.settings(results, {factors[1]: level}),
            **look,
        )
        axes.vlines(
            x, [cell.low for cell in line], [cell.high for cell in line], color=look["color"]
        )
    ticks = {
        cell.x_position: names.settings(results, {factors[0]: cell.x}) if is_switch else cell.x
        for cell in cells
    }
    axes.set_xticks(list(ticks), kept_apart(list(ticks.values()), 36 // len(ticks)))
    axes.set(
        xlabel="" if is_switch else shorten(names.plain(factors[0]), 36),
        ylabel="Right",
        xlim=(min(ticks) - 0.5, max(ticks) + 0.5),
    )
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes, n_columns=1)
    held = "; the other parts are left as at the start" if len(factors) > 2 else ""
    reading = (
        f"Lines that are not parallel mean that the effect of one part depends on the other{held}."
    )
    return Chart("How the parts combine", reading, [to_svg(axes)])


def power(results: ResultsFile) -> Chart:
    rows = results.read(PowerCurve, "order by n_items")
    axes, sizes = new_plot(3.2), [row.n_items for row in rows]
    axes.plot(
        sizes, [row.paired_power for row in rows], "-o", color=BLUE, label="Both get the same items"
    )
    axes.plot(
        sizes,
        [row.unpaired_power for row in rows],
        "--s",
        color=ORANGE,
        label="Each gets its own items",
    )
    axes.axhline(results.info.power, color="#444444", linewidth=0.8)
    axes.set(
        xlabel="Labelled items",
        ylabel="Chance of finding it",
        ylim=(0, 1.03),
        xlim=(0, 1.08 * sizes[-1]),
    )
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes, n_columns=1)
    title = f"Finding a real gap of {100 * rows[0].effect:g} points"
    return Chart(title, f"The level line is the aim of {results.info.power:.0%}.", [to_svg(axes)])
