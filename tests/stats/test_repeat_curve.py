"""Votes of several calls, against enumeration, the binomial and the SQL that routes."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from helpers import verdicts_of
from jurybox.stats.repeats import Votes, mean_scores


def chance_of(votes, label, n_calls):
    return (votes.chances(n_calls) * (votes.labels == label)).sum(axis=1)


@pytest.mark.parametrize("seed", range(3))
def test_the_curve_is_that_of_fresh_calls(seed):
    """Items differ in how hard they are, so a vote gains far less than independent errors would give."""
    rng = np.random.default_rng(seed)
    ease = rng.beta(2, 1, 20_000)
    votes = Votes(1 + (rng.random((len(ease), 7)) < ease[:, None]), is_ordered=False)
    for n_calls in (1, 3, 5, 7):
        wins = stats.binom.sf(n_calls // 2, n_calls, ease)
        assert chance_of(votes, 2, n_calls).mean() == pytest.approx(wins.mean(), abs=0.01)
        if n_calls <= 3:
            flips = (2 * wins * (1 - wins)).mean()
            assert votes.flips(n_calls).mean() == pytest.approx(flips, abs=0.01)
    assert np.isnan(votes.flips(4)).all()


@pytest.mark.parametrize("is_ordered", [True, False])
def test_a_vote_is_the_one_that_routes(is_ordered):
    answers = np.array([*itertools.product(range(4), repeat=4)])
    rows = (
        pd.DataFrame(answers).melt(ignore_index=False, value_name="label").reset_index(names="item")
    )
    rows = rows.assign(label=rows.label.replace(0, None), weight=1)
    decided = verdicts_of(rows, ordered=is_ordered)
    votes = Votes(answers, is_ordered=is_ordered)
    for label in (1, 2, 3):
        assert list(chance_of(votes, label, 4) == 1) == list(decided.verdict == label)
    assert list(votes.chances(4).sum(axis=1).round(9) == 0) == list(decided.n_votes == 0)


def test_a_failed_call_is_no_flip_and_a_tie_is_shared():
    votes = Votes(np.array([[1, 1, 0, 0], [1, 2, 2, 0], [3, 0, 0, 0]]), is_ordered=False)
    np.testing.assert_allclose(votes.flips(1), [0, 2 / 3, np.nan])
    # Of the second item's six pairs, three give 2, one gives 1 and two tie.
    np.testing.assert_allclose(chance_of(votes, 2, 2), [0, 4 / 6, 0])


def test_a_mean_leaves_out_failed_calls():
    np.testing.assert_allclose(mean_scores(np.array([[4, np.nan, np.nan]]), 2), [[4, 4, np.nan]])
