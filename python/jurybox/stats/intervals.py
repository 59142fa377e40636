"""Intervals for a difference in accuracy, b minus a."""

import functools
import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from jurybox.stats.rates import ClusterSums, Estimate, columns, rate_interval, two_sided_z

# A majority is right only where half of its judges are, so a gain is seldom over half an item.
EXTREME_GAIN = 0.5

_MAX_CELLS_AT_ONCE = 10_000_000


def paired_bootstrap_interval(
    sizes: ArrayLike,
    totals: ArrayLike,
    counts: ArrayLike = 1,
    *,
    level: float = 0.95,
    n_resamples: int = 10_000,
    seed: int = 0,
    extreme: float = 1.0,
    heaviest: float = 0,
    is_one_of_many: bool = False,
) -> Estimate:
    """Return the mean difference per item, with a percentile interval from resampling clusters.

    A cluster has `sizes` items whose differences add up to `totals`; `counts` says how many
    clusters each entry stands for. Two made-up clusters, whose items all gain or all lose
    `extreme`, join the real ones. They keep the coverage near `level` with few clusters, and the width above zero
    when the sides never differ. The same input and `seed` give the same interval. `heaviest` is as in ClusterSums.
    Calls with `is_one_of_many` share their random draws where they can, which is far quicker.
    """
    size, total, count = columns(sizes, totals, counts)
    if not 0 < level < 1 or count.sum() < 1 or size.min() <= 0:
        raise ValueError("needs a level between 0 and 1 and at least one cluster, none empty")
    difference = float(count @ total / (count @ size))
    pad = max(math.sqrt(count @ size**2 / (count @ size)), heaviest)
    n_of_kind = Counter([(pad, extreme * pad), (pad, -extreme * pad)])
    for *kind, n_alike in zip(size.tolist(), total.tolist(), count.tolist(), strict=True):
        n_of_kind[tuple(kind)] += int(n_alike)
    # Own draws are quick for a few kinds, and with three the whole result is often known already.
    shares_draws = len(n_of_kind) > (3 if is_one_of_many else 8)
    counted = tuple(sorted(n_of_kind.items()))
    low, high = _percentiles(counted, level, n_resamples, seed, shares_draws)
    return Estimate(difference, min(low, difference), max(high, difference))


@functools.lru_cache(maxsize=10_000)
def _percentiles(
    counted: tuple[Any, ...], level: float, n_resamples: int, seed: int, shares_draws: bool
) -> tuple[float, float]:
    """Without clusters, many of a study's comparisons have the same counts."""
    kinds, counts = map(np.array, zip(*counted, strict=True))
    is_shared = shares_draws and counts.sum() * n_resamples <= _MAX_CELLS_AT_ONCE
    sums = (_shared_sums if is_shared else _own_sums)(kinds, counts, n_resamples, seed)
    means = sums[:, 1] / sums[:, 0]
    return _quantile(means, (1 - level) / 2), _quantile(means, (1 + level) / 2)


def _quantile(values: NDArray[np.float64], share: float) -> float:
    """The same as np.quantile, in a quarter of the time. It reorders `values`."""
    below, part = divmod((len(values) - 1) * share, 1)
    values.partition(place := int(below))
    following = values[place + 1 :].min() if part else 0
    return float(values[place] + part * (following - values[place]))


def _shared_sums(
    kinds: NDArray[np.float64], counts: NDArray[np.int64], n_resamples: int, seed: int
) -> NDArray[np.float64]:
    """Return the column sums of each resample, from draws that serve any study with as many clusters."""
    n_drawn = _draws_so_far(int(counts.sum()), n_resamples, seed)[counts.cumsum() - 1]
    return np.asarray((kinds.T @ np.diff(n_drawn, axis=0, prepend=0).astype(float)).T)


@functools.lru_cache(maxsize=3)
def _draws_so_far(n_clusters: int, n_resamples: int, seed: int) -> NDArray[np.int32]:
    """Return how often each resample (column) draws any of the clusters up to each one (row)."""
    so_far = np.empty((n_clusters, n_resamples), np.int32)
    for start, counts in _draws(n_clusters, n_resamples, seed):
        so_far[:, start : start + len(counts)] = counts.cumsum(axis=1).T
    return so_far


def _draws(n_clusters: int, n_resamples: int, seed: int) -> Iterator[tuple[int, NDArray[np.intp]]]:
    """Yield the rows of `resampling_weights`, in numbered blocks that fit a processor's cache."""
    rng, step = np.random.default_rng(seed), max(50_000 // n_clusters, 1)
    for start in range(0, n_resamples, step):
        draws = rng.integers(n_clusters, size=(min(step, n_resamples - start), n_clusters))
        draws += n_clusters * np.arange(len(draws))[:, None]
        yield start, np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)


def _own_sums(
    kinds: NDArray[np.float64], counts: NDArray[np.int64], n_resamples: int, seed: int
) -> NDArray[np.float64]:
    n_clusters = int(counts.sum())
    rng = np.random.default_rng(seed)
    batches = np.array_split(
        np.arange(n_resamples), 1 + len(kinds) * n_resamples // _MAX_CELLS_AT_ONCE
    )
    return np.vstack(
        [rng.multinomial(n_clusters, counts / n_clusters, len(batch)) @ kinds for batch in batches]
    )


@functools.lru_cache(maxsize=3)
def resampling_weights(n_clusters: int, n_resamples: int, seed: int) -> NDArray[np.float64]:
    """Return how often each resample (row) draws each cluster (column)."""
    blocks = [counts for _, counts in _draws(n_clusters, n_resamples, seed)]
    return np.vstack(blocks).astype(float, order="F")


def widened_percentiles(draws: NDArray[np.float64], n_clusters: float, level: float) -> Any:
    """Return the ends of a percentile interval, widened as a t interval is for few clusters."""
    n = n_clusters
    tail = special.ndtr(math.sqrt(n / (n - 1)) * special.stdtrit(n - 1, (1 - level) / 2))
    return np.nanquantile(draws, [tail, 1 - tail], axis=0)


def paired_normal_interval(
    only_a: int, only_b: int, n_items: int, *, level: float = 0.95
) -> Estimate:
    """Return the textbook (Wald) interval for paired, independent items.

    It is too narrow for clustered items or few disagreements, and has no width with none.
    """
    if n_items < 1 or min(only_a, only_b) < 0 or only_a + only_b > n_items:
        raise ValueError("needs at least one item, and no more disagreements than items")
    difference = (only_b - only_a) / n_items
    variance = ((only_a + only_b) / n_items - difference**2) / n_items
    half_width = two_sided_z(level) * math.sqrt(variance)
    return Estimate(difference, max(difference - half_width, -1), min(difference + half_width, 1))


def two_proportion_interval(
    right_a: int, n_a: int, right_b: int, n_b: int, *, level: float = 0.95
) -> Estimate:
    """Return Newcombe's (1998) hybrid score interval for two independent samples."""
    a = rate_interval(ClusterSums.independent(right_a, n_a), level=level)
    b = rate_interval(ClusterSums.independent(right_b, n_b), level=level)
    difference = b.value - a.value
    return Estimate(
        difference,
        difference - math.hypot(b.value - b.low, a.high - a.value),
        difference + math.hypot(b.high - b.value, a.value - a.low),
    )
