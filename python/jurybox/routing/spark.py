"""Routing on Apache Spark, for batches too large for one machine.

The query is the one that DuckDB runs, transpiled. Only the policy's small tables pass through the driver.
"""

import unicodedata
from collections.abc import Mapping

import sqlglot
from pyspark.errors import AnalysisException
from pyspark.sql import DataFrame, SparkSession, functions

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.sheet import column_form
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import POLICY_TABLES, batch_columns, blank_item_test, routing_sql


def start_spark(master: str | None, options: Mapping[str, str]) -> SparkSession:
    """Return a session. Without `master` it is the one that Spark's own configuration names."""
    builder = SparkSession.builder.appName("jurybox route").config(map=dict(options))
    return (builder.master(master) if master else builder).getOrCreate()


def route_on_spark(
    spark: SparkSession, results: ResultsFile, source: str, out: str, *, is_table: bool
) -> None:
    """Route the Parquet data or catalog table `source` into a new Parquet folder `out`."""
    columns = batch_columns(results)
    try:
        batch = spark.read.table(source) if is_table else spark.read.parquet(source)
        _as_text(
            batch, source, {name for names in columns.values() for name in names}
        ).createOrReplaceTempView("jurybox_batch")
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
        spark.sql(_for_spark(routing_sql("jurybox_batch", columns, views))).write.parquet(out)
    except AnalysisException as error:
        if error.getCondition() != "PATH_ALREADY_EXISTS":
            raise
        raise InputError(
            f"{out}: the path exists, and was left alone. Give --out a new one."
        ) from error


def _for_spark(query: str) -> str:
    (statement,) = sqlglot.transpile(
        query, read="duckdb", write="spark", unsupported_level=sqlglot.ErrorLevel.RAISE
    )
    return str(statement)


def _as_text(batch: DataFrame, source: str, names: set[str]) -> DataFrame:
    """Select `names` as the Parquet reader for DuckDB would give them."""
    found = {column_form(name): (name, kind) for name, kind in batch.dtypes}
    cells = []
    for wanted in sorted(names):
        if column_form(wanted) not in found:
            hint = did_you_mean(wanted, batch.columns)
            raise InputError(
                f"{source}: there is no column `{wanted}`, which the study names.{hint} Add it."
            )
        name, kind = found[column_form(wanted)]
        text = functions.col("`" + name.replace("`", "``") + "`").cast("string")
        cells.append(
            (
                functions.regexp_replace(text, r"\.0$", "") if kind in ("float", "double") else text
            ).alias(wanted)
        )
    return batch.select(cells)
