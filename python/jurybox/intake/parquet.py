"""Parquet files, and folders of them as Spark, Hive and pandas write them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from jurybox.errors import InputError
from jurybox.files import data_files
from jurybox.intake.sheet import Sheet
from jurybox.intake.typed import flattened, numbered

_BATCH_ROWS = 500_000
_NULL_KEY = "__HIVE_DEFAULT_PARTITION__"


def open_parquet(path: Path) -> Sheet:
    """Open a file, or a folder whose rows are numbered through its files in order of name.

    Each file is read by its own schema: pyarrow.dataset would go by the first file's, and would
    turn the key 007 into 7.
    """
    keys = {file: _partition_keys(file, path) for file in _parts(path)}
    columns = {file: _column_names(file) for file in keys}
    header = max(columns.values(), key=len).copy()
    header += dict.fromkeys(
        n for file in keys for n in (*columns[file], *keys[file]) if n not in header
    )

    def batches(names: list[str]) -> Iterator[list[pa.Array]]:
        for file, key in keys.items():
            stored = [name for name in names if name in columns[file]]
            with _readable(file), pq.ParquetFile(file) as opened:
                for batch in opened.iter_batches(_BATCH_ROWS, columns=stored):
                    table = flattened(pa.table(batch))
                    yield [
                        table[name].combine_chunks()
                        if name in stored
                        else pa.repeat(pa.scalar(key.get(name), pa.string()), len(batch))
                        for name in names
                    ]

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        with _readable(path):
            yield from numbered(batches([header[position] for position in positions]))

    return Sheet(path, header, read)


def _parts(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (
        (path / "_delta_log").exists()
        or (path / ".hoodie").exists()
        or any(path.glob("metadata/*.metadata.json"))
    ):
        raise InputError(
            f"{path}: this is a Delta, Hudi or Iceberg table, whose files include deleted rows. "
            "Export it as plain Parquet."
        )
    files = data_files(path)
    others = [file for file in files if not _is_parquet(file)]
    if len(others) == len(files):
        raise InputError(f"{path}: this is a folder with no Parquet files. Name the table's file.")
    if others:
        raise InputError(
            f"{others[0]}: this is not Parquet, unlike the other files in {path}. Move it out."
        )
    return files


def _is_parquet(file: Path) -> bool:
    with file.open("rb") as opened:
        return file.suffix.lower() in (".parquet", ".pq") or opened.read(4) == b"PAR1"


def _partition_keys(file: Path, folder: Path) -> dict[str, str | None]:
    pairs = (part.split("=", 1) for part in file.relative_to(folder).parent.parts if "=" in part)
    return {unquote(key): None if value == _NULL_KEY else unquote(value) for key, value in pairs}


def _column_names(file: Path) -> list[str]:
    with _readable(file):
        return list(flattened(pa.Table.from_batches([], pq.read_schema(file))).column_names)


@contextlib.contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(f"{path}: cannot be read as Parquet ({error}). Save it again.") from error
