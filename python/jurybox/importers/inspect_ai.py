"""Inspect's logs: one JSON document, or a zip of a header and one document for each sample."""

import json
import string
import sys
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from jurybox.errors import InputError
from jurybox.importers.log import Answer, Log, as_text, digest, is_ungraded
from jurybox.intake.text import check_unpacked_size

# Inspect compresses with Zstandard, which zipfile reads from Python 3.14 on.
if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

# As in inspect_ai.scorer.value_to_float, which however reads any other word as 0.
_GRADES = {"C": 1, "P": 0.5, "I": 0, "N": 0}
_WORDS = {"yes": 1, "true": 1, "no": 0, "false": 0}
# Of inspect_ai.scorer.ScoreReason: the scorer's own failures, and a person's choice to leave a score out.
_FAILURES, _EXCLUDED = ("grader_failed", "scoring_failed"), "excluded"
# Listed, because the other options can hold credentials.
_GENERATION_OPTIONS = (
    *("system_message", "temperature", "top_p", "top_k", "max_tokens", "seed"),
    *("reasoning_effort", "reasoning_tokens"),
)
# As in inspect_ai's answer_character: after Z, choices are numbered from 1.
_LETTERS = string.ascii_uppercase
_FINISH = "Finish it with `inspect eval-retry` and give the new log."


class _Call(NamedTuple):
    scorer: str
    model: str
    role: str | None


def is_log(document: dict[str, Any]) -> bool:
    return isinstance(document.get("eval"), dict) and "task" in document["eval"]


def read_json(path: Path, document: dict[str, Any]) -> Log:
    return _read(path, document, document.get("samples") or [])


def read_archive(path: Path) -> Log:
    try:
        with zipfile.ZipFile(path) as archive:
            check_unpacked_size(path)
            # A sample that was logged again has two members, and its name opens the later one.
            names = dict.fromkeys(archive.namelist())
            if "header.json" not in names:
                raise InputError(
                    f"{path}: the run has not finished. {_FINISH}"
                    if "_journal/start.json" in names
                    else f"{path}: this zip archive is no Inspect log. Give the logs themselves."
                )
            samples = (
                json.loads(archive.read(name))
                for name in names
                if name.startswith("samples/") and name.endswith(".json")
            )
            return _read(path, json.loads(archive.read("header.json")), samples)
    except (zipfile.BadZipFile, zlib.error, ZstdError, EOFError, RuntimeError) as error:
        # Inspect splits a very large member into several frames, of which zipfile reads only one.
        raise InputError(
            f"{path}: the archive cannot be read ({error}). Copy it again or, if Inspect can "
            "open it, convert it with `inspect log convert --to json`."
        ) from error


def _read(path: Path, header: dict[str, Any], samples: Iterable[dict[str, Any]]) -> Log:
    spec = header["eval"]
    answers, n_invalidated = [], 0
    calls: set[_Call] = set()
    for sample in samples:
        if sample.get("invalidation"):
            n_invalidated += 1
        elif not _is_cancelled(sample):
            answers.append(_answer(sample, spec["model"]))
            calls |= _grading_calls(sample)
    answers = _with_keys(answers)
    n_finished = len(answers) + n_invalidated
    n_planned = len(spec["dataset"].get("sample_ids") or []) * (spec["config"].get("epochs") or 1)
    notes = []
    if header["status"] != "success":
        # The samples that finish first are the quick ones, so they are no fair sample of the rest.
        if not 0 < n_planned <= n_finished:
            raise InputError(
                f"{path}: the run stopped early, with the status `{header['status']}`. {_FINISH}"
            )
        notes.append(f"The run has the status `{header['status']}`, but every sample is there.")
    elif n_finished < n_planned:
        notes.append(f"The log holds only {n_finished:,} of the run's {n_planned:,} samples.")
    if n_invalidated:
        if not answers:
            raise InputError(f"{path}: every sample was invalidated. Run the task again.")
        notes.append(f"Left out, because they were invalidated: {n_invalidated:,} answers.")
    if not answers:
        raise InputError(f"{path}: the log has no samples. Run again without --no-log-samples.")
    if set(spec["config"].get("epochs_reducer") or []) - {"mean"}:
        notes.append("Every epoch is an answer, so accuracy is their mean, whatever the reducer.")
    generation = (spec.get("model_generate_config") or {}) | header["plan"].get("config", {})
    settings = {
        **{key: generation.get(key) for key in _GENERATION_OPTIONS},
        "solver": spec.get("solver"),
        **(spec.get("solver_args") or {}),
        **(spec.get("task_args") or {}),
        **_roles(spec, calls),
    }
    # The metrics of a scorer that gives a dictionary are called `scorer.key`.
    scorers = {name: name.partition(".")[0] for answer in answers for name in answer.scores}
    options = _scorer_options(spec)
    graders = {
        metric: sorted({call.model for call in calls if call.scorer == scorer})
        for metric, scorer in scorers.items()
    }
    return Log(
        path=path,
        tool="Inspect",
        task=spec["task"],
        answers=answers,
        settings=settings,
        graders=graders,
        model_graded={
            metric: "+".join(graders[metric]) or _declared_grader(spec, scorer)
            for metric, scorer in scorers.items()
            if graders[metric] or scorer.startswith("model_graded")
        },
        scorer_options={metric: options.get(scorer, {}) for metric, scorer in scorers.items()},
        scores_errors=True,
        notes=notes,
    )


def _grading_calls(sample: dict[str, Any]) -> set[_Call]:
    """Return the scorers' calls to models. The header does not show a model that grades itself."""
    scorer_of_span: dict[str | None, str] = {}
    calls = set()
    for event in sample.get("events") or []:
        if event["event"] == "span_begin":
            if event.get("type") == "scorer":
                scorer_of_span[event["id"]] = event["name"]
            elif scorer := scorer_of_span.get(event.get("parent_id")):
                scorer_of_span[event["id"]] = scorer
        elif event["event"] == "model" and (scorer := scorer_of_span.get(event.get("span_id"))):
            calls.add(_Call(scorer, event["model"], event.get("role")))
    return calls


def _declared_grader(spec: dict[str, Any], scorer: str) -> str:
    """Return the model in a scorer's options or else the scorer, for a log that shows no calls."""
    for each in spec.get("scorers") or []:
        model = (each.get("options") or {}).get("model")
        if each["name"].rpartition("/")[2] == scorer and isinstance(model, str):
            return model
    return scorer


def _roles(spec: dict[str, Any], calls: set[_Call]) -> dict[str, str]:
    """Return the models in the roles that do not grade, without arguments, which can be secret."""
    # Scoring a log again leaves its first grader in the header, so the calls overrule that.
    grading = {"grader", *(call.role for call in calls)} if calls else set()
    return {
        f"model_roles.{role}": "+".join(
            each["model"] for each in (bound if isinstance(bound, list) else [bound])
        )
        for role, bound in (spec.get("model_roles") or {}).items()
        if role not in grading
    }


def _scorer_options(spec: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return each scorer's options but its model, under the name that its scores have."""
    options: dict[str, dict[str, Any]] = {}
    for scorer in spec.get("scorers") or []:
        # As in inspect_ai's unique_scorer_name: the second `match` is `match1`.
        base = scorer["name"].rpartition("/")[2]
        names = (f"{base}{n or ''}" for n in range(len(options) + 1))
        name = scorer.get("score_name") or next(each for each in names if each not in options)
        options[name] = {
            f"scorer.{key}": value
            for key, value in (scorer.get("options") or {}).items()
            if key not in ("model", "model_role")
        }
    return options


def _is_cancelled(sample: dict[str, Any]) -> bool:
    return bool(sample.get("error")) and sample["error"]["message"].startswith("Cancelled")


def _answer(sample: dict[str, Any], model: str) -> Answer:
    scores: dict[str, Any] = {}
    excluded = set()
    for scorer, score in (sample.get("scores") or {}).items():
        value = score["value"]
        reason = score.get("reason") or (score.get("metadata") or {}).get("unscored_reason")
        if reason == _EXCLUDED and is_ungraded(value):
            excluded.add(scorer)
        elif reason in _FAILURES:
            scores[scorer] = None
        elif isinstance(value, dict):
            scores |= {f"{scorer}.{key}": _number(each) for key, each in value.items()}
        else:
            scores[scorer] = _number(value)
    asked = sample["input"]
    if not isinstance(asked, str):
        # A message's id is new in every run, and a system message is part of the prompt.
        asked = [message["content"] for message in asked if message["role"] != "system"]
    return Answer(
        question=str(sample["id"]),
        content=digest([asked, sorted(sample.get("choices") or [])]),
        target=digest(_targets(sample)),
        model=model,
        scores=scores,
        other_metrics=frozenset(excluded),
        is_failed=bool(sample.get("error")),
        sample=int(sample["epoch"]),
        question_text=as_text([_words(asked), sample.get("choices")]),
        answer_text=_completion(sample.get("output") or {}),
        target_text=as_text(_targets(sample)),
    )


def _with_keys(answers: list[Answer]) -> list[Answer]:
    """A scorer that gives a dictionary fails, or is excluded, with one NaN for all of its keys."""
    keys: dict[str, list[str]] = {}
    for name in {name for answer in answers for name in answer.scores if "." in name}:
        keys.setdefault(name.partition(".")[0], []).append(name)
    return [
        replace(
            answer,
            scores={
                key: value
                for name, value in answer.scores.items()
                for key in (keys.get(name, [name]) if is_ungraded(value) else [name])
            },
            other_metrics=frozenset(
                key for name in answer.other_metrics for key in keys.get(name, [name])
            ),
        )
        for answer in answers
    ]


def _completion(output: dict[str, Any]) -> str:
    # Older logs have only the choices.
    messages = [choice.get("message") or {} for choice in output.get("choices") or []]
    return _words(output.get("completion") or [each.get("content") for each in messages[:1]])


def _words(content: Any) -> str:
    """Return the text of messages, without their images and reasoning."""
    if isinstance(content, list):
        return as_text(list(map(_words, content)))
    return as_text(content.get("text") if isinstance(content, dict) else content)


def _targets(sample: dict[str, Any]) -> list[str]:
    """Return the right answers, a choice by its text, because shuffling changes its letter."""
    target = sample.get("target") or []
    choices = {
        _LETTERS[n] if n < len(_LETTERS) else str(n - len(_LETTERS) + 1): choice
        for n, choice in enumerate(sample.get("choices") or [])
    }
    targets = [target] if isinstance(target, str) else target
    return sorted(choices.get(each.upper(), each) for each in targets)


def _number(value: Any) -> Any:
    """Return the number that a word stands for, or else the value as it is."""
    if not isinstance(value, str):
        return value
    try:
        return float(value)
    except ValueError:
        return _GRADES.get(value, _WORDS.get(value.lower(), value))
