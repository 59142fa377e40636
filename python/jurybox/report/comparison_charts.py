"""Charts of differences between conditions, and of power."""

from jurybox.findings.comparisons import condition_comparisons, decider_name, leading_deciders
from jurybox.report.drawing import (
    BLUE,
    LINES,
    MAX_ROWS,
    ORANGE,
    Chart,
    as_percent,
    interval_rows,
    legend,
    new_plot,
    shorten,
    to_svg,
)
from jurybox.results.file import ResultsFile

_POINTS = "Difference in accuracy, points"
_MARKED = "Right of zero is better; a diamond marks a difference that survives adjustment"
_MAX_PAIRS, _MAX_LEVELS = 10, 6


def forest(results: ResultsFile) -> Chart | None:
    if results.info.n_conditions == 2:
        found = results.rows(
            "from comparisons where decider_a = decider_b and n_items > 0 "
            f"order by decider_a <> 'jury', n_items desc, decider_a limit {MAX_ROWS}"
        )
        groups = {"": [(decider_name(results, row.decider_a), row) for row in found]}
        title = f"{found[0].condition_b} against {found[0].condition_a}" if found else ""
    else:
        groups, title = {}, "Each condition against the baseline"
        for decider in leading_deciders(results):
            if found := condition_comparisons(results, decider):
                baseline = found[0].condition_a
                rows = [(row.condition_b, row) for row in found if row.condition_a == baseline]
                groups[f"{shorten(decider, 16)}, against {baseline}"] = rows[:MAX_ROWS]
    plots = [
        interval_rows(
            [(name, row, row.conclusion in ("better", "worse")) for name, row in rows],
            "difference",
            _POINTS,
            title=heading,
        )
        for heading, rows in groups.items()
        if rows
    ]
    return Chart(title, f"{_MARKED}.", plots) if plots else None


def main_effects(results: ResultsFile) -> Chart | None:
    found = results.rows("from factor_effects where kind = 'main' and effect is not null")
    rows = [
        (f"{row.term} against {row.baseline}", row, row.conclusion in ("better", "worse"))
        for row in found
    ]
    return (
        Chart("The effect of each choice", f"{_MARKED}.", [interval_rows(rows, "effect", _POINTS)])
        if rows
        else None
    )


def setups(results: ResultsFile) -> Chart:
    found = results.rows(
        f"from jury_accuracy where slice = 'all' order by jury_accuracy desc, condition limit {MAX_ROWS}"
    )
    rows = [(row.condition.removeprefix("text="), row, row is found[0]) for row in found]
    reading = "Further right is better, and the diamond is the best set-up."
    return Chart("Every set-up", reading, [interval_rows(rows, "jury_accuracy", "Exact folder")])


def interaction(results: ResultsFile) -> Chart | None:
    """Plot the first two factors, with any others at their baselines."""
    factors, deciders = results.study.factors, leading_deciders(results)
    if len(factors) < 2 or not deciders:
        return None
    cells = results.rows(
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
        deciders[0],
        *factors[:2],
        _MAX_LEVELS,
        len(LINES),
    )
    if len(cells) < 3:
        return None
    axes = new_plot(3.1, decider_name(results, deciders[0]))
    for level, look in zip(dict.fromkeys(cell.line for cell in cells), LINES, strict=False):
        line = [cell for cell in cells if cell.line == level]
        x = [cell.x_position for cell in line]
        axes.plot(
            x, [cell.value for cell in line], label=shorten(f"{factors[1]}={level}", 20), **look
        )
        axes.vlines(
            x, [cell.low for cell in line], [cell.high for cell in line], color=look["color"]
        )
    ticks = {cell.x_position: cell.x for cell in cells}
    axes.set_xticks(list(ticks), [shorten(level, 36 // len(ticks)) for level in ticks.values()])
    axes.set(
        xlabel=shorten(factors[0], 40), ylabel="Accuracy", xlim=(min(ticks) - 0.5, max(ticks) + 0.5)
    )
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes)
    held = "; other factors are at their baselines" * (len(factors) > 2)
    reading = (
        f"Lines that are not parallel mean that one factor's effect depends on the other{held}."
    )
    return Chart("How the factors combine", reading, [to_svg(axes)])


def power(results: ResultsFile) -> Chart | None:
    if not (rows := results.rows("from power_curve order by n_items")):
        return None
    axes, sizes = new_plot(3.1), [row.n_items for row in rows]
    for test, colour, marker, dashes in (
        ("paired", BLUE, "o", "-"),
        ("unpaired", ORANGE, "s", "--"),
    ):
        formula, simulated = (
            [getattr(row, f"{test}_power{end}") for row in rows] for end in ("", "_simulated")
        )
        axes.plot(sizes, formula, dashes, color=colour, label=f"{test.capitalize()}, formula")
        axes.plot(sizes, simulated, marker, color=colour, label=f"{test.capitalize()}, simulated")
    axes.axhline(results.info.power, color="#444444", linewidth=0.8)
    axes.set(xlabel="Items", ylabel="Power", ylim=(0, 1.03), xticks=[0, 500, 1000, 1500, 2000])
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    legend(axes)
    reading = (
        f"The height is the chance of detecting {100 * rows[0].effect:g} points with that many items, "
        "and the level line is the aim."
    )
    return Chart("Power by number of items", reading, [to_svg(axes)])
