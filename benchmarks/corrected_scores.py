"""Do scores corrected by a few labels cover, and are they narrower? Simulated, with a known truth.

python benchmarks/corrected_scores.py [RUNS [rates|means|widths]]

To see ppi_py beside them, `pip install --target FOLDER ppi-python` and set PYTHONPATH to FOLDER.
"""

import itertools
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special
from stand_in import N_FOLDS

from jurybox.stats.corrected import CorrectedScore, corrected_difference, corrected_score
from jurybox.stats.difference import Difference
from jurybox.stats.predictor import cross_fitted
from jurybox.stats.rates import Estimate
from jurybox.stats.sampling import systematic_draw

try:
    from ppi_py import ppi_mean_ci
except ImportError:
    ppi_mean_ci = None

SIZE = 5
# The shares of the scores 1 to 5.
SCALES = {"even": (0.1, 0.2, 0.4, 0.2, 0.1), "skewed": (0.02, 0.03, 0.05, 0.15, 0.75)}
# How often a judge is right on passes and on fails, and the noise of its scores from 1 to 5.
JUDGES = {"strong": (0.995, 0.95, 0.35), "weak": (0.85, 0.6, 1.2), "useless": (0.7, 0.3, None)}
FAIR = (0.95, 0.8, 0.7)
DESIGNS = ("unclustered", "by item", "by cluster", "unequal")


@dataclass
class World:
    """Gold and weights have a row for each system, and `features` one more axis, for the judges."""

    gold: np.ndarray
    features: np.ndarray
    clusters: np.ndarray
    truth: np.ndarray
    is_rate: bool

    def predicted(self, weights: np.ndarray) -> np.ndarray:
        n_systems, n_items = self.gold.shape
        return cross_fitted(
            self.features.reshape(self.gold.size, -1),
            np.where(weights > 0, self.gold, np.nan).ravel(),
            np.tile(self.clusters % N_FOLDS, n_systems),
            np.repeat(np.arange(n_systems), n_items),
        ).reshape(self.gold.shape)

    def scores(self, weights: np.ndarray) -> list[CorrectedScore]:
        """Correct each system's score with the labels whose weights are above 0."""
        return [
            corrected_score(
                np.where(w > 0, gold, np.nan),
                predicted,
                clusters=self.clusters,
                probabilities=1 / np.where(w > 0, w, 1),
                is_rate=self.is_rate,
            )
            for gold, predicted, w in zip(self.gold, self.predicted(weights), weights, strict=True)
        ]


def simulate(
    outcomes: tuple[float | str, ...],
    judge: str,
    n_items: int,
    rng: np.random.Generator,
    *,
    size: int = 1,
    n_judges: int = 1,
    shared: float = 0.3,
) -> World:
    """Each system has a pass rate or the name of a scale, and all of them answer the same items.

    A cluster has `shared` of the latent variance of gold and of the judge's error, across systems too.
    A weak judge fails to answer 3% of the time, and favours each system more than the one before.
    """
    clusters = np.arange(n_items) // size

    def noise(n: int) -> np.ndarray:
        common = rng.normal(size=(clusters[-1] + 1, n))[clusters]
        own = rng.normal(size=(len(outcomes), n_items, n))
        return np.sqrt(shared) * common + np.sqrt(1 - shared) * own

    quality, error, is_rate = noise(1), noise(n_judges), outcomes[0] not in SCALES
    on_passes, on_fails, spread = JUDGES.get(judge, FAIR)
    if judge == "weak":
        error += 0.3 * np.arange(len(outcomes))[:, None, None]
    if is_rate:
        truth = np.array(outcomes)
        gold = quality < special.ndtri(truth)[:, None, None]
        features = error > np.where(gold, -special.ndtri(on_passes), special.ndtri(on_fails))
    else:
        shares = np.array([SCALES[name] for name in outcomes])
        truth, cuts = shares @ np.arange(1, 6), special.ndtri(shares.cumsum(axis=1)[:, :-1])
        gold = 1 + np.array([np.searchsorted(*each) for each in zip(cuts, quality, strict=True)])
        features = (gold + 0.2 + spread * error if spread else 3.5 + error).round().clip(1, 5)
    features = features.astype(float)
    if judge == "weak":
        features[rng.random(features.shape) < 0.03] = np.nan
    return World(gold[..., 0].astype(float), features, clusters, truth, is_rate)


def draw(world: World, design: str, n_labels: int, rng: np.random.Generator) -> np.ndarray:
    """Return the labels' weights. `unequal` is three times as likely to take what the judge marked down."""
    n_items, weights = world.gold.shape[1], np.zeros(world.gold.shape)
    if design == "by cluster":
        taken = rng.choice(n_items // SIZE, n_labels // SIZE, replace=False)
        return weights + np.isin(world.clusters, taken)
    for own, judged in zip(weights, world.features[..., 0], strict=True):
        order = rng.permutation(n_items)
        chances = 1 + 2.0 * (design == "unequal") * (judged[order] < np.nanmean(judged))
        chances *= n_labels / chances.sum()
        taken = systematic_draw(chances, rng.random())
        own[order[taken]] = 1 / chances[taken]
    return weights


def covers(found: Estimate | Difference, truth: float) -> bool:
    return found.low <= truth <= found.high


def width(found: Estimate | Difference) -> float:
    return found.high - found.low


def summary(world: World, scores: list[CorrectedScore]) -> dict[str, float]:
    """Return the coverage and width of the systems' scores, and of their labels alone."""
    rows = [
        (covers(s.score, truth), covers(s.gold_only, truth), width(s.score), width(s.gold_only))
        for s, truth in zip(scores, world.truth, strict=True)
    ]
    return dict(zip(("score", "alone", "width", "width alone"), np.mean(rows, axis=0), strict=True))


def averaged(run: Callable[[], dict[str, float]], n_runs: int) -> pd.Series:
    means = pd.DataFrame([run() for _ in range(n_runs)]).mean()
    if "width alone" in means:
        means["ratio"] = means["width"] / means.pop("width alone")
    return means


def coverage(
    outcomes: tuple[float | str, ...], design: str, n_labels: int, judge: str, n_runs: int
) -> pd.Series:
    """Two systems answer 1,000 items. Where they are equal, `rejected` is the false alarm rate."""
    rng = np.random.default_rng(list(repr((outcomes, design, n_labels, judge)).encode()))

    def run() -> dict[str, float]:
        world = simulate(outcomes, judge, 1_000, rng, size=1 if design == "unclustered" else SIZE)
        weights = draw(world, design, n_labels, rng)
        scores = world.scores(weights)
        difference = corrected_difference(*scores)
        row = summary(world, scores) | {"difference": covers(difference, np.diff(world.truth)[0])}
        if outcomes[0] == outcomes[1]:
            row["rejected"] = difference.p_value < 0.05
        if ppi_mean_ci:
            row["ppi_py"] = covers(rival(world, weights[0]), world.truth[0])
        return row

    return averaged(run, n_runs)


def rival(world: World, w: np.ndarray) -> Estimate:
    """Return ppi_py's interval for the first system, given the labels' weights and the judge's answers."""
    judged, has = world.features[0, :, 0], w > 0
    judged = np.nan_to_num(judged, nan=np.nanmean(judged))
    # It wants the unlabelled items apart, and unequal chances leave them unequal too.
    chances = np.where(judged < judged.mean() - 1e-9, 3, 1)
    left = 1 / (1 - has.sum() * chances / chances.sum())
    weights = {"w": w[has], "w_unlabeled": left[~has]} if np.ptp(w[has]) > 1e-9 else {}
    low, high = ppi_mean_ci(world.gold[0, has], judged[has], judged[~has], alpha=0.05, **weights)
    return Estimate(np.nan, low.item(), high.item())


def widths(
    judge: str, n_judges: int, n_items: int, n_labels: int, rate: float, n_runs: int
) -> pd.Series:
    """One system alone, so that no other's labels help to fit the judges."""
    rng = np.random.default_rng(list(repr((judge, n_judges, n_items, n_labels, rate)).encode()))

    def run() -> dict[str, float]:
        world = simulate((rate,), judge, n_items, rng, n_judges=n_judges)
        return summary(world, world.scores(draw(world, "unclustered", n_labels, rng)))

    return averaged(run, n_runs)


def table(
    measure: Callable[..., pd.Series], names: str, cells: list[tuple], n_runs: int
) -> pd.DataFrame:
    rows = pd.DataFrame([measure(*cell, n_runs) for cell in cells])
    rows.index = pd.MultiIndex.from_tuples([tuple(map(str, c)) for c in cells], names=names.split())
    print(f"\n{measure.__name__}; {n_runs} runs a cell\n{rows.round(3).to_string()}", flush=True)
    return rows


def main(n_runs: int, parts: list[str]) -> None:
    for part, outcomes in (
        ("rates", [(0.5, 0.5), (0.8, 0.9), (0.95, 0.95)]),
        ("means", [("skewed", "even"), ("skewed", "skewed")]),
    ):
        if part in parts:
            cells = list(itertools.product(outcomes, DESIGNS, (50, 100, 300), JUDGES))
            rows = table(coverage, "outcomes design labels judge", cells, n_runs)
            worst = dict.fromkeys(rows.columns.drop("width"), "min")
            worst |= {"rejected": "max", "ratio": "mean"}
            for by in ("design", "labels", "judge"):
                print(
                    f"\nThe worst cell, and the mean ratio\n{rows.groupby(by).agg(worst).round(3)}"
                )
    if "widths" in parts:
        rates = (0.5, 0.7, 0.8, 0.9, 0.95)
        cells = [
            *itertools.product(["strong"], [1], [1_000, 3_000], [300], rates),
            *itertools.product(["strong"], [1], [10_000], [50, 100], [0.5, 0.95]),
            *itertools.product(["useless"], [1, 20], [1_000], [50, 300], [0.5, 0.95]),
        ]
        table(widths, "judge judges items labels rate", cells, n_runs)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000, sys.argv[2:] or ["rates", "means", "widths"])
