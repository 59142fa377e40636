"""From what the user requires to a gate."""

from collections.abc import Mapping

from jurybox.errors import InputError
from jurybox.findings import doubts
from jurybox.findings.learned import bet_warning
from jurybox.monitoring import against, floors
from jurybox.monitoring.gate import Gate
from jurybox.results.file import ResultsFile

Floors = float | Mapping[str | None, float] | None


def run_gate(
    results: ResultsFile,
    *,
    old: ResultsFile | None = None,
    min_accuracy: float | None = None,
    min_kappa: float | None = None,
    min_correlation: float | None = None,
    min_score: Floors = None,
    min_pass_rate: Floors = None,
    strict: bool = False,
) -> Gate:
    gate = Gate(results.name, strict)
    for floor, check in (
        (min_accuracy, floors.accuracy),
        (min_kappa, floors.kappa),
        (min_correlation, floors.correlation),
    ):
        if floor is not None:
            gate.checks.append(check(results, _fraction(floor)))
    gate.checks += (
        floors.system_scores(results, _by_system(min_score), None) if _by_system(min_score) else []
    )
    if rates := {system: _fraction(floor) for system, floor in _by_system(min_pass_rate).items()}:
        gate.checks += floors.system_scores(results, rates, "pass_rate")
    if old:
        against.compare(old, results, gate)
    if not gate.checks:
        raise InputError(
            "There is nothing to check. Give a floor such as --min-accuracy 0.8, or --against."
        )
    if found := doubts.doubts(results):
        gate.notes += [f"Check this too. {sentence}" for sentence in found.sentences]
    if chosen := results.first("from policy_leaderboard where is_recommended"):
        is_constant = chosen.policy == "constant"
        warning = "No judge beats always giving the same answer." * is_constant or bet_warning(
            results, chosen.policy
        )
        gate.notes += [f"About the recommended policy. {warning}"] * bool(warning)
    return gate


def _by_system(given: Floors) -> Mapping[str | None, float]:
    return given if isinstance(given, Mapping) else {} if given is None else {None: given}


def _fraction(floor: float) -> float:
    if not 0 <= floor <= 1:
        raise InputError(
            f"A floor of {floor:g} cannot be met. Give a fraction from 0 to 1, such as 0.85."
        )
    return floor
