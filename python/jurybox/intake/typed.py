"""Tables whose columns have types: Parquet files, and tables in memory."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from jurybox.errors import InputError
from jurybox.intake.sheet import BATCH_ROWS, Sheet


def as_text(column: pa.Array) -> pa.Array:
    """Return the values as they would be written in a CSV file."""
    return pc.cast(column, pa.string())


def open_parquet(path: Path) -> Sheet:
    def unreadable(error: Exception) -> InputError:
        return InputError(
            f"{path}: cannot be read as a table of plain values ({error}). Save it again."
        )

    try:
        header = pq.read_schema(path).names
    except pa.ArrowException as error:
        raise unreadable(error) from error

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        names = [header[position] for position in positions]
        try:
            with pq.ParquetFile(path) as file:
                batches = file.iter_batches(10 * BATCH_ROWS, columns=names)
                yield from _numbered([batch[name] for name in names] for batch in batches)
        except pa.ArrowException as error:
            raise unreadable(error) from error

    return Sheet(path, header, read)


def open_in_memory(name: str, table: Any) -> Sheet:
    """Open a DataFrame, whose named index counts as columns, or anything that Arrow can read."""
    if isinstance(table, pd.DataFrame):
        levels = [level for level in table.index.names if level and level not in table.columns]
        frame = table.reset_index(levels) if levels else table
        header, columns = list(map(str, frame.columns)), [cells for _, cells in frame.items()]
    else:
        try:
            arrow = pa.table(table)
        except (TypeError, ValueError, pa.ArrowException) as error:
            raise InputError(
                f"{name}: a {type(table).__name__} is not a table. Give a DataFrame, an Arrow table or a path."
            ) from error
        header, columns = arrow.column_names, arrow.columns

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        try:
            yield from _numbered([[_to_arrow(columns[position]) for position in positions]])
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
        # A column of objects may mix numbers with text, as answers often do.
        plain = cells.map(str, na_action="ignore") if cells.dtype == object else cells
        cells = pa.array(plain, from_pandas=True)
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _numbered(batches: Iterable[list[pa.Array]]) -> Iterator[list[pa.Array]]:
    n_read = 0
    for columns in batches:
        n_rows = len(columns[0]) if columns else 0
        yield [pa.array(n_read + 1 + np.arange(n_rows)), *map(as_text, columns)]
        n_read += n_rows
