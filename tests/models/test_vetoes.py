"""A certificate is withheld when the items that checked it are no guide to those to come."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import jurybox
from helpers import run
from jurybox.stats import ClusterSums
from jurybox.stats.vetoes import Veto, fallen, one_slot

OPTIONS = {"target": 0.9, "level": 0.95}
of = ClusterSums.independent


def falling_judge():
    day = np.arange(600)
    is_wrong = np.where(day < 500, day % 33 == 0, day % 50 < 9)
    rows = pd.DataFrame({"item": day, "day": day, "judge": "j", "gold": day % 2})
    return rows.assign(label=rows.gold ^ is_wrong)


def test_a_fall_in_the_last_sixth_is_not_certified(built):
    rows = falling_judge()
    rows = pd.concat([rows, rows.assign(item=rows.item + 600, day=600, gold=None)])
    db = built(rows, time="day", only="accept_policy routed_items")
    policy = db.row("from accept_policy")
    assert policy.accuracy_low > 0.9
    assert not policy.is_certified
    assert (policy.veto, policy.n_veto_items, policy.veto_accuracy) == ("accuracy fell", 100, 0.82)
    assert db.rows("select route, count(*) from routed_items group by all") == [("review", 600)]


@pytest.mark.slow
def test_after_a_fall_the_findings_say_so_and_a_batch_goes_to_review(built):
    db = built(rows := falling_judge(), time="day")
    assert "Nothing. Accuracy has fallen" in " ".join(run("findings", db.path).stdout.split())
    with jurybox.open(db.path) as results:
        assert set(results.route(rows.drop(columns="gold")).route) == {"review"}


@pytest.mark.parametrize(
    ("keys", "veto"),
    [
        ({"order": "order", "sides": ["A", "B"]}, "one slot"),
        ({"catch": []}, "one gold label"),
    ],
)
def test_a_judge_that_picks_the_first_of_pairs_shown_better_first_wins_nothing(built, keys, veto):
    rows = pd.DataFrame(
        {"item": range(200), "judge": "j", "order": "AB", "label": "A", "gold": "A"}
    )
    db = built(rows, scale=["A", "B"], only="recommendation", **keys)
    assert db.value("select not is_certified from accept_policy")
    assert db.rows("select veto, best_target from accept_policy") == [(veto, None)]
    assert db.value("select not is_usable from recommendation")


def test_a_shortfall_is_the_exact_binomial_tests():
    for n_correct in range(75, 101):
        is_short = stats.binomtest(n_correct, 100, 0.9, alternative="less").pvalue < 0.05
        assert bool(fallen(of(n_correct, 100), None, **OPTIONS)) == is_short


def test_a_clear_fall_vetoes_only_if_it_ends_under_the_target():
    assert fallen(of(88, 100), of(297, 300), **OPTIONS) == Veto("accuracy fell", 100, 0.88)
    assert not fallen(of(88, 100), of(282, 300), **OPTIONS)
    assert not fallen(of(910, 1000), of(2970, 3000), **OPTIONS)


def test_falls_are_caught_and_steady_judges_are_left_alone():
    def share_vetoed(before, after):
        draws = np.random.default_rng(0).binomial([100, 500], [after, before], (300, 2))
        return np.mean([bool(fallen(of(a, 100), of(b, 500), **OPTIONS)) for a, b in draws])

    assert share_vetoed(0.97, 0.82) > 0.9
    assert share_vetoed(0.93, 0.93) < 0.03


def test_uneven_slots_need_the_rarer_one_to_pass_alone():
    # Without an error it takes 29 items to show 90%.
    assert not one_slot(0.9, of(29, 29), **OPTIONS)
    assert one_slot(0.9, of(28, 28), **OPTIONS) == Veto("one slot", 28, 1)
    assert one_slot(0.1, None, **OPTIONS)
    assert not one_slot(0.55, of(28, 28), **OPTIONS)
