"""Routing on Apache Spark, for batches too large for one machine.

The query is the one that DuckDB runs, transpiled. Only the policy's small tables and the audit's sums
pass through the driver.
"""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Any
from urllib.parse import unquote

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
    POLICY_TABLES,
    audit_columns,
    batch_columns,
    blank_item_test,
    has_clusters,
    profile_sql,
    routing_sql,
)

_FOOTER_BYTES = 16_000_000


def start_spark(master: str | None, options: Mapping[str, str]) -> SparkSession:
    """Return a session. Without `master` it is the one that Spark's own configuration names."""
    builder = SparkSession.builder.appName("jurybox route").config(map=dict(options))
    return (builder.master(master) if master else builder).getOrCreate()


def route_on_spark(
    spark: SparkSession, results: ResultsFile, source: str, out: str, *, is_table: bool
) -> tuple[list[Any], bool]:
    """Route the Parquet data or catalog table `source` into a new Parquet folder `out`.

    Returns the batch's profile for an audit, and whether it had the study's clusters.
    """
    columns = batch_columns(results)
    try:
        batch = spark.read.table(source) if is_table else _read_parquet(spark, source)
        needed = {name for names in columns.values() for name in names}
        batch = _as_text(batch, source, needed, audit_columns(results.study))
        batch.createOrReplaceTempView("jurybox_batch")
    except AnalysisException as error:
        raise InputError(f"{source}: Spark cannot read it. {error.getMessage()}") from error
    if not spark.sql(
        _for_spark(f"select 1 from jurybox_batch where {blank_item_test(columns)}")
    ).isEmpty():
        raise InputError(
            f"{source}: in some rows the item is blank. Fill it in or leave those rows out."
        )

    views = {name: f"jurybox_{name}" for name in POLICY_TABLES}
    for name in POLICY_TABLES:
        table = results.connection.sql(f"from {results.stored(name)}").to_arrow_table()
        spark.createDataFrame(table).hint("broadcast").createOrReplaceTempView(views[name])
    # Spark has no such function. The query calls it on distinct spellings only.
    spark.udf.register("nfc_normalize", lambda text: text and unicodedata.normalize("NFC", text))
    try:
        spark.sql(
            _for_spark(routing_sql("jurybox_batch", batch.columns, results.study, views))
        ).write.parquet(out)
    except AnalysisException as error:
        if error.getCondition() != "PATH_ALREADY_EXISTS":
            raise
        raise InputError(
            f"{out}: the path exists, and was left alone. Give --out a new one."
        ) from error
    spark.read.parquet(out).createOrReplaceTempView("jurybox_routes")
    query = profile_sql("jurybox_batch", "jurybox_routes", batch.columns, results.study, views)
    return spark.sql(_for_spark(query)).collect(), has_clusters(results.study, batch.columns)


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


def _for_spark(query: str) -> str:
    statement = sqlglot.parse_one(query, read="duckdb")
    # sqlglot shifts an index by what it can guess of the list, and Spark's [] fails on an empty one.
    for bracket in list(statement.find_all(exp.Bracket)):
        bracket.replace(
            exp.Anonymous(this="try_element_at", expressions=[bracket.this, *bracket.expressions])
        )
    return str(statement.sql("spark", unsupported_level=sqlglot.ErrorLevel.RAISE))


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
