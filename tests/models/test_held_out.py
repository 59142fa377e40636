"""What is chosen may not depend on the items that score it."""

import numpy as np
import pandas as pd
import pytest

MODELS = "accept_policy"
KEYS = {"cluster": "group", "factors": ["prompt"], "n_resamples": 100}


def simulated_study():
    """Five judges of similar skill under two prompts, so that a little more data reorders them."""
    rng = np.random.default_rng(0)
    item, prompt, judge = np.indices((600, 2, 5)).reshape(3, -1)
    gold = rng.integers(3, size=600)[item]
    label = np.where(rng.random(len(item)) < 0.75, gold, rng.integers(3, size=len(item)))
    columns = {"item": item, "prompt": prompt, "judge": judge, "gold": gold, "label": label}
    return pd.DataFrame(columns).assign(group=item // 4, day=item // 4)


def scrambled(rows, where):
    """Answer at random on these rows, except for one judge and prompt, which become perfect."""
    noise = np.random.default_rng(1).integers(3, size=len(rows))
    answers = np.where((rows.judge == 4) & (rows.prompt == 1), rows.gold, noise)
    return rows.assign(label=rows.label.mask(where, answers))


def fold_of(db):
    return {int(item): fold for item, fold in db.folds().items()}


def members(db, split):
    """Return all that a split chose: members, weights and stops."""
    panels = f"(select panel_key from {db.internal('chosen_panels')} where split = '{split}')"
    chosen = [
        db.rows(f"from {db.internal(model)} where panel_key in {panels} order by all")
        for model in ("chosen_members", "chosen_weights", "chosen_stops")
    ]
    assert all(chosen[:2])
    return chosen


@pytest.fixture(scope="module")
def study(built):
    rows = simulated_study()
    return rows, built(rows, only=MODELS, **KEYS)


def test_a_cluster_is_never_split_between_folds(study):
    rows, db = study
    folds = rows.item.map(fold_of(db))
    assert (folds.groupby(rows.group).nunique() == 1).all()
    assert set(folds) == set(range(1, 7))


def test_correcting_or_removing_labels_moves_no_fold(study, built):
    rows, db = study
    changed = rows.assign(
        gold=rows.gold.mask(rows.item < 2, (rows.gold + 1) % 3).mask(rows.group == 9)
    )
    folds = fold_of(built(changed, only="folds", **KEYS))
    assert len(folds) == 596
    assert folds.items() <= fold_of(db).items()


def test_scrambling_a_fold_changes_nothing_that_it_scores(study, built):
    rows, db = study
    other = built(scrambled(rows, rows.item.map(fold_of(db)) == 3), only=MODELS, **KEYS)
    assert members(other, "fold 3") == members(db, "fold 3")
    assert members(other, "fold 4") != members(db, "fold 4")


@pytest.mark.slow
def test_with_time_later_gold_changes_nothing_that_was_chosen(built):
    rows = simulated_study()
    later = rows.assign(gold=rows.gold.mask(rows.day >= 50, rows.item % 3))
    a, b = (built(each, time="day", only=MODELS, **KEYS) for each in (rows, later))
    assert members(a, "fold 3") == members(b, "fold 3")
    assert a.rows("select n_correct from accept_policy") != b.rows(
        "select n_correct from accept_policy"
    )
