"""Spotting rows that look like totals or notes. `skipping` holds them against what the study says.

A label alone never decides, since an item may be called "total". The row's other cells must be
unlike the answers above them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median

from jurybox.intake.sheet import NumberedRow, Suspect, as_number, column_form, row_text

_FOOTER_ROWS, _FEWEST_ROWS_ABOVE, _ROWS_TO_KNOW_A_COLUMN = 50, 2, 5

_Statistic = Callable[[Sequence[float]], float]
_WORDS: dict[_Statistic, str] = {
    sum: "total totals subtotal sum summe gesamt gesamtergebnis zwischensumme somme suma soma somma "
    "totale totaal summa razem toplam итого всего сумма 합계 총계 소계 合計 合计 总计 總計 総計 小計 小计",
    fmean: "mean average avg overall mittelwert durchschnitt moyenne media média promedio "
    "gemiddelde średnia ortalama среднее 평균 平均 平均值 平均値",
    median: "median médiane mediana медиана 중앙값 中央値 中位数",
    min: "min minimum",
    max: "max maximum",
    len: "count anzahl",
}
STATISTICS = {word: statistic for statistic, words in _WORDS.items() for word in words.split()}
_NOTE_MARK = re.compile(r"^[#*※†(]|^[^:：]{1,30}(:(\s|$)|：)")  # noqa: RUF001


class _Row:
    """A row's label, which is its first filled cell, and what stands beside that."""

    def __init__(self, number: int, cells: list[str]) -> None:
        self.number, self.text = number, row_text(cells)
        self.filled = [(i, cell.strip()) for i, cell in enumerate(cells) if cell.strip()]
        (self.position, self.label), *self.others = self.filled
        self.numbers = [(i, x) for i, cell in self.filled if (x := as_number(cell)) is not None]
        words = re.findall(r"\w+", column_form(self.label))
        named = [STATISTICS[word] for word in words if word in STATISTICS]
        self.statistic = named[-1] if named and len(words) <= 3 else None


def suspects_among(numbered: Iterable[NumberedRow]) -> dict[int, Suspect]:
    """Return the named totals, wherever they stand, and the run of totals and notes at the end."""
    table = [_Row(*row) for row in numbered]
    named = [row for row in table if row.position == 0 and row.label.lower() in STATISTICS]
    body = _Body(set(table) - set(named))
    # A word that heads many rows is one of the column's values.
    are_rare = named and len(named) <= table[-1].number / 5
    totals = list(filter(body.has_foreign_numbers, named)) if are_rare else []
    suspects = {row.number: Suspect(row.text, body.may_be_item(row)) for row in totals}

    rows = [row for row in table if row.number not in suspects]
    first = max(_FEWEST_ROWS_ABOVE, len(rows) - _FOOTER_ROWS)
    body = _Body(rows[:first])
    for i, row in enumerate(rows[first:], first):
        gap = range(rows[i - 1].number + 1, row.number)
        opens = body.is_total(row) or body.is_note(row, is_apart=bool(gap))
        opens |= row.number - 1 in suspects and body.is_no_item(row)
        if opens and all(map(body.is_no_item, rows[i + 1 :])):
            # The table has ended under an empty row or a sure total, or where a later sum ends it.
            has_ended = any(n not in suspects or not suspects[n].may_be_item for n in gap)
            later = (each for each in table if each.number > row.number)
            has_ended |= bool(row.statistic) and any(map(body.adds_up, later))
            for each in rows[i:]:
                has_ended |= not body.may_be_item(each)
                suspects[each.number] = Suspect(each.text, not has_ended)
            break
        body.add(row)
    return suspects


def _shape(cell: str) -> tuple[bool, ...]:
    has_mark = bool(_NOTE_MARK.search(cell))
    return any(map(str.isdigit, cell)), any(map(str.isalpha, cell)), " " in cell, has_mark


class _Body:
    """The rows against which another is judged, by column."""

    def __init__(self, rows: Iterable[_Row]) -> None:
        self._cells: dict[int, set[str]] = defaultdict(set)
        self._numbers: dict[int, list[float]] = defaultdict(list)
        self._shapes: dict[int, set[tuple[bool, ...]]] = defaultdict(set)
        self._n_rows = 0
        for row in rows:
            self.add(row)

    def add(self, row: _Row) -> None:
        self._n_rows += 1
        self._shapes[row.position].add(_shape(row.label))
        for i, cell in row.filled:
            self._cells[i].add(cell)
        for i, number in row.numbers:
            self._numbers[i].append(number)

    def is_total(self, row: _Row) -> bool:
        if not row.numbers or (row.position == 0 and row.label in self._cells[0]):
            return False
        if row.statistic:
            return self._gives(row.statistic, row) or self.has_foreign_numbers(row)
        is_marked = self._stands_out(row) or self.adds_up(row)
        # A few rows show too little of what is usual to call an unnamed one foreign.
        is_known = self._n_rows >= _ROWS_TO_KNOW_A_COLUMN
        return is_marked and is_known and self.has_foreign_numbers(row)

    def is_note(self, row: _Row, *, is_apart: bool) -> bool:
        if self._has_answer(row.filled) or not any(self._cells[i] for i in self._cells if i):
            return False
        is_brief = len(row.others) <= is_apart or bool(_NOTE_MARK.search(row.label))
        return is_brief and (self._stands_out(row) or (is_apart and " " in row.label))

    def is_no_item(self, row: _Row) -> bool:
        """Judge a row below a total or a note, where less is needed."""
        is_odd = " " in row.label or self._stands_out(row)
        is_remark = is_odd and not self._has_answer(row.others)
        return bool(row.statistic) or is_remark or self.is_total(row)

    def may_be_item(self, row: _Row) -> bool:
        """Tell whether a suspect could be an item, such as `max` with top marks or `bonus` with odd ones."""
        if row.position not in self._shapes:
            return False
        if not row.numbers:
            return not (" " in row.label or _NOTE_MARK.search(row.label))
        is_reckoned = row.statistic in (sum, fmean, len) or self.adds_up(row) or "%" in row.text
        return not (is_reckoned and any(self._is_foreign(*each) for each in row.numbers))

    def adds_up(self, row: _Row) -> bool:
        return len(row.numbers) > 1 and (self._gives(sum, row) or self._gives(fmean, row))

    def has_foreign_numbers(self, row: _Row) -> bool:
        return sum(self._is_foreign(*each) for each in row.numbers) > len(row.numbers) / 2

    def _gives(self, statistic: _Statistic, row: _Row) -> bool:
        """Tell whether the row holds this statistic of each column, as it might be rounded."""
        return all(
            self._numbers[i] and abs(statistic(self._numbers[i]) - x) <= (0.051 if x % 1 else 1e-9)
            for i, x in row.numbers
        )

    def _is_foreign(self, i: int, number: float) -> bool:
        """Tell whether `number` is of another kind or size than the column's values."""
        if not (numbers := self._numbers[i]):
            return bool(self._cells[i])
        if number in numbers:
            return False
        low, high = min(numbers), max(numbers)
        # An answer may lie a little beyond those above it.
        margin = max(high - low, 2)
        is_first_fraction = number % 1 != 0 and not any(each % 1 for each in numbers)
        is_sum = abs(sum(numbers) - number) < 1e-9
        return is_first_fraction or is_sum or not low - margin <= number <= high + margin

    def _stands_out(self, row: _Row) -> bool:
        return _shape(row.label) not in self._shapes.get(row.position, ())

    def _has_answer(self, filled: list[tuple[int, str]]) -> bool:
        return any(cell in self._cells[i] for i, cell in filled)
