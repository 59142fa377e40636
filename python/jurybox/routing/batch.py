"""Routing a new batch with the rule stored in a results database."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Protocol

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.raw import load_batch
from jurybox.intake.sheet import column_form
from jurybox.intake.sources import Source
from jurybox.results.file import ResultsFile
from jurybox.sql import macros, quoted
from jurybox.study.keys import COLUMN_KEYS, Study

# All that the routing SQL reads of a results database.
POLICY_TABLES = (
    "stored_rule",
    "stored_judges",
    "stored_labels",
    "stored_recodes",
    "stored_track_records",
    "stored_weights",
    "stored_stops",
    "stored_confidences",
    "stored_cuts",
)
# The batch, its answers as read and its routes, on either engine.
BATCH, ANSWERS, ROUTES = "jurybox_batch", "jurybox_answers", "jurybox_routes"
_BATCH_KEYS = ("item", "judge", "factors", "label", "weight", "confidence", "order", "contestants")


class Engine(Protocol):
    """DuckDB or Spark, holding the table BATCH with these `columns` and the `policy`'s tables.

    Queries are written for DuckDB.
    """

    columns: list[str]
    policy: dict[str, str]

    def rows(self, query: str) -> pa.Table: ...

    def keep(self, name: str, rows: str | pa.Table) -> None: ...

    def define(self, name: str, expression: str, kind: str) -> None:
        """Make a function whose value is DuckDB's `expression` of the argument `text`, of the type `kind`."""


class LocalEngine:
    """A batch in the results' own connection."""

    def __init__(self, results: ResultsFile, stand_ins: Mapping[str, str] | None = None) -> None:
        self._connection = results.connection
        self.columns = self._connection.sql(f"from {BATCH}").columns
        self.policy = policy_tables(results) | dict(stand_ins or {})

    def rows(self, query: str) -> pa.Table:
        return self._connection.sql(query).to_arrow_table()

    def keep(self, name: str, rows: str | pa.Table) -> None:
        if isinstance(rows, str):
            self._connection.execute(f"create or replace temporary table {name} as {rows}")
        else:
            self._connection.register(name, rows)

    def define(self, name: str, expression: str, kind: str) -> None:
        self._connection.execute(
            f"create or replace temporary macro {name}(text) as cast({expression} as {kind})"
        )


def policy_tables(results: ResultsFile) -> dict[str, str]:
    return {name: results.stored(name) for name in POLICY_TABLES}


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
    # A log in which nothing went wrong may have no column of errors, and a wide one no unasked judge's.
    study = results.study
    marks = [name for name, values in study.failed_when.items() if set(values) - {"*"}]
    needed = [name for name in marks if not macros().judges_marked_by(name, study.judge_columns)]
    takes_repeats = results.rows(f"from {results.stored('stored_judges')} where n_repeats > 1")
    return {key: study.columns(key) for key in _BATCH_KEYS} | {
        "failed_when": needed,
        "repeat": study.columns("repeat") if takes_repeats else [],
    }


def gold_columns(study: Study) -> list[str]:
    """Return the study's gold columns, and `gold` itself unless the study reads something else there."""
    taken = {column_form(name) for key in COLUMN_KEYS for name in study.columns(key)}
    taken |= set(map(column_form, study.judge_columns))
    return study.columns("gold") + ([] if "gold" in taken else ["gold"])


def optional_columns(study: Study) -> list[str]:
    """Return the columns that are used if a batch has them."""
    keys = ("cluster", "raters", "where", "failed_when", "latest", "repeat")
    return [*gold_columns(study), *(name for key in keys for name in study.columns(key))]


def cells_of(study: Study, columns: Collection[str]) -> dict[str, list[str]]:
    """Return the SQL of a batch's columns, by study key. A cluster needs all of its columns."""
    found = set(map(column_form, columns))
    names = {key: study.columns(key) for key in _BATCH_KEYS}
    names["order"] = _order_columns(study)
    names["gold"] = [name for name in gold_columns(study) if column_form(name) in found]
    for key in ("cluster", "repeat"):
        if set(map(column_form, study.columns(key))) <= found:
            names[key] = study.columns(key)
    return defaultdict(list, {key: list(map(quoted, each)) for key, each in names.items()})


def is_rating(study: Study, columns: Collection[str]) -> str:
    """Return the SQL that marks people's rows among the judgments."""
    return str(macros().is_rating(study.raters, list(map(column_form, columns))))


def _order_columns(study: Study) -> list[str]:
    return ["(order)"] if study.contestants else study.columns("order")


def row_keys(study: Study) -> dict[str, object]:
    """Return the study as the macro `counted_rows` takes it."""
    return {
        key: study.columns(key) for key in (*COLUMN_KEYS, "order_values", "sides", "judge_columns")
    } | {
        "order": _order_columns(study),
        "gold": gold_columns(study),
        "raters": study.raters,
        "where": study.where,
        "failed_when": study.failed_when,
        "recode": {old: [new] for old, new in study.recode.items()},
    }


def counted_batch(engine: Engine, study: Study) -> str:
    """Return the SQL of the batch's rows that count, to follow `from`."""
    sql = macros()
    engine.define("jurybox_time", sql.to_time(sql.clean_text("text")), "double")
    moment = study.latest and f"jurybox_time({quoted(study.latest)})"
    return f"{sql.counted_rows(BATCH, engine.columns, row_keys(study), moment)} as counted"


def blank_item_test(columns: dict[str, list[str]]) -> str:
    """Return the SQL condition for a row that names no item, and so cannot be given a route."""
    return f"({macros().joined_cells([quoted(name) for name in columns['item']])}) is null"


def read_batch(
    results: ResultsFile, batch: Source, encoding: str | None, sheet: str | None
) -> LocalEngine:
    """Load a file or a frame of new judgments."""
    columns = batch_columns(results)
    (rule,) = results.rows(f"from {results.stored('stored_rule')}")
    members = set(map(column_form, rule.members))
    judges = {name: _judge_of(results.study, name) for name in results.study.judge_columns}
    study = results.study.model_copy(
        update={
            "encoding": encoding or results.study.encoding,
            "sheet": sheet,
            "judge_columns": [name for name, judge in judges.items() if judge in members],
        }
    )
    later = set(map(column_form, rule.members[1:])) if rule.policy == "cascade" else set()
    firsts = {judges[name]: name for name in reversed(study.judge_columns)}.values()
    optional = [name for name in study.judge_columns if judges[name] in later or name not in firsts]
    # The constant answer asks nobody, so a wide file needs no judge's column.
    asks_nobody = results.study.judge_columns and not members
    unasked = [*columns.pop("judge"), *columns.pop("label")] if asks_nobody else []
    table = "memory.main.loaded_batch"
    load_batch(
        results.connection, table, study, batch, columns, optional_columns(results.study), optional
    )
    blanks = "".join(f", null::varchar as {quoted(name)}" for name in unasked)
    results.connection.execute(
        f"create or replace temporary view {BATCH} as select *{blanks} from {table}"
    )
    blank = results.rows(
        f"select _source_file, _source_row from {BATCH} where {blank_item_test(columns)} limit 8"
    )
    if blank:
        rows = ", ".join(str(row._source_row) for row in blank)
        raise InputError(
            f"{blank[0]._source_file}, row {rows}: the item is blank. Fill it in or delete the row."
        )
    return LocalEngine(results)


def _judge_of(study: Study, column: str) -> str:
    """Return whose answers a wide file's column holds."""
    name = re.sub(macros().call_suffix(), "", column) if study.names_calls else column
    return column_form(name or "all")


def apply_rule(engine: Engine, study: Study) -> None:
    """Make the tables ANSWERS and ROUTES."""
    rows, cells = counted_batch(engine, study), cells_of(study, engine.columns)
    if study.where and not engine.rows(f"select 1 as found from {rows} limit 1"):
        raise InputError(
            f"The study's `where` keeps no row of the batch. Check its columns {', '.join(study.where)}, "
            "or leave them out of the batch to route every row."
        )
    answers = f"(select * from {rows} where not {is_rating(study, engine.columns)}) as answers"
    replies = macros().reply_answers(
        "text", study.columns("answer_field"), study.columns("extract")
    )
    engine.define("jurybox_answer", f"({replies})[-1]", "string")
    answer = f"jurybox_answer({cells['label'][0]})"
    engine.keep(ANSWERS, macros().batch_answers(answers, cells, answer, engine.policy))
    engine.keep(ROUTES, macros().routed(ANSWERS, engine.policy, with_step=True))


def published_routes(*, is_held: bool) -> str:
    """Return the query for the routes that users get."""
    return str(macros().published_routes(ROUTES, is_held))
