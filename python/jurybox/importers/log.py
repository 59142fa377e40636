"""What every tool's log is read into."""

import hashlib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.study import limits


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One model's answer to one question, with its scores as the tool wrote them."""

    question: str
    # A digest of the question itself, which shows when two logs give one id to different ones.
    content: str | None
    # Digests of the right answer, and of the prompt as sent where only that shows the question.
    target: str | None = None
    prompt: str | None = None
    model: str
    # A score is None or NaN where the grading failed.
    scores: dict[str, Any]
    is_failed: bool = False
    # The log's metrics that do not apply to this question, where the tool says so.
    other_metrics: frozenset[str] = frozenset()
    sample: int = 1
    levels: dict[str, str] = field(default_factory=dict)
    # What else people may call the question, and what they need to read to label the answer.
    aliases: tuple[str, ...] = ()
    question_text: str = ""
    answer_text: str = ""
    target_text: str = ""


@dataclass(frozen=True, kw_only=True)
class Log:
    """The answers to one task in one file."""

    path: Path
    tool: str
    task: str
    answers: list[Answer]
    # What may tell two runs of one model apart.
    settings: dict[str, Any] = field(default_factory=dict)
    # For each metric, the models that graded and the scorer's options.
    graders: dict[str, list[str]] = field(default_factory=dict)
    scorer_options: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The metrics that a model graded, each with that model's name or else the scorer's.
    model_graded: dict[str, str] = field(default_factory=dict)
    # Whether the score of an answer that ended in an error is a real one.
    scores_errors: bool = False
    default_metric: str | None = None
    lower_is_better: frozenset[str] = frozenset()
    notes: list[str] = field(default_factory=list)


def is_ungraded(score: Any) -> bool:
    return score is None or (isinstance(score, float) and math.isnan(score))


def read_text(path: Path) -> str:
    """Return a plain log's text, unless it is past the size limit."""
    if (size := path.stat().st_size) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path}: it has {size:,} bytes, past the limit of {limits.MAX_UNPACKED_BYTES:,}. "
            "Run the evaluation in smaller parts."
        )
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise InputError(
            f"{path}: this is not UTF-8 text. Give the log as the tool wrote it."
        ) from error


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {first_line + error.lineno - 1}: this is not whole JSON ({error.msg}). "
            "Give the log as the tool wrote it."
        ) from error


def parse_json_lines(text: str, path: Path) -> Iterator[Any]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield parse_json(line, path, number)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def as_text(value: Any) -> str:
    """Return a string as it is, a list as its entries on lines of their own, and the rest as JSON."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(as_text, value)))
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def abbreviate(text: str, width: int = 40) -> str:
    """Return the start of `text` on one line, with a digest that keeps different texts apart."""
    return f"{' '.join(text.split())[:width].strip()} #{digest(text)}"
