"""The learned fits on simulated labels that favoured the items which two judges flagged."""

import numpy as np
import pytest
from scipy import sparse, special

from jurybox.stats.ballots import Ballots
from jurybox.stats.calibration import calibrated_weights
from jurybox.stats.cascade import fit_cascade
from jurybox.stats.track_record import TrackRecord, Verdicts


def labelled(seed):
    """A tenth of the items fail, and each of three judges is right four times in five."""
    rng = np.random.default_rng(seed)
    gold = 1 * (rng.random(20_000) < 0.1)
    answers = gold[:, None] ^ (rng.random((len(gold), 3)) < 0.2)
    chance = np.where(answers[:, 0] & answers[:, 1], 0.6, 0.06)
    drawn = rng.random(len(gold)) < chance
    votes = sparse.csr_array(np.eye(2)[answers[drawn]].reshape(drawn.sum(), -1))
    rows = np.flatnonzero(drawn)
    return answers[drawn], Ballots(
        votes, votes * 0, gold[drawn], rows, 2, label_weight=1 / chance[drawn]
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_calibrated_vote_gives_the_true_chance_of_a_failure(seed):
    answers, ballots = labelled(seed)
    found = special.softmax(calibrated_weights(ballots).sums(ballots), axis=1)[:, 1]
    truth = special.expit(special.logit(0.1) + np.log(4) * (2 * answers.sum(axis=1) - 3))
    assert np.average(abs(found - truth), weights=ballots.label_weight) < 0.02


@pytest.mark.parametrize("seed", range(3))
def test_a_cascade_starts_from_the_true_share_of_failures(seed):
    ballots = labelled(seed)[1]
    assert ballots.gold.mean() > 0.2
    base = fit_cascade(ballots, np.ones(3), np.arange(3), tolerance=0.01, quorum=1).weights.base
    assert special.softmax(base)[1] == pytest.approx(0.1, abs=0.05)


def test_a_track_record_counts_each_verdict_by_its_weight():
    """Half of the verdicts are wrong, but each right one stands for nine times as many items."""
    is_correct, zeros = np.arange(2000) % 2 == 0, np.zeros(2000, int)
    facts = dict.fromkeys(["fold", "cluster", "label", "band"], zeros)
    unknown = dict.fromkeys(["confidence", "probability"], np.full(2000, np.nan))
    verdicts = Verdicts(
        **facts,
        **unknown,
        is_clean=zeros == 0,
        is_correct=is_correct,
        label_weight=1 + 8 * is_correct,
    )
    assert TrackRecord.fit(verdicts, 2).rates[0, 0] == pytest.approx(0.9, abs=0.002)
