"""Learning from pairs without learning which side the better answer is stored on."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from jurybox.stats.ballots import Ballots, Codes, Weights
from jurybox.stats.cascade import Stop


@dataclass(frozen=True)
class Mirror:
    """Exchanges the labels `low` and `high`, which are a pair's two sides."""

    low: int
    high: int

    def doubled(self, ballots: Ballots) -> Ballots:
        """Return each pair as stored and turned round, both in the pair's cluster."""
        labels = self._labels(ballots.n_labels)
        columns = (ballots.n_labels * np.arange(ballots.n_judges)[:, None] + labels).ravel()
        votes, confidences = (
            sparse.vstack([each, each[:, columns]], format="csr")
            for each in (ballots.votes, ballots.confidences)
        )
        gold = np.concatenate([ballots.gold, labels[ballots.gold]])
        return replace(
            ballots,
            votes=votes,
            confidences=confidences,
            gold=gold,
            clusters=np.tile(ballots.clusters, 2),
            label_weight=np.tile(ballots.label_weight, 2),
        )

    def even_weights(self, weights: Weights) -> Weights:
        """Remove what rounding leaves of a lean, since the least of it would decide every level pair."""
        labels = self._labels(len(weights.base))
        return Weights(
            (weights.answers + weights.answers[:, labels][:, :, labels]) / 2,
            (weights.base + weights.base[labels]) / 2,
            weights.dropped,
        )

    def even_stops(self, stops: list[Stop]) -> list[Stop]:
        """Give both sides the stops of `high`. The search counts level pairs as verdicts for `low`."""
        kept = [stop for stop in stops if stop.label != self.low]
        return kept + [replace(stop, label=self.low) for stop in kept if stop.label == self.high]

    def _labels(self, n_labels: int) -> Codes:
        labels = np.arange(n_labels)
        labels[[self.low, self.high]] = self.high, self.low
        return labels
