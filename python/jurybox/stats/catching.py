"""What a judge catches and what it wrongly flags, when the items to catch may be few."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from jurybox.stats.difference import Difference, combined_interval
from jurybox.stats.rates import ClusterSums, Estimate, columns, rate_interval, two_sided_z

# With fewer than this many on either side of a rate, Wilson's interval can cover under 90%.
_FEW = 5


@dataclass(frozen=True)
class CatchRates:
    """A rate is None if it has no items. The cost is in false alarms."""

    catch_rate: Estimate | None
    false_alarm_rate: Estimate | None
    precision: Estimate | None
    f1: Estimate | None
    balanced_accuracy: Estimate | None
    cost_per_100: Estimate
    flag_rate: Estimate


def catch_rates(
    n_caught: ArrayLike,
    n_missed: ArrayLike,
    n_false_alarms: ArrayLike,
    n_cleared: ArrayLike,
    n_alike: ArrayLike = 1,
    *,
    miss_cost: float,
    heaviest: float = 0,
    is_picked: bool = False,
    level: float = 0.95,
) -> CatchRates:
    """Return the rates from each cluster's 2 by 2 table. `n_alike` clusters have each table.

    F1 rises with the share caught among items that are flagged or to be caught, so it takes that
    rate's interval. Sums of two rates combine their intervals (MOVER: Zou and Donner 2008).

    `is_picked` says that these are the held-out verdicts of the best of several close choices. Each fold's
    luck then sways what the other folds pick, which can double the variance, so the items count half.
    With `heaviest`, as in ClusterSums, the tables hold sums of weights.

    >>> found = catch_rates(*np.eye(4), [10, 3, 8, 129], miss_cost=10)
    >>> round(found.catch_rate.value, 2), round(found.cost_per_100.value, 1)
    (0.77, 25.3)
    """
    caught, missed, alarms, cleared, counts = columns(
        n_caught, n_missed, n_false_alarms, n_cleared, n_alike
    )
    counts = counts / 2 if is_picked else counts
    to_catch, others, flagged = caught + missed, alarms + cleared, caught + alarms
    sizes = to_catch + others

    def rate(hits: NDArray[np.float64], among: NDArray[np.float64]) -> _Rate | None:
        return _Rate(hits, among, counts, heaviest, level) if counts @ among else None

    def estimate(hits: NDArray[np.float64], among: NDArray[np.float64]) -> Estimate | None:
        found = rate(hits, among)
        return found.estimate if found else None

    missing, alarming, flagging = (
        _Rate(each, sizes, counts, heaviest, level) for each in (missed, alarms, flagged)
    )
    catching, clearing = rate(caught, to_catch), rate(cleared, others)
    overlap = estimate(caught, to_catch + alarms)
    return CatchRates(
        catch_rate=estimate(caught, to_catch),
        false_alarm_rate=estimate(alarms, others),
        precision=estimate(caught, flagged),
        f1=Estimate(*(2 * x / (1 + x) for x in vars(overlap).values())) if overlap else None,
        balanced_accuracy=catching.plus(0.5, clearing, 0.5) if catching and clearing else None,
        cost_per_100=missing.plus(100 * miss_cost, alarming, 100),
        flag_rate=flagging.estimate,
    )


class _Rate:
    """A rate with Wilson's interval, or Clopper and Pearson's near 0 or 1, on the effective size."""

    def __init__(
        self,
        hits: NDArray[np.float64],
        among: NDArray[np.float64],
        counts: NDArray[np.float64],
        heaviest: float,
        level: float,
    ) -> None:
        sums = ClusterSums.of(among, hits, counts, heaviest)
        self.estimate = rate_interval(sums, level=level)
        p, n = self.estimate.value, sums.effective_size
        self.residuals = np.sqrt(counts) * (hits - p * among)
        if min(p, 1 - p) * n < _FEW and not heaviest:
            x, tail = p * n, (1 - level) / 2
            low = special.betaincinv(x, n - x + 1, tail) if p > 0 else 0
            high = special.betaincinv(x + 1, n - x, 1 - tail) if p < 1 else 1
            self.estimate = Estimate(p, float(low), float(high))

    def plus(self, weight: float, other: "_Rate", other_weight: float) -> Estimate:
        """Return a weighted sum. Errors that cancel between clusters are not counted on."""
        spread = float(np.linalg.norm(self.residuals) * np.linalg.norm(other.residuals))
        correlation = max(float(self.residuals @ other.residuals), 0) / spread if spread else 0
        return _weighted_sum(self.estimate, weight, other.estimate, other_weight, correlation)


def _weighted_sum(
    a: Estimate | Difference,
    weight_a: float,
    b: Estimate | Difference,
    weight_b: float,
    correlation: float = 0,
) -> Estimate:
    negated = Estimate(-weight_a * a.value, -weight_a * a.high, -weight_a * a.low)
    added = Estimate(weight_b * b.value, weight_b * b.low, weight_b * b.high)
    return Estimate(added.value - negated.value, *combined_interval(negated, added, -correlation))


@dataclass(frozen=True)
class Saving:
    """What side b saves over side a per 100 items, in false alarms.

    `is_small` says that it is shown to be too little to matter either way. `n_more_to_catch` is
    how many more labelled items to catch would tell, with the others in proportion.
    """

    value: float
    low: float
    high: float
    p_value: float
    is_small: bool
    n_more_to_catch: int


def saving(
    caught: Difference,
    n_to_catch: float,
    cleared: Difference,
    n_others: float,
    *,
    share_to_catch: float | None = None,
    miss_cost: float,
    min_effect: float,
    n_comparisons: int = 1,
    power: float = 0.8,
    level: float = 0.95,
) -> Saving:
    """Price the paired differences in the share caught and in the share of the others cleared.

    The forecast is for the gap that was seen, or for `min_effect` of merit if that is larger.
    `share_to_catch` is that of all items, where the labelled ones are not like them.
    """
    share = n_to_catch / (n_to_catch + n_others) if share_to_catch is None else share_to_catch
    weights = 100 * miss_cost * share, 100 * (1 - share)
    total = _weighted_sum(caught, weights[0], cleared, weights[1])
    z, size = two_sided_z(level), abs(total.value)
    towards_zero = total.value - total.low if total.value > 0 else total.high - total.value
    least = min_effect * sum(weights)
    reach = two_sided_z(1 - (1 - level) / n_comparisons) + float(special.ndtri(power))
    growth = (reach * (total.high - total.low) / (2 * z) / max(size, least)) ** 2
    return Saving(
        total.value,
        total.low,
        total.high,
        p_value=2 * float(special.ndtr(-z * size / towards_zero)) if size else 1.0,
        is_small=max(-total.low, total.high) < least,
        n_more_to_catch=max(math.ceil(n_to_catch * (growth - 1)), 0),
    )
