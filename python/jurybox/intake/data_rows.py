"""Which rows of a text file or a workbook are data."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator

from jurybox.intake.footer import STATISTICS, suspects_among
from jurybox.intake.header import Header
from jurybox.intake.sheet import NumberedRow, Suspect, column_form, extent, is_empty, row_text

# Enough rows at each end of a table to show a total or a note for what it is.
_FIRST_ROWS, LAST_ROWS = 1_000, 100


class DataRows:
    """Passes over the header, its repeats, empty rows and `skip_rows`, as a table is read."""

    def __init__(self, header: Header, skip_rows: Collection[int]) -> None:
        self._last_heading, self._skip_rows = max(header.rows), set(skip_rows)
        self._headings = [_forms(cells) for cells in header.rows.values()]
        self._odd_starts = {"", *STATISTICS, *(forms[0] for forms in self._headings if forms)}
        self._telling: dict[int, list[str]] = {}
        self._last: deque[NumberedRow] = deque(maxlen=LAST_ROWS)
        self.left_out: dict[int, str] = {}
        self.suspects: dict[int, Suspect] = {}

    def are_ordinary(self, numbers: range, first_cells: list[str]) -> bool:
        """Tell from their first cells that these rows are all data, and none is named as a total."""
        starts = map(str.lower, map(str.strip, first_cells))
        return self._odd_starts.isdisjoint(starts) and self._skip_rows.isdisjoint(numbers)

    def among(self, rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
        """Yield those of the next rows that are data."""
        for number, cells in rows:
            start = cells[0].strip().lower() if cells else ""
            if number <= self._last_heading or (
                start in self._odd_starts and (is_empty(cells) or _forms(cells) in self._headings)
            ):
                continue
            if len(self._telling) < _FIRST_ROWS or start in STATISTICS:
                self._telling[number] = cells
            self._last.append((number, cells))
            if number in self._skip_rows:
                self.left_out[number] = row_text(cells)
            else:
                yield number, cells

    def passed(self, rows: Iterable[NumberedRow]) -> None:
        """Note the last of some rows that `are_ordinary`, in case the table ends with them."""
        self._last.extend(rows)

    def finish(self) -> None:
        self.suspects |= suspects_among(sorted((self._telling | dict(self._last)).items()))


def _forms(cells: list[str]) -> list[str]:
    return [column_form(cell) for cell in cells[: extent(cells)]]
