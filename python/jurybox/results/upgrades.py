"""Reading files of earlier formats. Views in memory make up the difference; the file is never changed."""

import functools
import json
from collections.abc import Mapping
from importlib import resources
from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox import FORMAT_VERSION
from jurybox.files import sha256
from jurybox.sql import literal, quoted

_FILES = resources.files("jurybox.results")
# The columns of a history's audits.
AUDITS = {
    **dict.fromkeys(["run_id", "rule_id", "batch_id"], "VARCHAR"),
    **{
        "routed_at": "TIMESTAMP",
        "n_items": "BIGINT",
        "n_accepted": "BIGINT",
        "failure_rate": "DOUBLE",
    },
    **{"n_audited": "BIGINT", "n_correct": "BIGINT", "n_effective": "DOUBLE"},
    **dict.fromkeys(["resembles_study", "breaks_certificate", "falls_short"], "BOOLEAN"),
    **{"closed_at": "TIMESTAMP", "closed_because": "VARCHAR", "ids_digest": "VARCHAR"},
}


@functools.cache
def todays_marts() -> dict[str, dict[str, str]]:
    """Return each mart's columns and their types, less those named after a study's data."""
    marts: dict[str, dict[str, str]] = json.loads((_FILES / "marts.json").read_bytes())
    return marts


def upgrade(
    connection: DuckDBPyConnection, path: Path, schemas: Mapping[str, str], version: int
) -> str:
    """Put today's tables in front of the file's on the search path, and return where its policy is.

    `schemas` names the file's schema for each layer. A mart that the file lacks is empty, and a column
    that it lacks is null, unless a step's script knows better. The scripts find those in `memory.padded`,
    put better ones in `memory.upgraded`, and list in `memory.upgraded.not_kept` what they cannot supply.
    """
    places = {layer: f"results.{quoted(name)}" for layer, name in schemas.items()}
    if version == 1:
        places["topics"] = "results.intermediate"
        places |= {"name": literal(path.stem), "run_id": literal(sha256(path)[:32])}
    _pad(connection, "results", schemas["marts"], "memory.padded", todays_marts())
    connection.execute(
        "create schema memory.upgraded; create table memory.upgraded.not_kept (what varchar)"
    )
    for mart in todays_marts():
        connection.execute(f"create view memory.upgraded.{mart} as from memory.padded.{mart}")
    earlier = places["stored_policy"]
    for step in range(version, FORMAT_VERSION):
        script = (_FILES / f"from_format_{step}.sql").read_text(encoding="utf-8")
        later = f"memory.format_{step + 1}"
        connection.execute(f"create schema {later}; use {later}")
        connection.execute(script.format(earlier=earlier, **places))
        earlier = later
    connection.execute(f"set search_path = {literal('memory.upgraded,' + places['marts'])}")
    return earlier


def upgrade_history(connection: DuckDBPyConnection) -> None:
    """Show the attached history in `memory.past`, with whatever tables and columns it has yet to get."""
    tables = {mart: {"run_id": "VARCHAR"} | columns for mart, columns in todays_marts().items()}
    _pad(
        connection,
        "history",
        "main",
        "memory.past",
        tables | {"runs": tables["run_info"], "audits": AUDITS},
    )


def _pad(
    connection: DuckDBPyConnection,
    database: str,
    schema: str,
    into: str,
    tables: Mapping[str, Mapping[str, str]],
) -> None:
    """Make a view of each table in which a missing column is null, and a missing table empty."""
    query = (
        "select table_name, list(column_name) from duckdb_columns() "
        "where database_name = ? and schema_name = ? and not internal group by all"
    )
    found = dict(connection.execute(query, [database, schema]).fetchall())
    connection.execute(f"create schema if not exists {into}")
    for table, columns in tables.items():
        added = "".join(
            f"null::{kind} as {quoted(name)}, "
            for name, kind in columns.items()
            if name not in found.get(table, ())
        )
        rows = (
            f"*, {added} from {database}.{quoted(schema)}.{table}"
            if table in found
            else f"{added} limit 0"
        )
        connection.execute(f"create or replace view {into}.{table} as select {rows}")
