"""How often do the audits of routed batches raise a false alarm, and how soon a true one? All simulated.

python benchmarks/alarms.py [RUNS]
"""

import sys
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from jurybox.monitoring.audit import own_gold, own_gold_with_misses
from jurybox.monitoring.misses import N_KINDS, Misses, kind_of
from jurybox.monitoring.resemblance import Profile, resemblances
from jurybox.stats import ClusterSums
from jurybox.stats.monitoring import HISTORY_SHARE, drop_alarms

TARGET, LEVEL, MAX_MISS_RATE = 0.9, 0.95, 0.2
# The chance of a label for each kind of item: let through, accepted as a failure, and two kinds in review.
LABELLING = {
    "the audit only": (0.05, 0.05, 0, 0),
    "the audit and all in review": (0.05, 0.05, 1, 1),
    "every item": (1, 1, 1, 1),
}


def off_weeks(
    accuracies: Sequence[float], n_audited: int, n_runs: int, size: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Return, by run and week, the alarms of the batch's own gold and those of the audits together.

    Within a cluster the correlation is 1/3. No alarm is ever closed.
    """
    rng, own, together = np.random.default_rng(0), [], []
    for _ in range(n_runs):
        batches = [
            ClusterSums.of(size, rng.binomial(size, rng.beta(2 * p, 2 - 2 * p, n_audited // size)))
            for p in accuracies
        ]
        own.append([own_gold(each, n_audited, TARGET, level=LEVEL).falls_short for each in batches])
        together.append(drop_alarms(batches, TARGET, level=1 - (1 - LEVEL) * HISTORY_SHARE))
    return np.array(own), np.array(together)


def audits_of_misses(
    miss_rate: float, labelling: str, n_runs: int, *, failures: float = 0.08, size: int = 1
) -> pd.Series:
    """Return the shares of batches of 2,000 that their own gold puts off, and that it clears.

    The rule accepts half of the failures that it stops, and sends the rest and 5% of the good items to review.
    A miss rate of 1 is a dead judge, which stops nothing. Within a cluster the correlation is 1/3, both of
    failing and of being missed.
    """
    rng, clusters = np.random.default_rng(0), np.arange(2000) // size

    def draw(chance: float) -> np.ndarray:
        chances = rng.beta(2 * chance, 2 - 2 * chance + 1e-9, 2000 // size)
        return rng.random(2000) < chances[clusters]

    def run() -> dict[str, bool]:
        fails = draw(failures)
        is_stopped = np.where(fails, ~draw(miss_rate), rng.random(2000) < 0.05 * (miss_rate < 1))
        is_accepted = ~is_stopped | (fails & (rng.random(2000) < 0.5))
        kinds = kind_of(is_accepted, is_stopped)
        has_gold = rng.random(2000) < np.take(LABELLING[labelling], kinds)
        sizes = np.bincount(kinds, minlength=N_KINDS).tolist()
        misses = Misses(sizes, kinds[has_gold], fails[has_gold], clusters[has_gold], size)
        audited = has_gold & is_accepted
        sums = ClusterSums.of(
            np.bincount(clusters, audited), np.bincount(clusters, audited & (is_stopped == fails))
        )
        found = own_gold_with_misses(
            sums, audited.sum(), TARGET, misses, MAX_MISS_RATE, level=LEVEL
        )
        return {"off": found.falls_short, "cleared": found.meets_target}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def print_misses(n_runs: int) -> None:
    print(
        "\nlabels | failures | cluster | off, cleared at the limit | off at .5, dead | cleared at .05"
    )
    for labelling in LABELLING:
        for failures, size in ((0.08, 1), (0.02, 1), (0.08, 5)):
            limit, half, dead, good = (
                audits_of_misses(rate, labelling, n, failures=failures, size=size)
                for rate, n in (
                    (MAX_MISS_RATE, 4 * n_runs),
                    (0.5, n_runs),
                    (1, n_runs),
                    (0.05, n_runs),
                )
            )
            figures = (f"{each:.1%}" for each in (*limit, half.off, dead.off, good.cleared))
            print(labelling, failures, size, *figures, sep=" | ", flush=True)


def profile(rng: np.random.Generator, n_items: int, size: int, moved: float) -> Profile:
    """Draw five judges' answers among three labels, one of them rare. The first judge's shares are `moved`."""
    shares = {("route", ""): {"accept": 0.6, "review": 0.4}}
    shares["reason", ""] = {"a failed answer": 0.01, "another": 0.99}
    shares["verdict", ""] = {"yes": 0.22, "no": 0.77, "unsure": 0.01}
    for judge, shift in zip("abcde", (moved, 0, 0, 0, 0), strict=True):
        shares["answer", judge] = {"yes": 0.22 + shift, "no": 0.77 - shift, "unsure": 0.01}
    rows = []
    for (measure, judge), each in shares.items():
        chances = rng.dirichlet(2 * np.array([*each.values()]), n_items // size)
        for label, counts in zip(each, rng.multinomial(size, chances).T, strict=True):
            sums = {"n_items": counts.sum(), "size_by_count": size * counts.sum()}
            name = {"measure": measure, "judge": judge, "label": label}
            rows.append(name | sums | {"count_squares": counts @ counts})
    return Profile(pa.Table.from_pylist(rows))


def unlike_batches(n_study: int, n_batch: int, size: int, moved: float, n_runs: int) -> float:
    """Return the share of batches that are called unlike the study."""
    rng = np.random.default_rng(0)

    def run() -> bool:
        study, batch = profile(rng, n_study, size, 0), profile(rng, n_batch, size, moved)
        return any(each.is_off for each in resemblances(study, batch, has_steps=False, level=LEVEL))

    return float(np.mean([run() for _ in range(n_runs)]))


def main(n_runs: int) -> None:
    rows = {}
    for n, size in ((20, 1), (50, 1), (200, 1), (50, 5)):
        rows[n, size] = row = {}
        for accuracy in (TARGET, 0.93):
            own, together = off_weeks([accuracy] * 52, n, n_runs, size)
            row[f"batches off at {accuracy}"] = (own | together).mean()
            row[f"years with the history's alarm at {accuracy}"] = together.any(axis=1).mean()
            row[f"years with any at {accuracy}"] = (own | together).any(axis=1).mean()
        for drop in (0.05, 0.1):
            weeks = np.logical_or(
                *off_weeks([0.92] * 26 + [0.92 - drop] * 52, n, n_runs // 4, size)
            )
            first = np.where(weeks[:, 26:].any(axis=1), weeks[:, 26:].argmax(axis=1) + 1, np.inf)
            row[f"median weeks after a drop of {drop}"] = np.median(first)
    print(f"Weekly audits, by items and cluster size\n{pd.DataFrame(rows).round(4).to_string()}")
    batches = {
        cell: {moved: unlike_batches(*cell, moved, n_runs) for moved in (0, 0.03, 0.2, 0.45)}
        for cell in [(200, 5, 1), (200, 100, 1), (1000, 600, 1), (1000, 600, 5), (2000, 20_000, 1)]
    }
    print("\nBatches called unlike, by items in the study and the batch, cluster size and shift")
    print(pd.DataFrame(batches).T.to_string())
    print_misses(n_runs)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000)
