"""What can be accepted without a person's review."""

from jurybox.findings import misses, names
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
from jurybox.findings.subject import by_weight, counts_and_shares, recommended
from jurybox.results.file import ResultsFile
from jurybox.results.marts import AcceptPolicy, AcceptRules, JuryDiagnostics

HOW_MUCH = "How much can we accept unseen?"
_MAX_LABELS = 6


def rule_owner(results: ResultsFile, policy: AcceptPolicy) -> str:
    """Name whose verdicts the rule routes, with its condition."""
    judges = _members(results)
    who = f" ({listing(judges)})" if policy.policy == "best_panel" and len(judges) > 1 else ""
    return names.with_prompt(
        results, names.panel(results, policy.policy, judges) + who, policy.condition
    )


def _members(results: ResultsFile) -> list[str]:
    return results.column(f"select unnest(members) from {results.stored('stored_rule')}")


def automation(results: ResultsFile) -> Finding | None:
    if not results.info.n_scored_items or not (policy := results.find(AcceptPolicy)):
        return None
    title, noun = "What can be accepted unseen", results.noun
    if not policy.is_certified:
        answer, sentences = (_vetoed if policy.veto else _nothing_qualifies)(results, policy)
        return Finding("automation", title, "accept_policy", sentences, answers={HOW_MUCH: answer})
    rules = results.read(AcceptRules, "order by n_accepted desc, n_gold desc, verdict")
    rule, owner = _rule_in_words(results, policy, rules), rule_owner(results, policy)
    # The same items said where the steps stop, so only the target is promised.
    target = f"{100 * policy.target_accuracy:g}%"
    share = "All" if policy.coverage == 1 else f"About {whole_percent(policy.coverage)} of"
    whose = "" if recommended(results).is_certified else f", from {owner}"
    promise = f"and at least {target} of those are right"
    limit = []
    if policy.max_miss_rate is not None:
        promise, target = misses.promise(results, policy), _required(policy)
        limit = [
            f"It {misses.record(results, policy)}. That is within the limit of {cut_off(policy.max_miss_rate)}."
        ]
    answer = f"{share} {noun}s, {promise}. Accept {rule}{whose}."
    sentences = [
        f"Accept {rule}, from {owner}, and send the rest to a person.",
        f"The rule was checked on {count(policy.n_checking, noun)} that had no part in fitting it. It took in the "
        f"surest {policy.n_items:,}, of which {percent(policy.accuracy)}{by_weight(results)} are right. With "
        f"{100 * results.info.confidence_level:g}% confidence it meets the target: at least {target} of "
        "what it accepts is right.",
        *limit,
        "The promise covers all that is accepted together, not each row below.",
        *counts_and_shares(results),
        *rows_left_out(rules, _MAX_LABELS, "those that are accepted most often"),
    ]
    lost = names.worded(results, "Belonged here, but accepted with another label")
    table = [
        {
            results.words.label: row.verdict,
            "Accepted": f"{row.n_accepted:,} of {row.n_verdicts:,}",
            "Right when accepted": rate_with_interval(row, "accuracy") if row.n_accepted else "",
            lost: f"{row.n_lost:,} of {row.n_gold:,}",
        }
        for row in rules[:_MAX_LABELS]
    ]
    return Finding("automation", title, "accept_policy", sentences, table, {HOW_MUCH: answer})


def _required(policy: AcceptPolicy) -> str:
    """Write the accuracy that was tested for, with the reason if it is above the study's target."""
    if (policy.required_accuracy or 0) <= policy.target_accuracy:
        return cut_off(policy.target_accuracy)
    return f"{percent(policy.required_accuracy)} (what flagging nothing gets)"


def _rule_in_words(results: ResultsFile, policy: AcceptPolicy, rules: list[AcceptRules]) -> str:
    noun, n_members, voters = results.words.verdict, len(_members(results)), "judges"
    if policy.policy == names.REPEATED:
        n_members, voters = names.repeated_member(results).n_repeats, "calls"
    if policy.coverage == 1 or not policy.threshold:
        has_ties = n_members > 1 and policy.coverage < 1
        return f"every {noun}{' that is not a tie' if has_ties else ''}"
    if results.words.surest:
        return results.words.surest
    if policy.score == "probability":
        return f"verdicts whose probability is {cut_off(policy.threshold)} or more"
    if policy.score != "track_record":
        return f"verdicts for which {names.CERTAINTIES[policy.score]} is {cut_off(policy.threshold)} or more"
    # A rule treats a pair's two sides alike.
    sides = {side.lower() for side in results.study.sides}
    is_even = not results.study.weight and policy.policy != "weighted_vote"
    groups: dict[str, dict[str, None]] = {}
    for row in rules:
        name = "either side" if row.verdict.lower() in sides else names.label(row.verdict)
        if row.rule_coverage:
            groups.setdefault(_which(row, n_members, voters, is_even=is_even), {})[name] = None
    if len(groups) == 1 and all(row.rule_coverage for row in rules if row.n_verdicts):
        return next(iter(groups)).format("").replace("most verdicts", "the surest verdicts")
    return listing(
        [which.format(f" of {listing([*each], 3, 'or')}") for which, each in groups.items()]
    )


def _which(row: AcceptRules, n_members: int, voters: str, *, is_even: bool) -> str:
    """Say which verdicts of one label the rule accepts, with a place for the label."""
    if row.rule_coverage == 1:
        return "every verdict{}"
    if is_even and n_members == 1 and row.lowest_accepted_confidence is not None:
        return f"verdicts{{}} with a stated confidence of {cut_off(row.lowest_accepted_confidence)} or more"
    if is_even and row.lowest_accepted_confidence is None and row.lowest_accepted_share:
        least = round(row.lowest_accepted_share * n_members)
        if least < n_members:
            return f"verdicts{{}} on which at least {least} of the {n_members} {voters} agree"
        return f"verdicts{{}} on which {'both' if least == 2 else f'all {least}'} {voters} agree"
    if row.rule_coverage >= 0.9:
        return "nearly every verdict{}"
    return "most verdicts{}" if row.rule_coverage > 0.5 else "the surest verdicts{}"


def _vetoed(results: ResultsFile, policy: AcceptPolicy) -> tuple[str, list[str]]:
    noun, target = results.noun, _required(policy)
    record = policy.n_veto_items and (
        f"right on {percent(policy.veto_accuracy)}{by_weight(results)} of the {count(policy.n_veto_items, noun)} "
        "that it would have accepted"
    )
    if policy.veto == "accuracy fell":
        cause = (
            f"Accuracy has fallen: in the latest sixth of the {noun}s the best rule was {record}, "
            f"short of {target}."
        )
        advice = [
            f"Over all the {noun}s that checked it, it was right on {percent(policy.accuracy)}, "
            f"but new {noun}s are most like the latest.",
            f"Find what changed, and build again on {noun}s from after the change.",
        ]
    elif policy.veto == "one slot":
        cause = (
            "The judges mostly saw the better answer in the same slot, so a taste for that slot "
            "would pass for accuracy."
        )
        advice = ["Ask in both orders, or in a random one."]
        if record:
            advice.insert(
                0,
                f"With the better answer in the other slot the best rule was {record}, "
                f"which does not show that it reaches {target}.",
            )
    elif not results.words.has_judges:
        cause = names.worded(
            results, "Every item has the same label, so no rule could be checked on any other."
        )
        advice = []
    elif policy.veto == "no labels":
        cause = f"Some kinds of {noun} have no labels, so no rule could be checked on them."
        advice = ["`jurybox sample` draws from them."]
    elif policy.veto == "split items":
        cause = f"The judges or prompts were asked different {noun}s, so the rule was checked on only a part."
        advice = [
            f"Have {policy.members}{names.using(results, policy.condition)} answer the other labelled {noun}s. "
            "If they were dealt out at random, you can instead keep only its rows with “where”."
        ]
    else:
        cause = (
            f"Every labelled {noun} has the same gold, so no rule could be checked on any other."
        )
        advice = [
            f"Label some {noun}s of the other kinds. If these are pairs with the better answer "
            "first, ask in both orders and set “order”."
        ]
    return f"Nothing. {cause}", [cause, *advice, "Until then a person should review everything."]


def _nothing_qualifies(results: ResultsFile, policy: AcceptPolicy) -> tuple[str, list[str]]:
    if found := misses.obstacle(results, policy):
        return found
    noun, target = results.noun, _required(policy)
    required = policy.required_accuracy or policy.target_accuracy
    labels, labelled = (
        ("labels", f"labelled {noun}") if results.words.has_judges else (f"{noun}s", noun)
    )
    answer = f"Nothing, if {target} of it must be right."
    sentences = [
        f"No rule is shown to reach the target of {target} right, so a person should review everything."
    ]
    if policy.policy == "constant" and policy.max_miss_rate is not None:
        reason = "No judge is recommended, so a person should review everything."
        return f"Nothing. {reason}", [reason]
    if policy.policy == "constant":
        return answer, sentences
    if policy.threshold is None and results.find(
        JuryDiagnostics, "where condition = ? and 2 * judges_per_item < n_judges", policy.condition
    ):
        return answer, [
            *sentences,
            "A plain vote needs an answer from each of its judges, and in this crowd few items have that.",
        ]
    if policy.threshold is None:
        known = (
            "both gold and a clear verdict"
            if results.words.has_judges
            else f"a clear {results.words.verdict}"
        )
        reason = f"Too few {noun}s have {known} to choose a rule and check it."
        return f"{answer} {reason}", [*sentences, reason]
    if policy.accuracy is not None:
        sentences.append(
            f"The most promising rule, for {rule_owner(results, policy)}, was right on "
            f"{percent(policy.accuracy)}{by_weight(results)} of "
            f"the {count(policy.n_items, noun)} that it would have accepted. Allowing for chance, that "
            + (
                f"promises only {percent(policy.accuracy_low)}."
                if policy.accuracy_low < required
                else f"is too close to the target, since the same {labels} also chose the rule."
            )
        )
    if policy.n_more_items and (policy.accuracy or 0) > required:
        answer = (
            f"Nothing yet. The best rule was right on {percent(policy.accuracy)} of what it would accept, but "
            f"it takes roughly {count(roughly(policy.n_more_items), f'more {labelled}')} to show that it "
            f"reaches {target}.{misses.lack_of_items(results, policy)}"
        )
    # A lower target is worth naming only if it is above what accepting every verdict already gets.
    if policy.best_target and policy.best_target > (recommended(results).accuracy or 0):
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
        more = count(roughly(policy.n_more_items), f"more {labelled}")
        sentences.append(
            f"If that rule keeps its accuracy, roughly {more} would show that it meets {target}."
        )
    elif policy.accuracy is not None and policy.accuracy <= required:
        sentences.append(f"More {labels} alone are unlikely to reach {target}.")
    return answer, sentences
