"""Recognising numeric scores, and choosing their `range`."""

import math

import pandas as pd

from jurybox.drafting.columns import numbers_in
from jurybox.drafting.draft import Draft, Guess

_MISSING_NUMBERS = (-1, -9, -99, -999)
_USUAL_TOPS, _OTHER_TOPS = (1, 5, 10, 100), (2, 3, 4, 6, 7, 20, 50)
_STRAY_SHARE, _MAX_GRADES = 0.05, 5
_LONGEST_ORDERED, _LONGEST_WHOLE = 10, 1_000


def guess_range(draft: Draft, answers: pd.Series, gold: pd.Series | None) -> dict[str, str] | None:
    """Take `range` if these are scores, and return the recodes for numbers that mean missing.

    `answers` holds the draft's columns of answers end to end, as read.
    """
    given = _finite(answers)
    right = given[:0] if gold is None else _finite(gold)
    if given.empty or (gold is not None and right.empty):
        return None
    mark = _missing_number(pd.concat([given, right]))
    given, right = given[given != mark], right[right != mark]
    if given.empty:
        return None

    tail = _STRAY_SHARE if len(right) else _STRAY_SHARE / 2
    bulk = given.between(given.quantile(tail, "lower"), given.quantile(1 - tail, "higher"))
    scores = pd.concat([given[bulk], right])
    lowest, highest = float(scores.min()), float(scores.max())
    has_fractions = any((each % 1 != 0).mean() > _STRAY_SHARE for each in (given, right))
    is_long = _LONGEST_ORDERED < highest - lowest <= _LONGEST_WHOLE
    # A handful of values, such as 0, 0.5 and 1, are labels.
    if not (has_fractions or is_long) or scores.nunique() <= _MAX_GRADES:
        return None
    if (not has_fractions or highest > _USUAL_TOPS[-1]) and _are_codes(draft, given):
        return None

    low, high = _ends(lowest, highest, given)
    kind = "scores with fractions" if has_fractions else "whole numbers on a long scale"
    source = "gold and most answers" if len(right) else "most answers"
    reason = f"these are {kind}, and {source} run from {lowest:.4g} to {highest:.4g}"
    if n_outside := int((~given.between(low, high)).sum()):
        reason += f"; {n_outside:,} of {len(given):,} answers lie outside and will fail"
    draft.guesses["range"] = Guess([str(low), str(high)], reason)
    draft.guesses["pass_at"] = Guess(
        f"{(low + high) / 2:g}",
        "set the score from which an answer passes, for accuracy and routing on pass and fail",
        is_active=False,
    )
    tops = [
        _ends(lowest, float(each.quantile(0.95)), given)[1] for each in (given, right) if len(each)
    ]
    if max(tops) >= 5 * min(tops):
        draft.doubts.append(
            f"The answers reach about {tops[0]} and gold about {tops[1]}. If these are two scales, "
            "put both on one, or the errors will mean nothing."
        )
    return {} if mark is None else {str(mark): ""}


def _finite(column: pd.Series) -> pd.Series:
    numbers = numbers_in(column)
    return numbers[numbers.abs() < math.inf]


def _missing_number(numbers: pd.Series) -> int | None:
    """Return a code such as -1, if it is the only number below zero on a scale that goes above 1."""
    negative = numbers[numbers < 0].unique()
    if len(negative) != 1 or negative[0] not in _MISSING_NUMBERS:
        return None
    return int(negative[0]) if negative[0] < -1 or numbers.max() > 1 else None


def _are_codes(draft: Draft, given: pd.Series) -> bool:
    """Tell numbered classes and sums from scores: they often match, and a miss is not a near one."""
    rows = pd.concat([draft.cells] * len(draft.answer_columns()), ignore_index=True)
    if golds := draft.columns("gold"):
        other = _finite(rows[golds[0]])
    else:
        other = given.groupby([rows[name][given.index] for name in draft.columns("item")]).shift()
    given, other = given.align(other.dropna(), join="inner")
    is_miss = given != other
    if not (~is_miss).mean() > 0.3:
        return False
    if min(given[is_miss].nunique(), other[is_miss].nunique()) < 3:
        return bool(given.max() > _USUAL_TOPS[-1])
    return bool(given[is_miss].rank().corr(other[is_miss].rank()) < 0.4)


def _ends(lowest: float, highest: float, given: pd.Series) -> tuple[int, int]:
    """Round the limits out to those that scales usually have."""
    reach = max(highest, -lowest)
    if reach in _OTHER_TOPS and (given.abs() > reach).mean() < 0.01:
        top = int(reach)
    else:
        top = next((top for top in _USUAL_TOPS if top >= reach), 0) or 10 ** math.ceil(
            math.log10(reach)
        )
    if lowest < 0:
        return -top, top if highest > 0 else 0
    # Scales to 10 start at 0 about as often as at 1, so there a few answers are enough.
    starts_at_0 = top == 10 and given.between(0, 1, inclusive="left").mean() > 0.01
    return int(lowest >= 1 and 1 < top <= 10 and not starts_at_0), top
