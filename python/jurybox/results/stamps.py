"""Refusing results that mix two builds. macros/dbt_only/stamps.sql writes the stamps."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox.engine.sql import quoted
from jurybox.errors import InputError

_MOST_NAMED = 40


class StaleResultsError(InputError):
    """Some tables were built from other data or settings than the rest."""


def check_stamps(connection: DuckDBPyConnection, path: Path, schema: str) -> None:
    """Raise unless the marts and the stored policy all come from one study and its data."""
    exists = "from duckdb_tables() where schema_name = ? and table_name = 'stamps'"
    if not connection.execute(exists, [schema]).fetchall():
        return
    stamps = dict(
        connection.execute(
            f"select result_name, if(started_by is null, fingerprint, null) from results.{quoted(schema)}.stamps "
            "where result_name is not null order by stamped_at nulls first"
        ).fetchall()
    )
    newest = next(filter(None, reversed(stamps.values())), "")
    if not (stale := sorted(name for name, stamp in stamps.items() if stamp != newest)):
        return
    more = f" and {len(stale) - _MOST_NAMED} more" * (len(stale) > _MOST_NAMED)
    raise StaleResultsError(
        f"{path}: the last dbt run did not rebuild everything, so these tables are stale or missing: "
        f"{', '.join(stale[:_MOST_NAMED])}{more}. Run `dbt build` without --select."
    )
