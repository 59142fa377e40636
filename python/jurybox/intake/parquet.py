"""Parquet files."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from jurybox.errors import InputError
from jurybox.intake.sheet import BATCH_ROWS, Sheet


def open_parquet(path: Path) -> Sheet:
    """Open a Parquet file, whose values are read as they would be written in a CSV file."""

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
        n_read = 0
        try:
            with pq.ParquetFile(path) as file:
                for batch in file.iter_batches(10 * BATCH_ROWS, columns=names):
                    numbers = pa.array(n_read + 1 + np.arange(batch.num_rows))
                    yield [numbers, *(pc.cast(batch[name], pa.string()) for name in names)]
                    n_read += batch.num_rows
        except pa.ArrowException as error:
            raise unreadable(error) from error

    return Sheet(path, header, read)
