"""How well a score ranks verdicts, with intervals from resampling groups of clusters."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from jurybox.stats.intervals import resampling_weights, widened_percentiles

Array = NDArray[np.float64]

_MAX_RESAMPLES = 2_000


class Cells(Protocol):
    """Verdicts counted by group of clusters, threshold, tenth of the score and label weight."""

    cluster: Array
    threshold: Array
    bucket: Array
    label_weight: Array
    n_items: Array
    n_correct: Array
    n_undecided: Array
    score_total: Array


@dataclass(frozen=True)
class Reach:
    """How far an interval reaches below and above its estimate."""

    below: float
    above: float


@dataclass(frozen=True)
class RankingErrors:
    auroc: Reach | None
    aurc: Reach
    ece: Reach


def ranking_errors(
    cells: Cells, *, level: float, n_resamples: int, seed: int
) -> RankingErrors | None:
    """Return the reach of each figure's interval, or None with one cluster.

    Two made-up verdicts join the resampling, a wrong one at the top score and a right one at the
    bottom, so that a perfect ranking of a few verdicts is not taken as certain. They weigh as
    much as a typical verdict, and unequal weights count as fewer clusters.
    """
    clusters, row = np.unique(cells.cluster, return_inverse=True)
    if (n := len(clusters)) == 1:
        return None
    weights = resampling_weights(n + 2, min(n_resamples, _MAX_RESAMPLES), seed)
    # The first row is the sample itself.
    weights = np.vstack([np.append(np.ones(n), [0, 0]), weights])
    total = cells.n_items @ cells.label_weight
    typical = cells.n_items @ cells.label_weight**2 / total
    n_effective = 1 + (n - 1) * total / typical / cells.n_items.sum()

    def by_cluster(values: Array, places: Array) -> Array:
        distinct, column = np.unique(places, return_inverse=True)
        table = np.zeros((n + 2, len(distinct)))
        np.add.at(table, (row, column), values * cells.label_weight / typical)
        return table

    right, wrong, undecided = (
        by_cluster(values, -cells.threshold)
        for values in (
            cells.n_correct,
            cells.n_items - cells.n_correct - cells.n_undecided,
            cells.n_undecided,
        )
    )
    decided = np.flatnonzero((right + wrong).sum(axis=0))
    if len(decided):
        wrong[n, decided[0]] = right[n + 1, decided[-1]] = 1
    right, wrong, undecided = weights @ right, weights @ wrong, weights @ undecided

    def reach(figures: Array) -> Reach:
        low, high = widened_percentiles(figures[1:], n_effective, level)
        return Reach(max(float(figures[0] - low), 0), max(float(high - figures[0]), 0))

    n_pairs = right.sum(axis=1) * wrong.sum(axis=1)
    outranked = (wrong * (right.cumsum(axis=1) - right / 2)).sum(axis=1)
    auroc = reach(outranked / np.where(n_pairs > 0, n_pairs, np.nan)) if n_pairs[0] else None

    items = right + wrong + undecided
    risks = 1 - right.cumsum(axis=1) / np.maximum(items.cumsum(axis=1), 1e-12)
    aurc = reach((items * risks).sum(axis=1) / np.maximum(items.sum(axis=1), 1))

    gaps = by_cluster(cells.n_correct - cells.score_total, cells.bucket)
    gaps[n, -1], gaps[n + 1, 0] = -cells.threshold.max(), 1 - cells.threshold.min()
    gaps = weights @ gaps / np.maximum(items.sum(axis=1), 1)[:, None]
    # Noise adds to every bucket's absolute gap, so the truth can be lower by all of it, but higher
    # only by its sum in the gaps' own directions.
    noise = gaps[1:] - gaps[0]
    below = widened_percentiles(np.abs(noise).sum(axis=1), n_effective, level)[1]
    signed = noise @ np.where(gaps[0] < 0, -1, 1)
    above = np.abs(widened_percentiles(signed, n_effective, level)).max()
    return RankingErrors(auroc, aurc, Reach(float(below), float(above)))
