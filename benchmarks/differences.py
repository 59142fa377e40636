"""Do the conclusions about differences hold? Simulated, with a known truth.

python benchmarks/differences.py [RUNS]
"""

import itertools
import math
import sys

import numpy as np
import pandas as pd
from scipy import special

from jurybox import stats


def cluster_sizes(n_clusters: int, layout: str, rng: np.random.Generator) -> np.ndarray:
    if layout == "unequal":
        return np.ceil(rng.lognormal(1.2, 1, n_clusters)).astype(int)
    return np.full(n_clusters, {"equal": 6, "unclustered": 1}[layout])


def outcomes(
    sizes: np.ndarray, accuracies: list[float], within: float, rng: np.random.Generator
) -> np.ndarray:
    """Return right or wrong for each side (row) and item. Sides share half of each noise."""

    def noise(n: int) -> np.ndarray:
        return (rng.normal(size=n) + rng.normal(size=(len(accuracies), n))) / np.sqrt(2)

    latent = np.sqrt(within) * np.repeat(noise(len(sizes)), sizes, axis=1)
    latent += np.sqrt(1 - within) * noise(sizes.sum())
    return (latent < special.ndtri(accuracies)[:, None]).astype(int)


def by_cluster(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return np.add.reduceat(values, np.cumsum(sizes) - sizes, axis=-1)


def rejections(sizes: np.ndarray, a: np.ndarray, b: np.ndarray) -> dict[str, bool]:
    return {
        "jurybox": stats.paired_difference(sizes, a, b).p_value < 0.05,
        "sign-flip alone": stats.sign_flip_test(b - a) < 0.05,
    }


def skewed(n_clusters: int, layout: str, accuracy: float, n_runs: int) -> pd.Series:
    """Both sides are equally good, but one fails item by item and the other whole clusters."""
    rng = np.random.default_rng(0)

    def run() -> dict[str, bool]:
        sizes = cluster_sizes(n_clusters, layout, rng)
        return rejections(
            sizes, rng.binomial(sizes, accuracy), sizes * (rng.random(n_clusters) < accuracy)
        )

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def power(n_clusters: int, layout: str, gap: float, n_runs: int) -> pd.Series:
    rng = np.random.default_rng(0)

    def run() -> dict[str, bool]:
        sizes = cluster_sizes(n_clusters, layout, rng)
        return rejections(sizes, *by_cluster(outcomes(sizes, [0.8, 0.8 - gap], 0.3, rng), sizes))

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def equivalence(
    n_clusters: int, size: int, accuracy: float, failing: float, n_runs: int
) -> pd.Series:
    """Side b is side a, but 1% of its answers are drawn afresh and it fails `failing` of the clusters."""
    rng = np.random.default_rng(0)
    sizes = np.full(n_clusters, size)

    def run() -> dict[str, bool]:
        first, afresh = rng.random((2, n_clusters, size)) < accuracy
        a = first.sum(axis=1)
        b = np.where(rng.random(first.shape) < 0.01, afresh, first).sum(axis=1)
        b *= rng.random(n_clusters) >= failing
        bootstrap = stats.paired_bootstrap_interval(sizes, b - a, n_resamples=1_000)
        return {
            "jurybox": stats.paired_difference(sizes, a, b).largest_gap < 0.03,
            "bootstrap interval": max(-bootstrap.low, bootstrap.high) < 0.03,
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def planned_power(n_conditions: int, n_runs: int) -> pd.Series:
    """One condition is 3 points better than the rest, and any two differ on a fifth of the items."""
    rng = np.random.default_rng(0)
    first, second = np.triu_indices(n_conditions, 1)
    # Two fifths of the items are a coin toss for every condition, and all agree on the others.
    chances = np.array([0.5 + 0.03 / 0.4] + [0.5] * (n_conditions - 1))[:, None]

    def detects(n_items: int) -> bool:
        right = 1.0 * (rng.random((n_conditions, rng.binomial(n_items, 0.4))) < chances)
        alone = right @ (1 - right).T
        return stats.holm(stats.mcnemar_exact(alone[first, second], alone[second, first]))[0] < 0.05

    sizes = {
        "planned": stats.paired_sample_size(0.03, 0.2, alpha=0.05 / math.comb(n_conditions, 2)),
        "ignoring Holm": stats.paired_sample_size(0.03, 0.2),
    }
    found = {name: np.mean([detects(n) for _ in range(n_runs)]) for name, n in sizes.items()}
    return pd.Series({"items": sizes["planned"], **found})


def main(n_runs: int) -> None:
    layouts = ("equal", "unequal")
    few_clusters = ((20, 50), (50, 6), (100, 10), (200, 6))
    for title, measure, cells in (
        (
            "True nulls rejected, skewed",
            skewed,
            itertools.product((20, 50, 200), layouts, (0.8, 0.9, 0.95)),
        ),
        (
            "Power",
            power,
            [
                (n, layout, gap)
                for n, gap in ((20, 0.12), (50, 0.08), (200, 0.04))
                for layout in layouts
            ],
        ),
        (
            "False `equivalent`",
            equivalence,
            [(*cell, p, 0.05) for cell in few_clusters for p in (0.8, 1)],
        ),
        ("True `equivalent`", equivalence, [(*cell, 0.8, 0) for cell in few_clusters]),
        ("Power of planned sizes after Holm", planned_power, [(2,), (4,), (8,), (16,)]),
    ):
        table = pd.DataFrame({cell: measure(*cell, n_runs) for cell in cells}).T
        print(f"\n{title}; {n_runs} runs a cell\n{table.round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
