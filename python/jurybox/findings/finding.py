"""A finding, and how its numbers are written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from jurybox.results.row import Row

MAX_TABLE_ROWS = 12
R = TypeVar("R")


@dataclass(frozen=True)
class Finding:
    """One part of the findings. `mart` is the table that holds the rest.

    `answers` holds its lines of the opening summary, by the reader's question. A finding that
    `is_detail` is left out of the terminal, and one that `leads` opens the summary.
    """

    key: str
    title: str
    mart: str
    sentences: list[str]
    table: list[dict[str, str]] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    is_detail: bool = False
    leads: bool = False


def percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate:.1%}"


def whole_percent(rate: float) -> str:
    """Round for the summary, but never to all or nothing.

    >>> whole_percent(0.872), whole_percent(0.997)
    ('87%', '99.7%')
    """
    return percent(rate) if 0 < rate < 0.01 or 0.99 < rate < 1 else f"{rate:.0%}"


def cut_off(threshold: float) -> str:
    """Write a threshold with all its digits.

    >>> cut_off(0.9), cut_off(0.99973)
    ('90%', '99.973%')
    """
    return f"{100 * threshold:.10g}%"


def points(difference: float | None) -> str:
    """Write a difference of rates in percentage points."""
    return "n/a" if difference is None else f"{100 * difference:+z.1f}"


def size_in_points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"


def decimal(number: float | None) -> str:
    return "n/a" if number is None else f"{number:z.2f}"


def p_value(p: float) -> str:
    return "under 0.001" if p < 0.001 else f"{p:.3f}"


def ends(row: Row, name: str) -> tuple[float, float, float]:
    return getattr(row, name), getattr(row, f"{name}_low"), getattr(row, f"{name}_high")


def rate_with_interval(row: Row, name: str) -> str:
    value, low, high = ends(row, name)
    return "n/a" if value is None else f"{percent(value)} ({100 * low:.1f} to {100 * high:.1f})"


def points_with_interval(row: Row, name: str, unit: str = " points") -> str:
    value, low, high = ends(row, name)
    return "n/a" if value is None else f"{points(value)}{unit} ({points(low)} to {points(high)})"


def decimal_with_interval(row: Row, name: str) -> str:
    value, low, high = ends(row, name)
    return decimal(value) + ("" if low is None else f" ({decimal(low)} to {decimal(high)})")


def roughly(number: int) -> int:
    """Round a forecast to two digits.

    >>> roughly(1742), roughly(13)
    (1700, 13)
    """
    return round(number, min(0, 2 - len(str(number))))


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def count(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> count(1, "judge"), count(1200, "item")
    ('1 judge', '1,200 items')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Sequence[str], most: int = 8, joint: str = "and") -> str:
    """Join names as in a sentence.

    >>> listing(["a", "b", "c"]), listing(["a", "b", "c"], most=1)
    ('a, b and c', 'a and 2 more')
    """
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def rows_left_out(rows: Sequence[object], most: int = MAX_TABLE_ROWS, which: str = "") -> list[str]:
    """Say that a table is cut short, and `which` rows it keeps if not simply the first."""
    if len(rows) <= most:
        return []
    shown = f"{most} of {len(rows):,} rows"
    return [
        f"The table shows {shown}: {which}." if which else f"The table shows the first {shown}."
    ]


def highest(rows: Sequence[R], key: Callable[[R], float], most: int = MAX_TABLE_ROWS) -> list[R]:
    """Keep the rows with the highest `key`, in the order in which they came.

    >>> highest([3, -9, 1, 5], abs, 2)
    [-9, 5]
    """
    places = sorted(range(len(rows)), key=lambda place: -key(rows[place]))
    return [rows[place] for place in sorted(places[:most])]


def without_constant_columns(table: list[dict[str, str]], *names: str) -> list[dict[str, str]]:
    """Drop those of the named columns that say the same in every row."""
    dropped = {name for name in names if len({row.get(name) for row in table}) == 1}
    return [{name: cell for name, cell in row.items() if name not in dropped} for row in table]
