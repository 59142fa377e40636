"""Rows of a text file that have fewer or more cells than the header."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.sheet import extent, fitted, is_empty


class RaggedRows:
    """Fits rows that only omit or add empty last cells, and refuses those that may be out of step.

    `sample` holds the first rows, which show what belongs in each column.
    """

    def __init__(self, path: Path, separator: str, width: int, sample: list[list[str]]) -> None:
        self._path, self._separator, self._width = path, separator, width
        widths = Counter(map(len, sample))
        self._usual = next((each for each, n in widths.items() if n > len(sample) / 2), width)
        columns = [
            [
                row[i]
                for row in sample
                if len(row) in (width, self._usual) and i < len(row) and row[i]
            ]
            for i in range(width)
        ]
        self._values = [set(column) for column in columns]
        self._repeats = [len(set(column)) <= len(column) / 2 for column in columns]
        self._is_sparse = [len(column) < len(sample) / 2 for column in columns]
        self._n_short = 0
        self._doubt: tuple[int, list[str]] | None = None

    def fit(self, cells: list[str], line: int) -> list[str]:
        """Return the row with the header's width."""
        if not is_empty(cells[self._width :]):
            raise self._refusal(cells, line)
        if len(cells) != self._usual and self._is_out_of_step(cells):
            raise self._refusal(cells, line)
        if len(cells) < self._width and not all(self._is_sparse[len(cells) :]):
            self._n_short += 1
            self._doubt = line, cells
        return fitted(cells, self._width)

    def finish(self, unended_line: Callable[[], int | None]) -> None:
        """Refuse a short row that is the only one, or that ends the file without a line end."""
        if self._doubt and (self._n_short == 1 or self._doubt[0] == unended_line()):
            raise self._refusal(self._doubt[1], self._doubt[0])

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

    def _refusal(self, cells: list[str], line: int) -> InputError:
        if len(cells) < self._width:
            fix = "A cell may be missing anywhere in it. Add the cell, even if empty, or delete the row."
        else:
            fix = f"Put quotes around a cell that contains {self._separator!r}"
            fix += ", or give every column a heading." if extent(cells) > self._width else "."
        return InputError(
            f"{self._path}, line {line}: the row has {len(cells)} cell{'s' * (len(cells) != 1)} "
            f"but the header has {self._width}. {fix}"
        )
