"""Inspect's logs: one JSON document, or a zip of a header and one document for each sample."""

import json
import math
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers.log import Answer, Log, digest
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
# Listed, because the other options can hold credentials.
_GENERATION_OPTIONS = (
    *("system_message", "temperature", "top_p", "top_k", "max_tokens", "seed"),
    *("reasoning_effort", "reasoning_tokens"),
)
_FINISH = "Finish it with `inspect eval-retry` and give the new log."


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
    answers = [_answer(each, spec["model"]) for each in samples if not _is_cancelled(each)]
    n_planned = len(spec["dataset"].get("sample_ids") or []) * (spec["config"].get("epochs") or 1)
    notes = []
    if header["status"] != "success":
        # The samples that finish first are the quick ones, so they are no fair sample of the rest.
        if not 0 < n_planned <= len(answers):
            raise InputError(
                f"{path}: the run stopped early, with the status `{header['status']}`. {_FINISH}"
            )
        notes.append(f"The run has the status `{header['status']}`, but every sample is there.")
    elif len(answers) < n_planned:
        notes.append(f"The log holds only {len(answers):,} of the run's {n_planned:,} samples.")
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
    }
    return Log(
        path=path,
        tool="Inspect",
        task=spec["task"],
        answers=answers,
        settings=settings,
        notes=notes,
    )


def _is_cancelled(sample: dict[str, Any]) -> bool:
    return bool(sample.get("error")) and sample["error"]["message"].startswith("Cancelled")


def _answer(sample: dict[str, Any], model: str) -> Answer:
    scores: dict[str, Any] = {}
    for scorer, score in (sample.get("scores") or {}).items():
        if isinstance(value := score["value"], dict):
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
        model=model,
        scores={name: value for name, value in scores.items() if not _is_unscored(value)},
        is_failed=bool(sample.get("error")),
        sample=int(sample["epoch"]),
    )


def _is_unscored(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _number(value: Any) -> Any:
    """Return the number that a word stands for, or else the value as it is."""
    if not isinstance(value, str):
        return value
    try:
        return float(value)
    except ValueError:
        return _GRADES.get(value, _WORDS.get(value.lower(), value))
