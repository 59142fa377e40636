"""The labels that a study's `gold_corrections` already hold, which each new label file takes along."""

import pandas as pd

from jurybox import FORMAT_VERSION
from jurybox.results.file import ResultsFile


def _given(results: ResultsFile) -> str:
    """Return a query for the rows as they were given. No mart has a label that a later one replaced."""
    rows = results.staged("stg_gold_corrections")
    if "samples" in results.not_kept:
        return (
            "select item_id, value_text, null::varchar as chance_text, null::varchar as round_text, "
            f"0 as label_round, 'correction' as label_origin from {rows}"
        )
    if results.info.format_version < FORMAT_VERSION:
        return (
            "select * replace (null::varchar as round_text), if(is_drawn, 'sample', 'correction') as label_origin "
            f"from {rows} inner join {results.staged('stg_item_systems')} using (item_id)"
        )
    return f"from {rows}"


def _rows(results: ResultsFile) -> str:
    """Return a query for the rows to take along, each with a round.

    A correction without one overrides every review. It gets the first round that still overrides
    its item's reviews so far, so that a later one can confirm or overrule it.
    """
    return f"""
        select distinct
            item_id,
            value_text,
            chance_text,
            if(
                label_origin = 'correction' and round_text is null,
                coalesce(max(label_round) filter (label_origin = 'review') over (partition by item_id) + 1, 0),
                label_round
            ) as label_round,
            label_origin
        from ({_given(results)})
        where value_text is not null or label_origin = 'review'
    """


def earlier_rows(results: ResultsFile) -> pd.DataFrame:
    """Return the rows of a label file that can stand in for all of the study's, with every cell as text."""
    rows = results.rows(
        "select item_id, value_text, chance_text, printf('%.15g', label_round::double) as round_text, "
        f"label_origin from ({_rows(results)}) "
        "order by label_round, item_id, label_origin, value_text, chance_text"
    )
    return pd.DataFrame(
        [tuple(vars(row).values()) for row in rows],
        columns=["item_id", "gold", "label_probability", "label_round", "label_origin"],
        dtype=object,
    )


def next_round(results: ResultsFile) -> int:
    """Return a round that comes after every label so far."""
    (last,) = results.column(f"select max(label_round) from ({_rows(results)})")
    return int(last or 0) + 1
