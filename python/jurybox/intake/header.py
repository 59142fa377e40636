"""Finding the header among a table's opening rows."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from jurybox.intake.sheet import column_form, is_empty

# A header is looked for this far down, below any title.
HEADER_ROWS = 50
# What a study calls a first column with no heading, as pandas and R write their row names.
FIRST_COLUMN = "first_column"


class Header(NamedTuple):
    """A row that may be the header. `score` starts with the number of expected names in it."""

    score: tuple[int, ...]
    number: int
    cells: list[str]


def best_header(opening: dict[int, list[str]], expected: Iterable[str]) -> Header:
    """Return the first of the numbered rows with the most `expected` names, or else a header's shape.

    That shape is a mostly filled row, as wide as the others, whose cells no other row repeats.
    """
    wanted = set(map(column_form, expected))
    filled = {
        number: {(i, column_form(cell)) for i, cell in enumerate(cells) if cell.strip()}
        for number, cells in opening.items()
    }
    most_filled = max(map(len, filled.values()))
    n_of_width = Counter(map(len, opening.values()))
    n_uses = Counter(cell for row in set(map(frozenset, filled.values())) for cell in row)

    def score(number: int) -> tuple[int, ...]:
        names, width = filled[number], len(opening[number])
        if n_expected := len(wanted.intersection(name for _, name in names)):
            return n_expected, len(names)
        if len(names) <= max(1, most_filled / 2):
            return 0, False, len(names)
        is_unique = all(n_uses[cell] == 1 for cell in names)
        has_row_below = not is_empty(opening.get(number + 1, []))
        return 0, True, n_of_width[width], is_unique, width, has_row_below and is_unique

    best = max(opening, key=score)
    return Header(score(best), best, opening[best])


def column_names(header: Header, opening: dict[int, list[str]]) -> list[str]:
    """Return the header's cells, with a name for a first column that has values but no heading."""
    below = (cells for number, cells in opening.items() if number > header.number)
    if is_empty(header.cells[:1]) and not all(is_empty(cells[:1]) for cells in below):
        return [FIRST_COLUMN, *header.cells[1:]]
    return header.cells
