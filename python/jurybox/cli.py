"""The command line. Commands import what they need when run, so that --help is quick."""

from pathlib import Path
from typing import Any

import click

from jurybox import __version__
from jurybox.errors import InputError

PATH = click.Path(path_type=Path)


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise _Refusal(f"{place}{error.strerror or error}. Nothing was changed.") from error


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="jurybox")
def main() -> None:
    """One judge or a jury? Honest error bars for language models that grade things."""


@main.command()
@click.argument("study_file", metavar="STUDY.yml", type=PATH, required=False)
@click.option("--demo", is_flag=True, help="Build the bundled, simulated study.")
@click.option("--out", type=PATH, default="jurybox.duckdb", show_default=True, help="The results.")
def build(study_file: Path | None, demo: bool, out: Path) -> None:
    """Build a study into a DuckDB file and print the findings."""
    if demo == bool(study_file):
        raise click.UsageError("Give either a study file or --demo.")
    from jurybox import build, project, study, terminal

    if study_file:
        chosen, folder, inputs = study.read_study(study_file), study_file.parent, [study_file]
    else:
        chosen, folder, inputs = project.bundled_study(), project.project_folder(), []
    with terminal.progress_bar() as progress:
        build.build(chosen, folder, out, other_inputs=inputs, progress=progress)
    terminal.print_findings(out)
    click.echo(f"\nThe tables are in {out}.")


@main.command()
@click.argument("database", metavar="DB", type=PATH)
def findings(database: Path) -> None:
    """Print the findings of a finished build."""
    from jurybox import terminal

    terminal.print_findings(database)
