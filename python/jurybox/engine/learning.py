"""From the labelled votes to the learned policies of each split, as rows for SQL."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import sparse

from jurybox.stats.ballots import Ballots, Weights
from jurybox.stats.calibration import calibrated_weights, promise
from jurybox.stats.cascade import Stop, fit_cascade
from jurybox.stats.mirror import Mirror

# More items than this no longer move the weights.
_MAX_ITEMS, _MAX_TO_CATCH = 3_000, 300
# The share of items that a judge, or all judges together, must have answered to be counted on.
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Member:
    """`weights` runs through the labels for the first answer, then for the second, and so on."""

    judge: str
    step: int
    trust: float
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

    def __init__(
        self,
        votes: pd.DataFrame,
        judges: pd.DataFrame,
        n_labels: int,
        mirror: Mirror | None,
        is_ordered: bool = False,
        catch: tuple[int, ...] = (),
        miss_cost: float = 1,
    ) -> None:
        self.mirror = mirror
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
            is_ordered,
            catch,
            miss_cost,
            items.label_weight.to_numpy(float),
        )

    def rows_in(self, folds: list[int]) -> np.ndarray:
        rows = np.flatnonzero(np.isin(self.folds, folds))
        # Items to catch are few, so as many more are read as it takes to hold enough of them.
        n_to_catch = int(self.ballots.flags[self.ballots.gold[rows]].sum())
        stride = 1 + len(rows) // _MAX_ITEMS
        return rows[:: min(stride, 1 + n_to_catch // _MAX_TO_CATCH) if n_to_catch else stride]

    def training(self, rows: np.ndarray) -> Ballots:
        ballots = self.ballots.take(rows)
        return self.mirror.doubled(ballots) if self.mirror else ballots


def learn_policies(
    votes: pd.DataFrame,
    judges: pd.DataFrame,
    splits: pd.DataFrame,
    n_labels: int,
    sides: SimpleNamespace,
    settings: SimpleNamespace,
    *,
    is_ordered: bool = False,
    catch_positions: Sequence[int] = (),
    miss_cost: float = 1,
) -> list[LearnedPolicy]:
    """Return each split's calibrated vote and cascade, from that split's folds alone.

    A policy that some split cannot fit is left out of all, or only its lucky folds would be scored.
    An item whose gold is at one of `catch_positions`, counted from 1, counts `miss_cost` times.
    """
    mirror = Mirror(*sorted([sides.side_a - 1, sides.side_b - 1])) if sides.side_a else None
    catch = tuple(position - 1 for position in catch_positions)
    conditions = {
        name: _Condition(
            votes[votes.condition == name], own, n_labels, mirror, is_ordered, catch, miss_cost
        )
        for name, own in judges.groupby("condition", sort=False)
    }
    fitted: list[LearnedPolicy] = []
    n_splits = 0
    for split, folds in splits.groupby("split").fold.agg(list).items():
        training = {name: each.rows_in(folds) for name, each in conditions.items()}
        promises = {
            name: promise(conditions[name].training(rows))
            for name, rows in training.items()
            if len(rows)
        }
        if promises:
            name = max(promises, key=promises.__getitem__)
            fitted += _policies(split, name, conditions[name], training[name], settings)
            n_splits += 1
    n_fits = Counter(each.policy for each in fitted)
    return [each for each in fitted if n_fits[each.policy] == n_splits]


def _policies(
    split: str, name: str, condition: _Condition, rows: np.ndarray, settings: SimpleNamespace
) -> Iterator[LearnedPolicy]:
    ballots, asked = condition.training(rows), condition.asked[rows]
    label_weight = condition.ballots.label_weight[rows]

    def row(
        policy: str, steps: dict[int, int], weights: Weights, stops: list[Stop], is_strict: bool
    ) -> LearnedPolicy:
        if mirror := condition.mirror:
            weights, stops = mirror.even_weights(weights), mirror.even_stops(stops)
        # Adding the same to every label changes nothing, and centred weights are easier to read.
        centred = weights.answers - weights.answers.mean(axis=2, keepdims=True)
        trusts = weights.trusts(ballots).tolist()
        members = [
            Member(condition.judges[judge], step, trusts[judge], centred[judge].ravel().tolist())
            for judge, step in steps.items()
        ]
        base = (weights.base - weights.base.max()).tolist()
        return LearnedPolicy(split, policy, name, members, base, stops, is_strict)

    weights = calibrated_weights(ballots)
    if kept := [judge for judge in range(ballots.n_judges) if judge not in weights.dropped]:
        has_all = asked[:, kept].sum(axis=1) == len(kept)
        is_complete = bool(np.average(has_all, weights=label_weight) >= _NEARLY_ALL)
        yield row("calibrated_vote", dict.fromkeys(kept, 1), weights, [], is_complete)

    askable = np.flatnonzero(label_weight @ asked / label_weight.sum() >= _NEARLY_ALL)
    if len(askable) >= 2 and (
        cascade := fit_cascade(
            ballots, condition.prices, askable, tolerance=settings.tolerance, quorum=settings.quorum
        )
    ):
        steps = {judge: step for step, judge in enumerate(cascade.judges, 1)}
        yield row("cascade", steps, cascade.weights, cascade.stops, True)
