"""Finding the criteria in a study's files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import duckdb

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.formats import open_source
from jurybox.intake.raw import criterion_column, load_table
from jurybox.intake.sheet import ROW, column_form, missing_column
from jurybox.intake.sources import Source
from jurybox.sql import macros, quoted
from jurybox.study.criteria import Criteria, check_count
from jurybox.study.keys import Study

BLANK = "(blank)"


@dataclass(frozen=True)
class Found:
    """A criterion, its spelling under `criteria`, and what keeps it from being built."""

    name: str
    listed_as: str | None = None
    problem: str | None = None


def find_criteria(plan: Criteria, sources: Mapping[str, Source]) -> list[Found]:
    """Return the criteria in the order of their names, or as listed if no column names them."""
    if not plan.column:
        return [Found(name) for name in plan.own]
    study, column, sql = plan.locator(), plan.column, macros()
    files = [
        {
            name: open_source(
                name,
                sources[name],
                [*study.item, column],
                study.encoding,
                sheet,
                study.rows_to_skip(key, name),
            )
            for name in study.columns(key)
        }
        for key, sheet in (("judgments", study.sheet), ("items", study.items_sheet))
    ]
    having = [each for each in files if any(s.find(column) is not None for s in each.values())]
    if not having:
        raise missing_column([s for each in files for s in each.values()], column, "criterion")
    filters = [n for n in study.where if all(s.find(n) is not None for s in having[0].values())]
    name = sql.clean_text(quoted(column))
    with duckdb.connect() as connection:
        load_table(connection, "named", having[0], [column, *filters])
        rows = connection.execute(
            f"""
            select found.name, listed.name, place
            from (
                select
                    {sql.level_form("name")} as form, arg_min(name, (-n_rows, name)) as name, min(place) as place
                from (
                    select {name} as name, count(*) as n_rows, min((_source_file, {ROW})) as place
                    from named where {sql.has_marks(study.where, list(map(column_form, filters)))} group by all
                )
                group by 1
            ) as found
            full join unnest(?::varchar[]) as listed (name) on form = {sql.level_form("listed.name")}
            order by coalesce(form, lower(listed.name)) nulls last
            """,
            [list(plan.own)],
        ).fetchall()
    names = [name for name, *_ in rows if name]
    check_count(len(names), ", ".join(having[0]))
    if not names:
        raise InputError(
            f"{', '.join(having[0])}: no row names a criterion in `{column}`. Correct `criterion` or `where`."
        )
    # Keys for a criterion that `where` leaves out do no harm.
    is_picked = column_form(column) in map(column_form, study.where)
    return [_found(column, names, *row) for row in rows if row[2] or not is_picked]


def check_labels_are_its_own(
    connection: duckdb.DuckDBPyConnection,
    study: Study,
    others: Sequence[Study],
    sources: Mapping[str, Source],
) -> None:
    """Refuse labels that would be the gold of another criterion too. `connection` has the study's `raw` tables."""
    for name in study.gold_corrections:
        sheet = open_source(name, sources[name], ["item_id", "gold"], study.encoding, None, ())
        is_shared = any(name in other.gold_corrections for other in others)
        if is_shared and not criterion_column(sheet, study):
            raise InputError(
                f"{name}: nothing says which criterion these labels are about. Add a column `criterion`, "
                "or list the file under that one's keys in `criteria`."
            )
    golds = set(map(column_form, study.columns("gold")))
    twins = [
        other
        for other in others
        if golds & set(map(column_form, other.columns("gold"))) and other.items == study.items
    ]
    if study.criterion:
        is_told_apart = not len(connection.table("raw.shared_gold"))
    else:
        is_told_apart = all(
            (other.where, other.judgments) != (study.where, study.judgments) for other in twins
        )
    if twins and not is_told_apart:
        raise InputError(
            f"{', '.join(study.items or study.judgments)}: `{study.columns('gold')[0]}` would be the gold of "
            f"{twins[0].criterion_name} too. Give each criterion its own `gold` under `criteria`"
            + (
                f", or a row for each item and `{study.criterion}`. "
                "If those values are judges, name the column as `judge`."
                if study.criterion
                else "."
            )
        )


def _found(
    column: str, names: list[str], name: str | None, listed: str | None, place: tuple[str, int]
) -> Found:
    if name and name != "*":
        return Found(name, listed)
    if listed and not name:
        hint = did_you_mean(listed, names)
        return Found(listed, problem=f"`criteria` lists it, but no row has that `{column}`.{hint}")
    return Found(
        name or BLANK,
        problem=f"{place[0]}, row {place[1]}: `{column}` names no criterion. Fill it in or delete the row.",
    )
