"""What is chosen may not depend on the items that score or check it."""

import numpy as np
import pandas as pd
import pytest

MODELS = "accept_policy policy_leaderboard"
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
    query = f"select item_id::integer, fold from {db.internal('folds')} join staging.stg_items using (item_key)"
    return dict(db.rows(query))


def members(db, split):
    """Return all that a split chose: members, weights and stops."""
    panels = f"(select panel_key from {db.internal('chosen_panels')} where split = '{split}')"
    chosen = [
        db.rows(f"from {db.internal(model)} where panel_key in {panels} order by all")
        for model in ("chosen_members", "chosen_weights", "chosen_stops")
    ]
    assert all(chosen[:2])
    return chosen


def first_thirds_choices(db):
    return (
        members(db, "first third"),
        db.rows(f"from {db.internal('track_records')} order by all"),
        db.rows(
            f"select policy, score, list_sort(choosing) from {db.internal('candidate_counts')} order by all"
        ),
    )


@pytest.fixture(scope="module")
def study(built):
    rows = simulated_study()
    return rows, built(rows, only=MODELS, **KEYS)


def test_a_cluster_is_never_split_between_folds(study):
    rows, db = study
    folds = rows.item.map(fold_of(db))
    assert (folds.groupby(rows.group).nunique() == 1).all()
    assert rows.group.groupby(folds).nunique().to_dict() == dict.fromkeys(range(1, 7), 25)


def test_scrambling_the_checking_items_changes_nothing_that_was_chosen(study, built):
    rows, db = study
    other = built(scrambled(rows, rows.item.map(fold_of(db)) > 2), only=MODELS, **KEYS)
    assert first_thirds_choices(other) == first_thirds_choices(db)
    assert members(db, "first third")[2]
    assert members(other, "all") != members(db, "all")


def test_scrambling_a_fold_changes_nothing_that_it_scores(study, built):
    rows, db = study
    other = built(scrambled(rows, rows.item.map(fold_of(db)) == 3), only=MODELS, **KEYS)
    assert members(other, "fold 3") == members(db, "fold 3")
    assert members(other, "fold 4") != members(db, "fold 4")


def test_with_time_later_gold_changes_nothing_that_was_chosen(built):
    rows = simulated_study()
    later = rows.assign(gold=rows.gold.mask(rows.day >= 50, rows.item % 3))
    a, b = (built(each, time="day", only=MODELS, **KEYS) for each in (rows, later))
    assert first_thirds_choices(a) == first_thirds_choices(b)
    assert members(a, "fold 3") == members(b, "fold 3")
    assert a.rows("select n_correct from accept_policy") != b.rows(
        "select n_correct from accept_policy"
    )
