"""Guessing each column's role. Every guess carries its reason, and is only a draft."""

import pandas as pd

from jurybox.drafting.answers import guess_answers
from jurybox.drafting.checks import check
from jurybox.drafting.columns import MAX_LEVELS, has_fractions, is_constant_within
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.item_key import fewest, guess_item
from jurybox.drafting.labels import guess_labels
from jurybox.drafting.names import is_named, named_like

_MAX_SLICE_VALUES, _MIN_CLUSTERS, _MAX_SHOWN = 20, 21, 4


def guess_study(judgments: pd.DataFrame, items: pd.DataFrame | None, *, is_whole: bool) -> Draft:
    """Return a draft for these files' cells. `is_whole` is False if they are only the start."""
    draft = Draft(judgments)
    guess_item(draft, items)
    for key in ("confidence", "weight", "cost"):
        numeric = [
            n for n in draft.unused() if draft.cells[n].dropna().str.contains(r"\d").mean() > 0.5
        ]
        draft.take(key, named_like(key, numeric), "by its name")
    guess_answers(draft)
    item = draft.columns("item")
    _tell_rows_apart(draft)
    _guess_item_columns(draft, item)
    guess_labels(draft, is_whole=is_whole)
    check(draft)
    return draft


def _tell_rows_apart(draft: Draft) -> None:
    """Add the fewest columns that give each item, judge and condition one row."""
    item = draft.columns("item")
    candidates = [name for name in draft.unused() if draft.cells[name].nunique() <= MAX_LEVELS]
    # Columns that read like results would tell rows apart too, and are never the design.
    results = [name for role in ("label", "correct") for name in named_like(role, candidates)]
    needed = [name for name in candidates if name not in results]
    # Nor are remarks, or columns with blanks, which a build refuses as levels.
    needed = [n for n in needed if draft.cells[n].notna().all() and not is_named("remark", n)]
    needed.sort(key=lambda name: -draft.cells[name].nunique())
    needed = fewest(needed, lambda names: draft.n_repeated_rows(*names))
    needed = [name for name in candidates if name in needed]
    if not {"judge", "judge_columns"} & set(draft.guesses):
        draft.take(
            "judge", named_like("who", needed), "it tells an item's rows apart; check this one"
        )
        needed = [name for name in needed if name not in draft.columns("judge")]

    repeats = named_like("repeat", needed)
    reason = "item and judge alone do not tell the rows apart"
    if factors := [name for name in needed if name not in repeats]:
        draft.guesses["factors"] = Guess(factors, reason)
    if repeats:
        draft.guesses["item"] = Guess(
            [*item, *repeats], f"{reason}, and {', '.join(repeats)} marks a repeat"
        )
        draft.guesses["cluster"] = Guess(item[0], "repeats of one item belong together")
    if not {"judge", "judge_columns"} & set(draft.guesses):
        draft.doubts.append(
            "No column looks like the judge, so there is one, called `all`. Add `judge` if that is wrong."
        )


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
    clusters = [name for name in named + texts if items[name].notna().all()]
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

    gold = draft.columns("gold")
    slices = [
        name
        for name in remaining()
        if n_values[name] <= min(_MAX_SLICE_VALUES, len(items) / 2)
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
    if shown:
        draft.guesses["show"] = Guess(shown[:_MAX_SHOWN], "the item's text, for reviewing it")
