"""The `jurybox mistakes` command."""

import contextlib
from pathlib import Path

import click

from jurybox.cli.options import PATH, criterion_option, database_argument, schema_option


@click.command()
@database_argument
@schema_option
@criterion_option
@click.option("--out", type=PATH, default="mistakes.html", show_default=True, help="The page.")
@click.option(
    "--against", metavar="OLD_DB", type=PATH, help="Earlier results, to see what changed since."
)
@click.option("--against-schema", help="The same as --schema, for OLD_DB.")
@click.option(
    "--hold-out",
    type=float,
    default=0.0,
    metavar="SHARE",
    help="Keep this share of the items off the page, and compare on those.",
)
@click.option(
    "--top",
    type=click.IntRange(1, 10_000),
    default=1000,
    show_default=True,
    help="The most of the recommendation's misses to show, of its other mistakes, and of other items.",
)
def mistakes(
    database: Path,
    schema: str | None,
    criterion: str | None,
    out: Path,
    against: Path | None,
    against_schema: str | None,
    hold_out: float,
    top: int,
) -> None:
    """Write one offline page for reading what the judges got wrong. It holds the items' text."""
    from jurybox.kinds import open_whole
    from jurybox.mistakes.page import write_mistakes

    with (
        open_whole(database, schema, criterion) as results,
        open_whole(against, against_schema) if against else contextlib.nullcontext() as old,
    ):
        n_listed, n_left = write_mistakes(results, out, against=old, hold_out=hold_out, top=top)
    more = f", and {n_left:,} more left off" if n_left else ""
    click.echo(f"Items that some judge got wrong, in {out}: {n_listed:,}{more}.")
    click.echo("Unlike the report, the page holds the items' text and the judges' reasoning.")
    if not hold_out:
        click.echo(
            "If you will tune a prompt on what you read, first run this again with --hold-out 0.3, "
            "which keeps some items unseen for testing it."
        )
