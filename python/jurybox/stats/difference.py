"""The difference between two rates on the same clustered items, with a test and interval that agree.

Each side gets a Wilson interval, which is skewed as a high rate's errors are, and the two are
combined (MOVER: Newcombe 1998, Zou and Donner 2008). Methods that look only at the clusters'
differences take a side that rarely fails, but fails whole clusters, for a better one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special

from jurybox.stats.rates import ClusterSums, Estimate, columns
from jurybox.stats.significance import sign_flip_test

Array = NDArray[np.float64]

_FARTHEST_QUANTILE = 1e4


@dataclass(frozen=True)
class Difference:
    """The rate of b minus that of a. Its interval excludes zero only when `p_value` is below the level.

    `largest_gap` is how far from zero the interval would reach with one more cluster on which just
    one side is right. `effective_clusters` is how many equal clusters these are worth.
    """

    value: float
    low: float
    high: float
    p_value: float
    largest_gap: float
    effective_clusters: float


def paired_difference(
    sizes: ArrayLike,
    right_a: ArrayLike,
    right_b: ArrayLike,
    counts: ArrayLike = 1,
    *,
    level: float = 0.95,
    heaviest: float = 0,
) -> Difference:
    """Compare two sides from each cluster's size and the whole numbers that each side got right.

    `counts` says how many clusters each entry stands for. With clusters, p is the larger of the
    inverted interval's and the sign-flip test's. With one item to a cluster it is McNemar's exact
    p. A single cluster says nothing: p is 1 and the interval is -1 to 1. With `heaviest`, as in
    ClusterSums, all are sums of weights and p is the inverted interval's.

    >>> found = paired_difference(1, [1, 0, 0], [1, 1, 0], [50, 8, 42])
    >>> round(found.p_value, 4), found.low > 0
    (0.0078, True)
    """
    m, a, b, n = columns(sizes, right_a, right_b, counts)
    if (
        not 0 < level < 1
        or n.sum() < 1
        or min(m.min() - (heaviest == 0), a.min(), b.min(), (m - a).min(), (m - b).min()) < 0
    ):
        raise ValueError(
            "needs a level between 0 and 1, and clusters with from 0 to all of their items right"
        )
    value, typical = float(n @ (b - a) / (n @ m)), float(n @ m**2 / (n @ m))
    effective_clusters = float(n @ m / typical)
    if n.sum() < 2:
        return Difference(value, -1, 1, 1, 1, effective_clusters)

    freedom = degrees_of_freedom(m, n) if typical > max(heaviest, 1) else math.inf
    quantile = float(special.stdtrit(freedom, (1 + level) / 2))
    sums_a, sums_b = (ClusterSums.of(m, right, n, heaviest) for right in (a, b))
    n_both = float(n @ (a * b))
    sides = _Sides(sums_a, sums_b, n_both)
    p_value = 0 if heaviest else sign_flip_test(b - a, n)
    if typical > 1 or heaviest:
        p_value = max(
            p_value,
            2
            * float(special.stdtr(freedom, -quantile_at_zero(sides.interval, _FARTHEST_QUANTILE))),
        )
    low, high = sides.interval(quantile)
    if p_value >= 1 - level:
        low, high = min(low, 0), max(high, 0)

    # Sides that have not yet differed on a whole cluster still may, as in the rule of three.
    extra = max(typical, heaviest)

    def with_cluster(total_a: float, total_b: float) -> tuple[float, float]:
        return _Sides(
            sums_a.with_cluster(extra, total_a), sums_b.with_cluster(extra, total_b), n_both
        ).interval(quantile)

    largest_gap = max(-with_cluster(extra, 0)[0], with_cluster(0, extra)[1], -low, high)
    return Difference(value, low, high, p_value, largest_gap, effective_clusters)


def degrees_of_freedom(sizes: Array, counts: Array) -> float:
    """Return Bell and McCaffrey's (2002) for a mean: one less than the clusters if they are equal."""
    shares = sizes / (counts @ sizes)
    leverages = shares**2 / (1 - shares)
    return float(1 / (counts @ shares**2 + (counts @ leverages) ** 2 - counts @ leverages**2))


class _Sides:
    """Two rates and their correlation between clusters.

    `products` is the sum over clusters of one side's right answers times the other's.
    """

    def __init__(self, a: ClusterSums, b: ClusterSums, products: float) -> None:
        self.a, self.b = a, b

        def covariance(x: ClusterSums, y: ClusterSums, products: float) -> float:
            p, q = x.n_correct / x.n_items, y.n_correct / y.n_items
            return products - q * x.size_by_correct - p * y.size_by_correct + p * q * x.size_squares

        # The half item for each of a cluster's keeps sides that never differ from being known to be equal.
        floor = max(a.typical_size, a.heaviest) * (a.heaviest or 1) / 2
        variances = (covariance(x, x, x.correct_squares) + floor for x in (a, b))
        self.correlation = covariance(a, b, products) / math.sqrt(math.prod(variances))

    def interval(self, quantile: float) -> tuple[float, float]:
        a, b = self.a.interval(quantile), self.b.interval(quantile)
        low, high = combined_interval(a, b, self.correlation)
        return max(low, -1), min(high, 1)


def combined_interval(a: Estimate, b: Estimate, correlation: float) -> tuple[float, float]:
    """Return the interval for b minus a that their own intervals imply."""

    def combined(x: float, y: float) -> float:
        return math.sqrt(max(x * x + y * y - 2 * correlation * x * y, 0))

    value = b.value - a.value
    return value - combined(b.value - b.low, a.high - a.value), value + combined(
        b.high - b.value, a.value - a.low
    )


def quantile_at_zero(interval: Callable[[float], tuple[float, float]], farthest: float) -> float:
    """Return the quantile at which an interval just reaches zero, or `farthest` if it has not by then."""

    def clearance(quantile: float) -> float:
        low, high = interval(quantile)
        return max(low, -high)

    if clearance(1e-9) <= 0:
        return 0
    return (
        farthest if clearance(farthest) >= 0 else float(optimize.brentq(clearance, 1e-9, farthest))
    )
