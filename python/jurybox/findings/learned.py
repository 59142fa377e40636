"""What the calibrated vote and the cascade learned, and what each option costs."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    cut_off,
    listing,
    percent,
    rate_with_interval,
    rows_left_out,
    size_in_points,
    whole_percent,
    without_constant_columns,
)
from jurybox.findings.subject import has_few_labels, is_learned
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    AnswerMeanings,
    CascadeSteps,
    CascadeStops,
    CostFrontier,
    PolicyLeaderboard,
    PolicyMembers,
)

_MIN_ANSWERS = 20


def bet_warning(results: ResultsFile, policy: str) -> str:
    """Return the warning for a policy that relies on a judge being wrong, or nothing."""
    rows = results.read(PolicyMembers, "where policy = ? and is_bet_against", policy)
    if not rows:
        return ""
    judges = listing([names.judge(results, row.judge) for row in rows], 3)
    return (
        f"Take care: it relies on {judges} being wrong, so it can fail on items that "
        f"{'that judge gets' if len(rows) == 1 else 'those judges get'} right."
    )


def _scored(results: ResultsFile, policy: str) -> PolicyLeaderboard | None:
    row = results.find(PolicyLeaderboard, "where policy = ? and accuracy is not null", policy)
    return row if row and (row.is_recommended or not has_few_labels(results)) else None


def meanings(results: ResultsFile) -> Finding | None:
    vote = _scored(results, "calibrated_vote")
    if not vote:
        return None
    # Both counts and weights must say so, and by more than a few items.
    rows = results.read(
        AnswerMeanings,
        "where usual_gold <> answer and favoured_label <> answer and n_items >= ? "
        "and (usual_gold_rate - accuracy) * n_items > 2 * sqrt((usual_gold_rate + accuracy) * n_items) "
        "order by n_items * (usual_gold_rate - accuracy) desc, judge, answer",
        _MIN_ANSWERS,
    )
    warning = bet_warning(results, "calibrated_vote")
    leaning = results.read(
        AnswerMeanings,
        "where favoured_label <> answer and n_items >= ? order by n_items desc, judge, answer",
        _MIN_ANSWERS,
    )
    is_used = is_learned(results)
    if not (rows or warning or is_used):
        return None
    examples = [
        f"{names.judge(results, row.judge)}'s {names.label(row.answer)} "
        f"{'usually' if row.usual_gold_rate > 0.5 else 'most often'} means {names.label(row.usual_gold)}"
        for row in rows[:3]
    ]
    hints = [
        f"{names.judge(results, row.judge)}'s {names.label(row.answer)} is more a sign of "
        f"{names.label(row.favoured_label)}"
        for row in leaning[:3]
    ]
    lesson = (
        f"learned that {listing(examples)}"
        if examples
        else f"learned that, beside the other judges' answers, {listing(hints)}"
        if hints
        else "learned how far to trust each answer of each judge"
    )
    sentences = [
        f"The calibrated vote{names.using(results, vote.condition)} {lesson}.",
        *filter(None, [warning]),
        *rows_left_out(rows),
    ]
    table = [
        {
            "Judge": names.judge(results, row.judge),
            "Answer": row.answer,
            "Items": f"{row.n_items:,}",
            "Right, uncorrected": percent(row.accuracy),
            "Most common gold": f"{row.usual_gold} ({whole_percent(row.usual_gold_rate)})",
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "meanings",
        "What the answers mean",
        "answer_meanings",
        sentences,
        table,
        is_detail=not is_used,
    )


def cascade(results: ResultsFile) -> Finding | None:
    # The last way of choosing is the one that routes.
    chosen_on = "where chosen_on = (select max(chosen_on) from cascade_steps)"
    steps, scored = (
        results.read(CascadeSteps, f"{chosen_on} order by step"),
        _scored(results, "cascade"),
    )
    if len(steps) < 2 or not scored:
        return None
    routes = "cascade" in results.column("select policy from accept_policy")
    stops = results.read(CascadeStops, chosen_on)
    sentences = [
        f"Ask the judges in this order{names.using(results, steps[0].condition)}, and stop as soon as the "
        f"verdict so far is clear enough. Held out, such a cascade takes {scored.calls_per_item:.1f} calls "
        f"an item and is right {rate_with_interval(scored, 'accuracy')} of the time.",
        "These are the steps that “jurybox route” follows, and it names the next judge for each item that "
        "needs one."
        if routes
        else "The verdict and its probability come from weights that were learned for each step.",
    ]
    table = [
        {
            "Step": str(step.step),
            "Ask": step.judge,
            "Items that get this far": percent(step.asked_rate),
            "Stop on a verdict of": "(always stop)"
            if step is steps[-1]
            else "; ".join(_stop(stop) for stop in stops if stop.step == step.step)
            or "(never stop)",
        }
        for step in steps
    ]
    is_detail = not (routes or scored.is_recommended)
    return Finding(
        "cascade", "The cascade's steps", "cascade_steps", sentences, table, is_detail=is_detail
    )


def _stop(stop: CascadeStops) -> str:
    measure = "likely" if stop.score == "probability" else "stated confidence"
    return f"{stop.verdict} ({cut_off(stop.threshold)} {measure})"


def option_name(results: ResultsFile, row: CostFrontier) -> str:
    """Name a row of the frontier."""
    if row.judge is not None:
        return names.panel(results, "best_judge", [row.judge]) + names.using(results, row.condition)
    (policy,) = results.read(PolicyLeaderboard, "where policy = ?", row.policy)
    return names.policy(results, policy)


def has_prices(results: ResultsFile) -> bool:
    return not results.find(CostFrontier, "where cost_per_item is null")


def frontier(results: ResultsFile) -> Finding | None:
    chosen = results.find(CostFrontier, "where is_recommended and policy <> 'constant'")
    rows = results.read(
        CostFrontier,
        "where is_efficient or is_recommended "
        "qualify row_number() over (partition by price order by is_recommended desc, policy nulls last) = 1 "
        "order by price",
    )
    if not chosen or len(rows) < 3 or has_few_labels(results):
        return None
    is_priced = has_prices(results)
    sentences = ["Each option here is more accurate than everything that costs less."]
    if cheaper := [
        row for row in rows if 0 < row.price <= chosen.price / 2 and row.accuracy < chosen.accuracy
    ]:
        best = cheaper[-1]
        sentences.append(
            f"To spend much less than on the recommended option, take {option_name(results, best)}: it needs "
            f"{whole_percent(best.price / chosen.price)} of the {'money' if is_priced else 'calls'} and is "
            f"{size_in_points(chosen.accuracy - best.accuracy)} behind."
        )
    if any(row.judge is not None for row in rows):
        sentences.append(
            "A judge alone is scored on all its items, so the best of many owes a little to luck."
        )
    if not is_priced:
        sentences.append(
            "Every call counts the same. Give “prices” in the study to compare by money."
        )
    table = [
        {
            "Option": names.starting(option_name(results, row))
            + (" (recommended)" if row.is_recommended else ""),
            "Right": rate_with_interval(row, "accuracy"),
            "Calls an item": f"{row.calls_per_item:.3g}",
            "Cost of an item": f"{row.cost_per_item:.3g}" if is_priced else "",
        }
        for row in rows[-MAX_TABLE_ROWS:]
    ]
    table = without_constant_columns(table, "Cost of an item")
    return Finding(
        "frontier",
        "What accuracy costs",
        "cost_frontier",
        sentences,
        table,
        is_detail=not is_priced,
    )
