"""Findings on whether confidence means accuracy, and on what can be accepted unseen."""

from typing import Any

from jurybox.findings.finding import (
    Finding,
    capitalised,
    count,
    listing,
    percent,
    points,
    rate_with_interval,
    under,
)
from jurybox.findings.jury import best_condition
from jurybox.results.file import ResultsFile


def confidence(results: ResultsFile) -> Finding | None:
    best = best_condition(results)
    query = "from confidence_diagnostics where condition = ? and auroc is not null order by auroc desc, score"
    rows = results.rows(query, best.condition) if best else []
    if not rows:
        return None
    opening = under(results, rows[0].condition, "Under {}, ")
    leaders = [row.score for row in rows if round(row.auroc, 2) == round(rows[0].auroc, 2)]
    if rows[0].auroc < 0.55:
        claim = "no score tells right from wrong much better than a coin"
    else:
        claim = f"{listing(leaders)} tell{'s' * (len(leaders) == 1)} right from wrong best"
    sentence = f"{opening}{claim} (AUROC {rows[0].auroc:.2f}, where chance is 0.50)."
    table = [
        {
            "Score": row.score,
            "AUROC": f"{row.auroc:.2f}",
            "AURC": f"{row.aurc:.2f}",
            "Calibration error": f"{row.ece:.2f}",
            "Top quarter right": percent(row.accuracy_at_25),
            "Top half right": percent(row.accuracy_at_50),
        }
        for row in rows
    ]
    sentences = [capitalised(sentence), *_isolation(results)]
    return Finding(
        "confidence", "Does confidence mean accuracy", "confidence_diagnostics", sentences, table
    )


def _isolation(results: ResultsFile) -> list[str]:
    rows = results.rows(
        "from confidence_isolation where is_score_at_fault qualify row_number() over (partition by "
        "score order by abs(overall_change) desc, condition_a, condition_b) = 1 order by score"
    )
    return [
        f"From {row.condition_a} to {row.condition_b}, accuracy moves {points(row.overall_change)} "
        f"points but the top bucket of {row.score} moves {points(row.top_change)}: the score is at "
        "fault, not the evidence."
        for row in rows
    ]


def automation(results: ResultsFile) -> Finding | None:
    if not (policy := results.first("from accept_policy")):
        return None
    title = "What can be automated"
    if not policy.is_certified:
        return Finding("automation", title, "accept_policy", _nothing_qualifies(results, policy))
    rules = results.rows("from accept_rules order by n_accepted desc, n_gold desc, verdict")
    subject = (
        "proposals"
        if results.info.kind == "filing"
        else f"verdicts of {_deciders(results, policy)}"
    )
    subject += under(results, policy.condition)
    where = f" whose {policy.score} is {policy.threshold:g} or more" if policy.threshold else ""
    sentences = [
        f"Certified at {100 * policy.target_accuracy:g}%: accept {subject}{where}.",
        f"That takes {percent(policy.coverage)} of {count(policy.n_checking, 'checking ' + results.noun)} "
        f"and is right on {percent(policy.accuracy)} of them, at least {percent(policy.accuracy_low)} "
        f"with {100 * results.info.confidence_level:g}% confidence.",
        "The certificate covers all that is accepted together, not each row below.",
    ]
    table = [
        {
            "Folder" if results.info.kind == "filing" else "Label": rule.verdict,
            "Accepted": f"{rule.n_accepted:,} of {rule.n_verdicts:,}",
            "Right": rate_with_interval(rule, "accuracy"),
            "True ones lost": f"{rule.n_lost:,} of {rule.n_gold:,}",
        }
        for rule in rules[:6]
    ]
    return Finding("automation", title, "accept_policy", sentences, table)


def _deciders(results: ResultsFile, policy: Any) -> str:
    if results.info.n_judges == 1:
        return "the judge"
    names = {"full_jury": "the full jury", "weighted_vote": "the weighted vote"}
    return str(names.get(policy.policy, policy.members))


def _nothing_qualifies(results: ResultsFile, policy: Any) -> list[str]:
    sentences = [
        f"Nothing can be certified at {100 * policy.target_accuracy:g}%, so everything goes to review."
    ]
    if results.first(
        "from jury_diagnostics where condition = ? and 2 * judges_per_item < n_judges",
        policy.condition,
    ):
        return [
            *sentences,
            "A rule needs an answer from each of its members, and in this crowd few items have that.",
        ]
    if policy.threshold is None:
        return [
            *sentences,
            f"There are too few labelled {results.noun}s to choose a rule and check it.",
        ]
    if policy.accuracy is not None:
        sentences.append(
            f"The most promising rule was right on {percent(policy.accuracy)} of "
            f"{count(policy.n_items, 'checking ' + results.noun)}, at least {percent(policy.accuracy_low)}."
        )
    if policy.best_target:
        sentences.append(
            f"The best target that this data could certify is {policy.best_target:.0%}."
        )
    if policy.n_more_items:
        more = count(policy.n_more_items, f"more labelled {results.noun}")
        sentences.append(f"If that accuracy holds, roughly {more} would reach the target.")
    elif policy.accuracy is not None:
        sentences.append("More labels alone are unlikely to reach the target.")
    return sentences


def batch_against_study(results: ResultsFile) -> Finding:
    """Compare the temporary table `routes` with the items that checked the rule."""
    (batch,) = results.rows(
        "select count(*) as n_items, count(*) filter (route = 'accept') as n_accepted, "
        "count(*) filter (is_audit) as n_audit from routes"
    )
    (policy,) = results.rows("from accept_policy")
    reasons = results.rows(
        "select reason, count(*) as n from routes where route = 'review' "
        "group by all order by n desc, reason limit 5"
    )
    sentences = [
        f"Accepted {batch.n_accepted:,} of {count(batch.n_items, results.noun)}: coverage "
        f"{percent(batch.n_accepted / batch.n_items)}, against {percent(policy.coverage)} in the "
        f"study. Flagged for audit: {batch.n_audit:,}.",
        *(f"To review, {row.n:,}: {row.reason}." for row in reasons),
    ]
    if policy.is_certified:
        sentences.append(
            "The certificate holds for batches like the study. If the mix differs much, label some and rebuild."
        )
    mix = results.rows(
        "select verdict, coalesce(n, 0) / sum(n) over () as batch, "
        "coalesce(n_verdicts, 0) / nullif(sum(n_verdicts) over (), 0) as study from "
        "(select verdict, count(*) as n from routes where verdict is not null group by all) "
        "full join accept_rules using (verdict) order by greatest(batch, study) desc, verdict limit 12"
    )
    table = [
        {"Label mix": row.verdict, "Batch": percent(row.batch), "Study": percent(row.study)}
        for row in mix
    ]
    return Finding("batch", "This batch against the study", "accept_rules", sentences, table)
