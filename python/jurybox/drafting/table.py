"""Reading a file's cells as a build will."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from jurybox.errors import InputError
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import column_form

MAX_ROWS = 1_000_000


@dataclass(frozen=True)
class Table:
    """A file's cells, trimmed, with None for blanks.

    `is_whole` is False if only its start was read. `unusable` describes the columns that no study
    can name.
    """

    cells: pd.DataFrame
    is_whole: bool
    header: list[str]
    unusable: list[str]


def read_table(
    path: Path, expected: Sequence[str], encoding: str | None, sheet_name: str | None
) -> Table:
    sheet = open_sheet(path, expected, encoding, sheet_name)
    batches, n_rows = [], 0
    for _, *arrays in sheet.read(list(range(len(sheet.header)))):
        batches.append(pd.DataFrame({i: a.to_pandas().str.strip() for i, a in enumerate(arrays)}))
        if (n_rows := n_rows + len(batches[-1])) >= MAX_ROWS:
            break
    if not n_rows:
        raise InputError(f"{path}: there are no rows. Add them below the header.")
    cells = pd.concat(batches, ignore_index=True)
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
    return Table(cells, n_rows < MAX_ROWS, sheet.header, unusable)
