"""What a vote of several calls of one judge gives, averaged over every way to pick the calls.

Each row of an array of answers is an item and each column a call. Averaging over all picks is unbiased
for fresh calls, and needs no assumption that a judge's errors on one item are independent.
"""

import itertools

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.intp]


def picks(n_made: int, n_calls: int) -> Array:
    """Return a row of zeros and ones for each way to pick `n_calls` of the calls that were made."""
    ways = list(itertools.combinations(range(n_made), n_calls))
    picked: Array = np.eye(n_made)[ways].sum(axis=1)
    return picked


class Votes:
    """Labels are places on the scale from 1, and 0 is a failed call, which is no vote.

    `labels` has each item's distinct answers in order, padded with 0.
    """

    def __init__(self, answers: Labels, *, is_ordered: bool) -> None:
        self._is_ordered, self._n_made = is_ordered, answers.shape[1]
        ordered = np.sort(answers, axis=1)
        # Items that differ only in which labels they hold vote alike, which leaves few kinds.
        ranks = (np.diff(ordered, axis=1, prepend=0) > 0).cumsum(axis=1)
        kinds, self._kind = np.unique(ranks, axis=0, return_inverse=True)
        self._backs = (kinds[:, :, None] == np.arange(1, self._n_made + 1)).astype(float)
        labels = np.zeros((len(answers), self._n_made + 1), np.intp)
        np.put_along_axis(labels, ranks, ordered, axis=1)
        self.labels: Labels = labels[:, 1:]

    def _verdicts(self, ways: Array) -> Array:
        """Return each label's chance by kind and pick. A median or plurality that ties is drawn by lot."""
        counts = ways @ self._backs
        if self._is_ordered:
            so_far, total = counts.cumsum(axis=2), counts.sum(axis=2, keepdims=True)
            leads = (2 * (so_far - counts) <= total) & (total <= 2 * so_far)
        else:
            leads = counts == counts.max(axis=2, keepdims=True)
        leads &= counts > 0
        chances: Array = leads / np.maximum(leads.sum(axis=2, keepdims=True), 1)
        return chances

    def chances(self, n_calls: int) -> Array:
        """Return the chance that a vote of `n_calls` gives each of `labels`.

        >>> Votes(np.array([[2, 2, 1, 0]]), is_ordered=False).chances(1)
        array([[0.25, 0.5 , 0.  , 0.  ]])
        """
        chances: Array = self._verdicts(picks(self._n_made, n_calls)).mean(axis=1)[self._kind]
        return chances

    def flips(self, n_calls: int) -> Array:
        """Return the chance that two votes with no call in common differ, or NaN if no two have a verdict."""
        ways = picks(self._n_made, n_calls)
        verdicts = self._verdicts(ways)
        others = (ways @ ways.T == 0) @ verdicts
        n_pairs = (verdicts.sum(axis=2) * others.sum(axis=2)).sum(axis=1)
        n_alike = (verdicts * others).sum(axis=(1, 2))
        flips: Array = (1 - n_alike / np.where(n_pairs > 0, n_pairs, np.nan))[self._kind]
        return flips.clip(0, 1)


def mean_scores(scores: Array, n_calls: int) -> Array:
    """Return each item's mean for each pick of `n_calls`. A failed call is NaN, as is a mean of none.

    >>> mean_scores(np.array([[1, 2, np.nan]]), 2)
    array([[1.5, 1. , 2. ]])
    """
    ways = picks(scores.shape[1], n_calls).T
    n_valid = np.isfinite(scores) @ ways
    means: Array = np.nan_to_num(scores) @ ways / np.where(n_valid > 0, n_valid, np.nan)
    return means
