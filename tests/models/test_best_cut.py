"""The policy `best_cut`, on simulated judges whose best cut is known."""

import runpy

import numpy as np
import pandas as pd
import pytest

import jurybox

pytestmark = pytest.mark.filterwarnings("ignore:Do not rely", "ignore:This batch is unlike")


def rows_of(answers, golds):
    """Draw 1,200 items, a tenth of them failures. `answers` maps each to its chance under either gold."""
    rng = np.random.default_rng(0)
    fails = rng.random(1200) < 0.1
    chances = np.array(list(answers.values())).T
    drawn = [list(answers)[rng.choice(len(answers), p=chances[int(each)])] for each in fails]
    rows = pd.DataFrame(drawn, columns=["label", "confidence"]).assign(judge="a")
    return rows.assign(
        item=rows.index, gold=np.where(rows.index < 1000, np.where(fails, *golds), "")
    )


SCORES = {
    (1, 1): (0, 0.2),
    (2, 1): (0.01, 0.2),
    (3, 1): (0.04, 0.5),
    (4, 1): (0.35, 0.08),
    (5, 1): (0.6, 0.02),
}
SURENESS = {
    ("fail", 0.9): (0.01, 0.4),
    ("pass", 0.7): (0.05, 0.5),
    ("pass", 0.9): (0.34, 0.08),
    ("pass", 0.99): (0.6, 0.02),
}


def assert_routed_alike(database, rows, tmp_path, is_flagged):
    """The study, `route` and the exported policy must all flag just these of the unlabelled items."""
    expected = np.where(is_flagged, "fail", "pass")[1000:].tolist()
    batch = rows[1000:].drop(columns="gold")
    with jurybox.open(database.path) as results:
        routes = results.route(batch, strict=False)
        results.policy(tmp_path / "policy.py")
    decide = runpy.run_path(str(tmp_path / "policy.py"))["decide"]
    own = database.frame("from routed_items order by item_id")
    assert own.verdict.tolist() == routes.sort_values("item_id").verdict.tolist() == expected
    assert [
        decide({"a": (row.label, row.confidence)}).verdict for row in batch.itertuples()
    ] == expected


def test_a_score_is_cut_where_it_costs_least(built, tmp_path):
    # A 3 is 12 times as likely from a failure and a 4 a quarter as likely, and the pass mark calls both a pass.
    rows = rows_of(SCORES, ("1", "3"))
    database = built(rows, range=[1, 5], pass_at=3)
    (chosen,) = database.frame("from recommendation").itertuples()
    assert (chosen.policy, chosen.cut_rule, chosen.cut_at) == ("best_cut", "flag scores under", 3.5)
    # Gold's own 3 still passes.
    assert chosen.accuracy == pytest.approx(((rows.label <= 3) == (rows.gold == "1"))[:1000].mean())
    assert_routed_alike(database, rows, tmp_path, rows.label <= 3)
    with jurybox.open(database.path) as results:
        assert "Use a with scores under 3.5 flagged" in str(results.summary())


@pytest.mark.slow
def test_an_unsure_pass_is_flagged(built, tmp_path):
    rows = rows_of(SURENESS, ("fail", "pass"))
    database = built(rows, confidence="confidence")
    (chosen,) = database.frame("from recommendation").itertuples()
    assert (chosen.cut_rule, chosen.cut_at) == ("also flag confidence under", 0.8)
    assert_routed_alike(database, rows, tmp_path, (rows.label == "fail") | (rows.confidence < 0.8))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "cuts"),
    [
        ({"miss_cost": 100}, [4.5]),
        ({"catch": "pass", "miss_cost": 0.1}, [3.5]),
        ({"catch": []}, []),
    ],
)
def test_the_price_moves_the_cut(built, keys, cuts):
    rows = rows_of(SCORES, ("1", "3"))
    database = built(rows, only="policy_members", range=[1, 5], pass_at=3, **keys)
    assert database.frame("from policy_members where policy = 'best_cut'").cut_at.tolist() == cuts
    assert database.value(
        "select count(*) from policy_leaderboard where policy = 'best_cut'"
    ) == len(cuts)
