"""The CSV file of routes: writing it, and reading the labels that people type into it."""

from pathlib import Path

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.formats import open_sheet
from jurybox.intake.raw import criterion_column, load_own_rows
from jurybox.intake.sheet import column_form, missing_column
from jurybox.results.database import Database
from jurybox.results.export import write_csv, write_for_labelling
from jurybox.results.file import ResultsFile
from jurybox.results.upgrades import todays_marts
from jurybox.routing.batch import ROUTES, gold_columns
from jurybox.sql import macros, quoted

NO_LABELS = pa.schema({"item_id": pa.string(), "label_text": pa.string()}).empty_table()
# Ids that look like a number or a date, other than the plain whole numbers that a spreadsheet keeps.
_IS_FRAGILE = (
    "regexp_full_match(item_id, '[-+0-9eE.,:/ ]+') "
    "and not regexp_full_match(item_id, '0|[1-9][0-9]{0,10}')"
)


def write_routes(results: Database, query: str, out: Path, order: str = "item_id") -> None:
    is_fragile = results.first(f"from ({query}) where {_IS_FRAGILE} limit 1")
    write = write_for_labelling if is_fragile else write_csv
    write(results.connection, f"({query} order by {order})", out)


def typed_labels(results: ResultsFile, path: Path) -> pa.Table:
    """Return item_id and label_text from a file of labels for the batch that has just been routed."""
    # The routes' own columns hold no labels, even if the study's gold is called `verdict`.
    own = [*todays_marts()["routed_items"], "gold"]
    names = [
        *(name for name in gold_columns(results.study) if column_form(name) not in own),
        "gold",
    ]
    sheet = open_sheet(path, ["item_id", "exact_id", *names], skip_rows=())
    golds = [name for name in names if sheet.find(name) is not None]
    if not golds:
        raise missing_column([sheet], names[-1])
    exact = [] if sheet.find("exact_id") is None else ["exact_id"]
    origin = [] if sheet.find("label_origin") is None else ["label_origin"]
    load_own_rows(
        results.connection,
        "memory.main.typed_file",
        {str(path): sheet},
        ["item_id", *exact, *origin, *golds],
        results.study,
    )
    if criterion_column(sheet, results.study) and not results.first("from memory.main.typed_file"):
        return NO_LABELS
    sql, exact_id = macros(), "exact_id" if exact else "null::varchar"
    cells = ", ".join(sql.unescaped(sql.clean_text(quoted(name))) for name in golds)
    results.connection.execute(
        f"""
        create or replace temporary table typed_rows as
        from (
            select
                _source_row, item_id as id_text, {exact_id} as exact_id, unnest([{cells}]) as label_text,
                {sql.returned_id("typed_file.item_id", exact_id)} as typed_id
            from memory.main.typed_file
            where {"label_origin in ('queue', 'audit')" if origin else "true"}
        )
        where label_text is not null
        """
    )
    if origin:
        _drop_other_batches(results, path)
    stray = results.first(
        f"""
        select _source_row, id_text from typed_rows anti join {ROUTES} on typed_id = item_id
        union all
        select _source_row, id_text
        from (from typed_rows where exact_id is null)
        semi join (from {ROUTES} where {_IS_FRAGILE})
            on item_id <> typed_id and {sql.could_be_rewritten("item_id", "typed_id")}
        order by all limit 1
        """
    )
    if stray:
        raise InputError(
            f"{path}, row {stray._source_row}: “{stray.id_text}” is not clearly one item of this batch. "
            "The file may belong to another batch, or a spreadsheet may have rewritten the id. Correct it there."
        )
    query = "select typed_id as item_id, label_text from typed_rows"
    return results.connection.sql(query).to_arrow_table()


def _drop_other_batches(results: ResultsFile, path: Path) -> None:
    """The labelling page's file holds the labels of earlier batches too."""
    results.connection.execute(
        f"delete from typed_rows where typed_id not in (select item_id from {ROUTES})"
    )
    if not results.first("from typed_rows limit 1"):
        raise InputError(
            f"{path}: it has no label from this batch's queue or audit. "
            "Give the file that the page of `jurybox review --routes` saved."
        )
