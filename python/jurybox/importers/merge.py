"""Several logs as one study."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers import grader_study, scores
from jurybox.importers.detect import read_logs
from jurybox.importers.label_file import LabelSource
from jurybox.importers.label_join import join_labels
from jurybox.importers.log import Log, abbreviate
from jurybox.importers.rows import Output, Row
from jurybox.importers.writing import check_outputs, next_step, write

# No task argument can have this name.
_GRADER = "scorer.model"


def import_logs(
    paths: Sequence[Path],
    out: Path,
    *,
    metrics: Sequence[str] = (),
    threshold: float | None = None,
    trust_ids: bool = False,
    trust_graders: bool = False,
    labels: LabelSource | None = None,
    force: bool = False,
) -> str:
    """Write a study of the logs into the folder `out`. Return what was read and chosen."""
    logs, notes = read_logs(paths, has_threshold=threshold is not None)
    inputs = [*paths, *(log.path for log in logs), *([labels.path] if labels else [])]
    check_outputs(out, inputs, force)
    chosen = scores.choose_metrics(logs, metrics)
    if threshold is not None:
        scores.check_threshold(logs, chosen, threshold)
    logs = [_with_scoring(log, chosen[log.task]) for log in logs]
    settings, setting_notes = _name_settings(logs)

    rows, lines = [], []
    for log, setting in zip(logs, settings, strict=True):
        own = [
            Row(log, answer, answer.levels | {"setting": setting}, is_correct)
            for answer, is_correct in scores.grade(log, logs, chosen[log.task], threshold)
        ]
        rows += own
        lines += _describe_log(log, own, chosen[log.task], threshold)
    factors = _factors(rows)
    if not trust_ids:
        _check_questions_match(rows)
    doubts = [*_check_targets_match(rows, trust_ids), *_describe_graders(logs)]
    _check_answered_once(rows, factors)
    if (unlike := _describe_graders(logs)) and not (labels or trust_graders):
        raise InputError(
            f"{unlike[0]} Or give --labels FILE, which corrects each model's score for its grader, "
            "or --trust-graders if the graders are known to agree."
        )

    if labels:
        joined = join_labels(labels, rows, factors)
        output = grader_study.grader_study(rows, factors, chosen, joined)
        lines += joined.lines
        summary = [*grader_study.describe(rows, factors, joined), *_describe_overlap(rows, factors)]
    else:
        output = _right_wrong_study(rows, factors)
        lines += _describe_trust(logs, chosen)
        summary = _describe_study(rows, factors, output.study)
    write(out, output, [*doubts, *lines])
    lines = [*doubts, *lines, *notes, *setting_notes, *summary]
    lines.append(next_step(out))
    return "\n".join(lines)


def _with_scoring(log: Log, metric: str) -> Log:
    """Add how `metric` was scored to the settings. The other scorers do not bear on the study."""
    grader = "+".join(log.graders.get(metric, [])) or None
    return replace(
        log, settings=log.scorer_options.get(metric, {}) | log.settings | {_GRADER: grader}
    )


def _describe_graders(logs: Sequence[Log]) -> list[str]:
    """Warn of each task on which the models did not face the same graders."""
    graders: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for log in logs:
        if grader := log.settings[_GRADER]:
            graders[log.task][log.answers[0].model].add(grader)
    return [
        f"The models on `{task}` had different graders, which may explain any gap between them: "
        + "; ".join(f"{model} had {', '.join(sorted(own))}" for model, own in by_model.items())
        + ". Score the logs with one grader, using `inspect score`."
        for task, by_model in graders.items()
        if len({frozenset(own) for own in by_model.values()}) > 1
    ]


def _describe_trust(logs: Sequence[Log], metrics: dict[str, str]) -> list[str]:
    graders = {log.model_graded.get(metrics[log.task], "") for log in logs} - {""}
    if not graders:
        return []
    return [
        f"A model graded these answers ({', '.join(sorted(graders))}), so the scores take the "
        "grader's word, mistakes included. Give people's labels for some of the answers with "
        "--labels FILE to correct them."
    ]


def _name_settings(logs: Sequence[Log]) -> tuple[list[str], list[str]]:
    """Name each log by the settings in which runs of one model on one task differ.

    A setting that differs only between models would put them in different conditions, where they
    could not be compared, so it gets a note instead.
    """
    by_model, by_task = defaultdict(list), defaultdict(list)
    for log in logs:
        by_model[log.task, log.answers[0].model].append(log)
        by_task[log.task].append(log)
    keys = sorted({key for runs in by_model.values() for key in _differing(runs)})
    names = [
        " ".join(f"{key}:{_show(log.settings.get(key))}" for key in keys) or "none" for log in logs
    ]
    notes = [
        f"The models on `{task}` also differ in: {', '.join(others)}."
        for task, runs in by_task.items()
        if (others := sorted(_differing(runs).difference(keys, [_GRADER])))
    ]
    return names, notes


def _differing(logs: Sequence[Log]) -> set[str]:
    first = logs[0].settings
    return {
        key
        for log in logs
        for key in log.settings | first
        if log.settings.get(key) != first.get(key)
    }


def _show(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, sort_keys=True)
    return "default" if value is None else text if len(text) <= 30 else abbreviate(text, 20)


def _factors(rows: Sequence[Row]) -> list[str]:
    """Return what varies within some task. What varies only between tasks is no condition."""
    levels = defaultdict(set)
    for row in rows:
        for factor, level in row.levels.items():
            levels[factor, row.log.task].add(level)
    return sorted({factor for (factor, _), seen in levels.items() if len(seen) > 1})


def _check_questions_match(rows: Sequence[Row]) -> None:
    for row, other in chain(
        _conflicts(rows, lambda row: row.question, lambda row: row.answer.content),
        _conflicts(
            rows,
            lambda row: (row.question, row.levels.get("prompt")),
            lambda row: row.answer.prompt,
        ),
    ):
        raise InputError(
            f"{row.log.path}: question {row.question} is not the same as in {other.log.path}, "
            "so the answers cannot be paired. The data set may have been shuffled or edited. "
            "Import the logs separately, or give --trust-ids if only the wording differs."
        )


def _check_targets_match(rows: Sequence[Row], trust_ids: bool) -> list[str]:
    """Refuse answers that were held against different targets, or with `trust_ids` warn of them."""
    conflicts = list(_conflicts(rows, lambda row: row.question, lambda row: row.answer.target))
    if not conflicts:
        return []
    row, other = conflicts[0]
    problem = (
        f"{row.log.path}: question {row.question} has another target than in {other.log.path}, "
        "so the same answer can be right in one and wrong in the other. "
        f"Questions with different targets: {len({row.question for row, _ in conflicts}):,}."
    )
    if trust_ids:
        return [problem]
    raise InputError(
        f"{problem} Import the logs separately, or give --trust-ids if the targets mean the same."
    )


def _conflicts(
    rows: Sequence[Row], key: Callable[[Row], Hashable], value: Callable[[Row], str | None]
) -> Iterator[tuple[Row, Row]]:
    """Yield the pairs of rows from different logs that have one key and two values."""
    first: dict[Hashable, Row] = {}
    for row in filter(value, rows):
        other = first.setdefault(key(row), row)
        if row.log is not other.log and value(row) != value(other):
            yield row, other


def _check_answered_once(rows: Sequence[Row], factors: Sequence[str]) -> None:
    first: dict[tuple[object, ...], Row] = {}
    for row in rows:
        # A study ignores case and surrounding spaces in judges and levels.
        names = (name.strip().lower() for name in (row.answer.model, *row.condition(factors)))
        other = first.setdefault((row.question, row.answer.sample, *names), row)
        if other is not row:
            raise InputError(
                f"{row.log.path}: `{row.answer.model}` already answered {row.question} in "
                f"{other.log.path}, and nothing tells the two apart. Give one log for each model, "
                "task and setting."
            )


def _right_wrong_study(rows: Sequence[Row], factors: list[str]) -> Output:
    study: dict[str, Any] = {
        "item": "question",
        "judge": "model",
        "correct": "correct",
    }
    if len({row.answer.sample for row in rows}) > 1:
        study |= {"item": ["question", "sample"], "cluster": "question"}
    if factors:
        study["factors"] = factors
    if len({row.log.task for row in rows}) > 1:
        study["slices"] = ["task"]
    table = sorted(
        (
            *(row.log.task, row.question, row.answer.sample, row.answer.model),
            *row.condition(factors),
            "" if row.is_correct is None else str(int(row.is_correct)),
        )
        for row in rows
    )
    header = ("task", "question", "sample", "model", *factors, "correct")
    return Output([header, *(tuple(map(str, cells)) for cells in table)], study)


def _describe_log(log: Log, rows: Sequence[Row], metric: str, threshold: float | None) -> list[str]:
    counts = Counter(row.is_correct for row in rows)
    models = ", ".join(sorted({row.answer.model for row in rows}))
    rule = "" if threshold is None else f" of at least {threshold:g}"
    others = ", ".join(name for name in scores.metrics_of(log) if name != metric)
    lines = [
        f"Score `{metric}`{rule}: {counts[True]:,} right, {counts[False]:,} wrong, "
        f"{counts[None]:,} failed." + (f" Other scores: {others}." if others else ""),
        *log.notes,
    ]
    if grader := log.settings[_GRADER]:
        lines.append(f"Graded by {grader}.")
    if n_errors := sum(row.answer.is_failed and row.is_correct is not None for row in rows):
        lines.append(f"Scored despite an error, and counted by that score: {n_errors:,} answers.")
    if n_unscored := len(log.answers) - len(rows):
        lines.append(
            f"Left out, because `{metric}` does not apply or was excluded: {n_unscored:,} answers."
        )
    return [f"{log.path}: {log.tool}, task {log.task}, {models}.", *(f"  {x}" for x in lines)]


def _describe_study(rows: Sequence[Row], factors: list[str], study: dict[str, Any]) -> list[str]:
    lines = [
        f"Answers: {len(rows):,}. Questions: {len({row.question for row in rows}):,}. "
        f"Models, as judges: {len({row.answer.model for row in rows}):,}. "
        f"Factors: {', '.join(factors) or 'none'}."
    ]
    if "cluster" in study:
        lines.append("Repeated samples are clustered by question.")
    lines += _describe_overlap(rows, factors)
    if any(row.is_correct is None for row in rows):
        lines.append("Failed answers count as wrong. The tool's own accuracy may leave them out.")
    return lines


def _describe_overlap(rows: Sequence[Row], factors: list[str]) -> list[str]:
    asked = defaultdict(set)
    for row in rows:
        asked[row.answer.model, row.condition(factors)].add(row.question)
    n_questions, n_shared = len(set.union(*asked.values())), len(set.intersection(*asked.values()))
    if n_shared == n_questions:
        return []
    return [
        f"Only {n_shared:,} of the {n_questions:,} questions went to every model and "
        "condition, so their accuracies cover different questions."
    ]
