import shutil

import numpy as np
import pandas as pd
import pytest

from helpers import run, votes, write_table
from studies import independent_judges


def route(db, tmp_path, batch):
    """Route with nothing but a renamed copy of the database and the new file."""
    write_table(tmp_path / "new.csv", batch)
    shutil.copy(db.path, tmp_path / "staging.duckdb")
    result = run(
        *("route", tmp_path / "staging.duckdb", tmp_path / "new.csv"),
        *("--out", tmp_path / "routed.csv", "--no-strict"),
    )
    assert result.exit_code == 0, result.output
    return pd.read_csv(tmp_path / "routed.csv", dtype=str).set_index("item_id"), result.stdout


@pytest.fixture(scope="module")
def trio(built):
    """Three 80% judges, who reach 95% only when unanimous. The last 500 items have no gold."""
    rows = independent_judges([0.8] * 3, 2500).assign(prompt="new", p=0.5)
    rows = rows.assign(
        judge=rows.judge.map({0: "Ash", 1: "Birch", 2: "Cedar"}),
        gold=rows.gold.where(rows.item < 2000),
    )
    return built(rows, factors=["prompt"], confidence="p", target_accuracy=0.95), rows


def test_unanimous_verdicts_are_certified(trio):
    db, rows = trio
    policy = db.row("from accept_policy")
    assert policy.is_certified
    assert policy.accuracy == pytest.approx(0.512 / 0.52, abs=0.012)
    assert policy.coverage == pytest.approx(0.52, abs=0.04)
    unanimous = rows[rows.item >= 2000].groupby("item").label.nunique() == 1
    routed = db.frame("from routed_items")
    assert list(routed.route == "accept") == list(unanimous)
    assert 0 < routed.is_audit.sum() < 0.1 * unanimous.sum()
    assert db.value("select sum(n_lost) from accept_rules") == policy.n_items - policy.n_correct


def test_a_batch_is_routed_like_the_studys_own_items(trio, tmp_path):
    db, rows = trio
    routed, printed = route(db, tmp_path, rows[rows.item >= 2000].drop(columns="gold")[::-1])
    expected = db.frame(
        "select item_id, verdict, route, reason, is_audit::varchar as is_audit from routed_items"
    )
    assert routed.reset_index()[expected.columns].values.tolist() == expected.values.tolist()
    assert "in the study" in printed


def test_only_clean_verdicts_are_accepted(trio, tmp_path):
    def answers(item, judges=("Ash", "Birch", "Cedar"), labels="111", prompt="new", p="0.5"):
        return [
            (item, judge, label, prompt, p) for judge, label in zip(judges, labels, strict=False)
        ]

    cases = {
        "meets the certified": [
            *answers("=clean", (" ash", "BIRCH", "Cedar"), ["1", "1.0", "1"], "NEW")
        ]
        * 2,
        "below the certified": answers("split", labels="110"),
        "missing judges: Birch, Cedar": answers("alone", ["Ash"]),
        "a failed answer": answers("failed", labels=["1", "1", "n/a"]),
        "does not know: Elm": answers("stranger") + answers("stranger", ["Elm"]),
        "another condition": answers("elsewhere", prompt="old"),
        "not from 0 to 1": answers("odd", p="NaN"),
        "two different answers": answers("twice") + answers("twice", ["Ash"], "0"),
    }
    batch = [
        ("item", "judge", "label", "prompt", "p"),
        *(row for rows in cases.values() for row in rows),
    ]
    routed, _ = route(trio[0], tmp_path, batch)
    assert list(routed[routed.route == "accept"].index) == ["'=clean"]
    for reason in cases:
        assert routed.reason.str.contains(reason).sum() == 1, reason


@pytest.mark.parametrize(
    ("batch", "expected"),
    [
        ("item,judge,label,p\na,Ash,1,1\n", "no column `prompt`"),
        ("item,judge,label,prompt,p\n", "there are no judgments"),
        ("item,judge,label,prompt,p\n,Ash,1,new,1\n", "row 2: the item is blank"),
    ],
)
def test_bad_batches_are_refused(trio, tmp_path, batch, expected):
    write_table(tmp_path / "new.csv", batch)
    result = run("route", trio[0].path, tmp_path / "new.csv", "--out", tmp_path / "routed.csv")
    assert (result.exit_code, expected in result.stderr) == (2, True)
    assert not (tmp_path / "routed.csv").exists()


def test_a_lone_judge_is_trusted_on_its_reliable_label_only(built):
    rng = np.random.default_rng(0)
    label = rng.choice(["pass", "fail"], 900)
    right = rng.random(900) < np.where(label == "pass", 0.98, 0.6)
    gold = np.where(right == (label == "pass"), "pass", "fail")
    db = built(
        pd.DataFrame({"item": range(900), "label": label, "gold": gold}),
        judge=None,
        only="accept_rules",
    )
    assert db.rows("select verdict, coverage from accept_rules") == [("fail", 0), ("pass", 1)]


def test_nothing_qualifies_says_what_would(built):
    table = votes(dict.fromkeys(range(15), "1")) + votes(dict.fromkeys(range(15, 30), "2"), "2")[1:]
    db = built([*table, ("new", "j0", "1", "")], scale=[1, 2], only="accept_policy routed_items")
    policy = db.row("from accept_policy")
    # 30 error-free items pass .01 ** (1 / 30) = .858, and 43.7 would reach .9.
    assert (policy.is_certified, policy.coverage, policy.n_items) == (False, 0, 30)
    assert (policy.accuracy_low, policy.best_target) == (pytest.approx(0.01 ** (1 / 30)), 0.85)
    assert policy.n_more_items == 14
    assert db.rows("select verdict, route, reason from routed_items") == [
        ("1", "review", "no rule is certified")
    ]


def test_a_broken_tie_still_goes_to_review(built):
    db = built(votes({"a": "12"}), gold=None, ties="lower", only="routed_items")
    assert db.rows("select verdict, route, reason from routed_items") == [("1", "review", "a tie")]
