"""Charts of accuracy against confidence."""

from matplotlib.axes import Axes

from jurybox.findings import names
from jurybox.findings.automation import rule_owner
from jurybox.findings.confidence import described, informative_scores
from jurybox.findings.finding import capitalised
from jurybox.report.drawing import BLUE, ORANGE, Chart, Plot, as_percent, new_plot, to_svg
from jurybox.results.file import ResultsFile


def buckets(results: ResultsFile) -> Chart:
    whose, found = described(results, "confidence_buckets")
    plots = []
    for score in (row.score for row in informative_scores(results)):
        rows = [row for row in found if row.score == score]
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
        axes.set(xlabel=capitalised(names.SCORES[score]), xlim=(-0.05, 1.08), ylim=(-0.05, 1.08))
        plots.append(_finish(axes, results))
    reading = (
        f"A useful measure climbs from left to right. Larger dots hold more {results.noun}s, and "
        "the level line is the target."
    )
    return Chart(f"Accuracy by confidence, for {whose}", reading, plots)


def certificate(results: ResultsFile) -> Chart | None:
    """Draw the very policy, score and items that the certificate is about."""
    (policy,) = results.rows("from accept_policy")
    if len(rows := results.rows("from accept_curve order by coverage")) < 2:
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
        axes.plot(
            policy.n_items / policy.n_checking, policy.accuracy, "D", color=ORANGE, markersize=8
        )
    axes.set(xlabel=f"Share of {results.noun}s accepted", xlim=(0, 1.06))
    reading = (
        f"The surest are accepted first, on the {policy.n_checking:,} {results.noun}s that "
        "checked the rule. The diamond "
        f"is the rule {'above' if policy.is_certified else 'that was tried'} and the level "
        "line is the target, which "
        "a rule must clear with room for chance."
    )
    return Chart(
        f"Accepting more from {rule_owner(results, policy)}", reading, [_finish(axes, results)]
    )


def _finish(axes: Axes, results: ResultsFile) -> Plot:
    axes.axhline(results.info.target_accuracy, color="#444444", linewidth=0.8)
    axes.set_ylabel("Right")
    as_percent(axes.xaxis)
    as_percent(axes.yaxis)
    axes.grid(axis="y")
    return to_svg(axes)
