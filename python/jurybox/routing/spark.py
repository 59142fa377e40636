"""Routing on Apache Spark, for batches too large for one machine.

The query is the one that DuckDB runs, transpiled. Only the policy's small tables, the audit's sums and
a sample of items with the labelled ones pass through the driver. Java matches patterns and lowers letters by
other rules than DuckDB, so the executors hand those calls to DuckDB itself.
"""

import hashlib
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import sqlglot
from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession, functions, types
from pyspark.sql.pandas.types import from_arrow_schema
from sqlglot import exp

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.sheet import column_form
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import (
    BATCH,
    POLICY_TABLES,
    batch_columns,
    blank_item_test,
    optional_columns,
)
from jurybox.sql import macros, quoted

_FOOTER_BYTES = 16_000_000


def start_spark(master: str | None, options: Mapping[str, str]) -> SparkSession:
    """Return a session. Without `master` it is the one that Spark's own configuration names."""
    # In a zone with summer time, a timestamp's text would put one hour of the year out of order.
    options = {"spark.sql.session.timeZone": "UTC", **options}
    builder = SparkSession.builder.appName("jurybox route").config(map=options)
    return (builder.master(master) if master else builder).getOrCreate()


class SparkEngine:
    """A batch in Parquet data or a catalog table."""

    def __init__(
        self, spark: SparkSession, results: ResultsFile, source: str, *, is_table: bool
    ) -> None:
        self._spark = spark
        columns = batch_columns(results)
        try:
            batch = spark.read.table(source) if is_table else _read_parquet(spark, source)
            needed = {name for names in columns.values() for name in names}
            batch = _as_text(batch, source, needed, optional_columns(results.study))
            batch.createOrReplaceTempView(BATCH)
        except AnalysisException as error:
            raise InputError(f"{source}: Spark cannot read it. {error.getMessage()}") from error
        if not _run(spark, f"select 1 from {BATCH} where {blank_item_test(columns)}").isEmpty():
            raise InputError(
                f"{source}: in some rows the item is blank. Fill it in or leave those rows out."
            )
        self.columns: list[str] = batch.columns
        if results.study.latest in self.columns:
            self._check_times(source, str(results.study.latest))
        self.policy = {name: f"jurybox_{name}" for name in POLICY_TABLES}
        for name, view in self.policy.items():
            self.keep(view, results.connection.sql(f"from {results.stored(name)}").to_arrow_table())

    def _check_times(self, source: str, name: str) -> None:
        """Other spellings of a date are read only by `route`, which sees them all at once."""
        self.define("jurybox_time", macros().to_time(macros().clean_text("text")), "double")
        query = (
            f"select {quoted(name)} from {BATCH} "
            f"where jurybox_time({quoted(name)}) is null and regexp_matches({quoted(name)}, '[0-9]') limit 1"
        )
        for (text,) in _run(self._spark, query).collect():
            raise InputError(
                f"{source}: Spark cannot read `{text}` in `{name}` as a time, so the latest answer is not "
                "known. Store the column as a timestamp, or write it year first, as in 2025-03-02 10:00."
            )

    def rows(self, query: str) -> pa.Table:
        return _run(self._spark, query).toArrow()

    def keep(self, name: str, rows: str | pa.Table) -> None:
        if isinstance(rows, str):
            # The audit reads it several times. Unlike a cache, this also spares each query its long plan.
            frame = _run(self._spark, rows).localCheckpoint()
        else:
            frame = self._spark.createDataFrame(rows).hint("broadcast")
        frame.createOrReplaceTempView(name)

    def define(self, name: str, expression: str, kind: str) -> None:
        self._spark.udf.register(name, _in_duckdb(expression, kind))

    def write(self, query: str, out: str) -> None:
        """Write the query's rows to a new Parquet folder."""
        try:
            _run(self._spark, query).write.parquet(out)
        except AnalysisException as error:
            if error.getCondition() != "PATH_ALREADY_EXISTS":
                raise
            raise InputError(
                f"{out}: the path exists, and was left alone. Give --out a new one."
            ) from error


def _read_parquet(spark: SparkSession, source: str) -> DataFrame:
    # Spark would turn the partition key 007 into 7, and go by one file's columns.
    spark.conf.set("spark.sql.sources.partitionColumnTypeInference.enabled", "false")
    try:
        return spark.read.parquet(source, mergeSchema=True)
    except Exception as error:  # Its class depends on where Spark met the type.
        if "(UUID)" not in str(error):
            raise
    return spark.read.schema(_schema_with_uuids(spark, source)).parquet(source)


def _schema_with_uuids(spark: SparkSession, source: str) -> types.StructType:
    """Spark reads Parquet's UUID type only if told that it is bytes, so take a schema from a footer."""
    file = spark.read.schema("unread int").parquet(source).inputFiles()[0]
    content = spark.read.format("binaryFile").load(unquote(file))
    start = functions.greatest(functions.length("content") - _FOOTER_BYTES, functions.lit(1))
    (footer,) = content.select(functions.substr("content", start)).first()
    stored = pq.ParquetFile(pa.BufferReader(footer)).schema_arrow
    return from_arrow_schema(
        pa.schema(
            field.with_type(pa.binary()) if field.type in (pa.uuid(), pa.binary(16)) else field
            for field in stored
        )
    )


def _run(spark: SparkSession, query: str) -> DataFrame:
    """Return the result of a query that is written for DuckDB."""
    statement = sqlglot.parse_one(query, read="duckdb")
    # sqlglot shifts an index by what it can guess of the list, and Spark's [] fails on an empty one.
    for bracket in list(statement.find_all(exp.Bracket)):
        bracket.replace(
            exp.Anonymous(this="try_element_at", expressions=[bracket.this, *bracket.expressions])
        )
    # The macros' own patterns are plain ASCII, but Java's $ also matches before a last line break.
    for match in statement.find_all(exp.RegexpLike):
        match.expression.set("this", re.sub(r"\$$", r"\\z", match.expression.name))
    functions_used = {}
    for call in reversed(list(statement.find_all(exp.Func))):
        if isinstance(call, exp.Lower):
            text = call.this
        elif isinstance(call, exp.Anonymous) and call.name == "nfc_normalize":
            text = call.expressions[0]
        else:
            continue
        text.replace(exp.column("text"))
        expression = call.sql("duckdb")
        name = f"jurybox_{hashlib.sha256(expression.encode()).hexdigest()[:16]}"
        functions_used[name] = expression
        call.replace(exp.Anonymous(this=name, expressions=[text]))
    for name, expression in functions_used.items():
        spark.udf.register(name, _in_duckdb(expression, "string"))
    return spark.sql(statement.sql("spark", unsupported_level=sqlglot.ErrorLevel.RAISE))


def _in_duckdb(expression: str, kind: str) -> Any:
    """Return a Spark function that has DuckDB work out an `expression` of the column `text`."""

    # A nested function is sent to the executors whole, so they need not have jurybox.
    def evaluate(texts: pa.Array) -> pa.Array:
        with duckdb.connect(config={"threads": 1}) as connection:
            cells = connection.from_arrow(pa.table({"text": texts}))
            return cells.select(expression).to_arrow_table().column(0).combine_chunks()

    return functions.arrow_udf(evaluate, kind)


def _as_text(
    batch: DataFrame, source: str, names: set[str], optional: Collection[str] = ()
) -> DataFrame:
    """Select `names` as the Parquet reader for DuckDB would give them."""
    found = {column_form(name): (cell, kind) for name, cell, kind in _fields(batch, batch.schema)}
    cells = []
    present = [name for name in optional if column_form(name) in found]
    for wanted in {column_form(name): name for name in sorted({*names, *present})}.values():
        if column_form(wanted) not in found:
            hint = did_you_mean(wanted, batch.columns)
            raise InputError(
                f"{source}: there is no column `{wanted}`, which the study names.{hint} Add it."
            )
        cell, kind = found[column_form(wanted)]
        is_uuid = isinstance(kind, types.BinaryType) and _holds_uuids(batch, cell)
        cells.append((_uuid(cell) if is_uuid else _spelled(cell, kind)).alias(wanted))
    return batch.select(cells)


def _fields(
    parent: DataFrame | Column, struct: types.StructType, prefix: str = ""
) -> Iterator[tuple[str, Column, types.DataType]]:
    """Yield the columns, with a nested field named `outer.inner`."""
    for field in struct:
        cell = parent[field.name if prefix else "`" + field.name.replace("`", "``") + "`"]
        if isinstance(field.dataType, types.StructType):
            yield from _fields(cell, field.dataType, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, cell, field.dataType


def _spelled(cell: Column, kind: types.DataType) -> Column:
    """Spell a value as intake/spelling.py does."""
    if isinstance(kind, types.DecimalType):
        return _plain(cell)
    if isinstance(kind, types.FloatType | types.DoubleType):
        text, size = cell.cast("string"), functions.abs(cell)
        return (
            functions.when(functions.isnan(cell), None)
            .when((cell % 1 == 0) & (size < 2.0**63), cell.cast("long").cast("string"))
            .when(size < 1, _plain(text.cast("decimal(38, 37)")))
            .when(size < 1e19, _plain(text.cast("decimal(38, 18)")))
            .when(size < 1e38, _plain(text.cast("decimal(38, 0)")))
            .otherwise(functions.regexp_replace(text, "Infinity", "inf"))
        )
    if isinstance(kind, types.ArrayType) and isinstance(kind.elementType, types.NumericType):
        numbers = functions.transform(cell, lambda each: _spelled(each, kind.elementType))
        joined = functions.array_join(numbers, ",", "null")
        return functions.concat(functions.lit("["), joined, functions.lit("]"))
    if isinstance(kind, types.ArrayType):
        return functions.to_json(cell)
    return cell.cast("string")


def _plain(decimal: Column) -> Column:
    # Unlike cast, this writes no exponent even in a session that is not in ANSI mode.
    text = decimal.try_cast("string")
    return functions.regexp_replace(text, r"(\.\d*[1-9])0+$|\.0+$", "$1")


def _holds_uuids(batch: DataFrame, cell: Column) -> bool:
    """Spark reads a UUID as bytes, which are told from text by their number and their values."""
    text = cell.cast("string")
    is_text = functions.is_valid_utf8(text) & ~text.rlike(r"[\x00-\x1f]")
    (answer,) = batch.select(
        functions.every(functions.length(cell) == 16) & ~functions.every(is_text)
    ).first()
    return bool(answer)


def _uuid(cell: Column) -> Column:
    digits = functions.lower(functions.hex(cell))
    return functions.regexp_replace(digits, "^(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-")
