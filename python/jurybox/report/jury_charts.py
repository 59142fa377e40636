"""Charts of the jury and its judges."""

import numpy as np

from jurybox.findings import names
from jurybox.findings.catching import is_catching
from jurybox.findings.finding import ends, listing, percent, points
from jurybox.findings.gold import signal_name
from jurybox.findings.policy import policy_name, shown_policies
from jurybox.findings.subject import accuracy_by_slice, jury_condition
from jurybox.report.drawing import (
    BLUE,
    GREY,
    MAX_ROWS,
    ORANGE,
    Chart,
    Plot,
    as_percent,
    interval_rows,
    kept_apart,
    legend,
    new_plot,
    shorten,
    to_svg,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import JudgeAccuracy, JudgePairs, JuryAccuracy, Labels
from jurybox.results.row import Row

_MAX_LABELS, _MAX_CONDITIONS, _MAX_DOTS = 8, 4, 150
_COMMON_LABELS = (
    f"(from labels where n_items > 0 order by n_items desc, label_position limit {_MAX_LABELS})"
)


class _Dots(Row):
    gold: str
    signal_mean: float
    dots: list[float]


def leaderboard(results: ResultsFile) -> Chart | None:
    if len(policies := shown_policies(results)) < 3 or is_catching(results):
        return None
    rows = [
        (f"{policy_name(results, row)}: {percent(row.accuracy)}", row, row.is_recommended)
        for row in policies
    ]
    reading = "The cheapest is at the top, further right is better, and the diamond is the one recommended."
    return Chart("The options", reading, [interval_rows(rows, "accuracy", "Right, held out")])


def weak_spots(results: ResultsFile) -> Chart:
    whose, _, found = accuracy_by_slice(results)
    overall = next(row.accuracy for row in found if row.slice == "all")
    weakest = sorted(
        (row for row in found if row.slice != "all"), key=lambda row: row.accuracy_high
    )
    rows = [
        (names.slice_value(row.slice, row.slice_value), row, row.accuracy_high < overall)
        for row in weakest[:MAX_ROWS]
    ]
    reading = (
        f"This is {whose}. The upright line is its overall accuracy, and a diamond marks a kind of item "
        "that is clearly below it."
    )
    return Chart(
        "The weakest kinds of item",
        reading,
        [interval_rows(rows, "accuracy", "Right", reference=overall)],
    )


def judges(results: ResultsFile) -> Chart:
    found = results.read(
        JudgeAccuracy,
        f"where slice = 'all' order by accuracy desc, judge, condition limit {MAX_ROWS}",
    )
    rows = [
        (names.judge(results, row.judge) + names.using(results, row.condition), row, False)
        for row in found
    ]
    reading = (
        "Further right is better. Lines that overlap need not mean a tie, since comparing item "
        "by item is sharper."
    )
    return Chart("Every result", reading, [interval_rows(rows, "accuracy", "Right")])


def gain_by_gold(results: ResultsFile) -> Chart:
    conditions = [row.condition for row in results.read(JuryAccuracy, "where slice = 'all'")]
    shown = conditions if len(conditions) <= _MAX_CONDITIONS else [jury_condition(results) or ""]
    reading = (
        "Where the jury's bar is the shorter, pooling hurts. The number is the points that it adds, with ties "
        f"broken by a coin, and a star marks a clear difference{_if_labels_are_cut(results)}."
    )
    title = "The average judge against the full jury, by gold"
    titles = kept_apart([names.condition(results, condition) for condition in shown])
    plots = [
        _gain_bars(results, condition, name if results.info.n_conditions > 1 else "")
        for condition, name in zip(shown, titles, strict=True)
    ]
    return Chart(title, reading, plots)


def _gain_bars(results: ResultsFile, condition: str, title: str) -> Plot:
    rows = results.read(
        JuryAccuracy,
        f"join (select label, label_position from {_COMMON_LABELS}) on slice_value = label "
        "where slice = 'gold' and condition = ? order by label_position",
        condition,
    )
    axes, y = new_plot(1.25 + 0.38 * len(rows), title), np.arange(len(rows))
    gains = [ends(row, "fair_gain") for row in rows]
    average = np.array([row.individual_accuracy for row in rows])
    jury = average + [gain for gain, *_ in gains]
    axes.barh(y - 0.19, average, 0.36, color=GREY, label="Average judge")
    axes.barh(y + 0.19, jury, 0.36, color=BLUE, label="Full jury")
    for position, (gain, low, high) in enumerate(gains):
        end, colour = max(average[position], jury[position]) + 0.02, ORANGE if gain < 0 else "black"
        star = "*" if low > 0 or high < 0 else ""
        axes.text(end, position, points(gain) + star, va="center", color=colour)
    as_percent(axes.xaxis)
    axes.set_yticks(y, kept_apart([row.slice_value for row in rows], 11))
    axes.set(xlim=(0, 1.34), xticks=[0, 0.5, 1], ylim=(len(rows) - 0.5, -0.5), ylabel="Gold")
    legend(axes)
    return to_svg(axes)


def error_correlations(results: ResultsFile) -> Chart | None:
    condition = jury_condition(results) or ""
    pairs = results.read(
        JudgePairs,
        "where condition = ? and error_correlation is not null and condition in "
        "(select condition from jury_diagnostics where error_correlation is not null)",
        condition,
    )
    if len(pairs) < 3:
        return None
    judges = sorted({name for row in pairs for name in (row.judge_a, row.judge_b)})
    grid = np.full((len(judges), len(judges)), np.nan)
    axes = new_plot(1.7 + max(0.16 * len(judges), min(0.36 * len(judges), 2.2)))
    for row in pairs:
        a, b = judges.index(row.judge_a), judges.index(row.judge_b)
        grid[a, b] = grid[b, a] = value = row.error_correlation
        for x, y in ((a, b), (b, a)) if len(judges) <= 7 else ():
            text = f"{value:z.2f}".replace("0.", ".")
            axes.text(
                x,
                y,
                text,
                ha="center",
                va="center",
                size=8.5,
                color="white" if abs(value) > 0.6 else "black",
            )
    places = np.arange(len(judges))
    cells = axes.pcolormesh(places, places, grid, cmap="RdBu_r", vmin=-1, vmax=1)
    bar = axes.figure.colorbar(
        cells, location="bottom", ticks=[-1, 0, 1], label="Likeness of mistakes"
    )
    bar.solids.set(rasterized=False, edgecolor="face")  # type: ignore[union-attr]
    axes.set_yticks(
        places, [f"{name}  {i}" for i, name in enumerate(kept_apart(judges, 13), 1)], size=9
    )
    labelled = places[:: 1 + len(judges) // 9]
    axes.set_xticks(labelled, [str(place + 1) for place in labelled], size=9)
    axes.invert_yaxis()
    reading = "The redder a cell, the more those two judges fail on the same items, so the less each adds."
    if kept_apart(judges, 13) != judges:
        key = [f"{number} is {name}" for number, name in enumerate(judges, 1)]
        reading += f" Judge {listing(key, len(key))}."
    return Chart(
        f"Which judges err together{names.using(results, condition)}", reading, [to_svg(axes)]
    )


def signal(results: ResultsFile) -> Chart | None:
    rows = results.query(
        _Dots,
        f"select gold, signal_mean, list(signal order by md5(item_id))[:{_MAX_DOTS}] as dots from signal_by_gold "
        f"join {_COMMON_LABELS} on gold = label join items using (gold) where signal is not null "
        "group by gold, signal_mean, label_position order by label_position",
    )
    if not rows:
        return None
    axes, rng = new_plot(0.9 + 0.42 * len(rows)), np.random.default_rng(0)
    for y, row in enumerate(rows):
        jitter = rng.uniform(-0.25, 0.25, len(row.dots))
        axes.plot(row.dots, y + jitter, ".", color=BLUE, alpha=0.4, markeredgewidth=0, markersize=5)
        axes.plot(row.signal_mean, y, "D", color=ORANGE, markeredgecolor="white", markersize=8)
    axes.set_yticks(range(len(rows)), kept_apart([row.gold for row in rows], 14))
    axes.set(xlabel=shorten(signal_name(results), 30), ylabel="Gold")
    axes.locator_params(axis="x", nbins=5)
    axes.grid(axis="x")
    reading = f"Dots are items (up to {_MAX_DOTS} a row) and diamonds are means{_if_labels_are_cut(results)}."
    return Chart(f"{signal_name(results)} for each gold", reading, [to_svg(axes)])


def _if_labels_are_cut(results: ResultsFile) -> str:
    n_labels = len(results.read(Labels, "where n_items > 0"))
    return (
        f" (the {_MAX_LABELS} most common of {n_labels:,} labels)" if n_labels > _MAX_LABELS else ""
    )
