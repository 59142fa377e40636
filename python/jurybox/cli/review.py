"""The `jurybox review` command."""

from pathlib import Path

import click

from jurybox.cli.options import PATH, criterion_option, database_argument, schema_option


@click.command()
@database_argument
@schema_option
@criterion_option
@click.option("--out", type=PATH, help="The page.  [default: review.html]")
@click.option(
    "--top",
    type=click.IntRange(1, 5_000),
    default=500,
    show_default=True,
    help="The most items of each list to put on the page.",
)
@click.option("--routes", type=PATH, help="A batch's routes, to label its queue and audit instead.")
@click.option("--batch", type=PATH, help="The file that was routed, for its items' text.")
def review(
    database: Path,
    schema: str | None,
    criterion: str | None,
    out: Path | None,
    top: int,
    routes: Path | None,
    batch: Path | None,
) -> None:
    """Write one offline page for blind labelling of suspect gold, the queue and the audit."""
    from jurybox.kinds import open_results
    from jurybox.review.lists import ABOUT, write_review
    from jurybox.review.page import file_name, next_step

    with open_results(database, schema, criterion) as results:
        out, step = out or Path(file_name(results, "review", ".html")), next_step(results)
        parts = write_review(results, out, top, routes, batch)
    if not parts:
        click.echo(
            "None of the batch's queue and audit lacks a label, so no page was written."
            if routes
            else "No gold is suspect and no item is in the queue, so no page was written. "
            "For more labels, run `jurybox sample`."
        )
        return
    click.echo(f"Items to review in {out}: {sum(len(part.on_page) for part in parts):,}.")
    for part in parts:
        n_more = len(part.picks) - len(part.on_page)
        more = f", and {n_more:,} more for a later page" if n_more else ""
        click.echo(f"  {part.title}: {len(part.on_page):,}{more}. {ABOUT[part.title]}")
    click.echo(step)
    if routes:
        click.echo(
            "That build needs the batch too, so list it last under `judgments`. "
            "To test this batch alone, give the file to `jurybox route` as --labels."
        )
