"""Certifying that the verdicts above a threshold reach a target accuracy.

The choosing items fix a candidate and a starting threshold. The checking items then test the
thresholds in that fixed order and stop at the first failure, so the chance of any false pass is
that of one test, with no adjustment.

The forecast, which only steers the choice and so cannot make a certificate false: at a threshold
the choosing items give an accuracy a (with half an item added each way) on an effective size n.
The checking items should then number n' = n × n_checking / n_choosing, so the bound that they
will give is about lower_bound(a, n'), less the wrong cluster that every bound adds.
 It misses by the error in a and by the checking items' own,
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
from numpy.typing import ArrayLike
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
    best_target_coverage: float | None
    n_more_items: int | None


def lower_bound(accuracy: ArrayLike, n_items: ArrayLike, level: float) -> Any:
    """Return the one-sided Clopper–Pearson (1934) bound. `n_items` need not be whole.

    >>> round(float(lower_bound(1.0, 29, 0.95)), 3)
    0.902
    """
    right = np.multiply(accuracy, n_items)
    bound = special.betaincinv(np.where(right > 0, right, 1), n_items - right + 1, 1 - level)
    return np.where(right > 0, bound, 0.0)


def certified_accuracy(sums: ClusterSums, level: float) -> float:
    """Return the accuracy that these accepted items are shown to reach."""
    return float(lower_bound(*_cautious(sums), level))


def _cautious(sums: ClusterSums) -> tuple[float, float]:
    """Return the accuracy and effective size with one more cluster, all wrong.

    A few wholly wrong clusters are easily missed, and the rest then look like independent items.
    """
    padded = sums.with_cluster(_added_size(sums), 0)
    return padded.n_correct / padded.n_items, padded.effective_size


def _added_size(sums: ClusterSums) -> float:
    """Return the size of the wrong cluster, which is 0 without clusters.

    Clopper and Pearson's bound already adds one wrong item. In simulation half of the rest lets too
    many false certificates through, and all of it loses nearly every true one at 40 clusters.
    """
    return 0.75 * (sums.typical_size - 1)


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
    sums = walk.checking[index]
    n_accepted, n_correct = (sums.n_items, sums.n_correct) if sums else (0, 0)
    best_target = best_target_coverage = n_more_items = None
    if not n_passed:
        lower_goals = (percent / 100 for percent in range(99, 0, -1) if percent / 100 < target)
        best_target = next((goal for goal in lower_goals if chosen_for(goal).n_passed(goal)), None)
        if best_target:
            fallback = chosen_for(best_target)
            reached = fallback.checking[fallback.start + fallback.n_passed(best_target) - 1]
            best_target_coverage = reached.n_items / n_checking if reached else None
        if sums and n_correct > target * n_accepted:
            growth = _growth_needed(sums, target, level)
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
        best_target_coverage=best_target_coverage,
        n_more_items=n_more_items,
    )


class _Walk:
    """A candidate on the grid. Only `n_passed` and `bounds` depend on the checking items."""

    def __init__(
        self, candidate: Candidate, n_choosing: int, n_checking: int, level: float
    ) -> None:
        self.candidate = candidate
        growth = n_checking / n_choosing
        expected = {
            threshold: _forecast(sums, candidate.n_expected.get(threshold, math.inf), growth)
            for threshold, sums in candidate.choosing.items()
        }
        n_items, accuracy, n_projected, self.spreads = np.transpose(
            _on_grid(expected, (0, 0, 1, 1))
        )
        self.forecasts = lower_bound(accuracy, n_projected, level)
        self.coverage = n_items / n_choosing
        # Of thresholds that hold the same choosing items, the lowest takes in most checking items.
        self.start = int(np.flatnonzero(self.forecasts == self.forecasts.max())[-1])

        self.checking: list[ClusterSums | None] = _on_grid(candidate.checking, None)
        checked = {threshold: _cautious(sums) for threshold, sums in candidate.checking.items()}
        accuracy, n_effective = np.transpose(_on_grid(checked, (0, 1)))
        self.bounds = lower_bound(accuracy, n_effective, level)

    def promise(self, target: float) -> tuple[float, int, float]:
        """Rank by the coverage that the walk can expect, to the percent, then by cost."""
        chances = special.ndtr((self.forecasts - target) / self.spreads)[self.start :]
        gains = np.diff(self.coverage[self.start :], prepend=0)
        expected = round(float(np.minimum.accumulate(chances) @ gains), 2)
        return expected, -self.candidate.n_members if expected else 0, self.forecasts[self.start]

    def n_passed(self, target: float) -> int:
        return int(np.cumprod(self.bounds[self.start :] >= target).sum())


def _forecast(sums: ClusterSums, n_expected: float, growth: float) -> tuple[float, ...]:
    """Return the choosing items, the checking items' likely accuracy and effective size, and the error."""
    accuracy = (min(sums.n_correct, n_expected) + 0.5) / (sums.n_items + 1)
    kept = 1 / (1 + _added_size(sums) / (growth * sums.n_items))
    variance = accuracy * (1 - accuracy) * (1 + 1 / growth) / max(sums.effective_size, 1)
    return sums.n_items, accuracy * kept, growth * sums.effective_size, math.sqrt(variance)


def _on_grid(by_threshold: Mapping[float, Any], nothing: Any) -> list[Any]:
    """Give each threshold of the grid the value of the nearest one at or above it."""
    thresholds = sorted(by_threshold)
    values = [*(by_threshold[threshold] for threshold in thresholds), nothing]
    return [values[index] for index in np.searchsorted(thresholds, THRESHOLDS)]


def _growth_needed(sums: ClusterSums, target: float, level: float) -> Any:
    """Return how many times more items would pass at this accuracy, if a million times would."""

    def margin(growth: float) -> float:
        return certified_accuracy(sums.scaled(growth), level) - target

    return optimize.brentq(margin, 1, 1e6) if margin(1e6) > 0 else None
