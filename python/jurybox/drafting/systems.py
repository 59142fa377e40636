"""Recognising the column that names what produced the thing being judged."""

from jurybox.drafting.columns import MAX_LEVELS, has_fractions, is_constant_within
from jurybox.drafting.draft import Draft
from jurybox.drafting.item_key import lengthen
from jurybox.drafting.names import is_named, is_system, named_like, stem


def guess_system(draft: Draft) -> None:
    if "correct" in draft.guesses or draft.columns("order"):
        return
    cells, item = draft.cells, draft.columns("item")
    names = [
        name
        for name in (*item, *draft.unused())
        if is_system(name)
        and [name] != item
        and 1 < cells[name].nunique() <= MAX_LEVELS
        and cells[name].notna().all()
        and not has_fractions(cells[name])
        and max(map(len, cells[name].unique())) <= 80
    ]
    # `model_a` and `model_b` are the sides of a pair.
    names = [name for name in names if [stem(other) for other in names].count(stem(name)) == 1]
    for name in named_like("system", names) + names:
        if not draft.describes_item(name):
            if not _tells_items_apart(draft, name):
                continue
            lengthen(draft, [name], f"each {name} has its own output for a {item[0]}")
        draft.take("system", [name], "by its name, it produced what was judged; check this one")
        if item[0] == name:
            shared = max(item[1:], key=lambda other: cells[other].nunique())
            draft.take("cluster", [shared], "the systems share it, which pairs them")
        return


def _tells_items_apart(draft: Draft, name: str) -> bool:
    """Tell a system from a factor, under each of whose levels an item has the same gold."""
    cells, item, judge = draft.cells, draft.columns("item"), draft.columns("judge")
    if judge and is_constant_within(cells, name, judge):
        return False
    if draft.ratings is not None:
        return bool(draft.ratings[name].isin(cells[name].unique()).all())
    if golds := draft.columns("gold"):
        labelled = cells[golds].notna().any(axis=1).groupby([cells[n] for n in (*item, name)]).any()
        return bool((labelled.groupby(level=item).nunique() > 1).any())
    return is_named("system", name) or any(is_named("rater", each) for each in judge)


def shared_by_systems(draft: Draft, names: list[str]) -> list[str]:
    """Return the columns, such as the prompt, most of whose values several systems have."""
    return [
        name
        for system in draft.columns("system")
        for name in names
        if (draft.cells.groupby(name)[system].nunique() > 1).mean() > 0.5
    ]
