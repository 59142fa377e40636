"""Routing a new batch with the rule stored in a results database."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from jurybox.engine.macros import macros
from jurybox.engine.sql import literal, quoted
from jurybox.errors import InputError
from jurybox.intake.raw import load_batch
from jurybox.intake.sheet import column_form
from jurybox.intake.sources import Source
from jurybox.results.file import ResultsFile
from jurybox.study.keys import Study

# All that the routing SQL reads of a results database.
POLICY_TABLES = (
    "stored_rule",
    "stored_judges",
    "stored_labels",
    "stored_recodes",
    "stored_track_records",
    "stored_weights",
    "stored_stops",
)
_BATCH_KEYS = ("item", "judge", "factors", "label", "weight", "confidence", "order")
_AUDIT_KEYS = ("gold", "cluster", "raters")


def batch_columns(results: ResultsFile) -> dict[str, list[str]]:
    """Return the columns that a batch needs, by study key."""
    if not results.info.has_labels:
        raise InputError(
            f"{results.path}: the study has only a `correct` column, so there are no verdicts to "
            "route. Build it with `label` and `gold`."
        )
    if results.study.range and not results.study.pass_at:
        raise InputError(
            f"{results.path}: the study has scores but no verdicts to route. Build it with `pass_at`."
        )
    return {key: results.study.columns(key) for key in _BATCH_KEYS}


def routing_sql(batch: str, columns: Collection[str], study: Study, tables: dict[str, str]) -> str:
    """Return the query that routes the relation `batch`, given its columns and where the policy's tables are."""
    cells = {key: [quoted(name) for name in study.columns(key)] for key in _BATCH_KEYS}
    if study.raters:
        batch = f"(select * from {batch} where not {_is_rating(study, columns)}) as answers"
    return str(
        macros().routed_batch(
            batch, defaultdict(list, cells), study.extract and literal(study.extract), tables
        )
    )


def audit_columns(study: Study) -> list[str]:
    """Return the columns that an audit uses if a batch has them."""
    return [name for key in _AUDIT_KEYS for name in study.columns(key)]


def has_clusters(study: Study, columns: Collection[str]) -> bool:
    return set(map(column_form, study.cluster)) <= set(map(column_form, columns))


def profile_sql(
    batch: str, routes: str, columns: Collection[str], study: Study, tables: dict[str, str]
) -> str:
    """Return the query that sums up `routes` for an audit. `columns` are those that `batch` has."""
    found = set(map(column_form, columns))
    cells = {
        key: [quoted(name) for name in study.columns(key) if column_form(name) in found]
        for key in (*_BATCH_KEYS, *_AUDIT_KEYS)
    }
    cells["cluster"] *= has_clusters(study, columns)
    return str(macros().batch_profile(batch, routes, cells, _is_rating(study, columns), tables))


def _is_rating(study: Study, columns: Collection[str]) -> str:
    """Return the SQL that marks people's rows among the judgments."""
    found = set(map(column_form, columns))
    form = macros().level_form
    is_rating = " and ".join(
        f"{form(macros().clean_text(quoted(name)))} in ({', '.join(form(literal(each)) for each in values)})"
        if column_form(name) in found
        else "false"
        for name, values in study.raters.items()
    )
    return f"coalesce({is_rating or 'false'}, false)"


def profile_routes(results: ResultsFile) -> tuple[list[Any], bool]:
    """Return the profile of the batch that was just routed, and whether it had the study's clusters."""
    columns = results.connection.table("memory.main.batch").columns
    tables = {name: results.stored(name) for name in POLICY_TABLES}
    query = profile_sql("memory.main.batch", "routes", columns, results.study, tables)
    return results.rows(query), has_clusters(results.study, columns)


def blank_item_test(columns: dict[str, list[str]]) -> str:
    """Return the SQL condition for a row that names no item, and so cannot be given a route."""
    return f"({macros().joined_cells([quoted(name) for name in columns['item']])}) is null"


def route_batch(
    results: ResultsFile, batch: Source, encoding: str | None, sheet: str | None = None
) -> list[str]:
    """Route `batch` into the temporary table `routes` of the open connection, and return any warnings."""
    columns = batch_columns(results)
    (rule,) = results.rows(f"from {results.stored('stored_rule')}")
    members = set(map(column_form, rule.members))
    study = results.study.model_copy(
        update={
            "encoding": encoding or results.study.encoding,
            "sheet": sheet,
            "judge_columns": [
                name for name in results.study.judge_columns if column_form(name) in members
            ],
        }
    )
    later = set(map(column_form, rule.members[1:])) if rule.policy == "cascade" else set()
    optional = [name for name in study.judge_columns if column_form(name) in later]
    left_out = load_batch(
        results.connection,
        "memory.main.batch",
        study,
        batch,
        columns,
        audit_columns(study),
        optional,
    )
    blank = results.rows(
        f"select _source_file, _source_row from memory.main.batch where {blank_item_test(columns)} limit 8"
    )
    if blank:
        rows = ", ".join(str(row._source_row) for row in blank)
        raise InputError(
            f"{blank[0]._source_file}, row {rows}: the item is blank. Fill it in or delete the row."
        )
    route_table(results, "memory.main.batch")
    return [
        f"Row {row} looks like a total or a note, and is left out: {text}"
        for row, text in left_out.items()
    ]


def route_table(results: ResultsFile, batch: str, **stand_ins: str) -> None:
    """Route a table of text columns into `routes`. `stand_ins` replace tables of the policy."""
    tables = {name: results.stored(name) for name in POLICY_TABLES} | stand_ins
    query = routing_sql(
        batch, results.connection.sql(f"from {batch}").columns, results.study, tables
    )
    results.connection.execute(
        f"create or replace temporary table routes as {query} order by item_id"
    )
