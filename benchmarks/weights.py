"""Do intervals and certificates hold when labels are not drawn evenly? Simulated, with a known truth.

    python benchmarks/weights.py [--runs N] [--learned] [--unweighted] [PATTERN]

PATTERN picks cells by name. Each run labels a pool of items in one way, weighs the labels as a build does,
and then chooses and certifies a policy. `--unweighted` counts every label once instead. The columns are the
coverage of a judge's accuracy, of its gap to another judge and of its catch rate, and then the shares of
runs with a false certificate and with a true one.
"""

import argparse
import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special
from stand_in import N_FOLDS, Settings, Study, recommend

from jurybox.engine.frames import one_blas_thread
from jurybox.stats import ClusterSums, paired_difference, rate_interval
from jurybox.stats.rates import heaviest
from jurybox.stats.weighting import weigh

N_POOL = 12_000


@dataclass(frozen=True)
class World:
    """Three judges, who all miss the same `blind` share of the passes and of the failures, and slip on their own.

    Gold is 1 for a failure. Half of what decides gold and a blind spot is shared within a cluster.
    """

    failures: float
    blind: tuple[float, float]
    slips: tuple[float, float, float]
    size: int = 1

    def draw(self, rng: np.random.Generator, n: int) -> Study:
        cluster = np.arange(n) // self.size

        def uniform() -> np.ndarray:
            return special.ndtr((rng.normal(size=n)[cluster] + rng.normal(size=n)) / np.sqrt(2))

        gold = 1 * (uniform() < self.failures)
        is_blind = uniform() < np.take(self.blind, gold)
        votes = (gold ^ (is_blind | (rng.random((3, n)) < np.c_[list(self.slips)])))[None]
        return Study(votes, votes * np.nan, gold, cluster, rng.integers(1, N_FOLDS + 1, n)[cluster])

    @cached_property
    def to_come(self) -> Study:
        return replace(self, size=1).draw(np.random.default_rng(0), 100_000)


# From the judges' votes, each round's chances for the items that are left.
Rounds = Callable[[np.ndarray], list[np.ndarray]]


def _spread(n: float, among: np.ndarray) -> np.ndarray:
    return np.minimum(n * among / among.sum(), 1)


def _is_split(votes: np.ndarray) -> np.ndarray:
    return votes.min(axis=0) < votes.max(axis=0)


def _first(votes: np.ndarray) -> np.ndarray:
    return np.full(votes.shape[1], 300 / votes.shape[1])


WAYS: dict[str, Rounds] = {
    "even": lambda votes: [2 * _first(votes)],
    "sample": lambda votes: [_spread(600, 1 + 2 * votes.any(axis=0))],
    "queue": lambda votes: [_first(votes), _spread(300, _is_split(votes))],
    "audit": lambda votes: [_first(votes), _spread(300, ~_is_split(votes))],
    "queue and audit": lambda votes: [
        _first(votes),
        _spread(600, _is_split(votes)) + _spread(100, ~_is_split(votes)),
    ],
    "half flagged": lambda votes: [_spread(300, votes[0]) + _spread(300, 1 - votes[0])],
}


def labelled(pool: Study, way: Rounds, has_chances: bool, rng: np.random.Generator) -> Study:
    """Return the labelled items with their weights. Without chances, all the labels come as one lot."""
    votes = pool.votes[0]
    rounds, chances = np.full((2, len(pool.gold)), np.nan)
    # A cluster's items are drawn together as far as their chances allow.
    for number, own in enumerate(way(votes)):
        is_drawn = np.isnan(rounds) & (rng.random(len(own))[pool.cluster] < own)
        rounds[is_drawn], chances[is_drawn] = (
            (number, own[is_drawn]) if has_chances else (0, np.nan)
        )
    n_flags = votes.sum(axis=0)
    traits = np.vstack([votes, 1 - votes, *(n_flags >= k for k in (1, 2, 3)), _is_split(votes)]) > 0
    weights = weigh(rounds, chances, traits, pool.cluster).weights
    own = weights[weights > 0]
    return replace(pool.take(weights > 0), weight=(65536 * own / own.mean()).round() / 65536)


def intervals_hold(study: Study, truth: Study) -> dict[str, bool]:
    right, truly = (each.votes[0] == each.gold for each in (study, truth))
    pad, clusters = heaviest(study.weight), np.unique(study.cluster, return_inverse=True)[1]

    def totals(*marks: np.ndarray) -> list[np.ndarray]:
        return [np.bincount(clusters, study.weight * each) for each in marks]

    found = {
        "accuracy": (
            rate_interval(ClusterSums.of(*totals(1, right[0]), heaviest=pad)),
            truly[0].mean(),
        ),
        "gap": (
            paired_difference(*totals(1, *right[:2]), heaviest=pad),
            truly[1].mean() - truly[0].mean(),
        ),
        "caught": (
            rate_interval(ClusterSums.of(*totals(study.gold, study.gold * right[0]), heaviest=pad)),
            truly[0, truth.gold == 1].mean(),
        ),
    }
    return {name: each.low <= value <= each.high for name, (each, value) in found.items()}


def measure(
    world: World,
    way: str,
    *,
    has_chances: bool,
    n_runs: int,
    with_learned: bool = False,
    is_weighted: bool = True,
) -> pd.Series:
    settings, batch = Settings(with_learned=with_learned), world.to_come

    def run(seed: int) -> dict[str, bool]:
        rng = np.random.default_rng(seed)
        study = labelled(world.draw(rng, N_POOL), WAYS[way], has_chances, rng)
        study = study if is_weighted else replace(study, weight=1.0)
        found, holds = recommend(study, settings), False
        if found.is_certified:
            verdicts, is_accepted = found.route(batch)
            missed = (is_accepted & ~verdicts.is_correct)[batch.gold == 1].mean()
            holds = verdicts.is_correct[is_accepted].mean() >= settings.target_accuracy and (
                world.failures > 0.25 or missed <= settings.max_miss_rate
            )
        return intervals_hold(study, batch) | {
            "false": found.is_certified and not holds,
            "true": holds,
        }

    with one_blas_thread():
        return pd.DataFrame(map(run, range(n_runs))).mean()


# At the edge, unanimous verdicts are right just under 90% of the time, or miss just over a fifth of the failures.
WORLDS = {
    "balanced, edge": World(0.5, (0.072, 0.072), (0.1, 0.12, 0.14)),
    "balanced, good": World(0.5, (0.015, 0.015), (0.1, 0.12, 0.14)),
    "rare, edge": World(0.1, (0.002, 0.205), (0.03, 0.04, 0.05)),
    "rare, good": World(0.1, (0.002, 0.03), (0.03, 0.04, 0.05)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--runs", type=int, default=1_000)
    parser.add_argument("--learned", action="store_true")
    parser.add_argument("--unweighted", action="store_true")
    options = parser.parse_args()
    for (title, world), size in itertools.product(WORLDS.items(), (1, 5)):
        sized = replace(world, size=size)
        for way, has_chances in itertools.product(WAYS, (True, False)):
            name = f"{title}, clusters of {size}, {way}, {'given' if has_chances else 'estimated'}"
            if re.search(options.pattern, name):
                shares = measure(
                    sized,
                    way,
                    has_chances=has_chances,
                    n_runs=options.runs,
                    with_learned=options.learned,
                    is_weighted=not options.unweighted,
                )
                print(f"{name:60}", *(f"{key} {x:.3f}" for key, x in shares.items()), flush=True)


if __name__ == "__main__":
    main()
