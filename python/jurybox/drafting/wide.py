"""Recognising a file with a column for each judge."""

from jurybox.drafting.columns import beats_chance, is_a_scale, labels_in, share_among
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import as_read
from jurybox.drafting.names import (
    has_models,
    is_id,
    is_named,
    is_person,
    named_like,
    series_in,
    stem,
)

_REASON = "each holds one judge's answers"


def guess_wide(draft: Draft, golds: list[str], outcomes: list[str], correct: list[str]) -> bool:
    """Take a column for each judge, if two or more look so. A factor may make ids repeat."""
    cells, is_long = draft.cells, draft.n_repeated_rows() > 0
    raters = _named_raters(draft)
    outcomes = [] if is_long else outcomes
    # A lone `correct` among columns that follow it is their gold.
    if not golds and len(correct) == 1:
        n_following = sum(beats_chance(cells[name], cells[correct[0]]) for name in outcomes)
        golds = correct if n_following > 2 else []
    # The first of `human_1` and `human_2` is no more gold than the second.
    people = [name for name in raters if is_person(name)]
    lone = people if len(people) == 1 and has_models(raters, people) else []
    golds = [n for n in golds if n not in raters or n in lone or is_named("surely gold", n)]
    if golds:
        columns = _following(draft, golds, correct, raters)
        if len(columns) > 1:
            draft.guesses["judge_columns"] = Guess(columns, _REASON)
            draft.take("gold", golds, "by its name")
            return True
        if not raters or share_among(cells[raters[0]], cells[golds[0]]) > 0.5:
            return False

    columns = raters or ([] if is_long or len(outcomes) > 1 else _agreeing(draft))
    if raters:
        columns = [n for n in draft.unused() if n in raters or _agrees(draft, n, raters[0])]
    if len(columns) > 1:
        draft.guesses["judge_columns"] = Guess(columns, _REASON)
        return True
    if len(outcomes) > 1:
        draft.guesses["judge_columns"] = Guess(outcomes, _REASON)
        draft.guesses["correct"] = Guess(
            "correct", "with no gold, the cells are taken as right or wrong; check this"
        )
    return len(outcomes) > 1


def _following(draft: Draft, golds: list[str], correct: list[str], raters: list[str]) -> list[str]:
    """Return the columns that answer as gold does."""
    cells, gold = draft.cells, draft.cells[golds[0]]
    others = [name for name in draft.unused() if name not in (golds[0], *correct)]
    alike = [name for name in others if share_among(cells[name], gold) > 0.6]
    skilled = [name for name in others if beats_chance(cells[name], gold)]
    plain = [labels_in(cells[name]) for name in skilled]
    for name in others:
        if name not in skilled + alike and not is_named("remark", name):
            read = labels_in(as_read(cells[name], gold))
            # Raw text beside the answer that was taken from it is no second judge.
            is_copy = any((labels == read.reindex(labels.index)).mean() > 0.98 for labels in plain)
            if beats_chance(read, gold) and not is_copy:
                skilled.append(name)
    if draft.n_repeated_rows() > 0 and (
        len(set(skilled) - set(golds)) < 2
        or named_like("judge", [name for name in others if name not in skilled + raters])
    ):
        return []
    columns = (skilled if len(skilled) > 1 else alike + skilled) + [
        name for name in alike if name in raters
    ]
    if len(set(columns)) > 1 and (blind := [name for name in alike if name not in skilled]):
        draft.doubts.append(
            f"Gold's labels also appear in {', '.join(blind)}, with agreement near chance. "
            "Only judges belong in `judge_columns`, but a poor judge does too."
        )
    return [name for name in others if name in columns]


def _named_raters(draft: Draft) -> list[str]:
    """Return columns such as `rater1` and `rater2`, or `coder_kim` and `coder_lee`, on one scale."""
    cells = draft.cells
    names = [name for name in draft.unused() if not (is_id(name) or is_named("remark", name))]
    series = [
        name
        for name in series_in(names)
        if is_named("likely gold", name) or stem(name) in ("rating", "score", "label", "vote")
    ]
    named = [name for name in names if is_named("rater", name) or name in series]
    if len(named) < 2:
        return []
    read = {name: as_read(cells[name], None) for name in named}
    scaled = [name for name in named if is_a_scale(draft.cells[name]) or read[name].nunique() <= 10]
    groups = [
        [other for other in scaled if share_among(read[other], read[name]) >= 0.5]
        for name in scaled
    ]
    raters = max(groups, key=len, default=[])
    # Beside a column that names the judge, `score_1` and `score_2` are two answers of one judge.
    has_judge = draft.n_repeated_rows() > 0 and any(
        is_named("rater", name) and name not in raters and not draft.describes_item(name)
        for name in draft.unused()
        if not is_named("remark", name)
    )
    return raters if len(raters) > 1 and not has_judge else []


def _agrees(draft: Draft, name: str, other: str) -> bool:
    return is_a_scale(draft.cells[name]) and beats_chance(draft.cells[name], draft.cells[other])


def _agreeing(draft: Draft) -> list[str]:
    """Return the most columns that agree with one of them, as raters under their own names do."""
    names = [name for name in draft.unused() if is_a_scale(draft.cells[name])]
    groups = [[other for other in names if _agrees(draft, other, name)] for name in names[:10]]
    return max(groups, key=len, default=[])
