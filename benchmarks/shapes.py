"""Do the tests and intervals for raters, scores and pairs hold? Simulated, with a known truth.

python benchmarks/shapes.py [RUNS]
"""

import itertools
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import stats

from jurybox.stats import ClusterSums, rate_interval
from jurybox.stats.agreement import interval_alpha
from jurybox.stats.correlation import correlation_difference, score_agreement
from jurybox.stats.parity import alternative_annotator_test


def noise(n_clusters: int, size: int, n_series: int, rng: np.random.Generator) -> np.ndarray:
    """Return standard normal series in which a cluster's items share 30% of the variance."""
    shared, own = (
        rng.normal(size=(n_series, n_clusters, 1)),
        rng.normal(size=(n_series, n_clusters, size)),
    )
    return (np.sqrt(0.3) * shared + np.sqrt(0.7) * own).reshape(n_series, -1)


def replaceable(n_clusters: int, size: int, judge_accuracy: float, n_runs: int) -> pd.Series:
    """Three raters are each 85% right on two labels. The judge fails whole clusters at a time."""
    rng = np.random.default_rng(0)

    def run() -> dict[str, bool]:
        people = rng.random((3, n_clusters, size)) < 0.85
        judge = rng.random((n_clusters, 1)) < judge_accuracy
        others = people.sum(axis=0) - people
        theirs, its = (np.where(answer, others, 2 - others) for answer in (people, judge))
        contests = SimpleNamespace(
            rater_key=np.repeat(range(3), n_clusters),
            n_items=np.full(3 * n_clusters, float(size)),
            size=np.full(3 * n_clusters, float(size)),
            n_won=(its >= theirs).sum(axis=2).ravel(),
            n_lost=(theirs >= its).sum(axis=2).ravel(),
            n_alike=np.ones(3 * n_clusters),
        )
        return {
            "replaceable": alternative_annotator_test(contests, margin=0.1, level=0.95).winning_rate
            >= 0.5
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def score_coverage(
    n_clusters: int, size: int, spread: float, step: float, n_runs: int
) -> pd.Series:
    """Two judges and three raters score from 1 to 5, in multiples of `step`."""
    rng = np.random.default_rng(0)

    def draw(n: int) -> np.ndarray:
        truth, *errors = noise(n, size, 6, rng)
        scores = 3 + truth + np.array([spread, 1.3 * spread, 0.7, 0.7, 0.7])[:, None] * errors
        return (scores / step).round().clip(1 / step, 5 / step) * step

    a, b, *people = draw(300_000 // size)
    gold = np.mean(people, axis=0)
    truth = {
        "pearson": stats.pearsonr(a, gold).statistic,
        "spearman": stats.spearmanr(a, gold).statistic,
        "kendall": stats.kendalltau(a, gold).statistic,
        "mean_error": np.mean(a - gold),
        "mean_absolute_error": np.mean(abs(a - gold)),
        "difference": stats.pearsonr(b, gold).statistic - stats.pearsonr(a, gold).statistic,
        "raters' alpha": stats.pearsonr(*people[:2]).statistic,
    }
    cluster = np.repeat(np.arange(n_clusters), size)

    def run() -> dict[str, bool]:
        a, b, *people = draw(n_clusters)
        g, ones, squares = np.mean(people, axis=0), np.ones(len(a)), np.square(people).sum(axis=0)
        found = vars(
            score_agreement(
                SimpleNamespace(cluster=cluster, score=a, gold=g, label_weight=ones, n_items=ones),
                level=0.95,
            )
        )
        terms = {
            "n": ones,
            "a": a,
            "b": b,
            "g": g,
            "aa": a * a,
            "bb": b * b,
            "gg": g * g,
            "ag": a * g,
            "bg": b * g,
        }
        sums = SimpleNamespace(**{name: np.bincount(cluster, term) for name, term in terms.items()})
        spreads = (3 * ones, 3 * g, squares, 3 * squares - 9 * g * g)
        found = found | {
            "difference": correlation_difference(sums, level=0.95).difference,
            "raters' alpha": interval_alpha(
                *(np.bincount(cluster, each) for each in spreads), level=0.95
            ),
        }
        return {name: found[name].low <= value <= found[name].high for name, value in truth.items()}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def rate_coverage(n_clusters: int, size: int, lean: float, n_runs: int) -> pd.Series:
    """A judge that leans to the first slot sees each pair both ways, and three raters give it a label."""
    rng = np.random.default_rng(0)

    def draw(n: int) -> dict[str, tuple[int, np.ndarray]]:
        lead, *errors = noise(n, size, 6, rng)
        first, second = 2 * lead + lean + errors[0] > 0, -2 * lead + lean + errors[1] > 0
        own, *others = 2 * lead + np.array(errors[2:]) > 0
        counts = {
            "first_rate": (2, 1.0 * first + second),
            "flip_rate": (1, first == second),
            "agreement with raters": (1, np.mean(own == np.array(others), axis=0)),
        }
        return {
            name: (each * size, values.reshape(n, size).sum(axis=1))
            for name, (each, values) in counts.items()
        }

    truth = {name: totals.mean() / m for name, (m, totals) in draw(300_000 // size).items()}

    def run() -> dict[str, bool]:
        found = {
            name: rate_interval(ClusterSums.of(*each)) for name, each in draw(n_clusters).items()
        }
        return {name: found[name].low <= value <= found[name].high for name, value in truth.items()}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def main(n_runs: int) -> None:
    designs = ((50, 1), (200, 1), (20, 6), (100, 6))
    for title, measure, cells in (
        (
            "Called replaceable (clusters, size, the judge's accuracy)",
            replaceable,
            [(0.7,), (0.85,)],
        ),
        (
            "Coverage (clusters, size, noise, step)",
            score_coverage,
            [(0.4, 1), (1.5, 1), (0.8, 0.01)],
        ),
        ("Coverage (clusters, size, lean)", rate_coverage, [(0,), (2,)]),
    ):
        rows = {
            (*design, *cell): measure(*design, *cell, n_runs)
            for cell, design in itertools.product(cells, designs)
        }
        print(
            f"\n{title}; {n_runs} runs a cell\n{pd.DataFrame(rows).T.round(3).to_string()}",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
