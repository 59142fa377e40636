"""The commands that watch a judge over time."""

import json
from pathlib import Path
from typing import Any

import click

from jurybox.cli.options import (
    PATH,
    criterion_option,
    database_argument,
    json_option,
    schema_option,
)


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
@criterion_option
@click.option(
    "--min-accuracy", type=float, help="A floor for the recommended policy's accuracy, 0 to 1."
)
@click.option(
    "--min-catch-rate", type=float, help="A floor for the share of failures that it catches."
)
@click.option(
    "--max-false-alarm-rate", type=float, help="A limit on the share of good items that it flags."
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
    metavar="OLD",
    type=PATH,
    help="A baseline or earlier results. Fail if anything is worse than there, or lost.",
)
@click.option("--against-schema", help="The same as --schema, for OLD.")
@click.option(
    "--replaced",
    nargs=2,
    multiple=True,
    metavar="OLD NEW",
    help="Compare this judge or prompt of the old run with its successor.",
)
@click.option(
    "--retired",
    multiple=True,
    metavar="NAME",
    help="A judge, prompt or criterion that was dropped on purpose.",
)
@click.option(
    "--max-lost",
    type=click.IntRange(0),
    default=0,
    help="How many labelled items, and how many of each judge's answers, may be gone.  [default: 0]",
)
@click.option("--strict", is_flag=True, help="Also fail when there are too few items to tell.")
@json_option
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request.")
def check(
    database: Path,
    schema: str | None,
    criterion: str | None,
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
    from jurybox.kinds import VOCABULARIES, open_whole
    from jurybox.monitoring.baseline import read_runs
    from jurybox.monitoring.criteria_gate import check_file

    with open_whole(database, schema, criterion) as results:
        olds = read_runs(against, against_schema, VOCABULARIES) if against else None
        gate = check_file(results, olds, **required)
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
@criterion_option
@click.option("--out", type=PATH, default="baseline.parquet", show_default=True, help="The file.")
def baseline(database: Path, schema: str | None, criterion: str | None, out: Path) -> None:
    """Write what `check --against` needs of a run, without any item's id or text."""
    from jurybox.kinds import open_whole
    from jurybox.monitoring.baseline import write_baseline

    with open_whole(database, schema, criterion) as results:
        write_baseline(results, out)
    click.echo(f"The baseline is in {out}.")


@click.command()
@database_argument
@schema_option
@criterion_option
@click.option("--history", type=PATH, required=True, help="The DuckDB file that gathers every run.")
def record(database: Path, schema: str | None, criterion: str | None, history: Path) -> None:
    """Add a finished build to a history, as `build --history` would have."""
    from jurybox.kinds import open_whole
    from jurybox.monitoring.history import record_run
    from jurybox.results.criteria import parts_of

    with open_whole(database, schema, criterion) as results:
        for part in parts_of(results):
            record_run(part, history)
    click.echo(f"The run is in {history}.")
