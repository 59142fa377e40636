"""Building a study into a results database."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from jurybox.errors import InputError
from jurybox.intake.raw import load_study
from jurybox.project import DATABASE, Progress, connect, resources, run_dbt
from jurybox.publish import check_output, place_digest, workspace
from jurybox.results import NotResultsError, Results
from jurybox.study import Study


def build(
    study: Study,
    folder: Path,
    out: Path,
    *,
    other_inputs: Sequence[Path] = (),
    memory_limit: str | None = None,
    progress: Progress = lambda step, done, total: None,
) -> dict[str, float]:
    """Build `study`, whose paths start at `folder`, and return the seconds that each model took.

    `out` changes only if all goes well.
    """
    inputs = [folder / path for path in (*study.judgments, *study.items, *study.gold_corrections)]
    check_output(out, [*inputs, *other_inputs])
    with resources(memory_limit), workspace(out) as scratch:
        check_replaceable(out, scratch)
        progress("Reading the files", 0, 0)
        with connect(scratch) as connection:
            load_study(connection, study, folder)
            places = [place_digest(path) for path in (*inputs, *other_inputs)]
            connection.execute(
                "create table raw.input_places as select unnest(?) as digest", [places]
            )
        progress("Starting dbt", 0, 0)
        seconds = run_dbt(study, scratch, progress)
        # Closing can fail quietly on a full disk, and leave the last tables in a log that is not published.
        with connect(scratch) as connection:
            connection.execute("checkpoint")
        with (scratch / DATABASE).open("rb+") as finished:
            os.fsync(finished.fileno())

        check_replaceable(out, scratch)
        # DuckDB would replay the old file's log into the new one and then fail to open it.
        Path(f"{out}.wal").unlink(missing_ok=True)
        (scratch / DATABASE).replace(out)
    return seconds


def check_replaceable(out: Path, scratch: Path) -> None:
    """Refuse to replace anything but earlier results, or results that someone is writing to."""
    if not out.exists() or out.stat().st_size == 0:
        return
    try:
        try:
            Results(out).close()
        except NotResultsError:
            if not Path(f"{out}.wal").exists():
                raise
            # A stale log can keep a sound file from opening, so look at a copy without it.
            Results(Path(shutil.copyfile(out, scratch / "previous.duckdb"))).close()
    except NotResultsError as error:
        raise InputError(
            f"{out}: the file exists and is not a jurybox results database, so it was left alone. "
            "Give --out another name, or delete it yourself."
        ) from error
