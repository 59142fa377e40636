"""A DuckDB file that is open for reading, and what to say when it cannot be read."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any, Self

import duckdb

from jurybox.errors import InputError
from jurybox.files import is_duckdb_file
from jurybox.sql import literal

# DuckDB has no exception class for a file that is damaged or cut short.
_DAMAGE = re.compile(r"Corrupt database file|Could not read enough bytes|Serialization Error")
DAMAGED = "damaged or cut short. Copy it again, or delete it and run `jurybox build`."


class NotResultsError(InputError):
    """The file is something other than a results database."""


class Database:
    """The file is attached as `results`, and its marts are in `schema`."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file. Make it with `jurybox build`.")
        self.path, self.schema = path, "main"
        self.connection = duckdb.connect()
        try:
            # Attached under a fixed name: a file called raw.duckdb would clash with that schema.
            self.connection.execute(
                f"attach {literal(str(path.resolve()))} as results (type duckdb, read_only)"
            )
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, duckdb.Error | ValueError):
                raise _unreadable(path, error) from error
            raise

    def _open(self) -> None:
        """Read what this sort of file must have."""

    def marts(self) -> list[str]:
        """Return the names of the marts."""
        query = "from duckdb_tables() where database_name = 'results' and schema_name = ? order by table_name"
        return [row.table_name for row in self.rows(query, self.schema)]

    def column(self, query: str, *parameters: Any) -> list[Any]:
        """Return the first column of a query."""
        with self.naming_damage():
            return [row[0] for row in self.connection.execute(query, parameters).fetchall()]

    def rows(self, query: str, *parameters: Any) -> list[SimpleNamespace]:
        """Return the query's rows, with columns as attributes."""
        with self.naming_damage():
            cursor = self.connection.execute(query, parameters)
            names = [column[0] for column in cursor.description]
            found = cursor.fetchall()
        return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in found]

    @contextlib.contextmanager
    def naming_damage(self) -> Iterator[None]:
        """Explain a query's failure on a damaged file: DuckDB checks a block only as it reads it."""
        try:
            yield
        except duckdb.Error as error:
            if is_damage(error):
                raise _unreadable(self.path, error) from error
            raise

    def first(self, query: str, *parameters: Any) -> SimpleNamespace | None:
        """Return the query's first row, if it has any."""
        return next(iter(self.rows(query, *parameters)), None)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()
        if error and is_damage(error):
            raise _unreadable(self.path, error) from error


def is_damage(error: BaseException) -> bool:
    """Tell damage to a database from other failures, such as a stale log beside a sound one."""
    text = str(error)
    return (
        isinstance(error, duckdb.Error)
        and bool(_DAMAGE.search(text))
        and "replaying WAL" not in text
    )


def is_locked(error: BaseException, path: Path) -> bool:
    return "lock" in str(error).replace(str(path.resolve()), "").lower().split()


def _unreadable(path: Path, error: BaseException) -> InputError:
    if path.stat().st_size == 0:
        return NotResultsError(f"{path}: the file is empty. Make it with `jurybox build`.")
    if is_damage(error) and is_duckdb_file(path):
        return InputError(f"{path}: the database is {DAMAGED}")
    if is_locked(error, path):
        return InputError(
            f"{path}: another program has it open for writing. Close it there, or open it read-only."
        )
    return NotResultsError(f"{path}: this is not a jurybox results database. Check the path.")
