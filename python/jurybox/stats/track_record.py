"""How often a plain vote's verdicts are right, by their label, their support and their stated confidence."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from jurybox.stats.ballots import Array, Codes, typical_weight

N_BANDS = 10
_N_PRIOR_ITEMS = 5
_N_CONFIDENCE_BINS = 20
# Stated confidence counts only if it is this many standard errors better than nothing.
_LEAST_Z = 2.5


@dataclass(frozen=True)
class Verdicts:
    """One policy's verdicts on labelled items.

    `label` counts from 0, and `band` is the tenth that the vote's support is in. `probability` is a learned
    policy's own. It and `confidence` are NaN where there is none. A verdict that is not `is_clean` can
    never be accepted. `label_weight` is 1 if left out.
    """

    fold: Codes
    cluster: Codes
    label: Codes
    band: Codes
    confidence: Array
    probability: Array
    is_clean: NDArray[np.bool_]
    is_correct: NDArray[np.bool_]
    label_weight: Array = field(default_factory=lambda: np.ones(1))

    def __post_init__(self) -> None:
        object.__setattr__(self, "label_weight", np.broadcast_to(self.label_weight, len(self.fold)))

    def take(self, rows: Any) -> Self:
        return type(self)(*(getattr(self, each.name)[rows] for each in fields(self)))


@dataclass(frozen=True)
class TrackRecord:
    """`rates[band, label]` is NaN below the least support seen.

    A stated confidence from `edges[i]` up to the next edge multiplies the odds by `factors[i]`. Both are
    empty if confidence says nothing more.
    """

    rates: Array
    edges: Array
    factors: Array

    @classmethod
    def fit(cls, verdicts: Verdicts, n_labels: int) -> Self:
        clean = verdicts.take(verdicts.is_clean)
        rates = _rates(clean, n_labels)
        stated = clean.take(~np.isnan(clean.confidence))
        if stated.label_weight.sum() < 0.9 * clean.label_weight.sum():
            return cls(rates, np.zeros(0), np.zeros(0))
        return cls(rates, *_confidence_factors(stated, rates[stated.band, stated.label]))

    def scores(self, verdicts: Verdicts) -> Array:
        """Return each verdict's chance of being right, or NaN. The track_score macro does the same."""
        rates = np.where(verdicts.is_clean, self.rates[verdicts.band, verdicts.label], np.nan)
        if not len(self.edges):
            return rates
        bins = np.searchsorted(self.edges, verdicts.confidence, side="right") - 1
        odds = rates * np.where(np.isnan(verdicts.confidence), np.nan, self.factors[bins])
        return np.asarray(odds / (odds + 1 - rates))


def combined(a: Array, b: Array) -> Array:
    """Return the chance whose odds are the product of these two chances' odds."""
    return np.asarray(a * b / (a * b + (1 - a) * (1 - b)))


def _rates(verdicts: Verdicts, n_labels: int) -> Array:
    """Smooth each label's record toward its band's. More support never means a worse record."""
    weight, sums = verdicts.label_weight, np.zeros((3, N_BANDS, n_labels))
    for table, values in zip(sums, (weight, weight * verdicts.is_correct, weight**2), strict=True):
        np.add.at(table, (verdicts.band, verdicts.label), values)
    seen = np.flatnonzero(sums[0].any(axis=1))
    rates = np.full((N_BANDS, n_labels), np.nan)
    if not len(seen):
        return rates
    n_items, n_correct = _effective(sums[:, seen].sum(axis=2))
    bands = _rising(n_correct + 0.5, n_items + 1)
    n_items, n_correct = _effective(sums[:, seen])
    smoothed = n_correct + _N_PRIOR_ITEMS * bands[:, None], n_items + _N_PRIOR_ITEMS
    by_label = np.transpose(
        [_rising(right, n) for right, n in zip(*map(np.transpose, smoothed), strict=True)]
    )
    # A band that was never seen gets the record of the one below it.
    rates[seen[0] :] = by_label[np.searchsorted(seen, range(seen[0], N_BANDS), side="right") - 1]
    return rates.round(9)


def _effective(sums: Array) -> Array:
    """From the sums of all weights, the right ones' and their squares, to effective numbers of the first two."""
    return sums[:2] / typical_weight(sums[0], sums[2])


def _rising(n_correct: Array, n_items: Array) -> Array:
    return np.asarray(optimize.isotonic_regression(n_correct / n_items, weights=n_items).x)


def _confidence_factors(verdicts: Verdicts, rates: Array) -> tuple[Array, Array]:
    """Fit the log odds of being right to the rank of the stated confidence, on top of the record's.

    Ranks serve judges who say 70% or 90% as well as those whose every confidence is above 99%.
    """
    if len(np.unique(verdicts.confidence)) < 2:
        return np.zeros(0), np.zeros(0)
    shares = np.arange(_N_CONFIDENCE_BINS) / _N_CONFIDENCE_BINS
    edges = np.unique(np.quantile(verdicts.confidence, shares, method="inverted_cdf"))
    bins = np.searchsorted(edges, verdicts.confidence, side="right") - 1
    sizes = np.bincount(bins)
    ranks = special.ndtri((sizes.cumsum() - sizes / 2) / sizes.sum())
    x, y, weights = ranks[bins], verdicts.is_correct, rates * (1 - rates)
    counts = verdicts.label_weight
    counts = counts / typical_weight(counts.sum(), counts @ counts)
    centred = counts * (x - np.average(x, weights=weights * counts))
    if centred @ (y - rates) <= _LEAST_Z * np.sqrt(centred**2 @ weights) + 1e-9:
        return np.zeros(0), np.zeros(0)

    offsets, columns = special.logit(rates), np.array([np.ones(len(x)), x])

    def gradient(line: Array) -> Array:
        """That of the log loss, with a standard normal prior on the intercept and the slope."""
        return np.asarray(line + columns @ (counts * (special.expit(offsets + line @ columns) - y)))

    intercept, slope = optimize.root(gradient, np.zeros(2)).x
    return np.concatenate([[0], edges[1:]]), np.exp(intercept + slope * ranks).round(6)
