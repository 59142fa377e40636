"""Rows of a text file that do not fit the header: too short, too long, or several taken for one."""

from collections import Counter, deque
from collections.abc import Collection
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.data_rows import LAST_ROWS
from jurybox.intake.sheet import extent, fitted, is_empty


class Misfits:
    """Fits rows that only omit or add empty last cells, and refuses those that may be out of step.

    `sample` holds the first rows, which show what belongs in each column.
    """

    def __init__(self, path: Path, separator: str, width: int, sample: list[list[str]]) -> None:
        self._path, self._separator, self._width = path, separator, width
        widths = Counter(map(len, sample))
        self._usual = next((each for each, n in widths.items() if n > len(sample) / 2), width)
        whole = [fitted(row, width) for row in sample if len(row) in (width, self._usual)]
        columns = [[row[i] for row in whole if row[i]] for i in range(width)]
        self._values = [set(column) for column in columns]
        self._repeats = [len(set(column)) <= len(column) / 2 for column in columns]
        self._is_sparse = [len(column) < len(sample) / 2 for column in columns]
        self._shifted: list[tuple[int, int, list[str]]] = []
        self._short: deque[tuple[int, int, list[str]]] = deque(maxlen=LAST_ROWS)
        self.unended_line: int | None = None

    def fitted(self, number: int, line: int, cells: list[str]) -> list[str]:
        """Return the row with the header's width."""
        if "\n" in "".join(cells) and self._hides_rows(cells):
            raise InputError(
                f"{self._path}, line {line}: a quote mark opens a cell that takes in the next lines, "
                "but they look like rows. If they are, put quotes around the cell and write its own "
                'as "". If they are not, save the table as .xlsx, JSON Lines or Parquet.'
            )
        if len(cells) == self._width:
            return cells
        if not is_empty(cells[self._width :]):
            raise self._refusal(line, cells)
        if len(cells) != self._usual and self._is_out_of_step(cells):
            self._shifted.append((number, line, cells))
        elif not all(self._is_sparse[len(cells) :]):
            self._short.append((number, line, cells))
        return fitted(cells, self._width)

    def finish(self, excused: Collection[int]) -> None:
        """Refuse a shifted row, and a short one that is alone or cut off. Notes are `excused`."""
        for number, line, cells in self._shifted:
            if number not in excused:
                raise self._refusal(line, cells)
        short = [(line, cells) for number, line, cells in self._short if number not in excused]
        if short and (len(short) == 1 or short[-1][0] == self.unended_line):
            raise self._refusal(*short[-1])

    def _hides_rows(self, cells: list[str]) -> bool:
        """Two stray quote marks make one well-formed cell of all the rows between them."""
        separator, text = self._separator, self._separator.join(cells)
        # Prose has few separators, and a space after its commas.
        is_prose = separator != "\t" and f"{separator} " in text
        if is_prose or text.count(separator) < 2 * (self._width - 1):
            return False
        counts = [line.count(separator) for line in text.split("\n") if line]
        if counts.count(self._width - 1) <= max(1, len(counts) / 2):
            return False
        swallowed = separator.join(cell for cell in cells if "\n" in cell)
        pieces = swallowed.replace("\n", separator).split(separator)
        return any(not values.isdisjoint(pieces) for values in self._values)

    def _is_out_of_step(self, cells: list[str]) -> bool:
        """Tell whether a cell would be at home only if a separator were added or taken away."""
        shift, values = self._width - len(cells), self._values
        if shift > 0:
            return any(
                cell in values[i + shift] and values[i] and values[i].isdisjoint(values[i + shift])
                for i, cell in enumerate(cells)
                if self._repeats[i + shift]
            )
        return any(
            cell and cell not in values[i] and cells[i - shift] in values[i]
            for i, cell in enumerate(cells[: self._width])
            if self._repeats[i]
        )

    def _refusal(self, line: int, cells: list[str]) -> InputError:
        if len(cells) < self._width:
            fix = "A cell may be missing anywhere in it. Add the cell, even if empty, or delete the row."
        else:
            fix = f"Put quotes around a cell that contains {self._separator!r}"
            fix += ", or give every column a heading." if extent(cells) > self._width else "."
        return InputError(
            f"{self._path}, line {line}: the row has {len(cells)} cell{'s' * (len(cells) != 1)} "
            f"but the header has {self._width}. {fix}"
        )
