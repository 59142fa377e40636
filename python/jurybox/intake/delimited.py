"""CSV and its relatives."""

import collections
import csv
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.footer import without_footer
from jurybox.intake.header import HEADER_ROWS, Header, best_header
from jurybox.intake.plain import is_plain, read_plain
from jurybox.intake.ragged import RaggedRows
from jurybox.intake.records import Records, split
from jurybox.intake.sheet import NumberedRow, Sheet, in_batches, is_empty
from jurybox.intake.text import read_lines
from jurybox.study import limits

_SEPARATORS = ",;\t|"


class _Reading(NamedTuple):
    """The opening lines as one separator splits them. `sample` holds the rows below the header."""

    score: tuple[int, ...]
    separator: str
    header: Header
    sample: list[list[str]]


def open_delimited(path: Path, expected: Sequence[str], encoding: str | None = None) -> Sheet:
    """Open a file whose separator and header row are those that best show `expected`."""
    csv.field_size_limit(limits.MAX_LINE_CHARACTERS)
    opening = list(itertools.islice(read_lines(path, encoding), HEADER_ROWS))
    if is_empty(opening):
        raise InputError(f"{path}: the file is empty. It needs a header and rows.")
    readings = (_reading(opening, separator, expected) for separator in _SEPARATORS)
    _, separator, header, sample = max(readings, key=lambda reading: reading.score)
    width = len(header.names)
    records = Records(path, encoding, separator, header.rows, width, sample)
    left_out: dict[int, str] = {}

    def chunks() -> Iterator[list[NumberedRow]]:
        lines: dict[int, int] = {}
        ragged = RaggedRows(path, separator, width, sample)
        for chunk in without_footer(records.read(lines), left_out):
            if lines:
                chunk = [
                    (number, ragged.fit(cells, lines.pop(number)) if number in lines else cells)
                    for number, cells in chunk
                ]
            yield chunk
        ragged.finish(lambda: _unended_line(path, encoding))

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        if is_plain(records):
            return read_plain(records, positions)
        return in_batches(itertools.chain.from_iterable(chunks()), positions)

    return Sheet(path, header.names, read, left_out)


def _reading(opening: list[str], separator: str, expected: Sequence[str]) -> _Reading:
    rows = dict(enumerate(split(opening, separator), 1))
    header = best_header(rows, expected)
    table = [
        cells
        for number, cells in rows.items()
        if number >= min(header.rows) and not is_empty(cells)
    ]
    # The true separator splits every line of the table, and one inside the cells only some.
    unbroken = itertools.takewhile(lambda cells: len(cells) > 1, table)
    n_lines = sum(1 + "".join(cells).count("\n") for cells in unbroken)
    score = (*header.score[:2], n_lines, *header.score[2:])
    return _Reading(score, separator, header, table[len(header.rows) :])


def _unended_line(path: Path, encoding: str | None) -> int | None:
    ((number, line),) = collections.deque(enumerate(read_lines(path, encoding), 1), maxlen=1)
    return None if line.endswith("\n") else number
