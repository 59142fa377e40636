"""Which tool wrote a file, told from its content."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers import inspect_ai, lm_eval, promptfoo
from jurybox.importers.log import Log, parse_json, read_text


def read_logs(paths: Sequence[Path], *, has_threshold: bool) -> tuple[list[Log], list[str]]:
    """Return the logs, each once however often it is named, and notes on those that are missing."""
    logs: dict[Path, Log] = {}
    notes: list[str] = []
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder. Give the logs in it, as in {path / '*'}.")
        try:
            for log in _read(path, notes, has_threshold):
                logs.setdefault(log.path.absolute().parent.resolve() / log.path.name, log)
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise InputError(
                f"{path}: a field is missing or has an unknown form ({type(error).__name__}: "
                f"{error}). Give the log as the tool wrote it."
            ) from error
    return list(logs.values()), notes


def _read(path: Path, notes: list[str], has_threshold: bool) -> list[Log]:
    with path.open("rb") as file:
        if file.read(2) == b"PK":
            return [inspect_ai.read_archive(path)]
    text = read_text(path)
    first = _first_line(text)
    if lm_eval.is_sample(first):
        return [lm_eval.read_samples(path, text)]
    if promptfoo.is_row(first):
        return [promptfoo.read_lines(path, text, has_threshold=has_threshold)]
    # Other JSON lines, CSV and YAML are not broken JSON, and must not be called so.
    is_json_lines = bool(first) and "\n" in text.strip()
    if text.lstrip().startswith("{") and not is_json_lines:
        document = parse_json(text, path)
        if inspect_ai.is_log(document):
            return [inspect_ai.read_json(path, document)]
        if promptfoo.is_results(document):
            return [promptfoo.read_results(path, document, has_threshold=has_threshold)]
        if lm_eval.is_results(document):
            files, missing = lm_eval.samples_files(path, document)
            if missing:
                notes.append(f"{path}: left out for want of a samples file: {', '.join(missing)}.")
            return [lm_eval.read_samples(each, read_text(each)) for each in files]
    raise InputError(
        f"{path}: this is no log that can be imported. Give Inspect's .eval or .json, "
        "lm-evaluation-harness's samples or results, promptfoo's .json or .jsonl, or an export "
        "of MLflow, Langfuse, Phoenix, Label Studio or DeepEval as docs/platforms.md describes. "
        "For a table of answers, write a study file and use `jurybox build`."
    )


def _first_line(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text.partition("\n")[0])
    except json.JSONDecodeError:
        return {}
    return document if isinstance(document, dict) else {}
