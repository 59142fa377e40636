"""Filling the `raw` tables that `dbt seed` would otherwise fill."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import astuple
from operator import attrgetter
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection, Error, connect

from jurybox.errors import InputError
from jurybox.files import sha256
from jurybox.intake.dates import parse_dates
from jurybox.intake.formats import open_source
from jurybox.intake.one_criterion import keep_criterion
from jurybox.intake.sheet import ROW, Sheet, column_form, missing_column
from jurybox.intake.skipping import row_problems
from jurybox.intake.sources import Source, is_path
from jurybox.intake.typed import digest_of
from jurybox.sql import macros, quoted
from jurybox.study.keys import COLUMN_KEYS, Study
from jurybox.study.problems import error_message, is_error


def load_study(connection: DuckDBPyConnection, study: Study, sources: Mapping[str, Source]) -> None:
    """Load the columns that `study` names. `sources` holds what each of its inputs' names stands for."""
    keys = {name: key for key in reversed(COLUMN_KEYS) for name in study.columns(key)}

    def open_all(key: str, sheet_name: str | None, *more: str) -> dict[str, Sheet]:
        return {
            path: open_source(
                path,
                sources[path],
                [*keys, *more],
                study.encoding,
                sheet_name,
                study.rows_to_skip(key, path),
            )
            for path in study.columns(key)
        }

    judgments = open_all("judgments", study.sheet, *study.judge_columns)
    items = open_all("items", study.items_sheet)
    judged = [name for name in keys if _is_made(study, name) or _found_in(judgments, [name])]
    listed = [name for name in keys if name not in judged and name in _found_in(items, keys)]
    for name, key in keys.items():
        if name not in judged and name not in listed:
            raise missing_column([*judgments.values(), *items.values()], name, key)
    shared = [name for name in _found_in(items, study.item) if name in judged]
    if items and not shared:
        raise missing_column(list(items.values()), study.item[0], "item")

    corrections = open_all("gold_corrections", None, "item_id", "gold")

    connection.execute("create schema raw")
    _load_judgments(connection, "raw.judgments", judgments, judged + _marks(judgments), study)
    filters = _found_in(items, [*study.where, *study.columns("latest")])
    load_table(connection, "raw.items", items, shared + listed + filters)
    _load_corrections(connection, study, corrections)
    if study.criterion and study.criterion_name:
        keep_criterion(connection, study, judged, listed + filters, shared)
    inputs = {"judgments": judgments, "items": items, "gold_corrections": corrections}
    _account_for_rows(connection, study, inputs)
    for table, names in {"raw.judgments": judged, "raw.items": listed + filters}.items():
        for name in {*study.columns("time"), *study.columns("latest")}.intersection(names):
            _standardise_times(connection, table, name, study)


def _marks(sheets: Mapping[str, Sheet]) -> list[str]:
    """Return the columns of every sheet that may mark failures, so that the checks see those left unused."""
    counts = [Counter(map(column_form, sheet.header)) for sheet in sheets.values()]
    names = [name for name in counts[0] if all(each[name] == 1 for each in counts)]
    query = f"select name from unnest(?::varchar[]) as names (name) where {macros().mark_kind('name')} is not null"
    with connect() as connection:
        return [name for (name,) in connection.execute(query, [names]).fetchall()]


def _account_for_rows(
    connection: DuckDBPyConnection, study: Study, inputs: Mapping[str, Mapping[str, Sheet]]
) -> None:
    """List the skipped rows. A doubtful one stops the build here, where staging would blame its cells."""
    problems = [
        problem
        for key, sheets in inputs.items()
        for name, sheet in sheets.items()
        for problem in row_problems(study, key, name, sheet.left_out, sheet.suspects)
    ]
    errors = [
        error_message(rule, name, {row.source_row: row.example for row in rows})
        for (rule, name), rows in itertools.groupby(problems, attrgetter("rule", "source_file"))
        if is_error(rule)
    ]
    if errors:
        raise InputError("\n".join(errors))
    connection.execute(
        "create table raw.left_out (rule varchar, source_file varchar, source_row bigint, row_text varchar)"
    )
    if problems:
        connection.executemany(
            "insert into raw.left_out values (?, ?, ?, ?)", list(map(astuple, problems))
        )


def _load_corrections(
    connection: DuckDBPyConnection, study: Study, sheets: Mapping[str, Sheet]
) -> None:
    """Each file may name its item and gold as the study does, or as `item_id` and `gold`."""
    own_gold = study.columns("gold") if len(study.columns("gold")) == 1 else []
    drawn = ["label_probability", "label_round", "label_origin", "exact_id"]
    load_table(connection, "raw.gold_corrections", {}, [*study.item, "item_id", "gold", *drawn])
    for name, sheet in sheets.items():
        one = {name: sheet}
        has_parts = _found_in(one, study.item) == study.item
        item = study.item + _found_in(one, ["item_id"]) if has_parts else ["item_id"]
        (gold,) = _found_in(one, own_gold) or ["gold"]
        load_own_rows(connection, "raw.one_file", one, [*item, gold, *_found_in(one, drawn)], study)
        connection.execute(
            f"insert into raw.gold_corrections by name select * rename ({quoted(gold)} as "
            "gold) from raw.one_file; "
            "drop table raw.one_file"
        )


def _standardise_times(connection: DuckDBPyConnection, table: str, name: str, study: Study) -> None:
    """Rewrite dates in the ISO form that staging reads. A column of plain numbers is an order already."""
    column = quoted(name)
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
) -> None:
    """Load a new batch of the study's judgments. `columns` holds the names needed, by study key.

    Every row is loaded: the study's `skip_rows` numbers the rows of other files.
    """
    keys = {name: key for key, names in columns.items() for name in names}
    path = str(batch) if is_path(batch) else "the batch"
    sheet = open_source(
        path, batch, [*keys, *study.judge_columns], study.encoding, study.sheet, skip_rows=()
    )
    for name, key in keys.items():
        if not _is_made(study, name) and sheet.find(name) is None:
            raise missing_column([sheet], name, key)
    names = [*keys, *_found_in({path: sheet}, optional_columns)]
    _load_judgments(connection, table, {path: sheet}, names, study, optional_judges)
    if study.latest in names:
        _standardise_times(connection, table, str(study.latest), study)
    if not connection.execute(f"from {table} limit 1").fetchall():
        raise InputError(f"{path}: there are no judgments. Add rows below the header.")


def _made(study: Study) -> list[str]:
    """Return the names that a wide file's judges and answers get once each has a row."""
    names = [*study.judge, *study.columns("label"), *study.columns("correct")]
    return names if study.judge_columns else []


def _is_made(study: Study, name: str) -> bool:
    return column_form(name) in map(column_form, _made(study))


def _load_judgments(
    connection: DuckDBPyConnection,
    table: str,
    sheets: Mapping[str, Sheet],
    columns: list[str],
    study: Study,
    optional: Collection[str] = (),
) -> None:
    """Create `table` with a row for each answer, whether the sheets are long or wide.

    The `optional` judges were not asked where their cell is blank or their column is missing.
    """
    for sheet, name in itertools.product(sheets.values(), study.judge_columns):
        if name not in optional and sheet.find(name) is None:
            raise missing_column([sheet], name, "judge_columns")
    judges = _found_in(sheets, study.judge_columns)
    kept = list({column_form(n): n for n in columns if not _is_made(study, n)}.values())
    load_table(connection, table, sheets, kept + judges)
    if judges:
        may_be_blank = judges if study.skip_blanks else optional
        rows = macros().lengthened(table, kept, _made(study), judges, judges, may_be_blank)
        connection.execute(f"create or replace table {table} as {rows}")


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


def criterion_column(sheet: Sheet, study: Study) -> str | None:
    """Return the column of a file of labels or routes that says which criterion a row is about."""
    names = [*study.columns("criterion"), "criterion"] if study.criteria else []
    return next((name for name in names if sheet.find(name) is not None), None)


def load_own_rows(
    connection: DuckDBPyConnection,
    table: str,
    sheets: Mapping[str, Sheet],
    columns: list[str],
    study: Study,
) -> None:
    """As `load_table`, for one file of labels or routes, less the rows that are about another criterion."""
    ((name, sheet),) = sheets.items()
    if not (column := criterion_column(sheet, study)):
        load_table(connection, table, sheets, columns)
        return
    load_table(connection, table, sheets, [*columns, column])
    sql = macros()
    cell = sql.unescaped(sql.clean_text(quoted(column)))
    if blank := connection.execute(f"select {ROW} from {table} where {cell} is null").fetchone():
        raise InputError(f"{name}, row {blank[0]}: the criterion is blank. Fill it in.")
    connection.execute(
        f"delete from {table} where not {sql.has_value(cell, [study.criterion_name])}"
    )
    if column_form(column) not in map(column_form, columns):
        connection.execute(f"alter table {table} drop column {quoted(column)}")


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
