"""`init` on battles whose columns say little."""

import numpy as np
from drafts import draft_of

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
