"""One gate over several criteria. It holds only if each of them was checked, and holds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from jurybox.errors import InputError
from jurybox.monitoring.baseline import Run
from jurybox.monitoring.checking import FLOORS, NOTHING_TO_CHECK, run_gate
from jurybox.monitoring.floors import NoSuchFigureError
from jurybox.monitoring.gate import FAILS, Check, Gate
from jurybox.results.criteria import CriteriaFile
from jurybox.results.file import ResultsFile


def check_file(
    file: ResultsFile | CriteriaFile, olds: Mapping[str | None, Run] | None, **required: Any
) -> Gate:
    """Run the gate on results of either sort. `olds` has the earlier run of each criterion, or one under None."""
    if isinstance(file, CriteriaFile) and olds and None in olds:
        file = file.part(None)
    if isinstance(file, CriteriaFile):
        return _check_criteria(file, olds, **required)
    return run_gate(file, old=_earlier(file, olds) if olds else None, **required)


def _earlier(results: ResultsFile, olds: Mapping[str | None, Run]) -> Run:
    wanted = (results.study.criterion_name or "").lower()
    for name, run in olds.items():
        if name is None or name.lower() == wanted or (not wanted and len(olds) == 1):
            return run
    raise InputError(
        f"{run.path}: it has the criteria {', '.join(map(str, olds))}, and {results.name} is none of them. "
        "Compare two runs of one study."
    )


def _check_criteria(
    file: CriteriaFile,
    olds: Mapping[str | None, Run] | None,
    *,
    retired: str | Sequence[str] = (),
    strict: bool = False,
    **required: Any,
) -> Gate:
    """A floor applies to each criterion that has its figure, and must fit at least one."""
    gate = Gate(file.name, strict)
    floors = {key: floor for key in FLOORS if (floor := required.pop(key, None)) not in (None, {})}
    retired = [retired] if isinstance(retired, str) else retired
    if not olds and (retired or any(required.values())):
        raise InputError("--replaced, --retired and --max-lost need --against.")
    if not floors and not olds:
        raise InputError(NOTHING_TO_CHECK)
    before = {str(name).lower(): run for name, run in (olds or {}).items()}
    dropped = {name.lower() for name in retired} & {*before, *map(str.lower, file.names)}
    required["retired"] = [name for name in retired if name.lower() not in dropped]
    # A run that is no worse would otherwise raise a false alarm more often with every criterion.
    required["n_studies"] = len(before.keys() & set(map(str.lower, file.parts)))

    unfit: dict[str, list[InputError]] = {key: [] for key in floors}
    for name, part in file.parts.items():
        for key, floor in floors.items():
            try:
                _add(gate, name, run_gate(part, **{key: floor}))
            except NoSuchFigureError as error:
                unfit[key].append(error)
                gate.notes.append(f"{name}: {_cause(part, error)}")
        run = before.get(name.lower())
        if run and run.verdicts["merit"].null_count == len(run.verdicts):
            gate.not_shared.append(f"{name} had no labels in the old run.")
        elif run:
            try:
                _add(gate, name, run_gate(part, old=run, **required))
            except InputError as error:
                _fail(gate, name, _cause(part, error))
        elif olds:
            gate.not_shared.append(f"{name} is new.")
    for errors in unfit.values():
        if len(errors) == len(file.parts):
            raise errors[0]

    checked = {check.criterion for check in gate.checks}
    for name in file.names:
        if name in file.unbuilt and name.lower() not in dropped:
            _fail(gate, name, f"It could not be built. {file.unbuilt[name]}")
        elif name in file.parts and name not in checked and floors:
            _fail(
                gate,
                name,
                "No floor could be checked. Give one that fits, or check the others with --criterion.",
            )
    for lost in olds or {}:
        if str(lost).lower() not in {*map(str.lower, file.names), *dropped}:
            _fail(
                gate,
                str(lost),
                "The new run lacks this criterion. If that is meant, name it as --retired.",
            )
    if not gate.checks:
        raise InputError(f"{file.path}: it shares no labelled criterion with the old run.")
    gate.notes = list(dict.fromkeys(gate.notes))
    return gate


def _cause(part: ResultsFile, error: InputError) -> str:
    return str(error).removeprefix(f"{part.path}: ")


def _fail(gate: Gate, name: str, why: str) -> None:
    gate.checks.append(
        Check("criterion", name, FAILS, f"{name}: {why}", 0, None, None, 1, 0, criterion=name)
    )


def _add(gate: Gate, name: str, own: Gate) -> None:
    gate.checks += [
        replace(check, sentence=f"{name}: {check.sentence}", criterion=name) for check in own.checks
    ]
    gate.notes += [f"{name}: {note}" for note in own.notes]
    gate.not_shared += [f"{name}: {note}" for note in own.not_shared]
    gate.flips += [
        flip | {"criterion": name, "subject": f"{name}: {flip['subject']}"} for flip in own.flips
    ]
    gate.n_flips += own.n_flips
