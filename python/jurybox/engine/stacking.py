"""Stacking the criteria's results in one file.

Each keeps the schemas that the commands read, named as a host project's would be. `main` has every mart
with the criterion in front.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox.sql import literal, macros, quoted

OWN_SCHEMA = re.compile(r"criterion_\d+_jurybox(_staging|_stored_policy)?")
_INDEX = {
    "criterion": "What was graded.",
    "study": "The name of the whole study.",
    "results_schema": "The schema with this criterion's marts alone. Null if it could not be built.",
    "note": "Why it could not be built. Null if it was.",
}


def copy_results(connection: DuckDBPyConnection, file: Path, number: int) -> str:
    """Copy one criterion's results, and return the schema of its marts."""
    marts = f"criterion_{number}_jurybox"
    connection.execute(f"attach {literal(str(file))} as part (type duckdb, read_only); begin")
    for layer in ("main", "staging", "stored_policy"):
        schema = marts if layer == "main" else f"{marts}_{layer}"
        connection.execute(f"create schema {schema}")
        for table in _tables(connection, "part", layer):
            connection.execute(f"create table {schema}.{table} as from part.{layer}.{table}")
    for table, comments in _comments(connection, "part", "main").items():
        _comment(connection, f"{marts}.{table}", comments)
    connection.execute("commit; detach part")
    return marts


def stack_marts(
    connection: DuckDBPyConnection, study: str, schemas: Mapping[str, str], notes: Mapping[str, str]
) -> None:
    """Fill `main`. `notes` has every criterion in order, with why it has no schema, if it has none."""
    (database,) = connection.execute("select current_database()").fetchall()[0]
    described = {schema: _comments(connection, database, schema) for schema in schemas.values()}
    connection.execute("begin")
    for table in next(iter(described.values())):
        queries: list[str] = []
        comments: dict[str, str] = {}
        for criterion, schema in schemas.items():
            own = described[schema][table]
            comments |= own
            # A slice or a shown column may be called so too.
            clash = " rename (criterion as criterion_given)" * ("criterion" in map(str.lower, own))
            queries.append(
                f"select {literal(criterion)} as criterion, *{clash} from {schema}.{table}"
            )
        connection.execute(f"create table main.{table} as {' union all by name '.join(queries)}")
        _comment(connection, f"main.{table}", comments | {"criterion": _INDEX["criterion"]})
    connection.execute(f"create table main.criteria ({', '.join(f'{n} varchar' for n in _INDEX)})")
    connection.executemany(
        "insert into main.criteria values (?, ?, ?, ?)",
        [(name, study, schemas.get(name), note or None) for name, note in notes.items()],
    )
    _comment(connection, "main.criteria", _INDEX | {"": "One row per criterion, built or not."})
    connection.execute(f"{macros().shell_macros('main', ['criterion'])}; commit")


def _tables(connection: DuckDBPyConnection, database: str, schema: str) -> list[str]:
    query = "select table_name from duckdb_tables() where database_name = ? and schema_name = ?"
    return [name for (name,) in connection.execute(query, [database, schema]).fetchall()]


def _comments(
    connection: DuckDBPyConnection, database: str, schema: str
) -> dict[str, dict[str, str]]:
    """Return each table's comments by column, with the table's own under ''."""
    rows = connection.execute(
        """
        select table_name, map(list(column_name), list(coalesce(comment, '')))
        from (from duckdb_columns() union all by name select *, '' as column_name from duckdb_tables())
        where database_name = ? and schema_name = ? and not internal
        group by all order by table_name
        """,
        [database, schema],
    )
    return dict(rows.fetchall())


def _comment(connection: DuckDBPyConnection, table: str, comments: Mapping[str, str]) -> None:
    connection.execute(
        "".join(
            f"comment on {f'column {table}.{quoted(name)}' if name else f'table {table}'} is {literal(text)};"
            for name, text in comments.items()
        )
    )
