"""Saying where a finished draft may be wrong. Faults in the data are the build's to report."""

import duckdb
import pandas as pd

from jurybox.drafting.draft import Draft
from jurybox.drafting.names import is_named, named_like
from jurybox.sql import macros


def check(draft: Draft) -> None:
    _check_repeats(draft)
    _check_names(draft)
    _check_criteria(draft)
    if not {"gold", "raters", "correct"} & set(draft.guesses):
        _explain_missing_gold(draft)
    for judge in draft.columns("judge"):
        if draft.cells[judge].nunique() > 1 and draft.describes_item(judge):
            draft.doubts.append(
                f"Each item has only one {judge}, so there is no jury. If judges share items, "
                "name the columns that say so in `item`."
            )
        if draft.cells[judge].str.fullmatch(r"\[.*,.*\]").all():
            draft.doubts.append(f"{judge} holds lists, and each different one counts as a judge.")


def _check_criteria(draft: Draft) -> None:
    taken = named_like("criterion", draft.columns("label"))
    if taken and (others := named_like("criterion", draft.unused())):
        draft.doubts.append(
            f"The study covers only {taken[0]}. If {', '.join(others)} are criteria too, "
            "give each its `label` and `gold` under `criteria`."
        )


def _check_names(draft: Draft) -> None:
    for column in (name for key in ("judge", "factors", "system") for name in draft.columns(key)):
        counts = draft.cells[column].value_counts()
        names = pd.DataFrame({"kind": column, "name": counts.index, "n_rows": counts.to_numpy()})
        with duckdb.connect() as connection:
            connection.register("names", names)
            pairs = connection.execute(f"{macros().lookalikes('names')} order by all").fetchall()
        if pairs:
            draft.faults.append(
                f"{column} has both `{pairs[0][1]}` and `{pairs[0][2]}`. Spell such names alike or, "
                "if they really differ, list both under `distinct_names`."
            )


def _check_repeats(draft: Draft) -> None:
    answers = draft.columns("judge_columns") or draft.columns("label") or draft.columns("correct")
    # A build counts a row once if it repeats another's answer too.
    n_repeats = draft.n_repeated_rows() - draft.n_repeated_rows(*answers)
    if not n_repeats:
        return
    others = [name for name in draft.unused() if draft.n_repeated_rows(name) == 0]
    hint = (
        f"Any of {', '.join(others)} would tell them apart, as `repeat` or in `item`, `judge` or `factors`."
        if others
        else "No column tells them apart. Keep one answer of each."
    )
    draft.faults.append(
        f"{n_repeats:,} rows repeat an item, judge and condition with another answer. {hint}"
    )


def _explain_missing_gold(draft: Draft) -> None:
    without = "Without `gold` there are verdicts and agreement but no accuracy."
    if people := named_like("likely gold", draft.columns("judge_columns")):
        draft.doubts.append(
            f"None of {', '.join(people)} is taken as gold. To score against one, move it from "
            f"`judge_columns` to `gold`. {without}"
        )
    elif named := [name for name in draft.unused() if is_named("likely gold", name)]:
        cause = "its values are not the answers'"
        if not draft.describes_item(named[0]):
            cause = "it differs within an item"
        draft.doubts.append(f"{named[0]} is not taken as gold, since {cause}. {without}")
    else:
        draft.doubts.append(f"No column looks like gold. {without}")
