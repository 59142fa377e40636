"""Which reader a file needs."""

from collections.abc import Sequence
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.delimited import open_delimited
from jurybox.intake.json_records import open_json
from jurybox.intake.parquet import open_parquet
from jurybox.intake.sheet import Sheet
from jurybox.intake.sources import Source, is_path
from jurybox.intake.typed import open_in_memory
from jurybox.intake.workbook import open_workbook


def open_source(
    name: str, source: Source, expected: Sequence[str], encoding: str | None, sheet_name: str | None
) -> Sheet:
    """Open a file, or a table in memory that messages will call `name`."""
    if is_path(source):
        return open_sheet(Path(source), expected, encoding, sheet_name)
    return open_in_memory(name, source)


def open_sheet(
    path: Path, expected: Sequence[str], encoding: str | None = None, sheet_name: str | None = None
) -> Sheet:
    """Open a table by its file name's ending. `expected` names columns that it may have."""
    if path.is_dir():
        return open_parquet(path)
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the path.")
    match Path(path.name.lower().removesuffix(".gz")).suffix:
        case ".parquet" | ".pq":
            return open_parquet(path)
        case ".xlsx" | ".xlsm":
            return open_workbook(path, expected, sheet_name)
        case ".jsonl" | ".ndjson" | ".json":
            return open_json(path, encoding)
        case ".xls" | ".ods" | ".numbers" | ".zip" | ".eval" as ending:
            raise InputError(
                f"{path}: {ending} files are not read. Save it as CSV or .xlsx, or for an evaluation "
                "tool's log use `jurybox import`."
            )
    return open_delimited(path, expected, encoding)
