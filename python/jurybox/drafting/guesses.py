"""Guessing each column's role. Every guess carries its reason, and is only a draft."""

import pandas as pd

from jurybox.drafting.answers import guess_answers
from jurybox.drafting.columns import has_fractions, named_like
from jurybox.drafting.draft import Draft, Guess

_MAX_LEVELS, _MAX_SLICE_VALUES, _MIN_CLUSTERS = 50, 20, 21


def guess_study(judgments: pd.DataFrame, items: pd.DataFrame | None) -> Draft:
    """Return a draft for these files' cells."""
    draft = Draft(judgments)
    listed = {name.lower(): name for name in items} if items is not None else {}
    _guess_item(draft, [name for name in judgments if name.lower() in listed])
    (item,) = draft.columns("item")
    if items is not None and item.lower() in listed:
        own = [name for key, name in listed.items() if key not in judgments.columns.str.lower()]
        ids = items[listed[item.lower()]]
        if ids.duplicated().any():
            draft.doubts.append(
                "The items file repeats its ids. If it holds answers, list it under `judgments`."
            )
        draft.cells = judgments.join(
            items[own].set_index(ids)[~ids.duplicated().to_numpy()], on=item
        )
    elif items is not None:
        draft.doubts.append(f"The items file has no column `{item}` to join on.")

    for key in ("confidence", "weight", "cost"):
        numeric = [
            n for n in draft.unused() if draft.cells[n].dropna().str.contains(r"\d").mean() > 0.5
        ]
        draft.take(key, named_like(key, numeric), "by its name")
    guess_answers(draft)
    _tell_rows_apart(draft)
    _guess_item_columns(draft)
    return draft


def _guess_item(draft: Draft, shared: list[str]) -> None:
    cells, names = draft.cells, shared or list(draft.cells)
    n_values = cells.nunique()
    named = [name for name in named_like("item", names) if name not in named_like("label", names)]
    # A name that also fits a handful of tasks or samples loses to a column with more values.
    named = [
        name for name in named if n_values[name] > min(_MAX_SLICE_VALUES, n_values[named].max() / 2)
    ]
    # An id that never repeats numbers the rows, unless nothing else is an id.
    repeating = [name for name in named if 2 * n_values[name] <= len(cells)]
    has_judges = any(
        n_values[name] > 1
        for name in named_like("judge", list(cells))
        if name not in named_like("label", names)
    )
    if named:
        draft.take("item", repeating if repeating and has_judges else named, "by its name")
    else:
        draft.take(
            "item", [n_values[names].idxmax()], "it has the most distinct values; check this one"
        )


def _tell_rows_apart(draft: Draft) -> None:
    """Add the fewest columns that give each item, judge and condition one row."""
    (item,) = draft.columns("item")
    candidates = [name for name in draft.unused() if draft.cells[name].nunique() <= _MAX_LEVELS]
    # Columns that read like results would tell rows apart too, and are never the design.
    results = [name for role in ("label", "correct") for name in named_like(role, candidates)]
    needed = [name for name in candidates if name not in results]
    n_left = draft.n_repeated_rows(*needed)
    for name in sorted(needed, key=lambda name: -draft.cells[name].nunique()):
        if (
            draft.n_repeated_rows(*(fewer := [other for other in needed if other != name]))
            == n_left
        ):
            needed = fewer
    if n_left:
        others = [name for name in draft.unused() if draft.n_repeated_rows(*needed, name) == 0]
        hint = (
            f" Any of {', '.join(others)} would tell them apart."
            if others
            else " No column tells them apart."
        )
        draft.doubts.append(f"{n_left:,} rows repeat an item, judge and condition.{hint}")

    repeats = named_like("repeat", needed)
    reason = "item and judge alone do not tell the rows apart"
    if factors := [name for name in needed if name not in repeats]:
        draft.guesses["factors"] = Guess(factors, reason)
    if repeats:
        draft.guesses["item"] = Guess(
            [item, *repeats], f"{reason}, and {', '.join(repeats)} marks a repeat"
        )
        draft.guesses["cluster"] = Guess(item, "repeats of one item belong together")
    if not {"judge", "judge_columns"} & set(draft.guesses):
        draft.doubts.append(
            "No column looks like the judge, so there is one, called `all`. Add `judge` if that is wrong."
        )


def _guess_item_columns(draft: Draft) -> None:
    items = draft.cells.drop_duplicates(draft.columns("item")[0])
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
    if "gold" in draft.guesses:
        draft.take("signal", fractions, "a number for each item")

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
    if clusters := [name for name in named + texts if items[name].notna().all()]:
        draft.take(
            "cluster",
            clusters,
            f"likely: it puts the items in {n_values[clusters[0]]:,} groups; check this one",
        )
    elif "cluster" not in draft.guesses:
        draft.doubts.append(
            "No column looks like a cluster. If items share a source, intervals need `cluster`."
        )

    gold = draft.columns("gold")
    slices = [
        name
        for name in remaining()
        if n_values[name] <= min(_MAX_SLICE_VALUES, len(items) / 2)
        and not (gold and items[name].equals(items[gold[0]]))
    ]
    if slices:
        draft.guesses["slices"] = Guess(slices, "each describes the item and has few values")
