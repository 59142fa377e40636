"""How often is a rule certified that misses its target? Simulated, with a known truth, choosing included.

    python benchmarks/false_certificates.py [--runs N] [--plain] [PATTERN]

PATTERN picks cells by name. `--plain` leaves out the learned policies, which is many times quicker.
A certificate is false if the refitted rule's true accuracy on what it accepts is under the target. Every
simulated item comes with the true chance of each gold, so that accuracy is measured almost without noise.
"""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import special
from stand_in import N_FOLDS, Settings, Study, recommend

from jurybox.engine.frames import one_blas_thread

# From a generator and a number of items: votes and confidences, the likelier label, and its chance of being gold.
Judges = Callable[[np.random.Generator, int], tuple[np.ndarray, ...]]


def alike(accuracy: float, n_judges: int = 5) -> Judges:
    """The majority is right as often on a split ballot as on a unanimous one."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, ...]:
        votes = rng.integers(2, size=n) ^ (rng.random((1, n_judges, n)) < 0.2)
        return votes, votes * np.nan, 1 * (votes[0].mean(axis=0) > 0.5), np.full(n, accuracy)

    return draw


def independent(*accuracies: float) -> Judges:
    """Judges who err independently, so that a ballot's margin tells how sure it is."""
    rates = np.array(accuracies)

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, ...]:
        votes = rng.integers(2, size=n) ^ (rng.random((1, len(rates), n)) > rates[:, None])
        log_odds = special.logit(rates) @ (2 * votes[0] - 1)
        return votes, votes * np.nan, 1 * (log_odds > 0), special.expit(abs(log_odds))

    return draw


def stating(*accuracies: float, at: tuple[float, ...] = (0, 1)) -> Judges:
    """One judge, whose accuracy runs through `accuracies` as its stated confidence rises."""

    def draw(rng: np.random.Generator, n: int) -> tuple[np.ndarray, ...]:
        votes, rank = rng.integers(2, size=(1, 1, n)), rng.random(n)
        stated = (0.5 + rank / 2).round(2)[None, None]
        return votes, stated, votes[0, 0], np.interp(rank, at, accuracies)

    return draw


def capped(ceiling: float) -> Judges:
    """The surest three fifths of the verdicts are all as good as `ceiling`."""
    return stating(ceiling - 0.16, ceiling, at=(0, 0.4))


@dataclass(frozen=True)
class Cell:
    """`size` is that of every cluster, or the log-normal spread of sizes around it if `spread` is set.

    A cluster's items share `shared` of the latent variance that decides whether they are right, and
    `wholly_wrong` of the clusters are wrong throughout. Under each prompt, the judges err independently of
    the other prompts. With `latest`, the study has `time`, and that is the accuracy from its last sixth on.
    """

    judges: Judges
    n_clusters: int
    size: float = 1
    spread: float = 0
    shared: float = 0.5
    wholly_wrong: float = 0
    n_prompts: int = 1
    latest: float | None = None
    target: float = 0.9

    def draw(self, rng: np.random.Generator) -> Study:
        sizes = np.ceil(self.size * rng.lognormal(0, self.spread, self.n_clusters)).astype(int)
        cluster = np.repeat(np.arange(self.n_clusters), sizes)
        if self.latest:
            fold = 1 + cluster * N_FOLDS // self.n_clusters
        else:
            fold = rng.integers(1, N_FOLDS + 1, self.n_clusters)[cluster]
        gold, prompts = rng.integers(2, size=len(cluster)), []
        for _ in range(self.n_prompts):
            votes, stated, likelier, chance = self.judges(rng, len(cluster))
            if self.latest:
                chance = np.where(fold == N_FOLDS, self.latest, chance)
            latent = np.sqrt(self.shared) * rng.normal(size=self.n_clusters)[cluster]
            latent += np.sqrt(1 - self.shared) * rng.normal(size=len(cluster))
            is_wrong = special.ndtr(latent) > chance / (1 - self.wholly_wrong)
            is_wrong |= (rng.random(self.n_clusters) < self.wholly_wrong)[cluster]
            # The judges treat both labels alike, so turning a ballot round to fit gold changes no chance.
            prompts.append((votes ^ likelier ^ gold ^ is_wrong, stated))
        return Study(*map(np.concatenate, zip(*prompts, strict=True)), gold, cluster, fold)

    @cached_property
    def to_come(self) -> tuple[Study, np.ndarray]:
        """Return new items whose gold is the likelier label, and the chance that it truly is."""
        votes, stated, likelier, chance = self.judges(np.random.default_rng(0), 20_000)
        ballots = (np.repeat(each, self.n_prompts, axis=0) for each in (votes, stated))
        chance = np.full_like(chance, self.latest) if self.latest else chance
        return Study(*ballots, likelier, 0 * likelier, 0 * likelier), chance


def measure(cell: Cell, n_runs: int, *, with_learned: bool = True) -> pd.Series:
    """Return the shares of runs with a false certificate, a true one, a veto and each kind of choice.

    `coverage` is the mean share of new items that a true certificate accepts.
    """
    settings = Settings(cell.target, has_time=bool(cell.latest), with_learned=with_learned)

    def run(seed: int) -> dict[str, float]:
        found = recommend(cell.draw(np.random.default_rng(seed)), settings)
        truth = coverage = np.nan
        if found.is_certified:
            batch, chance = cell.to_come
            verdicts, is_accepted = found.route(batch)
            truth = np.where(verdicts.is_correct, chance, 1 - chance)[is_accepted].mean()
            coverage = is_accepted.mean()
        return {
            "false": truth < cell.target,
            "true": truth >= cell.target,
            "coverage": coverage if truth >= cell.target else np.nan,
            "vetoed": found.has_passed and found.is_vetoed,
            "learned": found.chosen.is_learned,
            "cascade": found.chosen.name == "cascade",
        }

    with one_blas_thread():
        return pd.DataFrame(map(run, range(n_runs))).mean()


def cells() -> dict[str, Cell]:
    found = {}
    for top in (0.899, 0.97):
        one, sure = alike(top, 1), capped(top)
        shapes = {
            "five alike": Cell(alike(top), 600),
            "five alike, clusters of 4": Cell(alike(top), 150, 4),
            **{f"{n} prompts": Cell(one, 600, n_prompts=n) for n in (4, 16)},
            **{f"stated, {n} items": Cell(sure, n) for n in (300, 1500)},
            **{f"stated, {n} unequal clusters": Cell(sure, n, 3.3, 1) for n in (60, 300)},
        }
        for n_items in (300, 1500):
            for n in (2, 6):
                shapes[f"luckiest of {n}, {n_items} items"] = Cell(sure, n_items, n_prompts=n)
        wrong = Cell(one, 0, shared=0, wholly_wrong=0.06 if top < 0.9 else 0.01)
        for n in (40, 60, 100, 300):
            for size in (3, 6, 20):
                shapes[f"wholly wrong, {n} of {size}"] = replace(wrong, n_clusters=n, size=size)
        found |= {f"{top} {name}": cell for name, cell in shapes.items()}
    for n in (600, 3000):
        found[f"slope .99 to .70, {n} items"] = Cell(stating(0.7, 0.99), n)
        found[f"slope .94 to .82, {n} items"] = Cell(stating(0.82, 0.94), n)
    jury = independent(0.8, 0.75, 0.7, 0.7, 0.65)
    found["slope of five judges, 600 items"] = Cell(jury, 600)
    found["slope of 64 large clusters"] = Cell(
        independent(0.72, 0.7, 0.68, 0.65, 0.62), 64, 30, 0.5, shared=0.1, target=0.85
    )
    for before, latest in ((0.91, 0.84), (0.97, 0.82), (0.97, 0.87), (0.93, 0.93), (0.97, 0.97)):
        for n, size in ((300, 1), (600, 1), (1800, 1), (360, 5)):
            name = f"time, {before} then {latest}, {n} of {size}"
            found[name] = Cell(alike(before, 1), n, size, latest=latest)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--runs", type=int, default=1_000)
    parser.add_argument("--plain", action="store_true")
    options = parser.parse_args()
    for name, cell in cells().items():
        if re.search(options.pattern, name):
            shares = measure(cell, options.runs, with_learned=not options.plain)
            print(
                f"{name:40}", *(f"{key} {share:.3f}" for key, share in shares.items()), flush=True
            )


if __name__ == "__main__":
    main()
