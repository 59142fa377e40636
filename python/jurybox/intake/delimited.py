"""CSV and its relatives.

Python's strict reader splits the lines, since it reports a quote that is out of place, where Arrow's
would drop it without a word. Arrow's is much faster, so it takes each stretch that has no such fault.
"""

import csv
import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from jurybox.errors import InputError
from jurybox.intake.data_rows import LAST_ROWS, DataRows
from jurybox.intake.header import HEADER_ROWS, Header, best_header
from jurybox.intake.misfits import Misfits
from jurybox.intake.sheet import NumberedRow, Sheet, in_batches, is_empty
from jurybox.intake.text import read_lines
from jurybox.study import limits

_SEPARATORS = ",;\t|"
_STRETCH_LINES = 20_000


class _Reading(NamedTuple):
    """The opening lines as one separator splits them. `sample` holds the rows below the header."""

    score: tuple[int, ...]
    separator: str
    header: Header
    sample: list[list[str]]


def open_delimited(
    path: Path, expected: Sequence[str], encoding: str | None, skip_rows: Collection[int]
) -> Sheet:
    """Open a file whose separator and header row are those that best show `expected`."""
    csv.field_size_limit(limits.MAX_LINE_CHARACTERS)
    opening = list(itertools.islice(read_lines(path, encoding), HEADER_ROWS))
    if is_empty(opening):
        raise InputError(f"{path}: the file is empty. It needs a header and rows.")
    readings = (_reading(opening, separator, expected) for separator in _SEPARATORS)
    _, separator, header, sample = max(readings, key=lambda reading: reading.score)
    width, data = len(header.names), DataRows(header, skip_rows)

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        lines = read_lines(path, encoding)
        if separator == "\t" and _has_a_row_on_each_line(read_lines(path, encoding), header):
            lines = map(_requoted, lines)
        misfits, n_rows, n_lines = Misfits(path, separator, width, sample), 0, 0
        while stretch := list(itertools.islice(lines, _STRETCH_LINES)):
            numbers = range(n_rows + 1, n_rows + len(stretch) + 1)
            table = _in_bulk(stretch, separator, width) if n_rows else None
            if table is not None and data.are_ordinary(numbers, table[0].unique().to_pylist()):
                last = map(list, zip(*table[-LAST_ROWS:].to_pydict().values(), strict=True))
                data.passed(zip(numbers[-LAST_ROWS:], last, strict=True))
                columns = (table[position].combine_chunks() for position in positions)
                yield [pa.array(np.arange(numbers.start, numbers.stop)), *columns]
                n_rows, n_lines = numbers[-1], n_lines + len(stretch)
                continue
            # The stretch's last row may run on into the lines after it.
            reader = _split(itertools.chain(stretch, lines), separator, strict=True)
            line_of: dict[int, int] = {}
            rows = data.among(_rows(reader, path, numbers, n_lines, line_of))
            fitted = ((n, misfits.fitted(n, line_of[n], cells)) for n, cells in rows)
            yield from in_batches(fitted, positions)
            n_rows, n_lines = n_rows + len(line_of), n_lines + reader.line_num
            misfits.unended_line = None if stretch[-1].endswith("\n") else n_lines
        data.finish()
        misfits.finish(excused=data.suspects)

    return Sheet(path, header.names, read, data.left_out, data.suspects)


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(
    reader: Any, path: Path, numbers: range, n_lines_above: int, line_of: dict[int, int]
) -> Iterator[NumberedRow]:
    """Yield the rows that start in a stretch of `len(numbers)` lines, and note the line of each."""
    for number in numbers:
        if reader.line_num >= len(numbers):
            return
        line_of[number] = n_lines_above + reader.line_num + 1
        try:
            yield number, next(reader)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {line_of[number]}: a quote is unclosed or out of place ({error}). "
                'Close the quote, and write a quote inside a cell as "".'
            ) from error


def _in_bulk(lines: list[str], separator: str, width: int) -> pa.Table | None:
    """Return the lines as a table, if each is one whole row that both readers would split alike."""
    text, mark = "".join(lines), f"\\x{ord(separator):02x}"
    cell = f'(?:[^ "\\n{mark}][^"\\n{mark}]*|"(?:[^"\\n]|"")*"|)'
    if not pc.match_substring_regex(text, f"^(?:{cell}[\\n{mark}])*$").as_py():
        return None
    names, encoded = list(map(str, range(width))), text.encode()
    table = pyarrow.csv.read_csv(
        pa.py_buffer(encoded),
        pyarrow.csv.ReadOptions(column_names=names, block_size=len(encoded) + 1),
        pyarrow.csv.ParseOptions(delimiter=separator, invalid_row_handler=lambda _: "skip"),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    return table if len(table) == len(lines) else None


def _reading(opening: list[str], separator: str, expected: Sequence[str]) -> _Reading:
    rows = dict(enumerate(_split(opening, separator), 1))
    header = best_header(rows, expected)
    table = [cells for n, cells in rows.items() if n >= min(header.rows) and not is_empty(cells)]
    # The true separator splits every line of the table, and one inside the cells only some.
    unbroken = itertools.takewhile(lambda cells: len(cells) > 1, table)
    n_lines = sum(1 + "".join(cells).count("\n") for cells in unbroken)
    score = (*header.score[:2], n_lines, *header.score[2:])
    return _Reading(score, separator, header, table[len(header.rows) :])


def _has_a_row_on_each_line(lines: Iterator[str], header: Header) -> bool:
    """Tell whether no quote mark can be holding a tab or a line end inside a cell."""
    below = itertools.islice(lines, max(header.rows), None)
    return all(line.count("\t") == len(header.names) - 1 for line in below if '"' in line)


def _requoted(line: str) -> str:
    """Quote each cell that has a stray quote mark. Programs often write tabs with no quoting."""
    if '"' not in line:
        return line
    return "\t".join(map(_quoted, line.removesuffix("\n").split("\t"))) + "\n"


def _quoted(cell: str) -> str:
    cell = cell.lstrip(" ")
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell
    return '"' + cell.replace('"', '""') + '"'
