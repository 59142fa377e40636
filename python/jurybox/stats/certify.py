"""Certifying that the verdicts above a threshold reach a target accuracy.

The choosing items fix a candidate and a starting threshold. The checking items then test the
thresholds in that fixed order and stop at the first failure, so the chance of any false pass is
that of one test, with no adjustment.

The forecast, which only steers the choice and so cannot make a certificate false: at a threshold
the choosing items give an accuracy a (with half an item added each way) on an effective size n.
The checking items should then number n' = n × n_checking / n_choosing, so the bound that they
will give is about lower_bound(a, n'). It misses by the error in a and by the checking items' own,
which are independent: the variance is a(1 − a)(1/n + 1/n'). The chance of passing is the normal
probability that the bound reaches the target. The walk gets to a threshold only through all those
above it, and their tests share most items, so its chance is taken as the least so far. The
expected coverage is the sum of each threshold's added coverage times that chance.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special

from jurybox.stats.rates import ClusterSums

# Arrays run from the highest threshold down, as the walk does.
THRESHOLDS = np.arange(100, -1, -1) / 100


@dataclass(frozen=True)
class Candidate:
    """A policy and a score. For each threshold that has items: the sums over all items at or above it.

    `n_expected` stands in for the right answers of a threshold where the score was fitted to them.
    """

    policy: str
    score: str
    n_members: int
    choosing: Mapping[float, ClusterSums]
    checking: Mapping[float, ClusterSums]
    n_expected: Mapping[float, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Certificate:
    """The last threshold that passed or, if none did, the one that was tried."""

    policy: str
    score: str
    threshold: float
    is_certified: bool
    n_accepted: int
    n_correct: int
    accuracy_low: float | None
    best_target: float | None
    n_more_items: int | None


def lower_bound(accuracy: ArrayLike, n_items: ArrayLike, level: float) -> Any:
    """Return the one-sided Clopper–Pearson (1934) bound. `n_items` need not be whole.

    >>> round(float(lower_bound(1.0, 29, 0.95)), 3)
    0.902
    """
    right = np.multiply(accuracy, n_items)
    bound = special.betaincinv(np.where(right > 0, right, 1), n_items - right + 1, 1 - level)
    return np.where(right > 0, bound, 0.0)


def certify(
    candidates: Sequence[Candidate],
    n_choosing: int,
    n_checking: int,
    *,
    target: float,
    level: float,
) -> Certificate | None:
    """Choose a candidate and walk its thresholds. Earlier candidates win ties; None without any."""
    if not candidates:
        return None
    walks = [_Walk(each, n_choosing, n_checking, level) for each in candidates]

    def chosen_for(goal: float) -> _Walk:
        return max(walks, key=lambda walk: walk.promise(goal))

    walk = chosen_for(target)
    n_passed = walk.n_passed(target)
    index = walk.start + max(n_passed - 1, 0)
    n_accepted, n_correct, n_effective = walk.checking[:, index]
    best_target = n_more_items = None
    if not n_passed:
        lower_goals = (percent / 100 for percent in range(99, 0, -1) if percent / 100 < target)
        best_target = next((goal for goal in lower_goals if chosen_for(goal).n_passed(goal)), None)
        if n_correct > target * n_accepted:
            growth = _growth_needed(n_correct / n_accepted, n_effective, target, level)
            n_more_items = growth and math.ceil((growth - 1) * (n_choosing + n_checking))
    return Certificate(
        walk.candidate.policy,
        walk.candidate.score,
        float(THRESHOLDS[index]),
        is_certified=n_passed > 0,
        n_accepted=int(n_accepted),
        n_correct=int(n_correct),
        accuracy_low=float(walk.bounds[index]) if n_accepted else None,
        best_target=best_target,
        n_more_items=n_more_items,
    )


class _Walk:
    """A candidate on the grid. Only `n_passed` and `bounds` depend on the checking items."""

    def __init__(
        self, candidate: Candidate, n_choosing: int, n_checking: int, level: float
    ) -> None:
        self.candidate = candidate
        n_items, n_correct, n_effective = _on_grid(_figures(candidate.choosing))
        if candidate.n_expected:
            n_correct = np.minimum(n_correct, _on_grid(candidate.n_expected))
        accuracy = (n_correct + 0.5) / (n_items + 1)
        n_projected = n_effective * n_checking / n_choosing
        self.coverage = n_items / n_choosing
        self.forecasts = lower_bound(accuracy, n_projected, level)
        self.spreads = np.sqrt(
            accuracy * (1 - accuracy) * (1 + n_choosing / n_checking) / np.maximum(n_effective, 1)
        )
        # Of thresholds that hold the same choosing items, the lowest takes in most checking items.
        self.start = int(np.flatnonzero(self.forecasts == self.forecasts.max())[-1])

        self.checking = _on_grid(_figures(candidate.checking) or {0.0: (0.0, 0.0, 0.0)})
        n_items, n_correct, n_effective = self.checking
        self.bounds = lower_bound(n_correct / np.maximum(n_items, 1), n_effective, level)

    def promise(self, target: float) -> tuple[float, int, float]:
        """Rank by the coverage that the walk can expect, to the percent, then by cost."""
        chances = special.ndtr((self.forecasts - target) / self.spreads)[self.start :]
        gains = np.diff(self.coverage[self.start :], prepend=0)
        expected = round(float(np.minimum.accumulate(chances) @ gains), 2)
        return expected, -self.candidate.n_members if expected else 0, self.forecasts[self.start]

    def n_passed(self, target: float) -> int:
        return int(np.cumprod(self.bounds[self.start :] >= target).sum())


def _figures(sums: Mapping[float, ClusterSums]) -> dict[float, tuple[float, float, float]]:
    return {threshold: (s.n_items, s.n_correct, s.effective_size) for threshold, s in sums.items()}


def _on_grid(by_threshold: Mapping[float, Any]) -> NDArray[np.float64]:
    """Give each threshold of the grid the value of the nearest threshold at or above it, or zero."""
    thresholds = sorted(by_threshold)
    values = np.array([by_threshold[threshold] for threshold in thresholds], float)
    return np.concatenate([values, np.zeros_like(values[:1])])[
        np.searchsorted(thresholds, THRESHOLDS)
    ].T


def _growth_needed(accuracy: float, n_effective: float, target: float, level: float) -> Any:
    """Return how many times more items would pass at this accuracy, if a million times would."""

    def margin(growth: float) -> float:
        return float(lower_bound(accuracy, growth * n_effective, level)) - target

    return optimize.brentq(margin, 1, 1e6) if margin(1e6) > 0 else None
