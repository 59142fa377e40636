"""Tables whose columns have types: DataFrames and Arrow tables."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.sheet import Sheet
from jurybox.intake.spelling import as_text, spelled


def flattened(table: pa.Table) -> pa.Table:
    """Make a column `outer.inner` of each nested field."""
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def open_in_memory(name: str, table: Any) -> Sheet:
    """Open a DataFrame, whose named index counts as columns, or anything that Arrow can read."""
    if isinstance(table, pd.DataFrame):
        levels = [level for level in table.index.names if level and level not in table.columns]
        frame = table.reset_index(levels) if levels else table
        header, columns = list(map(str, frame.columns)), [cells for _, cells in frame.items()]
    else:
        try:
            arrow = flattened(pa.table(table))
        except (TypeError, ValueError, pa.ArrowException) as error:
            raise InputError(
                f"{name}: a {type(table).__name__} is not a table. Give a DataFrame, an Arrow table or a path."
            ) from error
        header, columns = arrow.column_names, arrow.columns

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        try:
            yield from numbered([[_to_arrow(columns[position]) for position in positions]])
        except pa.ArrowException as error:
            raise InputError(
                f"{name}: cannot be read as a table of plain values ({error})."
            ) from error

    return Sheet(name, header, read)


def digest_of(sheet: Sheet, positions: list[int]) -> str:
    """Return the SHA-256 of these columns, for a table that has no file to hash."""
    digest = hashlib.sha256()
    for arrays in sheet.read(positions):
        for cells in arrays[1:]:
            digest.update(pd.util.hash_pandas_object(cells.to_pandas(), index=False).to_numpy())
    return digest.hexdigest()


def _to_arrow(cells: Any) -> pa.Array:
    if isinstance(cells, pd.Series):
        kind = cells.cat.categories.dtype if cells.dtype == "category" else cells.dtype
        # Arrow would give a period's ordinal and an interval's ends.
        if isinstance(kind, pd.PeriodDtype | pd.IntervalDtype):
            cells = cells.astype(object)
        # A column of objects may mix numbers with text, as answers often do.
        plain = cells.map(spelled, na_action="ignore") if cells.dtype == object else cells
        cells = pa.array(plain, from_pandas=True)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def numbered(batches: Iterable[list[pa.Array]]) -> Iterator[list[pa.Array]]:
    """Turn batches of typed columns into those that `Sheet.read` yields."""
    n_read = 0
    for columns in batches:
        n_rows = len(columns[0]) if columns else 0
        yield [pa.array(n_read + 1 + np.arange(n_rows)), *map(as_text, columns)]
        n_read += n_rows
