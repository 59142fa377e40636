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
@click.option(
    "--labels",
    type=PATH,
    metavar="FILE",
    help="People's pass/fail labels for some of the answers, to correct a grader's scores.",
)
@click.option("--encoding", help="The labels file's encoding, if it is not UTF-8.")
@click.option("--sheet", help="The sheet that holds the labels, if several could.")
@click.option("--force", is_flag=True, help="Replace the files of an earlier import.")
def import_logs(
    logs: tuple[Path, ...],
    out: Path,
    metrics: tuple[str, ...],
    threshold: float | None,
    trust_ids: bool,
    labels: Path | None,
    encoding: str | None,
    sheet: str | None,
    force: bool,
) -> None:
    """Turn logs of Inspect, lm-evaluation-harness or promptfoo into a study."""
    from jurybox.importers import merge
    from jurybox.importers.label_file import LabelSource

    if not labels and (encoding or sheet):
        raise click.UsageError("--encoding and --sheet describe the labels file. Give --labels.")
    click.echo(
        merge.import_logs(
            logs,
            out,
            metrics=metrics,
            threshold=threshold,
            trust_ids=trust_ids,
            labels=LabelSource(labels, encoding, sheet) if labels else None,
            force=force,
        )
    )
