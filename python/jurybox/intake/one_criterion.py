"""Cutting the `raw` tables down to one criterion. The other rows are other studies', and not left out."""

from duckdb import DuckDBPyConnection

from jurybox.sql import macros, quoted
from jurybox.study.keys import Study

# Two criteria can have the same gold by chance while hardly any item is off the commonest label.
_FEWEST_TO_TELL = 5


def keep_criterion(
    connection: DuckDBPyConnection,
    study: Study,
    judged: list[str],
    listed: list[str],
    ids: list[str],
) -> None:
    """`judged` and `listed` are the tables' columns, and `ids` those that join them.

    `raw.shared_gold` gets a row if the study's gold columns say the same under another criterion.
    """
    sql, column = macros(), str(study.criterion)
    is_own, name = (
        sql.has_value(quoted(column), [study.criterion_name]),
        sql.clean_text(quoted(column)),
    )
    connection.execute("create table raw.shared_gold (item_id varchar)")
    golds = study.columns("gold")[:1]
    table, columns = ("judgments", judged) if set(golds) <= set(judged) else ("items", listed + ids)
    if golds and column in columns:
        key = [quoted(each) for each in study.item if each in columns and each != column]
        connection.execute(
            f"""
            insert into raw.shared_gold
            with golds as (
                select
                    {sql.joined_cells(key)} as item_id, {is_own} as is_own, {name} as criterion,
                    min({sql.clean_text(quoted(golds[0]))}) as gold
                from raw.{table} group by all having gold is not null
            )
            select min(item_id)
            from (from golds where is_own) as own
            inner join (from golds where not is_own) as other using (item_id)
            group by other.criterion
            having
                bool_and(own.gold = other.gold)
                and count(*) - list_max(map_values(histogram(own.gold))) >= {_FEWEST_TO_TELL}
            """
        )
    if column not in judged:
        return
    if column in listed:
        connection.execute(f"delete from raw.items where {name} is not null and not {is_own}")
    elif ids:
        item = sql.joined_cells(list(map(quoted, ids)))
        judged_ids = f"select {item} from raw.judgments group by all having"
        if table == "items":
            connection.execute(
                f"insert into raw.shared_gold {judged_ids} bool_or({is_own}) and not bool_and({is_own})"
            )
        connection.execute(
            f"delete from raw.items where {item} in ({judged_ids} not bool_or({is_own}))"
        )
    connection.execute(f"delete from raw.judgments where not {is_own}")
