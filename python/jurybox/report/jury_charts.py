"""Charts of the jury and its judges."""

import numpy as np

from jurybox.findings.finding import percent, points
from jurybox.findings.jury import best_condition
from jurybox.findings.policy import POLICY_NAMES
from jurybox.report.drawing import (
    BLUE,
    GREY,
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

_MAX_LABELS, _MAX_CONDITIONS, _MAX_DOTS = 8, 12, 150
_COMMON_LABELS = (
    f"(from labels where n_items > 0 order by n_items desc, label_position limit {_MAX_LABELS})"
)


def leaderboard(results: ResultsFile) -> Chart | None:
    policies = results.rows("from policy_leaderboard where accuracy is not null")
    if not policies or results.info.n_judges == 1:
        return None
    rows = [
        (
            f"{POLICY_NAMES[row.policy].removeprefix('the ').capitalize()}: {percent(row.accuracy)}, "
            f"{row.calls_per_item:.3g} call{'s' * (row.calls_per_item != 1)}",
            row,
            row.is_recommended,
        )
        for row in policies
    ]
    reading = (
        "Policies run from cheap to dear, further right is better, and the diamond is recommended."
    )
    return Chart(
        "The policy leaderboard", reading, [interval_rows(rows, "accuracy", "Held-out accuracy")]
    )


def judges(results: ResultsFile) -> Chart | None:
    """Stand in for the leaderboard where there is no jury."""
    found = results.rows(
        f"from judge_accuracy where slice = 'all' order by accuracy desc, judge, condition limit {MAX_ROWS}"
    )
    if not found or (results.info.has_labels and results.info.n_judges > 1):
        return None
    rows = [(f"{row.judge}, {row.condition}", row, False) for row in found]
    reading = "Further right is better; overlapping lines do not mean a tie, since the paired test is sharper."
    return Chart(
        "Accuracy by judge and condition", reading, [interval_rows(rows, "accuracy", "Accuracy")]
    )


def gain_by_gold(results: ResultsFile) -> Chart | None:
    best = best_condition(results)
    if not best or results.info.n_judges == 1:
        return None
    reading = (
        "Where the jury's bar is the shorter, pooling hurts; the number is its gain in points, "
        f"starred if the interval excludes zero{_if_labels_are_cut(results)}."
    )
    return Chart(
        "The average judge against the jury, by gold",
        reading,
        [_gain_bars(results, best.condition)],
    )


def gain_by_condition(results: ResultsFile) -> Chart | None:
    conditions = results.rows("select condition from jury_accuracy where slice = 'all'")
    if len(conditions) < 2 or results.info.n_judges == 1:
        return None
    cut = f"; these are the first {_MAX_CONDITIONS}" * (len(conditions) > _MAX_CONDITIONS)
    reading = f"Compare one label across the plots to see what each condition does to it{cut}."
    plots = [_gain_bars(results, row.condition) for row in conditions[:_MAX_CONDITIONS]]
    return Chart("The same under every condition", reading, plots)


def _gain_bars(results: ResultsFile, condition: str) -> str:
    rows = results.rows(
        f"select jury_accuracy.* from jury_accuracy join {_COMMON_LABELS} on slice_value = label "
        "where slice = 'gold' and condition = ? order by label_position",
        condition,
    )
    axes, y = new_plot(1.25 + 0.36 * len(rows), condition), np.arange(len(rows))
    axes.barh(
        y - 0.19, [row.individual_accuracy for row in rows], 0.36, color=GREY, label="Average judge"
    )
    axes.barh(y + 0.19, [row.jury_accuracy for row in rows], 0.36, color=BLUE, label="Jury")
    for position, row in enumerate(rows):
        star = "*" * (row.jury_gain_low > 0 or row.jury_gain_high < 0)
        end = max(row.individual_accuracy, row.jury_accuracy) + 0.02
        colour = ORANGE if row.jury_gain < 0 else "black"
        axes.text(end, position, points(row.jury_gain) + star, va="center", color=colour)
    as_percent(axes.xaxis)
    axes.set_yticks(y, [shorten(row.slice_value, 14) for row in rows])
    axes.set(
        xlim=(0, 1.22), xticks=[0, 0.25, 0.5, 0.75, 1], ylim=(len(rows) - 0.5, -0.5), ylabel="Gold"
    )
    legend(axes)
    return to_svg(axes)


def error_correlations(results: ResultsFile) -> Chart | None:
    best = best_condition(results)
    pairs = results.rows(
        "from judge_pairs where condition = ? and error_correlation is not null and condition in "
        "(select condition from jury_diagnostics where error_correlation is not null)",
        best.condition if best else None,
    )
    if not best or not pairs:
        return None
    names = sorted({name for row in pairs for name in (row.judge_a, row.judge_b)})
    grid = np.full((len(names), len(names)), np.nan)
    axes = new_plot(1.7 + max(0.16 * len(names), min(0.36 * len(names), 2.6)), best.condition)
    for row in pairs:
        a, b = names.index(row.judge_a), names.index(row.judge_b)
        grid[a, b] = grid[b, a] = value = row.error_correlation
        for x, y in ((a, b), (b, a)) if len(names) <= 7 else ():
            text = f"{value:z.2f}".replace("0.", ".")
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                size=8,
                color="white" if abs(value) > 0.6 else "black",
            )
    places = np.arange(len(names))
    cells = axes.pcolormesh(places, places, grid, cmap="RdBu_r", vmin=-1, vmax=1)
    bar = axes.figure.colorbar(
        cells, location="bottom", ticks=[-1, 0, 1], label="Error correlation"
    )
    bar.solids.set(rasterized=False, edgecolor="face")  # type: ignore[union-attr]
    axes.set_yticks(
        places, [f"{shorten(name, 18)}  {i}" for i, name in enumerate(names, 1)], size=8.5
    )
    labelled = places[:: 1 + len(names) // 11]
    axes.set_xticks(labelled, [str(place + 1) for place in labelled], size=8.5)
    axes.invert_yaxis()
    reading = "The redder a cell, the more those two judges fail on the same items, so the less each adds."
    return Chart("Which judges err together", reading, [to_svg(axes)])


def signal(results: ResultsFile) -> Chart | None:
    rows = results.rows(
        f"select gold, signal_mean, list(signal order by md5(item_id))[:{_MAX_DOTS}] as dots from signal_by_gold "
        f"join {_COMMON_LABELS} on gold = label join items using (gold) where signal is not null "
        "group by gold, signal_mean, label_position order by label_position"
    )
    if not rows:
        return None
    axes, rng = new_plot(0.9 + 0.42 * len(rows)), np.random.default_rng(0)
    for y, row in enumerate(rows):
        jitter = rng.uniform(-0.25, 0.25, len(row.dots))
        axes.plot(row.dots, y + jitter, ".", color=BLUE, alpha=0.4, markeredgewidth=0, markersize=5)
        axes.plot(row.signal_mean, y, "D", color=ORANGE, markeredgecolor="white", markersize=8)
    axes.set_yticks(range(len(rows)), [shorten(row.gold, 14) for row in rows])
    axes.set(xlabel="Signal", ylabel="Gold")
    axes.locator_params(axis="x", nbins=5)
    axes.grid(axis="x")
    reading = (
        f"Dots are items (up to {_MAX_DOTS} a row) and diamonds are means; rows that overlap are labels "
        f"the signal cannot tell apart{_if_labels_are_cut(results)}."
    )
    return Chart("The signal against gold", reading, [to_svg(axes)])


def _if_labels_are_cut(results: ResultsFile) -> str:
    n_labels = len(results.rows("from labels where n_items > 0"))
    return f" (the {_MAX_LABELS} most common of {n_labels:,} labels)" * (n_labels > _MAX_LABELS)
