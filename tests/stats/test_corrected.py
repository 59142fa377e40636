"""Corrected scores, their predictor and the choice of labels, on hand-made and simulated data."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression
from statsmodels.stats.proportion import proportion_confint

from jurybox.stats.corrected import corrected_difference, corrected_score
from jurybox.stats.predictor import cross_fitted
from jurybox.stats.sampling import (
    label_chances,
    label_priorities,
    labels_for_width,
    systematic_draw,
)
from jurybox.stats.weighting import weigh


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def first(values, n):
    return np.where(np.arange(len(values)) < n, values, np.nan)


def test_a_rate_without_a_judge_is_wilsons_with_a_t_quantile():
    found = corrected_score(first(np.arange(400) < 45, 50), np.zeros(400), is_rate=True)
    alpha = 2 * stats.norm.sf(stats.t.ppf(0.975, 48))
    expected = proportion_confint(45, 50, alpha, method="wilson")
    assert (found.score.low, found.score.high) == pytest.approx(expected)
    assert found.score == found.gold_only
    assert found.effective_labels == pytest.approx(50)


def test_a_symmetric_mean_without_a_judge_is_about_students():
    labels = np.tile([1.0, 2, 3, 4, 5], 40)
    found = corrected_score(labels, np.zeros(200)).score
    expected = stats.ttest_1samp(labels, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.002)


def test_the_score_is_the_regression_estimate_whatever_the_judges_offset(rng):
    judged = rng.normal(size=20_000)
    gold = 3 + 0.6 * judged + 0.3 * rng.normal(size=20_000)
    line = LinearRegression().fit(judged[:40, None], gold[:40])
    found, shifted = (corrected_score(first(gold, 40), judged + offset) for offset in (0, 100))
    assert found.score.value == pytest.approx(line.predict([[judged.mean()]])[0], abs=0.001)
    assert vars(shifted.score) == pytest.approx(vars(found.score))


def test_a_judge_that_points_the_wrong_way_is_ignored(rng):
    gold = rng.normal(size=500)
    found = corrected_score(first(gold, 50), -gold)
    assert found.score == found.gold_only


def test_labels_weigh_the_inverse_of_their_chances():
    gold, chances = np.repeat([1, 0], 10), np.repeat([0.1, 0.3], 10)
    found = corrected_score(gold, np.zeros(20), probabilities=chances, is_rate=True)
    assert found.score.value == pytest.approx(0.75)
    # A judge that is never wrong leaves its own rate over all the items, however the labels weigh.
    judged = np.repeat([1, 0, 1, 0], [10, 10, 890, 90])
    found = corrected_score(first(judged, 20), judged, probabilities=np.resize(chances, 1_000))
    assert found.score.value == pytest.approx(0.9, abs=0.005)


def test_too_few_labels_or_clusters_give_no_score():
    gold = np.arange(40.0)
    assert corrected_score(first(gold, 9), gold) is None
    assert corrected_score(gold, gold, clusters=gold // 10) is None
    assert corrected_score(first(gold, 10), gold, clusters=gold // 2) is not None


@pytest.mark.parametrize(
    "changed", [{"predicted": [np.nan] * 20}, {"probabilities": 0}, {"gold": [2] * 20}]
)
def test_impossible_input_is_refused(changed):
    with pytest.raises(ValueError, match=r"needs a prediction|0 or 1"):
        corrected_score(**{"gold": [1] * 20, "predicted": [1] * 20, "is_rate": True} | changed)


@pytest.mark.parametrize("is_rate", [True, False])
def test_labels_that_all_agree_leave_doubt(is_rate):
    found = corrected_score(first(np.ones(200), 30), np.zeros(200), is_rate=is_rate)
    assert found.score.low < 0.99


def test_a_judge_not_yet_seen_to_err_still_may():
    # A judge that wrongly passes 1.5% of items shows no error in 100 labels 22% of the time.
    judged = np.arange(100_000) % 2
    assert corrected_score(first(judged, 100), judged, is_rate=True).score.low < 0.485


def test_a_skewed_mean_is_covered(rng):
    samples = rng.choice([1, 2, 3, 4, 5], (1_500, 50), p=[0.03, 0.02, 0.02, 0.03, 0.9])
    found = [corrected_score(each, np.zeros(50)).score for each in samples]
    assert np.mean([each.low <= 4.75 <= each.high for each in found]) >= 0.93


@pytest.mark.parametrize("is_rate", [True, False])
def test_clusters_and_the_judges_own_sampling_error_are_covered(rng, is_rate):
    clusters, held = np.arange(400) // 8, []
    for _ in range(400):
        gold = rng.normal(size=50)[clusters] + 0.5 * rng.normal(size=400)
        judged = gold + 0.5 + 0.2 * rng.normal(size=50)[clusters]
        gold = gold > 0 if is_rate else gold + 0.5
        found = corrected_score(first(gold, 200), judged, clusters=clusters, is_rate=is_rate)
        held.append([each.low <= 0.5 <= each.high for each in (found.score, found.gold_only)])
    assert np.mean(held, axis=0).min() >= 0.93


def test_ten_clusters_that_all_pass_count_as_ten_labels_and_no_fewer():
    clusters = np.arange(400) // 5
    found = corrected_score(first(np.ones(400), 50), 0 * clusters, clusters=clusters, is_rate=True)
    alpha = 2 * stats.norm.sf(stats.t.ppf(0.975, 48))
    assert found.score.low == pytest.approx(
        proportion_confint(10, 10, alpha, "wilson")[0], abs=0.005
    )


@pytest.mark.parametrize(("shared", "most"), [(0.3, 0.98), (0.8, 0.97)])
def test_ten_labelled_clusters_cover_without_waste(rng, shared, most):
    clusters, held = np.arange(100) // 5, []
    for _ in range(2_000):
        latent = rng.normal(0, shared**0.5, 20)[clusters] + rng.normal(0, (1 - shared) ** 0.5, 100)
        gold = first(latent < stats.norm.ppf(0.7), 50)
        found = corrected_score(gold, 0 * clusters, clusters=clusters, is_rate=True).score
        held.append(found.low <= 0.7 <= found.high)
    assert 0.93 <= np.mean(held) <= most


def test_a_difference_is_about_the_paired_t_or_welchs(rng):
    shared, items = rng.normal(size=300), np.arange(300)
    a, b = shared + rng.normal(size=(2, 300)) * 0.6 + [[0], [0.1]]
    for ids, test in ((items, stats.ttest_rel(b, a)), (items + 300, stats.ttest_ind(b, a))):
        found = corrected_difference(
            corrected_score(a, 0 * a, clusters=items), corrected_score(b, 0 * b, clusters=ids)
        )
        assert (found.low, found.high) == pytest.approx(tuple(test.confidence_interval()), abs=0.01)
        assert stats.norm.isf(found.p_value / 2) == pytest.approx(abs(test.statistic), rel=0.08)


def test_a_folds_predictions_do_not_depend_on_its_own_gold(rng):
    features, folds, systems = (
        rng.normal(size=(300, 3)),
        np.arange(300) % 6,
        np.arange(300) // 150,
    )
    gold = features[:, 0] + rng.normal(size=300)
    scrambled = np.where(folds == 2, rng.permutation(gold), gold)
    before, after = (cross_fitted(features, each, folds, systems) for each in (gold, scrambled))
    assert np.array_equal(before[folds == 2], after[folds == 2])
    assert not np.allclose(before[folds != 2], after[folds != 2])


def test_the_predictor_finds_the_good_judge_and_not_the_systems_offsets(rng):
    systems, folds = np.arange(600) // 300, np.arange(600) % 6
    signal = rng.normal(size=600)
    features = np.column_stack([signal - 5 * systems, rng.normal(size=600), np.ones(600)])
    features[::50, 1] = np.nan
    gold = np.where(rng.random(600) < 0.3, 2 * signal + 3 * systems, np.nan)
    expected = 2 * (signal - signal.reshape(2, -1).mean(axis=1)[systems])
    assert cross_fitted(features, gold, folds, systems) == pytest.approx(expected, abs=0.05)


def test_twenty_useless_judges_predict_next_to_nothing(rng):
    folds, systems = np.arange(200) % 6, np.zeros(200, int)
    guesses = [
        cross_fitted(rng.normal(size=(200, 20)), first(rng.normal(size=200), 60), folds, systems)
        for _ in range(30)
    ]
    # Least squares would give a variance of 20 / 29.
    assert np.var(guesses) < 0.08


def test_priorities_run_from_a_half_for_the_sure_to_one_for_the_unsure():
    predicted = np.array([-0.2, 0.1, 0.5, 1.0])
    assert label_priorities(predicted, is_rate=True) == pytest.approx([0.5, 0.8, 1, 0.5])
    assert label_priorities(predicted, is_rate=False) == pytest.approx(1)


def test_chances_fill_up_the_system_with_fewer_labels_and_leave_none_at_zero():
    systems = np.repeat([0, 1], 100)
    chances = label_chances(np.tile([0.5, 1], 100), systems, np.array([60, 0]), 20)
    assert np.bincount(systems, chances) == pytest.approx([1, 19])
    assert chances[1::2] == pytest.approx(2 * chances[::2])
    assert label_chances(np.ones(200), systems, np.zeros(2), 500) == pytest.approx(1)


def test_draws_have_the_stated_chances_and_size():
    chances = np.array([0.1, 1, 0.45, 0.7, 0.05, 0.7])
    draws = np.array([systematic_draw(chances, start) for start in np.arange(0.0005, 1, 0.001)])
    assert draws.mean(axis=0) == pytest.approx(chances)
    assert set(draws.sum(axis=1)) == {3}


def test_a_round_aimed_at_one_system_counts_in_full_there_and_little_elsewhere():
    # Of 200 items each, one system gets 80 labels and then 2, and the other 10 and then 76.
    systems, place = np.divmod(np.arange(400), 200)
    first, second = np.array([80, 10])[systems], np.array([2, 76])[systems]
    rounds = np.select([place < first, place < first + second], [1, 2], np.nan)
    chances = np.where(rounds == 1, first / 200, second / (200 - first))
    weights = weigh(rounds, chances, np.zeros((0, 400), bool), np.arange(400), systems).weights
    assert weights[rounds > 0] == pytest.approx(np.repeat([200 / 82, 200 / 86], [82, 86]))


def test_weights_are_unbiased_over_rounds_that_adapt_to_earlier_labels(rng):
    gold, estimates = np.arange(120) < 40, []
    for _ in range(1_500):
        chances, rounds, favoured = np.full(120, np.nan), np.full(120, np.nan), False
        for number in range(3):
            left = rng.permutation(np.flatnonzero(np.isnan(rounds)))
            offered = 1.0 + (gold[left] == favoured)
            offered *= 20 / offered.sum()
            taken = systematic_draw(offered, rng.random())
            chances[left[taken]], rounds[left[taken]] = offered[taken], number
            favoured = gold[chances > 0].mean() > 0.3
        items = np.arange(120)
        weights = weigh(rounds, chances, np.zeros((0, 120), bool), items, items % 2).weights
        estimates.append(np.average(gold, weights=weights))
    assert np.mean(estimates) == pytest.approx(1 / 3, abs=0.01)


def test_labels_for_width_by_hand():
    assert labels_for_width(0.2, 0.3, 100, 100, 10_000) == 100
    assert labels_for_width(0.2, 0.1, 100, 100, 10_000) in (400, 401)
    # Judges explain 3/4 of the variance: .25 / n + .75 / 3,000 is .00275 at 100, and a quarter of it at 571.4.
    assert labels_for_width(0.2, 0.1, 100, 1 / 0.00275, 3_000) == 572
    assert labels_for_width(0.2, 0.1, 100, 100, 300) is None
