"""Two-sided tests of a difference in accuracy."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special

from jurybox.stats.rates import columns

# Up to this total no chance is too small for a float, and a plain convolution is quick.
_MOST_FOR_PLAIN_SUM = 1_000


def mcnemar_exact(only_a: ArrayLike, only_b: ArrayLike) -> Any:
    """Return McNemar's (1947) exact p from the counts of items that one side alone got right.

    It is 1 when the sides never differ. Arrays of counts give an array.

    >>> round(mcnemar_exact(0, 8), 4)
    0.0078
    """
    fewer, more = np.minimum(only_a, only_b), np.maximum(only_a, only_b)
    if (fewer < 0).any():
        raise ValueError("counts cannot be negative")
    # The binomial's lower tail, without the overhead of scipy.stats.
    tail = special.betainc(np.maximum(more, 1), fewer + 1, 0.5)
    return _plain(np.minimum(2 * tail, 1.0))


def two_proportion_test(right_a: ArrayLike, n_a: int, right_b: ArrayLike, n_b: int) -> Any:
    """Return the p of the pooled z test, which takes the two sides for independent samples.

    It is 1 when all answers are right or all wrong. Arrays of counts give an array.

    >>> round(two_proportion_test(50, 100, 58, 100), 3)
    0.256
    """
    a, b = np.asarray(right_a), np.asarray(right_b)
    if min(n_a, n_b) < 1 or ((a < 0) | (a > n_a) | (b < 0) | (b > n_b)).any():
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
    values, repeats = columns(totals, counts)
    if (values % 1).any():
        raise ValueError("cluster totals must be whole numbers")
    n_of_size = np.bincount(np.abs(values).astype(np.int64), repeats, minlength=1).astype(np.int64)
    steps = 1 + np.flatnonzero(n_of_size[1:])
    if len(steps) <= 1:
        return float(mcnemar_exact(repeats @ (values < 0), repeats @ (values > 0)))
    n_clusters = n_of_size[steps]
    total = int(steps @ n_clusters)
    # The observed sum, restated as the size of the totals that have the commoner sign.
    observed = (abs(int(values @ repeats)) + total) // 2
    if total > _MOST_FOR_PLAIN_SUM:
        return min(1.0, 2 * _upper_tail(steps, n_clusters, observed))
    mass = functools.reduce(np.convolve, map(_coin_sums, steps.tolist(), n_clusters.tolist()))
    return min(1.0, 2 * float(mass[observed:].sum()))


@functools.cache
def _coin_sums(step: int, n_coins: int) -> NDArray[np.float64]:
    """Return the chance of each total of `n_coins` fair coins that are each worth `step` or nothing."""
    mass = np.zeros(step * n_coins + 1)
    mass[::step] = [math.comb(n_coins, heads) / 2**n_coins for heads in range(n_coins + 1)]
    return mass


def _upper_tail(steps: NDArray[np.int64], sizes: NDArray[np.int64], observed: int) -> float:
    """Return P(Σ step · Binomial(size, ½) ≥ observed) by convolution.

    The coins are first tilted so that `observed` is their mean, and the tilt is divided out at
    the end. A far tail is then as precise as the centre and not lost in the FFT's rounding.
    """
    # Imported late, since they take a second and most commands never get here.
    from scipy import signal, stats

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
