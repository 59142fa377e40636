"""Holding a finished draft against the data, to say now what would stop or mislead a build."""

import pandas as pd

from jurybox.drafting.columns import conflicts
from jurybox.drafting.draft import Draft
from jurybox.drafting.names import is_named, named_like
from jurybox.study import limits
from jurybox.study.scale import comparable


def check(draft: Draft) -> None:
    _check_blanks(draft)
    _check_repeats(draft)
    if "gold" in draft.guesses:
        for gold in draft.columns("gold"):
            _check_one_gold(draft, gold)
    elif draft.ratings is not None:
        _check_ratings(draft, draft.ratings)
    elif "correct" not in draft.guesses:
        _explain_missing_gold(draft)
    if factors := draft.columns("factors"):
        n_conditions = len(draft.cells[factors].drop_duplicates())
        if n_conditions > limits.MAX_CONDITIONS:
            draft.faults.append(
                f"The factors make {n_conditions:,} conditions, and at most {limits.MAX_CONDITIONS} "
                "are allowed. Move those that say what was judged to `item`."
            )
    for judge in draft.columns("judge"):
        if draft.cells[judge].nunique() > 1 and draft.describes_item(judge):
            draft.doubts.append(
                f"Each item has only one {judge}, so there is no jury. If judges share items, "
                "name the columns that say so in `item`."
            )
        if draft.cells[judge].str.fullmatch(r"\[.*,.*\]").all():
            draft.doubts.append(
                f"{judge} holds lists, and each of the {draft.cells[judge].nunique():,} different "
                "ones counts as a judge."
            )
        if draft.cells[judge].str.lower().eq("jury").any():
            draft.faults.append(f"A judge in {judge} is called `jury`, as the vote is. Rename it.")


def _check_blanks(draft: Draft) -> None:
    for key in ("item", "judge", "order"):
        for name in draft.columns(key):
            if n_blank := int(draft.cells[name].isna().sum()):
                draft.faults.append(
                    f"{name} is blank in {n_blank:,} of the rows, and each needs its {key}. "
                    "Fill them in or remove them."
                )


def _check_repeats(draft: Draft) -> None:
    answers = draft.columns("judge_columns") or draft.columns("label") or draft.columns("correct")
    # A build counts a row once if it repeats another's answer too.
    n_repeats = draft.n_repeated_rows() - draft.n_repeated_rows(*answers)
    if not n_repeats:
        return
    others = [name for name in draft.unused() if draft.n_repeated_rows(name) == 0]
    hint = (
        f"Any of {', '.join(others)} would tell them apart, as part of `item`, `judge` or `factors`."
        if others
        else "No column tells them apart. Keep one answer of each."
    )
    draft.faults.append(
        f"{n_repeats:,} rows repeat an item, judge and condition with another answer. {hint}"
    )


def _check_one_gold(draft: Draft, gold: str) -> None:
    cells = draft.listed if draft.listed is not None and gold in draft.listed else draft.cells
    cells = cells.assign(**{gold: comparable(cells[gold])})
    split = conflicts(cells, gold, [name for name in draft.columns("item") if name in cells])
    if len(split):
        draft.faults.append(
            f"{gold} has more than one value for {len(split):,} of the items, such as "
            f"`{'/'.join(split.iloc[0])}`. Keep one gold for each, or if these are different "
            "items, add the column that tells them apart to `item`."
        )


def _check_ratings(draft: Draft, ratings: pd.DataFrame) -> None:
    (judge,), (label,) = draft.columns("judge"), draft.columns("label")
    if n_blank := int(ratings[judge].isna().sum()):
        draft.faults.append(
            f"{judge} is blank in {n_blank:,} of the people's rows. Fill in who rated."
        )
    keys = [*draft.columns("item"), judge, *draft.columns("order")]
    split = conflicts(ratings.fillna(dict.fromkeys(draft.columns("order"), "")), label, keys)
    if len(split):
        draft.faults.append(
            f"One {judge} gives an item two ratings {len(split):,} times, such as "
            f"`{'/'.join(split.iloc[0])}`. Keep one of each, or add the column that tells the "
            "people apart to `judge`."
        )


def _explain_missing_gold(draft: Draft) -> None:
    without = "Without `gold` there are verdicts and agreement but no accuracy."
    if people := named_like("likely gold", draft.columns("judge_columns")):
        draft.doubts.append(
            f"No one of {', '.join(people)} is taken as gold. To score against one, move it from "
            f"`judge_columns` to `gold`. {without}"
        )
    elif named := [name for name in draft.unused() if is_named("likely gold", name)]:
        cause = "its values are not the answers'"
        if not draft.describes_item(named[0]):
            cause = "it differs within an item"
        draft.doubts.append(f"{named[0]} is not taken as gold, since {cause}. {without}")
    else:
        draft.doubts.append(f"No column looks like gold. {without}")
