import krippendorff
import numpy as np
import pandas as pd
import pytest
from benchmarks.diagnostics_coverage import alpha_coverage
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from conftest import votes
from test_against_pandas import random_study

MARTS = "judge_scorecard jury_diagnostics error_direction"


@pytest.mark.parametrize(("seed", "ordered"), [(1, True), (2, False)])
def test_kappa_and_alpha_equal_the_libraries(built, seed, ordered):
    rows, scale = random_study(seed)
    # A label that nobody uses still counts as a step, and words stand in for numbers.
    words = {label: f"grade {'zyxwvut'[label - 1]}" for label in scale}
    steps = {label: label + (label > 1) for label in scale}
    db = built(
        rows.assign(label=rows.label.map(words), gold=rows.gold.map(words)),
        factors=["prompt"],
        cluster="group",
        scale=[words[1], "unused", *list(words.values())[1:]],
        ordered=ordered,
        only=MARTS,
    )
    rows = rows.assign(
        condition="prompt=" + rows.prompt, label=rows.label.map(steps), gold=rows.gold.map(steps)
    )
    level = "ordinal" if ordered else "nominal"
    for found in db.frame("from judge_scorecard").itertuples():
        asked = rows[(rows.condition == found.condition) & (rows.judge == found.judge)]
        gold, label = asked.dropna(subset="label")[["gold", "label"]].astype(int).to_numpy().T
        assert found.kappa == pytest.approx(cohen_kappa_score(gold, label))
        assert found.alpha == pytest.approx(
            krippendorff.alpha([gold, label], level_of_measurement=level)
        )
        assert found.failure_rate == pytest.approx(asked.label.isna().mean())
        if ordered:
            for weights in ("linear", "quadratic"):
                expected = cohen_kappa_score(
                    gold, label, weights=weights, labels=range(1, len(scale) + 2)
                )
                assert getattr(found, f"kappa_{weights}") == pytest.approx(expected)
            assert found.mean_error == pytest.approx(np.mean(label - gold))
            assert found.within_one_accuracy == pytest.approx(
                np.sum(abs(label - gold) <= 1) / len(asked)
            )
    for found in db.frame("from jury_diagnostics").itertuples():
        asked = rows[rows.condition == found.condition]
        matrix = asked.pivot(index="judge", columns="item", values="label")
        assert found.alpha == pytest.approx(krippendorff.alpha(matrix, level_of_measurement=level))
        assert found.alpha_low < found.alpha < found.alpha_high
        errors = asked.assign(wrong=1.0 * (asked.label != asked.gold)).pivot(
            index="item", columns="judge", values="wrong"
        )
        assert found.error_correlation == pytest.approx(
            errors.corr().to_numpy()[np.triu_indices(len(matrix), 1)].mean()
        )


def test_a_single_judge_who_never_varies(built):
    db = built(votes({"a": "4", "b": "4", "c": "4"}, gold="4"))
    judge, jury = db.row("from judge_scorecard"), db.row("from jury_diagnostics")
    assert judge.accuracy == 1
    assert pd.isna([judge.kappa, jury.alpha, jury.effective_judges]).all()
    assert "No kappa" in judge.note
    assert "No agreement" in jury.note


def test_judges_that_copy_each_other_are_worth_one(built):
    db = built(
        votes({i: "11111" if i < 70 else "22222" for i in range(100)}), scale=[1, 2], only=MARTS
    )
    jury = db.row("from jury_diagnostics")
    assert (jury.error_correlation, jury.effective_judges, jury.jury_accuracy) == pytest.approx(
        (1, 1, 0.7)
    )
    assert jury.independent_accuracy == pytest.approx(stats.binom.sf(2, 5, 0.7), abs=0.008)


def test_error_direction_by_hand(built):
    db = built(
        votes({"a": "1345", "b": "2233"}, gold="3"), scale=[1, 2, 3, 4, 5], only="error_direction"
    )
    row = db.row("from error_direction")
    assert (row.n_too_low, row.n_too_high, row.n_wrong_pairs, row.same_direction_rate) == (
        3,
        2,
        4,
        0.5,
    )


def test_a_study_without_gold_still_gets_verdicts_and_agreement(built):
    db = built(votes({"a": "ppq", "b": "qqq"}), gold=None)
    assert db.rows("select verdict, is_correct from jury_verdicts") == [("p", None), ("q", None)]
    assert db.value("select alpha from jury_diagnostics") == pytest.approx(1 - 5 * 2 / 16)
    assert db.rows("select agreement from judge_pairs") == [(1,), (0.5,), (0.5,)]
    assert db.rows("from policy_leaderboard") == []


def test_ties_earn_their_chance(built):
    """Gold is 1: a two-way tie with it, a tie without it, a four-way tie and a win."""
    table = votes({"a": "1122", "b": "2233", "c": "1234", "d": "1112"})
    row = built(table, scale=[1, 2, 3, 4], ordered=False, only="jury_accuracy").row(
        "from jury_accuracy where slice = 'all'"
    )
    assert (row.jury_accuracy, row.fair_accuracy) == (1 / 4, (1 / 2 + 1 / 4 + 1) / 4)
    assert row.fair_gain == pytest.approx(row.fair_accuracy - 6 / 16)


def test_one_dissent_leaves_alpha_open_and_no_judge_counts_twice(built):
    dissents = {0: "211", 1: "121", 2: "112"}
    db = built(
        votes({i: dissents.get(i, "111") for i in range(80)}), scale=[1, 2], only="jury_diagnostics"
    )
    row = db.row("from jury_diagnostics")
    assert row.alpha < 0 < 0.5 < row.alpha_high
    assert (row.error_correlation < 0, row.effective_judges) == (True, 3)


def test_alphas_interval_covers_with_a_rare_label():
    assert alpha_coverage(60, 1, 0.03, 0.8, n_runs=200)["covers"] >= 0.93
