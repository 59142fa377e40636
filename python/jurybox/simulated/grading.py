"""The simulated study in seeds/. No real model or person produced any of it.

A judge perceives a pair's grade through its own bias and noise, plus an error that all judges
share. Pooling removes the first two and not the third.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

DOMAINS = ("economy", "filings", "medicine")

# By judge.
NOISE = np.array([0.48, 0.52, 0.56, 0.60, 0.65, 0.70, 0.78])
LENIENCY = np.array([0.0, 0.08, -0.08, 0.12, -0.12, 0.05, -0.05])
SUGGESTIBILITY = np.array([0.8, 0.9, 1.0, 1.0, 1.0, 1.1, 1.2])

# By grade. Everyone reads a partial overlap (2) as closer than it is, so there a jury
# hardens the error. The embedding puts 2 and 3 in the same place.
SHARED_BIAS = np.array([0.35, 0.88, 0.36, 0.0, -0.2])
COSINE = np.array([0.38, 0.58, 0.585, 0.72, 0.9])

# Without and with the rubric.
BIAS_KEPT = (1.0, 0.72)
NOISE_KEPT = (1.0, 0.9)
FOLLOWS_HINT = (0.4, 0.11)

WRONG_GOLD_SHARE = 0.02


@dataclass(frozen=True)
class SimulatedStudy:
    items: pd.DataFrame
    judgments: pd.DataFrame
    wrong_golds: list[str]


def simulate_study(n_items: int = 900, *, seed: int = 0) -> SimulatedStudy:
    """Simulate 7 judges grading `n_items` sentence pairs under 4 conditions."""
    rng = np.random.default_rng(seed)
    # Each base sentence is paired at two to five different grades.
    sizes = rng.integers(2, 6, n_items)
    shuffled_grades = rng.permuted(np.tile(np.arange(1, 6), (n_items, 1)), axis=1)
    truth = shuffled_grades[np.arange(5) < sizes[:, None]][:n_items]
    base = np.repeat(np.arange(n_items), sizes)[:n_items]

    gold = truth.copy()
    wrong = rng.choice(n_items, round(WRONG_GOLD_SHARE * n_items), replace=False)
    gold[wrong] = (truth[wrong] - 1 + rng.integers(1, 5, len(wrong))) % 5 + 1

    items = _items(base, truth, gold, rng)
    shared_error = rng.normal(0, 0.2, n_items)[base] + rng.normal(0, 0.2, n_items)
    hint = np.where(
        truth == 1, 2, np.where(truth == 5, 4, truth + rng.choice([-1, 1], n_items, p=[0.25, 0.75]))
    )
    answers = np.stack(
        [_answers(truth, shared_error, hint, r, a, rng) for a in (0, 1) for r in (0, 1)], axis=1
    )
    item, condition, judge = np.indices(answers.shape, np.int32).reshape(3, -1)
    judges = [f"sim-judge-{number}" for number in range(1, len(NOISE) + 1)]
    judgments = pd.DataFrame(
        {
            "item_id": pd.Categorical.from_codes(item, items["item_id"]),
            "model": pd.Categorical.from_codes(judge, judges),
            "rubric": condition % 2,
            "anchor_shown": condition // 2,
            "true_level": gold[item],
            "judgment": answers.ravel(),
        }
    )
    return SimulatedStudy(items, judgments, list(items["item_id"][wrong]))


def _items(
    base: NDArray[np.int64],
    truth: NDArray[np.int64],
    gold: NDArray[np.int64],
    rng: np.random.Generator,
) -> pd.DataFrame:
    cosine = COSINE[truth - 1] + rng.normal(0, 0.075, len(base))
    return pd.DataFrame(
        {
            "item_id": [f"simulated_{number:03}" for number in range(len(base))],
            "domain": np.array(DOMAINS)[base % len(DOMAINS)],
            "level": gold,
            "cosine": cosine.clip(0.2, 0.995).round(3),
            "s1": [f"Simulated base sentence {number}." for number in base],
            "s2": [f"Simulated partner sentence {number}." for number in range(len(base))],
        }
    )


def _answers(
    truth: NDArray[np.int64],
    shared_error: NDArray[np.float64],
    hint: NDArray[np.int64],
    rubric: int,
    anchor_shown: int,
    rng: np.random.Generator,
) -> NDArray[np.int8]:
    """Return each item's answer from each judge under one condition."""
    shape = (len(truth), len(NOISE))
    shared = truth + BIAS_KEPT[rubric] * SHARED_BIAS[truth - 1] + shared_error
    perceived = shared[:, None] + LENIENCY + NOISE_KEPT[rubric] * NOISE * rng.normal(size=shape)
    # A hint convinces more on some items than on others, and then it sways every judge at once.
    pull = anchor_shown * FOLLOWS_HINT[rubric] * 2 * rng.beta(0.2, 0.2, (len(truth), 1))
    follows = rng.random(shape) < pull * SUGGESTIBILITY
    return np.where(follows, hint[:, None], perceived.round().clip(1, 5)).astype(np.int8)


def write_seeds(folder: Path) -> None:
    """Write the bundled study's two files."""
    study = simulate_study()
    study.items.to_csv(folder / "items.csv", index=False, lineterminator="\n")
    study.judgments.to_csv(folder / "judgments.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
