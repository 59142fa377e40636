"""Intervals for a rate whose items come in clusters."""

import math
import operator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special


def columns(*values: ArrayLike) -> list[NDArray[np.float64]]:
    """Return the values as arrays of floats of one length."""
    arrays = [np.array(each, float, ndmin=1, copy=None) for each in values]
    return (
        arrays if len({each.shape for each in arrays}) == 1 else list(np.broadcast_arrays(*arrays))
    )


@dataclass(frozen=True)
class Estimate:
    """A value and the ends of its interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class ClusterSums:
    """With m items and y of them right in each cluster: the sums of m, y, m², m·y and y².

    Where labels weigh unequally, m and y are sums of weights, and `heaviest` is the most that one item
    may weigh. It is 0 when every weight is 1.
    """

    n_items: float
    n_correct: float
    size_squares: float
    size_by_correct: float
    correct_squares: float
    heaviest: float = 0

    @classmethod
    def of(
        cls, sizes: ArrayLike, n_correct: ArrayLike, counts: ArrayLike = 1, heaviest: float = 0
    ) -> Self:
        """Sum over clusters. `counts` says how many clusters each entry stands for."""
        m, y, n = (each.ravel() for each in columns(sizes, n_correct, counts))
        sums = [*(np.array([m, y, m * m, m * y, y * y]) @ n).tolist(), heaviest]
        return cls(*sums)

    @classmethod
    def independent(cls, n_correct: float, n_items: float) -> Self:
        """Sum over items that are each their own cluster."""
        return cls(n_items, n_correct, n_items, n_correct, n_correct)

    def with_cluster(self, size: float, n_correct: float) -> Self:
        """Return the sums with one more cluster."""
        added = (size, n_correct, size * size, size * n_correct, n_correct * n_correct, 0)
        return type(self)(*map(operator.add, vars(self).values(), added))

    def scaled(self, times: float) -> Self:
        """Return the sums that `times` as many clusters of the same kinds would have."""
        grown = type(self)(*(times * each for each in vars(self).values()))
        return replace(grown, heaviest=self.heaviest)

    @property
    def typical_size(self) -> float:
        """The size of the cluster that a random item is in."""
        return self.size_squares / self.n_items

    @property
    def effective_size(self) -> float:
        """The number of independent items that would be as informative.

        The design effect gets one extra cluster, all right or all wrong with equal chance.
        Without it, a few clusters that happen to agree would pass for many independent items.
        """
        typical_size = self.typical_size
        if self.heaviest:
            return self._size_at(
                (self.n_correct + self.heaviest / 2) / (self.n_items + self.heaviest), 0.5
            )
        padded = self.n_items + typical_size
        q = (self.n_correct + typical_size / 2) / padded
        squares = self.correct_squares - 2 * q * self.size_by_correct + q * q * self.size_squares
        squares += typical_size**2 * (q * q + (1 - q) ** 2) / 2
        design_effect = squares / (padded * q * (1 - q))
        return self.n_items / min(max(design_effect, 1), typical_size)

    def weighted_bound(
        self, tail: float, *, is_upper: bool = False, n_correct: float | None = None
    ) -> float:
        """Return a one-sided bound that fails with chance `tail`, or would if `n_correct` were right.

        A sample can easily miss the one heavy item that is wrong, so one is added (a right one for the upper
        bound), and a beta is matched to the rate's mean and variance. With equal weights and no clusters
        that is Clopper and Pearson's bound.
        """
        total, added = self.n_items + self.heaviest, is_upper * self.heaviest
        seen = (self.n_correct + added) / total
        q = seen if n_correct is None else (n_correct + added) / total
        if not 0 < q < 1 - 1e-12:
            return float(is_upper)
        n = self._size_at(seen if seen > 0 else q, is_upper)
        return float(special.betaincinv(n * q, n * (1 - q), 1 - tail if is_upper else tail))

    def _size_at(self, q: float, added_share: float) -> float:
        """The size that gives a rate of `q` its variance, once the heaviest item is added, right by that share."""
        squares = self.correct_squares - 2 * q * self.size_by_correct + q * q * self.size_squares
        squares += self.heaviest**2 * (added_share * (1 - q) ** 2 + (1 - added_share) * q * q)
        squares += max(self.typical_size**2 - self.heaviest**2, 0) * (q * q + (1 - q) ** 2) / 2
        return q * (1 - q) * (self.n_items + self.heaviest) ** 2 / squares

    def interval(self, z: float) -> Estimate:
        """Return the rate with the interval that reaches `z` standard errors."""
        rate = min(self.n_correct / self.n_items, 1)
        if not self.heaviest:
            return wilson(rate, self.effective_size, z)
        tail = float(special.ndtr(-z))
        low, high = (self.weighted_bound(tail, is_upper=each) for each in (False, True))
        return Estimate(rate, min(low, rate), max(high, rate))


def heaviest(weights: ArrayLike) -> float:
    """Return the `heaviest` of ClusterSums for labels with these weights."""
    return 0 if np.all(np.equal(weights, 1)) else float(np.max(weights))


def two_sided_z(level: float) -> float:
    """Return the normal quantile that leaves `level` between itself and its negative."""
    if not 0 < level < 1:
        raise ValueError(f"a confidence level lies between 0 and 1, not {level}")
    return float(special.ndtri((1 + level) / 2))


def rate_interval(sums: ClusterSums, *, level: float = 0.95) -> Estimate:
    """Return the rate with Wilson's (1927) score interval on the effective sample size.

    scipy's version takes whole counts only, and an effective size is rarely whole. Unequal weights get
    the ends of `weighted_bound`.
    Raises ValueError when there are no items.

    >>> round(rate_interval(ClusterSums.independent(12, 12)).low, 4)
    0.7575
    """
    if sums.n_items <= 0 or not 0 <= sums.n_correct <= sums.n_items + 1e-6:
        raise ValueError("a rate needs at least one item, and no more right items than items")
    return sums.interval(two_sided_z(level))


def wilson(p: float, n: float, z: float) -> Estimate:
    """Return the score interval that reaches `z` standard errors, for a rate `p` among `n` items."""
    centre = (n * p + z * z / 2) / (n + z * z)
    half_width = z * math.sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z)
    return Estimate(p, centre - half_width if p > 0 else 0.0, centre + half_width if p < 1 else 1.0)


def best_of_several(
    sums: ClusterSums, n_rivals: int, held_out: float | None, *, level: float
) -> Estimate:
    """Return the rate of the best of `n_rivals` without its luck, given how picking fares `held_out`.

    Any of them could have come first by luck, so the lower end is one that holds for all at once.
    """
    plain = rate_interval(sums, level=level)
    low = rate_interval(sums, level=1 - (1 - level) / n_rivals).low
    value = plain.value if held_out is None else min(held_out, plain.value)
    return Estimate(value, min(low, value), plain.high)
