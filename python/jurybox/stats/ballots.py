"""Judges' answers as arrays, and the sum by which a learned policy reads them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Array = NDArray[np.float64]
Codes = NDArray[np.intp]


def typical_weight(total: ArrayLike, squares: ArrayLike) -> Array:
    """Return what divides a sum of weights to give the effective number of labels (Kish), or 1 with none."""
    has_labels = np.greater(total, 0)
    return np.asarray(np.where(has_labels, squares, 1) / np.where(has_labels, total, 1))


@dataclass(frozen=True)
class Ballots:
    """The labelled items of one condition. Judges and labels are numbered from 0.

    `votes` has a row for each item and a column for each judge and answer, which holds the vote's
    weight. A failed or missing answer has no entry. `confidences` has the same shape. An item whose
    gold is among the labels to `catch` counts `miss_cost` times, and every item counts by its
    `label_weight`, which is 1 if left out.
    """

    votes: sparse.csr_array
    confidences: sparse.csr_array
    gold: Codes
    clusters: Codes
    n_labels: int
    is_ordered: bool = False
    catch: tuple[int, ...] = ()
    miss_cost: float = 1
    label_weight: Array = field(default_factory=lambda: np.ones(1))

    def __post_init__(self) -> None:
        object.__setattr__(self, "label_weight", np.broadcast_to(self.label_weight, len(self.gold)))

    @cached_property
    def shares(self) -> Array:
        """The label weights, with a mean of 1."""
        return np.asarray(self.label_weight / self.label_weight.mean())

    @property
    def n_effective(self) -> float:
        return float(len(self.gold) / np.mean(self.shares**2))

    def n_golds(self) -> Array:
        """Return the weighted number of items with each gold."""
        return np.asarray(np.bincount(self.gold, self.shares, self.n_labels), float)

    @property
    def n_judges(self) -> int:
        return int(self.votes.shape[1]) // self.n_labels

    @property
    def flags(self) -> NDArray[np.bool_]:
        """Mark the labels to catch."""
        return np.isin(np.arange(self.n_labels), self.catch)

    @property
    def label_worths(self) -> Array:
        """How much an item of each gold counts, where the mean item counts 1."""
        prices = np.where(self.flags, self.miss_cost, 1.0)
        return prices / (prices[self.gold] * self.shares).mean() if self.catch else prices

    @property
    def worths(self) -> Array:
        return self.label_worths[self.gold] * self.shares

    def agree(self, labels: Codes, others: Codes) -> Array:
        """Return 1 where two labels are the same or, with labels to catch, both flag or both do not."""
        kinds = self.flags if self.catch else np.arange(self.n_labels)
        return np.asarray(kinds[labels] == kinds[others], float)

    def take(self, rows: NDArray[np.bool_] | Codes) -> Self:
        """Return some of the items."""
        return replace(
            self,
            votes=self.votes[rows],
            confidences=self.confidences[rows],
            gold=self.gold[rows],
            clusters=self.clusters[rows],
            label_weight=self.label_weight[rows],
        )

    def without(self, judges: frozenset[int]) -> Self:
        """Return the ballots as if these judges had not voted."""
        votes = self.votes.copy()
        votes.data[np.isin(votes.indices // self.n_labels, list(judges))] = 0
        votes.eliminate_zeros()
        return replace(self, votes=votes)

    def confusions(self) -> Array:
        """Return the weighted number of items for each judge, answer and gold."""
        counts = (self.votes > 0).T @ (np.eye(self.n_labels)[self.gold] * self.shares[:, None])
        return np.asarray(counts).reshape(self.n_judges, self.n_labels, self.n_labels)


@dataclass(frozen=True)
class Weights:
    """`answers[judge, answer, label]` is what that answer adds to the label's log odds, from `base`.

    The answers of the judges in `dropped` add nothing, and those judges are not to be asked.
    """

    answers: Array
    base: Array
    dropped: frozenset[int] = frozenset()

    def sums(self, ballots: Ballots) -> Array:
        """Return the log odds of each label for each item, up to a constant."""
        return np.asarray(ballots.votes @ self.answers.reshape(-1, len(self.base)) + self.base)

    def scaled(self, times: float) -> Self:
        return replace(self, answers=self.answers * times, base=self.base * times)

    def lifted(self, lift: Array) -> Self:
        return replace(self, base=self.base + lift)

    def without(self, judges: frozenset[int]) -> Self:
        answers = self.answers.copy()
        answers[list(judges)] = 0
        return replace(self, answers=answers, dropped=self.dropped | judges)

    def trusts(self, ballots: Ballots) -> Array:
        """Return how far the log odds between two labels follow each judge's answer from one to the other.

        It is a mean over the pairs of labels, which count by how often the judge gives both.
        """
        answers, n_labels = self.answers, ballots.n_labels
        if ballots.is_ordered:
            # Only the trend counts, so a judge who is always one step low is not against gold.
            n_golds = ballots.n_golds() + 1e-6
            places = np.arange(n_labels) - np.average(np.arange(n_labels), weights=n_golds)
            answers = (answers @ (n_golds * places) / (n_golds @ places**2))[:, :, None] * places
        leads = np.diagonal(answers, axis1=1, axis2=2)[:, :, None] - answers
        # An answer that a judge has yet to give has weights too, which decide if it gave no two others.
        counts = ballots.confusions().sum(axis=2) + 1e-6
        pairs = counts[:, :, None] * counts[:, None, :] * (1 - np.eye(n_labels))
        return np.asarray(2 * np.average(leads, axis=(1, 2), weights=pairs)).round(6)

    def bet_against(self, ballots: Ballots) -> frozenset[int]:
        """Return the judges on whose being wrong these weights rely."""
        return frozenset(np.flatnonzero(self.trusts(ballots) < 0).tolist())
