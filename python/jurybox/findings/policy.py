"""The recommendation, and why a jury does or does not help."""

from typing import Any

from jurybox.findings.finding import (
    Finding,
    capitalised,
    count,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    under,
)
from jurybox.results.file import ResultsFile

POLICY_NAMES = {
    "constant": "the constant answer",
    "best_judge": "the best judge",
    "best_panel": "the best three",
    "full_jury": "the full jury",
    "weighted_vote": "the weighted vote",
}


def recommendation(results: ResultsFile) -> Finding | None:
    rows = results.rows("from policy_leaderboard where accuracy is not null")
    if not (chosen := next((row for row in rows if row.is_recommended), None)):
        return None
    constant = next(row for row in rows if row.policy == "constant")
    if chosen is constant:
        sentences = [
            f"No judge or jury is shown to beat always answering {constant.constant_label}, which "
            f"is right on {rate_with_interval(constant, 'accuracy')} of held-out items.",
            "Improve the judges, or label more items, before relying on them.",
        ]
    else:
        cost = f" ({chosen.cost_per_item:.3g} in cost)" if chosen.cost_per_item is not None else ""
        sentences = [
            f"Use {_description(results, chosen)}.",
            f"On {count(chosen.n_items, 'held-out item')} it is right "
            f"{rate_with_interval(chosen, 'accuracy')} of the time, "
            f"against {percent(constant.accuracy)} for always answering {constant.constant_label}, "
            f"at {chosen.calls_per_item:.3g} call{'s' * (chosen.calls_per_item != 1)} an item{cost}.",
            *_reason(results, chosen, rows),
        ]
    table = [
        {
            "Policy": row.policy + " (recommended)" * row.is_recommended,
            "Held-out accuracy": rate_with_interval(row, "accuracy"),
            "Points over best judge": (
                ""
                if row.policy == "best_judge"
                else points_with_interval(row, "gap_to_best_judge", "")
            ),
            "Calls": f"{row.calls_per_item:.3g}",
        }
        for row in rows
    ]
    return Finding("recommendation", "One judge or a jury", "policy_leaderboard", sentences, table)


def _description(results: ResultsFile, policy: Any) -> str:
    query = "select judge from policy_members where policy = ? order by weight desc, judge"
    judges = [row.judge for row in results.rows(query, policy.policy)]
    condition = under(results, policy.condition, ", under {}")
    if results.info.n_judges == 1:
        return f"the study's only judge{condition}"
    if len(judges) == 1:
        return f"{judges[0]} alone{condition}"
    if policy.policy == "best_panel":
        return f"a panel of {listing(judges)}{condition}"
    return f"{POLICY_NAMES[policy.policy]} of {count(len(judges), 'judge')}{condition}"


def _reason(results: ResultsFile, chosen: Any, rows: list[Any]) -> list[str]:
    if chosen.is_settled is None:
        return []
    rule = (
        f"It is the cheapest policy within {100 * results.info.tolerance:g} of a point of the best."
    )
    if chosen.is_settled:
        return [rule, "The choice is settled."]
    rivals = listing([POLICY_NAMES[row.policy] for row in rows if row.is_contender])
    more = (
        f" Roughly {count(chosen.n_more_items, 'more label')} would tell."
        if chosen.n_more_items
        else ""
    )
    return [rule, f"The choice is not settled: {rivals} could yet replace it.{more}"]


def diagnosis(results: ResultsFile) -> Finding | None:
    row = results.first(
        "from jury_diagnostics where n_judges > 1 order by condition in "
        "(select condition from policy_leaderboard where policy = 'full_jury') desc, condition"
    )
    if not row:
        return None
    sentences = []
    if row.alpha is not None:
        interval = "" if row.alpha_low is None else f" [{row.alpha_low:.2f}, {row.alpha_high:.2f}]"
        claim = f"agreement among the judges is {row.alpha:.2f}{interval} (Krippendorff's alpha)."
        sentences.append(capitalised(under(results, row.condition, "Under {}, ") + claim))
    if row.effective_judges is not None and row.error_correlation <= 0:
        sentences.append(
            "Their errors are no more alike than chance, so each judge counts in full."
        )
    elif row.effective_judges is not None:
        sentences.append(
            f"Their errors correlate at {row.error_correlation:.2f}, so {row.judges_per_item:.3g} "
            f"judges are worth {row.effective_judges:.1f} independent ones."
        )
    if row.independent_accuracy is not None:
        sentences.append(
            f"With independent errors the jury would score {percent(row.independent_accuracy)}; it "
            f"scores {percent(row.jury_accuracy)}, and ties on {percent(row.tie_rate)} of items."
        )
    if row.unanimous_accuracy is not None:
        sentences.append(
            f"When unanimous ({count(row.n_unanimous, 'item')}) it is right "
            f"{percent(row.unanimous_accuracy)} of the time."
        )
    return Finding(
        "diagnosis", "Why a jury does or does not help", "jury_diagnostics", sentences or [row.note]
    )


def suspect_gold(results: ResultsFile) -> Finding | None:
    rows = results.rows(
        "from suspect_gold where is_outvoted and suspicion > 0 order by suspicion_rank limit 5"
    )
    if not rows:
        return None
    table = [
        {
            "Item": row.item_id,
            "Gold": row.gold,
            "Judges say": row.suggested_label,
            "Votes": f"{row.n_votes_for_suggested} of {row.n_votes}",
        }
        for row in rows
    ]
    sentence = (
        "Reliable judges agree most against these golds. The judges may share an error, so review "
        "the items, and recount with `gold_corrections`."
    )
    return Finding("suspects", "Suspect gold", "suspect_gold", [sentence], table)
