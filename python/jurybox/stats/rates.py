"""Intervals for a rate whose items come in clusters."""

import math
import operator
from dataclasses import dataclass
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
    """With m items and y of them right in each cluster: the sums of m, y, m², m·y and y²."""

    n_items: float
    n_correct: float
    size_squares: float
    size_by_correct: float
    correct_squares: float

    @classmethod
    def of(cls, sizes: ArrayLike, n_correct: ArrayLike, counts: ArrayLike = 1) -> Self:
        """Sum over clusters. `counts` says how many clusters each entry stands for."""
        m, y, n = (each.ravel() for each in columns(sizes, n_correct, counts))
        return cls(*(np.array([m, y, m * m, m * y, y * y]) @ n).tolist())

    @classmethod
    def independent(cls, n_correct: float, n_items: float) -> Self:
        """Sum over items that are each their own cluster."""
        return cls(n_items, n_correct, n_items, n_correct, n_correct)

    def with_cluster(self, size: float, n_correct: float) -> Self:
        """Return the sums with one more cluster."""
        added = (size, n_correct, size * size, size * n_correct, n_correct * n_correct)
        return type(self)(*map(operator.add, vars(self).values(), added))

    def scaled(self, times: float) -> Self:
        """Return the sums that `times` as many clusters of the same kinds would have."""
        return type(self)(*(times * each for each in vars(self).values()))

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
        padded = self.n_items + typical_size
        q = (self.n_correct + typical_size / 2) / padded
        squares = self.correct_squares - 2 * q * self.size_by_correct + q * q * self.size_squares
        squares += typical_size**2 * (q * q + (1 - q) ** 2) / 2
        design_effect = squares / (padded * q * (1 - q))
        return self.n_items / min(max(design_effect, 1), typical_size)


def two_sided_z(level: float) -> float:
    """Return the normal quantile that leaves `level` between itself and its negative."""
    if not 0 < level < 1:
        raise ValueError(f"a confidence level lies between 0 and 1, not {level}")
    return float(special.ndtri((1 + level) / 2))


def rate_interval(sums: ClusterSums, *, level: float = 0.95) -> Estimate:
    """Return the rate with Wilson's (1927) score interval on the effective sample size.

    scipy's version takes whole counts only, and an effective size is rarely whole.
    Raises ValueError when there are no items.

    >>> round(rate_interval(ClusterSums.independent(12, 12)).low, 4)
    0.7575
    """
    if sums.n_items <= 0 or not 0 <= sums.n_correct <= sums.n_items:
        raise ValueError("a rate needs at least one item, and no more right items than items")
    return wilson(sums.n_correct / sums.n_items, sums.effective_size, two_sided_z(level))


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
