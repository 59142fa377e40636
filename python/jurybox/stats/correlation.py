"""How closely scores follow gold, with intervals that allow for clusters. Time and memory grow with the rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from jurybox.stats.difference import Difference, degrees_of_freedom
from jurybox.stats.rates import Estimate

Array = NDArray[np.float64]

_MAX_BINS = 200


class Scores(Protocol):
    """`n_items` of a cluster have this score, this gold and this label weight."""

    cluster: Array
    score: Array
    gold: Array
    label_weight: Array
    n_items: Array


class PairSums(Protocol):
    """For each cluster, the weighted sums of two sides' scores a and b, of gold g, and of their products."""

    n: Array
    a: Array
    b: Array
    g: Array
    aa: Array
    bb: Array
    gg: Array
    ag: Array
    bg: Array


@dataclass(frozen=True)
class Figure:
    """The interval is missing with fewer than three clusters."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class ScoreAgreement:
    """A correlation is None if the scores or the gold never vary."""

    pearson: Figure | None
    spearman: Figure | None
    kendall: Figure | None
    mean_error: Figure
    mean_absolute_error: Figure


def score_agreement(cells: Scores, *, level: float) -> ScoreAgreement:
    """Return the correlations (Kendall's is tau-b) and errors, as scipy would give them for the items.

    Each figure's error is the sum of its items' influences. Their totals by cluster give the
    variance, enlarged as the jackknife's is, and a correlation's interval is on Fisher's scale.
    """
    x, y, weights = cells.score, cells.gold, cells.n_items * cells.label_weight
    w, cluster = weights / weights.sum(), np.unique(cells.cluster, return_inverse=True)[1]
    sizes, n_items = np.bincount(cluster, weights), weights.sum() / (w @ cells.label_weight)

    def reach(influence: Array) -> float | None:
        if len(sizes) < 3:
            return None
        totals = np.bincount(cluster, w * (influence - w @ influence)) / (1 - sizes / sizes.sum())
        # The influences lean on estimated moments, which costs about six items.
        inflation = n_items / max(n_items - 6, 1)
        return float(_quantile(sizes.astype(float), level) * math.sqrt(inflation * totals @ totals))

    def mean(values: Array, lowest: float) -> Figure:
        value, half = float(w @ values), reach(values)
        return (
            Figure(value, None, None)
            if half is None
            else Figure(value, max(value - half, lowest), value + half)
        )

    errors = mean(x - y, -math.inf), mean(np.abs(x - y), 0)
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return ScoreAgreement(None, None, None, *errors)
    n_effective = sizes.sum() ** 2 / (sizes @ sizes)
    correlations = (_pearson(x, y, w), _spearman(x, y, w), _kendall(cells, w))
    pearson, spearman, kendall = (
        _on_fishers_scale(r, reach(influence), n_effective) for r, influence in correlations
    )
    return ScoreAgreement(pearson, spearman, kendall, *errors)


def _on_fishers_scale(r: float, reach: float | None, n_clusters: float) -> Figure:
    r = min(max(r, -1), 1)
    if reach is None:
        return Figure(r, None, None)
    if abs(r) > 1 - 1e-9:
        # Perfect agreement has no spread to go by, so the rule of three bounds the clusters that differ.
        bound = max(1 - 3 / n_clusters, -1)
        return Figure(r, min(r, r * bound), max(r, r * bound))
    centre, half = math.atanh(r), reach / (1 - r * r)
    return Figure(r, math.tanh(centre - half), math.tanh(centre + half))


def _standardised(values: Array, w: Array) -> tuple[Array, float]:
    centred = values - w @ values
    spread = math.sqrt(w @ centred**2)
    return centred / spread, spread


def _pearson(x: Array, y: Array, w: Array) -> tuple[float, Array]:
    u, v = _standardised(x, w)[0], _standardised(y, w)[0]
    r = float(w @ (u * v))
    return r, u * v - r * (u * u + v * v) / 2


def _below(values: Array, weights: Array) -> Array:
    """Return for each value the weight of those below it, and half of those level with it."""
    place = np.unique(values, return_inverse=True)[1]
    totals = np.bincount(place, weights)
    found: Array = (totals.cumsum() - totals / 2)[place]
    return found


def _spearman(x: Array, y: Array, w: Array) -> tuple[float, Array]:
    (u, spread_u), (v, spread_v) = _standardised(_below(x, w), w), _standardised(_below(y, w), w)
    r, influence = _pearson(u, v, w)
    # An item also raises the rank of every item above it.
    return r, influence - _below(x, w * (v - r * u)) / spread_u - _below(
        y, w * (u - r * v)
    ) / spread_v


def _kendall(cells: Scores, w: Array) -> tuple[float, Array]:
    """The influences come from a table of at most 200 by 200 bins, and tau too where no bin mixes values."""

    def binned(values: Array) -> tuple[NDArray[np.intp], bool]:
        distinct, place = np.unique(values, return_inverse=True)
        is_exact = len(distinct) <= _MAX_BINS
        return place if is_exact else (_below(values, w) * _MAX_BINS).astype(np.intp), is_exact

    (row, is_x_exact), (column, is_y_exact) = binned(cells.score), binned(cells.gold)
    table = np.zeros((row.max() + 1, column.max() + 1))
    np.add.at(table, (row, column), w)
    down, across = (np.sign(np.subtract.outer(np.arange(n), np.arange(n))) for n in table.shape)
    concordance = (down @ table @ across.T)[row, column]
    untied_x, untied_y = 1 - table.sum(axis=1)[row], 1 - table.sum(axis=0)[column]
    scale = math.sqrt((w @ untied_x) * (w @ untied_y))
    tau = float(w @ concordance) / scale
    influence = 2 * concordance / scale - tau * (
        untied_x / (w @ untied_x) + untied_y / (w @ untied_y)
    )
    return tau if is_x_exact and is_y_exact else _exact_tau(cells, w), influence


def _exact_tau(cells: Scores, w: Array) -> float:
    sides = cells.score, cells.gold
    if np.ptp(cells.label_weight) == 0:
        # Many times faster than the weighted form, which calls back into Python.
        found = stats.kendalltau(*(np.repeat(each, cells.n_items.astype(int)) for each in sides))
    else:
        found = stats.weightedtau(
            *sides, rank=False, weigher=w.tolist().__getitem__, additive=False
        )
    return float(found.statistic)


def jackknife(
    sums: Array, statistic: Callable[[Array], Array], *, level: float
) -> tuple[float, float | None] | None:
    """Return a statistic of column sums and the half-width of its interval, from leaving out each row.

    A row is a cluster, and its first column is its size. None if the statistic is undefined.
    """
    total = sums.sum(axis=0)
    value, *left_out = statistic(np.vstack([total, total - sums]))
    if np.isnan(value):
        return None
    if len(sums) < 3 or np.isnan(left_out).any():
        return float(value), None
    error = math.sqrt(((np.array(left_out) - value) ** 2).sum())
    return float(value), float(_quantile(sums[:, 0], level) * error)


def _quantile(sizes: Array, level: float) -> float:
    return float(special.stdtrit(degrees_of_freedom(sizes, np.ones(len(sizes))), (1 + level) / 2))


@dataclass(frozen=True)
class CorrelationPair:
    """Each side's Pearson correlation with gold, and b's less a's."""

    a: Estimate
    b: Estimate
    difference: Difference


def correlation_difference(sums: PairSums, *, level: float) -> CorrelationPair | None:
    """Compare two sides on the same items. A side that never varies has correlation 0.

    None with fewer than three clusters.
    """
    table = np.column_stack(
        [sums.n, sums.g, sums.gg, sums.a, sums.aa, sums.ag, sums.b, sums.bb, sums.bg]
    )

    def correlations(totals: Array, first: int) -> Array:
        n, g, gg, x, xx, xg = totals[:, [0, 1, 2, first, first + 1, first + 2]].T
        variance_x, variance_g = n * xx - x * x, n * gg - g * g
        varies = (variance_x > 1e-10 * n * xx) & (variance_g > 1e-10 * n * gg)
        return np.where(
            varies, (n * xg - x * g) / np.sqrt(np.where(varies, variance_x * variance_g, 1)), 0
        )

    statistics: list[Callable[[Array], Array]] = [
        lambda totals: correlations(totals, 3),
        lambda totals: correlations(totals, 6),
        lambda totals: correlations(totals, 6) - correlations(totals, 3),
    ]
    n_effective = float(sums.n.sum() ** 2 / (sums.n @ sums.n))
    figures = []
    for statistic in statistics:
        value, reach = jackknife(table, statistic, level=level) or (0.0, None)
        if reach is None:
            return None
        figures.append((value, reach))
    *sides, (value, reach) = figures
    a, b = (Estimate(**vars(_on_fishers_scale(*side, n_effective))) for side in sides)
    t = abs(value) / max(reach, 1e-9) * _quantile(sums.n, level)
    p_value = 2 * float(special.stdtr(degrees_of_freedom(sums.n, np.ones(len(sums.n))), -t))
    # As for rates, one more cluster on which the sides differ must not overturn an equivalence.
    largest_gap = abs(value) + max(reach, 3 * float(sums.n.max() / sums.n.sum()) / 2)
    return CorrelationPair(
        a, b, Difference(value, value - reach, value + reach, p_value, largest_gap, n_effective)
    )
