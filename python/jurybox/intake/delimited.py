"""CSV and its relatives.

Python's strict reader does the parsing: it reports the line of a ragged row or an unclosed quote,
where a sniffing reader may drop rows without a word.
"""

import csv
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.header import HEADER_ROWS, best_header, column_names
from jurybox.intake.sheet import Sheet, in_batches, is_data, is_empty
from jurybox.intake.text import read_lines
from jurybox.study import limits

_SEPARATORS = ",;\t|"


def open_delimited(path: Path, expected: Sequence[str], encoding: str | None = None) -> Sheet:
    """Open a file whose separator and header row are those that best show `expected`."""
    csv.field_size_limit(limits.MAX_LINE_CHARACTERS)
    opening = list(itertools.islice(read_lines(path, encoding), HEADER_ROWS))
    if is_empty(opening):
        raise InputError(f"{path}: the file is empty. It needs a header and rows.")
    headers = {
        separator: best_header(
            dict(enumerate(csv.reader(opening, delimiter=separator, skipinitialspace=True), 1)),
            expected,
        )
        for separator in _SEPARATORS
    }
    separator = max(headers, key=lambda each: headers[each].score)
    _, header_row, header = headers[separator]
    rows = dict(enumerate(csv.reader(opening, delimiter=separator, skipinitialspace=True), 1))
    names = column_names(headers[separator], rows)

    def numbered_rows() -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(
            read_lines(path, encoding), delimiter=separator, skipinitialspace=True, strict=True
        )
        last_line = 0
        try:
            for number, cells in enumerate(reader, 1):
                if number > header_row and is_data(cells, header):
                    if len(cells) != len(header):
                        raise InputError(
                            f"{path}, line {last_line + 1}: the row has {len(cells)} cells but the "
                            f"header has {len(header)}. Add the missing cell, or put quotes around "
                            f"a cell that contains {separator!r}."
                        )
                    yield number, cells
                last_line = reader.line_num
        except csv.Error as error:
            raise InputError(
                f"{path}, line {last_line + 1}: a quote is unclosed or out of place ({error}). "
                'Close the quote, and write a quote inside a cell as "".'
            ) from error

    return Sheet(path, names, lambda positions: in_batches(numbered_rows(), positions))
