"""Tests of whether a second run on the same items is worse than the first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import fft, special

from jurybox.stats.difference import Difference, paired_difference
from jurybox.stats.monitoring import mean_difference
from jurybox.stats.significance import holm

# Of the whole chance of a false alarm, the recommended policy gets this much and the judges the rest.
POLICY_SHARE = 0.8
_MOST_STEPS = 50


def mcnemar_mid_p(n_lost: int, n_gained: int) -> float:
    """Return McNemar's one-sided p against a loss, counting half the chance of the observed split.

    >>> round(mcnemar_mid_p(5, 0), 6)
    0.015625
    """
    n_changed = n_lost + n_gained
    fewer = special.bdtr(n_gained - 1, n_changed, 0.5) if n_gained else 0
    return float(special.bdtr(n_gained, n_changed, 0.5) + fewer) / 2


def sign_flip_mid_p(gains: ArrayLike) -> float:
    """Return the same for the sum of the clusters' `gains`, each of which could as well have been a loss.

    That holds for an unchanged judge, whose two runs are exchangeable. Fractional or large gains are
    rounded up in size to whole steps, which treats both signs alike and so keeps the test valid.

    >>> round(sign_flip_mid_p([-3, -2, 0, 1]), 6)
    0.1875
    """
    gains = np.asarray(gains, float)
    sizes = np.abs(gains)
    if len(np.unique(sizes[sizes > 0])) <= 1:
        return mcnemar_mid_p(int(np.sum(gains < 0)), int(np.sum(gains > 0)))
    if (sizes % 1).any() or sizes.max() > _MOST_STEPS:
        sizes = np.ceil(sizes / sizes.max() * _MOST_STEPS)
    total, gained = int(sizes.sum()), int(sizes[gains > 0].sum())
    # The chance of each sum of gained steps, from its characteristic function.
    length = fft.next_fast_len(total + 1, real=True)
    angles = np.pi * fft.rfftfreq(length)
    transform = np.exp(-1j * total * angles)
    for size, n_clusters in zip(*np.unique(sizes, return_counts=True), strict=True):
        transform *= np.cos(size * angles) ** n_clusters
    chances = fft.irfft(transform, length)
    return float(np.clip(chances[:gained].sum() + chances[gained] / 2, 0, 1))


def change(
    sizes: ArrayLike,
    olds: ArrayLike,
    news: ArrayLike,
    *,
    are_scores: bool,
    level: float,
    heaviest: float = 0,
) -> Difference:
    """Return the new run less the old from each cluster's size and totals, with a one-sided p for a loss.

    With `heaviest`, as in ClusterSums, they are sums of weights.
    """
    gains = np.subtract(news, olds)
    found = (
        mean_difference(sizes, gains, level=level)
        if are_scores
        else paired_difference(sizes, olds, news, level=level, heaviest=heaviest)
    )
    return replace(found, p_value=sign_flip_mid_p(gains))


def adjusted(p_values: Sequence[float], *, has_policy: bool) -> list[float]:
    """Adjust for testing all of them. With `has_policy`, the first is the recommended policy's.

    The others share the rest of the level by Holm's method, and the whole of it once the policy is rejected.

    >>> [round(p, 3) for p in adjusted([0.02, 0.02, 0.001], has_policy=True)]
    [0.025, 0.025, 0.01]
    """
    if not has_policy:
        return holm(p_values)
    policy = min(1, p_values[0] / POLICY_SHARE)
    return [policy, *(min(p / (1 - POLICY_SHARE), max(p, policy)) for p in holm(p_values[1:]))]
