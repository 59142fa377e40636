"""The `jurybox import` command."""

from pathlib import Path

import click

from jurybox.cli.options import PATH


@click.command("import")
@click.argument("logs", metavar="LOG...", type=PATH, nargs=-1, required=True)
@click.option(
    "--out",
    type=PATH,
    metavar="DIR",
    required=True,
    help="The folder for judgments.csv and study.yml.",
)
@click.option(
    "--metric",
    "metrics",
    metavar="NAME",
    multiple=True,
    help="The score to read where a log has several. Repeat it for tasks with different ones.",
)
@click.option("--threshold", type=float, help="Count a score of at least this as right.")
@click.option(
    "--trust-ids", is_flag=True, help="Pair questions by id even if their text or target differs."
)
@click.option("--force", is_flag=True, help="Replace the files of an earlier import.")
def import_logs(
    logs: tuple[Path, ...],
    out: Path,
    metrics: tuple[str, ...],
    threshold: float | None,
    trust_ids: bool,
    force: bool,
) -> None:
    """Turn logs of Inspect, lm-evaluation-harness or promptfoo into a study."""
    from jurybox.importers import merge

    click.echo(
        merge.import_logs(
            logs, out, metrics=metrics, threshold=threshold, trust_ids=trust_ids, force=force
        )
    )
