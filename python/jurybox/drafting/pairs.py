"""Recognising pairs shown in two orders: `order`, `sides`, `labels_as_shown` and `lengths`."""

import math
import re
from collections import defaultdict
from functools import partial

import pandas as pd

from jurybox.drafting.columns import labels_in, numbers_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import as_read
from jurybox.drafting.item_key import MAX_SLIPS, lengthen
from jurybox.drafting.names import SIDE_WORDS, is_named, named_like, words_of
from jurybox.sql import macros
from jurybox.study import words

_ORIGINAL, _SWAPPED = set(macros().original_words().split()), set(macros().swapped_words().split())
_TIE_WORDS = words.TIES | words.LOOSE_TIES | {"none"}
_MIN_LEAD = 0.03


def order_column(draft: Draft) -> str | None:
    """Return the column that says whether a pair was swapped. A mere flag needs a telling name."""
    for name in [*draft.unused(), *draft.columns("item")[1:]]:
        values = _values(draft.cells[name])
        is_telling = is_named("order", name) or values & {"swapped", "ba", "reversed", "flipped"}
        if is_telling and _are_usual(values):
            return name
    return None


def opposed_column(draft: Draft) -> str | None:
    """Return a column of any two values that is named for an order, or that reverses the answers."""
    cells, item = draft.cells, draft.columns("item")
    names = [
        name
        for name in draft.unused()
        if len(_values(cells[name])) == 2 and cells[name].notna().all()
    ]
    if not names or not draft.answer_columns():
        return None
    answers = as_read(cells[draft.answer_columns()[0]], golds := draft.golds())
    forms = labels_in(pd.Series(sides_in(answers, golds), dtype=object))
    if forms.empty or not all(SIDE_WORDS & set(words_of(form)) for form in forms):
        return None
    signs = _signs(answers, forms.tolist())
    for name in names:
        means = signs.groupby([cells[key] for key in item] + [is_swapped(cells[name])]).mean()
        both = means.unstack().dropna()
        is_opposed = both.shape[1] == 2 and (both[False] * both[True]).mean() < -0.1
        # Pass and fail may be 1 and 0 too, so bare numbers need both signs.
        evidence = [is_opposed, is_named("order", name)]
        if all(evidence) if forms.str.isdigit().all() else any(evidence):
            return name
    return None


def _values(order: pd.Series) -> set[str]:
    texts = order.dropna().unique()
    return {text.lower() for text in texts} if len(texts) <= 8 else set()


def _are_usual(values: set[str]) -> bool:
    return bool(values & _ORIGINAL and values & _SWAPPED) and values <= _ORIGINAL | _SWAPPED


def is_swapped(order: pd.Series) -> pd.Series:
    """Of two unusual values, the later in the alphabet is taken as swapped."""
    values = _values(order)
    swapped = _SWAPPED if _are_usual(values) or len(values) < 2 else {max(values)}
    return order.isin([text for text in order.dropna().unique() if text.lower() in swapped])


def _signs(column: pd.Series, forms: list[str]) -> pd.Series:
    signs = labels_in(column).str.replace(">>", ">").map({forms[0]: 1.0, forms[1]: -1.0})
    return signs.reindex(column.index).astype(float)


def guess_pairs(draft: Draft, order: str) -> None:
    if "correct" in draft.guesses or not draft.answer_columns():
        return
    cells, item = draft.cells, [name for name in draft.columns("item") if name != order]
    golds = draft.golds()
    answers = {name: as_read(cells[name], golds) for name in draft.answer_columns()}
    if not (sides := sides_in(pd.concat(answers.values(), ignore_index=True), golds)):
        draft.doubts.append(
            f"{order} looks like the order of a pair, but no two labels look like its sides. "
            "If it is, set `order` and `sides`, and remove it from the other keys."
        )
        return
    if _is_kept_in_item(draft, order, item):
        return
    forms = labels_in(pd.Series(sides)).tolist()
    swapped = is_swapped(cells[order])
    as_is, reference = _agreement_when_swapped(draft, order, swapped, answers, forms)
    is_usual = _are_usual(_values(cells[order]))
    if not is_usual and as_is > 0.5 and golds is not None:
        # Gold is in the original order, so the value under which answers oppose it is the swapped one.
        other, _ = _agreement_when_swapped(draft, order, ~swapped, answers, forms)
        if other < 0.5 - _MIN_LEAD:
            swapped, as_is = ~swapped, other
    is_turned_back = as_is > 0.5 + _MIN_LEAD
    if not as_is < 0.5 - _MIN_LEAD and not all(SIDE_WORDS & set(words_of(f)) for f in forms):
        return
    if is_turned_back and draft.describes_item(order):
        draft.doubts.append(
            f"Each item has one {order}, and the answers agree with gold as they are, so gold may "
            "name the slot as shown. If both are in the original order, set `order`, `sides` and "
            "`labels_as_shown: false`."
        )
        return

    draft.take("order", [order], "it says whether the pair was swapped, so the item is the pair")
    if not is_usual:
        values = [cells[order][rows].iloc[0] for rows in (~swapped, swapped)]
        draft.guesses["order_values"] = Guess(
            values, "the original order, and then the swapped one"
        )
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
    guess_lengths(draft)


def sides_in(answers: pd.Series, golds: pd.Series | None) -> list[str]:
    """Return the two labels in common use that are no tie, as gold spells them if it can."""
    texts = pd.concat([golds, answers], ignore_index=True)
    # A strong preference, such as A>>B, is for the same side.
    texts = texts.astype(object).replace(">>+", ">", regex=True)
    forms = labels_in(texts)
    shares = forms.value_counts(normalize=True)
    common = [
        str(form)
        for form in shares.index[shares >= 0.05]
        if not _TIE_WORDS & set(words_of(str(form)))
    ]
    # A frequent failure, such as `error`, is no side.
    if len(named := [form for form in common if SIDE_WORDS & set(words_of(form))]) >= 2:
        common = named + [form for form in common if form.isdigit() and form not in named]
    if {"1", "2"} <= set(common) and "-1" in common:
        common.remove("-1")
    for code in words.TIE_CODES:
        if len(common) > 2 and code in common:
            common.remove(code)
    if len(common) != 2:
        return []
    # A>B comes before A<B, as it does before B>A.
    common.sort(key=lambda form: re.sub(r"(\w+) *< *(\w+)", r"\2>\1", form))
    return [texts[(forms == form).idxmax()] for form in common]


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
    draft: Draft, order: str, swapped: pd.Series, answers: dict[str, pd.Series], forms: list[str]
) -> tuple[float, str]:
    """Return how often swapped answers agree as they are, or NaN, and with what.

    Each side of the reference counts equally, so that a taste for one slot cancels out.
    """
    cells, item, side = draft.cells, draft.columns("item"), partial(_signs, forms=forms)

    gold = None
    if names := draft.columns("gold"):
        gold = pd.concat([side(cells[name]) for name in names], axis=1).mean(axis=1)
    elif draft.ratings is not None:
        rows = draft.ratings[~draft.ratings[order].isin(cells[order][swapped].unique())]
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


def guess_lengths(draft: Draft) -> None:
    groups = defaultdict(list)
    for name in named_like("length", draft.unused()):
        numbers = numbers_in(draft.cells[name])
        if not numbers.empty and draft.on(draft.cells.assign(**{name: numbers})).describes_item(
            name
        ):
            groups[tuple(word for word in words_of(name) if word not in SIDE_WORDS)].append(name)
    if found := [sorted(names, key=str.lower) for names in groups.values() if len(names) == 2]:
        draft.guesses["lengths"] = Guess(found[0], "by their names, the size of each side")
