"""One recommendation, on simulated studies."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from jurybox import InputError
from studies import independent_judges


def test_every_table_describes_the_one_policy(demo):
    chosen = demo.row("from recommendation")
    same = "select policy, condition, members"
    assert (
        demo.rows(f"{same} from accept_policy")
        == demo.rows(f"{same} from policy_leaderboard where is_recommended")
        == [(chosen.policy, chosen.condition, chosen.members)]
    )
    assert (chosen.is_usable, chosen.is_certified, chosen.coverage >= 0.35) == (True, True, True)
    by_gold = demo.frame("from recommended_verdicts").groupby("gold").is_correct.mean()
    found = demo.rows("select slice_value, accuracy from recommended_accuracy where slice = 'gold'")
    assert dict(found) == pytest.approx(by_gold.to_dict())


def test_a_cheap_judge_that_is_not_clearly_worse_keeps_the_choice_open(built):
    """The dear judge is always right. Five errors in 200 items have p = 1 / 16."""
    rows = independent_judges([1, 1], 200)
    rows["label"] = rows.label.mask((rows.judge == 1) & (rows.item < 5), 1 - rows.label)
    assert stats.binomtest(0, 5).pvalue > 0.05
    db = built(
        rows, prices={"0": 40, "1": 1}, target_accuracy=0.999, only="recommendation cost_frontier"
    )
    assert db.rows("select members, is_settled from recommendation") == [("0", False)]
    assert db.rows("select judge from cost_frontier where is_contender and policy is null") == [
        ("1",)
    ]


def test_a_weak_best_option_is_not_fit_for_use(built):
    """The judge never answers “c”, and is right on the other two labels."""
    gold = np.resize(list("abc"), 300)
    rows = pd.DataFrame(
        {"item": range(300), "gold": gold, "label": np.where(gold == "c", "a", gold)}
    )
    rows.loc[(rows.gold == "c") & (rows.item % 2 == 0), "label"] = "b"
    chosen = built(rows, judge=None, scale=list("abc"), only="recommendation").row(
        "from recommendation"
    )
    assert (chosen.accuracy, chosen.unfound_labels) == (pytest.approx(2 / 3), "c")
    assert (chosen.standing, chosen.is_usable) == ("too weak", False)


def test_a_gap_between_policies_on_other_items_is_left_out(built):
    """Judge 0 saw only the easy half, on which everyone is right."""
    rows = independent_judges([0.55] * 3, 400)
    rows["label"] = rows.label.mask(rows.item < 240, rows.gold)
    board = built(rows.query("judge > 0 or item < 240"), only="policy_leaderboard").frame(
        "from policy_leaderboard"
    )
    (chosen,) = board.accuracy[board.is_recommended]
    assert board.n_items.nunique() > 1
    shown = board.dropna(subset="gap_to_recommended")
    assert list(shown.gap_to_recommended) == pytest.approx(list(shown.accuracy - chosen), abs=0.01)
    assert board.note.str.contains("other items").any()


def test_stated_confidence_ranks_a_lone_judges_verdicts(built):
    """A verdict is right as often as its confidence says, so those from .8 up are 90% right together."""
    rng = np.random.default_rng(0)
    confidence, gold = rng.uniform(0.5, 1, 3000).round(3), rng.integers(2, size=3000)
    label = np.where(rng.random(3000) < confidence, gold, 1 - gold)
    rows = pd.DataFrame({"item": range(3000), "gold": gold, "label": label, "p": confidence})
    rows["gold"] = rows.gold.where(rows.item < 2000)
    db = built(rows, judge=None, confidence="p", only="routed_items")
    accepted = db.frame("from routed_items where route = 'accept'").item_id.astype(int)
    assert len(accepted) > 200
    assert confidence[accepted].mean() > 0.9


def test_a_judge_gains_nothing_by_skipping_the_hard_items(built):
    """All three are 97% right on the easy items. Judge 0 has no rows for the others, where it is 70%."""
    easy, hard = independent_judges([0.97] * 3, 650), independent_judges([0.7] * 3, 350, seed=1)
    rows = pd.concat([easy, hard.assign(item=hard.item + 650).query("judge > 0")])
    db = built(rows, only="policy_standings")
    merits = dict(db.rows(f"select policy, merit from {db.internal('policy_standings')}"))
    assert merits["best_judge"] < merits["calibrated_vote"] + 0.02


def test_a_judge_without_a_price_stops_the_build(built):
    with pytest.raises(InputError, match=r"cannot be compared \(1\)"):
        built(independent_judges([0.9, 0.9], 20), prices={"0": 1}, only="conditions")


def test_pass_or_fail_follows_the_calibrated_score(built):
    """The judge scores 1.2 too high, so its 4.2 is the people's 3."""
    rng = np.random.default_rng(0)
    gold = rng.uniform(1, 5, 600)
    rows = pd.DataFrame(
        {"item": range(600), "gold": gold, "label": gold + 1.2 + rng.normal(0, 0.2, 600)}
    )
    db = built(rows.round(2), judge=None, range=[0, 8], pass_at=3, only="recommendation")
    chosen = db.row("from recommendation")
    assert (chosen.cut_at, chosen.accuracy > 0.93) == (pytest.approx(4.2, abs=0.05), True)


@pytest.mark.slow
def test_a_crowds_rule_needs_as_many_answers_as_it_was_certified_on(built):
    rng = np.random.default_rng(0)
    rows = independent_judges([0.88] * 3, 1600)
    rows["judge"] = np.concatenate([rng.choice(40, 3, replace=False) for _ in range(1600)])
    rows = rows.assign(gold=rows.gold.where(rows.item < 1500))[
        (rows.item < 1550) | (rows.index % 3 == 0)
    ]
    routes = built(rows, only="routed_items").frame("from routed_items")
    is_lone = routes.item_id.astype(int) >= 1550
    assert set(routes.reason[is_lone]) == {"too few answers"}
    assert "accept" in set(routes.route[~is_lone])
