"""Reading files of earlier formats. Views in memory make up the difference; the file is never changed."""

import functools
import json
from collections.abc import Mapping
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


def upgrade(connection: DuckDBPyConnection, schemas: Mapping[str, str], version: int) -> str:
    """Put today's tables in front of the file's on the search path, and return where its policy is.

    `schemas` names the file's schema for each layer. A mart that the file lacks is empty, and a column
    that it lacks is null, unless a step's script knows better.
    """
    places = {layer: f"results.{quoted(name)}" for layer, name in schemas.items()}
    if version == 1:
        places["topics"] = "results.intermediate"
    query = (
        "select table_name, list(column_name) from duckdb_columns() "
        "where schema_name = ? and not internal group by all"
    )
    found = dict(connection.execute(query, [schemas["marts"]]).fetchall())
    connection.execute("create schema memory.upgraded")
    for mart, columns in todays_marts().items():
        added = ", ".join(
            f"null::{kind} as {quoted(name)}"
            for name, kind in columns.items()
            if name not in found.get(mart, ())
        )
        if added:
            rows = (
                f"*, {added} from {places['marts']}.{mart}" if mart in found else f"{added} limit 0"
            )
            connection.execute(f"create view memory.upgraded.{mart} as select {rows}")
    earlier = places["stored_policy"]
    for step in range(version, FORMAT_VERSION):
        script = (_FILES / f"from_format_{step}.sql").read_text(encoding="utf-8")
        later = f"memory.format_{step + 1}"
        connection.execute(f"create schema {later}; use {later}")
        connection.execute(script.format(earlier=earlier, **places))
        earlier = later
    connection.execute(f"set search_path = {literal('memory.upgraded,' + places['marts'])}")
    return earlier
