"""From what the user requires to a gate."""

from collections.abc import Mapping, Sequence

from jurybox.errors import InputError
from jurybox.findings import doubts
from jurybox.findings.learned import bet_warning
from jurybox.findings.subject import recommended
from jurybox.monitoring import against, floors
from jurybox.monitoring.baseline import Run
from jurybox.monitoring.gate import Gate
from jurybox.results.file import ResultsFile

Floors = float | Mapping[str | None, float] | None
FLOORS = (
    *("min_accuracy", "min_catch_rate", "max_false_alarm_rate", "min_kappa"),
    *("min_correlation", "min_score", "min_pass_rate"),
)
NOTHING_TO_CHECK = (
    "There is nothing to check. Give a floor such as --min-accuracy 0.8, or --against."
)


def run_gate(
    results: ResultsFile,
    *,
    old: Run | None = None,
    n_studies: int = 1,
    replaced: Mapping[str, str] | Sequence[tuple[str, str]] = (),
    retired: str | Sequence[str] = (),
    max_lost: int = 0,
    min_accuracy: float | None = None,
    min_catch_rate: float | None = None,
    max_false_alarm_rate: float | None = None,
    min_kappa: float | None = None,
    min_correlation: float | None = None,
    min_score: Floors = None,
    min_pass_rate: Floors = None,
    strict: bool = False,
) -> Gate:
    gate = Gate(results.name, strict)
    for floor, check in (
        (min_accuracy, floors.accuracy),
        (min_catch_rate, floors.catch_rate),
        (max_false_alarm_rate, floors.false_alarm_rate),
        (min_kappa, floors.kappa),
        (min_correlation, floors.correlation),
    ):
        if floor is not None:
            gate.checks.append(check(results, _fraction(floor)))
    if least := _by_system(min_score):
        gate.checks += floors.systems(results, least, None)
    if rates := {system: _fraction(floor) for system, floor in _by_system(min_pass_rate).items()}:
        gate.checks += floors.systems(results, rates, "pass_rate")
    gate.checks = [floors.unless_unseen(results, check) for check in gate.checks]
    if old:
        against.compare(
            old,
            results,
            gate,
            replaced=dict(replaced),
            retired=[retired] if isinstance(retired, str) else retired,
            max_lost=max_lost,
            n_studies=n_studies,
        )
    elif replaced or retired or max_lost:
        raise InputError("--replaced, --retired and --max-lost need --against.")
    if not gate.checks:
        raise InputError(NOTHING_TO_CHECK)
    if found := doubts.doubts(results):
        gate.notes += [f"Check this too. {sentence}" for sentence in found.sentences]
    if (policy := recommended(results).policy) == "constant":
        warning = "No judge beats always giving the same answer."
    else:
        warning = bet_warning(results, policy)
    if warning:
        gate.notes.append(f"About the recommended policy. {warning}")
    return gate


def _by_system(given: Floors) -> Mapping[str | None, float]:
    return given if isinstance(given, Mapping) else {} if given is None else {None: given}


def _fraction(floor: float) -> float:
    if not 0 <= floor <= 1:
        raise InputError(
            f"A floor of {floor:g} cannot be met. Give a fraction from 0 to 1, such as 0.85."
        )
    return floor
