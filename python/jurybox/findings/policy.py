"""What to use, and how often it is right."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.finding import (
    Finding,
    capitalised,
    count,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    roughly,
    whole_percent,
    without_constant_columns,
)
from jurybox.findings.learned import bet_warning
from jurybox.findings.subject import accuracy_rows, subject
from jurybox.results.file import ResultsFile

WHAT_TO_USE, HOW_OFTEN = "What should we use?", "How often is it right?"
_MEANINGS = {
    "best_panel": "The best {n} judges are {judges}, voting together.",
    "full_jury": "The full jury is all {n} judges voting together.",
    "weighted_vote": "The weighted vote gives more say to the more accurate judges.",
    "calibrated_vote": "The calibrated vote learns from gold what each judge's answers really mean.",
    "cascade": "The cascade asks the judges in turn, relearning their answers, until the verdict is clear.",
}


def distinct_policies(results: ResultsFile) -> list[Any]:
    """Return the scored policies, less those that are another under a second name."""
    rows = results.rows("from policy_leaderboard where accuracy is not null")
    kept: dict[object, Any] = {}
    for row in sorted(rows, key=lambda row: (not row.is_recommended, row.policy != "full_jury")):
        judges = frozenset(names.members(results, row.policy))
        is_plain_judge = len(judges) == 1 and row.policy not in names.LEARNED
        alone = next((each.n_correct for each in rows if each.policy == "best_judge"), None)
        outcome = (
            (alone, 0)
            if is_plain_judge
            else (row.n_correct, 0 if len(judges) == 1 else round(row.calls_per_item, 9))
        )
        kept.setdefault((judges, row.condition, outcome), row)
    return [row for row in rows if row in kept.values()]


def policy_name(results: ResultsFile, row: Any) -> str:
    return names.starting(names.policy(results, row))


def how_often(row: Any) -> str:
    return (
        f"About {whole_percent(row.accuracy)} of the time, and very likely between "
        f"{whole_percent(row.accuracy_low)} and {whole_percent(row.accuracy_high)}."
    )


def recommendation(results: ResultsFile) -> Finding | None:
    rows = distinct_policies(results)
    if not (chosen := next((row for row in rows if row.is_recommended), None)):
        return None
    constant = next(row for row in rows if row.policy == "constant")
    name, baseline = names.policy(results, chosen), names.policy(results, constant)
    if chosen is constant:
        best = max(
            (row for row in rows if row is not constant), key=lambda row: row.accuracy, default=None
        )
        answers = {
            WHAT_TO_USE: f"None of these judges yet: none does better than {baseline}."
            + " More labels could change that." * (chosen.is_settled is False),
            HOW_OFTEN: f"{capitalised(baseline)} is right {whole_percent(constant.accuracy)} of the time"
            + (
                f", and {names.policy(results, best)} {whole_percent(best.accuracy)}."
                if best
                else "."
            ),
        }
        sentences = [
            f"No judge or jury does better than {baseline}, which is right "
            f"{rate_with_interval(constant, 'accuracy')} of the time.",
            "Improve the judges or their prompt before relying on them.",
        ]
    else:
        is_guess = (constant.gap_to_recommended_high or -1) >= 0
        standing = {
            True: "The choice is settled.",
            False: "More labels could change the choice.",
            None: "",
        }
        size = f" of {count(chosen.n_members, 'judge')}" * (
            chosen.n_members > 1 and chosen.policy != "best_panel"
        )
        who = f" ({listing(names.members(results, chosen.policy))})" * (
            chosen.policy == "best_panel" and chosen.n_members > 1
        )
        if chosen.policy == "cascade" and chosen.n_members > 1:
            who = f", which asks them in turn and takes {chosen.calls_per_item:.1f} calls an item"
        elif chosen.policy == "calibrated_vote" and chosen.n_members > 1:
            who = ", which learns what their answers mean"
        answers = {
            WHAT_TO_USE: f"No judge is yet shown to beat {baseline}. The best so far is {name}{size}{who}."
            if is_guess
            else f"Use {name}{size}{who}. {standing[chosen.is_settled]}".strip(),
            HOW_OFTEN: f"{how_often(chosen)} {capitalised(baseline)} gets {whole_percent(constant.accuracy)}.",
        }
        sentences = [
            f"{'The best guess is' if is_guess else 'The recommendation is'} "
            f"{name}{names.using(results, chosen.condition)}.",
            f"It is right {rate_with_interval(chosen, 'accuracy')} of the time on "
            f"{count(chosen.n_items, 'item')}, each held out: scored by a choice of judges and prompt "
            "that was made on other items.",
            *_in_sample(results, chosen),
        ]
        if warning := bet_warning(results, chosen.policy):
            answers[WHAT_TO_USE] += f" {warning}"
    if results.study.range:
        # The scores give the main recommendation.
        answers = {
            f"And for pass or fail at {results.study.pass_at}?": f"{policy_name(results, chosen)}"
            f"{names.using(results, chosen.condition) if chosen.condition else ''} does best "
            "on uncalibrated scores, "
            f"and is right about {whole_percent(chosen.accuracy)} of the time."
        }
    if chosen is not constant and (
        single := results.first(
            "from position_bias where answer_accuracy >= ? and flip_rate > 0 order by answer_accuracy_low desc",
            chosen.accuracy - (results.info.tolerance or 0),
        )
    ):
        answers[WHAT_TO_USE] = (
            f"Use {name}, asking in both orders, to learn which pairs are unsure. For accuracy alone one call of "
            f"{names.judge(results, single.judge)} does as well, at {whole_percent(single.answer_accuracy)}."
        )
    if results.study.order:
        sentences.append(
            "A judge is asked in both orders, and a pair on which its two answers disagree counts as wrong."
        )
    sentences += _standing(results, chosen, rows) + _best_plain_vote(results, chosen, rows)
    sentences += [
        _MEANINGS[row.policy].format(
            n=row.n_members, judges=listing(names.members(results, row.policy))
        )
        for row in rows
        if row.policy in _MEANINGS and row.n_members > 1
    ]
    table = [
        {
            "Option": policy_name(results, row) + " (recommended)" * row.is_recommended,
            "Prompt": names.condition(results, row.condition)
            if row.condition and results.info.n_conditions > 1
            else "",
            "Right, held out": rate_with_interval(row, "accuracy"),
            "Points against the recommended": ""
            if row.gap_to_recommended is None
            else points_with_interval(row, "gap_to_recommended", ""),
            "Calls an item": f"{row.calls_per_item:.3g}",
            "Cost of an item": "" if row.cost_per_item is None else f"{row.cost_per_item:.3g}",
        }
        for row in rows
    ]
    table = without_constant_columns(
        table, "Prompt", "Cost of an item", "Points against the recommended"
    )
    return Finding(
        "recommendation", "Which judge or jury", "policy_leaderboard", sentences, table, answers
    )


def _in_sample(results: ResultsFile, chosen: Any) -> list[str]:
    """Explain the other accuracy that later tables give for the same thing."""
    followed = subject(results)
    if (
        not followed
        or results.study.range
        or chosen.policy in names.LEARNED
        or (followed.decider == "jury" and chosen.policy != "full_jury")
    ):
        return []
    (row,) = accuracy_rows(
        results, followed.decider, "slice = 'all' and condition = ?", followed.condition
    )
    return [
        f"Later tables give {percent(row.accuracy)} for it, because they score it on the very items that "
        "were used to pick it. The held-out figure is the safer one to quote."
    ] * (percent(row.accuracy) != percent(chosen.accuracy))


def _best_plain_vote(results: ResultsFile, chosen: Any, rows: list[Any]) -> list[str]:
    """A learned policy takes `route` or its weights to run, so say what needs neither."""
    plain = [row for row in rows if row.policy not in (*names.LEARNED, "constant")]
    if chosen.policy not in names.LEARNED or not plain:
        return []
    best = max(plain, key=lambda row: (row.accuracy, -row.calls_per_item))
    return [
        f"Taking the answers at face value, the best is {names.policy(results, best)}, at "
        f"{percent(best.accuracy)}. The later sections on judges and prompts describe such answers."
    ]


def _standing(results: ResultsFile, chosen: Any, rows: list[Any]) -> list[str]:
    if chosen.is_settled is None:
        return []
    tolerance = 100 * results.info.tolerance
    rule = f"It is the cheapest option within {tolerance:g} point{'s' * (tolerance != 1)} of the most accurate."
    if chosen.policy not in names.LEARNED and any(
        row.policy == "cascade" and row.calls_per_item < chosen.calls_per_item for row in rows
    ):
        rule += " A cascade counts as cheaper only if it saves a fifth."
    if chosen.is_settled:
        margin = 100 * max(results.info.min_effect, results.info.tolerance)
        return [
            f"{rule} The choice is settled: every cheaper option is clearly worse, and no other is likely "
            f"to be {margin:g} points better."
        ]
    rivals = listing([names.policy(results, row) for row in rows if row.is_contender], joint="or")
    more = (
        f" Roughly {count(roughly(chosen.n_more_items), 'more labelled item')} would tell."
        if chosen.n_more_items
        else ""
    )
    return [
        f"{rule} The choice is not settled, since {rivals or 'another option'} could yet "
        f"prove the better one.{more}"
    ]
