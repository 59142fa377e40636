"""Guessing each column's role. Every guess carries its reason, and is only a draft."""

import pandas as pd

from jurybox.drafting.answers import guess_answers
from jurybox.drafting.catching import guess_catch
from jurybox.drafting.checks import check
from jurybox.drafting.columns import MAX_LEVELS, has_fractions, is_constant_within
from jurybox.drafting.contestants import find_contest, guess_prompt
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.families import guess_families
from jurybox.drafting.item_key import fewest, guess_item, lengthen
from jurybox.drafting.labels import guess_labels
from jurybox.drafting.latest import guess_latest
from jurybox.drafting.marks import explain_unused, find_marks, guess_marks, marks_calls, unmarked
from jurybox.drafting.names import is_id, is_named, is_person, named_like, words_of
from jurybox.drafting.pairs import (
    guess_lengths,
    guess_pairs,
    is_swapped,
    opposed_column,
    order_column,
)
from jurybox.drafting.rater_columns import guess_rater_columns
from jurybox.drafting.rater_rows import give_one_rating, guess_rater_rows
from jurybox.drafting.repeats import guess_repeat
from jurybox.drafting.systems import guess_system, shared_by_systems

_MAX_SLICE_VALUES, _MIN_CLUSTERS, _MAX_SHOWN = 20, 21, 4


def guess_study(judgments: pd.DataFrame, items: pd.DataFrame | None, *, is_whole: bool) -> Draft:
    """Return a draft for these files' cells. `is_whole` is False if they are only the start."""
    draft, found = _guess_roles(judgments, items, is_whole=is_whole), find_marks(judgments)
    marks = [mark for mark in found if marks_calls(draft, mark)]
    kept = unmarked(judgments, marks)
    # If the marks are on just the wrong answers, the rest would pass for gold. So all rows are tried too.
    for rows in (
        (kept, judgments[kept.columns]) if marks and 2 * len(kept) >= len(judgments) else ()
    ):
        trial = _guess_roles(rows, items, is_whole=is_whole)
        # Without answers, a column such as `valid` or `status` held them.
        if trial.answer_columns() or trial.columns("correct"):
            draft = trial
            guess_marks(draft, judgments, marks)
            break
    explain_unused(draft, found)
    return draft


def _guess_roles(judgments: pd.DataFrame, items: pd.DataFrame | None, *, is_whole: bool) -> Draft:
    draft = Draft(judgments)
    if not order_column(draft) and (contest := find_contest(judgments, items)):
        contest.write(draft)
        draft.cells = contest.turned(judgments)
        items = None if items is None else contest.turned(items)
    guess_item(draft, items)
    chances = [name for name in draft.unused() if words_of(name) == ["label", "probability"]]
    draft.take("label_probability", list(filter(draft.describes_item, chances)), "by its name")
    for key in ("confidence", "weight", "cost"):
        numeric = [
            n for n in draft.unused() if draft.cells[n].dropna().str.contains(r"\d").mean() > 0.5
        ]
        draft.take(key, named_like(key, numeric), "by its name")
    order = None if draft.columns("contestants") else order_column(draft)
    _guess_answers_and_gold(draft, order)
    _guess_unnamed_judge(draft)
    guess_rater_rows(draft)
    if draft.columns("contestants"):
        guess_lengths(draft)
    elif order := order or opposed_column(draft):
        guess_pairs(draft, order)
    guess_repeat(draft)
    guess_latest(draft)
    give_one_rating(draft)
    guess_system(draft)
    guess_prompt(draft)
    guess_families(draft)
    guess_repeat(draft)
    _take_numbered_parts(draft)
    item = draft.columns("item")
    _tell_rows_apart(draft)
    guess_latest(draft)
    _guess_reasoning(draft)
    _guess_item_columns(draft, item)
    guess_labels(draft, is_whole=is_whole)
    guess_catch(draft, is_whole=is_whole)
    check(draft)
    return draft


def _guess_answers_and_gold(draft: Draft, order: str | None) -> None:
    cells = draft.cells
    # Swapped answers may oppose gold, and would hide which columns follow it.
    if order and order not in draft.columns("item"):
        cells = cells[~is_swapped(cells[order])].drop(columns=order)
    trial = draft.on(cells)
    if not guess_rater_columns(trial):
        guess_answers(trial)
    draft.adopt(trial)


def _guess_unnamed_judge(draft: Draft) -> None:
    if not {"judge", "judge_columns"} & set(draft.guesses):
        names = named_like("who", _telling_rows_apart(draft))
        draft.take("judge", names, "it tells an item's rows apart; check this one")


def _telling_rows_apart(draft: Draft) -> list[str]:
    """Return the fewest columns that give each item, judge and condition one row."""
    candidates = [name for name in draft.unused() if draft.cells[name].nunique() <= MAX_LEVELS]
    # Columns that read like results would tell rows apart too, and are never the design.
    results = [name for role in ("label", "correct") for name in named_like(role, candidates)]
    needed = [name for name in candidates if name not in results]
    # Nor are remarks, or columns with blanks, which a build refuses as levels.
    needed = [n for n in needed if draft.cells[n].notna().all() and not is_named("remark", n)]
    needed = [name for name in needed if not is_named("update", name)]
    needed.sort(key=lambda name: (not is_named("moment", name), -draft.cells[name].nunique()))
    needed = fewest(needed, lambda names: draft.n_repeated_rows(*names))
    return [name for name in candidates if name in needed]


def _take_numbered_parts(draft: Draft) -> None:
    """A column such as `turn_index` numbers the parts of an item. Unlike a prompt's id, it is no factor."""
    names = [
        name
        for name in _telling_rows_apart(draft)
        if is_named("part", name)
        and (
            words_of(name)[-1] in ("idx", "index", "id", "no", "number")
            or (len(words_of(name)) == 1 and draft.cells[name].str.isdigit().all())
        )
    ]
    if names:
        lengthen(draft, names, f"{', '.join(names)} numbers the parts that are graded one by one")


def _tell_rows_apart(draft: Draft) -> None:
    item, needed = draft.columns("item"), _telling_rows_apart(draft)
    repeats = named_like("repeat", needed)
    reason = "item and judge alone do not tell the rows apart"
    if factors := [name for name in needed if name not in repeats]:
        draft.guesses["factors"] = Guess(factors, reason)
    if repeats:
        draft.guesses["item"] = Guess(
            [*item, *repeats], f"{reason}, and each {', '.join(repeats)} is graded apart"
        )
        draft.guesses.setdefault(
            "cluster", Guess(item[0], f"the items of one {item[0]} belong together")
        )
    if not {"judge", "judge_columns"} & set(draft.guesses):
        draft.doubts.append(
            "No column looks like the judge, so there is one, called `all`. Add `judge` if that is wrong."
        )


def _guess_reasoning(draft: Draft) -> None:
    if len(draft.columns("judge_columns")) < 2:
        has_judges = draft.cells.duplicated(draft.columns("item")).any()
        names = [
            name
            for name in named_like("reasoning", draft.unused())
            if not (is_person(name) or is_named("likely gold", name))
            and not (has_judges and draft.describes_item(name))
        ]
        texts = [n for n in names if draft.cells[n].dropna().str.contains(" ").mean() > 0.5]
        draft.take("reasoning", texts, "it looks like each judgment's own explanation")


def _guess_item_columns(draft: Draft, item: list[str]) -> None:
    items = draft.cells.drop_duplicates(item)
    n_values = items.nunique()

    def remaining() -> list[str]:
        return [
            name for name in draft.unused() if n_values[name] > 1 and draft.describes_item(name)
        ]

    draft.take(
        "time",
        named_like("time", remaining()),
        "set it to choose on early items and check on late ones",
        is_active=False,
    )
    fractions = [name for name in remaining() if has_fractions(items[name])]
    gold = draft.columns("gold")
    # Beside several raters, their mean or vote would give the gold away.
    leaks = [
        name
        for name in remaining()
        if len(gold) > 1
        and (is_person(name) or is_named("likely gold", name) or is_named("summary", name))
    ]
    if gold or "raters" in draft.guesses:
        draft.take("signal", [n for n in fractions if n not in leaks], "a number for each item")

    groups = [
        name for name in remaining() if name not in fractions and n_values[name] <= len(items) / 1.5
    ]
    named = [
        name
        for name in named_like("cluster", groups)
        if n_values[name] >= _MIN_CLUSTERS or "cluster" in name.lower()
    ]
    # Counts, such as lengths, repeat by chance and group nothing.
    texts = [
        n
        for n in groups
        if n_values[n] >= _MIN_CLUSTERS and not items[n].dropna().str.isdigit().all()
    ]
    ids = [name for name in groups if is_id(name) or is_named("item", name)]
    ids = [name for name in ids if n_values[name] > _MAX_SLICE_VALUES]
    shared = shared_by_systems(draft, named + ids + texts)
    clusters = [name for name in shared + named + texts if items[name].notna().all()]
    # A cluster that is already drafted gives way only to a coarser one.
    for cluster in draft.columns("cluster"):
        clusters = [name for name in clusters if is_constant_within(items, name, [cluster])]
    if clusters:
        draft.take(
            "cluster",
            clusters,
            f"likely: it puts the items in {n_values[clusters[0]]:,} groups; check this one",
        )
    elif "cluster" not in draft.guesses:
        draft.doubts.append(
            "No column looks like a cluster. If items share a source, intervals need `cluster`."
        )

    # A part of the key, such as the criterion, is a slice too, unless it has a role of its own.
    roles = [name for key in ("cluster", "system", "contestants") for name in draft.columns(key)]
    parts = [name for name in item[1:] if name not in roles and not is_named("repeat", name)]
    systems = [name for name in draft.columns("system") if name not in item]
    slices = [
        name
        for name in (*parts, *systems, *remaining())
        if 1 < n_values[name] <= min(_MAX_SLICE_VALUES, len(items) / 2)
        and name not in leaks
        and not (items[name].equals(items[gold[0]]) if gold else is_named("likely gold", name))
    ]
    if slices:
        draft.guesses["slices"] = Guess(slices, "each describes the item and has few values")
    # A cluster can be the very text that was judged.
    shown = [
        name
        for name in (*draft.columns("cluster"), *remaining())
        if items[name].dropna().str.count(r"\s").mean() >= 2
        or items[name].dropna().str.len().mean() > 60
    ]
    # An explanation would give its verdict away to the people who label.
    if shown := [name for name in shown if not is_named("reasoning", name)]:
        draft.guesses["show"] = Guess(shown[:_MAX_SHOWN], "the item's text, for reviewing it")
