"""The calibrated vote and the cascade, on simulated studies with a known truth."""

import numpy as np
import pandas as pd
import pytest
from scipy import special

import jurybox
from helpers import run
from studies import cheap_and_dear, independent_judges


def leaderboard(db):
    return db.frame("from policy_leaderboard").set_index("policy")


def route(db, batch):
    with jurybox.open(db.path) as results:
        return results.route(batch).set_index("item_id")


def test_a_cheap_judges_no_spares_the_dear_one(screened):
    share_yes = (cheap_and_dear().cheap == "yes").mean()
    cascade = leaderboard(screened).loc["cascade"]
    assert cascade.is_recommended
    assert cascade.cost_per_item == pytest.approx(1 + 50 * share_yes)
    assert cascade.calls_per_item == pytest.approx(1 + share_yes)
    assert cascade.accuracy == pytest.approx(0.6 * 0.99 + 0.4 * 0.97, abs=0.01)
    assert screened.rows("select judge, asked_rate from cascade_steps where chosen_on = 'all'") == [
        ("cheap", 1),
        ("dear", pytest.approx(share_yes)),
    ]
    assert screened.rows("select distinct step, verdict from cascade_stops") == [(1, "no")]
    assert screened.rows("select policy, is_certified from accept_policy") == [("cascade", True)]


def test_the_frontier_holds_the_cheap_judge_and_not_the_dear_one(screened):
    rows = screened.rows(
        "select coalesce(judge, policy), price from cost_frontier where is_efficient"
    )
    assert [name for name, _ in rows][:3] == ["constant", "cheap", "cascade"]
    assert ("dear", 50) not in rows
    assert "take cheap alone" in run("findings", screened.path).stdout


def test_a_batch_learns_whom_to_ask_next(screened):
    first = pd.DataFrame({"item": ["a", "b", "c"], "cheap": ["no", "yes", "yes"]})
    routed = route(screened, first).fillna("")
    assert routed[["route", "next_judge"]].values.tolist() == [
        ["accept", ""],
        ["review", "dear"],
        ["review", "dear"],
    ]
    routed = route(screened, first.assign(dear=["yes", "no", ""])).fillna("")
    assert routed[["verdict", "next_judge"]].values.tolist() == [
        ["no", ""],
        ["no", ""],
        ["yes", "dear"],
    ]


def with_stated_confidence():
    """The cheap judge is right 99.5% of the time above .999, and 70% between .99 and .999."""
    rng = np.random.default_rng(0)
    rows = independent_judges([0.995, 0.97], 1500)
    is_sure = rng.random(len(rows)) < 0.6
    rows["p"] = np.where(
        is_sure, rng.uniform(0.9992, 1, len(rows)), rng.uniform(0.99, 0.999, len(rows))
    )
    errs = (rows.judge == 0) & ~is_sure & (rng.random(len(rows)) < 0.3)
    rows["label"] = rows.label.mask(errs, 1 - rows.gold)
    return rows


@pytest.mark.slow
def test_stated_confidence_can_stop_a_cascade(built):
    rows = with_stated_confidence()
    both = built(
        rows, confidence="p", prices={0: 1, 1: 50}, only="cascade_stops policy_leaderboard"
    )
    assert both.rows("select distinct score from cascade_stops") == [("confidence",)]
    assert leaderboard(both).cost_per_item["cascade"] == pytest.approx(1 + 50 * 0.4, abs=3)


@pytest.mark.slow
def test_stated_confidence_is_split_above_99(built):
    rows = with_stated_confidence()
    alone = built(rows[rows.judge == 0], confidence="p", target_accuracy=0.97, only="accept_policy")
    rule = alone.row("from accept_policy")
    assert rule.is_certified
    # Only a split at .999 finds this many items that are 97% right.
    assert rule.accuracy > 0.98
    assert rule.coverage == pytest.approx(0.62, abs=0.06)


def misread(built, only=None):
    """Two judges answer one step too low, and a third turns the scale upside down."""
    rng = np.random.default_rng(0)
    item, judge = np.indices((900, 3)).reshape(2, -1)
    gold = rng.integers(2, 6, 900)[item]
    meant = np.where(rng.random(len(item)) < 0.8, gold, rng.integers(2, 6, len(item)))
    label = np.where(judge == 2, 7 - meant, meant - 1)
    rows = pd.DataFrame(
        {"item": item, "judge": np.array(["low", "lower", "flipped"])[judge], "label": label}
    )
    return built(rows.assign(gold=gold), only=only)


def test_a_calibrated_vote_relearns_the_scale(built):
    db = misread(built, only="policy_members answer_meanings data_issues")
    # Two judges are left, each right 85% of the time. Where they differ, either is as good a guess.
    assert leaderboard(db).accuracy["calibrated_vote"] == pytest.approx(0.85, abs=0.03)
    assert leaderboard(db).accuracy["full_jury"] < 0.3
    assert db.rows(
        "select answer, usual_gold, favoured_label from answer_meanings where judge = 'low'"
    ) == [(str(n), str(n + 1), str(n + 1)) for n in range(1, 5)]
    trusted = db.rows(
        "select distinct judge from policy_members where trust is not null order by 1"
    )
    assert trusted == [("low",), ("lower",)]
    assert "(flipped has" in db.value(
        "select message from data_issues where rule = 'reversed_judge'"
    )


@pytest.mark.slow
def test_a_reversed_judge_opens_the_findings_and_is_ignored_in_a_batch(built):
    db = misread(built)
    printed = run("findings", db.path).stdout
    assert printed.index("scale were reversed") < printed.index("usually means")
    assert "being wrong" not in printed

    batch = pd.DataFrame({"item": "a", "judge": ["low", "lower", "flipped"], "label": [2, 2, 2]})
    without = route(db, batch[:2])
    assert without.loc["a", ["verdict", "route"]].tolist() == ["3", "accept"]
    pd.testing.assert_frame_equal(route(db, batch), without)


@pytest.mark.slow
def test_judges_who_are_all_wrong_give_no_learned_policy(built):
    found = leaderboard(built(independent_judges([0.2] * 3, 200), only="policy_leaderboard"))
    assert found.accuracy[["calibrated_vote", "cascade"]].isna().all()
    assert "every judge being wrong" in found.note["calibrated_vote"]
    assert "one who follows gold" in found.note["cascade"]
    assert found.is_recommended["constant"]


@pytest.mark.slow
def test_a_sparse_crowd_is_certified_by_the_softmax_of_the_published_weights(built):
    rows = independent_judges([0.85] * 3, 1600)
    rng = np.random.default_rng(0)
    rows["judge"] = np.concatenate([rng.choice(300, 3, replace=False) for _ in range(1600)]).astype(
        str
    )
    models = "accept_policy policy_leaderboard policy_weights routed_items"
    db = built(
        rows.assign(gold=rows.gold.where(rows.item < 1500)), target_accuracy=0.97, only=models
    )
    rule = db.row("from accept_policy")
    assert (rule.policy, rule.is_certified) == ("calibrated_vote", True)
    # Unanimous juries are 62% of all, and 99.5% right.
    assert 0.55 < rule.coverage < 0.85
    assert "two judges who each answered" in leaderboard(db).note["cascade"]

    weights = db.frame("from policy_weights where policy = 'calibrated_vote'")
    answers = rows[rows.item >= 1500].assign(answer=rows.label.astype(str)).drop(columns="label")
    sums = answers.merge(weights).pivot_table("weight", "item", "label", "sum")
    sums += weights[weights.judge.isna()].set_index("label").weight
    routed = db.frame("from routed_items")
    assert list(routed.verdict) == list(sums.idxmax(axis=1))
    assert list(routed.share) == pytest.approx(special.softmax(sums, axis=1).max(axis=1), abs=1e-8)


@pytest.mark.slow
def test_sixty_random_judges_give_no_policy_above_chance(built):
    db = built(independent_judges([0.5] * 60, 300), only="policy_members accept_policy")
    assert len(leaderboard(db).dropna(subset="accuracy")) == 7
    assert (leaderboard(db).accuracy < 0.5 + 2.5 * np.sqrt(0.25 / 300)).all()
    assert not db.value("select is_certified from accept_policy")
    assert db.value("select count(*) from policy_members where is_bet_against") == 0


@pytest.mark.slow
def test_with_very_many_labels_they_step_aside(built):
    rows = independent_judges([0.8] * 2, 400)
    rows = rows.assign(gold=rows.item % 100, label=rows.item % 100 + 1 * (rows.label != rows.gold))
    found = leaderboard(built(rows, ordered=False, only="policy_leaderboard"))
    assert found.note[["calibrated_vote", "cascade"]].str.contains("too many labels").all()
    assert found.is_recommended.sum() == 1


def test_the_bundled_study_meets_its_marks(demo):
    found = leaderboard(demo)
    assert found.accuracy["calibrated_vote"] >= 0.74
    assert found.accuracy["cascade"] >= found.accuracy["full_jury"] - 0.01
    assert found.calls_per_item["cascade"] <= 5


def test_the_headline_promises_the_target_and_no_more(screened):
    assert screened.value("select accuracy_low from accept_policy") > 0.91
    assert "at least 90% of those are right" in run("findings", screened.path).stdout


@pytest.mark.slow
def test_a_lower_target_that_every_verdict_reaches_is_not_offered(built):
    item = np.arange(80)
    # Both verdicts are right three times in four, so no part of them is better than the whole.
    rows = {"item": item, "judge": "a", "gold": item % 2, "label": (item + (item % 8 < 2)) % 2}
    db = built(pd.DataFrame(rows))
    overall = db.value("select accuracy_low from policy_leaderboard where is_recommended")
    assert db.value("select best_target from accept_policy") < overall
    assert "Nothing, if 90% of it must be right.\n" in run("findings", db.path).stdout
