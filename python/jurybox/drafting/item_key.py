"""Finding the columns that name an item, and holding them against the data."""

from collections.abc import Callable

import pandas as pd

from jurybox.drafting.columns import (
    MAX_LEVELS,
    beats_chance,
    conflicts,
    has_fractions,
    is_constant_within,
)
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import as_read
from jurybox.drafting.names import is_id, is_named, is_person, named_like, series_in
from jurybox.intake.sheet import column_form

# Up to this share of items with two golds are slips in the file. More mean too short a key.
MAX_SLIPS = 0.2
_FEW = 20


def guess_item(draft: Draft, items: pd.DataFrame | None) -> None:
    """Take the item's columns, and join the items file to the draft's cells."""
    names = draft.unused()
    shared = []
    if items is not None:
        spelling = {column_form(name): name for name in draft.cells}
        items = items.rename(columns=lambda name: spelling.get(column_form(name), name))
        shared = [name for name in draft.columns("contestants") + names if name in items]
    _take_likeliest(draft, [n for n in shared if n in names and not _is_result(n)] or names)
    if items is None or not shared:
        _gather_judges(draft, names)
    if items is not None:
        _join(draft, items, shared)
    if pair := [n for n in draft.columns("contestants") if n not in draft.columns("item")]:
        item = draft.columns("item")
        if all(map(draft.describes_item, pair)):
            draft.guesses["item"] = Guess(item + pair, draft.guesses["item"].reason)
        else:
            lengthen(draft, pair, f"a {item[0]} has several pairs")
    _give_one_gold(draft)


def fewest(names: list[str], n_faults: Callable[[list[str]], int]) -> list[str]:
    """Drop names, the first first, for as long as that adds no fault."""
    n_left = n_faults(names)
    for name in names:
        if n_faults(fewer := [other for other in names if other != name]) == n_left:
            names = fewer
    return names


def _is_result(name: str) -> bool:
    roles = ("label", "correct", "likely gold", "remark", "confidence")
    return not is_id(name) and any(is_named(role, name) for role in roles)


def _take_likeliest(draft: Draft, names: list[str]) -> None:
    n_values = draft.cells[names].nunique()
    names = [name for name in names if not (_is_result(name) or is_named("rater", name))] or names
    named = named_like("item", names)
    # A name that also fits a handful of tasks or samples loses to a column with more values.
    named = [name for name in named if n_values[name] > min(_FEW, n_values[named].max() / 2)]
    if named and (ids := [name for name in named if _is_id_of(draft.cells, name, named[0])]):
        named = ids
    if named and (n_values[named[0]] > 1 or n_values[names].max() == 1):
        draft.take("item", named, "by its name")
    else:
        likeliest = str(n_values[names].idxmax())
        draft.take("item", [likeliest], "it has the most distinct values; check this one")


def _is_id_of(cells: pd.DataFrame, name: str, text: str) -> bool:
    """Tell an id under which a text may come twice from one that numbers each text's rows or prompts."""
    if not is_id(name) or is_id(text) or cells[name].isna().any():
        return False
    n_ids = cells.groupby(text)[name].nunique()
    return is_constant_within(cells, text, [name]) and (n_ids.nunique() > 1 or n_ids.max() == 1)


def _gather_judges(draft: Draft, names: list[str]) -> None:
    """Replace an id that numbers the rows with one under which the judges meet."""
    cells, (item,) = draft.cells, draft.columns("item")
    n_values = cells.nunique()
    judges = [
        name
        for name in named_like("judge", names) + named_like("who", names)
        if name != item and not _is_result(name) and 1 < n_values[name] <= len(cells) / 2
    ]
    if not judges or not all(map(draft.describes_item, judges)):
        return
    judge, golds = judges[0], named_like("likely gold", names)
    # In a wide file `rater1` holds answers, as its neighbours or gold show.
    if any(beats_chance(cells[judge], cells[name]) for name in judges[1:] + golds):
        return

    def gathers(name: str) -> bool:
        n_rows = cells.groupby([name, judge]).size()
        if len(n_rows) < 1.5 * n_values[name] or n_rows.sum() < 0.9 * len(cells):
            return False
        if is_named("item", name) and n_values[name] > _FEW and is_named("judge", judge):
            return True
        # A topic also has several judges, but then each of them many times, and many golds.
        has_one_gold = [
            len(conflicts(cells, gold, [name])) <= MAX_SLIPS * n_values[name] for gold in golds
        ]
        is_many = n_values[name] > _FEW and any(has_one_gold)
        return is_many or ((n_rows == 1).mean() > 0.95 and (any(has_one_gold) or not golds))

    others = [name for name in names if name not in (item, judge) and not _is_result(name)]
    others.sort(key=lambda name: (-n_values[name], cells[name].str.len().mean()))
    if found := next(filter(gathers, named_like("item", others) + others), None):
        draft.take("item", [found], f"it gives an item several judges, and {item} only one")


def _join(draft: Draft, items: pd.DataFrame, shared: list[str]) -> None:
    cells, (item,) = draft.cells, draft.columns("item")
    if item not in shared:
        draft.faults.append(
            f"The items file has no column `{item}` to join on. Give that name to the one that "
            f"holds the ids. Its columns are: {', '.join(items)}."
        )
        return
    more = [
        name
        for name in shared
        if name != item and not (_is_result(name) or is_named("rater", name))
    ]
    more.sort(key=lambda name: -cells[name].nunique())
    more = fewest(more, lambda names: int(items.duplicated([item, *names]).sum()))
    key = [item, *(name for name in shared if name in more)]
    if more:
        lengthen(draft, key[1:], "the items file has a row for each of these")
    own = [name for name in items if name not in cells]
    listed = items[key + own].dropna(subset=key).drop_duplicates(key)
    draft.cells = cells.merge(listed, on=key, how="left")


def _give_one_gold(draft: Draft) -> None:
    """Lengthen a key under which many items have several golds."""
    cells, item, names = draft.cells, draft.columns("item"), draft.unused()
    golds = [
        name
        for name in named_like("likely gold", names) + series_in(list(filter(is_person, names)))
        if not is_id(name) and not is_named("correct", name)
    ]
    if not golds or any(draft.share_in_conflict(name) <= MAX_SLIPS for name in golds):
        return
    gold = golds[0]
    others = [name for name in names if name not in golds]
    answers = [n for n in others if beats_chance(as_read(cells[n], cells[gold]), cells[gold])]
    parts = [
        name
        for name in others
        if not (name in answers or _is_result(name) or is_named("rater", name))
        and (cells[name].nunique() <= MAX_LEVELS or is_id(name))
        and cells[name].notna().all()
    ]
    # `model` may name the judge or what was judged, so it is among the first to be dropped.
    parts.sort(key=lambda name: (not is_named("judge", name), -cells[name].nunique()))
    parts.sort(key=lambda name: not cells[name].is_unique)
    parts = fewest(parts, lambda more: len(conflicts(cells, gold, [*item, *more])))
    # Scores that agree poorly with gold are still answers, by their name.
    answers += [name for name in named_like("label", others) if has_fractions(cells[name])]
    if answers and parts and conflicts(cells, gold, [*item, *parts]).empty:
        lengthen(draft, [n for n in names if n in parts], f"a shorter key has several {gold}")


def lengthen(draft: Draft, more: list[str], reason: str) -> None:
    item = draft.columns("item")
    draft.guesses["item"] = Guess([*item, *more], reason)
    draft.guesses["cluster"] = Guess(item[0], f"the items of one {item[0]} belong together")
