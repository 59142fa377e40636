"""A small simulated study of each shape. No real model or person produced any of it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from jurybox.simulated.battles import battles

# The judgments, the items and the study's keys.
Example = tuple[pd.DataFrame, pd.DataFrame, dict[str, Any]]

_JUDGES = np.array(["sim-large", "sim-medium", "sim-small"])
_KEYS = {"item": "item", "judge": "judge", "label": "answer"}


def _ids(numbers: np.ndarray) -> list[str]:
    return [f"simulated_{number:04}" for number in numbers]


def raters(n_items: int = 300) -> Example:
    """Four people grade from 1 to 5, with gaps. Only the largest judge is as steady as they are."""
    rng = np.random.default_rng(0)
    truth = rng.uniform(1, 5, n_items)

    def grades(noise: float | np.ndarray, size: int) -> np.ndarray:
        found: np.ndarray = (
            (truth[:, None] + noise * rng.normal(size=(n_items, size))).round().clip(1, 5)
        )
        return found

    people = [f"sim_person_{number}" for number in range(1, 5)]
    items = pd.DataFrame(grades(0.6, 4), columns=people).mask(rng.random((n_items, 4)) < 0.15)
    item, judge = np.indices((n_items, 3)).reshape(2, -1)
    answers = grades(np.array([0.5, 1.1, 1.6]), 3).ravel()
    judgments = pd.DataFrame({"item": _ids(item), "judge": _JUDGES[judge], "answer": answers})
    keys = _KEYS | {"name": "Simulated raters", "gold": people, "scale": [1, 2, 3, 4, 5]}
    return judgments, items.assign(item=_ids(np.arange(n_items))), keys


def scores(n_items: int = 400) -> Example:
    """The steadiest judge is harsh and keeps to a narrow band. A rubric steadies them all."""
    rng = np.random.default_rng(0)
    truth = rng.normal(6, 1.6, n_items)
    item, judge, rubric = np.indices((n_items, 3, 2)).reshape(3, -1)
    noise = (
        np.array([0.9, 1.8, 2.6])[judge] * np.where(rubric, 0.75, 1) * rng.normal(size=len(item))
    )
    answer = np.array([4, 6, 7])[judge] + np.array([0.5, 0.9, 0.6])[judge] * (
        truth[item] - 6 + noise
    )
    judgments = pd.DataFrame(
        {
            "item": _ids(item),
            "judge": _JUDGES[judge],
            "rubric": rubric,
            "answer": answer.clip(0, 10).round(1),
        }
    )
    items = pd.DataFrame(
        {
            "item": _ids(np.arange(n_items)),
            "criterion": np.array(["clarity", "accuracy"])[np.arange(n_items) % 2],
            "gold": (truth + rng.normal(0, 0.7, n_items)).clip(0, 10).round(1),
        }
    )
    keys = {
        "name": "Simulated scores",
        "gold": "gold",
        "range": [0, 10],
        "factors": "rubric",
        "slices": "criterion",
    }
    return judgments, items, _KEYS | keys


def pairs(n_pairs: int = 300) -> Example:
    """Each pair is shown in both orders. One judge favours the first slot, and one the longer answer."""
    rng = np.random.default_rng(0)
    lead, lengths = rng.normal(0, 1.5, n_pairs), rng.integers(40, 400, (2, n_pairs))
    pair, judge, swapped = np.indices((n_pairs, 3, 2)).reshape(3, -1)
    seen = lead[pair] + np.array([0, 1.3, 0])[judge] * np.sign(lengths[0] - lengths[1])[pair]
    for_first = (
        np.where(swapped, -seen, seen)
        + np.array([0, 0, 1.8])[judge]
        + rng.normal(0, 0.6, len(pair))
    )
    judgments = pd.DataFrame(
        {
            "item": _ids(pair),
            "judge": _JUDGES[judge],
            "order": np.where(swapped, "swapped", "original"),
            "answer": np.select([for_first > 0.1, for_first < -0.1], ["A", "B"], "tie"),
        }
    )
    items = pd.DataFrame(
        {
            "item": _ids(np.arange(n_pairs)),
            "gold": np.where(lead > 0, "A", "B"),
            "words_a": lengths[0],
            "words_b": lengths[1],
        }
    )
    keys = {
        "name": "Simulated pairs",
        "gold": "gold",
        "order": "order",
        "sides": ["A", "B"],
        "lengths": ["words_a", "words_b"],
    }
    return judgments, items, _KEYS | keys


def systems(n_prompts: int = 600, share_labelled: float = 0.25) -> Example:
    """Three systems answer the same prompts. The judges favour the wordy one, which is in truth the worst."""
    rng = np.random.default_rng(0)
    names = np.array(["sim-careful", "sim-quick", "sim-wordy"])
    prompt, system = np.indices((n_prompts, 3)).reshape(2, -1)
    quality = (
        rng.normal(size=n_prompts)[prompt]
        + np.array([1.2, 0.4, 0.1])[system]
        + rng.normal(size=len(prompt))
    )
    items = pd.DataFrame(
        {
            "item": _ids(np.arange(len(prompt))),
            "prompt": prompt,
            "system": names[system],
            "topic": np.array(["billing", "delivery"])[prompt % 2],
            "gold": np.where(quality > 0, "pass", "fail"),
        }
    )
    items["gold"] = items.gold.where(rng.random(len(items)) < share_labelled)
    item, judge = np.indices((len(items), 3)).reshape(2, -1)
    seen = (quality + np.array([-0.5, -0.2, 0.8])[system])[item] + np.array([0.4, 0.7, 1.2])[
        judge
    ] * rng.normal(size=len(item))
    judgments = pd.DataFrame(
        {"item": _ids(item), "judge": _JUDGES[judge], "answer": np.where(seen > 0, "pass", "fail")}
    )
    keys = {
        "name": "Simulated systems",
        "gold": "gold",
        "system": "system",
        "cluster": "prompt",
        "slices": "topic",
    }
    return judgments, items, _KEYS | keys


def failures(n_items: int = 1000) -> Example:
    """One judge looks for the 8% of answers that fail. A checklist makes it catch more, and flag more."""
    rng = np.random.default_rng(0)
    fails = rng.random(n_items) < 0.08
    item, checklist = np.indices((n_items, 2)).reshape(2, -1)
    doubt = (3 * fails + rng.normal(0, 0.8, n_items))[item] + rng.normal(0, 0.6, len(item))
    judgments = pd.DataFrame(
        {
            "item": _ids(item),
            "judge": _JUDGES[0],
            "checklist": checklist,
            "answer": np.where(doubt > np.where(checklist, 1.5, 2.8), "fail", "pass"),
        }
    )
    items = pd.DataFrame(
        {"item": _ids(np.arange(n_items)), "gold": np.where(fails, "fail", "pass")}
    )
    keys = {"name": "Simulated failures", "gold": "gold", "factors": "checklist", "catch": "fail"}
    return judgments, items, _KEYS | keys


def repeats(n_items: int = 400, n_calls: int = 5) -> Example:
    """One judge is asked five times. It wavers on close items, and a few of its calls fail."""
    rng = np.random.default_rng(0)
    quality = rng.normal(0, 1.5, n_items)
    item, run = np.indices((n_items, n_calls)).reshape(2, -1)
    seen = (quality + rng.normal(0, 0.3, n_items))[item] + rng.normal(size=len(item))
    answer = np.where(rng.random(len(item)) < 0.02, "", np.where(seen > 0, "pass", "fail"))
    judgments = pd.DataFrame(
        {"item": _ids(item), "judge": _JUDGES[0], "run": run + 1, "answer": answer}
    )
    items = pd.DataFrame(
        {"item": _ids(np.arange(n_items)), "gold": np.where(quality > 0, "pass", "fail")}
    )
    return judgments, items, _KEYS | {"name": "Simulated repeats", "gold": "gold", "repeat": "run"}


EXAMPLES: dict[str, Callable[[], Example]] = {
    each.__name__: each for each in (failures, raters, scores, pairs, systems, battles, repeats)
}
