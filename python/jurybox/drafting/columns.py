"""What a file's columns are like."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from jurybox.errors import InputError
from jurybox.intake.formats import open_sheet

MAX_ROWS = 1_000_000

# Words that hint at a column's role, the likeliest first.
WORDS = {
    "item": "item question example problem doc document story case task query pair sample id idx index",
    "judge": "judge rater annotator grader evaluator worker reviewer model llm",
    "label": "judgment judgement verdict prediction predicted pred label "
    "grade rating score vote answer choice output",
    "gold": "gold truth gt true expected target human expert actual correct key reference label",
    "correct": "correct right passed pass success acc accuracy match",
    "confidence": "confidence conf probability prob",
    "weight": "weight",
    "cost": "cost price usd",
    "time": "date time timestamp at",
    "repeat": "swapped swap flipped order position sample epoch repeat run seed trial attempt replicate",
    "cluster": "cluster group source base passage context document doc conversation query prompt",
}
RIGHT_OR_WRONG = {"0", "1", "true", "false", "yes", "no", "correct", "incorrect", "right", "wrong"}


@dataclass(frozen=True)
class Table:
    """A file's cells, trimmed, with None for blanks. `is_whole` is False if only its start was read."""

    cells: pd.DataFrame
    is_whole: bool


def read_table(path: Path, encoding: str | None, sheet_name: str | None = None) -> Table:
    sheet = open_sheet(path, [], encoding, sheet_name)
    names = [name.strip() for name in sheet.header if name.strip()]
    batches, n_rows = [], 0
    for _, *arrays in sheet.read(
        [position for name in names if (position := sheet.find(name)) is not None]
    ):
        batches.append(
            pd.DataFrame({n: a.to_pandas().str.strip() for n, a in zip(names, arrays, strict=True)})
        )
        if (n_rows := n_rows + len(batches[-1])) >= MAX_ROWS:
            break
    if not n_rows:
        raise InputError(f"{path}: there are no rows. Add them below the header.")
    cells = pd.concat(batches, ignore_index=True).drop_duplicates()
    return Table(cells.mask(cells == ""), n_rows < MAX_ROWS)


def named_like(role: str, names: list[str]) -> list[str]:
    """Return the names that hint at `role`, the likeliest first.

    >>> named_like("judge", ["model", "JudgeName", "remodel"])
    ['JudgeName', 'model']
    """
    hints = WORDS[role].split()
    ranked = []
    for name in names:
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
        if found := [hints.index(word) for word in words if word in hints]:
            ranked.append((min(found), len(words), name))
    return [name for *_, name in sorted(ranked)]


def labels_in(column: pd.Series) -> pd.Series:
    """Return the cells roughly as staging compares labels, which is near enough for a guess."""
    return column.dropna().str.lower().str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)


def share_among(column: pd.Series, other: pd.Series) -> float:
    """Return the share of a column's labels that the other column also uses."""
    return float(labels_in(column).isin(set(labels_in(other))).mean())


def beats_chance(column: pd.Series, gold: pd.Series) -> bool:
    """Tell whether a column agrees with gold as even a weak judge would: Cohen's kappa over .15."""
    given, right = labels_in(column).align(labels_in(gold), join="inner")
    chance = (given.value_counts(normalize=True) * right.value_counts(normalize=True)).sum()
    return bool((given == right).mean() - chance > 0.15 * (1 - chance))


def has_fractions(column: pd.Series) -> bool:
    numbers = pd.to_numeric(column.dropna().str.replace(",", "."), errors="coerce")
    return bool(numbers.notna().mean() > 0.95 and (numbers.dropna() % 1 != 0).any())


def is_constant_within(cells: pd.DataFrame, name: str, keys: list[str]) -> bool:
    return not cells[[*keys, name]].dropna().drop_duplicates().duplicated(keys).any()
