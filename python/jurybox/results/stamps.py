"""Refusing results that are out of date. macros/dbt_only/stamps.sql writes the stamps."""

from pathlib import Path

from duckdb import DuckDBPyConnection

from jurybox.errors import InputError
from jurybox.sql import quoted

_MOST_NAMED = 40


class StaleResultsError(InputError):
    """Some tables are not from the data and settings that dbt last saw."""


def check_stamps(connection: DuckDBPyConnection, path: Path, schema: str) -> None:
    """Raise unless the marts and the stored policy all come from the latest study and data."""
    exists = "from duckdb_tables() where schema_name = ? and table_name = 'stamps'"
    if not connection.execute(exists, [schema]).fetchall():
        return
    stamps = connection.execute(
        f"select result_name, if(started_by is null, fingerprint, null) from results.{quoted(schema)}.stamps "
        "order by stamped_at desc nulls last"
    ).fetchall()
    newest = next((stamp for _, stamp in stamps if stamp), "")
    if not (stale := sorted(name for name, stamp in stamps if name and stamp != newest)):
        return
    more = f" and {len(stale) - _MOST_NAMED} more" * (len(stale) > _MOST_NAMED)
    raise StaleResultsError(
        f"{path}: the last dbt run failed or did not rebuild everything, so these tables are stale or missing: "
        f"{', '.join(stale[:_MOST_NAMED])}{more}. Mend what it reported, and run `dbt build` without --select."
    )
