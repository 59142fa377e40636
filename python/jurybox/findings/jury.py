"""Findings on the jury against its judges."""

from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
)
from jurybox.results import Results


def jury_gain(results: Results) -> Finding | None:
    rows = results.rows("from jury_accuracy where slice = 'all' and jury_gain is not null")
    if not rows or results.info.n_judges == 1:
        return None
    n_above_average = sum(row.jury_gain_low > 0 for row in rows)
    n_above_best = sum(row.jury_accuracy > row.best_judge_accuracy for row in rows)
    sentences = [
        f"The jury clearly beats the average judge in {n_above_average} of {len(rows)} conditions. "
        f"It scores above the best judge (picked in sample) in {n_above_best}."
    ]
    table = [
        {
            "Condition": row.condition,
            "Jury": rate_with_interval(row, "jury_accuracy"),
            "Average judge": percent(row.individual_accuracy),
            "Gain": points_with_interval(row, "jury_gain", unit=""),
            "Best judge": percent(row.best_judge_accuracy),
            "Constant": percent(row.constant_accuracy),
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding("jury", "The jury against its judges", "jury_accuracy", sentences, table)


def judges_alone(results: Results) -> Finding | None:
    """Stand in for the jury's table where there is no jury."""
    rows = results.rows(
        "from judge_accuracy where slice = 'all' order by accuracy desc, condition, judge"
    )
    if not rows or (results.info.has_labels and results.info.n_judges > 1):
        return None
    table = [
        {
            "Judge": row.judge,
            "Condition": row.condition,
            "Items": f"{row.n_items:,}",
            "Accuracy": rate_with_interval(row, "accuracy"),
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding("judges", "Accuracy, highest first", "judge_accuracy", [], table)


def weak_slices(results: Results) -> Finding | None:
    losses = results.rows(
        "from jury_accuracy where slice <> 'all' and jury_gain_high < 0 "
        "order by jury_gain, condition, slice, slice_value"
    )
    if not losses:
        return None
    places = [
        f"{row.slice} {row.slice_value} under {row.condition} "
        f"({points_with_interval(row, 'jury_gain')})"
        for row in losses
    ]
    sentences = [
        f"The jury trails the average judge on {listing(places, most=3)}.",
        "These intervals are not adjusted for the number of slices, so take them as leads.",
    ]
    return Finding("slices", "Weak slices", "jury_accuracy", sentences)


def signal(results: Results) -> Finding | None:
    summary = results.first("from signal_summary where spearman_rho is not null")
    if not summary:
        return None
    sentences = [f"Its rank correlation with gold is {summary.spearman_rho:.2f} (Spearman)."]
    if summary.band_agreement is not None:
        sentences.append(
            f"Its band matches the gold's difficulty on {percent(summary.band_agreement)} of items."
        )
    return Finding("signal", "The signal against gold", "signal_by_gold", sentences)
