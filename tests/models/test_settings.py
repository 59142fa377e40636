"""Each of a study's statistical settings has the effect that the manual gives it."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from studies import seven_equals

LEVEL = 0.8
BANDS = {"ends": [[0, 0.2], [0.9, 1]], "middle": [0.2, 0.9]}


@pytest.fixture(scope="module")
def rows():
    """The signal takes each tenth from 0 to 1, so it falls on every edge of a band."""
    rows = seven_equals()
    return rows.assign(signal=rows.item % 11 / 10)


@pytest.fixture(scope="module")
def db(built, rows):
    return built(
        rows,
        confidence_level=LEVEL,
        tolerance=0.25,
        review_cost=0,
        random_seed=7,
        signal="signal",
        scale=[0, 1],
        ordered=True,
        signal_bands=BANDS,
        only="judge_accuracy comparisons policy_leaderboard accept_policy signal_crosstab run_info",
    )


def test_run_info_records_them(db):
    query = "select confidence_level, tolerance, random_seed from run_info"
    assert db.rows(query) == [(LEVEL, 0.25, 7)]


def test_the_confidence_level_sets_the_intervals(db, rows):
    right = (rows.label == rows.gold).groupby(rows.judge).sum()
    found = db.frame("from judge_accuracy where slice = 'all' order by judge")
    np.testing.assert_allclose(
        [found.accuracy_low, found.accuracy_high],
        proportion_confint(right, 1500, 1 - LEVEL, "wilson"),
    )
    jury = db.row("from policy_leaderboard where policy = 'full_jury'")
    assert (jury.accuracy_low, jury.accuracy_high) == pytest.approx(
        proportion_confint(jury.n_correct, 1500, 1 - LEVEL, "wilson")
    )


def test_the_confidence_level_sets_the_interval_of_a_difference(db, rows):
    right = rows.assign(right=1 * (rows.label == rows.gold)).pivot_table("right", "item", "judge")
    expected = stats.ttest_rel(right[1], right[0]).confidence_interval(LEVEL)
    row = db.row("from comparisons where decider_a = '0' and decider_b = '1'")
    assert (row.difference_low, row.difference_high) == pytest.approx(expected, abs=0.002)


def test_the_confidence_level_sets_the_certificates_bound(db):
    """The bound is Clopper and Pearson's, at the level or at a share of it."""
    rule = db.row("from accept_policy")
    test = stats.binomtest(rule.n_correct, rule.n_items, alternative="greater")
    assert test.proportion_ci(0.97).low < rule.accuracy_low <= test.proportion_ci(LEVEL).low + 1e-9


def test_a_wide_tolerance_gives_up_accuracy_for_fewer_calls(db, seven):
    """One judge is 70% right, the jury 87% and a constant answer 50%."""
    query = "select policy, calls_per_item from policy_leaderboard where is_recommended"
    assert db.rows(query) == [("best_judge", 1)]
    assert seven.row(query).calls_per_item > 3


def test_a_band_holds_its_start_and_only_the_top_band_its_end(db, rows):
    tenths = rows.item.unique() % 11
    n_ends = np.isin(tenths, [0, 1, 9, 10]).sum()
    query = "select signal_band, sum(n_items) from signal_crosstab group by all"
    assert dict(db.rows(query)) == {"ends": n_ends, "middle": 1500 - n_ends}


def test_another_seed_deals_the_folds_afresh(db, seven):
    folds, usual = pd.Series(db.folds()).sort_index(), pd.Series(seven.folds()).sort_index()
    assert set(folds) == set(usual)
    assert (folds == usual).mean() == pytest.approx(1 / folds.nunique(), abs=0.04)
