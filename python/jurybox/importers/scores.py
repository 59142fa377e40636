"""From a tool's scores to right and wrong, without rounding any."""

import math
import reprlib
from collections.abc import Sequence

from jurybox.errors import InputError, did_you_mean
from jurybox.importers.log import Answer, Log, is_ungraded


def metrics_of(log: Log) -> list[str]:
    return sorted({name for answer in log.answers for name in answer.scores})


def choose_metrics(logs: Sequence[Log], wanted: Sequence[str]) -> dict[str, str]:
    """Return one metric for each task, so that its models are measured alike."""
    known = sorted({name for log in logs for name in metrics_of(log)})
    for name in wanted:
        if known and name not in known:
            raise InputError(
                f"{logs[0].path}: no log has a score called `{name}`. Give --metric one of "
                f"{_listed(known)}.{did_you_mean(name, known)}"
            )
    chosen: dict[str, tuple[str, Log]] = {}
    for log in logs:
        if not (names := metrics_of(log)):
            if all(answer.is_failed for answer in log.answers):
                continue
            raise InputError(f"{log.path}: no answer has a score. Score the run, then import it.")
        metric = _choose(log, names, wanted)
        first, other = chosen.setdefault(log.task, (metric, log))
        if metric != first:
            raise InputError(
                f"{log.path}: `{log.task}` is scored by `{metric}` here but by `{first}` in "
                f"{other.path}. Score both alike, or import them separately."
            )
        if metric in log.lower_is_better:
            raise InputError(
                f"{log.path}: a lower `{metric}` is better, so a high one is not a right answer. "
                "Choose another score with --metric."
            )
    for log in logs:
        if log.task not in chosen:
            raise InputError(f"{log.path}: every sample ended in an error. Run the task again.")
    return {task: metric for task, (metric, _) in chosen.items()}


def _choose(log: Log, names: list[str], wanted: Sequence[str]) -> str:
    if matches := [name for name in wanted if name in names]:
        return matches[0]
    if not wanted and (log.default_metric or len(names) == 1):
        return log.default_metric or names[0]
    raise InputError(
        f"{log.path}: `{log.task}` has the scores {_listed(names)}. "
        f"Choose one with {'another ' if wanted else ''}--metric NAME."
    )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def grade(
    log: Log, logs: Sequence[Log], metric: str, threshold: float | None
) -> list[tuple[Answer, bool | None]]:
    """Return the answers that `metric` covers, each with whether it is right; None if it failed.

    A missing score could hide a wrong answer, so it is a failure unless the metric does not apply: the
    tool says so, or the question was answered and none of `logs` tried to give it this score.
    """

    def is_error(answer: Answer) -> bool:
        return answer.is_failed and not (log.scores_errors and metric in answer.scores)

    def question(answer: Answer) -> tuple[str, str | None]:
        return answer.question, answer.levels.get("filter")

    answered = [
        answer
        for each in logs
        if each.task == log.task
        for answer in each.answers
        if not is_error(answer)
    ]
    scored = {question(answer) for answer in answered if metric in answer.scores}
    skipped = {question(answer) for answer in answered if metric not in answer.other_metrics}

    def is_covered(answer: Answer) -> bool:
        if not is_error(answer) and metric in answer.scores:
            return True
        if metric in answer.other_metrics:
            return False
        return question(answer) in scored or question(answer) not in skipped

    return [
        (
            answer,
            None
            if is_error(answer) or is_ungraded(answer.scores.get(metric))
            else _is_right(log, answer, metric, threshold),
        )
        for answer in filter(is_covered, log.answers)
    ]


def _is_right(log: Log, answer: Answer, metric: str, threshold: float | None) -> bool:
    value = answer.scores[metric]
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    if is_number and threshold is not None:
        return bool(value >= threshold)
    if is_number and value in (0, 1):
        return bool(value)
    fix = "Give --threshold, the lowest score that counts as right, or" if is_number else "Give"
    raise InputError(
        f"{log.path}: question {answer.question} has the `{metric}` score {reprlib.repr(value)}, "
        f"which is neither right nor wrong. {fix} another --metric."
    )


def check_threshold(logs: Sequence[Log], metrics: dict[str, str], threshold: float) -> None:
    """Refuse a threshold meant for another scale, which would make a whole task right or wrong."""
    if not math.isfinite(threshold):
        raise InputError(f"--threshold cannot be {threshold}. Give a number, such as 0.5.")
    for task, metric in metrics.items():
        own = [log for log in logs if log.task == task]
        values = (answer.scores.get(metric) for log in own for answer in log.answers)
        if not 0 < threshold <= 1 and all(is_ungraded(x) or x in (0, 0.5, 1) for x in values):
            raise InputError(
                f"{own[0].path}: `{metric}` runs from 0 to 1, so --threshold {threshold:g} would "
                "grade every answer alike. Give one above 0 and at most 1."
            )
