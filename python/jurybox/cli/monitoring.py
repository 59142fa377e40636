"""The commands that watch a judge over time."""

import contextlib
import json
from pathlib import Path
from typing import Any

import click

from jurybox.cli.options import PATH, database_argument, json_option, schema_option


def _by_system(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> dict[str | None, float]:
    floors = {}
    for text in given:
        system, _, number = text.rpartition("=")
        try:
            floors[system.strip() or None] = float(number)
        except ValueError as error:
            raise click.BadParameter(f"{number} is not a number.") from error
    return floors


_FOR_SYSTEMS: dict[str, Any] = {"multiple": True, "metavar": "[SYSTEM=]X", "callback": _by_system}


@click.command()
@database_argument
@schema_option
@click.option(
    "--min-accuracy", type=float, help="A floor for the recommended policy's accuracy, 0 to 1."
)
@click.option("--min-kappa", type=float, help="A floor for its kappa.")
@click.option(
    "--min-correlation", type=float, help="A floor for the correlation of scores with gold."
)
@click.option(
    "--min-score",
    **_FOR_SYSTEMS,
    help="A floor for one system's corrected score, or for every one's.",
)
@click.option("--min-pass-rate", **_FOR_SYSTEMS, help="The same for the corrected pass rate.")
@click.option(
    "--against",
    metavar="OLD_DB",
    type=PATH,
    help="Fail if a judge or the policy is worse than there.",
)
@click.option("--against-schema", help="The same as --schema, for OLD_DB.")
@click.option("--strict", is_flag=True, help="Also fail when there are too few items to tell.")
@json_option
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request.")
def check(
    database: Path,
    schema: str | None,
    against: Path | None,
    against_schema: str | None,
    as_json: bool,
    markdown: bool,
    **required: Any,
) -> None:
    """A gate for CI. Exit 0 if it holds and 1 if not. A floor holds when the lower bound reaches it."""
    if as_json and markdown:
        raise click.UsageError("Give either --json or --markdown.")
    from jurybox.cli import terminal
    from jurybox.monitoring.checking import run_gate
    from jurybox.results.file import ResultsFile

    with (
        ResultsFile(database, schema) as results,
        ResultsFile(against, against_schema) if against else contextlib.nullcontext() as old,
    ):
        gate = run_gate(results, old=old, **required)
    if as_json or markdown:
        click.echo(json.dumps(gate.as_dict(), indent=2) if as_json else gate.as_markdown())
    else:
        terminal.console().print(gate.headline)
        for section in gate.sections():
            click.echo()
            terminal.print_finding(section)
    if not gate.passes:
        raise click.exceptions.Exit(1)


@click.command()
@database_argument
@schema_option
@click.option("--history", type=PATH, required=True, help="The DuckDB file that gathers every run.")
def record(database: Path, schema: str | None, history: Path) -> None:
    """Add a finished build to a history, as `build --history` would have."""
    from jurybox.monitoring.history import record_run
    from jurybox.results.file import ResultsFile

    with ResultsFile(database, schema) as results:
        record_run(results, history)
    click.echo(f"The run is in {history}.")
