"""From the labelled votes to the learned policies of each split, as rows for SQL."""

from collections.abc import Iterator
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import sparse

from jurybox.stats.ballots import Ballots, Weights
from jurybox.stats.calibration import calibrated_weights, promise
from jurybox.stats.cascade import Stop, fit_cascade

# More items than this no longer move the weights.
_MAX_ITEMS = 3_000
# The share of items that a judge, or all judges together, must have answered to be counted on.
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Member:
    """`weights` runs through the labels for the first answer, then for the second, and so on."""

    judge: str
    step: int
    weights: list[float]


@dataclass(frozen=True)
class LearnedPolicy:
    split: str
    policy: str
    condition: str
    members: list[Member]
    base: list[float]
    stops: list[Stop]
    needs_every_member: bool


class _Condition:
    """One condition's rows of the models `learning_votes` and `learning_judges`, as arrays."""

    def __init__(self, votes: pd.DataFrame, judges: pd.DataFrame, n_labels: int) -> None:
        self.judges, self.prices = judges.judge.tolist(), judges.price.to_numpy(float)
        _, firsts, rows = np.unique(votes.item_key, return_index=True, return_inverse=True)
        items, judge = votes.iloc[firsts], votes.judge_position.to_numpy() - 1
        is_valid = votes.label_position.to_numpy() > 0
        columns = judge * n_labels + votes.label_position.to_numpy() - 1

        def matrix(values: pd.Series) -> sparse.csr_array:
            return sparse.csr_array(
                (values.to_numpy(float)[is_valid], (rows[is_valid], columns[is_valid])),
                shape=(len(items), len(judges) * n_labels),
            )

        self.folds = items.fold.to_numpy()
        self.asked = sparse.csr_array(
            (np.ones(len(votes)), (rows, judge)), shape=(len(items), len(judges))
        )
        self.ballots = Ballots(
            matrix(votes.weight),
            matrix(votes.confidence),
            items.gold_position.to_numpy() - 1,
            items.cluster_key.to_numpy(),
            n_labels,
        )

    def rows_in(self, folds: list[int]) -> np.ndarray:
        rows = np.flatnonzero(np.isin(self.folds, folds))
        return rows[:: 1 + len(rows) // _MAX_ITEMS]


def learn_policies(
    votes: pd.DataFrame,
    judges: pd.DataFrame,
    splits: pd.DataFrame,
    n_labels: int,
    settings: SimpleNamespace,
) -> Iterator[LearnedPolicy]:
    """Yield each split's calibrated vote and cascade, from that split's folds alone."""
    conditions = {
        name: _Condition(votes[votes.condition == name], own, n_labels)
        for name, own in judges.groupby("condition", sort=False)
    }
    for split, folds in splits.groupby("split").fold.agg(list).items():
        training = {name: each.rows_in(folds) for name, each in conditions.items()}
        promises = {
            name: promise(conditions[name].ballots.take(rows))
            for name, rows in training.items()
            if len(rows)
        }
        if promises:
            name = max(promises, key=promises.__getitem__)
            yield from _policies(split, name, conditions[name], training[name], settings)


def _policies(
    split: str, name: str, condition: _Condition, rows: np.ndarray, settings: SimpleNamespace
) -> Iterator[LearnedPolicy]:
    ballots, asked = condition.ballots.take(rows), condition.asked[rows]

    def row(
        policy: str, steps: dict[int, int], weights: Weights, stops: list[Stop], is_strict: bool
    ) -> LearnedPolicy:
        # Adding the same to every label changes nothing, and centred weights are easier to read.
        centred = weights.answers - weights.answers.mean(axis=2, keepdims=True)
        members = [
            Member(condition.judges[judge], step, centred[judge].ravel().tolist())
            for judge, step in steps.items()
        ]
        base = (weights.base - weights.base.max()).tolist()
        return LearnedPolicy(split, policy, name, members, base, stops, is_strict)

    is_complete = bool(np.mean(asked.sum(axis=1) == ballots.n_judges) >= _NEARLY_ALL)
    everyone = dict.fromkeys(range(ballots.n_judges), 1)
    yield row("calibrated_vote", everyone, calibrated_weights(ballots), [], is_complete)

    askable = np.flatnonzero(asked.mean(axis=0) >= _NEARLY_ALL)
    if len(askable) >= max(2, settings.quorum):
        cascade = fit_cascade(
            ballots, condition.prices, askable, tolerance=settings.tolerance, quorum=settings.quorum
        )
        steps = {judge: step for step, judge in enumerate(cascade.judges, 1)}
        yield row("cascade", steps, cascade.weights, cascade.stops, True)
