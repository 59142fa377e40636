"""Which graded answer each of the people's labels is about."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from jurybox.errors import InputError, did_you_mean
from jurybox.importers.label_file import Label, LabelFile, LabelSource, read_labels
from jurybox.importers.rows import Row
from jurybox.intake.sheet import as_number, column_form
from jurybox.intake.spelling import spelled


class Joined(NamedTuple):
    """What the labels say of the answers, by position among the rows, and an account of the join."""

    golds: dict[int, bool]
    probabilities: dict[int, float]
    lines: list[str]


class _Answers:
    """The graded answers, under every name that a label may give them."""

    def __init__(self, rows: Sequence[Row], factors: Sequence[str]) -> None:
        self.cells = [
            {"task": row.log.task, "model": row.answer.model, "epoch": str(row.answer.sample)}
            | dict(zip(factors, row.condition(factors), strict=True))
            | {"system": row.system(factors)}
            for row in rows
        ]
        self.questions = [row.question for row in rows]
        self.models = sorted({row.answer.model for row in rows})
        self.known = {column_form(own[key]) for own in self.cells for key in ("model", "system")}
        self._by_id: dict[str, list[int]] = defaultdict(list)
        for i, (row, own) in enumerate(zip(rows, self.cells, strict=True)):
            # As the built study spells `item_id`, with and without repeats.
            items = (f"{row.question}/{part}{own['system']}" for part in ("", f"{own['epoch']}/"))
            for name in {row.question, row.answer.question, *row.answer.aliases, *items}:
                self._by_id[name.strip()].append(i)
        self._by_id.pop("", None)

    def with_id(self, question: str) -> list[int]:
        # pandas writes 7 as 7.0 in a column with gaps.
        whole = re.sub(r"^(\d+)\.0$", r"\1", question)
        return self._by_id.get(question) or self._by_id.get(whole, [])

    def fragile_ids(self) -> dict[str, str]:
        """Return the ids that a spreadsheet rewrites, each with what it becomes: 21.10 with 21.1."""
        return {name: saved for name in self._by_id if (saved := _as_saved(name)) != name}

    def named_by(self, label: Label) -> list[int]:
        return [
            i
            for i in self.with_id(label.question)
            if all(self._has(i, role, cell) for role, cell in label.where.items())
        ]

    def _has(self, i: int, role: str, cell: str) -> bool:
        roles = ("model", "system") if role in ("model", "system") else (role,)
        return any(column_form(self.cells[i][each]) == column_form(cell) for each in roles)


def join_labels(source: LabelSource, rows: Sequence[Row], factors: Sequence[str]) -> Joined:
    answers = _Answers(rows, factors)
    file = read_labels(source, factors, lambda cell: bool(answers.with_id(cell)))
    _check_ids_survived(file, answers)
    golds: dict[int, tuple[bool, int]] = {}
    probabilities: dict[int, tuple[float, int]] = {}
    unmatched, n_matched = [], 0
    for label in file.labels:
        i = _answer_of(label, answers, file)
        if label.is_pass is not None and i is None:
            unmatched.append(label)
        if i is None:
            continue
        if label.is_pass is not None:
            n_matched += 1
            gold, first = golds.setdefault(i, (label.is_pass, label.row))
            if gold != label.is_pass:
                raise _disagreement("labels", file, first, label)
        if label.probability:
            probability, first = probabilities.setdefault(i, (label.probability, label.row))
            if probability != label.probability:
                raise _disagreement("probabilities", file, first, label)
    if unmatched and not golds:
        raise _no_match(file, unmatched[0], answers, rows[0])
    if probabilities and (bare := [row for i, (_, row) in golds.items() if i not in probabilities]):
        raise InputError(
            f"{file.path}, row {bare[0]}: the label has no probability, though others have. Give "
            "every label one, or remove the column if all were equally likely to be picked."
        )

    columns = ", ".join(f"{role} from `{name}`" for role, name in file.columns.items())
    lines = [
        f"{file.path}: {columns}.",
        f"  Labels matched: {n_matched:,}. Unmatched: {len(unmatched):,}. Blank: {file.n_blank:,}.",
    ]
    if unmatched:
        numbers = _listed([str(label.row) for label in unmatched])
        lines.append(f"  Left out, because they name no graded answer: rows {numbers}.")
    if n_repeated := n_matched - len(golds):
        lines.append(f"  Counted once, because they repeat another: {n_repeated:,} labels.")
    if file.left_out:
        lines.append(
            f"  Left out as totals or notes: rows {_listed(list(map(str, file.left_out)))}."
        )
    return Joined(
        {i: gold for i, (gold, _) in golds.items()},
        {i: probability for i, (probability, _) in probabilities.items()},
        lines,
    )


def _as_saved(question: str) -> str:
    return spelled(as_number(question)) or question


def _check_ids_survived(file: LabelFile, answers: _Answers) -> None:
    """One id that a spreadsheet would have rewritten shows that the column was kept as text."""
    fragile = answers.fragile_ids()
    if any(label.question in fragile for label in file.labels):
        return
    twins = {saved: name for name, saved in fragile.items()}
    for label in file.labels:
        twin, named = twins.get(_as_saved(label.question)), answers.with_id(label.question)
        if twin and named and named != answers.with_id(twin):
            full = answers.questions[answers.with_id(twin)[0]]
            raise InputError(
                f"{file.path}, row {label.row}: `{label.question}` may be what a spreadsheet made of "
                f"another question's id, `{twin}`. Write each id with its task, as in `{full}`."
            )


def _answer_of(label: Label, answers: _Answers, file: LabelFile) -> int | None:
    place = f"{file.path}, row {label.row}"
    for role in ("model", "system"):
        if (name := label.where.get(role)) and column_form(name) not in answers.known:
            raise InputError(
                f"{place}: no log has the {role} `{name}`.{did_you_mean(name, answers.models)} "
                f"The models are: {_listed(answers.models)}. Correct the name, add its log or "
                "remove its rows."
            )
    found = answers.named_by(label)
    if len(found) <= 1:
        return found[0] if found else None
    differing = [
        f"`{role}` ({_listed(values)})"
        for role in answers.cells[0]
        if role != "system" and len(values := sorted({answers.cells[i][role] for i in found})) > 1
    ]
    fix = (
        f"Say which with a filled column for {' and '.join(differing)}."
        if differing
        else f"Give the question's full id ({_listed([answers.questions[i] for i in found])})."
    )
    raise InputError(
        f"{place}: the label for question `{label.question}` matches {len(found):,} answers. {fix}"
    )


def _disagreement(what: str, file: LabelFile, first: int, label: Label) -> InputError:
    return InputError(
        f"{file.path}, rows {first} and {label.row}: two {what} for one answer to question "
        f"`{label.question}` disagree. Settle on one, and remove the other row."
    )


def _no_match(file: LabelFile, label: Label, answers: _Answers, example: Row) -> InputError:
    if found := answers.with_id(label.question):
        own = answers.cells[found[0]]
        given = ", ".join(f"{role} `{cell[:80]}`" for role, cell in label.where.items())
        logged = ", ".join(f"{role} `{own[role]}`" for role in label.where)
        cause = f"has {given}, where an answer to that question has {logged}"
    else:
        cause = (
            f"has `{label.question[:80]}` under `{file.columns['question']}`, where the logs have "
            f"ids such as `{example.answer.question}`"
        )
    return InputError(
        f"{file.path}: no label matches a graded answer. Row {label.row} {cause}. Write them as "
        "the logs do. A labels file with only its header gives a judgments.csv that lists them."
    )


def _listed(values: Sequence[str]) -> str:
    more = f" and {len(values) - 10:,} more" if len(values) > 10 else ""
    return ", ".join(values[:10]) + more
