"""What to use, and how often it is right."""

from jurybox.findings import names
from jurybox.findings.catching import is_catching, kind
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
from jurybox.findings.learned import bet_warning, option_name
from jurybox.findings.subject import (
    accuracy_rows,
    has_few_labels,
    recommended,
    recommended_judges,
    scores_decide,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    BestConditions,
    CostFrontier,
    JudgeAccuracy,
    PolicyLeaderboard,
    PositionBias,
    Recommendation,
)

WHAT_TO_USE, HOW_OFTEN = "What should we use?", "How often is it right?"
_MEANINGS = {
    "best_panel": "The best {n} judges are {judges}, voting together.",
    "full_jury": "The full jury is all {n} judges voting together.",
    "weighted_vote": "The weighted vote gives more say to the more accurate judges.",
    "calibrated_vote": "The calibrated vote learns from gold what each judge's answers really mean.",
    "cascade": "The cascade asks the judges in turn, relearning their answers, until the verdict is clear.",
}
_STANDINGS = {True: " The choice is settled.", False: " More labels could change the choice."}


def distinct_policies(results: ResultsFile) -> list[PolicyLeaderboard]:
    """Return the scored policies, less those that are another under a second name."""
    rows = results.read(PolicyLeaderboard, "where accuracy is not null")
    alone = next((each.n_correct for each in rows if each.policy == "best_judge"), None)
    kept: dict[object, PolicyLeaderboard] = {}
    for row in sorted(rows, key=lambda row: (not row.is_recommended, row.policy != "full_jury")):
        judges = frozenset(names.members(results, row.policy))
        is_plain_judge = len(judges) == 1 and not names.changes_answers(results, row.policy)
        calls = (
            0 if len(judges) == 1 and row.policy != names.REPEATED else round(row.calls_per_item, 9)
        )
        outcome = alone if is_plain_judge else row.n_correct
        kept.setdefault((judges, row.condition, outcome, calls), row)
    return [row for row in rows if row in kept.values()]


def shown_policies(results: ResultsFile) -> list[PolicyLeaderboard]:
    """With few labels, only the recommendation and the simpler things that it must beat are shown."""
    rows = distinct_policies(results)
    if len(rows) <= 3 or not has_few_labels(results):
        return rows
    return [row for row in rows if row.is_recommended or row.policy in ("constant", "best_judge")]


def policy_name(results: ResultsFile, row: PolicyLeaderboard) -> str:
    return names.starting(names.policy(results, row))


def how_often(row: Recommendation | JudgeAccuracy | BestConditions) -> str:
    return (
        f"About {whole_percent(row.accuracy)} of the time, and very likely between "
        f"{whole_percent(row.accuracy_low)} and {whole_percent(row.accuracy_high)}."
    )


def one_sided(results: ResultsFile) -> Finding:
    answer = (
        "That cannot be said yet, because people labelled only items with certain answers of the judges. "
        "The command “jurybox sample” picks from the rest too."
    )
    sentence = "Such labels cannot show how often a judge is right or what it misses, so no figures are given."
    return Finding(
        "one_sided",
        "The labels are one-sided",
        "recommendation",
        [sentence],
        [],
        {WHAT_TO_USE: answer},
    )


def recommendation(results: ResultsFile) -> Finding | None:
    rows = distinct_policies(results)
    if not (row := next((each for each in rows if each.is_recommended), None)):
        return None
    chosen = recommended(results)
    describe = _no_judge if chosen.policy == "constant" else _one_policy
    answers, sentences = describe(results, chosen, rows)
    if is_catching(results):
        # Accuracy flatters a judge that misses what is rare, so `catching` says how good it is.
        answers = {WHAT_TO_USE: answers[WHAT_TO_USE]}
    elif scores_decide(results):
        # The scores' own finding has said what to use.
        is_vote = chosen.n_members > 1 or chosen.policy == names.REPEATED
        vote = ", and go with the majority" if is_vote else ""
        rule = (
            f"Pass a judge's score from {chosen.cut_at:g}{vote}. "
            if chosen.cut_at is not None
            else ""
        )
        rate = answers[HOW_OFTEN].replace("About", "That is right about", 1)
        answers = {f"And for pass or fail at {results.study.pass_at}?": rule + rate}
    if results.find(PositionBias, "where flip_rate is not null limit 1"):
        sentences.append(
            "A judge is asked in both orders, and a pair on which its two answers disagree counts as wrong."
        )
    if not scores_decide(results):
        sentences += _why(results, row, rows)
    sentences += _best_plain_vote(results, chosen)
    if len(shown := shown_policies(results)) < len(rows):
        sentences.append(
            "There are too few labels to rank the other ways to combine the judges, so they are not shown."
        )
    sentences += [
        _MEANINGS[each.policy].format(
            n=each.n_members, judges=listing(names.members(results, each.policy))
        )
        for each in shown
        if each.policy in _MEANINGS and each.n_members > 1
    ]
    table = without_constant_columns(
        [_table_row(results, each) for each in shown],
        *("Prompt", "Cost of an item", "Points against the recommended", "Could be accepted"),
    )
    return Finding(
        "recommendation", "Which judge or jury", "policy_leaderboard", sentences, table, answers
    )


def _baseline(results: ResultsFile, chosen: Recommendation) -> str:
    if results.study.time:
        return "always giving the commonest earlier answer"
    return f"always answering {names.label(chosen.constant_label)}"


def _no_judge(
    results: ResultsFile, chosen: Recommendation, rows: list[PolicyLeaderboard]
) -> tuple[dict[str, str], list[str]]:
    baseline = _baseline(results, chosen)
    others = [row for row in rows if row.policy != "constant"]
    best = max(others, key=lambda row: row.accuracy, default=None)
    runner_up = (
        f", and {names.policy(results, best)} {whole_percent(best.accuracy)}" if best else ""
    )
    hope = " More labels could change that." if chosen.is_settled is False else ""
    answers = {
        WHAT_TO_USE: f"None of these judges yet: none does better than {baseline}.{hope}",
        HOW_OFTEN: f"{capitalised(baseline)} is right {whole_percent(chosen.accuracy)} of the time{runner_up}.",
    }
    record = (
        "once misses and false alarms are priced"
        if is_catching(results)
        else f"which is right {rate_with_interval(chosen, 'accuracy')} of the time"
    )
    return answers, [
        f"No judge or jury does better than {baseline}, {record}.",
        "Improve the judges or their prompt before relying on them.",
    ]


def _one_policy(
    results: ResultsFile, chosen: Recommendation, rows: list[PolicyLeaderboard]
) -> tuple[dict[str, str], list[str]]:
    name, baseline = full_name(results, chosen), _baseline(results, chosen)
    if chosen.standing == "not shown to help":
        advice = f"No judge is yet shown to beat {baseline}. The best so far is {name}."
    elif chosen.standing == "too weak":
        advice = f"Nothing here is fit for use yet. The best option is {name}, but {_weakness(results, chosen)}."
    elif (
        chosen.is_settled
        and len(rows) <= 2
        and results.info.n_judges == results.info.n_conditions == 1
    ):
        advice = f"Use {name}. It does better than {baseline}."
    else:
        advice = f"Use {name}.{_STANDINGS.get(chosen.is_settled, '')}"
    answers = {
        WHAT_TO_USE: f"{advice} {bet_warning(results, chosen.policy)}".strip(),
        HOW_OFTEN: f"{how_often(chosen)} {capitalised(baseline)} gets {whole_percent(chosen.constant_accuracy)}.",
    }
    short = names.panel(results, chosen.policy, names.members(results, chosen.policy))
    return answers, [
        f"{'The recommendation is' if chosen.is_usable else 'The best option is'} "
        f"{short}{names.using(results, chosen.condition)}.",
        f"It is right {rate_with_interval(chosen, 'accuracy')} of the time on "
        f"{count(chosen.n_items, 'item')}, each held out: scored by a choice of judges and prompt "
        "that was made on other items.",
        *_in_sample(results, chosen),
    ]


def full_name(results: ResultsFile, chosen: Recommendation) -> str:
    """Name the recommended policy with its judges, in the order in which it asks them."""
    judges = recommended_judges(results)
    name = names.panel(results, chosen.policy, judges)
    if len(judges) == 1:
        return name
    if chosen.policy == "cascade":
        return (
            f"{name}, which asks {', then '.join(judges)} until the verdict is clear and takes "
            f"{chosen.calls_per_item:.1f} calls an item"
        )
    if chosen.policy == "best_panel":
        return f"{name} ({listing(judges)})"
    learns = ", which learns what their answers mean" if chosen.policy in names.LEARNED else ""
    return f"{name} of {count(len(judges), 'judge')} ({listing(judges)}){learns}"


def _weakness(results: ResultsFile, chosen: Recommendation) -> str:
    row = results.find(PolicyLeaderboard, "where is_recommended")
    if row and row.catch_rate is not None and row.false_alarm_rate is not None:
        return (
            f"it misses {whole_percent(1 - row.catch_rate)} of {kind(results)}s and wrongly flags "
            f"{whole_percent(row.false_alarm_rate)} of the rest"
        )
    accuracy = f"it is right only {whole_percent(chosen.accuracy)} of the time"
    if chosen.unfound_labels is None:
        return accuracy
    unfound = f"it almost never finds an item whose gold is {names.label(chosen.unfound_labels)}"
    return f"{accuracy}, and {unfound}" if chosen.accuracy < 2 / 3 else unfound


def _table_row(results: ResultsFile, row: PolicyLeaderboard) -> dict[str, str]:
    has_prompt = row.condition and results.info.n_conditions > 1
    gap = row.gap_to_recommended is not None and points_with_interval(row, "gap_to_recommended", "")
    record = {
        "Right, held out": rate_with_interval(row, "accuracy"),
        "Points against the recommended": gap or "",
    }
    if row.cost_per_100 is not None:
        record = {
            "Caught, held out": rate_with_interval(row, "catch_rate"),
            "False alarms": rate_with_interval(row, "false_alarm_rate"),
            "Cost of errors per 100 items": f"{row.cost_per_100:.1f}",
        }
    return {
        "Option": policy_name(results, row) + (" (recommended)" if row.is_recommended else ""),
        "Prompt": names.condition(results, row.condition) if has_prompt else "",
        **record,
        "Calls an item": f"{row.calls_per_item:.3g}",
        "Cost of an item": "" if row.cost_per_item is None else f"{row.cost_per_item:.3g}",
        "Could be accepted": f"about {whole_percent(row.forecast_share)}"
        if row.forecast_share
        else "",
    }


def _in_sample(results: ResultsFile, chosen: Recommendation) -> list[str]:
    """Explain the other accuracy that later tables give for the same thing."""
    is_in_later_tables = chosen.policy == "full_jury" or (
        chosen.n_members == 1 and not names.changes_answers(results, chosen.policy)
    )
    rows = accuracy_rows(
        results, chosen.closest_decider, "slice = 'all' and condition = ?", chosen.condition
    )
    return [
        f"Later tables give {percent(row.accuracy)} for it, because they score it on the very items that "
        "were used to pick it. The held-out figure is the safer one to quote."
        for row in rows
        if is_in_later_tables and percent(row.accuracy) != percent(chosen.accuracy)
    ]


def _best_plain_vote(results: ResultsFile, chosen: Recommendation) -> list[str]:
    """A learned policy takes `route` or its weights to run, so say what needs neither."""
    # Among these is a vote that the table leaves out, for giving the same verdicts as the learned one.
    rows = results.read(
        PolicyLeaderboard, "where accuracy is not null order by policy <> 'full_jury', policy"
    )
    plain = [row for row in rows if row.policy not in (*names.LEARNED, "constant")]
    if chosen.policy not in names.LEARNED or not plain:
        return []
    best = max(plain, key=lambda row: (row.merit or row.accuracy, -row.calls_per_item))
    record = (
        f"at {percent(best.accuracy)}"
        if best.catch_rate is None
        else f"which catches {percent(best.catch_rate)} with {percent(best.false_alarm_rate)} false alarms"
    )
    return [
        "The recommendation relearns the answers: it uses gold to correct each judge's habits, such as "
        f"giving one answer too often. Without relearning any answer, the best is {names.policy(results, best)}, "
        f"{record}. The later sections on judges and prompts describe the judges' own, uncorrected answers."
    ]


def _why(results: ResultsFile, row: PolicyLeaderboard, rows: list[PolicyLeaderboard]) -> list[str]:
    if row.is_settled is None:
        return []
    points = 100 * results.info.tolerance
    tolerance = f"{points:g} point{'' if points == 1 else 's'}"
    rule = (
        "Among the options that are about as accurate as the best, it costs least once people's review of "
        "what it cannot accept is counted."
        if row.forecast_share
        else f"It is the cheapest option within {tolerance} of the most accurate."
    )
    if row.cost_per_100 is not None:
        rule += f" Here accuracy counts each {kind(results)} at the price of a miss."
    if row.policy not in names.LEARNED and any(
        each.policy == "cascade" and each.calls_per_item < row.calls_per_item for each in rows
    ):
        rule += " A cascade counts as cheaper only if it saves a fifth."
    if row.is_settled:
        margin = 100 * max(results.info.min_effect, results.info.tolerance)
        return [
            f"{rule} The choice is settled: every cheaper option, each single judge included, is clearly worse"
            f"{' or leaves far more to review' if row.forecast_share else ''}, and no other is likely to be "
            f"{margin:g} points better."
        ]
    alone = results.read(CostFrontier, "where is_contender and judge is not null order by price")
    rivals = [names.policy(results, each) for each in shown_policies(results) if each.is_contender]
    rivals = list(dict.fromkeys([*rivals, *(option_name(results, each) for each in alone)]))
    more = (
        f" Roughly {count(roughly(row.n_more_items), 'more labelled item')} would tell."
        if row.n_more_items
        else ""
    )
    return [
        f"{rule} The choice is not settled, since {listing(rivals, 4, 'or') or 'another option'} could yet "
        f"prove the better one.{more}"
    ]
