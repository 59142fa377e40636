"""The `jurybox review` command."""

from pathlib import Path

import click

import jurybox
from jurybox.cli.options import PATH, database_argument, schema_option


@click.command()
@database_argument
@schema_option
@click.option("--out", type=PATH, default="review.html", show_default=True, help="The page.")
@click.option(
    "--top",
    type=click.IntRange(1, 5_000),
    default=500,
    show_default=True,
    help="The most suspects to take, and the most items of the review queue.",
)
def review(database: Path, schema: str | None, out: Path, top: int) -> None:
    """Write one offline page for settling suspect gold and the review queue."""
    with jurybox.open(database, schema=schema) as results:
        n_listed, n_left_off = results.review(out, top=top)
    more = f" {n_left_off:,} more are left for a later round." * bool(n_left_off)
    click.echo(f"Items to review in {out}: {n_listed:,}.{more}")
