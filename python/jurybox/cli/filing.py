"""The `jurybox filing` commands."""

from collections.abc import Callable
from pathlib import Path

import click

from jurybox.cli.options import PATH, database_argument, encoding_option, history_option
from jurybox.errors import InputError

_MAX_NEIGHBOURS = 200


def _table_options(command: Callable[..., None]) -> Callable[..., None]:
    command = encoding_option(command)
    order = "How a table's dates such as 01/02/2024 are read."
    return click.option("--day-first/--month-first", default=None, help=order)(command)


@click.group()
def filing() -> None:
    """Measure how well documents could be filed by their likeness to earlier ones. Moves nothing."""


@filing.command()
@click.argument("archive", type=PATH, required=False)
@click.option("--demo", is_flag=True, help="Replay a simulated archive.")
@click.option(
    "--from",
    "start",
    metavar="DATE",
    help="The first day to replay.  [default: the archive's last year]",
)
@click.option("--out", type=PATH, default="filing.duckdb", show_default=True, help="The results.")
@click.option(
    "--k",
    "ks",
    type=click.IntRange(1, _MAX_NEIGHBOURS),
    multiple=True,
    default=(5, 20),
    show_default=True,
    help="How many neighbours vote. Repeat it to compare several.",
)
@click.option(
    "--target-accuracy",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The accuracy to certify.  [default: a study's]",
)
@click.option(
    "--embeddings", is_flag=True, help="Also try sentence embeddings. Needs the `embeddings` extra."
)
@click.option(
    "--embedding-model",
    metavar="NAME",
    help="Their model, by its Hugging Face name or its folder.  [default: a multilingual MiniLM]",
)
@history_option
@_table_options
def backtest(
    archive: Path | None,
    demo: bool,
    start: str | None,
    out: Path,
    ks: tuple[int, ...],
    target_accuracy: float | None,
    embeddings: bool,
    embedding_model: str | None,
    history: Path | None,
    encoding: str | None,
    day_first: bool | None,
) -> None:
    """Replay ARCHIVE, a folder tree or a table, in time order and build the study."""
    if demo == bool(archive):
        raise click.UsageError("Give either an archive or --demo.")
    from jurybox import files
    from jurybox.cli import terminal
    from jurybox.filing import backtest, documents
    from jurybox.filing.embeddings import DEFAULT_MODEL, Embedder
    from jurybox.filing.simulated import simulate_archive
    from jurybox.intake.dates import parse_dates
    from jurybox.monitoring.history import HistoryFile

    moment = (
        parse_dates({start: "--from"}, day_first, "--day-first or --month-first")[start]
        if start
        else None
    )
    for output in filter(None, [out, history]):
        files.check_output(output, [archive] if archive else [])
    embedder = Embedder(embedding_model or DEFAULT_MODEL) if embeddings or embedding_model else None
    with terminal.progress_bar() as progress:
        options = documents.TableOptions(encoding, day_first)
        read = (
            documents.read_documents(archive, options, progress) if archive else simulate_archive()
        )
        backtest.backtest(
            read,
            moment,
            out,
            ks=ks,
            embedder=embedder,
            target_accuracy=target_accuracy,
            history=HistoryFile.at(history),
            progress=progress,
        )
    terminal.print_findings(out)


@filing.command()
@database_argument
@click.argument("archive", type=PATH)
@click.argument("inbox", type=PATH)
@click.option("--out", type=PATH, required=True, help="The CSV file to write.")
@click.option(
    "--embedding-model", metavar="NAME", help="Where the backtest's model is now, if it has moved."
)
@_table_options
def propose(
    database: Path,
    archive: Path,
    inbox: Path,
    out: Path,
    embedding_model: str | None,
    encoding: str | None,
    day_first: bool | None,
) -> None:
    """List a folder for each document in INBOX, by the rule that the backtest in DB chose."""
    from jurybox import files
    from jurybox.cli import terminal
    from jurybox.filing import documents, propose
    from jurybox.kinds import open_results

    files.check_output(out, [database, archive, inbox])
    files.check_unchanged(out)
    if archive.resolve().is_relative_to(inbox.resolve()):
        raise InputError(
            f"{inbox}: the inbox holds the archive itself. Give the folder of new documents."
        )
    options = documents.TableOptions(encoding, day_first)
    with open_results(database) as results, terminal.progress_bar() as progress:
        propose.check_is_backtest(results)
        filed = documents.read_documents(archive, options, progress, without=inbox)
        new = documents.read_documents(inbox, options, progress, is_inbox=True)
        proposals, notes = propose.propose(
            results, filed, new, out, embedding_model=embedding_model, progress=progress
        )
    click.echo("\n".join(notes))
    click.echo(
        f"Documents in the inbox: {len(proposals):,}, of which {new.n_unreadable:,} could not be read. "
        f"The certified rule would accept {(proposals['route'] == 'accept').sum():,}.\n"
        f"Nothing was moved. The proposals are in {out}."
    )
