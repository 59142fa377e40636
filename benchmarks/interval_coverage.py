"""Do the intervals cover and the tests hold their level? Simulated, with a known truth.

python benchmarks/interval_coverage.py [RUNS]
"""

import itertools
import sys
from dataclasses import dataclass

import numpy as np
import pandas as pd
from differences import by_cluster, cluster_sizes, outcomes

from jurybox import stats
from jurybox.stats.intervals import EXTREME_GAIN

N_RESAMPLES = 2_000
DIFFERENCE = -0.05


@dataclass(frozen=True)
class Design:
    n_clusters: int
    sizes: str
    accuracy: float
    # The share of the latent variance that a cluster's items have in common.
    within: float


def gains(judges: np.ndarray) -> np.ndarray:
    return (judges.mean(axis=0) > 0.5) - judges.mean(axis=0)


def measure(design: Design, n_runs: int, seed: int = 0) -> pd.Series:
    """Return the share of runs in which each interval covers and each test rejects a true null."""
    rng = np.random.default_rng(seed)
    p, lower = design.accuracy, design.accuracy + DIFFERENCE
    true_gain = gains(outcomes(np.ones(400_000, int), [p] * 5, design.within, rng)).mean()

    def run() -> dict[str, float]:
        sizes = cluster_sizes(design.n_clusters, design.sizes, rng)
        n = int(sizes.sum())
        sides = outcomes(sizes, [p] * 5 + [lower] * 2, design.within, rng)
        a, like_a, b, like_b = sides[[0, 1, 5, 6]]

        def totals(values: np.ndarray) -> np.ndarray:
            return by_cluster(values, sizes)

        gain = stats.paired_bootstrap_interval(
            sizes, totals(gains(sides[:5])), n_resamples=N_RESAMPLES, extreme=EXTREME_GAIN
        )
        # Half of (like_b - like_a) - (b - a), as factor_effects takes it.
        interaction = stats.paired_difference(2 * sizes, totals(like_a + b), totals(like_b + a))
        intervals = {
            "rate": (stats.rate_interval(stats.ClusterSums.of(sizes, totals(a))), p),
            "plain Wilson": (stats.rate_interval(stats.ClusterSums.independent(a.sum(), n)), p),
            "difference": (stats.paired_difference(sizes, totals(a), totals(b)), DIFFERENCE),
            "paired normal": (
                stats.paired_normal_interval((a > b).sum(), (b > a).sum(), n),
                DIFFERENCE,
            ),
            "unpaired": (stats.two_proportion_interval(a.sum(), n, b.sum(), n), DIFFERENCE),
            "jury gain": (gain, true_gain),
            "interaction": (interaction, 0),
        }
        return {
            **{
                f"{name} covers": e.low <= truth <= e.high for name, (e, truth) in intervals.items()
            },
            **{f"{name} width": e.high - e.low for name, (e, _) in intervals.items()},
            "difference rejects": stats.paired_difference(sizes, totals(a), totals(like_a)).p_value
            < 0.05,
            "interaction rejects": interaction.p_value < 0.05,
            "McNemar rejects": stats.mcnemar_exact((a > like_a).sum(), (like_a > a).sum()) < 0.05,
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def main(n_runs: int) -> None:
    accuracies = (0.5, 0.8, 0.95)
    designs = [
        *itertools.product((20, 50, 200), ("equal", "unequal"), accuracies, (0.05, 0.5)),
        *itertools.product((50, 200), ("unclustered",), accuracies, (0.0,)),
    ]
    cells = pd.DataFrame(
        {design: measure(Design(*design), n_runs, seed) for seed, design in enumerate(designs)}
    ).T
    by_layout = cells.groupby(level=[0, 1], sort=False)
    for title, figures in (
        ("Lowest coverage", by_layout.min().filter(like="covers")),
        ("Mean width", by_layout.mean().filter(like="width")),
        ("Highest rate of rejecting a true null", by_layout.max().filter(like="rejects")),
    ):
        print(f"\n{title}, over accuracies and correlations; {n_runs} runs a cell")
        print(figures.rename(columns=lambda name: name.rsplit(" ", 1)[0]).round(3).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
