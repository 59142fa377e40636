"""Cutting a simulated judge whose best cut is known."""

import numpy as np
import pytest
from scipy.stats import norm

from jurybox.stats.cuts import best_cut


def cut_of(rng, n_failures, n_passes, miss_cost):
    """Failures score N(0, 1) and passes N(2, 1), and the judge itself flags scores under -1."""
    scores = np.concatenate([rng.normal(0, 1, n_failures), rng.normal(2, 1, n_passes)])
    order = np.argsort(-scores)
    fails = 1.0 * (order < n_failures)
    n_unflagged = int((scores >= -1).sum())
    cut = best_cut(scores[order], fails, 1 - fails, n_unflagged=n_unflagged, miss_cost=miss_cost)
    return -1 if cut.at is None else cut.at


@pytest.mark.parametrize("miss_cost", [2, 9, 40])
def test_the_cut_is_where_the_priced_densities_cross(miss_cost):
    truth = 1 + np.log(miss_cost / 9) / 2
    assert cut_of(np.random.default_rng(0), 2000, 18000, miss_cost) == pytest.approx(truth, abs=0.2)


def test_a_dozen_failures_give_a_cut_that_loses_little():
    rng = np.random.default_rng(0)
    cuts = np.array([cut_of(rng, 12, 138, 11.5) for _ in range(200)])
    assert np.mean(norm.cdf(cuts) + norm.sf(cuts - 2)) / 2 > norm.cdf(1) - 0.015


@pytest.mark.parametrize("failures", [[0, 1, 30, 30], [0, 0, 0, 0]])
def test_a_judge_is_left_alone_if_its_own_cut_is_best_or_nothing_is_to_catch(failures):
    scores, passes = np.array([[5, 4, 3, 2], [300, 300, 5, 1]])
    assert best_cut(scores, np.array(failures), passes, n_unflagged=2, miss_cost=10).at is None
