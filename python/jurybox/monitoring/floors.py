"""Floors: each holds when a figure's lower bound reaches it, and a ceiling when its upper bound is within it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from jurybox.errors import InputError, did_you_mean
from jurybox.findings import names
from jurybox.findings.finding import decimal, ends, percent
from jurybox.findings.judges import leaders_accuracy
from jurybox.findings.subject import recommended, recommended_name, scores_decide, subject
from jurybox.monitoring.gate import FAILS, HOLDS, Check
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    CatchRates,
    DataIssues,
    GoldSensitivity,
    PolicyLeaderboard,
    RecommendedAgreement,
    ScoreAgreement,
    ScoreLeaderboard,
    SystemMeasures,
    SystemScores,
)
from jurybox.stats.monitoring import kappa_interval
from jurybox.stats.rates import Estimate


class NoSuchFigureError(InputError):
    """The study lacks the figure that a floor is set on."""


def accuracy(results: ResultsFile, floor: float) -> Check:
    chosen = recommended(results)
    if chosen.accuracy is None:
        raise _lacks(results, "--min-accuracy", "verdicts that were scored against gold")
    row = chosen if results.info.has_labels else leaders_accuracy(results)
    check = _check(
        "accuracy", recommended_name(results), row.n_items, ends(row, "accuracy"), floor, percent
    )
    check = _unless_corrected(check, _strict(results, "accuracy_low"), percent)
    if chosen.policy == "constant" and check.status == HOLDS:
        check = _best_judge_instead(results, check)
    return _unless_idle(results, check) if check.status == HOLDS else check


def _weighted_verdicts(results: ResultsFile) -> str:
    return (
        f"(select verdicts.gold, verdict, coalesce({results.label_weight}, 1) as w "
        "from recommended_verdicts as verdicts join items using (item_id))"
    )


def _unless_idle(results: ResultsFile, check: Check) -> Check:
    """Where flagging nothing reaches the floor too, the recommendation must be shown to beat chance."""
    row = results.find(CatchRates, "where is_held_out")
    (idle_accuracy,) = results.column(
        f"select sum(if(is_to_catch, 0, w)) / sum(w) as rate from {_weighted_verdicts(results)} "
        "join labels on gold = label"
    )
    if not row or check.bar > idle_accuracy:
        return check
    if recommended(results).policy != "constant" and (row.balanced_accuracy_low or 0) > 0.5:
        return check
    sentence = (
        f"A judge that flags nothing would reach the floor of {percent(check.bar)} too, and {check.subject} "
        "is not shown to catch failures better than chance. Set a floor with --min-catch-rate."
    )
    return replace(check, status=FAILS, sentence=sentence)


def catch_rate(results: ResultsFile, floor: float) -> Check:
    row, whose = _catching(results, "--min-catch-rate"), recommended_name(results)
    if row.catch_rate is None:
        raise _lacks(results, "--min-catch-rate", f"item whose gold is {row.catch_labels}")
    check = _check("catch rate", whose, row.n_to_catch, ends(row, "catch_rate"), floor, percent)
    check = _unless_corrected(check, _strict(results, "catch_rate_low"), percent)
    return _unless_constant(results, check)


def false_alarm_rate(results: ResultsFile, ceiling: float) -> Check:
    row, whose = _catching(results, "--max-false-alarm-rate"), recommended_name(results)
    if row.false_alarm_rate is None:
        raise _lacks(results, "--max-false-alarm-rate", f"gold other than {row.catch_labels}")
    value, low, high = ends(row, "false_alarm_rate")
    if high <= ceiling:
        status, claim = HOLDS, "is shown to be within"
    else:
        status, claim = FAILS, "is above" if low > ceiling else "is not shown to be within"
    sentence = (
        f"The false alarm rate of {whose}, {percent(value)} ({percent(low)} to {percent(high)}), {claim} "
        f"the limit of {percent(ceiling)}."
    )
    if value < ceiling < high:
        sentence += " More labelled items could show it."
    n_items = row.n_items - row.n_to_catch
    check = Check("false alarm rate", whose, status, sentence, value, low, high, ceiling, n_items)
    strict = _strict(results, "false_alarm_rate_high", if_null=1)
    check = _unless_corrected(check, strict, percent, is_ceiling=True)
    return _unless_constant(results, check)


def _catching(results: ResultsFile, option: str) -> CatchRates:
    if row := results.find(CatchRates, "where is_held_out"):
        return row
    raise NoSuchFigureError(
        f"{results.path}: this study has no catch rates, so {option} cannot be checked. Build it with "
        "gold labels, and name the ones to catch under `catch`."
    )


def _unless_constant(results: ResultsFile, check: Check) -> Check:
    """Flagging everything catches all, and flagging nothing raises no false alarm."""
    if check.status == FAILS or recommended(results).policy != "constant":
        return check
    sentence = (
        f"The {check.kind} is that of {check.subject}, which is recommended because no judge does better. "
        "It says nothing of the judges."
    )
    return replace(check, status=FAILS, sentence=sentence)


def _best_judge_instead(results: ResultsFile, constant: Check) -> Check:
    """A constant answer reaches a floor whatever the judges do, so they must reach it themselves."""
    row = results.find(PolicyLeaderboard, "where policy = 'best_judge' and n_items > 0")
    if not row:
        sentence = f"Only {constant.subject} reaches the floor, which says nothing of the judges."
        return replace(constant, status=FAILS, sentence=sentence)
    whose = names.policy(results, row)
    check = _check("accuracy", whose, row.n_items, ends(row, "accuracy"), constant.bar, percent)
    return _unless_corrected(check, _strict(results, "accuracy_low", row.policy), percent)


def _strict(
    results: ResultsFile, bound: str, policy: str | None = None, if_null: float = 0
) -> float | None:
    """Return a bound of `gold_sensitivity`, by default the recommendation's. None without corrections."""
    where = "where basis = 'strict' and coalesce(policy = ?, is_recommended)"
    if not (row := results.find(GoldSensitivity, where, policy)):
        return None
    return if_null if (found := getattr(row, bound)) is None else float(found)


def _unless_corrected(
    check: Check, bound: float | None, write: Callable[[float], str], *, is_ceiling: bool = False
) -> Check:
    """A correction without a chance can count against a floor, but never for one."""
    if (
        check.status == FAILS
        or bound is None
        or (bound <= check.bar if is_ceiling else bound >= check.bar)
    ):
        return check
    claim = "be within the limit" if is_ceiling else "reach the floor"
    sentence = (
        f"The {check.kind} of {check.subject}, {write(check.value)}, is not shown to {claim} of "
        f"{write(check.bar)}. Where corrections of gold count only against it, it could be {write(bound)}. "
        "A blind review with “jurybox review” can confirm them."
    )
    low, high = (check.low, bound) if is_ceiling else (bound, check.high)
    return replace(check, status=FAILS, sentence=sentence, low=low, high=high)


def kappa(results: ResultsFile, floor: float) -> Check:
    row = results.find(PolicyLeaderboard, "where is_recommended")
    if "wrong verdicts" in results.not_kept:
        raise InputError(
            f"{results.path}: --min-kappa needs verdicts that this older file lacks. Build it again."
        )
    (chance,) = results.column(
        f"with verdicts as {_weighted_verdicts(results)} "
        "select sum(golds * given order by label) / (select sum(w) ** 2 from verdicts) as rate "
        "from (select gold as label, sum(w) as golds from verdicts group by all) "
        "join (select verdict as label, sum(w) as given from verdicts group by all) using (label)"
    )
    if not row or chance == 1:
        raise _lacks(
            results, "--min-kappa", "kappa, which takes judges' labels and more than one gold"
        )
    found = kappa_interval(Estimate(*ends(row, "accuracy")), chance or 0)
    check = _check(
        "kappa",
        recommended_name(results),
        row.n_items,
        (found.value, found.low, found.high),
        floor,
        decimal,
    )
    if (low := _strict(results, "accuracy_low")) is not None:
        low = kappa_interval(Estimate(low, low, low), chance or 0).low
    return _unless_corrected(check, low, decimal)


def correlation(results: ResultsFile, floor: float) -> Check:
    followed = subject(results)
    row = results.find(ScoreLeaderboard, "where is_recommended and ?", scores_decide(results)) or (
        followed
        and results.find(
            ScoreAgreement,
            "where slice = 'all' and decider = ? and condition = ?",
            followed.decider,
            followed.condition,
        )
    )
    if not followed or not row or row.pearson is None:
        raise _lacks(results, "--min-correlation", "numeric scores that vary")
    whose = recommended_name(results) if isinstance(row, ScoreLeaderboard) else followed.whose
    check = _check("correlation", whose, row.n_items, ends(row, "pearson"), floor, decimal)
    recommended = results.find(RecommendedAgreement, "where slice = 'all'")
    own = row if isinstance(row, ScoreAgreement) else recommended
    return _unless_corrected(check, own.old_gold_pearson_low if own else None, decimal)


def systems(
    results: ResultsFile, floors: Mapping[str | None, float], measure: str | None
) -> Iterator[Check]:
    """The floor under None is for every system. Without `measure`, take the mean if there is one."""
    measures = {row.measure for row in results.read(SystemMeasures)}
    measure = measure or min(measures, default="")
    rows = results.read(
        SystemScores, "where slice = 'all' and measure = ? and score is not null", measure
    )
    if not rows:
        raise _lacks(
            results,
            "a floor on it",
            f"corrected {'pass rate' if measure == 'pass_rate' else 'score'}",
        )
    write, kind = (percent, "pass rate") if measure == "pass_rate" else (decimal, "score")
    known = results.column("select distinct system from system_scores")
    for system, floor in floors.items():
        own = [row for row in rows if system is None or row.system.lower() == system.lower()]
        if not own:
            raise InputError(
                f"{results.path}: no system `{system}` has a score.{did_you_mean(system or '', known)}"
            )
        if system is None and len(own) < len(known):
            raise InputError(
                f"{results.path}: not every system has a score. Name those to check, as SYSTEM=X."
            )
        for row in own:
            check = _check(kind, row.system, row.n_labelled, ends(row, "score"), floor, write)
            yield _unless_corrected(check, row.old_gold_score_low, write)


def unless_unseen(results: ResultsFile, check: Check) -> Check:
    """No floor holds on a part of the items alone. A system's score rests on its own labels, whoever judged."""
    if check.status != HOLDS:
        return check
    rules = {row.rule for row in results.read(DataIssues)}
    systems = results.read(SystemScores, "where slice = 'all'")
    is_system = any(row.system == check.subject for row in systems)
    if "unlabelled_stratum" in rules and (not is_system or all(row.n_labelled for row in systems)):
        where = (
            "the labelled kinds of item, but some kinds have no labels. "
            "Label a draw from `jurybox sample`."
        )
    elif rules & {"split_items", "split_prompts"} and not is_system:
        where = (
            "the items that it was asked, which may be the easier ones. Have it answer the others."
        )
    else:
        return check
    sentence = f"The {check.kind} of {check.subject} meets its bar on {where}"
    return replace(check, status=FAILS, sentence=sentence)


def _check(
    kind: str,
    whose: str,
    n_items: int,
    figures: tuple[float, float, float],
    floor: float,
    write: Callable[[float], str],
) -> Check:
    value, low, high = figures
    holds = low is not None and low >= floor
    if holds:
        claim = "is shown to reach"
    elif high is not None and high < floor:
        claim = "is below"
    else:
        claim = "is not shown to reach"
    sentence = (
        f"The {kind} of {whose}, {write(value)} ({write(low)} to {write(high)}), {claim} the "
        f"floor of {write(floor)}."
    )
    if not holds and value > floor:
        sentence += " More labelled items could show it."
    return Check(kind, whose, HOLDS if holds else FAILS, sentence, value, low, high, floor, n_items)


def _lacks(results: ResultsFile, option: str, what: str) -> InputError:
    return NoSuchFigureError(
        f"{results.path}: this study has no {what}, so {option} cannot be checked."
    )
