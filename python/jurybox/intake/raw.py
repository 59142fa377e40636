"""Filling the `raw` tables that `dbt seed` would otherwise fill."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection, Error

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import ROW, Sheet, column_key
from jurybox.publish import sha256
from jurybox.study import COLUMN_KEYS, Study


def load_study(connection: DuckDBPyConnection, study: Study, folder: Path) -> None:
    """Load the columns that `study` names from its files, whose paths start at `folder`."""
    keys = {name: key for key in reversed(COLUMN_KEYS) for name in study.columns(key)}

    def open_all(paths: list[str], *more: str) -> dict[str, Sheet]:
        return {path: open_sheet(folder / path, [*keys, *more]) for path in paths}

    judgments, items = open_all(study.judgments), open_all(study.items)
    judged = _found_in(judgments, keys)
    listed = [name for name in keys if name not in judged and name in _found_in(items, keys)]
    for name, key in keys.items():
        if name not in judged and name not in listed:
            raise missing_column([*judgments.values(), *items.values()], name, key)
    shared = [name for name in _found_in(items, study.item) if name in judged]
    if items and not shared:
        raise missing_column(list(items.values()), study.item[0], "item")

    corrections = open_all(study.gold_corrections, "item_id", "gold")
    corrected = study.item if _found_in(corrections, study.item) == study.item else ["item_id"]
    gold = _found_in(corrections, study.columns("gold")) or ["gold"]

    connection.execute("create schema raw")
    load_table(connection, "raw.judgments", judgments, judged)
    load_table(connection, "raw.items", items, shared + listed)
    load_table(connection, "raw.gold_corrections", corrections, corrected + gold)


def load_batch(
    connection: DuckDBPyConnection,
    table: str,
    study: Study,
    path: Path,
    columns: dict[str, list[str]],
) -> None:
    """Load a new batch of the study's judgments. `columns` holds the names needed, by study key."""
    keys = {name: key for key, names in columns.items() for name in names}
    sheet = open_sheet(path, list(keys))
    for name, key in keys.items():
        if sheet.find(name) is None:
            raise missing_column([sheet], name, key)
    load_table(connection, table, {str(path): sheet}, list(keys))
    if not connection.execute(f"from {table} limit 1").fetchall():
        raise InputError(f"{path}: there are no judgments. Add rows below the header.")


def load_table(
    connection: DuckDBPyConnection, table: str, sheets: Mapping[str, Sheet], columns: list[str]
) -> None:
    """Create `table` from `columns` of each sheet. The sheets' keys name them in messages."""
    names = list({column_key(name): name for name in columns}.values())
    schema = pa.schema({ROW: pa.int64()} | dict.fromkeys(names, pa.string()))
    connection.register("file_rows", schema.empty_table())
    connection.execute(
        f"create table {table} as select *, '' as _source_file, '' as _source_sha256 from file_rows"
    )
    for name, sheet in sheets.items():
        digest = sha256(sheet.path)
        failures: list[BaseException] = []
        batches = _record_batches(sheet, _positions(sheet, names), schema, failures)
        connection.register("file_rows", pa.RecordBatchReader.from_batches(schema, batches))
        try:
            connection.execute(f"insert into {table} select *, ?, ? from file_rows", [name, digest])
        except Error:
            # DuckDB turns the reader's exception into a string inside one of its own.
            if failures:
                raise failures[0] from None
            raise
    connection.unregister("file_rows")


def missing_column(sheets: Sequence[Sheet], name: str, key: str | None = None) -> InputError:
    """Return the error for a column that none of `sheets` has."""
    known = list(dict.fromkeys(c.strip() for sheet in sheets for c in sheet.header if c.strip()))
    files = " and ".join(str(sheet.path) for sheet in sheets)
    named_by = f", which the study's `{key}` names" if key else ""
    return InputError(
        f"{files}: there is no column `{name}`{named_by}.{did_you_mean(name, known)} "
        f"The columns are: {', '.join(known)[:500]}. Add the column or correct its name."
    )


def _found_in(sheets: Mapping[str, Sheet], names: Iterable[str]) -> list[str]:
    return [name for name in names if any(s.find(name) is not None for s in sheets.values())]


def _positions(sheet: Sheet, names: list[str]) -> list[int]:
    positions = []
    for name in names:
        if (position := sheet.find(name)) is None:
            raise missing_column([sheet], name)
        positions.append(position)
    return positions


def _record_batches(
    sheet: Sheet, positions: list[int], schema: pa.Schema, failures: list[BaseException]
) -> Iterator[pa.RecordBatch]:
    try:
        for arrays in sheet.read(positions):
            yield pa.record_batch(arrays, schema=schema)
    except BaseException as error:
        failures.append(error)
        raise
