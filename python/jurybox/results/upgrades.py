"""Reading files of earlier formats. Views in memory make up the difference; the file is never changed."""

import functools
import json
from importlib import resources

from duckdb import DuckDBPyConnection

from jurybox import FORMAT_VERSION
from jurybox.engine.sql import literal, quoted

_FILES = resources.files("jurybox.results")


@functools.cache
def todays_marts() -> dict[str, dict[str, str]]:
    """Return each mart's columns and their types, less those named after a study's data."""
    marts: dict[str, dict[str, str]] = json.loads((_FILES / "marts.json").read_bytes())
    return marts


def upgrade(connection: DuckDBPyConnection, schema: str, policy_schema: str, version: int) -> str:
    """Put today's tables in front of the file's on the search path, and return where its policy is.

    A mart that the file lacks is empty, and a column that it lacks is null.
    """
    connection.execute("create schema memory.upgraded")
    search_path = f"set search_path = {literal(f'memory.upgraded,results.{quoted(schema)}')}"
    for step in range(version, FORMAT_VERSION):
        script = (_FILES / f"from_format_{step}.sql").read_text(encoding="utf-8")
        earlier, policy_schema = policy_schema, f"memory.format_{step + 1}"
        connection.execute(f"create schema {policy_schema}; use {policy_schema}")
        connection.execute(script.format(earlier=earlier))
    connection.execute(search_path)
    query = (
        "select table_name, list(column_name) from duckdb_columns() "
        "where schema_name = ? and not internal group by all"
    )
    found = dict(connection.execute(query, [schema]).fetchall())
    for mart, columns in todays_marts().items():
        if added := [
            f"null::{kind} as {quoted(name)}"
            for name, kind in columns.items()
            if name not in found.get(mart, ())
        ]:
            rows = (
                f"*, {', '.join(added)} from results.{quoted(schema)}.{mart}"
                if mart in found
                else f"{', '.join(added)} limit 0"
            )
            connection.execute(f"create view {mart} as select {rows}")
    return policy_schema
