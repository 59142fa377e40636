"""Could a judge stand in for a person? The alternative annotator test (Calderon et al. 2025)."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from jurybox.stats.difference import degrees_of_freedom

Array = NDArray[np.float64]

_FEWEST_ITEMS = 30


class Contests(Protocol):
    """For each rater and kind of cluster: the items, those that the judge won and those that the rater won.

    Both win an item on which they are level. All but `n_items` and `n_alike` are sums of label weights.
    """

    rater_key: Array
    n_items: Array
    size: Array
    n_won: Array
    n_lost: Array
    n_alike: Array


@dataclass(frozen=True)
class Parity:
    n_raters: int
    winning_rate: float | None
    advantage: float | None


def alternative_annotator_test(contests: Contests, *, margin: float, level: float) -> Parity:
    """Return the share of raters whom the judge is shown to trail by less than `margin`.

    Raters with under 30 items are left out. False discoveries are controlled by Benjamini and Yekutieli's rule.
    """
    p_values, advantages = [], []
    for rater in np.unique(contests.rater_key):
        own = contests.rater_key == rater
        size, won, lost, n = (
            each[own] for each in (contests.size, contests.n_won, contests.n_lost, contests.n_alike)
        )
        if (n_items := n @ contests.n_items[own]) >= _FEWEST_ITEMS:
            mean_weight = n @ size / n_items
            p_values.append(_p_below(size / mean_weight, (lost - won) / mean_weight, n, margin))
            advantages.append(n @ won / (n @ size))
    if not p_values:
        return Parity(0, None, None)
    is_beaten = stats.false_discovery_control(p_values, method="by") <= 1 - level
    return Parity(len(p_values), float(is_beaten.mean()), float(np.mean(advantages)))


def _p_below(size: Array, total: Array, n: Array, margin: float) -> float:
    """Return the one-sided p that the mean is below `margin`. Without clusters this is Student's t test."""
    if n.sum() < 2:
        return 1.0
    n_items, typical = n @ size, n @ size**2 / (n @ size)
    mean = n @ total / n_items
    # The last term is for a cluster half of which the rater wins outright, which few clusters may not yet show.
    squares = n @ ((total - size * mean) ** 2 / (1 - size / n_items)) + (typical - 1) ** 2 / 4
    if not squares:
        return float(mean >= margin)
    return float(
        special.stdtr(degrees_of_freedom(size, n), (mean - margin) * n_items / math.sqrt(squares))
    )
