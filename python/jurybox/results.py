"""Reading a results database."""

import json
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any, Self

import duckdb

from jurybox import FORMAT_VERSION
from jurybox.errors import InputError
from jurybox.publish import check_output, is_duckdb_file, place_digest, sha256
from jurybox.sql import literal
from jurybox.study import Study


class NotResultsError(InputError):
    """The file is something other than a results database."""


class Results:
    """A results database, open for reading. `info` is its row of `run_info`."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file. Make it with `jurybox build`.")
        self.path = path
        # Attached under a fixed name: a file called raw.duckdb would clash with that schema.
        self.connection = duckdb.connect()
        try:
            self.connection.execute(
                f"attach {literal(str(path.resolve()))} as results (type duckdb, read_only)"
            )
            self.connection.execute("use results")
            (self.info,) = self.rows("from run_info where format_version > 0")
        except (duckdb.Error, ValueError) as error:
            self.close()
            raise _unreadable(path, error) from error
        if self.info.format_version > FORMAT_VERSION:
            self.close()
            raise InputError(
                f"{path}: made by the newer jurybox {self.info.jurybox_version}. Upgrade to read it."
            )

    @property
    def study(self) -> Study:
        """The study that was built."""
        return Study.model_validate_json(self.info.study_json)

    @property
    def noun(self) -> str:
        """What this study's items are called."""
        return "document" if self.info.kind == "filing" else "item"

    def marts(self) -> list[str]:
        """Return the names of the tables in schema main."""
        query = "from duckdb_tables() where database_name = 'results' and schema_name = 'main' order by table_name"
        return [row.table_name for row in self.rows(query)]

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
            places = [row.digest for row in self.rows("from raw.input_places")]
        return sha256(path) in hashes.values() or place_digest(path) in places

    def rows(self, query: str, *parameters: Any) -> list[SimpleNamespace]:
        """Return the query's rows, with columns as attributes."""
        cursor = self.connection.execute(query, parameters)
        names = [column[0] for column in cursor.description]
        return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in cursor.fetchall()]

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


def _unreadable(path: Path, error: Exception) -> InputError:
    if "lock" in str(error).replace(str(path.resolve()), "").lower().split():
        return InputError(
            f"{path}: another program has it open for writing. Close it there, or open it read-only."
        )
    return NotResultsError(f"{path}: this is not a jurybox results database. Check the path.")
