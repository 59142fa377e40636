"""The commands that route a new batch."""

import dataclasses
import importlib.util
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jurybox.cli.options import (
    PATH,
    database_argument,
    encoding_option,
    history_option,
    json_option,
    schema_option,
    sheet_option,
)
from jurybox.errors import InputError

if TYPE_CHECKING:
    from jurybox.monitoring.audit import Audit
    from jurybox.results.file import ResultsFile


def _audit_options(command: Callable[..., None]) -> Callable[..., None]:
    strict = "Exit 1 if the batch breaks the certificate or is unlike the study."
    return click.option("--strict", is_flag=True, help=strict)(history_option(json_option(command)))


def _conclude(
    results: "ResultsFile",
    audit: "Audit",
    out: object,
    notes: list[str],
    *,
    strict: bool,
    as_json: bool,
) -> None:
    """Print the audit, with any alarm first, and end with the exit status."""
    from jurybox.cli import terminal
    from jurybox.findings.batch import alarms, batch_against_study

    if as_json:
        head = {"out": str(out), "is_off": audit.is_off, "alarms": alarms(audit), "notes": notes}
        click.echo(json.dumps(head | dataclasses.asdict(audit), indent=2))
    else:
        for alarm in alarms(audit):
            click.echo(f"{alarm}\n")
        terminal.print_finding(batch_against_study(results, audit))
        click.echo("\n".join(["", *notes, f"The routes are in {out}."]))
    if strict and audit.is_off:
        raise click.exceptions.Exit(1)


@click.command()
@database_argument
@schema_option
@click.argument("new_file", type=PATH)
@click.option("--out", type=PATH, required=True, help="The CSV file to write.")
@encoding_option
@sheet_option
@_audit_options
def route(
    database: Path,
    schema: str | None,
    new_file: Path,
    out: Path,
    encoding: str | None,
    sheet: str | None,
    strict: bool,
    history: Path | None,
    as_json: bool,
) -> None:
    """Accept or send to review each item of a new batch, by the rule certified in DB."""
    from jurybox.results.file import ResultsFile
    from jurybox.routing.audited import route_and_audit

    with ResultsFile(database, schema) as results:
        audit, notes = route_and_audit(
            results, new_file, out, encoding=encoding, sheet=sheet, history=history
        )
        if results.study.encoding and not encoding:
            notes.append(
                f"Text is read as {results.study.encoding}, like the study's. "
                "If this file is saved otherwise, give --encoding."
            )
        _conclude(results, audit, out, notes, strict=strict, as_json=as_json)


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
@_audit_options
def route_spark(
    database: Path,
    schema: str | None,
    source: str,
    out: str,
    is_table: bool,
    master: str | None,
    conf: tuple[str, ...],
    strict: bool,
    history: Path | None,
    as_json: bool,
) -> None:
    """Route SOURCE as `route` would, on Apache Spark."""
    if not all(importlib.util.find_spec(name) for name in ("pyspark", "sqlglot")):
        raise InputError(
            "This needs Java 17 and the `spark` extra. In a clone: pip install '.[spark]'"
        )
    if not all("=" in setting for setting in conf):
        raise InputError("--conf takes KEY=VALUE, such as spark.executor.memory=4g.")
    from jurybox.monitoring.audit import audit_batch
    from jurybox.monitoring.history import check_history
    from jurybox.results.file import ResultsFile
    from jurybox.routing import spark

    with ResultsFile(database, schema) as results:
        if history:
            check_history(history, [database])
        session = spark.start_spark(master, dict(setting.split("=", 1) for setting in conf))
        profile, has_clusters = spark.route_on_spark(
            session, results, source, out, is_table=is_table
        )
        audit = audit_batch(results, profile, has_clusters=has_clusters, history_file=history)
        _conclude(results, audit, out, [], strict=strict, as_json=as_json)
