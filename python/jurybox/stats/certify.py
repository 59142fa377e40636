"""Certifying that the verdicts above a threshold reach a target accuracy.

The choosing items fix a candidate and a starting threshold. The checking items then test the
thresholds in that fixed order and stop at the first failure, so the chance of any false pass is
that of one test, with no adjustment.

The recommended policy goes first, but it was picked with the checking items' help. So where several
policies have a prospect, the level is split among them beforehand: four fifths for the choosing items'
own pick, and the rest evenly among the others. Whichever is then reported, the whole level holds.

The forecast, which only steers the choice and so cannot make a certificate false: at a threshold
the choosing items give an accuracy a (with half an item added each way) on an effective size n.
The checking items should then number n' = n × n_checking / n_choosing, so the bound that they
will give is about lower_bound(a, n'), less the wrong cluster that every bound adds.
It misses by the error in a and by the checking items' own, which are independent:
the variance is a(1 − a)(1/n + 1/n'). The chance of passing is the normal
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

_HUNDREDTHS = np.arange(101) / 100
# A learned policy must promise this much more coverage than a plain vote, since its forecast is in sample.
_LEARNED_HANDICAP = 0.05
_FIRST_CHOICES_SHARE = 0.8


@dataclass(frozen=True)
class Candidate:
    """A policy and a score. For each threshold that has items: the sums over all items at or above it.

    `n_expected` stands in for the right answers of a threshold where the score was fitted to them.
    Policies with the same `panel` are one under several names.
    """

    policy: str
    score: str
    n_members: int
    choosing: Mapping[float, ClusterSums]
    checking: Mapping[float, ClusterSums]
    n_expected: Mapping[float, float] = field(default_factory=dict)
    panel: str = ""
    is_learned: bool = False


@dataclass(frozen=True)
class Certificate:
    """The last threshold that passed or, if none did, the one that was tried.

    `recommended_outcome` is `first choice` if the recommended policy is the choosing items' own pick,
    and otherwise `passed` or `failed` at the stricter level, or `not tried`.
    """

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
    recommended_outcome: str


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
    recommended: str | None = None,
) -> Certificate | None:
    """Choose a candidate and walk its thresholds. Earlier candidates win ties; None without any."""
    if not candidates:
        return None
    walks = [_Walk(each, n_choosing, n_checking, level) for each in _worth_trying(candidates)]

    attempt = _attempt(walks, target, recommended)
    sums = attempt.sums
    n_accepted, n_correct = (sums.n_items, sums.n_correct) if sums else (0, 0)
    best_target = best_target_coverage = n_more_items = None
    if not attempt.n_passed:
        for goal in (percent / 100 for percent in range(99, 0, -1) if percent / 100 < target):
            fallback = _attempt(walks, goal, recommended)
            if fallback.n_passed and fallback.sums:
                best_target, best_target_coverage = goal, fallback.sums.n_items / n_checking
                break
        if sums and n_correct > target * n_accepted:
            growth = _growth_needed(sums, target, attempt.level)
            n_more_items = growth and math.ceil((growth - 1) * (n_choosing + n_checking))
    return Certificate(
        attempt.candidate.policy,
        attempt.candidate.score,
        attempt.threshold,
        is_certified=attempt.n_passed > 0,
        n_accepted=int(n_accepted),
        n_correct=int(n_correct),
        accuracy_low=certified_accuracy(sums, level) if sums else None,
        best_target=best_target,
        best_target_coverage=best_target_coverage,
        n_more_items=n_more_items,
        recommended_outcome=attempt.recommended_outcome,
    )


def _worth_trying(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Leave out a lone judge whose relearning mends no answer: it would only dilute the level."""

    def n_right(candidate: Candidate) -> float:
        return max(sums.n_correct for sums in candidate.choosing.values())

    as_given = max(
        (n_right(each) for each in candidates if each.n_members == 1 and not each.is_learned),
        default=-1,
    )
    return [
        each
        for each in candidates
        if not each.is_learned or each.n_members > 1 or n_right(each) > as_given
    ]


def _attempt(walks: Sequence["_Walk"], target: float, recommended: str | None) -> "_Attempt":
    """Return the recommended policy's attempt if it passes, and otherwise the most promising one's."""
    promises = {walk: walk.promise(target) for walk in walks}

    def preference(walk: _Walk) -> tuple[float, ...]:
        coverage, *rest = promises[walk]
        return coverage - _LEARNED_HANDICAP * walk.candidate.is_learned, *rest

    first = max(walks, key=preference)
    rivals = [
        walk
        for walk in walks
        if promises[walk][0] and walk.candidate.panel != first.candidate.panel
    ]
    n_rivals = len({walk.candidate.panel for walk in rivals})
    share = _FIRST_CHOICES_SHARE if n_rivals else 1
    for walk in walks:
        if walk.candidate.policy == recommended and walk.rule == first.rule:
            return _Attempt(walk, share, target, "first choice")
    own = [walk for walk in rivals if walk.candidate.policy == recommended]
    if not own:
        return _Attempt(first, share, target, "not tried")
    second = _Attempt(max(own, key=promises.__getitem__), (1 - share) / n_rivals, target, "passed")
    return second if second.n_passed else _Attempt(first, share, target, "failed")


class _Attempt:
    """A walk at a `share` of the level, down to the last threshold that passes."""

    def __init__(
        self, walk: "_Walk", share: float, target: float, recommended_outcome: str
    ) -> None:
        self.candidate, self.recommended_outcome = walk.candidate, recommended_outcome
        self.level = 1 - (1 - walk.level) * share
        bounds = lower_bound(walk.accuracy, walk.n_effective, self.level)
        self.n_passed = int(np.cumprod(bounds[walk.start :] >= target).sum())
        index = walk.start + max(self.n_passed - 1, 0)
        self.threshold, self.sums = float(walk.grid[index]), walk.checking[index]


class _Walk:
    """A candidate on the grid. Only `checking`, `accuracy` and `n_effective` depend on the checking items."""

    def __init__(
        self, candidate: Candidate, n_choosing: int, n_checking: int, level: float
    ) -> None:
        self.candidate, self.level = candidate, level
        self.rule = candidate.panel, candidate.score
        # From the highest threshold down, as the walk goes.
        self.grid = np.union1d(_HUNDREDTHS, list(candidate.choosing))[::-1]
        growth = n_checking / n_choosing
        expected = {
            threshold: _forecast(sums, candidate.n_expected.get(threshold, math.inf), growth)
            for threshold, sums in candidate.choosing.items()
        }
        n_items, accuracy, n_projected, self.spreads = np.transpose(
            self._on_grid(expected, (0, 0, 1, 1))
        )
        self.forecasts = lower_bound(accuracy, n_projected, level)
        self.coverage = n_items / n_choosing
        # Of thresholds that hold the same choosing items, the lowest takes in most checking items.
        self.start = int(np.flatnonzero(self.forecasts == self.forecasts.max())[-1])

        self.checking: list[ClusterSums | None] = self._on_grid(candidate.checking, None)
        checked = {threshold: _cautious(sums) for threshold, sums in candidate.checking.items()}
        self.accuracy, self.n_effective = np.transpose(self._on_grid(checked, (0, 1)))

    def promise(self, target: float) -> tuple[float, int, float]:
        """Rank by the coverage that the walk can expect, to the percent, then by cost."""
        chances = special.ndtr((self.forecasts - target) / self.spreads)[self.start :]
        gains = np.diff(self.coverage[self.start :], prepend=0)
        expected = round(float(np.minimum.accumulate(chances) @ gains), 2)
        return expected, -self.candidate.n_members if expected else 0, self.forecasts[self.start]

    def _on_grid(self, by_threshold: Mapping[float, Any], nothing: Any) -> list[Any]:
        """Give each threshold of the grid the value of the nearest one at or above it."""
        thresholds = sorted(by_threshold)
        values = [*(by_threshold[threshold] for threshold in thresholds), nothing]
        return [values[index] for index in np.searchsorted(thresholds, self.grid)]


def _forecast(sums: ClusterSums, n_expected: float, growth: float) -> tuple[float, ...]:
    """Return the choosing items, the checking items' likely accuracy and effective size, and the error."""
    accuracy = (min(sums.n_correct, n_expected) + 0.5) / (sums.n_items + 1)
    kept = 1 / (1 + _added_size(sums) / (growth * sums.n_items))
    variance = accuracy * (1 - accuracy) * (1 + 1 / growth) / max(sums.effective_size, 1)
    return sums.n_items, accuracy * kept, growth * sums.effective_size, math.sqrt(variance)


def _growth_needed(sums: ClusterSums, target: float, level: float) -> Any:
    """Return how many times more items would pass at this accuracy, if a million times would."""

    def margin(growth: float) -> float:
        return certified_accuracy(sums.scaled(growth), level) - target

    return optimize.brentq(margin, 1, 1e6) if margin(1e6) > 0 else None
