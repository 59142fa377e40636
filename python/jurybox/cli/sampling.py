"""The `sample` command."""

from pathlib import Path

import click

from jurybox.cli.options import PATH, database_argument, schema_option
from jurybox.errors import InputError


@click.command()
@database_argument
@schema_option
@click.option("--n", type=click.IntRange(1), help="How many items to draw.")
@click.option(
    "--width",
    type=float,
    help="Say how many labels make each system's range this wide, such as 0.1. Without --n, --out gets that many.",
)
@click.option("--out", type=PATH, help="The CSV file to write.  [default: sample.csv with --n]")
@click.option("--seed", type=int, default=0, show_default=True, help="Gives another draw.")
@click.option("--force", is_flag=True, help="Replace the file even if it holds labels.")
def sample(
    database: Path,
    schema: str | None,
    n: int | None,
    width: float | None,
    out: Path | None,
    seed: int,
    force: bool,
) -> None:
    """Draw unlabelled items for people to label, where labels narrow the ranges most."""
    from jurybox.cli import terminal
    from jurybox.output.sample import needs_for_width, write_sample
    from jurybox.results.file import ResultsFile

    if n is None and width is None:
        raise InputError(
            "Give --n, the number of items to draw, or --width, the width of range to reach."
        )
    with ResultsFile(database, schema) as results:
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
        out = out or Path("sample.csv")
        n_drawn = write_sample(results, out, n, width, seed, force=force)
    click.echo(
        f"Items to label in {out}: {n_drawn:,}. Fill in `gold` from the top down, skipping none, "
        "then add the file to `gold_corrections` in the study and build again."
    )
