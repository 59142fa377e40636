"""Judges' answers as arrays, and the sum by which a learned policy reads them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[np.float64]
Codes = NDArray[np.intp]


@dataclass(frozen=True)
class Ballots:
    """The labelled items of one condition. Judges and labels are numbered from 0.

    `votes` has a row for each item and a column for each judge and answer, which holds the vote's
    weight. A failed or missing answer has no entry. `confidences` has the same shape.
    """

    votes: sparse.csr_array
    confidences: sparse.csr_array
    gold: Codes
    clusters: Codes
    n_labels: int

    @property
    def n_judges(self) -> int:
        return int(self.votes.shape[1]) // self.n_labels

    def take(self, rows: NDArray[np.bool_] | Codes) -> Self:
        """Return some of the items."""
        return type(self)(
            self.votes[rows],
            self.confidences[rows],
            self.gold[rows],
            self.clusters[rows],
            self.n_labels,
        )

    def confusions(self) -> Array:
        """Return the number of items for each judge, answer and gold."""
        counts = (self.votes > 0).T @ np.eye(self.n_labels)[self.gold]
        return np.asarray(counts).reshape(self.n_judges, self.n_labels, self.n_labels)


@dataclass(frozen=True)
class Weights:
    """`answers[judge, answer, label]` is what that answer adds to the label's log odds, from `base`."""

    answers: Array
    base: Array

    def sums(self, ballots: Ballots) -> Array:
        """Return the log odds of each label for each item, up to a constant."""
        return np.asarray(ballots.votes @ self.answers.reshape(-1, len(self.base)) + self.base)

    def scaled(self, times: float) -> Self:
        return type(self)(self.answers * times, self.base * times)
