"""Which reader a file needs."""

from collections.abc import Sequence
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.delimited import open_delimited
from jurybox.intake.parquet import open_parquet
from jurybox.intake.sheet import Sheet


def open_sheet(path: Path, expected: Sequence[str], encoding: str | None = None) -> Sheet:
    """Open a table by its file name's ending. `expected` names columns that it may have."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the path.")
    if path.suffix.lower() in (".parquet", ".pq"):
        return open_parquet(path)
    return open_delimited(path, expected, encoding)
