"""Labels' weights, and the intervals that allow for them."""

import numpy as np
import pytest
from scipy import special, stats
from weights import WORLDS, measure

from jurybox.stats import ClusterSums, paired_difference, rate_interval
from jurybox.stats.certify import certified_accuracy
from jurybox.stats.weighting import weigh

N = 2000
IS_FLAGGED = np.arange(N) < 200


def weighed(*rounds, chances=np.nan, traits=(IS_FLAGGED,), clusters=None):
    """Each of `rounds` lists the items that it labelled."""
    numbers = np.full(N, np.nan)
    for number, items in enumerate(rounds):
        numbers[items] = number
    clusters = np.arange(N) if clusters is None else clusters
    return weigh(numbers, np.broadcast_to(chances, N), np.array(traits), clusters)


def test_plain_draws_weigh_the_same_however_many_rounds_they_take():
    found = weighed(np.arange(0, N, 20), np.arange(1, N, 5), np.arange(2, N, 40))
    assert np.unique(found.weights.round(9)) == pytest.approx([0, N / 550])
    assert found.estimated == found.unseen == []


@pytest.mark.parametrize("chances", [np.nan, np.where(IS_FLAGGED, 0.5, 1 / 18)])
def test_half_and_half_gets_the_same_weights_with_chances_and_without(chances):
    found = weighed(np.r_[0:200:2, 200:N:18], chances=chances)
    assert found.weights[[0, 1, 200]] == pytest.approx([2, 0, 18])
    assert bool(found.estimated) == np.isnan(chances).all()


def test_a_labelled_queue_stands_for_itself_and_the_earlier_labels_for_the_rest():
    first = np.arange(0, N, 10)
    found = weighed(first, np.setdiff1d(np.arange(200), first))
    assert found.weights[[0, 1, 200, 201]] == pytest.approx([1, 1, 10, 0])
    assert found.unseen == []


@pytest.mark.parametrize("chances", [np.nan, 1])
def test_a_queue_alone_cannot_speak_for_the_accepted_items(chances):
    (unseen,) = weighed(np.arange(200), chances=chances).unseen
    assert unseen.path == ((0, False),)
    assert unseen.items.tolist() == list(range(200, N))


@pytest.mark.parametrize(
    ("n_stray", "weight", "n_unseen"), [(1, 1, 1799), (8, 1, 1792), (12, 150, 0)]
)
def test_a_few_stray_labels_do_not_speak_for_most_of_the_items(n_stray, weight, n_unseen):
    found = weighed(np.arange(200 + n_stray))
    assert found.weights[[0, 200]] == pytest.approx([1, weight])
    assert sum(len(each.items) for each in found.unseen) == n_unseen


def test_a_system_without_labels_is_cut_off_before_its_low_scores():
    systems = np.arange(N) // 400
    is_low = (systems < 2) | (np.arange(N) == 800)
    rounds = np.where((systems >= 2) & (np.arange(N) % 4 == 0), 0, np.nan)
    traits, is_own = np.array([is_low, systems == 0, systems == 1]), np.array([False, True, True])
    found = weigh(rounds, np.full(N, np.nan), traits, np.arange(N), is_own=is_own)
    assert np.unique(found.weights) == pytest.approx([0, 4])
    assert sorted(each.path[-1] for each in found.unseen) == [(1, True), (2, True)]


def test_chances_stand_when_the_unlabelled_items_were_left_out_of_the_files():
    found = weighed(np.arange(N - 20), chances=np.where(IS_FLAGGED, 0.5, 0.05))
    assert found.weights[[0, 200]] == pytest.approx([2, 20])
    assert found.estimated == []


@pytest.mark.parametrize("size", [1, 10])
def test_a_random_draw_is_seldom_cut_into_strata(size):
    rng = np.random.default_rng(0)
    clusters = np.arange(N) // size
    traits = (rng.random((20, N)) < np.linspace(0.03, 0.5, 20)[:, None])[:, clusters]
    draws = (np.flatnonzero(rng.random(N)[clusters] < 0.15) for _ in range(400))
    n_cut = sum(bool(weighed(each, traits=traits, clusters=clusters).estimated) for each in draws)
    assert n_cut <= 8


@pytest.mark.parametrize("n_right", [0, 7, 20])
def test_equal_weights_of_any_size_give_clopper_and_pearsons_interval(n_right):
    found = rate_interval(ClusterSums.of(2.5, [2.5, 0], [n_right, 20 - n_right], heaviest=2.5))
    assert (found.low, found.high) == pytest.approx(stats.binomtest(n_right, 20).proportion_ci())


def test_the_weighted_bound_by_hand():
    # 90 right and 5 wrong at weight 1, and 10 right at weight 6. One more wrong item of weight 6 is added.
    right, wrong, right_squares, wrong_squares = 150, 11, 450, 41
    n = right * wrong * 161**2 / (wrong**2 * right_squares + right**2 * wrong_squares)
    sums = ClusterSums.of([1, 1, 6], [1, 0, 6], [90, 5, 10], heaviest=6)
    expected = special.betaincinv(n * right / 161, n * wrong / 161, 0.05)
    assert certified_accuracy(sums, 0.95) == pytest.approx(expected)


def test_a_weighted_comparison_of_equal_judges_is_seldom_significant():
    rng = np.random.default_rng(0)
    # They differ in opposite ways on the heavy and the light items, which cancel only with the weights.
    weights = np.repeat([0.25, 4], [400, 100])
    n_found = 0
    for _ in range(300):
        a = rng.random(500) < np.repeat([0.5, 0.95], [400, 100])
        b = rng.random(500) < np.repeat([0.7, 0.9], [400, 100])
        n_found += paired_difference(weights, weights * a, weights * b, heaviest=4).p_value < 0.05
    assert n_found <= 18


@pytest.mark.slow
@pytest.mark.parametrize("has_chances", [True, False])
def test_labelling_flagged_and_unflagged_items_half_and_half_misleads_only_without_weights(
    has_chances,
):
    cell = WORLDS["rare, edge"], "half flagged"
    found = measure(*cell, has_chances=has_chances, n_runs=100)
    assert found[["accuracy", "gap", "caught"]].min() >= 0.93
    assert found["false"] <= 0.05
    plain = measure(*cell, has_chances=has_chances, n_runs=20, is_weighted=False)
    assert plain.caught < 0.2
    assert plain["false"] > 0.5
