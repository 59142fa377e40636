"""A table of people's labels, in whatever columns they saved it."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from jurybox.errors import InputError
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import Sheet, as_number

# The first of these that holds the logs' ids is taken, since `question` may hold the text and `id`
# may number the rows.
QUESTION_NAMES = (
    *("question_id", "sample_id", "doc_id", "test_id", "item_id", "example_id", "problem_id"),
    *("case_id", "qid", "question", "item", "test", "id", "sample"),
)
# For each column, the names that say most come first: beside `gold`, `label` is the grader's.
_NAMES = {
    "label": (
        r"gold(label)?|groundtruth",
        r"(human|person|people|manual|expert|annotator|rater|reviewer|my)s?"
        r"(label|grade|verdict|score|rating|judge?ment|pass|correct)?",
        r"label|annotation",
        r"verdict|grade|judge?ment|rating|passfail|pass(ed)?|(is)?correct|result|score",
    ),
    "model": (r"model(name|id)?", r"provider(name|id|label)?|llm|candidate(model)?|generator"),
    "system": (r"system(name|id)?",),
    "task": (r"task(name)?",),
    "epoch": (r"epoch|repeat|repetition", r"sample|trial|attempt"),
    "label_probability": (r"(label|sampling|inclusion|selection)prob(ability)?",),
    "label_round": (r"labelround",),
}
_EXPECTED = (
    *QUESTION_NAMES,
    *_NAMES,
    *("gold", "human", "human_label", "human label", "question id", "verdict", "grade", "correct"),
)
_PASSES = ("pass", "passed", "true", "1", "c", "correct", "right", "yes", "y")
_FAILS = ("fail", "failed", "false", "0", "i", "incorrect", "wrong", "no", "n")
_MISSING = ("", "na", "n/a", "nan", "null", "none", "-", "?")


class LabelSource(NamedTuple):
    path: Path
    encoding: str | None = None
    sheet: str | None = None


class Label(NamedTuple):
    """One row. `where` holds its other filled cells that narrow down the answer, by their role."""

    row: int
    question: str
    where: dict[str, str]
    is_pass: bool | None
    probability: float | None


class LabelFile(NamedTuple):
    """The rows with a label or a probability. `columns` holds the heading read for each role."""

    path: Path
    labels: list[Label]
    columns: dict[str, str]
    n_blank: int
    left_out: list[int]


def plain_name(name: str) -> str:
    """Return what `Question ID`, `questionId` and `question_id` share."""
    return re.sub(r"[\W_]", "", name.lower())


def read_labels(
    source: LabelSource, factors: Sequence[str], is_question: Callable[[str], bool]
) -> LabelFile:
    path = source.path
    sheet = open_sheet(path, [*_EXPECTED, *factors], source.encoding, source.sheet, skip_rows=())
    ids = [
        position
        for name in QUESTION_NAMES
        for position, heading in enumerate(sheet.header)
        if plain_name(heading) == plain_name(name)
    ]
    if not ids:
        raise _no_column(sheet, "the question's id", "question_id")
    found = {
        role: position
        for role, names in (_NAMES | {factor: (factor,) for factor in factors}).items()
        if (position := _find(sheet, role, names)) is not None
    }
    if "label" not in found:
        raise _no_column(sheet, "the people's labels", "human_label")

    positions = sorted({*ids, *found.values()})
    rows = {
        number: dict(zip(positions, ((cell or "").strip() for cell in cells), strict=True))
        for batch in sheet.read(positions)
        for number, *cells in zip(*(array.to_pylist() for array in batch), strict=True)
    }
    # `sample` is the repeat, unless nothing else could be the question.
    ids = [each for each in ids if each != found.get("epoch")] or ids
    question = next((i for i in ids if any(is_question(row[i]) for row in rows.values())), ids[0])
    found = {"question": question} | {role: i for role, i in found.items() if i != question}

    # A row that looks like a total, such as `max`, is a label all the same if the logs have its id.
    left_out = [n for n in rows if n in sheet.suspects and not is_question(rows[n][question])]
    for number in left_out:
        del rows[number]

    # A later round's probabilities are among the answers left, which the study's column cannot say.
    rounds = found.pop("label_round", None)
    if rounds is not None and {as_number(row[rounds]) for row in rows.values()} - {None, 0, 1}:
        raise InputError(
            f"{path}: it holds a later round of `jurybox sample`, whose probabilities depend on the "
            "earlier ones. List the file under `gold_corrections` in study.yml instead."
        )

    labels = [
        _label(path, number, {role: cells[i] for role, i in found.items()})
        for number, cells in rows.items()
    ]
    return LabelFile(
        path=path,
        labels=[each for each in labels if each.is_pass is not None or each.probability],
        columns={role: sheet.header[i].strip() for role, i in found.items()},
        n_blank=sum(each.is_pass is None for each in labels),
        left_out=left_out,
    )


def _find(sheet: Sheet, role: str, patterns: Sequence[str]) -> int | None:
    for pattern in patterns:
        found = [
            position
            for position, heading in enumerate(sheet.header)
            if re.fullmatch(pattern + r"\d*" * (role == "label"), plain_name(heading))
        ]
        if len(found) > 1:
            names = " and ".join(f"`{sheet.header[position]}`" for position in found)
            raise InputError(
                f"{sheet.path}: the columns {names} could each be the {role}. "
                "Keep one, and rename or remove the rest."
            )
        if found:
            return found[0]
    return None


def _no_column(sheet: Sheet, content: str, name: str) -> InputError:
    return InputError(
        f"{sheet.path}: no column is named as holding {content}. The columns are: "
        f"{', '.join(sheet.header)[:500]}. Call that one `{name}`."
    )


def _label(path: Path, number: int, cells: dict[str, str]) -> Label:
    place = f"{path}, row {number}"
    question, is_pass = cells.pop("question"), _is_pass(cells.pop("label"), place)
    probability = _probability(cells.pop("label_probability", ""), place)
    where = {role: cell for role, cell in cells.items() if cell}
    if is_pass is not None and not question:
        raise InputError(f"{place}: the label has no question. Fill in its id, or remove the row.")
    if "epoch" in where and (is_pass is not None or probability):
        epoch = as_number(where["epoch"])
        # Counted from 0, every other label would land on the wrong answer.
        if epoch is None or epoch < 1 or epoch % 1:
            raise InputError(
                f"{place}: the epoch or repeat is `{where['epoch']}`. Number them from 1."
            )
        where["epoch"] = str(int(epoch))
    return Label(number, question, where, is_pass, probability)


def _is_pass(cell: str, place: str) -> bool | None:
    word = re.sub(r"^([01])[.,]0+$", r"\1", cell.lower())
    if word in _MISSING:
        return None
    if word not in (*_PASSES, *_FAILS):
        raise InputError(
            f"{place}: the label `{cell[:50]}` is neither a pass nor a fail. Write pass/fail, "
            "true/false, 1/0, C/I, correct/incorrect or yes/no, or leave it blank."
        )
    return word in _PASSES


def _probability(cell: str, place: str) -> float | None:
    if cell.lower() in _MISSING:
        return None
    try:
        value = float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)
    except ValueError:
        value = math.nan
    if not 0 < value <= 1:
        raise InputError(
            f"{place}: the label's probability is `{cell[:50]}`. Give the chance that the answer "
            "had of being picked, above 0 and at most 1."
        )
    return value
