"""What every file format is read into."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from jurybox.errors import InputError, did_you_mean

ROW = "_source_row"
BATCH_ROWS = 10_000
_NUMBER = re.compile(r"([-+]?(?:\d+(?:[.,]\d+)?|\.\d+)) ?%?")

NumberedRow = tuple[int, list[str]]


def column_form(name: str) -> str:
    """Return what two headers share when they name the same column."""
    return unicodedata.normalize("NFC", name).strip().lower()


class Suspect(NamedTuple):
    """A row that looks like a total or a note. `may_be_item` if an item's row could read the same."""

    text: str
    may_be_item: bool


@dataclass(frozen=True)
class Sheet:
    """A table in a file, or in memory, where `path` is only a name for messages.

    `read` takes positions in `header` and yields those columns in batches, after a column of
    row numbers as a spreadsheet would show them. Once it is done, `left_out` holds the text of the
    rows that it passed over, and `suspects` those that look like totals or notes, by number.
    """

    path: Path | str
    header: list[str]
    read: Callable[[list[int]], Iterator[list[pa.Array]]]
    left_out: dict[int, str] = field(default_factory=dict)
    suspects: dict[int, Suspect] = field(default_factory=dict)

    def find(self, name: str) -> int | None:
        """Return the position of the column `name`, if the file has it."""
        found = [i for i, each in enumerate(self.header) if column_form(each) == column_form(name)]
        if len(found) > 1:
            raise InputError(f"{self.path}: two columns are called `{name}`. Rename one of them.")
        return found[0] if found else None


def missing_column(sheets: Sequence[Sheet], name: str, key: str | None = None) -> InputError:
    """Return the error for a column that none of `sheets` has."""
    known = list(dict.fromkeys(c.strip() for sheet in sheets for c in sheet.header if c.strip()))
    files = " and ".join(str(sheet.path) for sheet in sheets)
    named_by = f", which the study's `{key}` names" if key else ""
    return InputError(
        f"{files}: there is no column `{name}`{named_by}.{did_you_mean(name, known)} "
        f"The columns are: {', '.join(known)[:500]}. Add the column or correct its name."
    )


def is_empty(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip()


def row_text(cells: Iterable[str | None]) -> str:
    return ", ".join(cell.strip() for cell in cells if cell and cell.strip())


def extent(cells: Sequence[str]) -> int:
    """Return a row's width without its empty last cells."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1].strip()), 0)


def fitted(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def as_number(cell: str) -> float | None:
    match = _NUMBER.fullmatch(cell.strip())
    return float(match[1].replace(",", ".")) if match else None


def in_batches(
    numbered_rows: Iterable[tuple[int, Sequence[str | None]]], positions: list[int]
) -> Iterator[list[pa.Array]]:
    """Gather rows into the batches that `Sheet.read` yields."""
    remaining = iter(numbered_rows)
    schema = [pa.int64(), *[pa.string()] * len(positions)]
    while True:
        # Holding many rows at once would keep waking the garbage collector.
        columns: list[list[object]] = [[] for _ in schema]
        while len(columns[0]) < BATCH_ROWS and (chunk := list(itertools.islice(remaining, 200))):
            numbers, rows = zip(*chunk, strict=True)
            columns[0] += numbers
            for cells, position in zip(columns[1:], positions, strict=True):
                cells += map(itemgetter(position), rows)
        if not columns[0]:
            return
        yield list(map(pa.array, columns, schema))
