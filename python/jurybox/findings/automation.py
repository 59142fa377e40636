"""What can be accepted without a person's review."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.finding import (
    Finding,
    count,
    cut_off,
    listing,
    percent,
    rate_with_interval,
    roughly,
    rows_left_out,
    whole_percent,
)
from jurybox.findings.learned import bet_warning
from jurybox.findings.subject import jury_condition, subject
from jurybox.results.file import ResultsFile

HOW_MUCH = "How much can we accept unseen?"
_MAX_LABELS = 6


def rule_owner(results: ResultsFile, policy: Any) -> str:
    """Name whose verdicts the rule routes, with its condition."""
    judges = _members(results)
    who = f" ({listing(judges)})" * (policy.policy == "best_panel" and len(judges) > 1)
    return (
        names.panel(results, policy.policy, judges) + who + names.using(results, policy.condition)
    )


def _members(results: ResultsFile) -> list[str]:
    (rule,) = results.rows(f"select members from {results.stored('stored_rule')}")
    return list(rule.members)


def automation(results: ResultsFile) -> Finding | None:
    if not results.info.n_scored_items or not (policy := results.first("from accept_policy")):
        return None
    title, noun = "What can be accepted unseen", results.noun
    if not policy.is_certified:
        answer, sentences = _nothing_qualifies(results, policy)
        return Finding("automation", title, "accept_policy", sentences, answers={HOW_MUCH: answer})
    rules = results.rows("from accept_rules order by n_accepted desc, n_gold desc, verdict")
    rule, is_another = (
        _rule_in_words(results, policy, rules),
        _differs_from_recommended(results, policy),
    )
    # The checking items also said where the thresholds stop, so only the target is promised.
    target = f"{100 * policy.target_accuracy:g}%"
    answer = (
        f"{'All' if policy.coverage == 1 else 'About ' + whole_percent(policy.coverage) + ' of'} {noun}s, "
        f"and at least {target} of those are right. Accept {rule}"
        + f", from {rule_owner(results, policy)}" * is_another
        + "."
    )
    sentences = [
        f"Accept {rule}, from {rule_owner(results, policy)}, and send the rest to a person.",
        f"The rule was chosen on a third of the {noun}s and checked on the other {policy.n_checking:,}. There it "
        f"accepts {percent(policy.coverage)}, of which {percent(policy.accuracy)} are right. With "
        f"{100 * results.info.confidence_level:g}% confidence it meets the target: at least {target} of "
        "what it accepts is right.",
    ]
    if is_another and results.info.kind != "filing":
        sentences.append(_why_another(results, policy))
    if warning := bet_warning(results, policy.policy):
        sentences.append(warning)
    sentences.append("The promise covers all that is accepted together, not each row below.")
    table = [
        {
            "Folder" if results.info.kind == "filing" else "Verdict": rule.verdict,
            "Accepted": f"{rule.n_accepted:,} of {rule.n_verdicts:,}",
            "Right when accepted": rate_with_interval(rule, "accuracy") if rule.n_accepted else "",
            "True ones accepted as something else": f"{rule.n_lost:,} of {rule.n_gold:,}",
        }
        for rule in rules[:_MAX_LABELS]
    ]
    sentences += rows_left_out(rules, _MAX_LABELS)
    return Finding("automation", title, "accept_policy", sentences, table, {HOW_MUCH: answer})


def _why_another(results: ResultsFile, policy: Any) -> str:
    chosen = results.first("from policy_leaderboard where is_recommended")
    if not chosen or policy.recommended_outcome is None:
        return (
            "That is not quite what is recommended above. This rule was picked for how much it can safely "
            "accept, and holds only as stated here."
        )
    if chosen.policy == policy.policy:
        return (
            "Its judges or prompt are not quite those recommended above, because only a third of the items "
            "could choose them. The rule holds only as stated here."
        )
    cause = {
        "failed": "its own best rule was checked and fell short of the target",
        "not tried": "no rule for it looked likely to reach the target on the items that chose the rules",
    }[policy.recommended_outcome]
    if chosen.policy == "constant":
        cause = "it asks no judge, so nothing tells its safe verdicts from the others"
    elif chosen.n_members < results.info.quorum:
        cause = "it has fewer votes than the study's quorum"
    return (
        f"The rule is not for the recommended option, {names.policy(results, chosen)}, because {cause}. "
        "It holds only as stated here."
    )


def _differs_from_recommended(results: ResultsFile, policy: Any) -> bool:
    if results.info.kind == "filing":
        followed = subject(results)
        return bool(followed and followed.condition != policy.condition)
    chosen = results.first("from policy_leaderboard where is_recommended")
    if not chosen or chosen.condition != policy.condition:
        return True
    judges = sorted(names.members(results, chosen.policy))
    weighings = {"calibrated_vote", "cascade", *["weighted_vote"] * (len(judges) > 1)}
    is_weighed_otherwise = (
        chosen.policy != policy.policy and {chosen.policy, policy.policy} & weighings
    )
    return judges != sorted(_members(results)) or bool(is_weighed_otherwise)


def _rule_in_words(results: ResultsFile, policy: Any, rules: list[Any]) -> str:
    noun = "proposal" if results.info.kind == "filing" else "verdict"
    n_members, threshold = len(_members(results)), policy.threshold
    if policy.coverage == 1 or not threshold:
        return f"every {noun}" + " that is not a tie" * (n_members > 1 and policy.coverage < 1)
    if policy.score == "confidence":
        return f"{noun}s with a stated confidence of {cut_off(threshold)} or more"
    if policy.score == "probability":
        return f"verdicts whose probability is {cut_off(threshold)} or more"
    if policy.score == "track_record" or (n_members == 1 and not results.study.weight):
        return _by_label(noun, rules)
    if results.info.kind == "filing":
        return "the surest proposals"
    if results.study.weight or policy.policy == "weighted_vote":
        return f"verdicts for which {names.SCORES[policy.score]} is {cut_off(threshold)} or more"
    # The fewest votes that reach the threshold when all the others go to one rival label.
    scores = {
        "share": lambda votes: votes / n_members,
        "support": lambda votes: votes / (n_members + 1),
        "margin": lambda votes: (2 * votes - n_members) / votes,
    }
    least = next(
        (n for n in range(1, n_members) if scores[policy.score](n) + 1e-9 >= threshold), n_members
    )
    if least == n_members:
        return f"verdicts on which {'both' if n_members == 2 else f'all {n_members}'} judges agree"
    if policy.score == "margin" and len(rules) > 2:
        return f"verdicts whose nearest rival has at most {1 - threshold:.0%} as many votes"
    return f"verdicts on which at least {least} of the {n_members} judges agree"


def _by_label(noun: str, rules: list[Any]) -> str:
    groups: dict[str, list[str]] = {"every": [], "nearly every": [], "most": [], "some": []}
    for rule in rules:
        if rule.n_accepted:
            share = rule.coverage
            amount = (
                "every"
                if share == 1
                else "nearly every"
                if share >= 0.9
                else "most"
                if share > 0.5
                else "some"
            )
            groups[amount].append(names.label(rule.verdict))
    return listing(
        [
            f"{amount} {noun}{'s' * ('every' not in amount)} of {listing(labels, 3, 'or')}"
            for amount, labels in groups.items()
            if labels
        ]
    )


def _shown_without_a_rule(results: ResultsFile) -> float:
    """A lower target is worth naming only if it is above what accepting every verdict already reaches."""
    (found,) = results.rows(
        "select coalesce((select accuracy_low from policy_leaderboard where is_recommended), "
        "(select jury_accuracy_low from jury_accuracy where slice = 'all' and condition = ?), 0) as low",
        jury_condition(results) or "",
    )
    return float(found.low)


def _nothing_qualifies(results: ResultsFile, policy: Any) -> tuple[str, list[str]]:
    noun, target = results.noun, f"{100 * policy.target_accuracy:g}%"
    answer = f"Nothing, if {target} of it must be right."
    sentences = [
        f"No rule is shown to reach the target of {target} right, so a person should review everything."
    ]
    if policy.threshold is None and results.first(
        "from jury_diagnostics where condition = ? and 2 * judges_per_item < n_judges",
        policy.condition,
    ):
        return answer, [
            *sentences,
            "A plain vote needs an answer from each of its judges, and in this crowd few items have that.",
        ]
    if policy.threshold is None:
        reason = (
            f"Too few {noun}s have both gold and a clear verdict to choose a rule and check it."
        )
        return f"{answer} {reason}", [*sentences, reason]
    if policy.accuracy is not None:
        sentences.append(
            f"The most promising rule, for {rule_owner(results, policy)}, was right on "
            f"{percent(policy.accuracy)} of "
            f"the {count(policy.n_items, noun)} that it would have accepted. Allowing for chance, that "
            + (
                f"promises only {percent(policy.accuracy_low)}."
                if policy.accuracy_low < policy.target_accuracy
                else "is too close to the target, since several policies were in the running."
            )
        )
    if policy.best_target and policy.best_target > _shown_without_a_rule(results):
        share = (
            f", for about {whole_percent(policy.best_target_coverage)} of {noun}s"
            if policy.best_target_coverage
            else ""
        )
        # Several targets were tried on the same items, so this is no certificate.
        guide = f"As a rough guide, a target of {policy.best_target:.0%} would have passed{share}."
        answer += f" {guide}"
        sentences.append(guide)
    if policy.n_more_items:
        more = count(roughly(policy.n_more_items), f"more labelled {noun}")
        sentences.append(
            f"If that rule keeps its accuracy, roughly {more} would show that it meets {target}."
        )
    elif policy.accuracy is not None:
        sentences.append(f"More labels alone are unlikely to reach {target}.")
    return answer, sentences
