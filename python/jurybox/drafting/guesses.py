"""Guessing each column's role. Every guess carries its reason, and is only a draft."""

from dataclasses import dataclass, field

import pandas as pd

from jurybox.drafting.columns import (
    RIGHT_OR_WRONG,
    has_fractions,
    is_constant_within,
    labels_in,
    named_like,
    share_among,
)

_MAX_LEVELS, _MAX_SLICE_VALUES, _MIN_CLUSTERS = 50, 20, 21


@dataclass(frozen=True)
class Guess:
    """`is_active` is False for a mere suggestion, which is written as a comment."""

    value: str | list[str]
    reason: str
    is_active: bool = True


@dataclass
class Draft:
    """The guesses by study key, and what could not be guessed."""

    cells: pd.DataFrame
    guesses: dict[str, Guess] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def columns(self, key: str) -> list[str]:
        value = self.guesses[key].value if key in self.guesses else []
        return [value] if isinstance(value, str) else value

    def unused(self) -> list[str]:
        used = {name for key in self.guesses for name in self.columns(key)}
        return [name for name in self.cells if name not in used and self.cells[name].notna().any()]

    def describes_item(self, name: str) -> bool:
        return is_constant_within(self.cells, name, self.columns("item"))

    def take(self, key: str, names: list[str], reason: str, *, is_active: bool = True) -> None:
        if names:
            self.guesses[key] = Guess(names[0], reason, is_active)

    def n_repeated_rows(self, *more: str) -> int:
        keys = [*self.columns("item"), *self.columns("judge"), *self.columns("factors"), *more]
        return int(self.cells.duplicated(keys).sum())


def guess_study(judgments: pd.DataFrame, items: pd.DataFrame | None) -> Draft:
    """Return a draft for these files' cells."""
    draft = Draft(judgments)
    listed = {name.lower(): name for name in items} if items is not None else {}
    _guess_item(draft, [name for name in judgments if name.lower() in listed])
    (item,) = draft.columns("item")
    if items is not None and item.lower() in listed:
        own = [name for key, name in listed.items() if key not in judgments.columns.str.lower()]
        ids = items[listed[item.lower()]]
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
    _guess_answers(draft)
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


def _guess_answers(draft: Draft) -> None:
    cells = draft.cells
    of_item = [name for name in draft.unused() if draft.describes_item(name)]
    is_long = draft.n_repeated_rows() > 0
    outcomes = [name for name in draft.unused() if set(labels_in(cells[name])) <= RIGHT_OR_WRONG]
    correct = [
        name
        for name in named_like("correct", outcomes)
        if name not in named_like("label", outcomes)
    ]
    golds = [name for name in named_like("gold", of_item) if name not in correct]
    labels = [
        name for name in named_like("label", draft.unused()) if not (is_long and name in golds[:1])
    ]
    if not is_long and golds and (len(labels) > 1 or golds[0].lower() != "label"):
        labels = [name for name in labels if name != golds[0]]

    if not is_long and _guess_wide(draft, golds, outcomes, correct):
        return
    judges = [
        name
        for name in named_like("judge", draft.unused())
        if name not in (*labels, *golds, *correct)
    ]
    draft.take("judge", sorted(judges, key=draft.describes_item), "by its name")
    if not labels and golds:
        labels = [
            n
            for n in draft.unused()
            if n not in golds + correct and share_among(cells[n], cells[golds[0]]) > 0.8
        ]
    if labels and golds and labels[0] != golds[0]:
        labels.sort(key=lambda name: share_among(cells[name], cells[golds[0]]) < 0.5)
        golds = [
            name
            for name in golds
            if name != labels[0] and share_among(cells[labels[0]], cells[name]) >= 0.5
        ]
    else:
        golds = []

    if correct and not golds:
        draft.take("correct", correct, "it holds right or wrong")
    elif labels:
        draft.take("label", labels, "by its name or values")
        _guess_gold(draft, golds, of_item)
    else:
        draft.doubts.append(
            "No column looks like the judge's answer. Add `label` and `gold`, or `correct`."
        )


def _guess_wide(draft: Draft, golds: list[str], outcomes: list[str], correct: list[str]) -> bool:
    cells = draft.cells
    if golds:
        gold = cells[golds[0]]
        columns = [
            n
            for n in draft.unused()
            if n not in (golds[0], *correct) and share_among(cells[n], gold) > 0.6
        ]
    else:
        columns = outcomes
    if len(columns) < 2:
        return False
    draft.guesses["judge_columns"] = Guess(columns, "each holds one judge's answers")
    draft.take("gold", golds, "by its name")
    if not golds:
        draft.guesses["correct"] = Guess(
            "correct", "with no gold, the cells are taken as right or wrong; check this"
        )
    return True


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
    if "gold" not in draft.guesses:
        draft.doubts.append(
            "No column looks like gold. Without `gold` there are verdicts but no accuracy."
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
