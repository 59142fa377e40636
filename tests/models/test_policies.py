import numpy as np
import pandas as pd
import pytest

from helpers import run
from jurybox.simulated.grading import simulate_study
from studies import independent_judges


def test_independent_judges_make_a_jury(seven):
    db = seven
    chosen = db.row("from policy_leaderboard where is_recommended")
    assert chosen.policy in ("full_jury", "weighted_vote", "cascade")
    assert chosen.gap_to_best_judge_low > 0.1
    assert db.value("select not is_contender from policy_leaderboard where policy = 'best_judge'")
    assert db.value("select count(*) from policy_members where is_recommended") == 7
    # Majorities of 1, 3, 5 and 7 judges who are each 70% right.
    assert list(db.frame("from panel_sizes").accuracy) == pytest.approx(
        [0.7, 0.784, 0.837, 0.874], abs=0.03
    )
    # Six judges need four right, and a tie is wrong.
    assert db.frame("from judge_drops").accuracy_without.mean() == pytest.approx(0.744, abs=0.03)


@pytest.mark.slow
def test_one_good_judge_wins_on_calls(built):
    rows = independent_judges([0.95, 0.82, 0.82, 0.82], 600)
    rows["prompt"] = np.where(rows.judge == 0, "dear", "cheap")
    by_calls = built(rows, factors=["prompt"], only="policy_members")
    assert by_calls.rows("select policy, judge from policy_members where is_recommended") == [
        ("best_judge", "0")
    ]
    assert (
        by_calls.value("select calls_per_item from policy_leaderboard where policy = 'constant'")
        == 0
    )


@pytest.mark.slow
def test_a_policy_costs_what_its_members_do(built):
    rows = independent_judges([0.9, 0.82, 0.82, 0.82], 600)
    priced = built(
        rows.assign(cost=np.where(rows.judge == 0, "$10", "0,5")),
        cost="cost",
        only="policy_leaderboard",
    )
    costs = dict(
        priced.rows(
            "select policy, cost_per_item from policy_leaderboard where policy <> 'cascade'"
        )
    )
    assert costs == {
        "constant": 0,
        "best_judge": 10,
        "best_panel": 11,
        "full_jury": 11.5,
        "weighted_vote": 11.5,
        "calibrated_vote": 11.5,
    }


@pytest.mark.slow
def test_equal_judges_give_a_best_judge_without_inflation(built):
    """Each of 40 conditions is a study of seven 60% judges; a panel of one is its best judge."""
    studies = [independent_judges([0.6] * 7, 100, seed).assign(study=seed) for seed in range(40)]
    rows = pd.concat(studies).assign(label=lambda rows: 1 * (rows.label == rows.gold), gold=1)
    db = built(
        rows, factors=["study"], scale=[0, 1], only="panel_sizes policy_leaderboard jury_accuracy"
    )
    assert (
        db.value("select avg(best_judge_accuracy) from jury_accuracy where slice = 'all'") > 0.655
    )
    assert db.value("select avg(accuracy) from panel_sizes where n_members = 1") == pytest.approx(
        0.6, abs=0.025
    )
    assert db.value("select accuracy from policy_leaderboard where policy = 'best_judge'") < 0.7


def test_with_time_only_earlier_clusters_choose(built):
    """Judge 0 is right on the first sixth alone, and judge 1 on the rest."""
    rows = [
        (
            i,
            judge,
            i % 2 if (i < 10) == (judge == 0) else 1 - i % 2,
            i % 2,
            f"2024-01-01 10:{i:02}:00",
        )
        for i in range(60)
        for judge in (0, 1)
    ]
    db = built(
        [("item", "judge", "label", "gold", "at"), *rows], time="at", only="policy_leaderboard"
    )
    # It wins the second sixth on its record, and the third on the tie.
    assert db.rows(
        "select n_items, n_correct from policy_leaderboard where policy = 'best_judge'"
    ) == [(50, 30)]


@pytest.mark.slow
def test_a_sparse_crowd(built):
    rows = independent_judges([0.75] * 3, 2000)
    rng = np.random.default_rng(0)
    rows["judge"] = np.concatenate([rng.choice(200, 3, replace=False) for _ in range(2000)])
    db = built(rows)
    assert db.value("select count(*) from comparisons") == 31 * 30 / 2
    assert db.value("select count(*) from judge_pairs") <= 30 * 29 / 2
    assert db.value("select policy from policy_leaderboard where is_recommended") in (
        "full_jury",
        "weighted_vote",
        "calibrated_vote",
    )
    jury = db.row("from jury_diagnostics")
    assert (jury.n_judges, jury.judges_per_item) == (200, 3)
    assert "fewer than 10 items" in jury.note
    assert run("findings", db.path).exit_code == 0


def test_planted_wrong_golds_top_the_suspects(demo):
    planted = set(simulate_study().wrong_golds)
    query = "select item_id from suspect_gold qualify suspicion_rank <= 0.05 * count(*) over ()"
    assert len(planted & {item for (item,) in demo.rows(query)}) >= 0.8 * len(planted)


def test_a_worse_condition_tried_on_easy_items_is_not_chosen(built):
    full = independent_judges([0.9, 0.9], 400).assign(prompt="a")
    full.loc[full.item >= 220, "label"] = 1 - full.gold
    easy_only = independent_judges([0.75, 0.75], 400).query("item < 220").assign(prompt="b")
    pilot = full.query("item < 20").assign(label=full.gold, prompt="c")
    stray = full[:1].assign(judge=9, label=full.gold)
    db = built(
        pd.concat([full, easy_only, pilot, stray]),
        factors=["prompt"],
        only="policy_members comparisons jury_accuracy",
    )
    assert db.rows("select distinct condition from policy_members") == [("prompt=a",)]
    assert (
        db.value(
            "select best_judge from jury_accuracy where slice = 'all' and condition = 'prompt=a'"
        )
        != "9"
    )
    assert "different members" in db.value(
        "select note from comparisons where decider_a = 'jury' and condition_b = 'prompt=b'"
    )


def test_a_silenced_judge_leads_no_policy_and_the_quorum_binds_routing(built):
    rows = independent_judges([0.99, 0.96, 0.96], 300)
    db = built(
        rows.assign(w=1 * (rows.judge > 0)),
        weight="w",
        quorum=2,
        only="policy_leaderboard accept_policy",
    )
    assert db.value("select accuracy from policy_leaderboard where policy = 'best_judge'") > 0.9
    assert db.value("select policy from accept_policy") != "best_judge"


def test_a_small_study_gets_a_judge_and_an_open_choice(built):
    board = built(independent_judges([0.75] * 5, 50, seed=3), only="policy_leaderboard")
    chosen = board.row("from policy_leaderboard where is_recommended")
    assert (chosen.policy != "constant", chosen.is_settled) == (True, False)
    assert board.value("select bool_or(is_contender) from policy_leaderboard")


def test_of_judges_who_split_the_items_the_best_is_recommended_but_not_certified(built):
    rows = independent_judges([0.98, 0.6], 900, seed=0)
    pilot = rows[(rows.judge == 1) & (rows.item < 20)].assign(judge=2)
    rows = pd.concat([rows[(rows.judge == 0) == (rows.item % 3 == 0)], pilot])
    own = rows[rows.judge == 0]
    db = built(rows, n_resamples=100)
    chosen = db.row("from recommendation")
    assert (chosen.policy, chosen.members, chosen.is_settled) == ("best_judge", "0", False)
    assert chosen.accuracy == pytest.approx((own.label == own.gold).mean())
    assert db.rows("select is_certified, veto from accept_policy") == [(False, "split items")]
    assert db.rows("select rule from data_issues where is_doubt") == [("split_items",)]


@pytest.mark.slow
def test_prompts_that_split_the_items_are_neither_settled_nor_certified(built):
    rows = independent_judges([0.98], 1000).assign(prompt=np.repeat(["old", "new"], [450, 550]))
    db = built(rows, factors=["prompt"], n_resamples=100)
    assert db.rows("select is_settled, is_certified from recommendation") == [(False, False)]
    assert db.rows("select rule from data_issues where is_doubt") == [("split_prompts",)]
    gate = run("check", db.path, "--min-accuracy", "0.9")
    assert (gate.exit_code, "Have it answer the others" in " ".join(gate.output.split())) == (
        1,
        True,
    )
    assert "were asked different items" in " ".join(run("findings", db.path).output.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "accuracy", "is_better"),
    [("prompt", 0.95, True), ("judge", 0.95, True), ("prompt", 0.65, False)],
)
def test_a_pilot_is_a_doubt_only_if_it_did_better(built, kind, accuracy, is_better):
    rows = independent_judges([0.78, accuracy], 1000).query("judge == 0 or item < 400")
    if kind == "prompt":
        rows = rows.assign(prompt=rows.judge, judge="j")
    factors = ["prompt"] if kind == "prompt" else None
    db = built(rows, factors=factors, only="recommendation data_issues")
    assert db.rows("select rule from data_issues where is_doubt") == [("better_pilot",)] * is_better
    assert db.value("select is_settled from recommendation") != is_better


@pytest.mark.slow
def test_a_pilot_that_scores_better_is_a_doubt(built):
    rng, gold = np.random.default_rng(0), np.random.default_rng(1).uniform(3, 7, 600).round(2)
    rows = pd.concat(
        pd.DataFrame({"item": range(600), "judge": "j", "gold": gold, "prompt": prompt}).assign(
            label=(gold + rng.uniform(-error, error, 600)).round(2)
        )[:n_items]
        for prompt, error, n_items in (("old", 2, 600), ("new", 0.3, 200))
    )
    db = built(rows, factors=["prompt"], range=[0, 10], only="recommendation data_issues")
    assert db.rows("select condition, is_settled from recommendation") == [("prompt=old", False)]
    assert "j under prompt=new" in db.value("select message from data_issues where is_doubt")


@pytest.mark.slow
def test_a_scorer_is_not_marked_down_for_the_items_of_another(built):
    rng = np.random.default_rng(0)
    gold, is_good = rng.uniform(3, 7, 600).round(2), np.arange(600) % 4 == 0
    label = np.clip(gold + rng.normal(size=600) * np.where(is_good, 0.3, 1), 0, 10).round(2)
    judge = np.where(is_good, "good", "weak")
    rows = pd.DataFrame({"item": range(600), "judge": judge, "gold": gold, "label": label})
    chosen = built(rows, range=[0, 10], only="recommendation").row("from recommendation")
    assert not chosen.is_settled
    assert (chosen.members, chosen.n_items, chosen.calls_per_item) == ("good", 150, 1)
    assert chosen.pearson == pytest.approx(
        np.corrcoef(gold[is_good], label[is_good])[0, 1], abs=0.01
    )


@pytest.mark.slow
def test_a_crowd_with_one_answer_an_item_makes_no_settled_vote(built):
    rows = independent_judges([1.0] + [0.7] * 7, 800, seed=0)
    board = built(rows[rows.judge == rows.item % 8], only="policy_leaderboard")
    chosen = board.row("from policy_leaderboard where is_recommended")
    assert (chosen.n_members > 1, chosen.is_settled) == (True, False)


def test_the_best_of_equal_conditions_is_quoted_without_its_luck(built):
    """Thirty judges are each 70% right under all 12 prompts."""
    item, judge, prompt = np.indices((120, 30, 12)).reshape(3, -1)
    correct = 1 * (np.random.default_rng(0).random(len(item)) < 0.7)
    rows = pd.DataFrame({"item": item, "judge": judge, "prompt": prompt, "correct": correct})
    keys = {"label": None, "gold": None, "correct": "correct", "factors": ["prompt"]}
    best = built(rows, only="best_conditions", **keys).frame("from best_conditions")
    assert best.in_sample_accuracy.mean() > 0.755
    assert best.accuracy.mean() == pytest.approx(0.7, abs=0.025)
    assert (best.accuracy_low < 0.7).sum() >= 28
