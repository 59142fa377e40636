"""Rows whose columns mypy knows."""

from typing import Any, ClassVar


class Row:
    """A row of a query. A subclass lists the columns, any of which may be null where SQL allows it."""

    def __init__(self, **cells: Any) -> None:
        vars(self).update(cells)


class MartRow(Row):
    """A row of the mart that `mart` names."""

    mart: ClassVar[str]

    def __init_subclass__(cls, mart: str = "") -> None:
        cls.mart = mart or cls.mart
