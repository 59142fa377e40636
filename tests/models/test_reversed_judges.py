"""Which judges are said to have their scale reversed, on simulated answers."""

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest

from jurybox.sql import macros, project_folder


def reversed_judges(
    gold, answers, *, is_ordered=False, is_numeric=False, cluster_size=1, weight=1.0
):
    items = np.arange(len(gold))
    facts = {"item_key": items, "cluster_key": items // cluster_size, "gold_position": gold}
    tables = {
        "conditions": pd.DataFrame({"condition": ["all"]}),
        "scale": pd.DataFrame({"label": np.unique(gold), "is_ordered": is_ordered}),
        "stg_items": pd.DataFrame({"item_key": items, "gold_number": gold}),
        "label_weights": pd.DataFrame({"item_key": items, "label_weight": weight}),
        "stg_judgments": pd.concat(
            pd.DataFrame(facts).assign(condition="all", judge=judge, label_position=own, number=own)
            for judge, own in answers.items()
        ),
    }
    topics = {"judges": True, "score_choices": is_numeric}
    with duckdb.connect() as connection:
        for name, table in tables.items():
            connection.register(name, table)
        for model in ("core/judge_confusion_counts", "policy/reversed_judges"):
            template = jinja2.Template((project_folder() / f"models/{model}.sql").read_text())
            query = template.render(
                ref=lambda _, name: name,
                applies=topics.get,
                weighted_correlation=macros().weighted_correlation,
            )
            connection.execute(f"create table {model.split('/')[1]} as {query}")
        return connection.sql("select judge, label_a, label_b from reversed_judges").fetchall()


def noisy(gold, n_labels, care, rng):
    return np.where(rng.random(len(gold)) < care, gold, rng.integers(n_labels, size=len(gold)))


@pytest.mark.parametrize(("n_labels", "is_ordered"), [(2, False), (5, True)])
@pytest.mark.parametrize("care", [0.45, 0.9])
def test_a_reversed_scale_is_named(n_labels, is_ordered, care):
    rng = np.random.default_rng(0)
    gold = rng.integers(n_labels, size=600)
    answers = {
        "sound": noisy(gold, n_labels, 0.9, rng),
        "reversed": n_labels - 1 - noisy(gold, n_labels, care, rng),
    }
    assert reversed_judges(gold, answers, is_ordered=is_ordered) == [("reversed", None, None)]


def test_a_lone_judges_numeric_scores_can_be_reversed():
    rng = np.random.default_rng(0)
    gold = rng.uniform(0, 10, 100)
    answers = {"reversed": 10 - gold + rng.normal(0, 2, 100)}
    assert reversed_judges(gold, answers, is_numeric=True) == [("reversed", None, None)]


def test_two_exchanged_labels_are_named():
    rng = np.random.default_rng(0)
    gold = rng.integers(4, size=400)
    answers = {"exchanged": np.array([0, 3, 2, 1])[noisy(gold, 4, 0.8, rng)]}
    assert reversed_judges(gold, answers) == [("exchanged", 1, 3)]


@pytest.mark.parametrize("n_labels", [2, 3])
def test_useless_judges_are_not_reversed(n_labels):
    rng = np.random.default_rng(0)
    gold = rng.integers(n_labels, size=30)
    answers = {str(judge): rng.integers(n_labels, size=30) for judge in range(200)}
    assert reversed_judges(gold, answers | {"constant": 0 * gold}) == []


def test_judges_whom_the_same_items_mislead_are_not_reversed():
    rng = np.random.default_rng(0)
    gold = rng.integers(2, size=1000)
    seeming = gold ^ (rng.random(1000) < 0.7)
    assert reversed_judges(gold, {name: noisy(seeming, 2, 0.85, rng) for name in "abc"}) == []


def test_a_few_clusters_can_go_wrong_by_chance():
    gold = np.repeat([0, 1, 0, 1], 50)
    assert reversed_judges(gold, {"unlucky": 1 - gold}, cluster_size=50) == []


def test_a_sound_judge_is_not_named_because_its_errors_were_picked_for_labelling():
    gold, is_wrong = np.arange(1000) % 2, np.arange(1000) < 850
    answers = {"sound": gold ^ is_wrong}
    assert reversed_judges(gold, answers) == [("sound", None, None)]
    assert reversed_judges(gold, answers, weight=np.where(is_wrong, 0.125, 6)) == []
