"""Certifying that a policy's surest verdicts reach a target accuracy, on all the labels.

Each held-out verdict has a score that was fitted without its fold. The surest 2%, 4% and so on of every
fold are tested in turn, from a start that the scores alone pick, and the walk stops at the first failure.
The rule that is then refitted on all the labels accepts no more than the share that passed.

The folds share their training items, and the labels also pick the policy, so the level is not exact. It is
set by simulation: benchmarks/false_certificates.py.
"""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special

from jurybox.stats.ballots import Array, Codes
from jurybox.stats.rates import ClusterSums, heaviest
from jurybox.stats.track_record import TrackRecord, Verdicts

N_STEPS = 50
# The share of the allowed chance of error that the walk gets, before it is divided among close choices. Each
# fold's labels rank the other folds' verdicts, which can double a step's variance, and a test at 1% is then at 5%.
_WALKS_SHARE = 0.2
# Verdicts with one score stand or fall together. They stand if this much of them is within the share.
_NEARLY_ALL = 0.9


def lower_bound(accuracy: ArrayLike, n_items: ArrayLike, level: float) -> Any:
    """Return the one-sided Clopper–Pearson (1934) bound. `n_items` need not be whole.

    >>> round(float(lower_bound(1.0, 29, 0.95)), 3)
    0.902
    """
    right = np.multiply(accuracy, n_items)
    bound = special.betaincinv(np.where(right > 0, right, 1), n_items - right + 1, 1 - level)
    return np.where(right > 0, bound, 0.0)


def certified_accuracy(sums: ClusterSums, level: float, n_correct: float | None = None) -> float:
    """Return the accuracy that these accepted items are shown to reach, or would be with `n_correct` right."""
    return shown_rate(_with_a_wrong_cluster(sums), level, n_correct)


def shown_rate(sums: ClusterSums, level: float, n_correct: float | None = None) -> float:
    """Return the rate's one-sided lower bound, or what it would be with `n_correct` right."""
    if sums.heaviest:
        return sums.weighted_bound(1 - level, n_correct=n_correct)
    right = sums.n_correct if n_correct is None else n_correct
    return float(lower_bound(right / sums.n_items, sums.effective_size, level))


def _with_a_wrong_cluster(sums: ClusterSums) -> ClusterSums:
    """A few wholly wrong clusters are easily missed, and the rest then look like independent items.

    Clopper and Pearson's bound already adds one wrong item. In simulation half of the rest of a typical
    cluster lets too many false certificates through, and all of it loses nearly every true one at 40 clusters.
    """
    return sums.with_cluster(0.75 * max(sums.typical_size - (sums.heaviest or 1), 0), 0)


def walking_level(level: float, n_close_choices: int) -> float:
    """Return the level of each test. The best of several equal judges or prompts owes its place to luck.

    >>> round(walking_level(0.95, 4), 4)
    0.9975
    """
    return 1 - (1 - level) * _WALKS_SHARE / max(n_close_choices, 1)


def cross_fitted_scores(
    held_out: Verdicts, refitted: Verdicts, n_labels: int, *, is_in_time_order: bool
) -> Array:
    """Score a plain vote's held-out verdicts by the track record of the other folds, or of the earlier ones."""
    scores = np.full(len(held_out.fold), np.nan)
    for fold in np.unique(held_out.fold):
        others = refitted.fold < fold if is_in_time_order else refitted.fold != fold
        own = held_out.fold == fold
        scores[own] = TrackRecord.fit(refitted.take(others), n_labels).scores(held_out.take(own))
    return scores


@dataclass(frozen=True)
class Rule:
    """Accept scores from `threshold` up, which is `coverage` of the items. The test `step` vouches for it."""

    step: int
    threshold: float
    coverage: float
    is_certified: bool


class Walk:
    """The held-out verdicts in steps, the surest first. A NaN score is never accepted.

    `refitted_scores` are those of the policy as chosen on all the labels, for the same items. `n_items`
    counts the held-out items, whether or not the policy was asked about them. Every size is a sum of the
    labels' weights, which for the refitted verdicts are `refitted_weights`.
    """

    def __init__(
        self,
        verdicts: Verdicts,
        scores: Array,
        refitted_scores: Array,
        n_items: float,
        level: float,
        refitted_weights: ArrayLike = 1,
    ) -> None:
        self._n_items, self.level = n_items, level
        has_score, weights = ~np.isnan(refitted_scores), verdicts.label_weight
        levels, places = np.unique(refitted_scores[has_score].round(9), return_inverse=True)
        self._ties = (
            levels,
            np.bincount(places, (has_score * np.asarray(refitted_weights))[has_score]),
        )
        self._steps = _steps(scores, verdicts.fold, weights)
        self._taken = np.unique(self._steps[self._steps < N_STEPS])
        by_step = _sums_by_step(self._steps, verdicts)[self._taken]
        self.sums = [
            replace(ClusterSums(*row), heaviest=heaviest(weights)) for row in by_step.tolist()
        ]
        self._sizes = np.array([each.n_items for each in self.sums])
        totals = np.bincount(self._steps, weights * np.nan_to_num(scores), N_STEPS).cumsum()
        totals = totals[self._taken]
        self._expected = totals / self._sizes
        self._bounds = np.array([certified_accuracy(each, level) for each in self.sums])
        self._forecasts = np.array(
            [certified_accuracy(each, level, n) for each, n in zip(self.sums, totals, strict=True)]
        )
        # A walk with a further test narrows these three.
        self._may_start = self._may_pass = np.ones(len(self.sums), bool)
        self._forecast_sizes = self._sizes

    def accepted(self, step: int) -> NDArray[np.bool_]:
        """Mark the held-out verdicts that a step takes in."""
        return np.asarray(self._steps <= self._taken[step])

    def forecast_share(self, target: float) -> float:
        """Return the share of items that would pass if the scores were right."""
        return float(self._forecast_sizes[self._forecasts >= target].max(initial=0)) / self._n_items

    def rule(self, target: float) -> Rule | None:
        """Return the rule that passed or else the one that was tried first. None if no verdict has a score."""
        if not self.sums:
            return None
        is_promising = (self._forecasts >= target) & self._may_start
        leads = np.where(is_promising, (self._expected - target) * np.sqrt(self._sizes), -np.inf)
        start = int(
            np.argmax(
                leads if is_promising.any() else np.where(self._may_start, self._forecasts, -1)
            )
        )
        n_passed = int(np.cumprod(((self._bounds >= target) & self._may_pass)[start:]).sum())
        last = start + max(n_passed - 1, 0)
        threshold, n_accepted = self.threshold(last)
        # If equal scores leave the rule short of the last step, an earlier one describes it better.
        step = min(start + int(np.searchsorted(self._sizes[start:], n_accepted)), last)
        return Rule(step, threshold, n_accepted / self._n_items, bool(n_passed and n_accepted))

    def threshold(self, step: int) -> tuple[float, float]:
        """Return the threshold at which the refitted rule accepts no more than the step, and how many that is."""
        levels, counts = (each[::-1] for each in self._ties)
        n_levels = int((counts.cumsum() - (1 - _NEARLY_ALL) * counts <= self._sizes[step]).sum())
        if not n_levels:
            return 1.0, 0
        n_accepted = float(counts[:n_levels].sum())
        if n_levels == len(levels):
            return 0.0, n_accepted
        return _rounded_down(levels[n_levels - 1], levels[n_levels]), n_accepted

    def best_target(self, below: float) -> tuple[float, float] | None:
        """Return the highest whole percent under a target that would have passed, with its coverage."""
        for percent in range(math.ceil(100 * below - 1e-9) - 1, 0, -1):
            if self.sums and self._bounds.max() >= percent / 100:
                rule = self.rule(percent / 100)
                if rule and rule.is_certified:
                    return percent / 100, rule.coverage
        return None

    def n_more_items(self, step: int, target: float) -> int | None:
        """Return how many more labels would pass this step at its accuracy, if a million times as many would."""
        margin = partial(self._margin, step, target)
        if margin(1) >= 0 or margin(1e6) <= 0:
            return None
        return math.ceil((float(optimize.brentq(margin, 1, 1e6)) - 1) * self._n_items)

    def _margin(self, step: int, target: float, growth: float) -> float:
        """Return by how much a step would pass with `growth` times the labels."""
        return certified_accuracy(self.sums[step].scaled(growth), self.level) - target


def _steps(scores: Array, folds: Codes, weights: Array) -> Codes:
    """Return the first step that takes each verdict in, with all that are as sure. N_STEPS is never."""
    steps = np.full(len(scores), N_STEPS)
    for fold in np.unique(folds):
        own = (folds == fold) & ~np.isnan(scores)
        doubts = -scores[own].round(9)
        places = np.unique(doubts, return_inverse=True)[1]
        reached = np.bincount(places, weights[own]).cumsum()[places]
        steps[own] = np.ceil(reached * N_STEPS / weights[folds == fold].sum()) - 1
    return steps


def _sums_by_step(steps: Codes, verdicts: Verdicts) -> Array:
    clusters = np.unique(verdicts.cluster, return_inverse=True)[1]
    m, y = np.zeros((2, N_STEPS + 1, clusters.max(initial=0) + 1))
    np.add.at(m, (steps, clusters), verdicts.label_weight)
    np.add.at(y, (steps, clusters), verdicts.label_weight * verdicts.is_correct)
    m, y = m.cumsum(axis=0), y.cumsum(axis=0)
    return np.transpose([term.sum(axis=1) for term in (m, y, m * m, m * y, y * y)])


def _rounded_down(lowest_accepted: float, highest_refused: float) -> float:
    """Return a short decimal that parts the two, and lets in little that neither would.

    >>> _rounded_down(0.8467, 0.52), _rounded_down(0.99987, 0.9991)
    (0.84, 0.9998)
    """
    shorter = (math.floor((lowest_accepted - 1e-9) * 10**n) / 10**n for n in range(2, 10))
    middle = float(lowest_accepted + highest_refused) / 2
    return next((each for each in shorter if each > highest_refused + 1e-9), middle)
