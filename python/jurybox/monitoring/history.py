"""One DuckDB file that holds every run's small marts and every batch's audit.

It is never changed in place. A copy is changed and then renamed over it, so an append is all or
nothing, and a reader neither blocks it nor sees half of it.
"""

import contextlib
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import duckdb
import pyarrow as pa

from jurybox.errors import InputError
from jurybox.files import is_duckdb_file, replace, workspace
from jurybox.results.database import is_damage, is_locked
from jurybox.results.file import ResultsFile
from jurybox.results.sharing import fit_to_share, without_paths
from jurybox.results.upgrades import upgrade_history
from jurybox.sql import literal, quoted

# These grow with the items or the square of the labels, or have columns named after the user's data.
_LEFT_OUT = {
    *("items", "judgment_details", "jury_verdicts", "recommended_verdicts", "routed_items"),
    *("suspect_gold", "unlabelled_items", "condition_pivot", "confusion", "policy_weights"),
    *("risk_coverage", "policy_risk_coverage", "run_info"),
}
_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class HistoryFile:
    """A history, as a build takes it."""

    path: Path

    @classmethod
    def at(cls, path: Path | None) -> Self | None:
        return cls(path) if path else None

    def check(self, others: Iterable[Path]) -> None:
        check_history(self.path, others)

    def record(self, results: ResultsFile) -> None:
        record_run(results, self.path)


def check_history(path: Path, others: Iterable[Path] = ()) -> None:
    """Refuse a path that is one of `others`, or that holds anything but a history."""
    if any(path.resolve() == other.resolve() for other in others):
        raise InputError(
            f"{path}: this is also an input or the output. Give --history a file of its own."
        )
    if path.exists() and not _is_new(path):
        with duckdb.connect() as connection:
            _attach(connection, path, path, "read_only")


@contextlib.contextmanager
def reading_history(results: ResultsFile, path: Path | None) -> Iterator[None]:
    """Make the history, if one is given, readable as `history` for the findings."""
    if path and _is_new(path):
        raise InputError(
            f"{path}: there is no such history. Make it with `jurybox build --history`."
        )
    try:
        if path:
            _attach(results.connection, path, path, "read_only")
            upgrade_history(results.connection)
            results.has_history = True
        yield
    finally:
        results.connection.execute("detach database if exists history")
        results.has_history = False


def record_run(results: ResultsFile, path: Path) -> None:
    """Append the run, unless it is there already."""
    with appending(results, path):
        pass


@contextlib.contextmanager
def appending(results: ResultsFile, path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield a connection in which the history is `history` and holds this run. Keep it if all goes well."""
    place = path.resolve()
    with workspace(place, patience=_PATIENCE_SECONDS) as scratch:
        check_history(path, [results.path])
        copy = scratch / "history.duckdb"
        with duckdb.connect() as connection:
            if not _is_new(place):
                if Path(f"{place}.wal").exists():
                    # Another program's last changes are still in its log, which must not outlive the file.
                    _attach(connection, place, path, "read_write")
                    connection.execute("checkpoint history; detach history")
                shutil.copyfile(place, copy)
            _attach(
                connection,
                copy,
                path,
                "storage_version 'v1.4.0', block_size 16384" if _is_new(place) else "read_write",
            )
            try:
                with fit_to_share(results):
                    _append_run(connection, results)
                yield connection
            except (duckdb.ConversionException, duckdb.BinderException) as error:
                cause = str(error).splitlines()[0]
                raise InputError(
                    f"{path}: its tables were altered, so nothing was added. {cause}"
                ) from error
            connection.execute("checkpoint history; detach history")
        replace(copy, place)


def append(connection: duckdb.DuckDBPyConnection, table: str, rows: pa.Table) -> None:
    """Add `rows` by column name, and add the table or the columns if the history lacks them."""
    target = f"history.main.{quoted(table)}"
    connection.register("new_rows", rows)
    connection.execute(f"create table if not exists {target} as from new_rows limit 0")
    known = {name for name, *_ in connection.execute(f"describe {target}").fetchall()}
    for name, kind, *_ in connection.execute("describe new_rows").fetchall():
        if name not in known:
            connection.execute(f"alter table {target} add column {quoted(name)} {kind}")
    connection.execute(f"insert into {target} by name from new_rows")


def _append_run(connection: duckdb.DuckDBPyConnection, results: ResultsFile) -> None:
    key, tables = results.info.run_id, _tables(connection)
    if (
        "runs" in tables
        and connection.execute("from history.runs where run_id = ?", [key]).fetchall()
    ):
        return
    # The trend needs a time, also for a run that does not say when it was built.
    saved_at = datetime.fromtimestamp(int(results.path.stat().st_mtime), UTC).replace(tzinfo=None)
    run = results.connection.sql(
        "select ? as run_id, ? as name, ?::timestamp as built_at, "
        "* exclude (run_id, name, built_at) "
        "replace (?::varchar as study_json, ?::varchar as input_hashes), ?::varchar as criterion "
        "from run_info",
        params=[
            key,
            results.name,
            results.info.built_at or saved_at,
            without_paths(results, results.info.study_json),
            without_paths(results, results.info.input_hashes),
            results.study.criterion_name,
        ],
    )
    append(connection, "runs", run.to_arrow_table())
    for mart in sorted(set(results.marts()) - _LEFT_OUT):
        with results.naming_damage():
            rows = results.connection.sql(
                f"select ? as run_id, * from {quoted(mart)}", params=[key]
            ).to_arrow_table()
        append(connection, mart, rows)
    new = [name for name in _tables(connection) if name not in tables]
    comments = results.rows(
        "select if(table_name = 'run_info', 'runs', table_name) as mart, column_name, "
        "comment from duckdb_columns() "
        "where database_name = 'results' and schema_name = ? and list_contains(?, mart) and comment is not null",
        results.schema,
        new,
    )
    for row in comments:
        column = f"history.main.{quoted(row.mart)}.{quoted(row.column_name)}"
        connection.execute(f"comment on column {column} is {literal(row.comment)}")


def _is_new(path: Path) -> bool:
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def _tables(connection: duckdb.DuckDBPyConnection) -> set[str]:
    query = "select table_name from duckdb_tables() where database_name = 'history'"
    return {name for (name,) in connection.execute(query).fetchall()}


def _attach(connection: duckdb.DuckDBPyConnection, file: Path, called: Path, option: str) -> None:
    refusal = InputError(
        f"{called}: this is not a jurybox history, so it was left alone. Give --history another name."
    )
    if file.exists() and not (file.is_file() and is_duckdb_file(file)):
        raise refusal
    try:
        connection.execute(
            f"attach {literal(str(file.resolve()))} as history (type duckdb, {option})"
        )
    except duckdb.Error as error:
        if is_locked(error, file):
            raise InputError(
                f"{called}: another program has it open for writing. Close it there, or open it read-only."
            ) from error
        if is_damage(error):
            raise InputError(
                f"{called}: the history is damaged or cut short. Restore it from a copy."
            ) from error
        raise
    is_ours = (
        "from duckdb_columns() where database_name = 'history' and table_name = 'runs' and "
        "column_name = 'jurybox_version'"
    )
    if _tables(connection) and not connection.execute(is_ours).fetchall():
        raise refusal
