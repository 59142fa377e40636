"""The certificate's second test: a rule may let only a small share of the items to catch through.

Misses only grow from one step of the walk to the next, so the steps share one level. It is checked by
simulation: benchmarks/rare_failures.py.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jurybox.stats.ballots import Array, Codes
from jurybox.stats.certify import Walk, certified_accuracy, shown_rate
from jurybox.stats.rates import ClusterSums, heaviest
from jurybox.stats.track_record import Verdicts


def missing_level(level: float, n_close_choices: int) -> float:
    """Return the level of the test. Each close rival counts twice, as a lucky best leaves others far behind.

    >>> round(missing_level(0.95, 1), 4), round(missing_level(0.95, 3), 4)
    (0.95, 0.99)
    """
    return 1 - (1 - level) / max(2 * n_close_choices - 1, 1)


@dataclass(frozen=True)
class Flags:
    """For each verdict: its item's cluster, whether the item is to be caught, and whether it is flagged.

    An item that `is_in_doubt` is to be caught under only one of two golds, and counts only where it is missed.
    """

    cluster: Codes
    is_to_catch: NDArray[np.bool_]
    is_flagged: NDArray[np.bool_]
    label_weight: Array | float = 1
    is_in_doubt: NDArray[np.bool_] | bool = False

    def counts(self, is_accepted: NDArray[np.bool_]) -> tuple[int, int]:
        """Count the items to catch, and those of them that are accepted without a flag."""
        is_counted, is_missed = self._marks(is_accepted)
        return int(is_counted.sum()), int(is_missed.sum())

    def _marks(self, is_accepted: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        is_missed = self.is_to_catch & is_accepted & ~self.is_flagged
        return is_missed | self.is_to_catch & np.logical_not(self.is_in_doubt), is_missed

    @property
    def has_any(self) -> bool:
        """Whether any item is to be caught beyond doubt."""
        return bool((self.is_to_catch & np.logical_not(self.is_in_doubt)).any())

    def stopped(self, is_accepted: NDArray[np.bool_]) -> ClusterSums:
        """Sum over the items to catch. One is right unless it is accepted without a flag."""
        is_counted, is_missed = self._marks(is_accepted)
        clusters, is_stopped = self.cluster[is_counted], ~is_missed[is_counted]
        weights = (self.label_weight * is_counted.astype(float))[is_counted]
        sizes, stopped = (np.bincount(clusters, each) for each in (weights, weights * is_stopped))
        return ClusterSums.of(sizes, stopped, heaviest=heaviest(self.label_weight))


@dataclass(frozen=True)
class Catch:
    """A rule may miss `max_miss_rate` at most, tested at `level`. Only checked items count as to be caught."""

    held_out: Flags
    refitted: Flags
    max_miss_rate: float
    level: float


class CatchingWalk(Walk):
    """A walk whose steps must also be shown to miss few. `stopped` is empty if there is nothing to catch.

    The held-out verdicts guard against a fit that flatters itself. But the refitted rule need not accept the
    same items: it may ask another judge, or finish a tie that the step left just short of a miss. So each step
    is held to the worse of the two counts.
    """

    def __init__(
        self,
        verdicts: Verdicts,
        scores: Array,
        refitted_scores: Array,
        n_items: float,
        level: float,
        catch: Catch,
    ) -> None:
        super().__init__(
            verdicts, scores, refitted_scores, n_items, level, catch.refitted.label_weight
        )
        self._catch, self.stopped = catch, list[ClusterSums]()
        self.counts = list[tuple[int, int]]()
        if not (self.sums and catch.held_out.has_any):
            self._may_pass, self._forecast_sizes = ~self._may_pass, 0 * self._sizes
            return
        thresholds, n_accepted = np.transpose([self.threshold(k) for k in range(len(self.sums))])
        for step, threshold in enumerate(thresholds):
            tries = [(catch.held_out, self.accepted(step))]
            if catch.refitted.has_any:
                tries.append((catch.refitted, refitted_scores >= threshold))
            counts = [(flags.stopped(taken), flags.counts(taken)) for flags, taken in tries]
            stopped, plain = max(counts, key=lambda each: self.miss_rate_high(each[0]))
            self.stopped.append(stopped)
            self.counts.append(plain)
        highs = np.maximum.accumulate([self.miss_rate_high(each) for each in self.stopped])
        self._may_pass = highs <= catch.max_miss_rate
        # A step that holds a tie from a few folds only is no rule, however little it misses.
        if (is_rule := n_accepted > 0).any():
            self._may_start = is_rule & (highs <= max(catch.max_miss_rate, highs[is_rule].min()))
        self._forecast_sizes = np.minimum(self._sizes, n_accepted) * (
            self._forecast_highs(verdicts, scores) <= catch.max_miss_rate
        )

    def miss_rate_high(self, stopped: ClusterSums) -> float:
        """Return the miss rate that these items to catch are shown not to pass."""
        return 1 - certified_accuracy(stopped, self._catch.level)

    def _forecast_highs(self, verdicts: Verdicts, scores: Array) -> Array:
        """Return each step's bound on misses if the scores were right."""
        flags = self._catch.held_out
        # With more than two labels, only some of the wrong verdicts that flag nothing are misses.
        weights = verdicts.label_weight
        errors = weights * (~flags.is_flagged & ~verdicts.is_correct & verdicts.is_clean)
        share = errors @ flags.is_to_catch / errors.sum() if errors.any() else 1
        chances = weights * (1 - scores) * ~flags.is_flagged * share
        n_missed = np.array([chances[self.accepted(k)].sum() for k in range(len(self.sums))])
        rates = (1 - n_missed / (weights @ flags.is_to_catch)).clip(0)
        steps = zip(self.stopped, rates, strict=True)
        level = self._catch.level
        return 1 - np.array([shown_rate(each, level, rate * each.n_items) for each, rate in steps])

    def _margin(self, step: int, target: float, growth: float) -> float:
        high = self.miss_rate_high(self.stopped[step].scaled(growth)) if self.stopped else 1
        return min(super()._margin(step, target, growth), self._catch.max_miss_rate - high)
