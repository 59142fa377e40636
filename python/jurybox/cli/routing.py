"""The commands that route a new batch."""

import dataclasses
import importlib.util
import json
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jurybox.cli.options import (
    PATH,
    criterion_option,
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
    from jurybox.monitoring.criteria_routes import Routed
    from jurybox.results.criteria import CriteriaFile
    from jurybox.results.file import ResultsFile


def _audit_options(command: Callable[..., None]) -> Callable[..., None]:
    strict = click.option(
        "--strict/--no-strict",
        default=True,
        show_default=True,
        help="Send the whole of a batch that is off to review and exit 1, or route it anyway.",
    )
    return strict(history_option(json_option(command)))


def _labelling_step(
    results: "ResultsFile", audit: "Audit", schema: str | None, routes: object, batch: object
) -> str | None:
    """Return the command that labels a batch, unless a cascade's later judges come first."""
    if audit.n_pending or not results.words.has_judges or audit.n_labelled == audit.n_items:
        return None
    options = [*(["--schema", schema] if schema else []), "--routes", routes, "--batch", batch]
    options += ["--criterion", name] if (name := results.study.criterion_name) else []
    command = shlex.join(map(str, ["jurybox", "review", results.path, *options]))
    return f"Next, label the queue and the audit: {command}"


def _conclude(
    results: "ResultsFile",
    audit: "Audit",
    out: object,
    notes: list[str],
    next_step: str | None,
    *,
    strict: bool,
    as_json: bool,
) -> None:
    """Print the audit, with any alarm first, and end with the exit status."""
    from jurybox.cli import terminal
    from jurybox.monitoring.audit_findings import alarms, batch_against_study

    raised = alarms(audit, strict=strict)
    if as_json:
        head = {"out": str(out), "is_off": audit.is_off, "alarms": raised, "notes": notes}
        click.echo(json.dumps(head | dataclasses.asdict(audit), indent=2))
    else:
        for alarm in raised:
            click.echo(f"{alarm}\n")
        terminal.print_finding(batch_against_study(results, audit, strict=strict))
        click.echo("\n".join(["", *notes, f"The routes are in {out}."]))
        if next_step:
            click.echo(next_step)
    if strict and audit.is_off:
        raise click.exceptions.Exit(1)


def _conclude_criteria(
    file: "CriteriaFile", routed: "Routed", batch: Path, out: Path, *, strict: bool, as_json: bool
) -> None:
    """As `_conclude`, with an audit for each criterion. One that is off holds back only its own items."""
    from jurybox.cli import terminal
    from jurybox.monitoring.audit_findings import batch_against_study

    raised, is_off = routed.alarms(strict=strict), any(a.is_off for a in routed.audits.values())
    if as_json:
        head = {"out": str(out), "is_off": is_off, "alarms": raised, "notes": routed.notes}
        audits = [
            {"criterion": name, "is_off": audit.is_off} | dataclasses.asdict(audit)
            for name, audit in routed.audits.items()
        ]
        click.echo(json.dumps(head | {"criteria": audits}, indent=2))
    else:
        for line in (*raised, *routed.notes):
            click.echo(f"{line}\n")
        for name, audit in routed.audits.items():
            found = batch_against_study(file.parts[name], audit, strict=strict)
            step = _labelling_step(file.parts[name], audit, None, out, batch)
            terminal.print_finding(dataclasses.replace(found, title=name))
            click.echo(f"{step}\n" if step else "")
        click.echo(f"The routes are in {out}.")
    if strict and is_off:
        raise click.exceptions.Exit(1)


@click.command()
@database_argument
@schema_option
@criterion_option
@click.argument("new_file", type=PATH)
@click.option("--out", type=PATH, required=True, help="The CSV file to write.")
@click.option(
    "--labels",
    type=PATH,
    help="The labelling page's file, or the batch's earlier routes with a column `gold`.",
)
@encoding_option
@sheet_option
@_audit_options
def route(
    database: Path,
    schema: str | None,
    criterion: str | None,
    new_file: Path,
    out: Path,
    labels: Path | None,
    encoding: str | None,
    sheet: str | None,
    strict: bool,
    history: Path | None,
    as_json: bool,
) -> None:
    """Accept or send to review each item of a new batch, by the recommendation in DB."""
    from jurybox.kinds import open_whole
    from jurybox.monitoring.criteria_routes import route_criteria
    from jurybox.monitoring.routed import route_locally
    from jurybox.results.criteria import CriteriaFile

    options: dict[str, Any] = {"encoding": encoding, "sheet": sheet, "strict": strict}
    options |= {"labels": labels, "history": history}
    with open_whole(database, schema, criterion) as results:
        if isinstance(results, CriteriaFile):
            routed = route_criteria(results, new_file, out, **options)
            _conclude_criteria(results, routed, new_file, out, strict=strict, as_json=as_json)
            return
        audit, _ = route_locally(results, new_file, out, **options)
        notes = []
        if results.study.encoding and not encoding:
            notes.append(
                f"Text is read as {results.study.encoding}, like the study's. "
                "If this file is saved otherwise, give --encoding."
            )
        step = None if labels else _labelling_step(results, audit, schema, out, new_file)
        _conclude(results, audit, out, notes, step, strict=strict, as_json=as_json)


@click.command("route-spark")
@database_argument
@schema_option
@criterion_option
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
    criterion: str | None,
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
    from jurybox.kinds import open_results
    from jurybox.monitoring.history import check_history
    from jurybox.monitoring.routed import audited_routes
    from jurybox.routing import spark
    from jurybox.routing.batch import apply_rule

    with open_results(database, schema, criterion) as results:
        if history:
            check_history(history, [database])
        session = spark.start_spark(master, dict(setting.split("=", 1) for setting in conf))
        engine = spark.SparkEngine(session, results, source, is_table=is_table)
        apply_rule(engine, results.study)
        audit, routes = audited_routes(results, engine, history=history, strict=strict)
        engine.write(routes, out)
        step = _labelling_step(results, audit, schema, out, "TEXTS" if is_table else source)
        _conclude(results, audit, out, [], step, strict=strict, as_json=as_json)


@click.command()
@database_argument
@schema_option
@criterion_option
@click.option("--out", type=PATH, required=True, help="The Python file to write.")
def policy(database: Path, schema: str | None, criterion: str | None, out: Path) -> None:
    """Write the recommendation as one Python file that decides single items as `route` would."""
    from jurybox.kinds import open_results
    from jurybox.routing.policy_file import write_policy

    with open_results(database, schema, criterion) as results:
        write_policy(results, out)
        (is_certified,) = results.column(
            f"select is_certified from {results.stored('stored_rule')}"
        )
    if not is_certified:
        click.echo("No rule is certified, so the policy sends every item to review.")
    click.echo(f"The policy is in {out}. Import it and call decide({{judge: answer}}).")


@click.command("close-alarm")
@database_argument
@schema_option
@criterion_option
@click.option("--history", type=PATH, required=True, help="The history that holds the alarm.")
@click.option("--reason", required=True, help="What was mended. The history keeps it.")
def close_alarm(
    database: Path, schema: str | None, criterion: str | None, history: Path, reason: str
) -> None:
    """Record that the fault behind the audits' alarm is mended, and start their test afresh."""
    from jurybox.api import Results

    with Results(database, schema=schema, criterion=criterion) as results:
        n_closed = results.close_alarm(history, reason)
    click.echo(
        f"The alarm is closed. Audits that stay in {history} but no longer count: {n_closed:,}."
    )
