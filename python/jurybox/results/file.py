"""Reading a results database."""

import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from jurybox import FORMAT_VERSION
from jurybox.errors import InputError
from jurybox.files import check_output, is_duckdb_file, place_digest, sha256
from jurybox.results.database import Database, NotResultsError
from jurybox.results.marts import RunInfo
from jurybox.results.row import MartRow, Row
from jurybox.results.stamps import check_stamps
from jurybox.results.upgrades import upgrade
from jurybox.results.words import Words
from jurybox.sql import quoted
from jurybox.study.keys import Study

R = TypeVar("R", bound=Row)
M = TypeVar("M", bound=MartRow)


class ResultsFile(Database):
    """A results database, open for reading as if it had today's format. `info` is its row of `run_info`.

    `vocabularies` holds the words of each kind of study that has its own. `not_kept` names what an older
    file never held, and so no upgrade can supply.
    """

    def __init__(
        self, path: Path, schema: str | None = None, vocabularies: Mapping[str, Words] | None = None
    ) -> None:
        self.vocabularies = vocabularies or {}
        self.not_kept: list[str] = []
        self.has_history = False
        self._wanted_schema = schema
        super().__init__(path)

    def _open(self) -> None:
        self.schema = self._find_marts(self._wanted_schema)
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
                self.connection, self.path, layers | {"marts": self.schema}, made.format_version
            )
            self.not_kept = self.column("from memory.upgraded.not_kept")
        (self.info,) = self.read(RunInfo)
        self.words = self.vocabularies.get(self.info.kind, Words())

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

    def staged(self, table: str) -> str:
        """Return the SQL name of a staging table, which no upgrade reshapes."""
        return f"results.{quoted(self._schema_of('staging'))}.{table}"

    @functools.cached_property
    def study(self) -> Study:
        """The study that was built."""
        return Study.model_validate_json(self.info.study_json)

    @property
    def name(self) -> str:
        """What the study is called."""
        return str(self.info.name or self.path.stem)

    @property
    def noun(self) -> str:
        """What this study's items are called."""
        return self.words.item

    @functools.cached_property
    def label_weight(self) -> str:
        """The SQL for a label's weight in `items`. Before format 4, a column of that name is the user's."""
        return "label_weight" if self.info.format_version >= 4 else "null::double"

    @functools.cached_property
    def has_weights(self) -> bool:
        """Whether some labels count for more than others."""
        return bool(
            self.column(f"select item_id from items where {self.label_weight} <> 1 limit 1")
        )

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

    def read(self, mart: type[M], clauses: str = "", *parameters: Any) -> list[M]:
        """Return a mart's rows. `clauses` is the SQL that follows its name, such as `where judge = ?`."""
        return self.query(mart, f"from {mart.mart} {clauses}", *parameters)

    def find(self, mart: type[M], clauses: str = "", *parameters: Any) -> M | None:
        """Return the first row that `read` gives, if there is any."""
        return next(iter(self.read(mart, clauses, *parameters)), None)

    def query(self, shape: type[R], query: str, *parameters: Any) -> list[R]:
        """Return the rows of any query that has the columns of `shape`."""
        return [shape(**vars(row)) for row in self.rows(query, *parameters)]
