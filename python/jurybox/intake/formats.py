"""Which reader a file needs."""

from collections.abc import Collection, Sequence
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.delimited import open_delimited
from jurybox.intake.json_records import open_json
from jurybox.intake.parquet import open_parquet
from jurybox.intake.sheet import Sheet
from jurybox.intake.skipping import without_rows
from jurybox.intake.sources import Source, is_path
from jurybox.intake.typed import open_in_memory
from jurybox.intake.workbook import open_workbook


def open_source(
    name: str,
    source: Source,
    expected: Sequence[str],
    encoding: str | None,
    sheet_name: str | None,
    skip_rows: Collection[int] | None,
) -> Sheet:
    """Open a file, or a table in memory that messages will call `name`."""
    if is_path(source):
        return open_sheet(Path(source), expected, encoding, sheet_name, skip_rows)
    return without_rows(open_in_memory(name, source), skip_rows)


def open_sheet(
    path: Path,
    expected: Sequence[str],
    encoding: str | None = None,
    sheet_name: str | None = None,
    skip_rows: Collection[int] | None = None,
) -> Sheet:
    """Open a table by its file name's ending. `expected` names columns that it may have.

    Only `skip_rows` are passed over. The caller answers for the sheet's suspects.
    """
    if path.is_dir():
        return without_rows(open_parquet(path), skip_rows)
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the path.")
    match Path(path.name.lower().removesuffix(".gz")).suffix:
        case ".parquet" | ".pq":
            return without_rows(open_parquet(path), skip_rows)
        case ".xlsx" | ".xlsm":
            return open_workbook(path, expected, sheet_name, skip_rows or ())
        case ".jsonl" | ".ndjson" | ".json":
            return without_rows(open_json(path, encoding), skip_rows)
        case ".xls" | ".ods" | ".numbers" | ".zip" | ".eval" as ending:
            raise InputError(
                f"{path}: {ending} files are not read. Save it as CSV or .xlsx, or for an evaluation "
                "tool's log use `jurybox import`."
            )
    return open_delimited(path, expected, encoding, skip_rows or ())
