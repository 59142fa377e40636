"""Drafting `latest`, where a later row replaces an earlier one."""

import pandas as pd

from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.names import is_named, named_like
from jurybox.errors import InputError
from jurybox.intake.dates import parse_dates

# Where more of the rows repeat, they are runs or prompts, and none replaces another.
_MOST_REPLACED = 0.3
_FEW_LEVELS = 8


def guess_retries(draft: Draft, cells: pd.DataFrame) -> None:
    """A failed call and its retry are two answers of one judge, until `latest` says which counts."""
    keys = draft.answer_keys(cells)
    n_retries = int(cells.duplicated(keys).sum())
    if "latest" in draft.guesses or n_retries <= draft.n_repeated_rows():
        return
    times = [name for role in ("update", "retry", "moment") for name in named_like(role, cells)]
    trial = Draft(cells[list(dict.fromkeys(keys + times))], {"item": Guess(keys, "")})
    guess_latest(trial)
    if "latest" in trial.guesses:
        draft.guesses["latest"] = trial.guesses["latest"]
    else:
        draft.faults.append(
            f"{n_retries:,} marked rows stand beside another answer to their item. Name a column that "
            "orders them as `latest`."
        )


def guess_latest(draft: Draft) -> None:
    """Take a time of update, or any time that tells a few repeated answers apart, and keep the latest rows."""
    if "latest" in draft.guesses:
        return
    keys = draft.answer_keys(draft.cells)
    tables = [table for table in (draft.cells, draft.ratings) if table is not None]
    rows = pd.concat(tables)
    n_repeats = sum(int(table.duplicated(keys).sum()) for table in tables)
    if n_repeats > _MOST_REPLACED * len(rows):
        return
    names = [
        name for role in ("update", "retry", "moment") for name in named_like(role, draft.unused())
    ]
    others = [name for name in draft.unused() if name not in names]
    if draft.cells.duplicated(keys).any() and any(_is_factor(draft, keys, name) for name in others):
        return
    for name in names:
        n_left = sum(int(table.duplicated([*keys, name]).sum()) for table in tables)
        is_telling = n_left < n_repeats / 2 or (is_named("update", name) and not n_repeats)
        if is_telling and (moments := _moments(rows[name])) is not None:
            draft.take(
                "latest",
                [name],
                f"of one judge's or person's answers, the latest counts; {n_repeats:,} are replaced",
            )
            draft.cells = _latest(draft.cells, keys, moments)
            if draft.ratings is not None:
                draft.ratings = _latest(draft.ratings, keys, moments)
            return


def _is_factor(draft: Draft, keys: list[str], name: str) -> bool:
    """A rerun under another prompt is later too, but replaces nothing."""
    column = draft.cells[name]
    is_result = any(is_named(role, name) for role in ("label", "value", "correct", "remark"))
    is_plain = column.notna().all() and column.nunique() <= _FEW_LEVELS and not is_result
    return bool(is_plain) and not draft.cells.duplicated([*keys, name]).any()


def _moments(column: pd.Series) -> pd.Series | None:
    """Small numbers, such as a response time, are no dates."""
    numbers = pd.to_numeric(column, errors="coerce")
    if numbers.count() == column.count():
        return numbers if numbers.min() > 1e9 or is_named("retry", str(column.name)) else None
    try:
        moments = parse_dates(dict.fromkeys(column.dropna(), ""), None, "")
    except InputError:
        return None
    return column.map({text: moment.timestamp() for text, moment in moments.items()}).astype(float)


def _latest(rows: pd.DataFrame, keys: list[str], moments: pd.Series) -> pd.DataFrame:
    groups = moments[rows.index].groupby([rows[name] for name in keys], dropna=False)
    return rows[groups.rank(method="min", ascending=False, na_option="bottom") == 1]
