"""Building a study into a results database."""

import contextlib
import shutil
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import duckdb

from jurybox.engine import stacking
from jurybox.engine.project import DATABASE, Limits, Progress, connect, limits_for, models_at_once
from jurybox.engine.running import Parse, run_dbt
from jurybox.errors import InputError
from jurybox.files import check_output, place_digest, replace, workspace
from jurybox.intake.criteria import check_labels_are_its_own, find_criteria
from jurybox.intake.raw import load_study
from jurybox.intake.sources import Source
from jurybox.results.criteria import CriteriaFile, open_file, parts_of
from jurybox.results.database import NotResultsError
from jurybox.results.file import ResultsFile
from jurybox.results.stamps import StaleResultsError
from jurybox.results.upgrades import todays_marts
from jurybox.sql import literal, project_folder
from jurybox.study.criteria import Criteria
from jurybox.study.keys import Study

# dbt keeps its settings and its connection in globals.
_ONE_AT_A_TIME = threading.Lock()
# Beside `main`, in any format.
_OWN_SCHEMAS = {
    *("raw", "staging", "core", "topics", "stored_policy"),
    *("intermediate", "inference", "dbt_test__audit"),
}


class History(Protocol):
    """Where a finished build is recorded before it is published."""

    def check(self, others: Sequence[Path]) -> None: ...

    def record(self, results: ResultsFile) -> None: ...


def build(
    plan: Study | Criteria,
    folder: Path,
    out: Path,
    *,
    sources: Mapping[str, Source] | None = None,
    other_inputs: Sequence[Path] = (),
    memory_limit: str | None = None,
    history: History | None = None,
    progress: Progress | None = None,
    only: Sequence[str] = (),
) -> dict[str, float]:
    """Build `plan`, whose paths start at `folder`, and return the seconds that each model took.

    `sources` holds the inputs that are not such paths, by name. `out` changes only if all goes well.
    With `only`, it gets just those models and what they need, and so is not a results file.
    """
    sources = {name: folder / name for name in plan.inputs()} | dict(sources or {})
    inputs = [*(source for source in sources.values() if isinstance(source, Path)), *other_inputs]
    check_output(out, inputs)
    if history:
        history.check([out, *inputs])
    job = _Job(sources, _default_name(other_inputs, out), limits_for(memory_limit), only)
    progress = progress or (lambda step, done, total: None)
    with _ONE_AT_A_TIME, workspace(out) as scratch:
        check_replaceable(out, scratch)
        if isinstance(plan, Study):
            job.build_study(plan, scratch, progress)
        else:
            job.build_criteria(plan, scratch, progress)
        with connect(scratch, job.limits) as connection:
            connection.execute(
                "create schema if not exists raw; "
                "create table raw.input_places as select unnest(?::varchar[]) as digest",
                [list(map(place_digest, inputs))],
            )
            # Closing can fail quietly on a full disk, and leave the last tables in a log that is not published.
            connection.execute("checkpoint")

        check_replaceable(out, scratch)
        # The history comes first, so that a failure to write it leaves the last results in place.
        if history:
            with open_file(scratch / DATABASE) as file:
                for results in parts_of(file):
                    history.record(results)
        # DuckDB would replay the old file's log into the new one and then fail to open it.
        Path(f"{out}.wal").unlink(missing_ok=True)
        replace(scratch / DATABASE, out)
    return dict(job.seconds)


@dataclass
class _Job:
    """What the studies of one build share."""

    sources: Mapping[str, Source]
    default_name: str
    limits: Limits
    only: Sequence[str]
    parse: Parse = field(default_factory=Parse)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def build_study(
        self, study: Study, folder: Path, progress: Progress, others: Sequence[Study] = ()
    ) -> None:
        progress("Reading the files", 0, 0)
        with connect(folder, self.limits) as connection:
            load_study(connection, study, self.sources)
            if others:
                check_labels_are_its_own(connection, study, others, self.sources)
            n_at_once = models_at_once(len(connection.table("raw.judgments")), self.limits.n_bytes)
        progress("Starting dbt", 0, 0)
        seconds = run_dbt(
            study,
            self.default_name,
            folder,
            self.limits,
            n_at_once,
            progress,
            self.parse,
            self.only,
        )
        if "run_info" in seconds:
            with connect(folder, self.limits) as connection:
                connection.execute("update run_info set is_stale = false")
        if not self.only:
            check_whole(folder / DATABASE)
        for model, taken in seconds.items():
            self.seconds[model] += taken

    def build_criteria(self, plan: Criteria, folder: Path, progress: Progress) -> None:
        """Build and stack each criterion. One with bad input is noted, unless all have it."""
        progress("Reading the files", 0, 0)
        found = find_criteria(plan, self.sources)
        notes, studies, schemas = {each.name: each.problem or "" for each in found}, {}, {}
        for each in found:
            try:
                if not each.problem:
                    studies[each.name] = plan.study(each.name, self.default_name, each.listed_as)
            except InputError as error:
                notes[each.name] = str(error)
        for number, (name, study) in enumerate(studies.items(), 1):
            (own := folder / str(number)).mkdir()
            others = [other for other in studies.values() if other is not study]
            try:
                self.build_study(study, own, _part_of(progress, name, number, len(studies)), others)
            except InputError as error:
                notes[name] = str(error)
            else:
                with connect(folder, self.limits) as connection:
                    schemas[name] = stacking.copy_results(connection, own / DATABASE, number)
            shutil.rmtree(own)
        if not schemas:
            lines = [f"{name}: {note}" for name, note in notes.items()]
            raise InputError("\n".join(lines if len({*notes.values()}) > 1 else {*notes.values()}))
        with connect(folder, self.limits) as connection:
            title = plan.shared.get("name") or self.default_name
            stacking.stack_marts(connection, title, schemas, notes)


def _part_of(progress: Progress, name: str, number: int, n_parts: int) -> Progress:
    """Return the progress of one criterion, as its share of one bar."""
    return lambda step, done, total: progress(
        f"Criterion {number} of {n_parts}, {name}",
        100 * (number - 1) + 100 * done // max(total, 1),
        100 * n_parts,
    )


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
    is_stacked = False
    with contextlib.suppress(StaleResultsError), open_file(path, "main") as file:
        is_stacked = isinstance(file, CriteriaFile)
    marts = {*todays_marts(), *(file.stem for file in project_folder().glob("models/marts/*/*"))}
    marts |= {"criteria"} if is_stacked else set()
    with duckdb.connect() as connection:
        connection.execute(f"attach {literal(str(path.resolve()))} as old (type duckdb, read_only)")
        tables = connection.execute(
            "select table_schema, table_name from information_schema.tables "
            "where table_catalog = 'old' order by all"
        ).fetchall()
    added = [
        f"{schema}.{name}"
        for schema, name in tables
        # Plain dbt leaves a `__dbt` table behind when it is stopped.
        if schema not in _OWN_SCHEMAS
        and not stacking.OWN_SCHEMA.fullmatch(schema)
        and (schema != "main" or name.split("__dbt")[0] not in marts)
    ]
    if added:
        raise InputError(
            f"{path}: it has tables that jurybox did not make ({', '.join(added)}), so it was left "
            "alone. Move them to another database, or give --out another name."
        )
