"""Simulated battles between systems whose true ratings are known."""

from typing import Any

import numpy as np
import pandas as pd

# How much better or worse a system is on one prompt than usual, in log odds.
_PROMPT_SPREAD = 0.7


def simulated_battles(
    rng: np.random.Generator,
    strengths: np.ndarray,
    n_battles: int,
    n_prompts: int,
    *,
    judge_biases: np.ndarray | float = 0,
) -> pd.DataFrame:
    """Draw battles between random pairs, with a person's result and a judge's for the `first` system.

    A system is better on some prompts than on others, which makes a prompt's battles a cluster. The
    judge sees much of what the person sees, and adds `judge_biases` to the systems' strengths.
    """
    k = len(strengths)
    first, prompt = rng.integers(k, size=n_battles), rng.integers(n_prompts, size=n_battles)
    second = (first + rng.integers(1, k, size=n_battles)) % k
    quality = strengths + rng.normal(0, _PROMPT_SPREAD, (n_prompts, k))
    lead = quality[prompt, first] - quality[prompt, second] + rng.logistic(size=n_battles)
    biases = np.broadcast_to(judge_biases, k)
    person, judge = lead + rng.normal(0, 0.8, (2, n_battles))
    return pd.DataFrame(
        {
            "prompt": prompt,
            "first": first,
            "second": second,
            "gold": _result(person),
            "judge": _result(judge + biases[first] - biases[second]),
        }
    )


def _result(lead: np.ndarray) -> np.ndarray:
    return np.select([lead > 0.3, lead < -0.3], [1, 0], 0.5)


def battles(
    n_prompts: int = 150, share_labelled: float = 0.4
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, Any]]:
    """Five systems meet on each prompt. Both judges favour long answers, and one its own system too."""
    rng = np.random.default_rng(0)
    names = np.array(["sim-careful", "sim-large", "sim-quick", "sim-small", "sim-wordy"])
    quality = np.array([1.1, 0.4, -0.2, -1, 0]) + rng.normal(0, _PROMPT_SPREAD, (n_prompts, 5))
    words = (np.array([150, 170, 90, 110, 330]) * rng.lognormal(0, 0.3, (n_prompts, 5))).round()
    pairs = rng.permuted(np.tile(np.triu_indices(5, 1), n_prompts), axis=0)
    (a, b), prompt = pairs, np.repeat(np.arange(n_prompts), 10)
    lead = quality[prompt, a] - quality[prompt, b] + rng.logistic(size=len(a))
    seen = lead + (words[prompt, a] - words[prompt, b]) / 110

    def winner(lead: np.ndarray) -> np.ndarray:
        noisy = lead + rng.normal(0, 0.7, len(lead))
        return np.take(["model_b", "tie", "model_a"], (2 * _result(noisy)).astype(int))

    keys = pd.DataFrame(
        {
            "prompt": [f"simulated_{number:04}" for number in prompt],
            "model_a": names[a],
            "model_b": names[b],
        }
    )
    judgments = pd.concat(
        [
            keys.assign(judge="sim-large", answer=winner(seen + 1.5 * (a == 1) - 1.5 * (b == 1))),
            keys.assign(judge="sim-medium", answer=winner(seen)),
        ]
    )
    is_labelled = rng.random(len(a)) < share_labelled
    items = keys.assign(
        gold=pd.Series(winner(lead)).where(is_labelled),
        words_a=words[prompt, a].astype(int),
        words_b=words[prompt, b].astype(int),
    )
    study = {
        "name": "Simulated battles",
        "item": "prompt",
        "judge": "judge",
        "label": "answer",
        "gold": "gold",
        "cluster": "prompt",
        "contestants": ["model_a", "model_b"],
        "sides": ["model_a", "model_b"],
        "lengths": ["words_a", "words_b"],
    }
    return judgments, items, study
