"""The learned policies under a price for misses, on simulated judges whose rates are known."""

import numpy as np
import pytest
from scipy import sparse

from jurybox.stats.ballots import Ballots
from jurybox.stats.calibration import calibrated_weights, promise
from jurybox.stats.cascade import fit_cascade


def ballots_of(answers, gold, catch, miss_cost, n_labels=2):
    votes = sparse.csr_array(np.eye(n_labels)[answers].reshape(len(gold), -1))
    return Ballots(votes, votes * 0, gold, np.arange(len(gold)), n_labels, False, catch, miss_cost)


def simulated(rates, n_failures, n_passes, miss_cost, seed=0):
    """`rates` has each judge's catch rate and false alarm rate. Label 1 is the failure."""
    rng = np.random.default_rng(seed)
    gold = rng.permutation(np.repeat([1, 0], [n_failures, n_passes]))
    answers = rng.random((len(gold), len(rates))) < np.array(rates).T[1 - gold]
    return ballots_of(answers.astype(int), gold, (1,), miss_cost)


def cascade_of(ballots):
    judges = np.arange(ballots.n_judges)
    return fit_cascade(ballots, np.ones(len(judges)), judges, tolerance=0.01, quorum=1)


def verdict(weights, *answers):
    return (weights.base + sum(weights.answers[pair] for pair in enumerate(answers))).argmax()


FITS = [calibrated_weights, lambda ballots: cascade_of(ballots).weights]


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(("miss_cost", "verdicts"), [(1, [0, 0]), (10, [0, 1]), (200, [1, 1])])
def test_a_dearer_miss_flags_more(fit, miss_cost, verdicts):
    # By Bayes, the odds against a failure are 3.8 after a flag and 54 after a pass.
    weights = fit(simulated([(0.7, 0.14)], 150, 2850, miss_cost))
    assert [verdict(weights, 0), verdict(weights, 1)] == verdicts


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("miss_cost", [5, 11.5])
@pytest.mark.parametrize("others", [[], [(0.1, 0.1), (0, 0)]])
def test_a_dozen_failures_keep_a_good_judge(fit, miss_cost, others):
    for seed in range(12):
        weights = fit(simulated([(0.77, 0.06), *others], 12, 138, miss_cost, seed))
        assert [verdict(weights, answer, *[0] * len(others)) for answer in (0, 1)] == [0, 1]


def test_the_price_picks_the_judge_and_the_prompt():
    keen, shy = (0.95, 0.12), (0.4, 0.002)
    assert cascade_of(simulated([keen, shy], 150, 2850, 1)).judges == [1]
    assert 0 in cascade_of(simulated([keen, shy], 150, 2850, 19)).judges
    assert promise(simulated([keen], 150, 2850, 19)) > promise(simulated([shy], 150, 2850, 19))


@pytest.mark.parametrize("fit", FITS)
def test_the_chances_of_several_labels_to_catch_add_up(fit):
    # After answer 1, label 0 is the likeliest at 40%, but the two labels to catch have 60%.
    table = np.array([[1800, 30, 30], [160, 130, 110], [10, 10, 80]])
    answers, gold = np.divmod(np.repeat(np.arange(9), table.ravel()), 3)
    weights = fit(ballots_of(answers[:, None], gold, (1, 2), 1, n_labels=3))
    assert [verdict(weights, answer) for answer in range(3)] == [0, 1, 2]
