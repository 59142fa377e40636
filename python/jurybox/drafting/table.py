"""Reading a file's cells as a build will."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from jurybox.errors import InputError
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import Suspect, as_number, column_form, row_text

MAX_ROWS = 1_000_000


@dataclass(frozen=True)
class Table:
    """A file's cells, trimmed, with None for blanks.

    `is_whole` is False if only its start was read. `unusable` describes the columns that no study
    can name. `skipped` numbers the `suspects` that are taken for totals or notes, and left out.
    """

    cells: pd.DataFrame
    is_whole: bool
    header: list[str]
    unusable: list[str]
    suspects: dict[int, Suspect]
    skipped: list[int]


def read_table(
    path: Path, expected: Sequence[str], encoding: str | None, sheet_name: str | None
) -> Table:
    sheet = open_sheet(path, expected, encoding, sheet_name)
    batches, n_rows = [], 0
    for numbers, *arrays in sheet.read(list(range(len(sheet.header)))):
        batch = pd.DataFrame({i: array.to_pandas().str.strip() for i, array in enumerate(arrays)})
        batches.append(batch.set_axis(numbers.to_numpy()))
        if (n_rows := n_rows + len(batch)) >= MAX_ROWS:
            break
    if not n_rows:
        raise InputError(f"{path}: there are no rows. Add them below the header.")
    suspects = sheet.suspects | _extra_headings(sheet.header, batches[0].head(2))
    skipped = sorted(n for n, row in suspects.items() if not row.may_be_item)
    cells = pd.concat(batches).drop(skipped).reset_index(drop=True)
    cells = cells.mask(cells == "")

    n_uses = Counter(map(column_form, sheet.header))
    names, unusable = {}, []
    for i, name in enumerate(map(str.strip, sheet.header)):
        if name and n_uses[column_form(name)] == 1:
            names[i] = name
        elif name:
            unusable.append(f"{name} (column {i + 1}, whose name another has too)")
        elif cells[i].notna().any():
            unusable.append(f"column {i + 1} (no name)")
    cells = cells[list(names)].rename(columns=names).drop_duplicates()
    if not cells.notna().any(axis=None):
        raise InputError(f"{path}: no filled column has a name of its own. Give each a name.")
    return Table(cells, n_rows < MAX_ROWS, sheet.header, unusable, suspects, skipped)


def _extra_headings(header: list[str], rows: pd.DataFrame) -> dict[int, Suspect]:
    """Return the first rows, if they word the columns' names again as a survey's export does."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    found = {}
    for number, row in zip(rows.index, rows.fillna("").to_numpy().tolist(), strict=True):
        names = [
            letters(cell) == letters(name) != "" for cell, name in zip(row, header, strict=True)
        ]
        is_worded = sum(names) >= 2 and all(as_number(cell) is None for cell in row)
        if not (is_worded or all(cell.startswith('{"ImportId"') for cell in row)):
            break
        found[int(number)] = Suspect(row_text(row), may_be_item=False)
    return found
