"""The public Python API. The commands are a thin layer over it."""

import contextlib
import os
import threading
import warnings
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self

from jurybox import kinds
from jurybox.engine import building
from jurybox.engine.project import Progress
from jurybox.errors import InputError, did_you_mean
from jurybox.findings import as_text, criteria, summary
from jurybox.intake.sources import Source, is_path, named_sources
from jurybox.monitoring import audit_log
from jurybox.monitoring.audit_findings import alarms
from jurybox.monitoring.baseline import read_runs, runs_of
from jurybox.monitoring.criteria_gate import check_file
from jurybox.monitoring.criteria_routes import route_criteria
from jurybox.monitoring.history import HistoryFile, reading_history
from jurybox.monitoring.routed import route_locally
from jurybox.results.criteria import CriteriaFile, parts_of
from jurybox.results.export import export_marts
from jurybox.results.file import ResultsFile
from jurybox.routing.policy_file import write_policy
from jurybox.sql import quoted
from jurybox.study.criteria import parse_plan
from jurybox.study.reading import read_yaml

if TYPE_CHECKING:
    import pandas as pd

StrPath = str | os.PathLike[str]


def build(
    judgments: Source | list[Source],
    items: Source | list[Source] | None = None,
    *,
    out: StrPath,
    memory_limit: str | None = None,
    history: StrPath | None = None,
    progress: Progress | None = None,
    **keys: Any,
) -> "Results":
    """Build a study into the DuckDB file `out`, which changes only if all goes well.

    `judgments`, `items` and `gold_corrections` are DataFrames, Arrow tables or paths, and `keys`
    are those of a study file. `judgments` may instead be a study file (.yml or .yaml), whose keys
    `keys` then override. The run is also appended to `history`, if given.
    `progress` is called with the step's name, the steps done and the steps
    in all. Raises InputError for anything that the caller can fix.
    """
    study_file = Path(judgments) if is_path(judgments) else None
    if study_file and study_file.suffix.lower() not in (".yml", ".yaml"):
        study_file = None
    given = {
        "judgments": None if study_file else judgments,
        "items": items,
        "gold_corrections": keys.pop("gold_corrections", None),
    }
    names, sources = named_sources(given)
    written = read_yaml(study_file) if study_file else {}
    study = parse_plan(
        written | keys | names if isinstance(written, dict) else written,
        str(study_file or "jurybox.build"),
    )
    building.build(
        study,
        study_file.parent if study_file else Path(),
        Path(out),
        sources=sources,
        other_inputs=[study_file] if study_file else [],
        memory_limit=memory_limit,
        history=HistoryFile.at(_path(history)),
        progress=progress,
    )
    results = Results(out)
    if isinstance(results._whole, CriteriaFile):
        for name, note in results._whole.unbuilt.items():
            warnings.warn(f"{name} could not be built. {note}", stacklevel=2)
    return results


def _path(given: StrPath | None) -> Path | None:
    return Path(given) if given else None


def open(path: StrPath, *, schema: str | None = None, criterion: str | None = None) -> "Results":
    """Open a results file, or a host's database. `schema` picks among several sets of marts there.

    With `criterion`, the results are that criterion's alone.
    """
    return Results(path, schema=schema, criterion=criterion)


class Results:
    """A results database, open for reading until it is closed. `results[name]` is a mart.

    Threads may share one. Their calls take turns.
    """

    def __init__(
        self, path: StrPath, *, schema: str | None = None, criterion: str | None = None
    ) -> None:
        self._whole = kinds.open_whole(Path(path), schema, criterion)
        self._parts = parts_of(self._whole)
        self._outline = kinds.outline(self._parts[0])
        # A connection has one pending result, and one set of temporary tables.
        self._lock = threading.RLock()

    @property
    def _file(self) -> ResultsFile:
        """The one study, for what cannot take several criteria."""
        return self._whole.part(None) if isinstance(self._whole, CriteriaFile) else self._whole

    @property
    def path(self) -> Path:
        return self._whole.path

    @property
    def tables(self) -> list[str]:
        """The names of the marts."""
        with self._lock:
            return self._whole.marts()

    def __getitem__(self, name: str) -> "pd.DataFrame":
        if name not in self.tables:
            raise KeyError(f"There is no table `{name}`.{did_you_mean(name, self.tables)}")
        return self.sql(f"from {quoted(name)}")

    def __contains__(self, name: object) -> bool:
        return name in self.tables

    def sql(self, query: str, *parameters: Any) -> "pd.DataFrame":
        """Return the rows of a query on the marts. `parameters` fill its question marks."""
        with self._lock, self._whole.naming_damage():
            return self._whole.connection.execute(query, parameters).df()

    def summary(self) -> dict[str, Any]:
        """Return the findings and the small marts, as `jurybox findings --json` prints them."""
        with self._lock:
            if isinstance(self._whole, CriteriaFile):
                return criteria.summary(self._whole)
            return summary(self._file, self._outline)

    def report(self, out: StrPath, *, history: StrPath | None = None) -> None:
        """Write the findings as one offline page with charts, and the trend if given a history."""
        from jurybox.report import write_report

        with self._lock, contextlib.ExitStack() as stack:
            for part in self._parts:
                stack.enter_context(reading_history(part, _path(history)))
            self._whole.check_output(Path(out))
            write_report(self._whole, self._outline, kinds.layout(self._parts[0]), Path(out))

    def check(self, *, against: "Results | StrPath | None" = None, **floors: Any) -> dict[str, Any]:
        """Return what `jurybox check --json` prints. `floors` are its other options, such as `min_accuracy`."""
        schema, olds = floors.pop("against_schema", None), None
        if isinstance(against, Results):
            with against._lock:
                olds = runs_of(against._whole)
        elif against is not None:
            olds = read_runs(Path(against), schema, kinds.VOCABULARIES)
        with self._lock:
            return check_file(self._whole, olds, **floors).as_dict()

    def review(
        self,
        out: StrPath,
        *,
        top: int = 500,
        routes: Source | None = None,
        batch: Source | None = None,
    ) -> tuple[int, int]:
        """Write the page for labelling suspect gold, the queue and the audit. Return the items on it and left off.

        With `routes`, as `route` returns them, the page has that batch's queue and audit, and `batch`
        gives their text. With nothing to label, no page is written.
        """
        from jurybox.review.lists import write_review

        with self._lock:
            parts = write_review(self._file, Path(out), top, routes, batch)
        n_listed = sum(len(part.on_page) for part in parts)
        return n_listed, sum(len(part.picks) for part in parts) - n_listed

    def mistakes(
        self, out: StrPath, *, against: StrPath | None = None, hold_out: float = 0, top: int = 1000
    ) -> tuple[int, int]:
        """Write the page of `jurybox mistakes`, with the items' text. Return the items on it and left off."""
        from jurybox.mistakes.page import write_mistakes

        with (
            self._lock,
            kinds.open_whole(Path(against)) if against else contextlib.nullcontext() as old,
        ):
            return write_mistakes(self._whole, Path(out), against=old, hold_out=hold_out, top=top)

    def sample(
        self,
        n: int | None = None,
        *,
        width: float | None = None,
        out: StrPath | None = None,
        seed: int = 0,
        force: bool = False,
    ) -> "pd.DataFrame":
        """Draw items to label as `jurybox sample` does, and write its file and page if given `out`.

        Return the drawn items above all earlier labels. With `gold` filled in, the frame is the next
        build's `gold_corrections`. Its `attrs["purpose"]` says what the round should settle.
        """
        from jurybox.review.sample import draw_sample, label_rows, write_sample

        with self._lock:
            drawn = draw_sample(self._file, n, width, seed)
            if out:
                write_sample(self._file, drawn, Path(out), force=force)
            rows = label_rows(self._file, drawn)
        rows.attrs["purpose"] = drawn.purpose
        return rows

    def export(self, out: StrPath, *, format: Literal["parquet", "csv"] = "parquet") -> None:
        """Write each mart to a file in the folder `out`."""
        if format not in ("parquet", "csv"):
            raise InputError(f"The format cannot be {format!r}. Give parquet or csv.")
        with self._lock:
            export_marts(self._whole, Path(out), format)

    def route(
        self,
        batch: Source,
        *,
        out: StrPath | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        history: StrPath | None = None,
        labels: StrPath | None = None,
        strict: bool = True,
    ) -> "pd.DataFrame":
        """Return a route for each item of a new batch, and write them to the CSV file `out` if given.

        A batch that is off goes wholly to review, unless `strict` is false, and a warning says why.
        """
        options: dict[str, Any] = {"encoding": encoding, "sheet": sheet, "strict": strict}
        options |= {"labels": _path(labels), "history": _path(history)}
        with self._lock:
            if isinstance(self._whole, CriteriaFile):
                routed = route_criteria(self._whole, batch, _path(out), **options)
                routes = self.sql(f"{routed.query} order by criterion, item_id")
                raised = routed.alarms(strict=strict) + routed.notes
            else:
                audit, query = route_locally(self._whole, batch, _path(out), **options)
                routes, raised = self.sql(f"{query} order by item_id"), alarms(audit, strict=strict)
        for warning in raised:
            warnings.warn(warning, stacklevel=2)
        return routes

    def policy(self, out: StrPath) -> None:
        """Write the recommendation as one Python file that needs only the standard library."""
        with self._lock:
            write_policy(self._file, Path(out))

    def close_alarm(self, history: StrPath, reason: str) -> int:
        """Record that the fault behind the audits' alarm is mended. Return how many audits stop counting."""
        with self._lock:
            return audit_log.close_alarm(self._file, Path(history), reason)

    def close(self) -> None:
        with self._lock:
            self._whole.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def __repr__(self) -> str:
        with self._lock:
            if isinstance(self._whole, CriteriaFile):
                return criteria.as_text(self._whole)
            return as_text(self._file, self._outline)

    def _repr_html_(self) -> str:
        from jurybox.report import notebook_view

        with self._lock:
            return notebook_view(self._whole, self._outline)
