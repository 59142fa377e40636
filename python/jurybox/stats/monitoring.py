"""Tests of whether something that worked has stopped working."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from jurybox.stats.certify import lower_bound
from jurybox.stats.difference import Difference, combined_interval, degrees_of_freedom
from jurybox.stats.rates import ClusterSums, Estimate, rate_interval

# Of the whole chance of a false alarm, the audit gets this much and the tests of resemblance the rest.
AUDIT_SHARE = 0.8
# The accuracies that an audit bets on, as shares of the target.
_ALTERNATIVES = np.array([0.97, 0.94, 0.89, 0.78, 0.55])
_FIRST_BATCH_STAKE, _HALF_LIFE_BATCHES = 0.2, 26


def falls_short(audited: ClusterSums, target: float, *, level: float) -> bool:
    """Tell whether one batch's accuracy is shown to be under `target`, by the Clopper–Pearson bound.

    >>> falls_short(ClusterSums.independent(80, 100), 0.9, level=0.95)
    True
    """
    error_rate = 1 - audited.n_correct / audited.n_items
    return bool(lower_bound(error_rate, audited.effective_size, level) > 1 - target)


def evidence_of_a_drop(batches: Sequence[ClusterSums], target: float) -> float:
    """Return the log of an e-value against accuracy having been at least `target` in every batch.

    It averages likelihood ratios over how far accuracy fell and at which batch, with stakes that add
    up to 1. That is a supermartingale while the target holds, so the chance that it ever reaches
    1/alpha is at most alpha, however often it is looked at (Ville 1939). A batch counts by its effective size.
    """
    rates = np.array([[each.n_correct / each.n_items] for each in batches])
    sizes = np.array([[each.effective_size] for each in batches])
    wrong_odds = (1 - target * _ALTERNATIVES) / (1 - target)
    log_ratios = sizes * (rates * np.log(_ALTERNATIVES) + (1 - rates) * np.log(wrong_odds))
    later = _HALF_LIFE_BATCHES + np.arange(len(batches))
    stakes = (1 - _FIRST_BATCH_STAKE) * _HALF_LIFE_BATCHES / (later * (later + 1))
    stakes[0] += _FIRST_BATCH_STAKE
    since_each = log_ratios[::-1].cumsum(axis=0)[::-1]
    return float(special.logsumexp(since_each, b=stakes[:, None] / len(_ALTERNATIVES)))


def has_dropped(batches: Sequence[ClusterSums], target: float, *, level: float) -> bool:
    """Tell whether the audits so far, oldest first, show accuracy to have fallen under `target`."""
    return bool(evidence_of_a_drop(batches, target) >= -np.log(1 - level))


def shift(study: ClusterSums, batch: ClusterSums, *, level: float) -> Estimate:
    """Return the batch's rate less the study's, with Newcombe's interval on their effective sizes."""
    a, b = (rate_interval(each, level=level) for each in (study, batch))
    return Estimate(b.value - a.value, *combined_interval(a, b, 0))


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
