"""Floors: each holds when a figure's lower bound reaches it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jurybox.errors import InputError, did_you_mean
from jurybox.findings import names
from jurybox.findings.finding import decimal, ends, percent
from jurybox.findings.subject import accuracy_rows, subject
from jurybox.monitoring.gate import FAILS, HOLDS, Check
from jurybox.results.file import ResultsFile
from jurybox.stats.monitoring import kappa_interval
from jurybox.stats.rates import Estimate


def accuracy(results: ResultsFile, floor: float) -> Check:
    if row := results.first("from policy_leaderboard where is_recommended"):
        return _check(
            "accuracy",
            names.policy(results, row),
            row.n_items,
            ends(row, "accuracy"),
            floor,
            percent,
        )
    # Filing and studies with only `correct` have no leaderboard.
    followed = (
        None if results.info.has_labels and results.info.kind == "judges" else subject(results)
    )
    if not followed:
        raise _lacks(results, "--min-accuracy", "verdicts that were scored against gold")
    keys = followed.decider, followed.condition
    row = results.first("from best_conditions where decider = ? and condition = ?", *keys)
    row = row or accuracy_rows(results, keys[0], "slice = 'all' and condition = ?", keys[1])[0]
    return _check("accuracy", followed.whose, row.n_items, ends(row, "accuracy"), floor, percent)


def kappa(results: ResultsFile, floor: float) -> Check:
    row = results.first("from policy_leaderboard where is_recommended")
    if results.info.format_version < 3:
        raise InputError(
            f"{results.path}: --min-kappa needs verdicts that this older file lacks. Build it again."
        )
    (chance,) = results.rows(
        "select sum(n_gold * n_verdicts) / (select count(*) ** 2 from recommended_verdicts) as rate "
        "from (select gold as label, count(*) as n_gold from recommended_verdicts group by all) "
        "join (select verdict as label, count(*) as n_verdicts from recommended_verdicts "
        "group by all) using (label)"
    )
    if not row or chance.rate == 1:
        raise _lacks(
            results, "--min-kappa", "kappa, which takes judges' labels and more than one gold"
        )
    found = kappa_interval(Estimate(*ends(row, "accuracy")), chance.rate or 0)
    return _check(
        "kappa",
        names.policy(results, row),
        row.n_items,
        (found.value, found.low, found.high),
        floor,
        decimal,
    )


def correlation(results: ResultsFile, floor: float) -> Check:
    followed = subject(results)
    row = results.first("from score_leaderboard where is_recommended") or (
        followed
        and results.first(
            "from score_agreement where slice = 'all' and decider = ? and condition = ?",
            followed.decider,
            followed.condition,
        )
    )
    if not followed or not row or row.pearson is None:
        raise _lacks(results, "--min-correlation", "numeric scores that vary")
    whose = followed.whose
    if hasattr(row, "policy"):
        whose = names.panel(
            results, row.policy, names.members(results, row.policy, "score_policy_members")
        )
    return _check("correlation", whose, row.n_items, ends(row, "pearson"), floor, decimal)


def system_scores(
    results: ResultsFile, floors: Mapping[str | None, float], measure: str | None
) -> Iterator[Check]:
    """The floor under None is for every system. Without `measure`, take the mean if there is one."""
    measures = {row.measure for row in results.rows("from system_measures")}
    measure = measure or min(measures, default="")
    rows = results.rows(
        "from system_scores where slice = 'all' and measure = ? and score is not null", measure
    )
    if not rows:
        raise _lacks(
            results,
            "a floor on it",
            f"corrected {'pass rate' if measure == 'pass_rate' else 'score'}",
        )
    write, kind = (percent, "pass rate") if measure == "pass_rate" else (decimal, "score")
    systems = [row.system for row in results.rows("select distinct system from system_scores")]
    for system, floor in floors.items():
        own = [row for row in rows if system is None or row.system.lower() == system.lower()]
        if not own:
            raise InputError(
                f"{results.path}: no system `{system}` has a score.{did_you_mean(system or '', systems)}"
            )
        if system is None and len(own) < len(systems):
            raise InputError(
                f"{results.path}: not every system has a score. Name those to check, as SYSTEM=X."
            )
        for row in own:
            yield _check(kind, row.system, row.n_labelled, ends(row, "score"), floor, write)


def _check(
    kind: str,
    whose: str,
    n_items: int,
    figures: tuple[Any, Any, Any],
    floor: float,
    write: Callable[[Any], str],
) -> Check:
    value, low, high = figures
    holds = low is not None and low >= floor
    claim = (
        "is shown to reach"
        if holds
        else "is below"
        if high is not None and high < floor
        else "is not shown to reach"
    )
    sentence = (
        f"The {kind} of {whose}, {write(value)} ({write(low)} to {write(high)}), {claim} the "
        f"floor of {write(floor)}."
    )
    sentence += " More labelled items could show it." * (not holds and value > floor)
    return Check(kind, whose, HOLDS if holds else FAILS, sentence, value, low, high, floor, n_items)


def _lacks(results: ResultsFile, option: str, what: str) -> InputError:
    return InputError(f"{results.path}: this study has no {what}, so {option} cannot be checked.")
