"""The `jurybox import` command."""

from pathlib import Path

import click

from jurybox.cli.options import PATH


def _pairs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = [value.rpartition("=") for value in values]
    if not all(old.strip() and new.strip() for old, _, new in pairs):
        raise click.BadParameter("write it as OLD=NEW.")
    return {old.strip(): new.strip() for old, _, new in pairs}


def _refuse(options: dict[str, object], applies_to: str) -> None:
    for name, value in options.items():
        if value:
            raise click.UsageError(f"{name} applies only to {applies_to}. Remove it.")


@click.command("import")
@click.argument("logs", metavar="FILE...", type=PATH, nargs=-1, required=True)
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
    help="The score to read where a log has several, or a criterion to keep. It can be repeated.",
)
@click.option(
    "--threshold", type=float, help="Count a score of at least this as right, or as a pass."
)
@click.option(
    "--trust-ids", is_flag=True, help="Pair questions by id even if their text or target differs."
)
@click.option(
    "--trust-graders", is_flag=True, help="Compare models even if different models graded them."
)
@click.option(
    "--labels",
    type=PATH,
    metavar="FILE",
    help="People's pass/fail labels for some of the answers, to correct a grader's scores.",
)
@click.option("--encoding", help="The labels file's encoding, if it is not UTF-8.")
@click.option("--sheet", help="The sheet that holds the labels, if several could.")
@click.option(
    "--link",
    metavar="FIELD",
    help="The Label Studio data field that holds the other export's id or input.",
)
@click.option(
    "--rename",
    "renames",
    metavar="OLD=NEW",
    multiple=True,
    callback=_pairs,
    help="Give an export's criterion another's name. It can be repeated.",
)
@click.option(
    "--recode",
    "recodes",
    metavar="[CRITERION:]OLD=NEW",
    multiple=True,
    callback=_pairs,
    help="Read a person's label in an export as the judges spell it. It can be repeated.",
)
@click.option(
    "--trust-scales",
    is_flag=True,
    help="Compare judges and people even if their scales look unlike.",
)
@click.option(
    "--trust-overrides", is_flag=True, help="Use people's labels even if most are overrides."
)
@click.option("--force", is_flag=True, help="Replace the files of an earlier import.")
def import_logs(
    logs: tuple[Path, ...],
    out: Path,
    metrics: tuple[str, ...],
    threshold: float | None,
    trust_ids: bool,
    trust_graders: bool,
    labels: Path | None,
    encoding: str | None,
    sheet: str | None,
    link: str | None,
    renames: dict[str, str],
    recodes: dict[str, str],
    trust_scales: bool,
    trust_overrides: bool,
    force: bool,
) -> None:
    """Turn other tools' logs and exports into a study.

    It reads the logs of Inspect, lm-evaluation-harness and promptfoo, and the exports of MLflow,
    Langfuse, Phoenix, Label Studio and DeepEval.
    """
    from jurybox.importers import merge
    from jurybox.importers.label_file import LabelSource
    from jurybox.importers.platforms.exports import open_exports
    from jurybox.importers.platforms.options import Options
    from jurybox.importers.platforms.study import import_exports

    if exports := open_exports(logs):
        _refuse(
            {"--labels": labels, "--encoding": encoding, "--sheet": sheet}
            | {"--trust-ids": trust_ids, "--trust-graders": trust_graders},
            "the logs of Inspect, lm-evaluation-harness and promptfoo",
        )
        options = Options(
            metrics=metrics,
            threshold=threshold,
            link=link,
            renames=renames,
            recodes=recodes,
            trust_scales=trust_scales,
            trust_overrides=trust_overrides,
        )
        click.echo(import_exports(exports, out, options, force=force))
        return
    _refuse(
        {"--link": link, "--rename": renames, "--recode": recodes}
        | {"--trust-scales": trust_scales, "--trust-overrides": trust_overrides},
        "the exports of MLflow, Langfuse, Phoenix, Label Studio and DeepEval",
    )
    if not labels and (encoding or sheet):
        raise click.UsageError("--encoding and --sheet describe the labels file. Give --labels.")
    click.echo(
        merge.import_logs(
            logs,
            out,
            metrics=metrics,
            threshold=threshold,
            trust_ids=trust_ids,
            trust_graders=trust_graders,
            labels=LabelSource(labels, encoding, sheet) if labels else None,
            force=force,
        )
    )
