"""How much more a judge favours its own systems than people do.

Arrays have an entry for each item that both the judge and people graded.
"""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from jurybox.stats.corrected import FEWEST_CLUSTERS, FEWEST_LABELS
from jurybox.stats.rates import Estimate

Array = NDArray[np.float64]

# How many times as large as people do a judge may see every gap between systems, and still be fair.
_STRETCHES = np.linspace(0, 2, 41)


@dataclass(frozen=True)
class Favour:
    """`by_judge` and `by_people` are the own systems' lead over the others, and `bias` is the difference.

    A judge that blurs every gap flatters a weak system, and one that sharpens them a strong one, whoever
    made it. `p_fair` allows for that, and `p_value` does not.
    """

    by_judge: float
    by_people: float
    bias: Estimate
    p_value: float
    p_fair: float


@dataclass(frozen=True)
class Graded:
    """`own` is 1 for the judge's own system, and in a battle -1 if its own is the `rival`. Otherwise it is 0.

    Without battles, `rival` is None.
    """

    answer: Array
    gold: Array
    own: Array
    system: Array
    rival: Array | None
    cluster: Array
    weight: Array


def self_preference(items: Graded, *, level: float = 0.95) -> Favour | None:
    """Return the bias, or None unless each side of the comparison has 10 items in 5 clusters.

    In battles it is the judge's win rate for its own systems against the others, less people's. Otherwise
    it is the judge's error on its own systems less that on the others, so that mere leniency cancels.
    """
    is_own, is_battle = items.own != 0, items.rival is not None
    sides = [is_own] if is_battle else [is_own, ~is_own]
    if any(
        side.sum() < FEWEST_LABELS or len(np.unique(items.cluster[side])) < FEWEST_CLUSTERS
        for side in sides
    ):
        return None
    cluster = np.unique(items.cluster, return_inverse=True)[1]
    answer, gold = (each - is_battle / 2 for each in (items.answer, items.gold))
    signs = [items.own] if is_battle else [items.own, items.own - 1]
    shares = [np.bincount(cluster, items.weight * side) / (items.weight @ side) for side in sides]
    freedom = max(min(1 / (each @ each) for each in shares) - 1, 1)
    # Answers that all agree with gold do not show that the rest would.
    span = 1 if is_battle else float(np.ptp(np.append(answer, gold))) or 1
    padding = sum((span / 2 / side.sum()) ** 2 for side in sides)

    def lead(values: Array) -> tuple[float, Array]:
        """Return the own systems' lead in `values`, and how far each cluster moves it."""
        total, shifts = 0.0, np.zeros(cluster.max() + 1)
        for side, sign, share in zip(sides, signs, shares, strict=True):
            w = items.weight * side / (items.weight @ side)
            mean = float(w @ (sign * values))
            total += mean
            shifts += np.bincount(cluster, w * (sign * values - mean)) / (1 - share)
        return total, shifts

    def error_at(stretch: float) -> float:
        shifts = judge_shifts - stretch * people_shifts
        return math.sqrt(shifts @ shifts * freedom / (freedom + 1) + padding)

    (by_judge, judge_shifts), (by_people, people_shifts) = lead(answer), lead(gold)
    bias, error = by_judge - by_people, error_at(1)
    reach = error * float(special.stdtrit(freedom, (1 + level) / 2))
    # The stretch that best fits both the others and its own leaves one degree of freedom (Hansen 1982).
    excess = np.sign(bias) * (by_judge - _STRETCHES * by_people) / list(map(error_at, _STRETCHES))
    misfits = _misfits(items, answer, gold)
    least = math.sqrt(np.min(np.maximum(excess, 0) ** 2 + misfits - misfits.min()))
    p_value, p_fair = 2 * special.stdtr(freedom, [-abs(bias) / error, -least])
    return Favour(
        by_judge,
        by_people,
        Estimate(bias, bias - reach, bias + reach),
        float(p_value),
        float(max(p_value, p_fair)),
    )


def _misfits(items: Graded, answer: Array, gold: Array) -> Array:
    """Return for each stretch how badly it fits the gaps between the other systems, as a squared t.

    People's noise would dilute a regression on their labels. So this is Anderson and Rubin's (1949)
    statistic, with the systems' standing in other clusters as the instrument.
    """
    others = items.own == 0
    ids, cluster = np.unique(items.cluster[others], return_inverse=True)
    if len(ids) < FEWEST_CLUSTERS:
        return np.zeros(len(_STRETCHES))
    w, answer, gold = items.weight[others], answer[others], gold[others]
    if items.rival is None:
        answer, gold = (each - np.average(each, weights=w) for each in (answer, gold))
        standing = _standing_elsewhere(items.system[others], cluster, gold)
    else:
        systems = np.append(items.system[others], items.rival[others])
        both = _standing_elsewhere(systems, np.tile(cluster, 2), np.append(gold, -gold))
        standing = np.subtract(*both.reshape(2, -1))
    by_judge, by_people = (np.bincount(cluster, w * standing * each) for each in (answer, gold))
    parts = by_judge - _STRETCHES[:, None] * by_people
    return np.asarray(parts.sum(axis=1) ** 2 / ((parts**2).sum(axis=1) + 1e-18))


def _standing_elsewhere(system: Array, cluster: NDArray[np.intp], gold: Array) -> Array:
    """Return for each entry its system's mean gold, with the entry's own cluster counted as 0."""
    golds = pd.Series(gold)
    whole, here = golds.groupby(system), golds.groupby([system, cluster])
    return np.asarray((whole.transform("sum") - here.transform("sum")) / whole.transform("size"))
