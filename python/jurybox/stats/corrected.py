"""Scores that judges give, corrected by a few people's labels (prediction-powered inference).

After Angelopoulos et al. (2023), with errors that allow for clusters and unequal chances of being
labelled, and with a score interval for rates. Arrays have an entry for each item, and `gold` is NaN
where there is no label.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from jurybox.stats.difference import (
    Difference,
    combined_interval,
    degrees_of_freedom,
    quantile_at_zero,
)
from jurybox.stats.rates import Estimate, two_sided_z, wilson

Array = NDArray[np.float64]

FEWEST_LABELS, FEWEST_CLUSTERS = 10, 5


def _t_quantile(z: float, freedom: float) -> float:
    return -float(special.stdtrit(freedom, special.ndtr(-min(z, 30))))


def _freedom(shares: Array) -> float:
    """Return the degrees of freedom that a mean and the judges' share of the correction leave."""
    return max(degrees_of_freedom(shares[shares > 0], np.ones(np.count_nonzero(shares))) - 1, 1)


class _Rate:
    """A rate that can give its interval at any level.

    `w` has each label's share of the weight, and `shares` each cluster's. `gold_errors` and `errors`
    are the clusters' parts in the error before and after the correction.
    """

    def __init__(
        self, value: float, gold: float, w: Array, shares: Array, gold_errors: Array, errors: Array
    ) -> None:
        self.value, self.freedoms = min(max(value, 0), 1), (_freedom(w), _freedom(shares))
        self.seen = float(gold_errors @ gold_errors), float(errors @ errors)
        label, cluster = float(w @ w), float(shares @ shares)
        # What a cluster not yet seen could move: a typical one, with the heaviest labels.
        unseen = min(cluster * float(w.max()) / label, float(shares.max()))
        self.sizes = 1 / unseen, 1 / label
        # Clusters that happen to agree must not pass for independent items, so part of one is added,
        # all passes or all fails. The third and the half are the least that cover in simulation.
        added = max(float(w.max()), unseen / 3)
        q = (gold + added / 2) / (1 + added)
        self.spread = (1 + added) * q * (1 - q)
        self.gold_padding = (
            2 * (gold - q) * float(gold_errors @ shares)
            + (gold - q) ** 2 * cluster
            + added * unseen * (q * q + (1 - q) ** 2) / 2
        )
        self.padding = unseen**2 - (cluster**2 - label**2) / 2

    def gain(self, doubt: float = 1) -> float:
        """Return how many times the correction shrinks the variance."""
        before, after = (doubt * each + self.padding for each in self.seen)
        return before / after

    def interval(self, z: float) -> Estimate:
        of_labels, of_clusters = (min(_t_quantile(z, each), 1e6) for each in self.freedoms)
        # Few clusters put in doubt the variance that was seen in them, and not what is added to it.
        doubt = (of_clusters / of_labels) ** 2 if of_labels else 1
        size = self.spread / (doubt * self.seen[0] + self.gold_padding)
        # A cluster is worth at least one label, and at most all of its own.
        size = min(max(size, self.sizes[0]), self.sizes[1])
        return wilson(self.value, size * self.gain(doubt), of_labels)


@dataclass(frozen=True)
class _Mean:
    """A mean that can give its interval at any level."""

    value: float
    freedom: float
    error: float
    # How fast the variance grows with the mean itself, which is 0 unless the errors are skewed.
    slope: float

    def interval(self, z: float) -> Estimate:
        quantile = _t_quantile(z, self.freedom)
        # A sample that misses a long tail is both off and too sure. So toward the tail the interval
        # takes the variance at its own end, as Wilson's does for a rate.
        reach, lean = quantile * self.error, quantile**2 * self.slope / 2
        far = abs(lean) + math.hypot(lean, reach)
        below, above = (far, reach) if lean < 0 else (reach, far)
        return Estimate(self.value, self.value - below, self.value + above)


@dataclass(frozen=True)
class CorrectedScore:
    """`score` uses the judges. `gold_only` does not, and would need `effective_labels` to match it."""

    score: Estimate
    gold_only: Estimate
    n_labelled: int
    effective_labels: float
    _shape: _Rate | _Mean = field(repr=False, compare=False)
    # Each cluster's id and its part in the error, and the variance that is added for a cluster not yet seen.
    _clusters: NDArray[np.generic] = field(repr=False, compare=False)
    _errors: Array = field(repr=False, compare=False)
    _padding: float = field(repr=False)
    _effective_clusters: float = field(repr=False)


def corrected_score(
    gold: ArrayLike,
    predicted: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    probabilities: ArrayLike = 1,
    is_rate: bool = False,
    level: float = 0.95,
) -> CorrectedScore | None:
    """Return the mean of gold over all the items, or None with under 10 labels or 5 labelled clusters.

    `predicted` is any guess at gold, such as a judge's score, that was not fitted to the item's own
    cluster. The worse it is, the less it is used. `probabilities` are the items' chances of having
    been labelled, of which only the ratios matter. With `is_rate`, gold is 0 or 1.

    >>> gold = [1, 0, 1, 1] * 5 + [np.nan] * 80
    >>> found = corrected_score(gold, [1, 0, 1, 1] * 5 + [1, 0] * 40, is_rate=True)
    >>> found.gold_only.value, found.score.value < 0.65
    (0.75, True)
    """
    y, f = np.asarray(gold, float), np.asarray(predicted, float)
    is_labelled = ~np.isnan(y)
    chances = np.broadcast_to(np.asarray(probabilities, float), y.shape)[is_labelled]
    if y.shape != f.shape or np.isnan(f).any() or not np.all(chances > 0):
        raise ValueError(
            "needs a prediction for each item, and a probability above 0 for each labelled one"
        )
    y = y[is_labelled]
    if is_rate and not np.isin(y, (0, 1)).all():
        raise ValueError("the gold of a rate is 0 or 1")
    ids, cluster = np.unique(
        np.arange(len(f)) if clusters is None else np.asarray(clusters), return_inverse=True
    )
    if len(y) < FEWEST_LABELS or len(np.unique(cluster[is_labelled])) < FEWEST_CLUSTERS:
        return None

    w = 1 / chances / (1 / chances).sum()

    def totals(values: Array | float) -> Array:
        return np.bincount(cluster[is_labelled], w * values, len(ids)).astype(float)

    shares, labelled_f = totals(1.0), float(w @ f[is_labelled])
    gold_mean = float(np.average(y, weights=1 / chances))
    a = totals(y - gold_mean)
    b = totals(f[is_labelled] - labelled_f) - np.bincount(cluster, f - f.mean()) / len(f)
    trust = float(np.clip(a @ b / (b @ b), 0, 1)) if b @ b > 1e-24 else 0.0
    errors, value = a - trust * b, gold_mean + trust * (float(f.mean()) - labelled_f)

    # The share of the labels that a typical cluster holds, which is what one unseen cluster could move.
    typical = float(shares @ shares)
    alone: _Rate | _Mean
    shape: _Rate | _Mean
    if is_rate:
        padding = typical**2
        alone = _Rate(gold_mean, gold_mean, w, shares, a, a)
        shape = _Rate(value, gold_mean, w, shares, a, errors)
        gain = shape.gain()
    else:
        # Labels that all agree do not show that the rest would.
        padding = float(typical * (np.ptp(y) or np.ptp(f) or 1) / 4) ** 2
        alone = _mean_shape(gold_mean, a / (1 - shares), padding, _freedom(shares))
        shape = _mean_shape(value, errors / (1 - shares), padding, alone.freedom)
        gain = (alone.error / shape.error) ** 2
    z = two_sided_z(level)
    return CorrectedScore(
        shape.interval(z),
        alone.interval(z),
        len(y),
        len(y) * gain,
        shape,
        ids,
        errors,
        padding,
        1 / typical,
    )


def _mean_shape(value: float, errors: Array, padding: float, freedom: float) -> _Mean:
    squares = errors * errors
    variance = float(squares.sum()) + padding
    return _Mean(value, freedom, math.sqrt(variance), float(squares @ errors) / variance)


def corrected_difference(
    a: CorrectedScore, b: CorrectedScore, *, level: float = 0.95
) -> Difference:
    """Return b minus a, paired through the clusters that they share, with a test and interval that agree."""
    _, in_a, in_b = np.intersect1d(
        a._clusters, b._clusters, assume_unique=True, return_indices=True
    )
    spread = math.sqrt((a._errors @ a._errors + a._padding) * (b._errors @ b._errors + b._padding))
    correlation = float(a._errors[in_a] @ b._errors[in_b]) / spread

    def interval(z: float) -> tuple[float, float]:
        return combined_interval(a._shape.interval(z), b._shape.interval(z), correlation)

    low, high = interval(two_sided_z(level))
    p_value = 2 * float(special.ndtr(-quantile_at_zero(interval, farthest=8)))
    # One more cluster on which the two differ wholly must not overturn an equivalence.
    largest_gap = max(-low, high) + math.sqrt(max(a._padding, b._padding))
    return Difference(
        b.score.value - a.score.value,
        low,
        high,
        p_value,
        largest_gap,
        min(a._effective_clusters, b._effective_clusters),
    )
