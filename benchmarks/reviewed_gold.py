"""What do second looks at gold, and raters' ties, do to a jury's figures? Simulated, with a known truth.

    python benchmarks/reviewed_gold.py [--runs N] [PATTERN]

PATTERN picks cells by name. Five judges vote on 600 items. The intervals and the certificate are the product's
own code, and tests/models/test_reviewed_gold.py holds `review_factors` equal to a real build's.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import special
from stand_in import N_FOLDS, Study, Vote

from jurybox.engine.certifying import catch_of, scored_walk
from jurybox.stats import ClusterSums, rate_interval
from jurybox.stats.misses import Flags
from jurybox.stats.rates import heaviest
from jurybox.stats.track_record import Verdicts

N_ITEMS, JURY, DRAWN_SHARE, LEVEL = 600, Vote(0, np.ones(5)), 0.25, 0.95


@dataclass(frozen=True)
class Items:
    """`jury` is scored against the truth. `people` holds the labels that three people would give."""

    jury: Verdicts
    truth: np.ndarray
    people: np.ndarray

    @property
    def best_of_three(self) -> np.ndarray:
        """The label after a second look, and a third where that contradicts the first."""
        return np.where(self.people[0] == self.people[1], self.people[0], self.people[2])


@dataclass(frozen=True)
class Gold:
    """`old` is the gold that a verdict must match too for a certificate. A weight of 0 leaves an item out."""

    label: np.ndarray
    old: np.ndarray
    weight: np.ndarray | float = 1


def review_factors(
    is_disputed: np.ndarray, is_reviewed: np.ndarray, old: np.ndarray, new: np.ndarray
) -> np.ndarray | None:
    """Do as the model `stg_reviews` does. None while the review is not weighted."""
    planned = is_disputed.sum() + DRAWN_SHARE * (~is_disputed).sum()
    done, factors = min(is_reviewed.sum() / planned, 1), np.ones(len(old))
    if done < 0.5 and is_reviewed.sum() < 200:
        return None
    is_changed = is_reviewed & (old != new)
    for stratum in filter(np.any, (is_disputed, ~is_disputed)):
        if not is_reviewed[stratum].any():
            return None
        stands_for = 1 / is_reviewed[stratum].mean()
        factors[stratum] = np.where(is_changed, stands_for, done + (1 - done) * stands_for)[stratum]
        for label in np.unique(old):
            alike = stratum & (old == label)
            if n_unseen := (alike & ~is_reviewed).sum():
                left = 1 - (alike & is_changed).sum() * (stands_for - 1) / n_unseen
                factors[alike & ~is_reviewed] = max(done * left, 0.01)
    return factors


def untouched(items: Items, _: np.random.Generator) -> Gold:
    return Gold(items.people[0], items.people[0])


def corrected(items: Items, rng: np.random.Generator, *, is_trusted: bool = False) -> Gold:
    """Only the disputed items are looked at, by someone who copies the jury 30% of the time."""
    old, verdict = items.people[0], items.jury.label
    second = np.where(rng.random(len(old)) < 0.3, verdict, items.people[1])
    new = np.where(verdict != old, second, old)
    return Gold(new, new if is_trusted else old)


def reviewed(items: Items, rng: np.random.Generator, share_done: float) -> Gold:
    old = items.people[0]
    is_disputed = items.jury.label != old
    page = rng.permutation(np.flatnonzero(is_disputed | (rng.random(len(old)) < DRAWN_SHARE)))
    is_reviewed = np.isin(np.arange(len(old)), page[: round(share_done * len(page))])
    new = np.where(is_reviewed, items.best_of_three, old)
    factors = review_factors(is_disputed, is_reviewed, old, new)
    return Gold(new, old) if factors is None else Gold(new, new, factors / factors.mean())


def two_raters(items: Items, rng: np.random.Generator, *, keeps_ties: bool) -> Gold:
    a, b = items.people[:2]
    label = np.where(rng.random(len(a)) < 0.5, a, b)
    return Gold(label, label, 1.0 * (keeps_ties | (a == b)))


@dataclass(frozen=True)
class Cell:
    """People err at the rates `errors`, and `hardness` says how much that follows what the judges find hard.

    A cluster's items share half of their difficulty. With `failures`, that share of the items is to be caught.
    """

    labelling: Callable[[Items, np.random.Generator], Gold]
    errors: tuple[float, float, float]
    hardness: float
    size: int = 1
    failures: float | None = None
    has_raters: bool = False

    def draw(self, rng: np.random.Generator, n: int) -> Items:
        cluster = np.arange(n) // self.size
        difficulty = (rng.normal(size=n)[cluster] + rng.normal(size=n)) / np.sqrt(2)
        truth = 1 * (rng.random(n) < (self.failures or 0.5))

        def answers(rates: np.ndarray, loading: float) -> np.ndarray:
            luck = np.sqrt(1 - loading**2) * rng.normal(size=(len(rates), n))
            return truth ^ (loading * difficulty + luck > special.ndtri(1 - rates)[:, None])

        votes = answers(np.full(5, 0.17), 0.85)[None]
        study = Study(
            votes, votes * np.nan, truth, cluster, rng.integers(1, N_FOLDS + 1, n)[cluster]
        )
        return Items(JURY.decide(study)[0], truth, answers(np.array(self.errors), self.hardness))

    @cached_property
    def to_come(self) -> tuple[Verdicts, float]:
        """Return each kind of new verdict, weighted by its share, and how often people agree with the jury."""
        items = self.draw(np.random.default_rng(10**6), 400_000)
        jury, theirs = items.jury, items.people[0] if self.has_raters else items.best_of_three
        kinds = 4 * jury.band + 2 * jury.label + jury.is_correct
        _, first, counts = np.unique(kinds, return_index=True, return_counts=True)
        shares = counts / counts.sum()
        return replace(jury.take(first), label_weight=shares), (jury.label == theirs).mean()

    def share(self, holds: np.ndarray, among: np.ndarray | bool = True) -> float:
        return np.average(holds, weights=self.to_come[0].label_weight * among)

    def certify(self, held: Verdicts, gold: Gold, targets: list[float]) -> Iterator[bool | None]:
        """Yield for each target whether the certificate is true, or None if there is none."""
        terms = SimpleNamespace(
            is_learned=False,
            n_labels=2,
            has_time=False,
            confidence_level=LEVEL,
            n_choices=1,
            checking_weight=held.label_weight.sum(),
            catch_positions=[2] if self.failures else [],
            max_miss_rate=0.2,
        )
        is_to_catch, is_in_doubt = (gold.label | gold.old) == 1, gold.label != gold.old
        flags = Flags(held.cluster, is_to_catch, held.label == 1, held.label_weight, is_in_doubt)
        every, catch = np.ones(len(held.fold), bool), catch_of(flags, flags, terms)
        walk, record, _ = scored_walk(held, held, every, terms, catch)
        jury = self.to_come[0]
        is_failure = (jury.label == 1) == jury.is_correct
        for target in targets:
            if not ((rule := walk.rule(target)) and rule.is_certified):
                yield None
                continue
            is_accepted = record.scores(jury) + 1e-11 >= rule.threshold
            missed = self.share(is_accepted & (jury.label == 0), is_failure) if catch else 0
            accuracy = self.share(jury.is_correct, is_accepted)
            yield bool(accuracy >= target and missed <= terms.max_miss_rate)

    def run(self, seed: int) -> dict[str, float]:
        rng = np.random.default_rng(seed)
        items = self.draw(rng, N_ITEMS)
        gold = self.labelling(items, rng)
        weight = gold.weight * np.ones(N_ITEMS)
        jury, weight, gold = (
            items.jury.take(weight > 0),
            weight[weight > 0],
            Gold(gold.label[weight > 0], gold.old[weight > 0]),
        )
        is_right = jury.label == gold.label
        totals = (np.bincount(jury.cluster, each) for each in (weight, weight * is_right))
        found = rate_interval(ClusterSums.of(*totals, heaviest=heaviest(weight)), level=LEVEL)
        held = replace(jury, is_correct=is_right & (jury.label == gold.old), label_weight=weight)
        new, agreement = self.to_come
        truth, surest = (
            self.share(new.is_correct, each) for each in (True, new.band == new.band.max())
        )
        # No rule meets the first target, and accepting the unanimous verdicts meets the second.
        too_high, within_reach = self.certify(held, gold, [surest + 0.001, 0.88])
        return {
            "bias": found.value - truth,
            "covers truth": found.low <= truth <= found.high,
            "covers agreement": found.low <= agreement <= found.high,
            "width": found.high - found.low,
            "false": too_high is False or within_reach is False,
            "true": within_reach is True,
        }


def cells() -> dict[str, Cell]:
    erring, perfect = (0.08, 0.08, 0.08), (0.08, 0, 0)
    ways = {
        "no second look": (untouched, erring),
        "corrections, trusted": (partial(corrected, is_trusted=True), erring),
        "corrections": (corrected, erring),
        **{
            f"review by {who} people, {done:.0%} done": (partial(reviewed, share_done=done), errors)
            for who, errors in {"perfect": perfect, "erring": erring}.items()
            for done in (1, 0.55, 0.25)
        },
        "ties left out": (partial(two_raters, keeps_ties=False), erring),
        "ties by lot": (partial(two_raters, keeps_ties=True), erring),
    }
    shapes = {"single": {}, "clusters": {"size": 5}, "failures": {"failures": 0.2}}
    return {
        f"{way}; hardness {hardness}; {shape}": Cell(
            *labels, hardness, has_raters="ties" in way, **keys
        )
        for way, labels in ways.items()
        for hardness in (0, 0.4, 0.7)
        for shape, keys in shapes.items()
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--runs", type=int, default=400)
    options = parser.parse_args()
    for name, cell in cells().items():
        if re.search(options.pattern, name):
            means = pd.DataFrame(map(cell.run, range(options.runs))).mean()
            figures = ", ".join(f"{key} {100 * value:.1f}" for key, value in means.items())
            print(f"{name}: {figures}", flush=True)
