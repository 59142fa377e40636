"""Do the intervals of figures other than rates cover when labels are uneven? Simulated, with a known truth.

python benchmarks/weighted_figures.py [RUNS]

The tenth of the items on which two judges differ most, or are least sure, gets a given share of the labels.
"""

import itertools
import sys
from collections.abc import Callable
from types import SimpleNamespace

import numpy as np
import pandas as pd
from diagnostics_coverage import OPTIONS, SCORES, figures, shared_noise
from scipy import stats
from shapes import noise

from jurybox.stats.agreement import alpha_among_judges, interval_alpha
from jurybox.stats.correlation import correlation_difference, score_agreement
from jurybox.stats.parity import alternative_annotator_test
from jurybox.stats.ranking import ranking_errors

N_ITEMS = 120_000
Run = Callable[[np.ndarray, np.ndarray, np.ndarray], dict[str, bool]]


def scores(size: int, rng: np.random.Generator) -> tuple[np.ndarray, Run]:
    """Two judges and three raters score from 1 to 5."""
    quality, *errors = noise(N_ITEMS // size, size, 6, rng)
    spreads = np.array([0.6, 0.8, 0.7, 0.7, 0.7])[:, None]
    first, second, *raters = (3 + quality + spreads * errors).round().clip(1, 5)
    gold, squares = np.mean(raters, axis=0), np.square(raters).sum(axis=0)
    truth = {
        "pearson": stats.pearsonr(first, gold).statistic,
        "spearman": stats.spearmanr(first, gold).statistic,
        "kendall": stats.kendalltau(first, gold).statistic,
        "mean_error": np.mean(first - gold),
        "mean_absolute_error": np.mean(abs(first - gold)),
        "difference": np.subtract(*np.corrcoef([gold, second, first])[0, 1:]),
        "interval alpha": stats.pearsonr(*raters[:2]).statistic,
    }

    def run(rows: np.ndarray, cluster: np.ndarray, w: np.ndarray) -> dict[str, bool]:
        a, b, g, gg, ones = first[rows], second[rows], gold[rows], squares[rows], np.ones(len(rows))
        cells = SimpleNamespace(cluster=cluster, score=a, gold=g, label_weight=w, n_items=ones)
        sides = {"n": ones, "a": a, "b": b, "g": g}
        sides |= {x + y: sides[x] * sides[y] for x, y in ("aa", "bb", "gg", "ag", "bg")}
        sums = SimpleNamespace(**{name: np.bincount(cluster, w * x) for name, x in sides.items()})
        rated = (np.bincount(cluster, w * x) for x in (3, 3 * g, gg, 3 * gg - 9 * g * g))
        found = vars(score_agreement(cells, level=0.95)) | {
            "difference": correlation_difference(sums, level=0.95).difference,
            "interval alpha": interval_alpha(*rated, level=0.95),
        }
        return {name: found[name].low <= value <= found[name].high for name, value in truth.items()}

    return abs(first - second), run


def rankings(size: int, rng: np.random.Generator) -> tuple[np.ndarray, Run]:
    """A calibrated judge is sure of most of its answers."""
    score = rng.choice(SCORES - 0.03, N_ITEMS, p=[0.05, 0.05, 0.1, 0.1, 0.2, 0.5])
    right = 1.0 * (shared_noise(N_ITEMS // size, size, rng) < score)
    truth = figures(score, right)

    def run(rows: np.ndarray, cluster: np.ndarray, w: np.ndarray) -> dict[str, bool]:
        own, ones = score[rows], np.ones(len(rows))
        cells = SimpleNamespace(
            cluster=cluster,
            threshold=own,
            bucket=np.minimum(own, 0.9),
            label_weight=w,
            n_items=ones,
            n_correct=right[rows],
            n_undecided=0 * ones,
            score_total=own,
        )
        errors = vars(ranking_errors(cells, **OPTIONS))
        return {
            name: -errors[name].below <= truth[name] - value <= errors[name].above
            for name, value in figures(own, right[rows], w).items()
            if errors[name]
        }

    return -score, run


def raters(size: int, rng: np.random.Generator) -> tuple[np.ndarray, Run]:
    """Three raters are 90% right on two labels, one of them rare. The judge trails them by just the margin."""
    fails = shared_noise(N_ITEMS // size, size, rng) < 0.1
    people = fails ^ (rng.random((3, N_ITEMS)) < 0.1)
    judge = fails ^ (shared_noise(N_ITEMS // size, size, rng) < 0.22)
    ones = people.sum(axis=0)
    pairs = np.array([(3 - ones) * (2 - ones), *[ones * (3 - ones)] * 2, ones * (ones - 1)]) / 2
    alpha = 1 - pairs[1].mean() / 3 / people.mean() / (1 - people.mean())
    theirs, its = (np.where(own, ones - people, 2 - ones + people) for own in (people, judge))
    margin = np.sign(theirs - its).mean()

    def run(rows: np.ndarray, cluster: np.ndarray, w: np.ndarray) -> dict[str, bool]:
        kind, item = np.nonzero(own := pairs[:, rows] * w)
        found = alpha_among_judges(
            *(cluster[item], kind // 2, kind % 2, own[kind, item]),
            judges_per_item=3,
            typical_weight=np.mean(w * w),
            ordered=False,
            **OPTIONS,
        )
        n, edges = cluster.max() + 1, its[:, rows] - theirs[:, rows]
        contests = SimpleNamespace(
            rater_key=np.repeat(range(3), n),
            n_items=np.tile(np.bincount(cluster), 3),
            size=np.tile(np.bincount(cluster, w), 3),
            n_won=np.ravel([np.bincount(cluster, w * (each >= 0)) for each in edges]),
            n_lost=np.ravel([np.bincount(cluster, w * (each <= 0)) for each in edges]),
            n_alike=np.ones(3 * n),
        )
        parity = alternative_annotator_test(contests, margin=margin, level=0.95)
        return {
            "alpha": found.low <= alpha <= found.high,
            "not replaceable": parity.winning_rate < 0.5,
        }

    return 1.0 * judge, run


def coverage(n_labels: int, size: int, favoured: float, n_runs: int) -> pd.Series:
    """Every favoured item of a pool of clusters is labelled, and the others by chance."""
    rng, found = np.random.default_rng(0), []
    for world in (scores, rankings, raters):
        doubt, run = world(size, rng)
        is_favoured = (doubt + rng.random(N_ITEMS) / 100).argsort().argsort() >= 0.9 * N_ITEMS
        odds = np.where(is_favoured, favoured / 0.1, (1 - favoured) / 0.9)
        chance, runs = odds / odds.max(), []
        for _ in range(n_runs):
            clusters = rng.integers(N_ITEMS // size, size=round(n_labels * odds.max() / size))
            pool = (clusters[:, None] * size + np.arange(size)).ravel()
            drawn = np.flatnonzero(rng.random(len(pool)) < chance[pool])
            cluster, w = np.unique(drawn // size, return_inverse=True)[1], 1 / chance[pool[drawn]]
            runs.append(run(pool[drawn], cluster % 200, w / w.mean()))
        found.append(pd.DataFrame(runs).mean())
    return pd.concat(found)


def main(n_runs: int) -> None:
    designs = itertools.product((100, 400), (1, 10), (0.1, 0.5, 0.8))
    table = pd.DataFrame({design: coverage(*design, n_runs) for design in designs})
    print(f"(labels, cluster size, share of labels in the favoured tenth); {n_runs} runs a cell")
    print(table.round(3).to_string())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
