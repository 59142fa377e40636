"""Large text files in which every line is one ordinary row, read in bulk by Arrow.

Any other file goes row by row through `records`, which gives the same result and can name a fault's line.
"""

import itertools
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from jurybox.intake import footer
from jurybox.intake.records import Records
from jurybox.intake.sheet import NumberedRow
from jurybox.intake.text import read_blocks, read_lines
from jurybox.study import limits

_SMALLEST_BYTES, _MOST_COLUMNS = 100_000, 200
# Enough rows at each end to show a footer for what it is.
_END_ROWS = 1_200


def is_plain(records: Records) -> bool:
    """Tell whether the file has no ragged row, stray quote, line break in a cell, repeated header or total."""
    if records.path.stat().st_size < _SMALLEST_BYTES or records.width > _MOST_COLUMNS:
        return False
    above = itertools.islice(read_lines(records.path, records.encoding), max(records.header))
    if any(line.count('"') % 2 for line in above):
        return False
    mark = f"\\x{ord(records.separator):02x}"
    cell = f'(?:[^ "\\n{mark}][^"\\n{mark}]*|"(?:[^"\\n]|"")*"|)'
    rows = f"^(?:{cell}(?:{mark}{cell}){{{records.width - 1}}}\\n)*$"
    odd_starts = pa.array({*records.odd_starts, *map(str.lower, footer.SPELLINGS)})
    first: list[NumberedRow] = []
    last: list[NumberedRow] = []
    for number, block in _blocks(records):
        is_odd = "\ufeff" in block or len(block) > limits.MAX_LINE_CHARACTERS
        if is_odd or not pc.match_substring_regex(block, rows).as_py():
            return False
        table = _parsed(records, block, range(records.width))
        starts = pc.utf8_lower(pc.utf8_trim_whitespace(pc.unique(table[0])))
        if pc.any(pc.is_in(starts, odd_starts)).as_py():
            return False
        tail = max(len(table) - _END_ROWS, 0)
        first = first or _numbered(table[:_END_ROWS], number)
        last = (last + _numbered(table[tail:], number + tail))[-_END_ROWS:]
    left_out: dict[int, str] = {}
    ends = iter(sorted(dict(first + last).items()))
    return any(list(footer.without_footer(ends, left_out))) and not left_out


def read_plain(records: Records, positions: list[int]) -> Iterator[list[pa.Array]]:
    """Yield the batches of `Sheet.read`, for a file that `is_plain`."""
    for number, block in _blocks(records):
        table = _parsed(records, block, sorted({0, *positions}))
        columns = (table[str(position)].combine_chunks() for position in positions)
        yield [pa.array(number + np.arange(len(table))), *columns]


def _blocks(records: Records) -> Iterator[tuple[int, str]]:
    """Yield whole lines below the header, with the number of the first. Empty lines at the end are dropped."""
    number = max(records.header) + 1
    for block in read_blocks(records.path, records.encoding, skipped=number - 1):
        if rows := block.rstrip("\n"):
            yield number, rows + "\n"
        number += block.count("\n")


def _parsed(records: Records, block: str, positions: range | list[int]) -> pa.Table:
    names = list(map(str, range(records.width)))
    return csv.read_csv(
        pa.py_buffer(encoded := block.encode()),
        csv.ReadOptions(column_names=names, block_size=len(encoded) + 1),
        csv.ParseOptions(delimiter=records.separator, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            include_columns=list(map(str, positions)),
        ),
    )


def _numbered(table: pa.Table, number: int) -> list[NumberedRow]:
    return list(
        zip(itertools.count(number), map(list, zip(*table.to_pydict().values(), strict=True)))
    )
