"""The public Python API. The commands are a thin layer over it."""

import os
import warnings
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self

from jurybox.engine import building
from jurybox.engine.project import Progress
from jurybox.engine.sql import quoted
from jurybox.errors import InputError, did_you_mean
from jurybox.findings import as_text, summary
from jurybox.findings.batch import alarms
from jurybox.intake.sources import Source, is_path, named_sources
from jurybox.monitoring.checking import run_gate
from jurybox.monitoring.history import reading_history
from jurybox.output.export import export_marts
from jurybox.results.file import ResultsFile
from jurybox.routing.audited import route_and_audit
from jurybox.study.reading import parse_study, read_yaml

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
    study = parse_study(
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
        history=_path(history),
        progress=progress,
    )
    return Results(out)


def _path(given: StrPath | None) -> Path | None:
    return Path(given) if given else None


def open(path: StrPath, *, schema: str | None = None) -> "Results":
    """Open a results file, or a host's database. `schema` picks among several sets of marts there."""
    return Results(path, schema=schema)


class Results:
    """A results database, open for reading until it is closed. `results[name]` is a mart."""

    def __init__(self, path: StrPath, *, schema: str | None = None) -> None:
        self._file = ResultsFile(Path(path), schema)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def tables(self) -> list[str]:
        """The names of the marts."""
        return self._file.marts()

    def __getitem__(self, name: str) -> "pd.DataFrame":
        if name not in self.tables:
            raise KeyError(f"There is no table `{name}`.{did_you_mean(name, self.tables)}")
        return self.sql(f"from {quoted(name)}")

    def __contains__(self, name: object) -> bool:
        return name in self.tables

    def sql(self, query: str, *parameters: Any) -> "pd.DataFrame":
        """Return the rows of a query on the marts. `parameters` fill its question marks."""
        with self._file.naming_damage():
            return self._file.connection.execute(query, parameters).df()

    def summary(self) -> dict[str, Any]:
        """Return the findings and the small marts, as `jurybox findings --json` prints them."""
        return summary(self._file)

    def report(self, out: StrPath, *, history: StrPath | None = None) -> None:
        """Write the findings as one offline page with charts, and the trend if given a history."""
        from jurybox.report import write_report

        self._file.check_output(Path(out))
        with reading_history(self._file, _path(history)):
            write_report(self._file, Path(out))

    def check(self, *, against: "Results | StrPath | None" = None, **floors: Any) -> dict[str, Any]:
        """Return what `jurybox check --json` prints. `floors` are its other options, such as `min_accuracy`."""
        if against is None or isinstance(against, Results):
            return run_gate(self._file, old=against._file if against else None, **floors).as_dict()
        with Results(against) as old:
            return self.check(against=old, **floors)

    def review(self, out: StrPath, *, top: int = 500) -> tuple[int, int]:
        """Write the page for settling suspect gold and the queue. Return the items on it and left off."""
        from jurybox.review import write_review

        self._file.check_output(Path(out))
        return write_review(self._file, Path(out), top)

    def export(self, out: StrPath, *, format: Literal["parquet", "csv"] = "parquet") -> None:
        """Write each mart to a file in the folder `out`."""
        if format not in ("parquet", "csv"):
            raise InputError(f"The format cannot be {format!r}. Give parquet or csv.")
        export_marts(self._file, Path(out), format)

    def route(
        self,
        batch: Source,
        *,
        out: StrPath | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        history: StrPath | None = None,
    ) -> "pd.DataFrame":
        """Return a route for each item of a new batch, and write them to the CSV file `out` if given.

        What the batch's audit finds to be off is raised as warnings.
        """
        audit, notes = route_and_audit(
            self._file, batch, _path(out), encoding=encoding, sheet=sheet, history=_path(history)
        )
        for warning in [*alarms(audit), *notes]:
            warnings.warn(warning, stacklevel=2)
        return self.sql("from routes")

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def __repr__(self) -> str:
        return as_text(self._file)

    def _repr_html_(self) -> str:
        from jurybox.report import notebook_view

        return notebook_view(self._file)
