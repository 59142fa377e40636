"""Building a study into a results database."""

from collections.abc import Sequence
from pathlib import Path

from jurybox.intake.raw import load_study
from jurybox.project import DATABASE, Progress, connect, run_dbt
from jurybox.publish import check_output, publish_database, workspace
from jurybox.study import Study


def build(
    study: Study,
    folder: Path,
    out: Path,
    *,
    other_inputs: Sequence[Path] = (),
    progress: Progress = lambda step, done, total: None,
) -> None:
    """Build `study`, whose paths start at `folder`. `out` changes only if all goes well."""
    inputs = [folder / path for path in (*study.judgments, *study.items, *study.gold_corrections)]
    check_output(out, [*inputs, *other_inputs])
    with workspace(out) as scratch:
        progress("Reading the files", 0, 0)
        with connect(scratch) as connection:
            load_study(connection, study, folder)
        progress("Starting dbt", 0, 0)
        run_dbt(study, scratch, progress)
        publish_database(scratch / DATABASE, out)
