"""Does the cascade cost more than its best judge alone, without being better?

    python benchmarks/cascade_cost.py [RUNS]

A cascade is fitted to a few simulated labels, and its true cost and accuracy are taken from 20,000 more
items. The judges err together, because they share each item's difficulty.
"""

import sys

import numpy as np
from scipy import sparse, special

from jurybox.stats.ballots import Ballots
from jurybox.stats.cascade import Cascade, fit_cascade

TOLERANCE = 0.01
# Each judge's skill, lean toward "yes" and price. The small judge's "no" is as good as the large one's.
STUDIES: dict[str, list[tuple[float, float, float]]] = {
    "small judge at 1/20": [(1.5, 1.3, 0.05), (1.4, 0, 1), (1.2, 0, 1), (1.2, 0, 0.8)],
    "small judge at 1/5": [(1.5, 1.3, 0.2), (1.4, 0, 1), (1.2, 0, 1), (1.2, 0, 0.8)],
    "dearer rivals": [(1.5, 1.3, 0.1), (1.4, 0, 1), (1.2, 0, 3), (1.2, 0, 5)],
    "one good judge": [(0.5, 0, 0.1), (1.4, 0, 1), (0.8, 0, 0.5), (0.8, 0, 0.5)],
    "seven equals": [(0.8, 0, 1)] * 7,
}


def simulated(judges: np.ndarray, shared: float, n_items: int, rng: np.random.Generator) -> Ballots:
    """`shared` is the part of a judge's noise, by variance, that all judges have in common."""
    gold = rng.integers(2, size=n_items)
    noise = np.sqrt(shared) * rng.normal(size=(n_items, 1))
    noise = noise + np.sqrt(1 - shared) * rng.normal(size=(n_items, len(judges)))
    answers = (2 * gold[:, None] - 1) * judges[:, 0] + judges[:, 1] + noise > 0
    votes = sparse.csr_array(np.eye(2)[answers.astype(int)].reshape(n_items, -1))
    return Ballots(votes, 0 * votes, gold, np.arange(n_items), 2)


def accuracy_and_cost(cascade: Cascade, items: Ballots, prices: np.ndarray) -> tuple[float, float]:
    votes = items.votes.toarray().reshape(len(items.gold), -1, 2)
    sums, cost = np.tile(cascade.weights.base, (len(votes), 1)), 0.0
    is_open = np.ones(len(votes), bool)
    for step, judge in enumerate(cascade.judges):
        sums += is_open[:, None] * (votes[:, judge] @ cascade.weights.answers[judge])
        cost += prices[judge] * is_open.mean()
        probabilities = special.softmax(sums, axis=1)
        for stop in (stop for stop in cascade.stops if stop.step == step):
            is_open &= probabilities[:, stop.label] < max(stop.threshold, 0.5)
    return float(np.mean(sums.argmax(axis=1) == items.gold)), cost


def main(n_runs: int) -> None:
    print(
        "| Study | Labels | Points over the best judge | Cost, over its cost | Dearer, no better |"
    )
    print("|---|---|---|---|---|")
    for name, rows in STUDIES.items():
        judges, rng = np.array(rows), np.random.default_rng(0)
        shared, prices = 0.3 if name == "seven equals" else 0.7, judges[:, 2]
        items = simulated(judges, shared, 20_000, rng)
        alone = np.trace(items.confusions(), axis1=1, axis2=2) / len(items.gold)
        for n_labels in (150, 400, 1000):
            found = []
            for _ in range(n_runs):
                labelled, everyone = simulated(judges, shared, n_labels, rng), np.arange(len(rows))
                cascade = fit_cascade(labelled, prices, everyone, tolerance=TOLERANCE, quorum=1)
                assert cascade
                found.append(accuracy_and_cost(cascade, items, prices))
            accuracy, cost = np.transpose(found)
            gain, ratio = accuracy - alone.max(), cost / prices[alone.argmax()]
            is_waste = (ratio > 1.001) & (gain < TOLERANCE)
            print(
                f"| {name} | {n_labels} | {100 * gain.mean():+.1f} | {ratio.mean():.2f} "
                f"| {is_waste.mean():.0%} |"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 40)
