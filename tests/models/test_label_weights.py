"""Weights in a build, against scikit-learn and a simulated study's known truth."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import run
from studies import independent_judges, unevenly_labelled

DRAWN = unevenly_labelled().query("is_drawn").assign(w=lambda rows: 1 / rows.chance)
MARTS = "catch_rates accept_policy data_issues"


def flagging(n_items=6000, seed=0):
    """One judge, who catches 55% of the failures. A tenth of the items fail."""
    rng = np.random.default_rng(seed)
    fails = rng.random(n_items) < 0.1
    flagged = rng.random(n_items) < np.where(fails, 0.55, 0.03)
    words = np.array(["pass", "fail"])
    return pd.DataFrame(
        {
            "item": range(n_items),
            "judge": "j",
            "label": words[1 * flagged],
            "gold": words[1 * fails],
        }
    )


def test_accuracy_and_its_differences_equal_scikit_learns(uneven):
    expected = {
        judge: metrics.accuracy_score(own.gold, own.label, sample_weight=own.w)
        for judge, own in DRAWN.groupby("judge")
    }
    found = uneven.rows("select judge, accuracy from judge_accuracy where slice = 'all'")
    assert dict(found) == pytest.approx(expected, abs=1e-4)
    pair = uneven.row("from comparisons where decider_a = 'sharp' and decider_b = 'steady'")
    assert pair.difference == pytest.approx(expected["steady"] - expected["sharp"], abs=1e-4)
    assert (pair.n_items, pair.conclusion) == (DRAWN.item.nunique(), "better")
    assert pd.isna(pair.p_mcnemar)


def test_half_flagged_labels_without_chances_give_the_true_catch_rate_and_say_so(built):
    rows = flagging()
    picked = rows.groupby("label").head(200).index
    db = built(rows.assign(gold=rows.gold[picked]), only=MARTS)
    own = rows.loc[picked]
    weights = own.label.map(rows.label.value_counts())
    found = db.row("from catch_rates where decider = 'j'")
    recall = metrics.recall_score(own.gold, own.label, pos_label="fail", sample_weight=weights)
    assert found.catch_rate == pytest.approx(recall, abs=1e-4)
    assert found.catch_rate_low < 0.55 < found.catch_rate_high < found.n_caught / found.n_to_catch
    assert not db.value("select is_certified from accept_policy")
    message = db.value("select message from data_issues where rule = 'estimated_weights'")
    assert (
        f"200 of {(rows.label == 'fail').sum()} are labelled where the answer of the judge is fail"
        in message
    )


@pytest.mark.slow
def test_a_kind_of_item_without_labels_is_named_and_stops_the_certificate(built):
    rng = np.random.default_rng(0)
    label, language = rng.integers(2, size=2000), np.repeat(["en", "de"], [1400, 600])
    gold = pd.Series(label, dtype="Int64").where(np.arange(2000) < 700)
    rows = pd.DataFrame(
        {"item": range(2000), "judge": "j", "label": label, "gold": gold, "language": language}
    )
    db = built(rows, slices=["language"], n_resamples=100)
    gate = run("check", db.path, "--min-accuracy", "0.5")
    assert (gate.exit_code, "some kinds have no labels" in " ".join(gate.output.split())) == (
        1,
        True,
    )
    assert db.rows("select is_certified, veto from accept_policy") == [(False, "no labels")]
    (message,) = db.rows("select message from data_issues where is_doubt")[0]
    assert "600 items, or 30%, where language is de" in message


@pytest.mark.slow
def test_labels_of_flagged_items_alone_give_no_figures(built):
    rows = flagging(3000)
    db = built(rows.assign(gold=rows.gold.where(rows.label == "fail")), n_resamples=100)
    assert db.rows("select standing, is_usable from recommendation") == [
        ("one-sided labels", False)
    ]
    told = " ".join(run("findings", db.path).output.split())
    assert ("That cannot be said yet" in told, "jurybox sample" in told) == (True, True)
    assert "catches" not in told


@pytest.mark.slow
def test_one_sided_labels_are_seen_though_the_prompt_changed_midway(built):
    rows = flagging(3000).assign(prompt=np.repeat(["old", "new"], 1500))
    rows["gold"] = rows.gold.where(rows.label == "fail")
    db = built(rows, factors=["prompt"], only="recommendation")
    assert db.value("select standing from recommendation") == "one-sided labels"


@pytest.mark.slow
def test_missing_confidence_is_not_low_confidence_and_takes_no_score_away(built):
    rows = flagging(2000)[lambda rows: rows.item < 1500]
    is_right, is_labelled = rows.label == rows.gold, rows.item % 3 == 0
    sureness = (0.5 + 0.3 * is_right + rows.item % 17 / 100).where(is_labelled)
    rows = rows.assign(gold=rows.gold.where(is_labelled), sureness=sureness)
    db = built(rows, confidence="sureness", catch=[], only="judge_accuracy system_scores")
    accuracy = db.value("select accuracy from judge_accuracy where slice = 'all'")
    assert accuracy == pytest.approx(is_right[is_labelled].mean())
    row = db.row("from system_scores where slice = 'all'")
    assert row.score_low < 0.9 < row.score_high


@pytest.mark.slow
def test_a_system_that_was_labelled_only_where_it_failed_gets_no_corrected_score(built):
    """Both systems pass 90% of the time. Of b's answers, people label only those that were flagged."""
    rows = pd.concat([flagging(2000, 1).assign(system="a"), flagging(2000, 2).assign(system="b")])
    is_labelled = np.where(rows.system == "a", rows.item < 600, rows.label == "fail")
    keys = {"item": ["item", "system"], "cluster": "item", "system": "system"}
    db = built(rows.assign(gold=rows.gold.where(is_labelled)), n_resamples=100, **keys)
    a, b = db.frame("from system_scores where slice = 'all' order by system").itertuples()
    assert a.score_low < 0.9 < a.score_high
    assert (pd.isna(b.score), pd.isna(b.gold_only), "has no label" in b.note) == (True, True, True)
    assert not db.rows("from system_comparisons where difference is not null")
    assert not db.rows("from data_issues where rule = 'bias_differs'")


@pytest.mark.slow
def test_two_prompts_are_worded_when_the_labels_have_unequal_weights(built, tmp_path):
    rows = independent_judges([0.95, 0.7], 600).rename(columns={"judge": "prompt"})
    rows = rows.assign(judge="j", chance=np.where(rows.item % 2, 0.2, 0.6))
    db = built(rows, factors=["prompt"], label_probability="chance", n_resamples=100)
    assert db.rows("select conclusion from comparisons where condition_a <> condition_b")[0] == (
        "worse",
    )
    assert run("findings", db.path).exit_code == 0
    assert run("report", db.path, "--out", tmp_path / "report.html").exit_code == 0
