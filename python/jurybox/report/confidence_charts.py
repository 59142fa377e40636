"""Charts of accuracy against each confidence score, under the most accurate condition."""

import itertools
from typing import Any

from matplotlib.axes import Axes

from jurybox.findings.jury import best_condition
from jurybox.report.drawing import BLUE, LINES, Chart, as_percent, legend, new_plot, to_svg
from jurybox.results.file import ResultsFile


def buckets(results: ResultsFile) -> Chart | None:
    plots = []
    for score, rows in _by_score(results, "confidence_buckets").items():
        axes, middles = new_plot(2.5, score.capitalize()), [row.bucket_from + 0.05 for row in rows]
        axes.vlines(
            middles,
            [row.accuracy_low for row in rows],
            [row.accuracy_high for row in rows],
            color=BLUE,
        )
        axes.scatter(
            middles, [row.accuracy for row in rows], [12 + 300 * row.coverage for row in rows], BLUE
        )
        axes.set(xlabel=f"Bucket of {score}", xlim=(0, 1), ylim=(-0.05, 1.08))
        plots.append(_finish(axes, results))
    reading = (
        f"A useful score climbs from left to right; larger dots hold more {results.noun}s, and the "
        "level line is the target."
    )
    return Chart("Accuracy by confidence bucket", reading, plots) if plots else None


def risk_coverage(results: ResultsFile) -> Chart | None:
    if not (curves := _by_score(results, "risk_coverage")):
        return None
    axes = new_plot(3.2)
    for (score, rows), look in zip(curves.items(), LINES, strict=False):
        coverage, accuracy = [row.coverage for row in rows], [row.accuracy for row in rows]
        axes.plot(
            coverage, accuracy, label=score, markevery=1 + len(rows) // 12, fillstyle="none", **look
        )
    axes.set(xlabel=f"Coverage: share of {results.noun}s accepted", xlim=(0, 1.03))
    as_percent(axes.xaxis)
    legend(axes, n_columns=len(curves) if len(curves) < 4 else 2)
    reading = (
        "Accepting the most confident first, a better score stays higher for longer; crossing the "
        "level target line here is not yet a certificate."
    )
    return Chart("Accuracy against coverage", reading, [_finish(axes, results)])


def _by_score(results: ResultsFile, mart: str) -> dict[str, list[Any]]:
    best = best_condition(results)
    rows = results.rows(f"from {mart} where condition = ?", best.condition) if best else []
    return {score: list(group) for score, group in itertools.groupby(rows, lambda row: row.score)}


def _finish(axes: Axes, results: ResultsFile) -> str:
    axes.axhline(results.info.target_accuracy, color="#444444", linewidth=0.8)
    axes.set_ylabel("Accuracy")
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    return to_svg(axes)
