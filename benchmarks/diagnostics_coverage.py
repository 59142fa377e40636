"""Do the intervals for alpha, AUROC, AURC and calibration error cover? Simulated, with a known truth.

python benchmarks/diagnostics_coverage.py [RUNS]
"""

import itertools
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import special
from sklearn.metrics import roc_auc_score

from jurybox.stats.agreement import alpha_among_judges
from jurybox.stats.ranking import ranking_errors

OPTIONS = {"level": 0.95, "n_resamples": 1_000, "seed": 0}
SCORES = np.arange(5, 11) / 10


def shared_noise(n_clusters: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return a uniform number for each item. A cluster's items share 30% of its latent variance."""
    latent = np.sqrt(0.3) * rng.normal(size=(n_clusters, 1)) + np.sqrt(0.7) * rng.normal(
        size=(n_clusters, size)
    )
    return special.ndtr(latent).ravel()


def alpha_coverage(n_clusters: int, size: int, rare: float, alpha: float, n_runs: int) -> pd.Series:
    """Three judges each give the item's own label with the chance √alpha, and else a random one."""
    rng = np.random.default_rng(0)
    cluster, found = np.repeat(np.arange(n_clusters), size), []
    for _ in range(n_runs):
        own = shared_noise(n_clusters, size, rng)[:, None] < rare
        draws = rng.random((2, len(own), 3))
        ones = np.where(draws[0] < np.sqrt(alpha), own, draws[1] < rare).sum(axis=1)
        zeros = 3 - ones
        pairs = np.array([zeros * (zeros - 1), zeros * ones, ones * zeros, ones * (ones - 1)]) / 2
        kind, item = np.nonzero(pairs)
        estimate = alpha_among_judges(
            cluster[item],
            kind // 2,
            kind % 2,
            pairs[kind, item],
            judges_per_item=3,
            ordered=False,
            **OPTIONS,
        )
        if estimate:
            found.append(
                {
                    "covers": estimate.low <= alpha <= estimate.high,
                    "width": estimate.high - estimate.low,
                }
            )
    return pd.DataFrame(found).mean()


def figures(
    score: np.ndarray, right: np.ndarray, weight: np.ndarray | None = None
) -> dict[str, float]:
    weight = np.ones(len(score)) if weight is None else weight
    levels = pd.DataFrame({"size": weight, "sum": weight * right}).groupby(score).sum()
    n, y = levels["size"][::-1], levels["sum"][::-1]
    gaps = (y - n * n.index).groupby(np.minimum(n.index, 0.9)).sum()
    return {
        "auroc": roc_auc_score(right, score, sample_weight=weight)
        if 0 < right.mean() < 1
        else np.nan,
        "aurc": (n * (1 - y.cumsum() / n.cumsum())).sum() / n.sum(),
        "ece": gaps.abs().sum() / n.sum(),
    }


def ranking_coverage(n_clusters: int, size: int, overconfidence: float, n_runs: int) -> pd.Series:
    rng = np.random.default_rng(0)

    def draw(n: int) -> tuple[np.ndarray, np.ndarray]:
        score = rng.choice(SCORES, n * size)
        return score, 1.0 * (shared_noise(n, size, rng) < score - overconfidence)

    truth = figures(*draw(2_000_000 // size))

    def run() -> dict[str, bool]:
        score, right = draw(n_clusters)
        cells = SimpleNamespace(
            cluster=np.repeat(np.arange(n_clusters), size) % 200,
            threshold=score,
            bucket=np.minimum(score, 0.9),
            label_weight=np.ones_like(score),
            n_items=np.ones_like(score),
            n_correct=right,
            n_undecided=np.zeros_like(score),
            score_total=score,
        )
        errors = vars(ranking_errors(cells, **OPTIONS))
        return {
            name: -errors[name].below <= truth[name] - value <= errors[name].above
            for name, value in figures(score, right).items()
            if errors[name]
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def main(n_runs: int) -> None:
    designs = ((50, 1), (200, 1), (20, 6), (100, 6))
    for title, measure, cells in (
        (
            "Alpha (clusters, size, share of the rare label, alpha)",
            alpha_coverage,
            itertools.product((0.5, 0.1, 0.02), (0.4, 0.8)),
        ),
        ("Rankings (clusters, size, overconfidence)", ranking_coverage, [(0,), (0.15,)]),
    ):
        table = pd.DataFrame(
            {
                (*design, *cell): measure(*design, *cell, n_runs)
                for cell, design in itertools.product(cells, designs)
            }
        )
        print(f"\n{title}; {n_runs} runs a cell\n{table.T.round(3).to_string()}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
