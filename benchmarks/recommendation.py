"""How many true points does the recommendation lose against the best of the fitted policies?

    python benchmarks/recommendation.py [RUNS] [LLMBAR_JUDGMENTS.csv]

Small studies are drawn from a population in which every policy's accuracy is known. A dbt build for
each would take days, so the leaderboard is redone here in numpy, for two labels and no clusters;
tests/python/test_policies.py holds the two equal.
"""

import sys

import numpy as np
import pandas as pd

POLICIES = ("best_judge", "constant", "best_panel", "full_jury", "weighted_vote")
TOLERANCE = 0.01


def cautious(right: np.ndarray) -> np.ndarray:
    n = right.shape[-1]
    mean = (right.sum(axis=-1) + 1) / (n + 2)
    return mean - np.sqrt(mean * (1 - mean) / (n + 3))


def fit(votes: np.ndarray, gold: np.ndarray) -> dict[str, tuple[int, np.ndarray]]:
    """Return each policy's condition and weights.

    `votes` is by condition, judge and item: 1 if right, -1 if wrong and 0 if failed.
    """
    right = votes > 0
    rank = np.argsort(np.argsort(-cautious(right), axis=1, kind="stable"), axis=1)
    odds = np.maximum(np.log((right.sum(axis=2) + 1) / ((~right).sum(axis=2) + 1)), 0).round(6)
    weights = {
        "best_judge": 1.0 * (rank < 1),
        "best_panel": 1.0 * (rank < 3),
        "full_jury": np.ones(rank.shape),
        "weighted_vote": np.where(odds.any(axis=1, keepdims=True), odds, rank < 1),
    }
    fitted = {"constant": (int(2 * gold.sum() > len(gold)), np.zeros(0))}
    for policy, by_condition in weights.items():
        condition = int(np.argmax(cautious(np.einsum("cj,cji->ci", by_condition, votes) > 1e-9)))
        fitted[policy] = condition, by_condition[condition]
    return fitted


def is_right(fitted: tuple[int, np.ndarray], votes: np.ndarray, gold: np.ndarray) -> np.ndarray:
    choice, weights = fitted
    return weights @ votes[choice] > 1e-9 if len(weights) else gold == choice


def leaderboard(votes: np.ndarray, gold: np.ndarray, folds: np.ndarray) -> tuple[np.ndarray, str]:
    """Return the held-out accuracy of each of POLICIES, and the one recommended."""
    accuracy, calls = np.zeros((2, len(POLICIES)))
    for fold in np.unique(folds):
        held = folds == fold
        fitted = fit(votes[..., ~held], gold[~held])
        for index, policy in enumerate(POLICIES):
            accuracy[index] += is_right(fitted[policy], votes[..., held], gold[held]).sum() / len(
                gold
            )
            calls[index] += np.count_nonzero(fitted[policy][1]) * held.sum()
    is_far = accuracy + 1e-11 < accuracy.max() - TOLERANCE
    return accuracy, POLICIES[np.lexsort((-accuracy.round(9), calls, is_far))[0]]


def points_lost(votes: np.ndarray, gold: np.ndarray, n_items: int, n_runs: int) -> pd.Series:
    rng = np.random.default_rng(0)

    def run() -> dict[str, float]:
        drawn = rng.integers(len(gold), size=n_items)
        drawn = drawn[np.argsort(gold[drawn], kind="stable")]
        study = votes[..., drawn], gold[drawn]
        _, chosen = leaderboard(*study, np.arange(n_items) % 6)
        truth = {policy: is_right(each, votes, gold).mean() for policy, each in fit(*study).items()}
        return {
            "points lost": 100 * (max(truth.values()) - truth[chosen]),
            "constant chosen": chosen == "constant",
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def simulated(accuracies: list[float], n_items: int = 40_000) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    right = rng.random((1, len(accuracies), n_items)) < np.array(accuracies)[:, None]
    return 2.0 * right - 1, rng.integers(2, size=n_items)


def llmbar(path: str) -> tuple[np.ndarray, np.ndarray]:
    rows = pd.read_csv(path)
    rows["vote"] = np.where(rows.judgment == rows.gold, 1.0, -1.0) * rows.judgment.notna()
    wide = rows.pivot(
        index=["reference", "metrics", "judge"],
        columns=["item_id", "swapped", "gold"],
        values="vote",
    )
    return wide.to_numpy().reshape(4, 6, -1), wide.columns.get_level_values("gold").to_numpy() - 1


def main(n_runs: int, path: str | None) -> None:
    populations = {
        "five judges, each 75% right": simulated([0.75] * 5),
        "one judge 86% right, five 55%": simulated([0.86] + [0.55] * 5),
    } | ({"llmbar": llmbar(path)} if path else {})
    cells = {
        (name, n): points_lost(*each, n, n_runs)
        for name, each in populations.items()
        for n in (50, 100, 300)
    }
    print(f"{n_runs} runs a cell\n{pd.DataFrame(cells).T.round(3).to_string()}")


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if len(sys.argv) > 1 else 2_000, sys.argv[2] if len(sys.argv) > 2 else None
    )
