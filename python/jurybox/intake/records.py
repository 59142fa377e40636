"""Splitting a text file's lines into rows, where a quote mark may be only a character.

Python's strict reader does the parsing: it reports the line of an unclosed quote, where a sniffing
reader may drop rows without a word. But two stray quote marks make one well-formed cell of all the
rows between them, so a cell of several lines is checked.
"""

import csv
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.intake.sheet import NumberedRow, is_data
from jurybox.intake.text import read_lines


def split(lines: Iterable[str], separator: str, **dialect: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)


@dataclass(frozen=True)
class Records:
    """A file's rows below the `header`, whose rows are by number. `sample` holds the first of them."""

    path: Path
    encoding: str | None
    separator: str
    header: dict[int, list[str]]
    width: int
    sample: list[list[str]]

    @property
    def odd_starts(self) -> set[str]:
        """A row whose first cell is none of these is neither empty nor the header again."""
        return {"", *(cells[0].strip().lower() for cells in self.header.values())}

    def read(self, ragged: dict[int, int]) -> Iterator[NumberedRow]:
        """Yield the rows with data, and note in `ragged` the line of each that has another width."""
        width, last_heading, headings = self.width, max(self.header), list(self.header.values())
        starts = self.odd_starts
        number = last_line = 0
        while True:
            skipped = last_line
            lines = self._lines(skipped)
            reader = split(
                map(self._requoted, lines) if skipped else lines, self.separator, strict=True
            )
            try:
                for cells in reader:
                    line, last_line = last_line + 1, skipped + reader.line_num
                    if (
                        last_line > line
                        and number >= last_heading
                        and self._hides_rows(cells, line)
                    ):
                        last_line = line - 1
                        break
                    number += 1
                    if number > last_heading and (
                        (cells and cells[0].strip().lower() not in starts)
                        or all(is_data(cells, each) for each in headings)
                    ):
                        if len(cells) != width:
                            ragged[number] = line
                        yield number, cells
                else:
                    return
            except csv.Error as error:
                suspects = itertools.islice(
                    self._lines(last_line), min(2, skipped + reader.line_num - last_line)
                )
                if skipped or not last_line or not all(map(self._is_unquoted_row, suspects)):
                    raise InputError(
                        f"{self.path}, line {last_line + 1}: a quote is unclosed or out of place "
                        f'({error}). Close the quote, and write a quote inside a cell as "".'
                    ) from error
            if skipped:
                raise self._stray_quote(last_line + 1)

    def _lines(self, skipped: int) -> Iterator[str]:
        lines = read_lines(self.path, self.encoding)
        return itertools.islice(lines, skipped, None) if skipped else lines

    def _is_unquoted_row(self, line: str) -> bool:
        """Only tabs are so rare in text that programs write them with no quoting."""
        return self.separator == "\t" and line.count("\t") == self.width - 1

    def _requoted(self, line: str) -> str:
        """Return a line of a file without quoting, in a form where its quote marks are characters."""
        if '"' not in line:
            return line
        cells = line.removesuffix("\n").split("\t")
        return "\t".join(map(_quoted, cells)) + "\n"

    def _hides_rows(self, cells: list[str], line: int) -> bool:
        """Tell whether a row of several lines is really several rows, and refuse it if in doubt."""
        separator, text = self.separator, self.separator.join(cells)
        if text.count(separator) < 2 * (self.width - 1) or (
            separator != "\t" and f"{separator} " in text
        ):
            return False
        lines = [each for each in text.split("\n") if each]
        rows = [row for each in lines if len(row := each.split(separator)) == self.width]
        if len(rows) <= max(1, len(lines) / 2):
            return False
        opened = next(i for i, cell in enumerate(cells) if "\n" in cell)
        # Only what lies between the quote marks is evidence.
        inside = [
            range(opened + 1, self.width),
            *[range(self.width)] * (len(rows) - 2),
            range(opened),
        ]
        known = {cell for row in self.sample if row != cells for cell in enumerate(row) if cell[1]}
        n_familiar = sum(
            any((i, row[i]) in known for i in span) for row, span in zip(rows, inside, strict=True)
        )
        is_familiar = n_familiar >= len(rows) / 2
        is_unquoted = all(map(self._is_unquoted_row, lines))
        if is_familiar != is_unquoted:
            raise self._stray_quote(line)
        return is_unquoted

    def _stray_quote(self, line: int) -> InputError:
        return InputError(
            f"{self.path}, line {line}: a quote mark opens a cell that takes in the next lines, but "
            'they look like rows. If they are, put quotes around the cell and write its own as "". '
            "If they are not, save the table as .xlsx, JSON Lines or Parquet."
        )


def _quoted(cell: str) -> str:
    """Leave a cell that is properly quoted, so that it reads as it would above the first stray mark."""
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell
    return '"' + cell.lstrip(" ").replace('"', '""') + '"'
