"""Simulated studies with a known truth, for the tests that share them."""

from types import SimpleNamespace

import numpy as np
import pandas as pd


def independent_judges(accuracies, n_items, seed=0):
    rng = np.random.default_rng(seed)
    item, judge = np.indices((n_items, len(accuracies))).reshape(2, -1)
    gold = rng.integers(2, size=n_items)[item]
    right = rng.random(len(item)) < np.array(accuracies)[judge]
    return pd.DataFrame(
        {"item": item, "judge": judge, "gold": gold, "label": np.where(right, gold, 1 - gold)}
    )


def seven_equals():
    return independent_judges([0.7] * 7, 1500)


def lone_judge(accuracy=0.95, n_items=900, seed=0, first_id=0):
    rows = independent_judges([accuracy], n_items, seed)
    return rows.assign(judge="good", item=rows.item + first_id)


def good_and_weak():
    """Every id, cluster, shown cell and failed answer holds the word `secret`."""
    rows = independent_judges((0.95, 0.7), 800)
    return rows.assign(
        judge=rows.judge.map({0: "good", 1: "weak"}),
        label=rows.label.map({0: "no", 1: "yes"}).mask(rows.index == 7, "a secret refusal"),
        gold=rows.gold.map({0: "no", 1: "yes"}),
        text=rows.item.map("secret text {}".format),
        item=rows.item.map("secret {:03}".format),
    )


def cheap_and_dear(n_items=1800, seed=0):
    """The cheap judge's "no" is 99% right and its "yes" 60%. The dear judge is 97% right."""
    rng = np.random.default_rng(seed)
    cheap = rng.random(n_items) < 0.4
    gold = np.where(rng.random(n_items) < np.where(cheap, 0.6, 0.99), cheap, ~cheap)
    dear = np.where(rng.random(n_items) < 0.97, gold, ~gold)
    columns = {"cheap": cheap, "dear": dear, "gold": gold}
    return pd.DataFrame(columns).map({True: "yes", False: "no"}.get).assign(item=range(n_items))


def random_votes(seed):
    """Return weighted votes, some of them missing or off the scale, and the scale.

    Nobody uses the label 2, which still counts as a step.
    """
    rng = np.random.default_rng(seed)
    n_labels, n_judges = rng.integers(3, 8), rng.integers(2, 7)
    items = pd.DataFrame({"item": [f"i{n}" for n in range(60)]}).assign(
        gold=rng.integers(1, n_labels + 1, 60),
        topic=rng.choice(["law", "sport"], 60),
        group=rng.integers(0, 15, 60),
        signal=rng.random(60).round(1),
    )
    rows = items.merge(pd.DataFrame({"judge": [f"j{n}" for n in range(n_judges)]}), how="cross")
    rows = rows.merge(pd.DataFrame({"prompt": ["a", "b", "c"]}), how="cross")
    rows = rows.sample(frac=0.8, random_state=seed)
    rows["label"] = rows.gold + rng.choice([-2, -1, 0, 0, 1], len(rows))
    rows["weight"] = rng.choice(["0.1", "0.2", "0.3", "1"], len(rows))
    rows["is_valid"] = rows.label.between(1, n_labels)
    rows[["label", "gold"]] += rows[["label", "gold"]] > 1
    return rows, list(range(1, int(n_labels) + 2))


def small_study():
    """Return the judgments, the items and the keys of 40 items, three judges and two prompts."""
    rng = np.random.default_rng(0)
    items = pd.DataFrame({"item": range(40), "gold": [0, 1] * 20, "topic": ["x"] * 10 + ["y"] * 30})
    judgments = pd.DataFrame(
        [(i, j, p, i % 2 ^ (rng.random() < 0.2)) for i in range(40) for j in "abc" for p in "pq"],
        columns=["item", "judge", "prompt", "label"],
    )
    keys = {name: name for name in ("item", "judge", "label", "gold")}
    return judgments, items, keys | {"factors": ["prompt"], "slices": ["topic"]}


def unevenly_labelled(n_items=24_000, seed=0):
    """Return every item, with `is_drawn` for about 1,400 of them. The hard tenth has 20 times the chance.

    `steady` is the best judge and 1 the commonest gold, but among the drawn items those are `sharp` and 3.
    """
    rng = np.random.default_rng(seed)
    is_hard = rng.random(n_items) < 0.1
    gold = np.where(rng.random(n_items) < 0.5, 1 + 2 * is_hard, rng.integers(1, 4, n_items))
    chance = np.where(is_hard, 0.4, 0.02)
    items = pd.DataFrame({"item": range(n_items), "gold": gold, "chance": chance}).assign(
        signal=(gold * ~is_hard + rng.normal(size=n_items)).round(1),
        is_drawn=rng.random(n_items) < chance,
    )
    answers = []
    for judge, easy, hard in (("steady", 0.95, 0.4), ("sharp", 0.7, 0.9), ("weak", 0.7, 0.5)):
        is_right = rng.random(n_items) < np.where(is_hard, hard, easy)
        label = np.where(is_right, gold, (gold + rng.integers(2, size=n_items)) % 3 + 1)
        confidence = rng.uniform(0.4, 0.8, n_items) + 0.2 * (is_right & ~is_hard)
        answers.append(items.assign(judge=judge, label=label, confidence=confidence.round(2)))
    return pd.concat(answers, ignore_index=True)


# Made-up replies, with what a study that has this `answer_field` and `extract` reads in each. None has failed.
REPLIES = SimpleNamespace(
    field="score",
    patterns=[r"Score: (\d)", r"(\d) ?(?:/|out of) ?5", r"\b(correct|incorrect)\b"],
    answers={
        '{"score": 4, "parts": {"style": {"score": 1}}}': "4",
        'Here you go:\n```json\n{"parts": [{"score": 1}], "score": 3.5}\n```\nSee {notes}.': "3.5",
        '{"why": "Score: 1 would be\nharsh", "Score": "4/5",}': "4",
        '{"score": 2, "score": 3}': "2",
        '{"score": 4, "why": "it covers mo': None,
        '{"parts": {"score": 2}}': None,
        '{"score": null}': None,
        '{"score": 4, "why": "\\ud83d"}': None,
        "<think>Score: 1? No.</think>\nScore: 5": "5",
        "Score: 1, or so.\n</think>\n\n4": "4",
        'Score: 3\n<reasoning>{"score": 1}</reasoning>': "3",
        "[THINK]Score: 2[/THINK]": None,
        "<Thinking>I lean to Score: 2, but": None,
        "It leaks a <think> tag. Score: 2": "2",
        "Of 3 claims 2 hold, so 4/5 for the 1 slip.": "4",
        "I give it 3 out of 5.": "3",
        "It meets 2/5 criteria. Score: 1": "1",
        "The answer is not correct.": "not correct",
        "It isn't **correct**": "not correct",
        "That cannot be considered correct": "not correct",
        "I don't think the response is correct.": "not correct",
        "I don't think much is missing, so it is correct": "correct",
        "It is not entirely correct": "not entirely correct",
        "Not that it matters, it is correct": "correct",
        "No idea": "No idea",
    },
)
