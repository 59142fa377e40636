"""Findings on the jury against its judges."""

from typing import Any

from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    judge_name,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    under,
)
from jurybox.results.file import ResultsFile


def best_condition(results: ResultsFile) -> Any:
    """Return the overall row of the jury's most accurate condition, or None without a jury or gold."""
    return results.first(
        "from jury_accuracy where slice = 'all' "
        "order by 2 * n_items >= max(n_items) over () desc, jury_accuracy desc, condition"
    )


def jury_gain(results: ResultsFile) -> Finding | None:
    rows = results.rows("from jury_accuracy where slice = 'all' and fair_gain is not null")
    if not rows or results.info.n_judges == 1:
        return None
    n_above_average = sum(row.fair_gain_low > 0 for row in rows)
    n_above_best = sum(row.jury_accuracy > row.best_judge_accuracy for row in rows)
    sentences = [
        f"The jury clearly beats the average judge in {n_above_average} of {len(rows)} conditions. "
        f"It scores above the best judge (picked in sample) in {n_above_best}."
    ]
    if cost := max(row.fair_accuracy - row.jury_accuracy for row in rows):
        sentences.append(
            f"The gain gives a tie its chance of being broken rightly. "
            f"Left without a verdict, ties cost up to {100 * cost:.1f} points."
        )
    if any("may be luck" in (row.note or "") for row in rows):
        sentences.append("That judge saw under half of the items, so its accuracy may be luck.")
    if len({row.n_items for row in rows}) > 1:
        sentences.append("The conditions cover different items; compare them by the paired tests.")
    table = [
        {
            "Condition": row.condition,
            "Jury": rate_with_interval(row, "jury_accuracy"),
            "Average judge": percent(row.individual_accuracy),
            "Gain": points_with_interval(row, "fair_gain", unit=""),
            "Best judge": percent(row.best_judge_accuracy),
            "Constant": percent(row.constant_accuracy),
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding("jury", "The jury against its judges", "jury_accuracy", sentences, table)


def judges_alone(results: ResultsFile) -> Finding | None:
    """Stand in for the jury's table where there is no jury."""
    rows = results.rows(
        "from judge_accuracy where slice = 'all' order by accuracy_low desc, condition, judge"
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
    return Finding("judges", "Accuracy, by its lower bound", "judge_accuracy", [], table)


def weak_slices(results: ResultsFile) -> Finding | None:
    """Name the slices where the leading decider is clearly below its overall accuracy."""
    if results.first(
        "from policy_leaderboard where is_recommended and policy = 'best_judge'"
    ) or not (best := best_condition(results)):
        best = results.first(
            "from judge_accuracy where slice = 'all' order by accuracy_low desc, judge, condition"
        )
        if not best:
            return None
        mart, column, whose = "judge_accuracy", "accuracy", judge_name(results, best.judge)
        rows = results.rows(
            "from judge_accuracy where condition = ? and judge = ?", best.condition, best.judge
        )
    else:
        mart, column, whose = "jury_accuracy", "jury_accuracy", "the jury"
        rows = results.rows("from jury_accuracy where condition = ?", best.condition)
    if len(rows) == 1:
        return None
    overall = getattr(best, column)
    weak = [row for row in rows if row.slice != "all" and getattr(row, f"{column}_high") < overall]
    weak.sort(key=lambda row: getattr(row, f"{column}_high"))
    sentences = [
        f"For {whose}{under(results, best.condition)}, {count(len(weak), 'slice')} of {len(rows) - 1:,} "
        f"fall{'s' * (len(weak) == 1)} clearly below the overall {percent(overall)}."
    ]
    losses = [
        f"{row.slice} {row.slice_value}{under(results, row.condition)} "
        f"({points_with_interval(row, 'fair_gain')})"
        for row in results.rows(
            "from jury_accuracy where slice <> 'all' and fair_gain_high < 0 "
            "order by fair_gain, condition, slice, slice_value"
        )
    ]
    if losses:
        sentences.append(f"The jury trails the average judge on {listing(losses, most=2)}.")
    if weak or losses:
        sentences.append(
            "These intervals are not adjusted for the number of slices, so take them as leads."
        )
    table = [
        {
            "Slice": f"{row.slice} {row.slice_value}",
            "Items": f"{row.n_items:,}",
            "Accuracy": rate_with_interval(row, column),
        }
        for row in weak[:5]
    ]
    return Finding("slices", "Weak slices", mart, sentences, table)


def signal(results: ResultsFile) -> Finding | None:
    summary = results.first("from signal_summary where spearman_rho is not null")
    if not summary:
        return None
    sentences = [f"Its rank correlation with gold is {summary.spearman_rho:.2f} (Spearman)."]
    if summary.band_agreement is not None:
        sentences.append(
            f"Its band matches the gold's difficulty on {percent(summary.band_agreement)} of items."
        )
    return Finding("signal", "The signal against gold", "signal_by_gold", sentences)
