"""`init` on battles whose columns say little."""

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of

from helpers import run
from jurybox.simulated.battles import simulated_battles

NAMES = np.array(["GPT 4", "gpt-3.5", "Claude 2", "claude-instant", "alpaca"])


def votes(n_prompts):
    rows = simulated_battles(np.random.default_rng(0), np.zeros(5), 400, n_prompts)
    return rows[["prompt"]].assign(
        pair=rows.index,
        left=NAMES[rows["first"]],
        right=NAMES[rows.second],
        judge="gpt-4",
        winner=rows.judge.map({1: "left", 0: "right", 0.5: "tie"}),
    )


def test_bare_sides_are_contestants_and_a_few_prompts_are_the_cluster(tmp_path):
    study, text = draft_of(tmp_path, votes(8))
    assert (study.contestants, study.cluster) == (["left", "right"], ["prompt"])
    assert study.families == {}
    assert "# families: {gpt-4: [GPT 4, gpt-3.5]}" in text


def test_sides_that_hold_the_compared_texts_are_no_contestants(tmp_path):
    rows = votes(8)
    rows = rows.assign(
        left="Answer " + rows.pair.astype(str), right="Answer " + (rows.pair + 1).astype(str)
    )
    assert draft_of(tmp_path, rows)[0].contestants == []


def test_no_family_is_suggested_where_the_name_says_it_all(tmp_path):
    assert "families" not in draft_of(tmp_path, votes(8).assign(judge="Alpaca"))[1]


@pytest.mark.parametrize("judges", [("j1", "j2"), ("gpt-4.1", "gemini-2"), ("judge_a", "judge_b")])
def test_judges_named_like_sides_are_not_the_sides(tmp_path, judges):
    rows = pd.concat([votes(8).assign(judge=judge) for judge in judges])
    assert draft_of(tmp_path, rows)[0].sides == ["left", "right"]


def coded(*labels):
    rows = votes(8)
    rows.loc[::7, "winner"] = "tie"
    codes = dict(zip(("left", "right", "tie"), labels, strict=True))
    return rows.assign(winner=rows.winner.map(codes))


@pytest.mark.parametrize("labels", [("1", "2", "0"), ("A>B", "A<B", "A=B"), ("A>B", "B>A", "A=B")])
def test_the_first_systems_win_is_the_first_side(tmp_path, labels):
    assert draft_of(tmp_path, coded(*labels))[0].sides == list(labels[:2])


@pytest.mark.parametrize("labels", [("1", "0", "0.5"), ("0", "1", "2"), ("1", "-1", "0")])
def test_numbers_that_could_name_either_winner_stop_the_build(tmp_path, labels):
    coded(*labels).to_csv(tmp_path / "votes.csv", index=False)
    output = run("init", tmp_path / "votes.csv", "--out", tmp_path / "study.yml").stdout
    assert "a win by left and then that for right" in output
    result = run("build", tmp_path / "study.yml", "--out", tmp_path / "out.duckdb")
    assert (result.exit_code, "`sides`" in result.stderr) == (2, True)


def test_numbers_that_the_columns_bear_are_the_sides(tmp_path):
    rows = coded("0", "1", "tie").rename(columns={"left": "model_0", "right": "model_1"})
    assert draft_of(tmp_path, rows)[0].sides == ["0", "1"]


def test_one_cell_typed_otherwise_leaves_the_draft_as_it_was(tmp_path):
    rows = votes(8).drop(columns="prompt")
    rows = rows.assign(length_left=100 + rows.pair, length_right=900 - rows.pair).astype(str)
    rows = pd.concat([rows, rows.assign(judge="other")], ignore_index=True)
    clean = draft_of(tmp_path, rows)[0]
    assert (clean.lengths, clean.cluster) == (["length_left", "length_right"], [])
    (tmp_path / "study.yml").unlink()
    rows.loc[3, "left"] = rows.left[3].swapcase()
    rows.loc[4, "length_left"] = "n/a"
    assert draft_of(tmp_path, rows)[0] == clean
