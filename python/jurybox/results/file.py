"""Reading a results database."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any, Self

import duckdb

from jurybox import FORMAT_VERSION
from jurybox.engine.sql import literal, quoted
from jurybox.errors import InputError
from jurybox.output.publish import check_output, is_duckdb_file, place_digest, sha256
from jurybox.results.stamps import check_stamps
from jurybox.results.upgrades import upgrade
from jurybox.study.keys import Study

# DuckDB has no exception class for a file that is damaged or cut short.
_DAMAGE = re.compile(r"Corrupt database file|Could not read enough bytes|Serialization Error")
DAMAGED = "damaged or cut short. Copy it again, or delete it and run `jurybox build`."


class NotResultsError(InputError):
    """The file is something other than a results database."""


class ResultsFile:
    """A results database, open for reading as if it had today's format. `info` is its row of `run_info`."""

    def __init__(self, path: Path, schema: str | None = None) -> None:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file. Make it with `jurybox build`.")
        self.path = path
        self.has_history = False
        self.connection = duckdb.connect()
        try:
            self._open(schema)
        except BaseException as error:
            self.close()
            if isinstance(error, duckdb.Error | ValueError):
                raise _unreadable(path, error) from error
            raise

    def _open(self, schema: str | None) -> None:
        # Attached under a fixed name: a file called raw.duckdb would clash with that schema.
        self.connection.execute(
            f"attach {literal(str(self.path.resolve()))} as results (type duckdb, read_only)"
        )
        self.schema = self._find_marts(schema)
        self.connection.execute(f"use results.{quoted(self.schema)}")
        (made,) = self.rows("select format_version, jurybox_version from run_info")
        if made.format_version > FORMAT_VERSION:
            raise InputError(
                f"{self.path}: made by the newer jurybox {made.jurybox_version}. Upgrade to read it."
            )
        check_stamps(self.connection, self.path, self._schema_of("staging"))
        self._policy_schema = f"results.{quoted(self._schema_of('stored_policy'))}"
        if made.format_version < FORMAT_VERSION:
            layers = {
                name: self._schema_of(name) for name in ("staging", "topics", "stored_policy")
            }
            self._policy_schema = upgrade(
                self.connection, layers | {"marts": self.schema}, made.format_version
            )
        (self.info,) = self.rows("from run_info")

    def _find_marts(self, schema: str | None) -> str:
        found: list[str] = [
            row.schema_name
            for row in self.rows(
                "from duckdb_columns() where database_name = 'results' and table_name = 'run_info' "
                "and column_name = 'jurybox_version' order by schema_name"
            )
        ]
        if schema and found and schema not in found:
            raise NotResultsError(
                f"{self.path}: the schema {schema} has no results. They are in {' and '.join(found)}."
            )
        if not schema and len(found) > 1:
            raise InputError(
                f"{self.path}: there are results in {' and '.join(found)}. Name one with --schema."
            )
        (only,) = [schema] if schema else found
        return only

    def _schema_of(self, layer: str) -> str:
        """Return the name that the generate_schema_name macro gave to a layer."""
        return f"{self.schema}_{layer}" if self.schema.endswith("_jurybox") else layer

    def stored(self, table: str) -> str:
        """Return the SQL name of a table of the stored policy."""
        return f"{self._policy_schema}.{table}"

    @functools.cached_property
    def study(self) -> Study:
        """The study that was built."""
        return Study.model_validate_json(self.info.study_json)

    @property
    def name(self) -> str:
        """What the study is called. Files of format 1 do not say."""
        return str(self.info.name or self.path.stem)

    @property
    def noun(self) -> str:
        """What this study's items are called."""
        return "document" if self.info.kind == "filing" else "item"

    def marts(self) -> list[str]:
        """Return the names of the marts."""
        query = "from duckdb_tables() where database_name = 'results' and schema_name = ? order by table_name"
        return [row.table_name for row in self.rows(query, self.schema)]

    def check_output(self, out: Path, *inputs: Path) -> None:
        """Refuse to write over this database, `inputs`, or a file that the study was built from."""
        check_output(out, [self.path, *inputs])
        if out.is_file() and is_duckdb_file(out):
            raise InputError(f"{out}: this is a database. Give --out another name.")
        if out.is_file() and self._is_input(out):
            raise InputError(f"{out}: this is one of the study's inputs. Give --out another name.")

    def _is_input(self, path: Path) -> bool:
        """Know a moved input by its contents, and an edited one by its place."""
        hashes = json.loads(self.info.input_hashes or "{}")
        # Plain dbt records no places. Its paths start at the database's folder.
        places = [place_digest(self.path.parent / name) for name in hashes]
        if self.first("from duckdb_tables() where table_name = 'input_places'"):
            places = [row.digest for row in self.rows("from results.raw.input_places")]
        return sha256(path) in hashes.values() or any(
            place_digest(each) in places for each in (path, *path.resolve().parents)
        )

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
