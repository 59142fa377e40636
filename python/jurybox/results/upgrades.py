"""Reading files of earlier formats. Views in memory make up the difference; the file is never changed."""

from importlib import resources

from duckdb import DuckDBPyConnection

from jurybox import FORMAT_VERSION
from jurybox.engine.sql import literal, quoted


def upgrade(connection: DuckDBPyConnection, schema: str, version: int) -> str:
    """Put today's tables in front of the file's on the search path, and return where they are."""
    connection.execute("create schema memory.upgraded")
    search_path = f"memory.upgraded,results.{quoted(schema)}"
    connection.execute(f"set search_path = {literal(search_path)}")
    for step in range(version, FORMAT_VERSION):
        script = resources.files("jurybox.results") / f"from_format_{step}.sql"
        connection.execute(script.read_text(encoding="utf-8"))
    return "memory.upgraded"
