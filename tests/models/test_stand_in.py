"""The benchmarks' figures are the product's only while their numpy stand-in does what the models do."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import rare_failures
from false_certificates import Cell, alike, capped, independent, measure
from stand_in import Settings, recommend

from jurybox.stats.certify import certified_accuracy

CELLS = {
    "jury": Cell(independent(0.9, 0.85, 0.8, 0.7, 0.65), 200, 3, shared=0.1, n_prompts=2),
    "stated confidence": Cell(capped(0.96), 600, n_prompts=3),
    "rare failures": rare_failures.Cell(
        rare_failures.DESIGNS["good, three judges"][0], 2, 0.08, 1500, 3
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CELLS)
def test_the_stand_in_equals_a_build(built, name):
    study = CELLS[name].draw(np.random.default_rng(0))
    prompt, judge, item = np.indices(study.votes.shape).reshape(3, -1)
    rows = pd.DataFrame(
        {
            "item": [f"{each:04}" for each in item],
            "group": [f"{each:04}" for each in study.cluster[item]],
            "prompt": prompt,
            "judge": judge,
            "label": study.votes.ravel(),
            "gold": study.gold[item],
            "confidence": study.confidences.ravel(),
        }
    ).dropna(axis=1)
    keys = {"confidence": "confidence"} if "confidence" in rows else {}
    db = built(rows, "recommendation", factors=["prompt"], cluster="group", **keys)
    folds = pd.Series(db.folds()).sort_index().to_numpy()
    found = recommend(replace(study, fold=folds), Settings())

    board = db.frame("from policy_leaderboard").set_index("policy")
    for each in found.standings:
        assert board.accuracy[each.name] == pytest.approx(each.accuracy)
        assert board.calls_per_item[each.name] == pytest.approx(each.calls)
    rule = db.row("from accept_policy")
    assert db.value("select policy from recommendation") == found.chosen.name
    assert str(found.chosen.policy.prompt) in rule.condition
    assert rule.is_certified
    assert found.is_certified
    assert (rule.threshold, rule.coverage) == pytest.approx(
        (found.rule.threshold, found.rule.coverage)
    )
    assert rule.accuracy_low == pytest.approx(
        certified_accuracy(found.chosen.walk.sums[found.rule.step], found.chosen.walk.level)
    )
    assert rule.required_accuracy == pytest.approx(found.required_accuracy)
    if name == "rare failures":
        stopped = found.chosen.walk.stopped[found.rule.step]
        assert rule.n_missed == stopped.n_items - stopped.n_correct > 0
        assert rule.miss_rate_high == pytest.approx(found.chosen.walk.miss_rate_high(stopped))


@pytest.mark.slow
def test_the_luckiest_of_many_prompts_is_seldom_certified():
    assert measure(Cell(alike(0.899, 1), 600, n_prompts=16), 1000, with_learned=False).false <= 0.05


def test_a_judge_who_catches_rare_failures_is_recommended_and_certified():
    found = rare_failures.certificates(rare_failures.Cell(rare_failures.GOOD, 1, 0.1, 2000), 10)
    assert (found.true, found.constant) == (1, 0)


def test_a_deserved_certificate_is_won():
    assert measure(Cell(capped(0.97), 1500), 10, with_learned=False).true == 1
