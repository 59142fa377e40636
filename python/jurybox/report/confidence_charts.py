"""Charts of accuracy against confidence."""

import numpy as np
from matplotlib.axes import Axes

from jurybox.findings import names
from jurybox.findings.automation import rule_owner
from jurybox.findings.confidence import described, informative_certainties
from jurybox.findings.finding import capitalised
from jurybox.report.drawing import BLUE, ORANGE, Chart, Plot, as_percent, new_plot, to_svg
from jurybox.results.file import ResultsFile
from jurybox.results.marts import AcceptCurve, AcceptPolicy, ConfidenceBuckets


def buckets(results: ResultsFile) -> Chart:
    whose, found = described(results, ConfidenceBuckets)
    plots = []
    for certainty in (row.score for row in informative_certainties(results)):
        rows = [row for row in found if row.score == certainty]
        axes, middles = new_plot(2.5), [row.mean_score for row in rows]
        axes.vlines(
            middles,
            [row.accuracy_low for row in rows],
            [row.accuracy_high for row in rows],
            color=BLUE,
        )
        axes.scatter(
            middles, [row.accuracy for row in rows], [12 + 300 * row.coverage for row in rows], BLUE
        )
        axes.set(
            xlabel=capitalised(names.CERTAINTIES[certainty]), xlim=(-0.05, 1.08), ylim=(-0.05, 1.08)
        )
        plots.append(_finish(axes, results))
    reading = (
        f"A useful measure climbs from left to right. Larger dots hold more {results.noun}s, and "
        "the level line is the target."
    )
    return Chart(f"Accuracy by confidence, for {whose}", reading, plots)


def certificate(results: ResultsFile) -> Chart | None:
    """Draw the very policy, certainty and items that the certificate is about."""
    (policy,) = results.read(AcceptPolicy)
    if len(rows := results.read(AcceptCurve, "order by coverage")) < 2:
        return None
    axes = new_plot(2.9)
    axes.plot(
        [row.coverage for row in rows],
        [row.accuracy for row in rows],
        "-o",
        color=BLUE,
        markersize=3,
    )
    if policy.accuracy is not None:
        # The curve turns a number of items into their weighted share.
        share = np.interp(
            policy.n_items,
            [0, *(row.n_items for row in rows)],
            [0, *(row.coverage for row in rows)],
        )
        axes.plot(share, policy.accuracy, "D", color=ORANGE, markersize=8)
    axes.set(xlabel=f"Share of {results.noun}s accepted", xlim=(0, 1.06))
    reading = (
        f"The surest are accepted first, on the {policy.n_checking:,} {results.noun}s that "
        "checked the rule. The diamond "
        f"is the rule {'above' if policy.is_certified else 'that was tried'} and the level "
        "line is the target, which "
        "a rule must clear with room for chance."
    )
    return Chart(
        f"Accepting more from {rule_owner(results, policy)}",
        reading,
        [_finish(axes, results, policy.required_accuracy)],
    )


def _finish(axes: Axes, results: ResultsFile, target: float | None = None) -> Plot:
    axes.axhline(target or results.info.target_accuracy, color="#444444", linewidth=0.8)
    axes.set_ylabel("Right")
    as_percent(axes.xaxis)
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    return to_svg(axes)
