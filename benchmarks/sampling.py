"""What does favouring some items gain over a plain draw of as many labels? Simulated, with a known truth.

python benchmarks/sampling.py [RUNS]

An item's chance is in proportion to 1 + (odds - 1) x its interest, as in the mart `unlabelled_items`.
`jurybox sample` takes odds of 3 for the catch rate, and 2 for a choice or a certificate.
"""

import itertools
import sys
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import special

from jurybox.stats.catching import catch_rates
from jurybox.stats.rates import ClusterSums, Estimate, heaviest, rate_interval
from jurybox.stats.sampling import systematic_draw

N_ITEMS, FAILURES, ODDS = 3_000, 0.07, (1, 2, 3, 4, 6)
# How many judges, and the shares of the failures and of the other items that each flags.
PANELS = ((1, 0.55, 0.02), (1, 0.8, 0.05), (1, 0.92, 0.05), (3, 0.6, 0.03), (5, 0.8, 0.05))
SHARED = 0.4


def noise(n_judges: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return normal errors, which an item's judges share in part, and a cluster's items too."""
    cluster = np.repeat(rng.normal(size=(N_ITEMS // size, 1)), size, axis=0)
    item = np.sqrt(0.5) * (cluster + rng.normal(size=(N_ITEMS, 1)))
    return np.sqrt(SHARED) * item + np.sqrt(1 - SHARED) * rng.normal(size=(N_ITEMS, n_judges))


def share_of_majority(n_judges: int, rate: float) -> float:
    """Return how often most judges flag an item that each flags at `rate`."""
    common, masses = special.roots_hermitenorm(60)
    each = special.ndtr((special.ndtri(rate) - np.sqrt(SHARED) * common) / np.sqrt(1 - SHARED))
    return float(np.average(special.bdtrc(n_judges // 2, n_judges, each), weights=masses))


def drawn(interest: np.ndarray, odds: float, n: int, rng: np.random.Generator) -> np.ndarray:
    """Return each item's weight, with a mean of 1 among those drawn."""
    chances = 1 + (odds - 1) * interest
    order = np.argsort(chances + 1e-6 * rng.random(N_ITEMS))
    taken = order[systematic_draw(chances[order] * n / chances.sum(), rng.random())]
    weights = np.zeros(N_ITEMS)
    weights[taken] = 1 / chances[taken] / (1 / chances[taken]).mean()
    return weights


def scored(name: str, found: Estimate | None, truth: float) -> dict[str, float]:
    if found is None:
        return {}
    return {
        f"{name} width": found.high - found.low,
        f"{name} covered": found.low <= truth <= found.high,
        f"{name} error": abs(found.value - truth),
    }


def catching(panel: tuple, n: int, size: int, rng: np.random.Generator) -> list[dict[str, float]]:
    """The majority's catch rate and precision."""
    n_judges, *rates = panel
    fails = noise(1, size, rng)[:, 0] < special.ndtri(FAILURES)
    flags = noise(n_judges, size, rng) < np.where(fails, *special.ndtri(rates))[:, None]
    interest, rows = flags.mean(axis=1), []
    caught, alarmed = (share_of_majority(n_judges, rate) for rate in rates)
    precision = FAILURES * caught / (FAILURES * caught + (1 - FAILURES) * alarmed)
    kind = 2 * ~fails + (interest < 0.5)
    for odds in ODDS:
        w = drawn(interest, odds, n, rng)
        tables = np.bincount(np.arange(N_ITEMS) // size * 4 + kind, w, 4 * N_ITEMS // size)
        tables = tables.reshape(-1, 4)[tables.reshape(-1, 4).any(axis=1)]
        found = catch_rates(*tables.T, miss_cost=1, heaviest=heaviest(w[w > 0]))
        rows.append(
            {"failures": fails[w > 0].sum()}
            | scored("catch", found.catch_rate, caught)
            | scored("precision", found.precision, precision)
        )
    return rows


def accuracy(name: str, is_right: np.ndarray, w: np.ndarray, truth: float) -> dict[str, float]:
    sums = ClusterSums.of(w[w > 0], (w * is_right)[w > 0], 1, heaviest(w[w > 0]))
    return scored(name, rate_interval(sums), truth)


def choosing(n_judges: int, n: int, rng: np.random.Generator) -> list[dict[str, float]]:
    """The gap between two of the judges, who are all 85% right, and one's own accuracy."""
    is_right, rows = noise(n_judges, 1, rng) < special.ndtri(0.85), []
    share = is_right.mean(axis=1)
    for odds in ODDS:
        w = drawn(2 * np.sqrt(share * (1 - share)), odds, n, rng)
        gap = np.average(1.0 * is_right[:, 0] - is_right[:, 1], weights=w)
        rows.append({"gap error": abs(gap)} | accuracy("accuracy", is_right[:, 0], w, 0.85))
    return rows


def certifying(share: float, n: int, rng: np.random.Generator) -> list[dict[str, float]]:
    """The accuracy of the surest `share` of the verdicts, which is 94%, and of all. The rest are 75% right."""
    is_sure, rows = rng.random(N_ITEMS) < share, []
    is_right = rng.random(N_ITEMS) < np.where(is_sure, 0.94, 0.75)
    for odds in ODDS:
        w = drawn(1.0 * is_sure, odds, n, rng)
        sure = ClusterSums.of(
            w[is_sure], (w * is_right)[is_sure], 1, heaviest(w[is_sure & (w > 0)])
        )
        rows.append(
            scored("sure", rate_interval(sure), 0.94)
            | accuracy("accuracy", is_right, w, 0.75 + 0.19 * share)
        )
    return rows


def table(run: Callable[..., list[dict[str, float]]], cells: list[tuple], n_runs: int) -> None:
    """Print each cell's means, with widths and errors as multiples of the plain draw's."""
    found = {}
    for cell in cells:
        rng = np.random.default_rng(list(repr(cell).encode()))
        rows = pd.DataFrame([row for _ in range(n_runs) for row in run(*cell, rng)])
        means = rows.astype(float).groupby(np.tile(ODDS, n_runs)).mean()
        relative = means.filter(regex="width|error").columns
        means[relative] /= means.loc[1, relative]
        found[str(cell)] = means
    rows = pd.concat(found, names=["cell", "odds"])
    ranges = rows.groupby("odds").agg(["min", "mean", "max"]).T.unstack()
    print(f"\n{run.__name__}; {n_runs} runs a cell\n{rows.round(3).to_string()}")
    print(f"\nOver the cells\n{ranges.round(3).to_string()}", flush=True)


def main(n_runs: int) -> None:
    table(catching, list(itertools.product(PANELS, (150, 500), (1, 5))), n_runs)
    table(choosing, list(itertools.product((2, 5), (150, 500))), n_runs)
    table(certifying, list(itertools.product((0.3, 0.6), (150, 500))), n_runs)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000)
