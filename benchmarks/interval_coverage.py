"""Do the intervals cover and the tests hold their level? Simulated, with a known truth.

python benchmarks/interval_coverage.py [RUNS]
"""

import itertools
import sys
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from jurybox import stats

N_RESAMPLES = 2_000
DIFFERENCE = -0.05


@dataclass(frozen=True)
class Design:
    n_clusters: int
    sizes: str
    accuracy: float
    # The share of the latent variance that a cluster's items have in common.
    within: float

    def draw_sizes(self, rng: np.random.Generator) -> np.ndarray:
        if self.sizes == "unequal":
            return np.ceil(rng.lognormal(1.2, 1, self.n_clusters)).astype(int)
        return np.full(self.n_clusters, {"equal": 6, "unclustered": 1}[self.sizes])


def outcomes(
    sizes: np.ndarray, accuracies: list[float], within: float, rng: np.random.Generator
) -> np.ndarray:
    """Return right or wrong for each side (row) and item. Sides share half of each noise."""

    def noise(n: int) -> np.ndarray:
        return (rng.normal(size=n) + rng.normal(size=(len(accuracies), n))) / np.sqrt(2)

    latent = np.sqrt(within) * np.repeat(noise(len(sizes)), sizes, axis=1)
    latent += np.sqrt(1 - within) * noise(sizes.sum())
    return (latent < special.ndtri(accuracies)[:, None]).astype(int)


def gains(judges: np.ndarray) -> np.ndarray:
    return (judges.mean(axis=0) > 0.5) - judges.mean(axis=0)


def measure(design: Design, n_runs: int, seed: int = 0) -> pd.Series:
    """Return the share of runs in which each interval covers and each test rejects a true null."""
    rng = np.random.default_rng(seed)
    p, lower = design.accuracy, design.accuracy + DIFFERENCE
    true_gain = gains(outcomes(np.ones(400_000, int), [p] * 5, design.within, rng)).mean()

    def run() -> dict[str, float]:
        sizes = design.draw_sizes(rng)
        n, starts = int(sizes.sum()), np.cumsum(sizes) - sizes
        sides = outcomes(sizes, [p] * 5 + [lower] * 2, design.within, rng)
        a, like_a, b, like_b = sides[[0, 1, 5, 6]]

        def totals(values: np.ndarray) -> np.ndarray:
            return np.add.reduceat(values, starts)

        def bootstrap(values: np.ndarray) -> stats.Estimate:
            return stats.paired_bootstrap_interval(sizes, totals(values), n_resamples=N_RESAMPLES)

        interaction = (like_b - like_a) - (b - a)
        intervals = {
            "rate": (stats.rate_interval(stats.ClusterSums.of(sizes, totals(a))), p),
            "plain Wilson": (stats.rate_interval(stats.ClusterSums.independent(a.sum(), n)), p),
            "difference": (bootstrap(b - a), DIFFERENCE),
            "paired normal": (
                stats.paired_normal_interval((a > b).sum(), (b > a).sum(), n),
                DIFFERENCE,
            ),
            "unpaired": (stats.two_proportion_interval(a.sum(), n, b.sum(), n), DIFFERENCE),
            "jury gain": (bootstrap(gains(sides[:5])), true_gain),
            "interaction": (bootstrap(interaction), 0),
        }
        return {
            **{
                f"{name} covers": e.low <= truth <= e.high for name, (e, truth) in intervals.items()
            },
            **{f"{name} width": e.high - e.low for name, (e, _) in intervals.items()},
            "sign-flip rejects": stats.sign_flip_test(totals(like_a - a)) < 0.05,
            "interaction rejects": stats.sign_flip_test(totals(interaction)) < 0.05,
            "McNemar rejects": stats.mcnemar_exact((a > like_a).sum(), (like_a > a).sum()) < 0.05,
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def skewed_rejections(n_clusters: int, n_runs: int) -> float:
    """Both sides are 90% right, but one fails whole clusters: not exchangeable."""
    rng = np.random.default_rng(0)
    shape = (n_runs, n_clusters)
    totals = 6 * (rng.random(shape) < 0.9) - rng.binomial(6, 0.9, shape)
    return float(np.mean([stats.sign_flip_test(run) < 0.05 for run in totals]))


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
    for n_clusters in (20, 50, 200):
        print(
            f"Skewed totals, {n_clusters} clusters: rejects {skewed_rejections(n_clusters, n_runs):.3f}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
