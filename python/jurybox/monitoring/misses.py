"""What a batch's labels show about the share of its failures that the rule lets through.

Accepted items are labelled by sample, and those in review wholly, partly or not at all. So each kind of item
is scaled up from its own labels, and a kind with too few is taken at its least and its most favourable.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jurybox.stats.monitoring import Total, least_share

LET_THROUGH, N_KINDS = 0, 4
_FEWEST_LABELS = 5


def kind_of(is_accepted: Any, is_flagged: Any) -> Any:
    """Number the four kinds of item. One that is accepted and not flagged is let through."""
    return 2 * np.logical_not(is_accepted) + np.asarray(is_flagged, int)


@dataclass(frozen=True)
class Misses:
    """`sizes` counts the batch's items of each kind, and the arrays have an entry for each labelled item.

    `cluster_size` is the batch's typical one. Unknown clusters are taken to be as alike as can be.
    """

    sizes: Sequence[int]
    kinds: NDArray[np.int64]
    is_to_catch: NDArray[np.bool_]
    clusters: NDArray[np.int64]
    cluster_size: float = 1
    knows_clusters: bool = True

    def low(self, level: float) -> float:
        """Return the miss rate that the rule is shown to reach."""
        missed, stopped = self._failures(True, at_most=False), self._failures(False, at_most=True)
        return least_share(missed, stopped, level=level)

    def high(self, level: float) -> float:
        """Return the miss rate that the rule is shown to stay under."""
        missed, stopped = self._failures(True, at_most=True), self._failures(False, at_most=False)
        return 1 - least_share(stopped, missed, level=level)

    def _failures(self, let_through: bool, *, at_most: bool) -> Total:
        """Estimate how many failures the batch has among the items let through, or among the others."""
        sizes, n_labelled = np.array(self.sizes), np.bincount(self.kinds, minlength=N_KINDS)
        is_counted = (np.arange(N_KINDS) == LET_THROUGH) == let_through
        is_sampled = n_labelled >= _FEWEST_LABELS
        weights = is_counted * np.where(is_sampled, sizes / n_labelled.clip(1), 1)
        totals = np.bincount(self.clusters, weights[self.kinds] * self.is_to_catch)
        value, variance = float(totals.sum()), float(totals @ totals)
        if not self.knows_clusters:
            variance += (self.cluster_size - 1) * value
        if not at_most:
            return Total(value, variance)
        n_unseen = int((sizes - n_labelled)[is_counted & ~is_sampled].sum())
        # As in Clopper and Pearson's bound one more failure is added, and here the rest of its cluster too.
        one_more = weights.max() + self.cluster_size - 1
        return Total(
            value + n_unseen + one_more, variance + n_unseen * self.cluster_size + one_more**2
        )
