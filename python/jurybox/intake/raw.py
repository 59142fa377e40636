"""Filling the `raw` tables that `dbt seed` would otherwise fill."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection, Error

from jurybox.engine.sql import quoted
from jurybox.errors import InputError
from jurybox.intake.dates import parse_dates
from jurybox.intake.formats import open_source
from jurybox.intake.sheet import ROW, Sheet, column_form, missing_column
from jurybox.intake.sources import Source, is_path
from jurybox.intake.typed import digest_of
from jurybox.intake.wide import lengthened
from jurybox.output.publish import sha256
from jurybox.study.keys import COLUMN_KEYS, Study


def load_study(connection: DuckDBPyConnection, study: Study, sources: Mapping[str, Source]) -> None:
    """Load the columns that `study` names. `sources` holds what each of its inputs' names stands for."""
    keys = {name: key for key in reversed(COLUMN_KEYS) for name in study.columns(key)}

    def open_all(paths: list[str], sheet_name: str | None, *more: str) -> dict[str, Sheet]:
        return {
            path: open_source(path, sources[path], [*keys, *more], study.encoding, sheet_name)
            for path in paths
        }

    judgments = open_all(study.judgments, study.sheet, *study.judge_columns)
    if study.judge_columns:
        judgments = {path: lengthened(sheet, study) for path, sheet in judgments.items()}
    items = open_all(study.items, study.items_sheet)
    judged = _found_in(judgments, keys)
    listed = [name for name in keys if name not in judged and name in _found_in(items, keys)]
    for name, key in keys.items():
        if name not in judged and name not in listed:
            raise missing_column([*judgments.values(), *items.values()], name, key)
    shared = [name for name in _found_in(items, study.item) if name in judged]
    if items and not shared:
        raise missing_column(list(items.values()), study.item[0], "item")

    corrections = open_all(study.gold_corrections, None, "item_id", "gold")

    connection.execute("create schema raw")
    load_table(connection, "raw.judgments", judgments, judged)
    load_table(connection, "raw.items", items, shared + listed)
    _load_corrections(connection, study, corrections)
    connection.execute(
        "create table raw.left_out (source_file varchar, source_row bigint, row_text varchar)"
    )
    sheets = (*judgments.items(), *items.items(), *corrections.items())
    if left_out := {(name, *row) for name, sheet in sheets for row in sheet.left_out.items()}:
        connection.executemany("insert into raw.left_out values (?, ?, ?)", sorted(left_out))
    if study.time:
        _standardise_times(
            connection, "raw.judgments" if study.time in judged else "raw.items", study
        )


def _load_corrections(
    connection: DuckDBPyConnection, study: Study, sheets: Mapping[str, Sheet]
) -> None:
    """Each file may name its item and gold as the study does, or as `item_id` and `gold`."""
    own_gold = study.columns("gold") if len(study.columns("gold")) == 1 else []
    drawn = ["label_probability", "label_round"]
    load_table(connection, "raw.gold_corrections", {}, [*study.item, "item_id", "gold", *drawn])
    for name, sheet in sheets.items():
        one = {name: sheet}
        has_parts = _found_in(one, study.item) == study.item
        item = study.item + _found_in(one, ["item_id"]) if has_parts else ["item_id"]
        (gold,) = _found_in(one, own_gold) or ["gold"]
        load_table(connection, "raw.one_file", one, [*item, gold, *_found_in(one, drawn)])
        connection.execute(
            f"insert into raw.gold_corrections by name select * rename ({quoted(gold)} as "
            "gold) from raw.one_file; "
            "drop table raw.one_file"
        )


def _standardise_times(connection: DuckDBPyConnection, table: str, study: Study) -> None:
    """Rewrite dates in the ISO form that staging reads. A column of plain numbers is an order already."""
    column = quoted(study.columns("time")[0])
    cells = connection.execute(
        f"select trim({column}), min(_source_file), arg_min({ROW}, (_source_file, {ROW})) as first_row "
        f"from {table} where trim({column}) <> '' group by all order by first_row"
    ).fetchall()
    if all(re.fullmatch(r"-?\d+([.,]\d+)?", text) for text, *_ in cells):
        return
    places = {text: f"{file}, row {row}" for text, file, row in cells}
    moments = parse_dates(places, study.day_first, "`day_first: true` or `false`")
    iso = pa.table(
        {"_typed": list(moments), "_iso": [moment.isoformat() for moment in moments.values()]}
    )
    connection.register("times", iso)
    connection.execute(
        f"update {table} set {column} = _iso from times where trim({column}) = _typed"
    )


def load_batch(
    connection: DuckDBPyConnection,
    table: str,
    study: Study,
    batch: Source,
    columns: dict[str, list[str]],
    optional_columns: Collection[str],
    optional_judges: Collection[str],
) -> dict[int, str]:
    """Load a new batch of the study's judgments. `columns` holds the names needed, by study key.

    Returns the text of the totals and notes that were left out, by row.
    """
    keys = {name: key for key, names in columns.items() for name in names}
    path = str(batch) if is_path(batch) else "the batch"
    sheet = open_source(path, batch, [*keys, *study.judge_columns], study.encoding, study.sheet)
    if study.judge_columns:
        sheet = lengthened(sheet, study, optional_judges)
    for name, key in keys.items():
        if sheet.find(name) is None:
            raise missing_column([sheet], name, key)
    load_table(
        connection, table, {path: sheet}, [*keys, *_found_in({path: sheet}, optional_columns)]
    )
    if not connection.execute(f"from {table} limit 1").fetchall():
        raise InputError(f"{path}: there are no judgments. Add rows below the header.")
    return sheet.left_out


def load_table(
    connection: DuckDBPyConnection, table: str, sheets: Mapping[str, Sheet], columns: list[str]
) -> None:
    """Create `table` from `columns` of each sheet. The sheets' keys name them in messages."""
    names = list({column_form(name): name for name in columns}.values())
    schema = pa.schema({ROW: pa.int64()} | dict.fromkeys(names, pa.string()))
    connection.register("file_rows", schema.empty_table())
    connection.execute(
        f"create or replace table {table} as select *, '' as _source_file, '' as _source_sha256 from file_rows"
    )
    for name, sheet in sheets.items():
        positions = _positions(sheet, names)
        digest = sha256(sheet.path) if isinstance(sheet.path, Path) else digest_of(sheet, positions)
        failures: list[BaseException] = []
        batches = _record_batches(sheet, positions, schema, failures)
        connection.register("file_rows", pa.RecordBatchReader.from_batches(schema, batches))
        try:
            connection.execute(f"insert into {table} select *, ?, ? from file_rows", [name, digest])
        except Error:
            # DuckDB turns the reader's exception into a string inside one of its own.
            if failures:
                raise failures[0] from None
            raise
    connection.unregister("file_rows")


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
