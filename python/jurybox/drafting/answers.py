"""Guessing which columns hold the judges, their answers and the gold."""

import pandas as pd

from jurybox.drafting.columns import (
    MAX_LEVELS,
    RIGHT_OR_WRONG,
    beats_chance,
    labels_in,
    numbers_in,
    share_among,
)
from jurybox.drafting.draft import Draft
from jurybox.drafting.extraction import as_read
from jurybox.drafting.item_key import MAX_SLIPS
from jurybox.drafting.names import is_id, is_named, is_system, named_like
from jurybox.drafting.wide import guess_wide


def guess_answers(draft: Draft) -> None:
    cells = draft.cells
    of_item = [name for name in draft.unused() if draft.describes_item(name)]
    is_long = draft.n_repeated_rows() > 0
    outcomes = [name for name in draft.unused() if _is_right_or_wrong(cells[name])]
    correct = [
        name
        for name in named_like("correct", outcomes)
        if name not in named_like("label", outcomes)
    ]
    golds = [
        name
        for name in named_like("gold", draft.unused())
        if name not in correct and (name in of_item or _is_gold_with_slips(draft, name))
    ]
    labels = [
        name
        for name in named_like("label", draft.unused())
        if not (is_id(name) or is_named("remark", name) or is_named("surely gold", name))
    ]
    truths = [name for name in correct if _marks_the_truth(draft, name, outcomes)]
    named = labels + correct + named_like("judge", outcomes)
    if truths and (verdicts := [name for name in named if name in outcomes and name not in truths]):
        golds, labels, correct = truths + golds, verdicts, []
    labels = [name for name in labels if not (is_long and name in golds[:1])]
    if not is_long and golds and (len(labels) > 1 or golds[0].lower() != "label"):
        labels = [name for name in labels if name != golds[0]]

    if guess_wide(draft, golds, outcomes, correct):
        return
    if not (labels or correct or golds):
        # No judge is called True or pass, so such a column holds one judge's answers.
        words = (RIGHT_OR_WRONG | {"pass", "fail"}) - {"0", "1"}
        said = {name: set(labels_in(cells[name])) for name in named_like("judge", draft.unused())}
        labels = [name for name, own in said.items() if own and own <= words]
    judges = [
        name
        for name in named_like("judge", draft.unused())
        if name not in (*labels, *golds, *correct)
        and _could_name_judges(draft, name)
        and not (labels and is_system(name) and is_named("system", name))
        # A column called `judge` may hold the one judge's answers.
        and (labels or not golds or not beats_chance(cells[name], cells[golds[0]]))
    ]
    draft.take("judge", sorted(judges, key=draft.describes_item), "by its name")
    others = [name for name in draft.unused() if name not in golds + correct]
    if not labels and golds:
        gold = cells[golds[0]]
        labels = [name for name in others if share_among(cells[name], gold) > 0.8]
        labels.sort(key=lambda name: not beats_chance(cells[name], gold))
        if not labels and not correct:
            labels = [name for name in others if beats_chance(as_read(cells[name], gold), gold)]
    if not labels and not correct:
        labels = _unnamed_answers(draft, others)
    if labels and golds and labels[0] != golds[0]:
        labels, golds = _matched(draft, labels, golds, has_outcome=bool(correct))
    else:
        labels.sort(key=lambda name: _is_free_text(cells[name]))
        golds = []

    if correct and not golds:
        draft.take("correct", correct, "it holds right or wrong")
    elif labels:
        draft.take("label", labels, "by its name or values")
        _guess_gold(draft, golds, of_item)
    else:
        draft.take("gold", named_like("surely gold", of_item), "by its name")
        draft.faults.append(
            "No column looks like the judge's answer. Name it with `label`, a column for each "
            "judge with `judge_columns`, or a right/wrong column with `correct`."
        )


def _is_right_or_wrong(column: pd.Series) -> bool:
    labels = set(labels_in(column))
    return bool(labels) and labels <= RIGHT_OR_WRONG


def _is_free_text(column: pd.Series) -> bool:
    is_varied = column.nunique() > min(MAX_LEVELS, max(5, column.count() / 2))
    return bool(is_varied or column.str.len().mean() > 25) and numbers_in(column).empty


def _is_gold_with_slips(draft: Draft, name: str) -> bool:
    """Keep a gold that differs within an item, so that the checks can say where."""
    if is_named("correct", name) or not is_named("likely gold", name):
        return False
    return is_named("surely gold", name) or draft.share_in_conflict(name) <= MAX_SLIPS


def _could_name_judges(draft: Draft, name: str) -> bool:
    """Tell `judge.name` from the other fields of a judge, such as `judge.reasoning`."""
    column = draft.cells[name]
    is_detail = any(is_named(role, name) for role in ("remark", "time", "value", "confidence"))
    return not is_detail and (column.nunique() <= MAX_LEVELS or not column.is_unique)


def _unnamed_answers(draft: Draft, names: list[str]) -> list[str]:
    """Return the columns that differ within items, yet on which an item's rows tend to agree."""
    cells = draft.cells
    varying = [name for name in names if not draft.describes_item(name)]
    rows = cells.groupby(draft.columns("item"))
    agreed = [name for name in varying if beats_chance(cells[name], rows[name].shift())]
    agreed.sort(key=lambda name: (not is_named("value", name), not numbers_in(cells[name]).empty))
    return agreed or named_like("value", varying)


def _matched(
    draft: Draft, labels: list[str], golds: list[str], *, has_outcome: bool
) -> tuple[list[str], list[str]]:
    """Return the answers and the golds that are on one scale, plain answers before raw text."""
    cells = draft.cells

    def share_plain(label: str, gold: str) -> bool:
        return share_among(cells[label], cells[gold]) >= 0.5

    def share_extracted(label: str, gold: str) -> bool:
        return share_among(as_read(cells[label], cells[gold]), cells[gold]) >= 0.5

    def are_numbers(label: str, gold: str) -> bool:
        is_scored = not (numbers_in(cells[label]).empty or numbers_in(cells[gold]).empty)
        return is_scored and is_named("likely gold", gold) and not is_id(gold)

    def is_called_gold(label: str, gold: str) -> bool:
        # A reference text beside the judge's score is what the judge read, and not its gold.
        is_reference = _is_free_text(cells[gold]) and not _is_free_text(cells[label])
        return is_named("surely gold", gold) and not is_reference

    tests = [share_plain, share_extracted, are_numbers, is_called_gold]
    for fits in tests[:1] if has_outcome else tests:
        for gold in golds:
            if fitting := [label for label in labels if label != gold and fits(label, gold)]:
                return fitting, [gold]
    return sorted(labels, key=lambda name: _is_free_text(cells[name])), []


def _marks_the_truth(draft: Draft, name: str, outcomes: list[str]) -> bool:
    """Tell gold with a name like `human_correct` from a judge's own right or wrong."""
    if draft.n_repeated_rows() > 0:
        return draft.describes_item(name)
    return len(outcomes) > 1 and bool(named_like("gold", [name.lower().replace("correct", "")]))


def _guess_gold(draft: Draft, named: list[str], of_item: list[str]) -> None:
    answers = draft.cells[draft.columns("label")[0]]
    alike = [
        name
        for name in of_item
        if name in draft.unused()
        and min(share_among(answers, draft.cells[name]), share_among(draft.cells[name], answers))
        > 0.8
    ]
    draft.take("gold", alike, "it describes the item and has the answers' values; check this one")
    draft.take("gold", named, "by its name")
