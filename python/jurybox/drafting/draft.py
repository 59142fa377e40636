"""A study in the making."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from jurybox.drafting.columns import conflicts, is_constant_within
from jurybox.study.keys import COLUMN_KEYS


@dataclass(frozen=True)
class Guess:
    """`is_active` is False for a mere suggestion, which is written as a comment."""

    value: str | list[str] | Mapping[str, str | list[str]]
    reason: str
    is_active: bool = True

    def __str__(self) -> str:
        if isinstance(self.value, Mapping):
            lists = {old: [new] if isinstance(new, str) else new for old, new in self.value.items()}
            return ", ".join(
                f"{old} as {' or '.join(each or 'blank' for each in new) or 'nothing'}"
                for old, new in lists.items()
            )
        return self.value if isinstance(self.value, str) else ", ".join(self.value) or "none"


@dataclass
class Draft:
    """The guesses by study key, what to check, and the faults that would stop a build.

    `cells` holds the judgments joined to the items file. With `raters`, people's rows are in
    `ratings` instead. `criteria` has the guesses that differ between criteria.
    """

    cells: pd.DataFrame
    guesses: dict[str, Guess] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)
    ratings: pd.DataFrame | None = None
    criteria: dict[str, dict[str, Guess]] = field(default_factory=dict)

    def on(self, cells: pd.DataFrame) -> "Draft":
        """Return a copy for other cells, on which to try a guess."""
        return replace(
            self,
            cells=cells,
            guesses={**self.guesses},
            doubts=[*self.doubts],
            faults=[*self.faults],
        )

    def adopt(self, trial: "Draft") -> None:
        self.guesses, self.doubts, self.faults = trial.guesses, trial.doubts, trial.faults

    def columns(self, key: str) -> list[str]:
        if key == "order" and "contestants" in self.guesses:
            return ["(order)"]
        value = self.guesses[key].value if key in self.guesses else []
        return [value] if isinstance(value, str) else list(value)

    def answer_columns(self) -> list[str]:
        return self.columns("judge_columns") or self.columns("label")

    def answer_keys(self, cells: pd.DataFrame) -> list[str]:
        """Return those of the cells' columns that say whose answer a row is, and to what."""
        keys = ("item", "judge", "factors", "order", "repeat")
        return [name for key in keys for name in self.columns(key) if name in cells]

    def golds(self) -> pd.Series | None:
        """Return each item's gold, or each of its ratings, once."""
        if self.ratings is not None:
            return self.ratings[self.columns("label")[0]]
        item, names = self.columns("item"), self.columns("gold")
        columns = [self.cells.drop_duplicates([*item, name])[name] for name in names]
        return pd.concat(columns, ignore_index=True) if columns else None

    def used(self) -> list[str]:
        keys = (*COLUMN_KEYS, "judge_columns", "criterion")
        drafts = [self, *(Draft(self.cells, guesses) for guesses in self.criteria.values())]
        return [name for draft in drafts for key in keys for name in draft.columns(key)]

    def unused(self) -> list[str]:
        used = self.used()
        return [name for name in self.cells if name not in used and self.cells[name].notna().any()]

    def notes(self) -> list[str]:
        """Return what the reader must know besides the guesses, the gravest first."""
        used = self.used()
        left_out = [
            name + " (empty)" * bool(self.cells[name].isna().all())
            for name in self.cells
            if name not in used
        ] + self.unusable
        return [
            *(f"To fix: {fault}" for fault in self.faults),
            *(f"To check: {doubt}" for doubt in self.doubts),
            *([f"Not used: {', '.join(left_out)}."] if left_out else []),
        ]

    def describes_item(self, name: str) -> bool:
        return is_constant_within(self.cells, name, self.columns("item"))

    def share_in_conflict(self, name: str) -> float:
        """Return the share of the items labelled in a column that have two labels there."""
        item = self.columns("item")
        n_items = len(self.cells.loc[self.cells[name].notna(), item].drop_duplicates())
        return len(conflicts(self.cells, name, item)) / max(n_items, 1)

    def take(self, key: str, names: list[str], reason: str, *, is_active: bool = True) -> None:
        if names:
            self.guesses[key] = Guess(names[0], reason, is_active)

    def n_repeated_rows(self, *more: str) -> int:
        keys = [*self.columns("item"), *self.columns("judge"), *self.columns("factors"), *more]
        keys += self.columns("order") + [n for n in self.columns("repeat") if n in self.cells]
        return int(self.cells.duplicated(keys).sum())
