"""Building a study into a results database."""

import contextlib
import os
import shutil
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from jurybox.engine.project import DATABASE, Progress, connect, environment, models_at_once
from jurybox.engine.running import run_dbt
from jurybox.errors import InputError
from jurybox.intake.raw import load_study
from jurybox.intake.sources import Source
from jurybox.monitoring.history import check_history, record_run
from jurybox.output.publish import check_output, place_digest, workspace
from jurybox.results.file import NotResultsError, ResultsFile
from jurybox.results.stamps import StaleResultsError
from jurybox.results.upgrades import todays_marts
from jurybox.study.keys import Study

# dbt keeps its settings and its connection in globals, and runs in the working folder.
_ONE_AT_A_TIME = threading.Lock()


def build(
    study: Study,
    folder: Path,
    out: Path,
    *,
    sources: Mapping[str, Source] | None = None,
    other_inputs: Sequence[Path] = (),
    memory_limit: str | None = None,
    history: Path | None = None,
    progress: Progress | None = None,
) -> dict[str, float]:
    """Build `study`, whose paths start at `folder`, and return the seconds that each model took.

    `sources` holds the inputs that are not such paths, by name. `out` changes only if all goes well.
    """
    progress = progress or (lambda step, done, total: None)
    names = (*study.judgments, *study.items, *study.gold_corrections)
    sources = {name: folder / name for name in names} | dict(sources or {})
    inputs = [source for source in sources.values() if isinstance(source, Path)]
    check_output(out, [*inputs, *other_inputs])
    if history:
        check_history(history, [out, *inputs, *other_inputs])
    with _ONE_AT_A_TIME, environment(memory_limit) as memory_bytes, workspace(out) as scratch:
        check_replaceable(out, scratch)
        progress("Reading the files", 0, 0)
        with connect(scratch) as connection:
            load_study(connection, study, sources)
            places = [place_digest(path) for path in (*inputs, *other_inputs)]
            connection.execute(
                "create table raw.input_places as select unnest(?::varchar[]) as digest", [places]
            )
            n_at_once = models_at_once(len(connection.table("raw.judgments")), memory_bytes)
        progress("Starting dbt", 0, 0)
        seconds = run_dbt(study, _default_name(other_inputs, out), scratch, n_at_once, progress)
        # Closing can fail quietly on a full disk, and leave the last tables in a log that is not published.
        with connect(scratch) as connection:
            connection.execute("checkpoint")
        with (scratch / DATABASE).open("rb+") as finished:
            os.fsync(finished.fileno())

        check_whole(scratch / DATABASE)
        check_replaceable(out, scratch)
        # DuckDB would replay the old file's log into the new one and then fail to open it.
        Path(f"{out}.wal").unlink(missing_ok=True)
        (scratch / DATABASE).replace(out)
    if history:
        with ResultsFile(out) as results:
            record_run(results, history)
    return seconds


def _default_name(study_files: Sequence[Path], out: Path) -> str:
    """Name a study after its file or, if that is only called `study`, its folder; else after its results."""
    if not study_files:
        return out.stem
    place = study_files[0].resolve()
    return place.parent.name if place.stem.lower() == "study" and place.parent.name else place.stem


def check_whole(database: Path) -> None:
    """Make sure that a new file opens as results and has every mart, whatever dbt reported."""
    try:
        with ResultsFile(database) as results:
            missing = ", ".join(sorted(set(todays_marts()) - set(results.marts())))
    except InputError:
        missing = "run_info"
    if missing:
        raise RuntimeError(f"dbt finished without making {missing}. Earlier results are unchanged.")


def check_replaceable(out: Path, scratch: Path) -> None:
    """Refuse to replace anything but earlier results, or results that someone is writing to."""
    if not out.exists() or out.stat().st_size == 0:
        return
    try:
        try:
            check_is_ours(out)
        except NotResultsError:
            if not Path(f"{out}.wal").exists():
                raise
            # A stale log can keep a sound file from opening, so look at a copy without it.
            check_is_ours(Path(shutil.copyfile(out, scratch / "previous.duckdb")))
    except NotResultsError as error:
        raise InputError(
            f"{out}: the file exists and is not a jurybox results database, so it was left alone. "
            "Give --out another name, or delete it yourself."
        ) from error


def check_is_ours(path: Path) -> None:
    """A host's database has marts too, but never in `main`. Stale results are fine to replace."""
    with contextlib.suppress(StaleResultsError):
        ResultsFile(path, "main").close()
