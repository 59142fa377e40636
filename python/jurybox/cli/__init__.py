"""The command line. Commands import what they need when run, so that --help is quick."""

import atexit
import dataclasses
import gc
import json
import math
import shlex
from pathlib import Path
from typing import Any, Literal

import click

import jurybox
from jurybox.cli.failures import Commands
from jurybox.cli.filing import filing
from jurybox.cli.importing import import_logs
from jurybox.cli.mistakes import mistakes
from jurybox.cli.monitoring import baseline, check, record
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
from jurybox.cli.review import review
from jurybox.cli.routing import close_alarm, policy, route, route_spark
from jurybox.cli.sampling import sample
from jurybox.errors import InputError


@click.group(cls=Commands)
@click.version_option(jurybox.__version__, prog_name="jurybox")
def main() -> None:
    """One judge or a jury? Honest error bars for language models that grade things."""
    # At exit the collector would spend a second on memory that is about to be given back anyway.
    atexit.register(gc.freeze)


@main.command()
@click.argument("study_file", metavar="STUDY.yml", type=PATH, required=False)
@click.option("--demo", is_flag=True, help="Build the bundled, simulated study.")
@click.option(
    "--example",
    type=click.Choice(["failures", "raters", "scores", "pairs", "systems", "battles", "repeats"]),
    help="Build a small simulated study of that shape.",
)
@click.option("--out", type=PATH, default="jurybox.duckdb", show_default=True, help="The results.")
@click.option(
    "--memory-limit",
    metavar="SIZE",
    help="What DuckDB may use before it spills to disk, such as 1GB.",
)
@history_option
@json_option
def build(
    study_file: Path | None,
    demo: bool,
    example: str | None,
    out: Path,
    memory_limit: str | None,
    history: Path | None,
    as_json: bool,
) -> None:
    """Build a study into a DuckDB file and print the summary."""
    if demo + bool(study_file) + bool(example) != 1:
        raise click.UsageError("Give either a study file, --demo or --example.")
    from jurybox.cli import terminal
    from jurybox.engine import building, project
    from jurybox.monitoring.history import HistoryFile
    from jurybox.simulated.examples import EXAMPLES
    from jurybox.sql import project_folder
    from jurybox.study.criteria import read_plan

    with terminal.progress_bar() as progress:
        options: dict[str, Any] = {"out": out, "memory_limit": memory_limit, "progress": progress}
        if example:
            judgments, items, keys = EXAMPLES[example]()
            jurybox.build(judgments, items, **keys, history=history, **options).close()
        else:
            building.build(
                read_plan(study_file) if study_file else project.bundled_study(),
                study_file.parent if study_file else project_folder(),
                other_inputs=[study_file] if study_file else [],
                history=HistoryFile.at(history),
                **options,
            )
    terminal.print_findings(out, as_json=as_json, is_brief=True)


@main.command()
@database_argument
@schema_option
@criterion_option
@click.option(
    "--brief", is_flag=True, help="Print only the summary and the next step, as build does."
)
@json_option
def findings(
    database: Path, schema: str | None, criterion: str | None, brief: bool, as_json: bool
) -> None:
    """Print the findings of a finished build."""
    from jurybox.cli import terminal

    terminal.print_findings(database, schema, criterion, as_json=as_json, is_brief=brief)


@main.command()
@database_argument
@schema_option
@criterion_option
@click.option("--out", type=PATH, default="jurybox.html", show_default=True, help="The page.")
@click.option("--history", type=PATH, help="A history of this study, whose trend is then drawn.")
def report(
    database: Path, schema: str | None, criterion: str | None, out: Path, history: Path | None
) -> None:
    """Write the findings as one offline page with charts."""
    with jurybox.open(database, schema=schema, criterion=criterion) as results:
        results.report(out, history=history)
    click.echo(f"The report is in {out}.")


@main.command()
@database_argument
@schema_option
@criterion_option
@click.option("--out", type=PATH, required=True, help="The folder to write to.")
@click.option(
    "--format", "form", type=click.Choice(["parquet", "csv"]), default="parquet", show_default=True
)
def export(
    database: Path,
    schema: str | None,
    criterion: str | None,
    out: Path,
    form: Literal["parquet", "csv"],
) -> None:
    """Write each result table to a file."""
    with jurybox.open(database, schema=schema, criterion=criterion) as results:
        results.export(out, format=form)
        click.echo(f"Wrote {len(results.tables)} tables to {out}.")


@main.command()
@click.option("--baseline", type=float, required=True, help="The accuracy to improve on, 0 to 1.")
@click.option("--effect", type=float, required=True, help="The difference to detect, such as 0.03.")
@click.option(
    "--discordance",
    type=float,
    required=True,
    help="The share of items on which just one side is right.",
)
@click.option(
    "--design-effect",
    type=float,
    default=1.0,
    help="From the comparisons table, for clustered items.",
)
@click.option(
    "--power", type=float, help="The chance of detecting the effect.  [default: a study's]"
)
@click.option(
    "--confidence-level", type=float, help="One minus the test's level.  [default: a study's]"
)
@click.option(
    "--conditions",
    type=click.IntRange(2),
    default=2,
    show_default=True,
    help="How many prompts or judges are compared, each with every other.",
)
@json_option
def plan(
    baseline: float,
    effect: float,
    discordance: float,
    design_effect: float,
    power: float | None,
    confidence_level: float | None,
    conditions: int,
    as_json: bool,
) -> None:
    """Work out how many items a comparison needs, paired and unpaired."""
    from jurybox.cli import terminal
    from jurybox.stats.power import plan
    from jurybox.study.keys import Study

    default = {key: field.default for key, field in Study.model_fields.items()}
    level = default["confidence_level"] if confidence_level is None else confidence_level
    if not 0 < level < 1:
        raise InputError(
            f"--confidence-level lies between 0 and 1, such as 0.95, not at {level:g}."
        )
    try:
        result = plan(
            baseline,
            effect,
            discordance,
            design_effect=design_effect,
            alpha=1 - level,
            power=default["power"] if power is None else power,
            n_runs=default["n_resamples"],
            seed=default["random_seed"],
            n_comparisons=math.comb(conditions, 2),
        )
    except ValueError as error:
        raise InputError(f"No such study is possible: {error}.") from error
    if as_json:
        click.echo(json.dumps(dataclasses.asdict(result), indent=2))
    else:
        terminal.print_plan(result)


@main.command()
@click.argument("file", type=PATH)
@click.argument("items", type=PATH, required=False)
@click.option("--out", type=PATH, default="study.yml", show_default=True, help="The study file.")
@sheet_option
@click.option("--items-sheet", help="The same for ITEMS.")
@click.option("--force", is_flag=True, help="Replace the study file if it exists.")
@encoding_option
def init(
    file: Path,
    items: Path | None,
    out: Path,
    sheet: str | None,
    items_sheet: str | None,
    force: bool,
    encoding: str | None,
) -> None:
    """Draft a study file from the columns of FILE, and of an ITEMS file."""
    from jurybox.cli import terminal
    from jurybox.drafting.study_file import draft_study

    draft = draft_study(
        file, items, out, encoding=encoding, sheet=sheet, items_sheet=items_sheet, force=force
    )
    guesses = draft.guesses | {
        f"{key} for {name}": guess
        for name, own in draft.criteria.items()
        for key, guess in own.items()
    }
    terminal.print_table(
        [
            {
                "Key": key if guess.is_active else f"{key} (left off)",
                "Guess": str(guess),
                "Why": guess.reason,
            }
            for key, guess in guesses.items()
        ]
    )
    for note in draft.notes():
        click.echo(note)
    first = f"Mend what is marked `To fix` in {out}" if draft.faults else f"Read {out}"
    click.echo(f"\n{first}, then run: jurybox build {shlex.quote(str(out))}")


for command in (
    baseline,
    check,
    close_alarm,
    filing,
    import_logs,
    mistakes,
    policy,
    record,
    review,
    route,
    route_spark,
    sample,
):
    main.add_command(command)
