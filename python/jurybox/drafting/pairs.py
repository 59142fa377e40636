"""Recognising pairs shown in two orders: `order`, `sides`, `labels_as_shown` and `lengths`."""

import math
from collections import defaultdict

import pandas as pd

from jurybox.drafting.columns import labels_in, numbers_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import as_read
from jurybox.drafting.item_key import MAX_SLIPS, lengthen
from jurybox.drafting.names import is_named, named_like, words_of
from jurybox.engine.macros import macros

_ORIGINAL, _SWAPPED = set(macros().original_words().split()), set(macros().swapped_words().split())
_TIE_WORDS = {"tie", "tied", "draw", "equal", "same", "both", "neither", "bothbad", "none"}
_TIE_CODES = ("c", "0.5", "3", "0")
_SIDE_WORDS = {"a", "b", "0", "1", "2", "first", "second", "left", "right", "chosen", "rejected"}
_MIN_LEAD = 0.03


def order_column(draft: Draft) -> str | None:
    """Return the column that says whether a pair was swapped. A mere flag needs a telling name."""
    for name in [*draft.unused(), *draft.columns("item")[1:]]:
        texts = draft.cells[name].dropna().unique()
        values = {text.lower() for text in texts} if len(texts) <= 8 else set()
        is_telling = is_named("order", name) or values & {"swapped", "ba", "reversed", "flipped"}
        has_both = values & _ORIGINAL and values & _SWAPPED
        if is_telling and has_both and values <= _ORIGINAL | _SWAPPED:
            return name
    return None


def is_swapped(order: pd.Series) -> pd.Series:
    return order.isin([text for text in order.dropna().unique() if text.lower() in _SWAPPED])


def guess_pairs(draft: Draft, order: str) -> None:
    if "correct" in draft.guesses or not draft.answer_columns():
        return
    cells, item = draft.cells, [name for name in draft.columns("item") if name != order]
    golds = draft.golds()
    answers = {name: as_read(cells[name], golds) for name in draft.answer_columns()}
    if not (sides := _sides(pd.concat(answers.values(), ignore_index=True), golds)):
        draft.doubts.append(
            f"{order} looks like the order of a pair, but no two labels look like its sides. "
            "If it is, set `order` and `sides`, and remove it from the other keys."
        )
        return
    if _is_kept_in_item(draft, order, item):
        return
    forms = labels_in(pd.Series(sides)).tolist()
    as_is, reference = _agreement_when_swapped(draft, order, answers, forms)
    is_turned_back = as_is > 0.5 + _MIN_LEAD
    if not as_is < 0.5 - _MIN_LEAD and not all(_SIDE_WORDS & set(words_of(f)) for f in forms):
        return
    if is_turned_back and draft.describes_item(order):
        draft.doubts.append(
            f"Each item has one {order}, and the answers agree with gold as they are, so gold may "
            "name the slot as shown. If both are in the original order, set `order`, `sides` and "
            "`labels_as_shown: false`."
        )
        return

    draft.take("order", [order], "it says whether the pair was swapped, so the item is the pair")
    draft.guesses["sides"] = Guess(
        sides, "the two labels that trade places, the first slot's first"
    )
    reason = (
        f"swapped answers agree with {reference} {1 - as_is:.0%} of the time when turned back, "
        f"and {as_is:.0%} as they are"
    )
    if not abs(as_is - 0.5) > _MIN_LEAD:
        reason = "the default, as the answers agree no better one way than the other"
        draft.doubts.append(
            "The data do not say whether swapped answers were already turned back. If they were, "
            "set `labels_as_shown: false`."
        )
    draft.guesses["labels_as_shown"] = Guess(str(not is_turned_back).lower(), reason)
    _guess_lengths(draft)


def _sides(answers: pd.Series, golds: pd.Series | None) -> list[str]:
    """Return the two labels in common use that are no tie, as gold spells them if it can."""
    texts = pd.concat([golds, answers], ignore_index=True)
    forms = labels_in(texts)
    shares = forms.value_counts(normalize=True)
    common = [
        str(form)
        for form in shares.index[shares >= 0.05]
        if not _TIE_WORDS & set(words_of(str(form)))
    ]
    # A frequent failure, such as `error`, is no side.
    if len(named := [form for form in common if _SIDE_WORDS & set(words_of(form))]) >= 2:
        common = named + [form for form in common if form.isdigit() and form not in named]
    if {"1", "2"} <= set(common) and "-1" in common:
        common.remove("-1")
    for code in _TIE_CODES:
        if len(common) > 2 and code in common:
            common.remove(code)
    if len(common) != 2:
        return []
    return [texts[(forms == form).idxmax()] for form in sorted(common)]


def _is_kept_in_item(draft: Draft, order: str, item: list[str]) -> bool:
    """Keep the order as part of the item where gold, or the items file, depends on it."""
    pairs = draft.on(draft.cells)
    pairs.guesses["item"] = Guess(item, "")
    flipping = [name for name in draft.columns("gold") if pairs.share_in_conflict(name) > MAX_SLIPS]
    if flipping:
        if order not in draft.columns("item"):
            lengthen(draft, [order], f"a shorter key has several {flipping[0]}")
        cause, remedy = f"{flipping[0]} changes with {order}", "give gold in the original order"
    elif order in draft.columns("item"):
        cause, remedy = f"The items file has a row for each {order}", "give it one for each pair"
    else:
        return False
    draft.doubts.append(
        f"{cause}, so each order is drafted as an item of its own. For position bias and one "
        f"verdict for each pair, {remedy} and run `init` again."
    )
    return True


def _agreement_when_swapped(
    draft: Draft, order: str, answers: dict[str, pd.Series], forms: list[str]
) -> tuple[float, str]:
    """Return how often swapped answers agree as they are, or NaN, and with what.

    Each side of the reference counts equally, so that a taste for one slot cancels out.
    """
    cells, item, swapped = draft.cells, draft.columns("item"), is_swapped(draft.cells[order])

    def side(column: pd.Series) -> pd.Series:
        signs = labels_in(column).map({forms[0]: 1.0, forms[1]: -1.0})
        return signs.reindex(column.index).astype(float)

    gold = None
    if names := draft.columns("gold"):
        gold = pd.concat([side(cells[name]) for name in names], axis=1).mean(axis=1)
    elif draft.ratings is not None:
        rows = draft.ratings[~is_swapped(draft.ratings[order])]
        rated = rows[item].assign(**{"(side)": side(rows[draft.columns("label")[0]])})
        means = rated.groupby(item, as_index=False).mean()
        gold = cells[item].merge(means, on=item, how="left")["(side)"].set_axis(cells.index)

    judges = [cells[name] for name in draft.columns("judge")]
    rates = []
    for column in answers.values():
        given, reference = side(column), gold
        if reference is None:
            keys = [cells[name] for name in item] + judges
            reference = given.where(~swapped).groupby(keys).transform("mean")
        product = (given * reference)[swapped].dropna()
        agrees = product[product != 0] > 0
        groups = [key[agrees.index] for key in (*judges, reference > 0)]
        rates += agrees.groupby(groups).mean().tolist()
    name = "the same judge's other answer" if gold is None else "gold"
    return (sum(rates) / len(rates) if rates else math.nan), name


def _guess_lengths(draft: Draft) -> None:
    groups = defaultdict(list)
    for name in named_like("length", draft.unused()):
        if draft.describes_item(name) and not numbers_in(draft.cells[name]).empty:
            groups[tuple(word for word in words_of(name) if word not in _SIDE_WORDS)].append(name)
    if found := [sorted(names, key=str.lower) for names in groups.values() if len(names) == 2]:
        draft.guesses["lengths"] = Guess(found[0], "by their names, the size of each side")
