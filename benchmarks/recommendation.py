"""How many true points does the recommendation lose against the best of the plain policies?

    python benchmarks/recommendation.py [RUNS] [LLMBAR_JUDGMENTS.csv]

Small studies are drawn from a population in which every policy's accuracy is known.
"""

import sys

import numpy as np
import pandas as pd
from stand_in import FAILED, N_FOLDS, Settings, Study, recommend


def population(votes: np.ndarray, gold: np.ndarray) -> Study:
    return Study(votes, votes * np.nan, gold, 0 * gold, 0 * gold)


def points_lost(everyone: Study, n_items: int, n_runs: int) -> pd.Series:
    rng = np.random.default_rng(0)

    def run() -> dict[str, float]:
        drawn = everyone.take(rng.integers(len(everyone.gold), size=n_items))
        folds = rng.integers(1, N_FOLDS + 1, n_items)
        study = Study(drawn.votes, drawn.confidences, drawn.gold, np.arange(n_items), folds)
        found = recommend(study, Settings(with_learned=False))
        truth = {
            each.name: each.policy.decide(everyone)[0].is_correct.mean() for each in found.standings
        }
        return {
            "points lost": 100 * (max(truth.values()) - truth[found.chosen.name]),
            "constant chosen": found.chosen.name == "constant",
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def simulated(accuracies: list[float], n_items: int = 10_000) -> Study:
    rng = np.random.default_rng(0)
    is_wrong = rng.random((1, len(accuracies), n_items)) > np.array(accuracies)[:, None]
    gold = rng.integers(2, size=n_items)
    return population(gold ^ is_wrong, gold)


def llmbar(path: str) -> Study:
    rows = pd.read_csv(path)
    rows["vote"] = (rows.judgment - 1).where(rows.judgment.isin([1, 2]), FAILED).astype(int)
    wide = rows.pivot(
        index=["reference", "metrics", "judge"],
        columns=["item_id", "swapped", "gold"],
        values="vote",
    )
    gold = wide.columns.get_level_values("gold").to_numpy() - 1
    return population(wide.to_numpy().reshape(4, 6, -1), gold)


def main(n_runs: int, path: str | None) -> None:
    populations = {
        "five judges, each 75% right": simulated([0.75] * 5),
        "one judge 86% right, five 55%": simulated([0.86] + [0.55] * 5),
    } | ({"llmbar": llmbar(path)} if path else {})
    cells = {
        (name, n): points_lost(each, n, n_runs)
        for name, each in populations.items()
        for n in (50, 100, 300)
    }
    print(f"{n_runs} runs a cell\n{pd.DataFrame(cells).T.round(3).to_string()}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300, sys.argv[2] if len(sys.argv) > 2 else None)
