"""Chance-corrected agreement, from counts of pairs of labels.

Labels are positions on the scale. Only the pairs that occur are held, so thousands of labels
cost no more than five. A coefficient is None when chance alone would agree perfectly.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jurybox.stats.correlation import jackknife
from jurybox.stats.intervals import resampling_weights, widened_percentiles

Array = NDArray[np.float64]

_MAX_RESAMPLES = 20_000
_MAX_CELLS_AT_ONCE = 5_000_000


@dataclass(frozen=True)
class Agreement:
    kappa: float | None
    kappa_linear: float | None
    kappa_quadratic: float | None
    alpha: float | None


@dataclass(frozen=True)
class Alpha:
    value: float
    low: float | None
    high: float | None


def agreement_with_gold(gold: Array, label: Array, counts: Array, *, ordered: bool) -> Agreement:
    """Return Cohen's (1960, 1968) kappas and Krippendorff's alpha between a judge and gold."""
    used, (g, a) = _renumber(gold, label)
    if len(used) == 1:
        return Agreement(None, None, None, None)
    shares = counts / counts.sum()
    gold_shares, label_shares = (np.bincount(side, shares, len(used)) for side in (g, a))

    # The gap expected by chance. A step of the scale is crossed when it lies between the two labels.
    g_below, a_below = gold_shares.cumsum()[:-1], label_shares.cumsum()[:-1]
    gaps = {
        1: np.diff(used) @ (g_below * (1 - a_below) + a_below * (1 - g_below)),
        2: (gold_shares + label_shares) @ used**2
        - 2 * (gold_shares @ used) * (label_shares @ used),
    }

    def weighted_kappa(exponent: int) -> float | None:
        return (
            float(1 - shares @ np.abs(gold - label) ** exponent / gaps[exponent])
            if ordered
            else None
        )

    both_ways = np.concatenate([g, a]), np.concatenate([a, g]), np.tile(counts, (1, 2))
    return Agreement(
        kappa=float(1 - shares @ (g != a) / (1 - gold_shares @ label_shares)),
        kappa_linear=weighted_kappa(1),
        kappa_quadratic=weighted_kappa(2),
        alpha=float(_alphas(*both_ways, ordered)[0]),
    )


def alpha_among_judges(
    cluster: Array,
    label_a: Array,
    label_b: Array,
    coincidences: Array,
    *,
    judges_per_item: float,
    typical_weight: float = 1,
    ordered: bool,
    level: float,
    n_resamples: int,
    seed: int,
) -> Alpha | None:
    """Return Krippendorff's alpha with a percentile interval from resampling clusters.

    Two made-up items join the resampling: one on which all judges give the rarest label, and one
    on which a single judge does. Alpha hangs on such items, and a sample may hold neither by chance.
    If the items have weights, with a mean of 1, `typical_weight` is the mean of their squares.
    """
    used, labels = _renumber(label_a, label_b)
    if len(used) == 1:
        return None
    rarest, *_, commonest = np.argsort(np.bincount(labels[0], coincidences), kind="stable")
    made_up = [[rarest, rarest, commonest, commonest], [rarest, commonest, rarest, commonest]]
    clusters, cluster_of = np.unique(cluster, return_inverse=True)
    n = len(clusters)
    pairs, pair_of = np.unique(np.hstack([labels, made_up]), axis=1, return_inverse=True)
    sizes = typical_weight * np.array([judges_per_item, 1, 1, judges_per_item - 2])
    table = sparse.csr_array(
        (
            np.append(coincidences, sizes),
            (np.append(cluster_of, [n, n + 1, n + 1, n + 1]), pair_of),
        )
    )
    value = float(_alphas(pairs[0], pairs[1], table[:n].sum(axis=0)[None, :], ordered)[0])
    if n == 1:
        return Alpha(value, None, None)

    weights = resampling_weights(n + 2, min(n_resamples, _MAX_RESAMPLES), seed)
    batches = np.array_split(weights, 1 + len(weights) * pairs.shape[1] // _MAX_CELLS_AT_ONCE)
    draws = np.concatenate([_alphas(pairs[0], pairs[1], w @ table, ordered) for w in batches])
    low, high = widened_percentiles(draws, 1 + (n - 1) / typical_weight, level)
    return Alpha(value, min(float(low), value), max(float(high), value))


def interval_alpha(
    n_values: Array, total: Array, squares: Array, disagreement: Array, *, level: float
) -> Alpha | None:
    """Return alpha on squared differences, from each cluster's sums of ratings and disagreement."""

    def alphas(sums: Array) -> Array:
        n, total, squares, observed = sums.T
        expected = 2 * (n * squares - total**2)
        found: Array = 1 - (n - 1) * observed / np.where(
            expected > 1e-9 * n * squares, expected, np.nan
        )
        return found

    found = jackknife(
        np.column_stack([n_values, total, squares, disagreement]), alphas, level=level
    )
    if found is None:
        return None
    value, reach = found
    if reach is None:
        return Alpha(value, None, None)
    # Disagreement is a ratio of variances, so its interval is symmetric in logs.
    factor = math.exp(min(reach / max(1 - value, 1e-9), 10))
    return Alpha(value, max(1 - (1 - value) * factor, -1), 1 - (1 - value) / factor)


def _renumber(a: Array, b: Array) -> tuple[Array, NDArray[np.intp]]:
    """Return the labels in use, and each side as indices into them."""
    used, indices = np.unique([a, b], return_inverse=True)
    return used, indices.reshape(2, -1)


def _alphas(a: NDArray[np.intp], b: NDArray[np.intp], coincidences: Array, ordered: bool) -> Array:
    """Return alpha for each row of `coincidences`, whose columns are the pairs (a, b)."""
    totals = coincidences @ sparse.csr_array((np.ones(len(a)), (np.arange(len(a)), a)))
    n = totals.sum(axis=1)
    if ordered:
        # The ordinal distance between two labels is the difference of their midranks.
        ranks = totals.cumsum(axis=1) - totals / 2 - n[:, None] / 2
        observed = (coincidences * (ranks[:, a] - ranks[:, b]) ** 2).sum(axis=1)
        expected = 2 * n * (totals * ranks**2).sum(axis=1)
    else:
        observed = coincidences @ (a != b)
        expected = n**2 - (totals**2).sum(axis=1)
    varies = np.count_nonzero(totals, axis=1) > 1
    alphas: Array = 1 - (n - 1) * observed / np.where(varies, expected, np.nan)
    return alphas
