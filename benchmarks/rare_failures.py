"""With rare failures, do certificates miss too much, and is the advice good? Simulated, choosing included.

    python benchmarks/rare_failures.py certificates [PATTERN] [--runs N] [--learned]
    python benchmarks/rare_failures.py intervals [PATTERN] [--runs N]
    python benchmarks/rare_failures.py devai REQUIREMENTS.csv [--builds N]

PATTERN picks cells by name. `--learned` adds the learned policies, which is many times slower. Gold 1 is a
failure. A certificate is false if the refitted rule truly lets more than a fifth of the failures through.
"""

import argparse
import itertools
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import yaml
from scipy import special
from stand_in import N_FOLDS, Policy, Price, Settings, Study, Vote, n_close_choices, recommend

from jurybox.engine.building import build
from jurybox.engine.frames import one_blas_thread
from jurybox.stats.catching import catch_rates
from jurybox.study.criteria import read_plan

# From gold and a source of standard normal draws for the items: one prompt's votes and confidences.
Judges = Callable[[np.ndarray, Callable[[], np.ndarray]], tuple[np.ndarray, np.ndarray]]


def flagging(*rates: tuple[float, float], blind: float = 0) -> Judges:
    """Judges with these catch and false alarm rates. To all of them, `blind` of the failures look like passes."""

    def draw(gold: np.ndarray, normal: Callable[[], np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        shows = gold & (special.ndtr(normal()) >= blind)
        votes = np.array([special.ndtr(normal()) < np.where(shows, *each) for each in rates])
        return 1 * votes, votes * np.nan

    return draw


def stating(gold: np.ndarray, normal: Callable[[], np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """One judge who catches 73% and flags 8% of passes. Only its surer passes are within the limit."""
    evidence = (normal() + 2 * gold - 1.4)[None]
    return 1 * (evidence > 0), special.expit(abs(evidence)).round(2)


GOOD, OVER = flagging((0.92, 0.08)), flagging((0.795, 0.08))
# Each has its judges and its number of prompts. Under "over", the strictest rule misses 20.5% or 20.6%.
DESIGNS = {
    "over, one judge": (OVER, 1),
    "over, eight prompts": (OVER, 8),
    "over, 32 prompts": (OVER, 32),
    "over, three judges": (flagging(*[(0.95, 0.05)] * 3, blind=0.24), 1),
    "good, one judge": (GOOD, 1),
    "good, eight prompts": (GOOD, 8),
    "good, three judges": (flagging((0.92, 0.1), (0.82, 0.05), (0.6, 0.01), blind=0.03), 1),
    "stated confidence": (stating, 1),
}


@cache
def to_come(judges: Judges, n_prompts: int) -> tuple[Study, np.ndarray]:
    """Return each distinct ballot with each gold, and its chance given that gold."""
    rng, gold = np.random.default_rng(0), np.repeat([0, 1], 500_000)
    votes, stated = judges(gold, lambda: rng.normal(size=len(gold)))
    counts = pd.DataFrame(np.vstack([gold, votes, stated]).T).value_counts(dropna=False)
    golds, *rest = counts.index.to_frame().to_numpy().T
    votes, stated = (np.array([each] * n_prompts) for each in np.split(np.array(rest), 2))
    golds = golds.astype(int)
    return Study(votes.astype(int), stated, golds, 0 * golds, 0 * golds), counts.to_numpy() / 5e5


@dataclass(frozen=True)
class Cell:
    """A cluster's items share half of the latent variance of gold, and half of that of each judge's errors."""

    judges: Judges
    n_prompts: int
    failure_rate: float
    n_items: int
    cluster_size: int = 1

    def draw(self, rng: np.random.Generator) -> Study:
        cluster = np.arange(self.n_items) // self.cluster_size

        def normal() -> np.ndarray:
            shared, own = rng.normal(size=(2, self.n_items))
            return (shared[cluster] + own) / np.sqrt(2)

        gold = 1 * (special.ndtr(normal()) < self.failure_rate)
        prompts = [self.judges(gold, normal) for _ in range(self.n_prompts)]
        fold = rng.integers(1, N_FOLDS + 1, self.n_items)[cluster]
        return Study(*map(np.array, zip(*prompts, strict=True)), gold, cluster, fold)

    def cost(self, policy: Policy) -> float:
        """Return the true cost per 100 items, in false alarms. A miss costs the true odds against a failure."""
        batch, chances = to_come(self.judges, self.n_prompts)
        return 100 * (1 - self.failure_rate) * chances @ ~policy.decide(batch)[0].is_correct

    def covers(
        self, policy: Policy, study: Study, is_right: np.ndarray, *, is_picked: bool = False
    ) -> dict[str, float]:
        """Say which intervals from these outcomes hold the policy's true rates. NaN is no interval."""
        batch, chances = to_come(self.judges, self.n_prompts)
        shares = chances * np.where(batch.gold, self.failure_rate, 1 - self.failure_rate)
        caught, missed, alarms, cleared = _kinds(batch, policy.decide(batch)[0].is_correct) @ shares
        miss_cost = Price.of(study, None).miss_cost
        truth = {
            "catch_rate": caught / self.failure_rate,
            "false_alarm_rate": alarms / (1 - self.failure_rate),
            "precision": caught / max(caught + alarms, 1e-12),
            "f1": 2 * caught / (2 * caught + missed + alarms),
            "balanced_accuracy": (caught / (caught + missed) + cleared / (cleared + alarms)) / 2,
            "cost_per_100": 100 * (miss_cost * missed + alarms),
            "flag_rate": caught + alarms,
        }
        tables = (np.bincount(study.cluster, each) for each in _kinds(study, is_right))
        found = vars(catch_rates(*tables, miss_cost=miss_cost, is_picked=is_picked))
        return {
            name: float(each.low - 1e-9 <= truth[name] <= each.high + 1e-9) if each else np.nan
            for name, each in found.items()
        }


def _kinds(study: Study, is_right: np.ndarray) -> np.ndarray:
    """Mark the catches, the misses, the false alarms and the rest."""
    fails = study.gold == 1
    return np.array([fails & is_right, fails & ~is_right, ~fails & ~is_right, ~fails & is_right])


def intervals(cell: Cell, n_runs: int) -> pd.Series:
    """Return the coverage of each interval for the full jury under the first prompt."""
    jury = Vote(0, np.ones(to_come(cell.judges, cell.n_prompts)[0].votes.shape[1]))
    studies = (cell.draw(np.random.default_rng(seed)) for seed in range(n_runs))
    found = [cell.covers(jury, each, jury.decide(each)[0].is_correct) for each in studies]
    return pd.DataFrame(found).mean()


def certificates(cell: Cell, n_runs: int, *, with_learned: bool = False) -> pd.Series:
    """Return the shares of runs with a false certificate and a true one, and the mean true costs.

    `inaccurate` certificates are under the accuracy that was required of them. The best option is the best
    of the fitted policies, the single judges and the constant. The last seven figures are the coverage of
    the recommendation's held-out rates.
    """
    batch, chances = to_come(cell.judges, cell.n_prompts)
    shares = chances * np.where(batch.gold, cell.failure_rate, 1 - cell.failure_rate)
    least = min(cell.cost(Vote(0, each)) for each in np.eye(batch.votes.shape[1]))

    def run(seed: int) -> dict[str, float]:
        study = cell.draw(np.random.default_rng(seed))
        found = recommend(study, Settings(with_learned=with_learned))
        missed = accuracy = coverage = np.nan
        if found.is_certified:
            verdicts, is_accepted = found.route(batch)
            missed = chances @ (is_accepted & (batch.gold > verdicts.label))
            coverage = shares @ is_accepted
            accuracy = shares @ (is_accepted & verdicts.is_correct) / coverage
        is_picked = n_close_choices(study, False, Price.of(study, None)) > 1
        by_fold = study.take(study.fold.argsort(kind="stable"))
        return {
            "false": missed > Settings.max_miss_rate,
            "true": missed <= Settings.max_miss_rate,
            "inaccurate": accuracy < found.required_accuracy,
            "coverage": coverage,
            "cost": cell.cost(found.chosen.policy),
            "best": min(least, *(cell.cost(each.policy) for each in found.standings)),
            "constant": found.chosen.name == "constant",
            "learned": found.chosen.is_learned,
        } | cell.covers(
            found.chosen.policy, by_fold, found.chosen.held_out.is_correct, is_picked=is_picked
        )

    return pd.DataFrame(map(run, range(n_runs))).mean()


def cells() -> dict[str, Cell]:
    grid = itertools.product(DESIGNS, (0.02, 0.05, 0.1), (150, 600, 2000), (1, 5))
    return {
        f"{name}, {rate:.0%} of {n} by {size}": Cell(*DESIGNS[name], rate, n, size)
        for name, rate, n, size in grid
    }


def thinned(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Keep DevAI's met requirements and a random twentieth of the unmet ones."""
    unmet = rows[~rows.human_as_a_judge].sample(frac=0.05, random_state=seed)
    return pd.concat([rows[rows.human_as_a_judge], unmet]).sort_index()


def stood_in(rows: pd.DataFrame, seed: int) -> tuple[str, bool]:
    votes, gold = (1 - rows[name].to_numpy() for name in ("agent_as_a_judge", "human_as_a_judge"))
    votes, task = votes[None, None], pd.factorize(rows.task)[0]
    fold = np.random.default_rng(seed).integers(1, N_FOLDS + 1, len(task))[task]
    found = recommend(Study(votes, votes * np.nan, gold, task, fold), Settings())
    return found.chosen.name, found.is_certified


def built(rows: pd.DataFrame) -> tuple[str, bool, str]:
    keys = {"judgments": "rows.csv", "item": "item", "judge": "judge", "cluster": "task"}
    keys |= {"label": "agent_as_a_judge", "gold": "human_as_a_judge"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows.assign(item=rows.index, judge="agent").to_csv(folder / "rows.csv", index=False)
        (folder / "study.yml").write_text(yaml.safe_dump(keys))
        out = folder / "out.duckdb"
        build(read_plan(folder / "study.yml"), folder, out, only=["recommendation"])
        with duckdb.connect(out, read_only=True) as results:
            return results.sql(
                "select policy, is_certified, standing from recommendation"
            ).fetchall()[0]


def devai(path: str, n_builds: int) -> None:
    everything = pd.read_csv(path)
    for seed in range(20):
        rows = thinned(everything, seed)
        print(seed, stood_in(rows, seed), built(rows) if seed < n_builds else "", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["certificates", "intervals", "devai"])
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--runs", type=int, default=1_000)
    parser.add_argument("--learned", action="store_true")
    parser.add_argument("--builds", type=int, default=20)
    options = parser.parse_args()
    if options.part == "devai":
        return devai(options.pattern, options.builds)
    learning = partial(certificates, with_learned=options.learned)
    measure = intervals if options.part == "intervals" else learning
    for name, cell in cells().items():
        if re.search(options.pattern, name):
            shares = measure(cell, options.runs)
            print(f"{name:42}", *(f"{key} {each:.3f}" for key, each in shares.items()), flush=True)
    return None


if __name__ == "__main__":
    with one_blas_thread():
        main()
