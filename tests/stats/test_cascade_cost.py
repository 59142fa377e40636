"""What the cascade spends, on simulated judges who err together."""

import numpy as np
from scipy import sparse

from jurybox.stats.ballots import Ballots
from jurybox.stats.cascade import fit_cascade


def line_up(skills, leans, prices, shared, n_items, seed):
    rng = np.random.default_rng(seed)
    gold = rng.integers(2, size=n_items)
    noise = shared**0.5 * rng.normal(size=(n_items, 1))
    noise = noise + (1 - shared) ** 0.5 * rng.normal(size=(n_items, len(skills)))
    answers = np.outer(2 * gold - 1, skills) + leans + noise > 0
    votes = sparse.csr_array(np.eye(2)[1 * answers].reshape(n_items, -1))
    ballots = Ballots(votes, 0 * votes, gold, np.arange(n_items), 2)
    everyone = np.arange(len(skills))
    return fit_cascade(ballots, np.array(prices), everyone, tolerance=0.01, quorum=1).judges


def test_luck_does_not_buy_dearer_judges_who_are_no_better():
    study = [1.5, 1.4, 1.2, 1.2], [1.3, 0, 0, 0], [0.1, 1, 3, 5], 0.7, 400
    found = [line_up(*study, seed) for seed in range(30)]
    assert sum(max(judges) > 1 for judges in found) <= 2
    assert found.count([0, 1]) >= 15


def test_a_jury_that_is_really_better_is_paid_for():
    assert all(len(line_up([0.8] * 5, 0, [1] * 5, 0, 400, seed)) >= 3 for seed in range(5))
