"""Two-sided tests of a difference in accuracy."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, signal, special, stats


def mcnemar_exact(only_a: ArrayLike, only_b: ArrayLike) -> Any:
    """Return McNemar's (1947) exact p from the counts of items that one side alone got right.

    It is 1 when the sides never differ. Arrays of counts give an array.

    >>> round(mcnemar_exact(0, 8), 4)
    0.0078
    """
    if np.any(np.minimum(only_a, only_b) < 0):
        raise ValueError("counts cannot be negative")
    tail = stats.binom.cdf(np.minimum(only_a, only_b), np.add(only_a, only_b), 0.5)
    return _plain(np.minimum(2 * tail, 1.0))


def two_proportion_test(right_a: ArrayLike, n_a: int, right_b: ArrayLike, n_b: int) -> Any:
    """Return the p of the pooled z test, which takes the two sides for independent samples.

    It is 1 when all answers are right or all wrong. Arrays of counts give an array.

    >>> round(two_proportion_test(50, 100, 58, 100), 3)
    0.256
    """
    a, b = np.asarray(right_a), np.asarray(right_b)
    if min(n_a, n_b) < 1 or np.any((a < 0) | (a > n_a) | (b < 0) | (b > n_b)):
        raise ValueError("each side needs at least one item, and from 0 to all of them right")
    pooled = (a + b) / (n_a + n_b)
    spread = np.sqrt(pooled * (1 - pooled) * (1 / n_a + 1 / n_b))
    z = np.abs(b / n_b - a / n_a) / np.where(spread > 0, spread, 1)
    return _plain(2 * special.ndtr(-z))


def sign_flip_test(totals: ArrayLike, counts: ArrayLike = 1) -> float:
    """Return the exact p for the sum of whole-number cluster `totals` under random signs.

    `counts` says how many clusters each total stands for. When every total is -1, 0 or 1, this is
    McNemar's exact test. The null is that the two sides are exchangeable within each cluster,
    which is more than equal means: skewed totals in few clusters are rejected too often.

    >>> sign_flip_test([5, 5])
    0.5
    """
    values, repeats = np.broadcast_arrays(np.asarray(totals), np.asarray(counts))
    if np.any(values != np.round(values)):
        raise ValueError("cluster totals must be whole numbers")
    moving = (values != 0) & (repeats > 0)
    values, repeats = values[moving].astype(np.int64), repeats[moving].astype(np.int64)
    steps, step_of = np.unique(np.abs(values), return_inverse=True)
    if len(steps) <= 1:
        return float(mcnemar_exact(repeats[values < 0].sum(), repeats[values > 0].sum()))
    n_clusters = np.bincount(step_of, repeats).astype(np.int64)
    # The observed sum, restated as the size of the totals that have the commoner sign.
    observed = (abs(int(values @ repeats)) + int(steps @ n_clusters)) // 2
    return min(1.0, 2 * _upper_tail(steps, n_clusters, observed))


def _upper_tail(steps: NDArray[np.int64], sizes: NDArray[np.int64], observed: int) -> float:
    """Return P(Σ step · Binomial(size, ½) ≥ observed) by convolution.

    The coins are first tilted so that `observed` is their mean, and the tilt is divided out at
    the end. A far tail is then as precise as the centre and not lost in the FFT's rounding.
    """
    if observed == steps @ sizes:
        return float(0.5 ** sizes.sum())
    tilt = optimize.brentq(lambda t: steps @ (sizes * special.expit(t * steps)) - observed, -1, 40)
    lowest, mass = 0, np.ones(1)
    for step, size in zip(steps, sizes, strict=True):
        chance = special.expit(tilt * step)
        reach = 10 * math.sqrt(size * chance * (1 - chance)) + 20
        heads = np.arange(
            max(0, int(size * chance - reach)), min(size, int(size * chance + reach)) + 1
        )
        spaced = np.zeros(step * (len(heads) - 1) + 1)
        spaced[::step] = stats.binom.pmf(heads, size, chance)
        lowest, mass = lowest + step * heads[0], signal.convolve(mass, spaced)
    tail = mass[observed - lowest :]
    log_untilt = sizes @ (np.logaddexp(0, tilt * steps) - math.log(2)) - tilt * observed
    return float(math.exp(log_untilt) * (tail @ np.exp(-tilt * np.arange(len(tail)))))


def holm(p_values: Sequence[float]) -> list[float]:
    """Return Holm's (1979) adjusted p-values, in the order given.

    >>> holm([0.04, 0.01, 0.5])
    [0.08, 0.03, 0.5]
    """
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [float(p) for p in np.minimum(adjusted, 1)]


def _plain(values: Any) -> Any:
    return float(values) if np.ndim(values) == 0 else values
