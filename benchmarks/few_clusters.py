"""A corrected rate from few labelled clusters, beside GLIDE's clustered estimator. Simulated.

    pip install --no-deps --ignore-requires-python --target FOLDER glide-py==0.11.0
    PYTHONPATH=FOLDER python benchmarks/few_clusters.py [RUNS]

GLIDE asks for Python 3.12, but this estimator runs on 3.11 too. Both get the judge's own answers.
It takes no chances, and refuses labels that do not vary. It is scored on the runs that it answers.
"""

import itertools
import sys

import numpy as np
import pandas as pd
from corrected_scores import covers, simulate, width
from glide.estimators import ClusteredPPIMeanEstimator

from jurybox.stats import Estimate, corrected_score
from jurybox.stats.sampling import systematic_draw

RATES, JUDGES, N_CLUSTERS = (0.05, 0.5, 0.85, 0.95, 0.98), ("strong", "fair", "weak"), 200
# How many clusters are labelled, and how many times as likely are those that the judge marked down.
DRAWS = ((10, 1), (20, 1), (10, 3), (20, 3))


def glide(gold: np.ndarray, judged: np.ndarray, clusters: np.ndarray) -> Estimate | None:
    try:
        found = ClusteredPPIMeanEstimator().estimate(gold, judged, clusters).confidence_interval
    except (ValueError, OverflowError, ZeroDivisionError):
        return None
    return Estimate(found.mean, max(found.lower_bound, 0), min(found.upper_bound, 1))


def cell(shared: float, rate: float, judge: str, n_runs: int) -> pd.DataFrame:
    rng, rows = np.random.default_rng(list(repr((shared, rate, judge)).encode())), []
    for _ in range(n_runs):
        world = simulate((rate,), judge, 5 * N_CLUSTERS, rng, size=5, shared=shared)
        judged = np.nan_to_num(world.features[0, :, 0], nan=np.nanmean(world.features))
        is_low = np.bincount(world.clusters, judged - judged.mean()) < 0
        for n, odds in DRAWS:
            chances = np.where(is_low, odds, 1.0)
            chances *= n / chances.sum()
            taken = systematic_draw(chances, rng.random())[world.clusters]
            gold = np.where(taken, world.gold[0], np.nan)
            ours = corrected_score(
                gold,
                judged,
                clusters=world.clusters,
                probabilities=chances[world.clusters],
                is_rate=True,
            ).score
            row = {"clusters": n, "odds": odds, "covered": covers(ours, rate), "width": width(ours)}
            if odds == 1 and shared < 0.5:
                theirs = glide(gold, judged, world.clusters)
                row["refused"] = theirs is None
                if theirs:
                    row |= {"GLIDE": covers(theirs, rate), "a": width(ours), "b": width(theirs)}
            rows.append(row)
    means = pd.DataFrame(rows).astype(float).groupby(["clusters", "odds"]).mean()
    return means.assign(ratio=means.pop("a") / means.pop("b")) if "a" in means else means


def main(n_runs: int) -> None:
    cells = list(itertools.product((0.3, 0.8), RATES, JUDGES))
    rows = pd.concat(
        {each: cell(*each, n_runs) for each in cells}, names=["shared", "rate", "judge"]
    )
    print(rows.round(3).to_string())
    ranges = rows.groupby(["shared", "odds", "clusters"]).agg(["min", "max"])
    print(f"\nThe lowest and highest cell; {n_runs} runs in each\n{ranges.round(3).to_string()}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2_000)
