"""No learned policy relies on a judge being wrong."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from jurybox.engine.learning import learn_policies
from jurybox.stats.ballots import Ballots, Weights
from jurybox.stats.calibration import calibrated_weights, counted_weights


def ballots_of(answers, gold, n_labels=2, is_ordered=False):
    votes = sparse.csr_array(np.hstack([np.eye(n_labels)[each] for each in answers]))
    return Ballots(votes, 0 * votes, gold, np.arange(len(gold)), n_labels, is_ordered)


def simulated(accuracies, n_items=600):
    rng = np.random.default_rng(0)
    gold = rng.integers(2, size=n_items)
    return [gold ^ (rng.random(n_items) > each) for each in accuracies], gold


def learned(*conditions, gold):
    """Return the condition and judges of each split and policy. There are two folds."""
    items = np.arange(len(gold))
    facts = {"item_key": items, "cluster_key": items, "fold": items % 2, "gold_position": gold + 1}
    votes = pd.concat(
        pd.DataFrame(facts).assign(
            condition=str(name), judge_position=judge, label_position=own + 1
        )
        for name, answers in enumerate(conditions)
        for judge, own in enumerate(answers, 1)
    ).assign(weight=1, label_weight=1, confidence=0)
    judges = votes[["condition", "judge_position"]].drop_duplicates()
    policies = learn_policies(
        votes,
        judges.assign(judge=judges.judge_position, price=1),
        pd.DataFrame({"split": ["fold 0", "fold 1", "all", "all"], "fold": [1, 0, 0, 1]}),
        2,
        SimpleNamespace(side_a=None),
        SimpleNamespace(tolerance=0.01, quorum=1),
    )
    return {
        (each.split, each.policy): (each.condition, {member.judge for member in each.members})
        for each in policies
    }


def test_trust_is_the_change_in_log_odds():
    weights = Weights(np.array([[[1, 0], [0, 2]], [[0, 1], [0.5, 0]]]), np.zeros(2))
    assert weights.trusts(ballots_of(*simulated([0.8, 0.8]))) == pytest.approx([3, -1.5])


def test_the_rest_are_refitted_as_if_the_dropped_judge_were_not_there():
    answers, gold = simulated([0.8, 0.7, 0.2])
    weights = calibrated_weights(ballots_of(answers, gold))
    assert weights.dropped == {2}
    assert not weights.answers[2].any()
    alone = calibrated_weights(ballots_of(answers[:2], gold))
    assert weights.answers[:2] == pytest.approx(alone.answers, abs=1e-6)


@pytest.mark.parametrize("fit", [calibrated_weights, counted_weights])
def test_a_judge_who_grades_a_step_low_is_kept(fit):
    gold = np.random.default_rng(0).integers(1, 5, 400)
    assert fit(ballots_of([gold - 1, 4 - gold], gold, 5, is_ordered=True)).dropped == {1}


def test_no_split_asks_a_judge_who_is_usually_wrong():
    answers, gold = simulated([0.8, 0.7, 0.05])
    found = learned(answers, gold=gold)
    assert len(found) == 6
    assert all(judges <= {1, 2} for _, judges in found.values())


def test_a_prompt_is_not_chosen_for_how_wrong_its_judges_are():
    answers, gold = simulated([0.6, 0.02, 0.8, 0.8])
    assert {name for name, _ in learned(answers[:2], answers[2:], gold=gold).values()} == {"1"}


def test_a_policy_that_one_fold_cannot_fit_is_left_out_whole():
    answers, gold = simulated([0.95, 0.95, 0.3, 0.3])
    by_fold = [np.where(np.arange(len(gold)) % 2, answers[n], answers[n + 2]) for n in (0, 1)]
    assert learned(by_fold, gold=gold) == {}
