"""Graded answers and people's labels as a study of the grader, with the graded models as systems."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from jurybox.importers.label_join import Joined
from jurybox.importers.rows import Output, Row
from jurybox.importers.writing import text_cell

_WORDS = {True: "pass", False: "fail", None: ""}
_TEXTS = ("question_text", "answer_text", "target_text")


def grader_study(
    rows: Sequence[Row], factors: Sequence[str], metrics: Mapping[str, str], joined: Joined
) -> Output:
    """`metrics` holds each task's chosen score."""
    shown = [name for name in _TEXTS if any(getattr(row.answer, name) for row in rows)]
    chances = ["label_probability"] if joined.probabilities else []
    header = ("task", "question", "sample", "model", *factors, "system", "judge", "label", "gold")
    table = [
        (
            *(row.log.task, row.question, str(row.answer.sample), row.answer.model),
            *row.condition(factors),
            row.system(factors),
            row.log.model_graded.get(metrics[row.log.task], metrics[row.log.task]),
            _WORDS[_verdict(row)],
            _WORDS[joined.golds.get(i)],
            *(str(joined.probabilities.get(i, "")) for _ in chances),
            *(text_cell(getattr(row.answer, name)) for name in shown),
        )
        for i, row in enumerate(rows)
    ]
    has_repeats = len({row.answer.sample for row in rows}) > 1
    study: dict[str, Any] = {
        "item": ["question", "sample", "system"] if has_repeats else ["question", "system"],
        "judge": "judge",
        "label": "label",
        "gold": "gold",
        "scale": ["fail", "pass"],
        "pass_at": "pass",
        "system": "system",
        "cluster": "question",
    }
    if len({row.log.task for row in rows}) > 1:
        study["slices"] = ["task"]
    if chances:
        study["label_probability"] = "label_probability"
    if shown:
        study["show"] = shown
    return Output([(*header, *chances, *shown), *sorted(table)], study)


def _verdict(row: Row) -> bool | None:
    """After an error, no answer is a known fail, but an answer without a grade could be either."""
    if row.is_correct is None and not row.answer.answer_text.strip():
        return False
    return row.is_correct


def describe(rows: Sequence[Row], factors: Sequence[str], joined: Joined) -> list[str]:
    systems = {row.system(factors) for row in rows}
    lines = [
        f"Answers, as items: {len(rows):,}, of which people labelled {len(joined.golds):,}. "
        f"Questions: {len({row.question for row in rows}):,}. Systems: {len(systems):,}."
    ]
    failed = Counter(_verdict(row) for row in rows if row.is_correct is None)
    if failed[False]:
        lines.append(f"Errors that left no answer, and are labelled fail: {failed[False]:,}.")
    if failed[None]:
        lines.append(f"Answers that the grader failed on, with a blank label: {failed[None]:,}.")
    if not joined.golds:
        lines.append(
            "There are no labels yet, so the scores still take the grader's word. "
            "`jurybox sample` picks the answers to label."
        )
    elif bare := systems - {rows[i].system(factors) for i in joined.golds}:
        lines.append(f"No answer of these systems has a label: {'; '.join(sorted(bare))}.")
    return lines
