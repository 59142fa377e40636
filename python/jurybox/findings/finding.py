"""A finding, and how its numbers are written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from jurybox.results.file import ResultsFile

MAX_TABLE_ROWS = 12


@dataclass(frozen=True)
class Finding:
    """One section of the findings. `mart` is the table that holds the rest."""

    key: str
    title: str
    mart: str
    sentences: list[str]
    table: list[dict[str, str]] = field(default_factory=list)


def percent(rate: float | None) -> str:
    return "n/a" if rate is None else f"{rate:.1%}"


def points(difference: float | None) -> str:
    """Write a difference of rates in percentage points."""
    return "n/a" if difference is None else f"{100 * difference:+z.1f}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def rate_with_interval(row: Any, name: str) -> str:
    value, low, high = (getattr(row, name + end) for end in ("", "_low", "_high"))
    return "n/a" if value is None else f"{percent(value)} [{100 * low:.1f}, {100 * high:.1f}]"


def points_with_interval(row: Any, name: str, unit: str = " points") -> str:
    value, low, high = (getattr(row, name + end) for end in ("", "_low", "_high"))
    return "n/a" if value is None else f"{points(value)}{unit} [{points(low)}, {points(high)}]"


def under(results: ResultsFile, condition: str, form: str = " under {}") -> str:
    """Name a condition in `form`, unless it is the only one."""
    return form.format(condition) if results.info.n_conditions > 1 else ""


def judge_name(results: ResultsFile, judge: str) -> str:
    """Name a judge, unless it is the stand-in of a study with no `judge` column."""
    return judge if results.study.judge else "the judge"


def capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def count(number: int, noun: str) -> str:
    """Write a number with its noun.

    >>> count(1, "judge"), count(1200, "item")
    ('1 judge', '1,200 items')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Sequence[str], most: int = 8) -> str:
    """Join names as in a sentence.

    >>> listing(["a", "b", "c"]), listing(["a", "b", "c"], most=1)
    ('a, b and c', 'a and 2 more')
    """
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
