"""Tests of whether something that worked has stopped working."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from jurybox.stats.certify import lower_bound
from jurybox.stats.difference import Difference, combined_interval, degrees_of_freedom
from jurybox.stats.rates import ClusterSums, Estimate

# Shares of the allowed chance of a false alarm. The first two add up for one batch, and the third is for a year.
OWN_GOLD_SHARE, RESEMBLANCE_SHARE, HISTORY_SHARE = 0.6, 0.2, 0.8
# The accuracies that an audit bets on, as shares of the target.
_ALTERNATIVES = np.array([0.97, 0.94, 0.89, 0.78, 0.55])
# In simulation at the target, the statistic passes this over alpha within 52 audits with a chance under alpha.
_THRESHOLD_TIMES_ALPHA = 16
_UNEVEN = 0.01


def falls_short(audited: ClusterSums, target: float, *, level: float) -> bool:
    """Tell whether one batch's accuracy is shown to be under `target`, by the Clopper–Pearson bound.

    >>> falls_short(ClusterSums.independent(80, 100), 0.9, level=0.95)
    True
    """
    error_rate = 1 - audited.n_correct / audited.n_items
    return bool(lower_bound(error_rate, audited.effective_size, level) > 1 - target)


def drop_alarms(batches: Sequence[ClusterSums], target: float, *, level: float) -> list[bool]:
    """Tell after each audit, oldest first, whether accuracy is shown to have fallen under `target`.

    This is the Shiryaev–Roberts procedure, R ← (R + 1) × likelihood ratio, averaged over how far accuracy
    fell. Good audits build up no credit, so a late drop is caught as soon as an early one. `level` holds
    for 52 audits. A batch counts by its effective size.
    """
    log_sums, alarms = np.full(len(_ALTERNATIVES), -np.inf), []
    right_odds, wrong_odds = _ALTERNATIVES, (1 - target * _ALTERNATIVES) / (1 - target)
    threshold = np.log(len(_ALTERNATIVES) * _THRESHOLD_TIMES_ALPHA / (1 - level))
    for batch in batches:
        rate = batch.n_correct / batch.n_items
        log_ratios = rate * np.log(right_odds) + (1 - rate) * np.log(wrong_odds)
        log_sums = np.logaddexp(log_sums, 0) + batch.effective_size * log_ratios
        alarms.append(bool(np.logaddexp.reduce(log_sums) >= threshold))
    return alarms


def looks_random(n_labelled: ArrayLike, n_items: ArrayLike) -> bool:
    """Tell whether labels could be a random part of items that fall into kinds: none has far too few.

    >>> looks_random([10, 20], [300, 300]), looks_random([0, 30], [300, 300])
    (True, False)
    """
    labelled, items = np.asarray(n_labelled, int), np.asarray(n_items, float)
    chances = special.bdtr(labelled, labelled.sum(), items / max(items.sum(), 1))
    return bool(np.all(chances >= _UNEVEN / max(len(items), 1)))


@dataclass(frozen=True)
class Total:
    """A weighted count of rare events, with its variance."""

    value: float
    variance: float


def least_share(part: Total, rest: Total, *, level: float) -> float:
    """Return a one-sided lower bound on part / (part + rest), taking each to follow a gamma distribution.

    `rest` must include one more event than was seen. With plain counts this is then Clopper and Pearson's bound.

    >>> round(least_share(Total(29, 29), Total(1, 1), level=0.95), 3)
    0.902
    """
    if not part.value:
        return 0.0
    part_scale, rest_scale = part.variance / part.value, rest.variance / rest.value
    share = special.betaincinv(part.value / part_scale, rest.value / rest_scale, 1 - level)
    return float(part_scale * share / (part_scale * share + rest_scale * (1 - share)))


def _exact(sums: ClusterSums, level: float) -> Estimate:
    rate = sums.n_correct / sums.n_items
    low, high = lower_bound([rate, 1 - rate], sums.effective_size, (1 + level) / 2)
    return Estimate(rate, float(low), 1 - float(high))


def shift(study: ClusterSums, batch: ClusterSums, *, level: float) -> Estimate:
    """Return the batch's rate less the study's, combining exact intervals on their effective sizes.

    Wilson's interval would call a rare label a shift whenever it turns up in a tiny batch.
    """
    a, b = _exact(study, level), _exact(batch, level)
    return Estimate(b.value - a.value, *combined_interval(a, b, 0))


def has_halved(study: ClusterSums, batch: ClusterSums, *, level: float) -> bool:
    """Tell in the same way whether the batch's rate is shown to be under half of the study's."""
    half = Estimate(*(each / 2 for each in vars(_exact(study, level)).values()))
    return combined_interval(half, _exact(batch, level), 0)[1] < 0


def mean_difference(sizes: ArrayLike, totals: ArrayLike, *, level: float) -> Difference:
    """Return the mean of paired differences from each cluster's size and total, with a jackknife t test."""
    m, d = np.asarray(sizes, float), np.asarray(totals, float)
    value, effective_clusters = float(d.sum() / m.sum()), float(m.sum() ** 2 / (m @ m))
    if len(m) < 2:
        return Difference(value, -1, 1, 1, 1, effective_clusters)
    # Half a typical cluster's worth of disagreement is added, so runs that never differ are not known to be equal.
    padding = (m @ m / m.sum() ** 2 / 2) ** 2
    error = float(np.sqrt((((d - value * m) / (m.sum() - m)) ** 2).sum() + padding))
    freedom = degrees_of_freedom(m, np.ones(len(m)))
    reach = error * float(special.stdtrit(freedom, (1 + level) / 2))
    p_value = 2 * float(special.stdtr(freedom, -abs(value) / error))
    return Difference(
        value, value - reach, value + reach, p_value, abs(value) + reach, effective_clusters
    )


def kappa_interval(agreement: Estimate, by_chance: float) -> Estimate:
    """Return Cohen's kappa with the interval that agreement's own implies, taking chance as known (Cohen 1960)."""
    return Estimate(*((each - by_chance) / (1 - by_chance) for each in vars(agreement).values()))
