"""Finding the header among a table's opening rows."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from jurybox.intake.sheet import as_number, column_form, extent, fitted, is_empty

# A header is looked for this far down, below any title.
HEADER_ROWS = 50
# What a study calls a first column with no heading, as pandas and R write their row names.
FIRST_COLUMN = "first_column"


class Header(NamedTuple):
    """What may be the header. `score` starts with the number of expected names in it.

    `rows` holds its one or more rows by number, and `names` the columns' names that they make.
    """

    score: tuple[int, ...]
    rows: dict[int, list[str]]
    names: list[str]


def best_header(opening: dict[int, list[str]], expected: Iterable[str]) -> Header:
    """Return the first of the numbered rows that has a header's shape, with any row that belongs to it.

    That shape is a mostly filled row of words that no other row repeats, as wide as the others.
    Only a row with more of the `expected` names overrules it, so `init` and `build` agree.
    """
    wanted = set(map(column_form, expected))
    filled = {
        number: {(i, column_form(cell)) for i, cell in enumerate(cells) if cell.strip()}
        for number, cells in opening.items()
    }
    half = max(1, max(map(len, filled.values())) / 2)
    last_full = max((number for number in filled if len(filled[number]) > half), default=0)
    sizes = {number: (len(cells), extent(cells)) for number, cells in opening.items()}
    n_uses = Counter(cell for row in set(map(frozenset, filled.values())) for cell in row)

    def shape(number: int) -> tuple[int, ...]:
        names, (width, reach) = filled[number], sizes[number]
        if len(names) <= half and not width == reach == 2:
            return False, len(names)
        is_unique = all(n_uses[cell] == 1 for cell in names)
        is_words = is_unique and all(as_number(name) is None for _, name in names)
        n_alike = sum(width == other or reach == far for other, far in sizes.values())
        is_likely = is_words and number < last_full
        has_row_below = is_unique and not is_empty(opening.get(number + 1, []))
        return True, is_likely, n_alike, is_unique, reach * is_words, has_row_below

    def n_expected(names: list[str]) -> int:
        return len(wanted.intersection(map(column_form, names)))

    def header_at(number: int) -> Header:
        rows, names = _with_other_rows(opening, number)
        below = (cells for each, cells in opening.items() if each > max(rows))
        if is_empty(names[:1]) and not all(is_empty(cells[:1]) for cells in below):
            names = [FIRST_COLUMN, *names[1:]]
        return Header((n_expected(names), *shape(number)), rows, names)

    by_shape = header_at(max(opening, key=shape))
    by_names = header_at(
        max(opening, key=lambda each: (n_expected(opening[each]), len(filled[each])))
    )
    return by_names if by_names.score[0] > by_shape.score[0] else by_shape


def _with_other_rows(
    opening: dict[int, list[str]], number: int
) -> tuple[dict[int, list[str]], list[str]]:
    """Return the same header whichever of its rows `number` is."""
    for top in (number, number - 1):
        below = [cells for each, cells in opening.items() if each > top + 1]
        upper, lower = opening.get(top, []), opening.get(top + 1, [])
        if names := _stacked_names(upper, lower, below):
            rows = {top: upper, top + 1: lower}
            third = opening.get(top + 2, [])
            # Under two rows of headings, pandas gives the index's name a row of its own.
            if lower[0] != upper[0] and _is_index_name(third):
                return rows | {top + 2: third}, [third[0], *names[1:]]
            return rows, names
    return {number: opening[number]}, opening[number]


def _stacked_names(upper: list[str], lower: list[str], below: list[list[str]]) -> list[str] | None:
    """Return the columns' names if `upper` groups the headings in `lower`.

    A heading that several groups share becomes `group.heading`.

    >>> _stacked_names(["item", "a", "", "b", ""], ["", "label", "p", "label", "why"], [])
    ['item', 'a.label', 'p', 'b.label', 'why']
    """
    width = max(len(upper), len(lower))
    upper, lower = ([cell.strip() for cell in fitted(row, width)] for row in (upper, lower))
    # A merged cell is saved as its text and then blanks, or as its text again.
    spans = [
        i
        for i in range(width - 1)
        if upper[i] and upper[i + 1] in ("", upper[i]) and lower[i] and lower[i + 1]
    ]
    if not spans or extent(upper) <= 1 or not _are_headings(lower, below):
        return None
    # Or else a header lacks one heading, above a row whose values happen to be new.
    is_grouped = (
        lower[0] in ("", upper[0])
        or len(spans) > 1
        or upper[spans[0] + 1]
        or len(set(lower)) < width
        or not any(upper[:2])
    )
    if not is_grouped:
        return None
    groups: Iterable[str] = itertools.accumulate(upper, lambda left, cell: cell or left)
    n_uses = Counter(map(column_form, lower))
    names = [
        f"{group}.{cell}" if cell and group and n_uses[column_form(cell)] > 1 else cell or top
        for top, group, cell in zip(upper, groups, lower, strict=True)
    ]
    return names


def _are_headings(cells: list[str], below: list[list[str]]) -> bool:
    """Tell headings from answers, which are numbers or come again in their columns."""
    filled = [cell for cell in cells if cell]
    if not cells[0] and filled == [str(n) for n in range(1, len(filled) + 1)]:
        return True  # Numbered raters.
    rows = [row for row in below if fitted(row, len(cells)) != cells]
    return not any(
        as_number(cell) is not None or any(row[i : i + 1] == [cell] for row in rows)
        for i, cell in enumerate(cells)
        if cell
    )


def _is_index_name(cells: list[str]) -> bool:
    return extent(cells) == 1 and not any(map(str.isdigit, cells[0]))
