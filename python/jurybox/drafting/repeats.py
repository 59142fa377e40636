"""Drafting `repeat`, where one judge was asked about one item several times."""

import re
from collections import Counter

from jurybox.drafting.columns import is_constant_within
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.names import is_named, named_like, words_of
from jurybox.sql import macros

_MOST_CALLS = 100


def guess_repeat(draft: Draft) -> None:
    """Take a column such as `run` that tells rows apart, blank or not, unless each run is new work to grade."""
    # Where `correct` scores a model's own samples, each is an item.
    if {"correct", "repeat"} & set(draft.guesses) or _guess_named_calls(draft):
        return
    cells = draft.cells
    design = [
        name
        for name in draft.unused()
        if cells[name].nunique() <= _MOST_CALLS and cells[name].notna().all() and _is_design(name)
    ]
    for name in named_like("call", draft.unused()):
        others = [other for other in design if not is_named("call", other)]
        n_repeated = draft.n_repeated_rows(*others)
        if draft.n_repeated_rows(*others, name) < n_repeated / 2 and not _is_new_work(draft, name):
            draft.take("repeat", [name], "it tells apart one judge's calls on one item")
            return


def _is_design(name: str) -> bool:
    """Results and times differ from call to call, and would pass for what tells the calls apart."""
    roles = ("label", "value", "correct", "remark", "moment", "update", "length", "confidence")
    return not any(is_named(role, name) for role in roles) and "latency" not in words_of(name)


def _is_new_work(draft: Draft, name: str) -> bool:
    """Whether a text that the judges share, or gold, changes with the column."""
    cells, item = draft.cells, draft.columns("item")
    texts = [
        each
        for each in named_like("work", draft.unused())
        if not (is_named("rater", each) or is_named("remark", each) or "raw" in words_of(each))
        and cells[each].dropna().str.contains(" ").mean() > 0.5
    ]
    return any(
        draft.share_in_conflict(each) > 0.5 and is_constant_within(cells, each, [*item, name])
        for each in texts + draft.columns("gold")
    )


def _guess_named_calls(draft: Draft) -> bool:
    """Columns or judges such as gpt_run1 and gpt_run2 are one judge."""
    column = (draft.columns("judge") or ["(judge)"])[0]
    names = draft.columns("judge_columns")
    if not names and len(draft.columns("judge")) == 1:
        names = list(draft.cells[column].dropna().unique())
    judges = Counter(re.sub(macros().call_suffix(), "", name).lower() for name in names)
    if len(judges) == len(names):
        return False
    draft.guesses["repeat"] = Guess(column, "names that differ only in their run are one judge")
    return True
