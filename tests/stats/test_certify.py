from dataclasses import replace

import numpy as np
import pytest
from scipy import special, stats
from sklearn.linear_model import LogisticRegression

from jurybox.stats import ClusterSums
from jurybox.stats.certify import (
    Walk,
    certified_accuracy,
    cross_fitted_scores,
    lower_bound,
    walking_level,
)
from jurybox.stats.track_record import TrackRecord, Verdicts


def verdicts(is_correct, **columns):
    n = len(is_correct)
    usual = {"fold": 1, "cluster": np.arange(n), "label": 0, "band": 5, "is_clean": True}
    usual |= {"confidence": np.nan, "probability": np.nan, "is_correct": np.array(is_correct, bool)}
    return Verdicts(**{name: np.broadcast_to(each, n) for name, each in (usual | columns).items()})


def walk(is_correct, scores, refitted=None, **columns):
    scores = np.array(scores, float)
    refitted = scores if refitted is None else np.array(refitted, float)
    return Walk(verdicts(is_correct, **columns), scores, refitted, len(scores), 0.99)


def sizes(found):
    return [each.n_items for each in found.sums]


@pytest.mark.parametrize(("n_right", "n"), [(0, 10), (7, 10), (44, 44), (560, 600)])
def test_the_bound_is_clopper_and_pearsons(n_right, n):
    exact = stats.binomtest(n_right, n, alternative="greater").proportion_ci(0.99).low
    assert lower_bound(n_right / n, n, 0.99) == pytest.approx(exact)
    assert certified_accuracy(ClusterSums.independent(n_right, n), 0.99) == pytest.approx(exact)


def test_the_level_allows_for_twice_the_variance_and_is_divided_among_close_choices():
    assert walking_level(0.95, 1) == pytest.approx(
        stats.norm.cdf(np.sqrt(2) * stats.norm.ppf(0.95)), abs=1e-4
    )
    assert walking_level(0.95, 5) == pytest.approx(0.998)


def test_without_an_error_it_takes_44_items_to_certify_nine_in_ten():
    assert 0.9**44 < 0.01 < 0.9**43
    assert walk([1] * 44, [0.99] * 44).rule(0.9).is_certified
    assert not walk([1] * 43, [0.99] * 43).rule(0.9).is_certified


def test_equal_scores_enter_together_and_a_missing_one_never_does():
    assert sizes(walk([1] * 100, [0.9] * 31 + [0.8] * 59 + [np.nan] * 10)) == [31, 90]
    assert sizes(walk([1] * 100, np.linspace(1, 0.5, 100))) == list(range(2, 101, 2))


def test_scores_are_ranked_within_their_fold():
    found = walk([1] * 4, [0.9, 0.8, 0.3, 0.2], fold=[1, 1, 2, 2])
    assert list(found.accepted(0)) == [True, False, True, False]


def test_the_walk_stops_at_its_first_failure():
    # 100 of 100 pass, and 140 of 160 fail. All 1,000 would pass, and are never tried.
    found = walk([1] * 140 + [0] * 20 + [1] * 840, np.repeat([0.999, 0.7, 0.6], [100, 60, 840]))
    assert certified_accuracy(found.sums[-1], 0.99) > 0.9
    rule = found.rule(0.9)
    assert (rule.is_certified, rule.coverage, rule.threshold) == (True, 0.1, 0.99)


def test_the_start_is_picked_by_the_scores_and_not_by_the_outcomes():
    # The first 100 would pass, but the scores promise most for 500.
    found = walk([1] * 400 + [0] * 100, np.repeat([0.99, 0.98], [100, 400]))
    assert not found.rule(0.9).is_certified
    assert found.forecast_share(0.9) == 1


@pytest.mark.parametrize(
    ("n_surest", "coverage"), [(80, 0.4), (100, 0.5), (110, 0.55), (112, 0), (200, 0)]
)
def test_the_refitted_rule_splits_no_tie_and_passes_the_share_by_a_tenth_of_one_at_most(
    n_surest, coverage
):
    refitted = np.repeat([0.97, 0.6], [n_surest, 200 - n_surest])
    rule = walk([1] * 100 + [0] * 100, np.repeat([0.99, 0.5], 100), refitted).rule(0.9)
    assert (rule.coverage, rule.is_certified) == (coverage, coverage > 0)


def test_a_threshold_never_accepts_more_than_its_step():
    rng = np.random.default_rng(0)
    refitted = rng.random(300)
    found = walk([1] * 300, rng.random(300), refitted, fold=rng.integers(6, size=300))
    for step, size in enumerate(sizes(found)):
        threshold, n_accepted = found.threshold(step)
        assert (refitted >= threshold).sum() == n_accepted == size


@pytest.mark.parametrize(("in_order", "moved"), [(False, {1, 2, 4}), (True, {4})])
def test_a_folds_labels_never_score_itself_nor_an_earlier_period(in_order, moved):
    folds = np.repeat([1, 2, 3, 4], 10)
    before = verdicts([1] * 40, fold=folds)
    after = replace(before, is_correct=folds != 3)
    one, other = (
        cross_fitted_scores(each, each, 1, is_in_time_order=in_order) for each in (before, after)
    )
    assert set(folds[~np.isclose(one, other, equal_nan=True)]) == moved


def test_a_labels_record_is_smoothed_toward_its_bands():
    record = TrackRecord.fit(verdicts([1] * 15 + [0] * 4, label=[0] * 10 + [1] * 9), 2)
    band = 15.5 / 20
    assert record.rates[5] == pytest.approx([(10 + 5 * band) / 15, (5 + 5 * band) / 14])
    assert np.isnan(record.rates[:5]).all()
    assert list(record.rates[9]) == list(record.rates[5])


def test_more_support_never_has_a_worse_record():
    record = TrackRecord.fit(verdicts([1] * 15 + [0] * 5, band=[5] * 10 + [8] * 10), 1)
    assert record.rates[5, 0] == record.rates[8, 0] == pytest.approx((15 + 10 * 16 / 22) / 30)


def test_confidence_factors_are_a_logistic_regression_on_ranks():
    stated = np.repeat([0.9991, 0.9995, 0.9999], 2000)
    is_correct = np.concatenate([np.arange(2000) < n for n in (1200, 1700, 1900)])
    rows = verdicts(is_correct, confidence=stated)
    ranks = special.ndtri(np.repeat([1 / 6, 3 / 6, 5 / 6], 2000))[:, None]
    expected = LogisticRegression().fit(ranks, is_correct).predict_proba(ranks)[:, 1]
    record = TrackRecord.fit(rows, 1)
    assert record.scores(rows) == pytest.approx(expected, abs=1e-3)
    assert np.isnan(record.scores(verdicts([1]))).all()


@pytest.mark.parametrize("n_right", [(80, 80), (78, 82), (95, 60)])
def test_confidence_that_tells_nothing_or_misleads_is_left_out(n_right):
    is_correct = np.concatenate([np.arange(100) < n for n in n_right])
    record = TrackRecord.fit(verdicts(is_correct, confidence=np.repeat([0.7, 0.9], 100)), 1)
    assert not len(record.factors)
