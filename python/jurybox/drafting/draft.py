"""A study in the making."""

from dataclasses import dataclass, field

import pandas as pd

from jurybox.drafting.columns import is_constant_within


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
