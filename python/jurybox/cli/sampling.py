"""The `sample` command."""

from pathlib import Path

import click

from jurybox.cli.options import PATH, criterion_option, database_argument, schema_option


@click.command()
@database_argument
@schema_option
@criterion_option
@click.option("--n", type=click.IntRange(1), help="How many items to draw.  [default: 100]")
@click.option(
    "--width",
    type=float,
    help="Say how many labels make each system's range this wide, such as 0.1. Without --n, --out gets that many.",
)
@click.option(
    "--out",
    type=PATH,
    help="The CSV file to write. The page goes beside it.  [default: sample.csv]",
)
@click.option("--seed", type=int, default=0, show_default=True, help="Gives another draw.")
@click.option("--force", is_flag=True, help="Replace the files even if someone has changed them.")
def sample(
    database: Path,
    schema: str | None,
    criterion: str | None,
    n: int | None,
    width: float | None,
    out: Path | None,
    seed: int,
    force: bool,
) -> None:
    """Draw unlabelled items for people to label, for the question that is still open."""
    from jurybox.cli import terminal
    from jurybox.kinds import open_results
    from jurybox.review.page import file_name, next_step
    from jurybox.review.sample import draw_sample, needs_for_width, write_sample

    with open_results(database, schema, criterion) as results:
        if width is not None:
            needs = needs_for_width(results, width)
            terminal.print_table(
                [
                    {
                        "System": need.system,
                        "Labels": f"{need.n_labelled:,}",
                        "Width now": "n/a" if need.width is None else f"{need.width:.3f}",
                        "More labels": f"{need.n_more:,}" + f" ({need.note})" * bool(need.note),
                    }
                    for need in needs
                ]
            )
            total = sum(need.n_more for need in needs)
            is_whole = not any(need.note for need in needs)
            click.echo(
                f"A width of {width:g} takes {'about' if is_whole else 'at least'} {total:,} more labels."
            )
            if not n and not (out and total):
                return
        out, step = out or Path(file_name(results, "sample", ".csv")), next_step(results)
        drawn = draw_sample(results, n, width, seed)
        file, page = write_sample(results, drawn, out, force=force)
        has_battles = bool(results.study.contestants)
    click.echo(drawn.purpose)
    click.echo(f"Items to label in {page}: {len(drawn.part.picks):,}. {step}")
    click.echo(f"For a spreadsheet, use {file}: fill in `gold` from the top down, skipping none.")
    if has_battles:
        click.echo(
            "Write the name of the system that won, or your label for a tie. The file has each pair in "
            "alphabetical order, which may not be the order in your own data."
        )
