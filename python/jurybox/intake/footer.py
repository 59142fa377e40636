"""Totals and notes under a table, which are not items.

A label alone never decides, since an item may be called "total". The row's other cells must be
unlike the answers above them.
"""

import functools
import itertools
import re
import statistics
from collections.abc import Callable, Iterator, Sequence

from jurybox.intake.sheet import NumberedRow, as_number, column_form

# Larger chunks would keep waking the garbage collector.
_CHUNK_ROWS = 100
_SAMPLE_ROWS = 1000
_FOOTER_ROWS = 50
_FEWEST_ROWS_ABOVE = 2
_ROWS_TO_KNOW_A_COLUMN = 5

_Statistic = Callable[[Sequence[float]], float]
_WORDS: dict[_Statistic, str] = {
    sum: "total totals subtotal sum summe gesamt gesamtergebnis zwischensumme somme suma soma somma "
    "totale totaal summa razem toplam итого всего сумма 합계 총계 소계 合計 合计 总计 總計 総計 小計 小计",
    statistics.fmean: "mean average avg overall mittelwert durchschnitt moyenne media média promedio "
    "gemiddelde średnia ortalama среднее 평균 平均 平均值 平均値",
    statistics.median: "median médiane mediana медиана 중앙값 中央値 中位数",
    min: "min minimum",
    max: "max maximum",
    len: "count anzahl",
}
_STATISTICS = {word: statistic for statistic, words in _WORDS.items() for word in words.split()}
SPELLINGS = {form for word in _STATISTICS for form in (word, word.title(), word.upper())}
_NOTE_MARK = re.compile(r"^[#*※†(]|^[^:：]{1,30}(:(\s|$)|：)")  # noqa: RUF001


def without_footer(
    rows: Iterator[NumberedRow], left_out: dict[int, str]
) -> Iterator[list[NumberedRow]]:
    """Yield the table's rows in chunks, and put the text of the others in `left_out`."""

    def without(chunk: list[NumberedRow], others: list[NumberedRow]) -> list[NumberedRow]:
        for number, cells in sorted(others):
            left_out[number] = ", ".join(cell.strip() for cell in cells if cell.strip())
        return [row for row in chunk if row[0] not in left_out] if others else chunk

    first: list[NumberedRow] = []
    held = list(itertools.islice(rows, _CHUNK_ROWS))
    while len(following := list(itertools.islice(rows, _CHUNK_ROWS))) == _CHUNK_ROWS:
        held = without(held, _subtotals(held))
        if len(first) < _SAMPLE_ROWS:
            first += held
        yield held
        held = following
    held += following
    subtotals = _subtotals(held)
    rest = [*first, *(row for row in held if row not in subtotals)]
    yield without(held, subtotals + _footer(rest, {number for number, _ in subtotals}))


def _subtotals(rows: list[NumberedRow]) -> list[NumberedRow]:
    """Return the totals that are named as such, wherever they stand."""
    named = [row for row in rows if row[1][0] in SPELLINGS]
    # A word that heads many rows is one of the column's values.
    if not named or len(named) > len(rows) / 5:
        return []
    body = _Body([cells for _, cells in rows if cells[0] not in SPELLINGS])
    return [row for row in named if body.is_summary(row[1], is_last=False)]


def _footer(rows: list[NumberedRow], totals: set[int]) -> list[NumberedRow]:
    """Return the longest run of last rows that starts with a total or a note and holds no item."""
    for start in range(max(_FEWEST_ROWS_ABOVE, len(rows) - _FOOTER_ROWS), len(rows)):
        body = _Body([cells for _, cells in rows[:start]])
        (number, cells), before = rows[start], rows[start - 1][0]
        is_apart = number > before + 1
        opens = (
            body.is_summary(cells)
            or body.is_note(cells, is_apart)
            or (number - 1 in totals and body.is_no_item(cells))
        )
        if opens and all(body.is_no_item(cells) for _, cells in rows[start + 1 :]):
            return rows[start:]
    return []


def _shape(cell: str) -> tuple[bool, ...]:
    return (
        any(map(str.isdigit, cell)),
        any(map(str.isalpha, cell)),
        " " in cell,
        bool(_NOTE_MARK.search(cell)),
    )


def _filled(cells: list[str]) -> list[tuple[int, str]]:
    return [(i, cell.strip()) for i, cell in enumerate(cells) if cell.strip()]


def _statistic_named(label: str) -> _Statistic | None:
    words = re.findall(r"\w+", column_form(label))
    named = [_STATISTICS[word] for word in words if word in _STATISTICS]
    return named[-1] if named and len(words) <= 3 else None


class _Column:
    def __init__(self, cells: list[str]) -> None:
        self.cells = cells
        self.values = set(cells)

    @functools.cached_property
    def numbers(self) -> list[float]:
        return [number for cell in self.cells if (number := as_number(cell)) is not None]

    def stands_out(self, cell: str) -> bool:
        shape = _shape(cell)
        return not any(_shape(value) == shape for value in self.values)

    def gives(self, statistic: _Statistic, number: float) -> bool:
        """Tell whether `number` is this statistic of the column, as it might be rounded."""
        return bool(self.numbers) and abs(statistic(self.numbers) - number) <= (
            0.051 if number % 1 else 1e-9
        )

    def is_foreign(self, number: float) -> bool:
        """Tell whether `number` is of another kind or size than the column's values."""
        if not self.numbers:
            return bool(self.cells)
        if number in self.numbers:
            return False
        low, high = min(self.numbers), max(self.numbers)
        # An answer may lie a little beyond those above it.
        margin = max(high - low, 2)
        return (
            not low - margin <= number <= high + margin
            or (number % 1 != 0 and not any(each % 1 for each in self.numbers))
            or self.gives(sum, number)
        )


class _Body:
    """The rows above, against which a row is judged."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        self._columns: dict[int, _Column] = {}

    def column(self, i: int) -> _Column:
        if i not in self._columns:
            cells = (row[i].strip() for row in self.rows if i < len(row))
            self._columns[i] = _Column(list(filter(None, cells)))
        return self._columns[i]

    def is_summary(self, cells: list[str], *, is_last: bool = True) -> bool:
        filled = _filled(cells)
        numbers = [(i, number) for i, cell in filled if (number := as_number(cell)) is not None]
        position, label = filled[0]
        if not numbers or (as_number(label) is None and label in self.column(position).values):
            return False
        named = _statistic_named(label) if is_last else None
        is_labelled = (
            _statistic_named(label)
            or (as_number(label) is None and self.column(position).stands_out(label))
            or (position > 0 and len(self.column(0).cells) == len(self.rows))
        )
        if not is_labelled and not (
            len(numbers) > 1
            and any(
                all(self.column(i).gives(statistic, number) for i, number in numbers)
                for statistic in (sum, statistics.fmean)
            )
        ):
            return False
        if named and all(self.column(i).gives(named, number) for i, number in numbers):
            return True
        # A few rows show too little of what is usual to call an unnamed one foreign.
        if not _statistic_named(label) and len(self.rows) < _ROWS_TO_KNOW_A_COLUMN:
            return False
        return sum(self.column(i).is_foreign(number) for i, number in numbers) > len(numbers) / 2

    def is_note(self, cells: list[str], is_apart: bool) -> bool:
        (position, text), *others = _filled(cells)
        column = self.column(position)
        if others and not (is_apart or _NOTE_MARK.search(text)):
            return False
        if text in column.values or len(self.rows[0]) == 1 or self._has_answer(others):
            return False
        if len(others) > 1 and len(cells) == len(self.rows[-1]) and not _NOTE_MARK.search(text):
            return False
        return column.stands_out(text) or (is_apart and not others and " " in text)

    def is_no_item(self, cells: list[str]) -> bool:
        """Judge a row below a total or a note, where less is needed."""
        (position, text), *others = _filled(cells)
        return bool(
            _statistic_named(text)
            or self.is_summary(cells)
            or (
                not self._has_answer(others)
                and (" " in text or self.column(position).stands_out(text))
            )
        )

    def _has_answer(self, filled: list[tuple[int, str]]) -> bool:
        return any(cell in self.column(i).values for i, cell in filled)
