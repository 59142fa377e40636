"""People's labels on pairs and battles come back on the side that they were given to."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import jurybox
from helpers import browser_page, run, save_labels
from jurybox.sql import macros

SYSTEMS = np.array(["Zelkova", "alder", "Maple"])
KEYS = {"contestants": ["model_a", "model_b"], "sides": ["A", "B"], "n_resamples": 100}


def battles(n=120):
    """The earlier of SYSTEMS always wins. A response starts with its system's place."""
    rng = np.random.default_rng(0)
    a, b = rng.permuted(np.tile([0, 1, 2], (n, 1)), axis=1).T[:2]
    return pd.DataFrame(
        {
            "item": range(n),
            "model_a": SYSTEMS[a],
            "model_b": SYSTEMS[b],
            "response_1": [f"{place} says {item}" for item, place in enumerate(a)],
            "response_2": [f"{place} says {item}" for item, place in enumerate(b)],
            "judge": "ash",
            "label": np.where(a < b, "A", "B"),
        }
    )


def unlabelled(built, **keys):
    show = ["model_a", "model_b", "response_1", "response_2"]
    return built(battles(), gold=None, **KEYS | {"show": show} | keys)


def ranking(built, labels):
    found = built(battles(), gold=None, gold_corrections=labels, only="system_ratings", **KEYS)
    return list(found.frame("from system_ratings where rating is not null order by rank").system)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("answer_a", "answer_b"),
        ("answer_b_text", "answer_a_text"),
        ("response_2", "response_1"),
        ("first_answer", "second_answer"),
        ("reply_a_1", "reply_b_1"),
        ("question_1", ""),
        ("data", ""),
    ],
)
def test_twin_columns(name, twin):
    show = """answer_a answer_b answer_a_text answer_b_text response_1 response_2 first_answer second_answer
        reply_a_1 reply_a_2 reply_b_1 reply_b_2 question_1 question_2 data"""
    keys = KEYS | {"show": show.split(), "slices": [], "lengths": []}
    assert macros().twin_column(name, keys) == twin


def test_a_sample_names_its_systems_and_takes_the_winners_name(built, tmp_path):
    printed = run("sample", unlabelled(built).path, "--out", tmp_path / "labels.csv").stdout
    assert "Write the name of the system that won" in printed
    rows = pd.read_csv(tmp_path / "labels.csv", dtype=str)
    a, b = (rows[name].map(list(SYSTEMS).index) for name in ("model_a", "model_b"))
    assert list(rows.response_1.str[0]) == list(a.astype(str))
    winners = np.char.upper(SYSTEMS[np.minimum(a, b)])
    assert ranking(built, rows.assign(gold=winners)) == list(SYSTEMS)


@pytest.mark.slow
def test_the_page_hides_the_systems_and_draws_who_stands_first(built, tmp_path):
    assert run("sample", unlabelled(built).path, "--out", tmp_path / "page.html").exit_code == 0
    firsts = []
    with browser_page(tmp_path / "page.html") as page:
        for _ in range(100):
            assert not re.search("|".join(SYSTEMS), page.inner_text("body"), re.IGNORECASE)
            first, second = (text[0] for text in page.locator(".text").all_inner_texts())
            firsts.append(first)
            page.keyboard.type("1" if first < second else "2")
        rows = save_labels(page, tmp_path / "saved.csv")
    # In alphabetical order Zelkova would never stand first.
    assert 20 < firsts.count("0") < 47
    assert ranking(built, rows) == list(SYSTEMS)


@pytest.mark.slow
def test_a_text_whose_side_is_unknown_is_not_put_before_people(built, tmp_path):
    result = run("sample", unlabelled(built, show=["response_1"]).path, "--out", tmp_path / "a.csv")
    assert "which system the text in `response_1` belongs to" in result.stderr
    assert not list(tmp_path.glob("a.*"))


@pytest.mark.slow
def test_a_batch_in_both_orders_is_shown_in_the_original_one(built, tmp_path):
    def both_orders(start):
        rows = pd.DataFrame({"item": range(start, start + 40), "judge": "ash"})
        original = rows.assign(order="original", label="A", left="zebra", right="ant")
        return pd.concat(
            [original, rows.assign(order="swapped", label="B", left="ant", right="zebra")]
        )

    keys = {"order": "order", "sides": ["A", "B"], "show": ["left", "right"], "n_resamples": 100}
    study = built(both_orders(0).assign(gold="A"), **keys)
    with jurybox.open(study.path) as results:
        batch = both_orders(100)
        results.review(
            tmp_path / "page.html", routes=results.route(batch, strict=False), batch=batch
        )
    data = json.loads(
        re.search(r'id="data">(.*?)</script>', (tmp_path / "page.html").read_text())[1]
    )
    shown = {
        tuple(text for _, text in item["texts"]) for part in data["parts"] for item in part["items"]
    }
    assert shown == {("zebra", "ant")}
