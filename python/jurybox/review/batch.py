"""Reading a routed batch, whose items the study does not have yet."""

from jurybox.errors import InputError
from jurybox.intake.formats import open_source
from jurybox.intake.raw import load_own_rows
from jurybox.intake.sheet import Sheet, missing_column
from jurybox.intake.sources import Source, is_path
from jurybox.results.file import ResultsFile
from jurybox.review.earlier import earlier_rows, next_round
from jurybox.review.shown import Shown, blind_columns, study_texts, texts_of
from jurybox.routing.batch import row_keys
from jurybox.sql import macros, quoted

_ROUTES, _BATCH, _CELLS = (f"memory.main.{name}" for name in ("routes", "batch", "batch_cells"))


def load_routes(results: ResultsFile, routes: Source, batch: Source | None) -> str:
    """Return the name of a table like `routed_items`, of the routed items that have no label yet."""
    name = str(routes) if is_path(routes) else "the routes"
    columns = ["item_id", "verdict", "route", "is_audit"]
    sheet = open_source(name, routes, columns, None, None, skip_rows=())
    if absent := [column for column in columns if sheet.find(column) is None]:
        raise InputError(
            f"{name}: there is no column `{absent[0]}`. Give --routes the file that `jurybox route` wrote."
        )
    optional = {
        column: column if sheet.find(column) is not None else "null::varchar"
        for column in ("exact_id", "label_probability")
    }
    found = [column for column, cell in optional.items() if cell == column]
    load_own_rows(results.connection, _ROUTES, {name: sheet}, columns + found, results.study)
    sql = macros()
    # The routes of earlier releases have no chances, but were audited at the same rate.
    chance = f"coalesce({optional['label_probability']}, ({sql.label_chance('route')})::varchar)"
    results.connection.execute(
        f"""
        create or replace table {_ROUTES} as
        select
            _source_row, {sql.returned_id("routes.item_id", optional["exact_id"])} as item_id,
            {sql.unescaped("verdict")} as verdict, route, try_cast(is_audit as boolean) as is_audit,
            {sql.to_chance(chance)} as label_probability
        from {_ROUTES}
        """
    )
    if bad := results.first(
        f"""
        from {_ROUTES}
        qualify
            count(*) over (partition by item_id) > 1 or coalesce(route, '') not in ('accept', 'review')
            or item_id is null or is_audit is null or label_probability is null
        order by _source_row
        """
    ):
        raise InputError(
            f"{name}, row {bad._source_row}: this is not one item's route as `jurybox route` wrote it. "
            "Route the batch again."
        )
    _load_batch(results, batch)
    audited = earlier_rows(results).query("label_origin in ('queue', 'audit')").item_id
    if results.first(
        f"from {_ROUTES} where item_id in (select unnest(?::varchar[]))", list(audited)
    ):
        is_audit = sql.is_audit("route = 'accept'", next_round(results))
        results.connection.execute(
            f"update {_ROUTES} set is_audit = {is_audit} from (select random_seed from run_info)"
        )
    return f"""(
        from {_ROUTES}
        anti join (from items where gold is not null or gold_score is not null) using (item_id)
        anti join (from {_BATCH} where has_gold) using (item_id)
    )"""


def _load_batch(results: ResultsFile, batch: Source | None) -> None:
    """Make a table with each item's texts as a list, and check that it is the routes' batch."""
    study, sql = results.study, macros()
    if batch is None:
        results.connection.execute(
            f"create or replace table {_BATCH} (item_id varchar, cells varchar[], has_gold boolean)"
        )
        if blind_columns(study) and results.first(
            f"from {_ROUTES} anti join items using (item_id)"
        ):
            raise InputError(
                "The routes have no text to label by. Give --batch the file that was routed."
            )
        return
    name = str(batch) if is_path(batch) else "the batch"
    shown = blind_columns(study)
    sheet = open_source(name, batch, [*study.item, *shown], study.encoding, None, skip_rows=())
    _check_columns(sheet, name, study.item, shown)
    golds, order = (
        [column for column in study.columns(key) if sheet.find(column) is not None]
        for key in ("gold", "order")
    )
    columns = [*study.item, *shown, *golds, *order]
    load_own_rows(results.connection, _CELLS, {name: sheet}, columns, study)
    # `where` has had its say in the routes. This turns each pair as they have it.
    rows = sql.read_rows(_CELLS, results.connection.sql(f"from {_CELLS}").columns, row_keys(study))
    pair = {"order": list(map(quoted, order)), "contestants": study.contestants}
    cells = ", ".join(sql.shown_cell(quoted(column), pair) for column in shown)
    gold = ", ".join([*(sql.clean_text(quoted(column)) for column in golds), "null"])
    results.connection.execute(
        f"""
        create or replace table {_BATCH} as
        select
            {sql.joined_cells(list(map(quoted, study.item)))} as item_id,
            [{cells}]::varchar[] as cells,
            count(coalesce({gold})) > 0 as has_gold
        from {rows}
        group by 1
        """
    )
    if stray := results.first(f"from {_ROUTES} anti join {_BATCH} using (item_id) order by all"):
        raise InputError(
            f"{name}: it lacks the item “{stray.item_id}” of the routes. Give --batch the file that was routed."
        )
    _check_ids_are_new(results, name)


def _check_columns(sheet: Sheet, name: str, item: list[str], shown: list[str]) -> None:
    for column in item:
        if sheet.find(column) is None:
            raise missing_column([sheet], column, "item")
    for column in shown:
        if sheet.find(column) is None:
            raise InputError(
                f"{name}: there is no column `{column}`, which the study lists under `show`. "
                "Give --batch a table with the item and `show` columns. "
                "Or add the batch to the study, build, and leave --batch out."
            )


def _check_ids_are_new(results: ResultsFile, name: str) -> None:
    """Refuse a batch that reuses the study's ids, such as row numbers: its labels would land on other items."""
    ids = results.column(f"select item_id from {_BATCH} semi join items using (item_id)")
    in_batch = batch_items(results, ids)
    for item, texts in sorted(study_texts(results, ids).items()):
        if item in in_batch and texts != in_batch[item].texts:
            raise InputError(
                f"{name}: the study has another text under the id “{item}”. Give the batch's items "
                "ids of their own, and route it again."
            )


def batch_items(results: ResultsFile, ids: list[str]) -> dict[str, Shown]:
    """Return what there is to show of these items of the batch that `load_routes` has read."""
    columns = blind_columns(results.study)
    return {
        row.item_id: Shown(
            texts_of(results.study, dict(zip(columns, row.cells, strict=True)))
            if row.cells
            else [],
            [("The judges' verdict", row.verdict or "none")],
        )
        for row in results.rows(
            f"from {_ROUTES} left join {_BATCH} using (item_id) where item_id in (select unnest(?::varchar[]))",
            ids,
        )
    }
