import pandas as pd
import pytest
from benchmarks.diagnostics_coverage import alpha_coverage
from scipy import stats

from helpers import side_by_side, votes

LONE = votes({"a": "4", "b": "4", "c": "4"}, gold="4")
NO_GOLD = votes({"a": "ppq", "b": "qqq"})


@pytest.fixture(scope="module")
def cases(built):
    """Gold is 1, except for the lone judge."""
    dissents = {0: "211", 1: "121", 2: "112"}
    table = side_by_side(
        lone=LONE,
        copies=votes({i: "11111" if i < 70 else "22222" for i in range(100)}),
        ties=votes({"a": "1122", "b": "2233", "c": "1234", "d": "1112"}),
        dissent=votes({i: dissents.get(i, "111") for i in range(80)}),
    )
    marts = "judge_scorecard jury_diagnostics jury_accuracy"
    return built(table, factors="case", scale=[1, 2, 3, 4], ordered=False, only=marts)


def test_a_single_judge_who_never_varies(cases):
    judge = cases.row("from judge_scorecard where condition = 'case=lone'")
    jury = cases.row("from jury_diagnostics where condition = 'case=lone'")
    assert judge.accuracy == 1
    assert pd.isna([judge.kappa, jury.alpha, jury.effective_judges]).all()
    assert "No kappa" in judge.note
    assert "No agreement" in jury.note


def test_judges_that_copy_each_other_are_worth_one(cases):
    jury = cases.row("from jury_diagnostics where condition = 'case=copies'")
    assert (jury.error_correlation, jury.effective_judges, jury.jury_accuracy) == pytest.approx(
        (1, 1, 0.7)
    )
    assert jury.independent_accuracy == pytest.approx(stats.binom.sf(2, 5, 0.7), abs=0.008)


def test_ties_earn_their_chance(cases):
    """A two-way tie with gold, a tie without it, a four-way tie and a win."""
    row = cases.row("from jury_accuracy where slice = 'all' and condition = 'case=ties'")
    assert (row.jury_accuracy, row.fair_accuracy) == (1 / 4, (1 / 2 + 1 / 4 + 1) / 4)
    assert row.fair_gain == pytest.approx(row.fair_accuracy - 6 / 16)


def test_one_dissent_leaves_alpha_open_and_no_judge_counts_twice(cases):
    row = cases.row("from jury_diagnostics where condition = 'case=dissent'")
    assert row.alpha < 0 < 0.5 < row.alpha_high
    assert (row.error_correlation < 0, row.effective_judges) == (True, 3)


def test_a_study_without_gold_still_gets_verdicts_and_agreement(built):
    marts = "jury_verdicts jury_diagnostics judge_pairs policy_leaderboard"
    db = built(NO_GOLD, gold=None, only=marts)
    assert db.rows("select verdict, is_correct from jury_verdicts") == [("p", None), ("q", None)]
    assert db.value("select alpha from jury_diagnostics") == pytest.approx(1 - 5 * 2 / 16)
    assert db.rows("select agreement from judge_pairs") == [(1,), (0.5,), (0.5,)]
    assert db.rows("from policy_leaderboard") == []


@pytest.mark.slow
@pytest.mark.parametrize(("table", "gold"), [(LONE, "gold"), (NO_GOLD, None)])
def test_the_barest_studies_build_whole(built, table, gold):
    assert built(table, gold=gold).value("select n_judgments from run_info") == len(table) - 1


def test_alphas_interval_covers_with_a_rare_label():
    assert alpha_coverage(60, 1, 0.03, 0.8, n_runs=200)["covers"] >= 0.93
