"""The commands that route a new batch."""

import importlib.util
from pathlib import Path

import click

from jurybox.cli.options import (
    PATH,
    database_argument,
    encoding_option,
    schema_option,
    sheet_option,
)
from jurybox.errors import InputError


@click.command()
@database_argument
@schema_option
@click.argument("new_file", type=PATH)
@click.option("--out", type=PATH, required=True, help="The CSV file to write.")
@encoding_option
@sheet_option
def route(
    database: Path,
    schema: str | None,
    new_file: Path,
    out: Path,
    encoding: str | None,
    sheet: str | None,
) -> None:
    """Accept or send to review each item of a new batch, by the rule certified in DB."""
    from jurybox.cli import terminal
    from jurybox.findings.batch import batch_against_study
    from jurybox.output import export
    from jurybox.results.file import ResultsFile
    from jurybox.routing.batch import route_batch

    with ResultsFile(database, schema) as results:
        results.check_output(out, new_file)
        for warning in route_batch(results, new_file, encoding, sheet):
            click.echo(warning)
        export.write_csv(results.connection, "routes", out)
        terminal.print_finding(batch_against_study(results))
        if results.study.encoding and not encoding:
            click.echo(
                f"\nText is read as {results.study.encoding}, like the study's. "
                "If this file is saved otherwise, give --encoding."
            )
    click.echo(f"\nThe routes are in {out}.")


@click.command("route-spark")
@database_argument
@schema_option
@click.argument("source")
@click.option("--out", required=True, help="The Parquet folder to make, as a path or URI.")
@click.option(
    "--table", "is_table", is_flag=True, help="SOURCE names a catalog table, not Parquet files."
)
@click.option("--master", help="The Spark master.  [default: Spark's own]")
@click.option(
    "--conf", multiple=True, metavar="KEY=VALUE", help="A Spark setting. Repeat it for more."
)
def route_spark(
    database: Path,
    schema: str | None,
    source: str,
    out: str,
    is_table: bool,
    master: str | None,
    conf: tuple[str, ...],
) -> None:
    """Route SOURCE as `route` would, on Apache Spark."""
    if not all(importlib.util.find_spec(name) for name in ("pyspark", "sqlglot")):
        raise InputError(
            "This needs Java 17 and the `spark` extra. In a clone: pip install '.[spark]'"
        )
    if not all("=" in setting for setting in conf):
        raise InputError("--conf takes KEY=VALUE, such as spark.executor.memory=4g.")
    from jurybox.results.file import ResultsFile
    from jurybox.routing import spark

    with ResultsFile(database, schema) as results:
        session = spark.start_spark(master, dict(setting.split("=", 1) for setting in conf))
        spark.route_on_spark(session, results, source, out, is_table=is_table)
    click.echo(f"The routes are in {out}.")
