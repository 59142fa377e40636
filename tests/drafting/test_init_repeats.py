"""`init` on files in which a judge was asked again."""

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of, long_panel


def runs(column="run", values=(1, 2, 3)):
    rng = np.random.default_rng(0)
    table = pd.concat(
        [long_panel().assign(**{column: value}) for value in values], ignore_index=True
    )
    return table.assign(score=table.score.mask(rng.random(len(table)) < 0.2, 2))


@pytest.mark.parametrize(
    ("column", "values"),
    [("run", (1, 2, 3)), ("sample_idx", (0, 1)), ("Rerun Tag", (None, "b", "c"))],
)
def test_a_column_that_tells_calls_apart(tmp_path, column, values):
    study, text = draft_of(tmp_path, runs(column, values))
    assert (study.repeat, study.item, study.judge, study.factors) == (column, ["id"], ["model"], [])
    assert "To fix" not in text


def test_beside_a_prompt(tmp_path):
    table = pd.concat([runs().assign(prompt="short"), runs(values=[1]).assign(prompt="long")])
    study, _ = draft_of(tmp_path, table)
    assert (study.repeat, study.factors) == ("run", ["prompt"])


def test_a_new_response_in_each_run_is_a_new_item(tmp_path):
    table = runs()
    study, _ = draft_of(tmp_path, table.assign(response="try " + table.run.astype(str) + table.id))
    assert (study.repeat, study.item, study.cluster) == (None, ["id", "run"], ["id"])


def test_judges_whose_names_end_in_a_run(tmp_path):
    table = runs()
    study, _ = draft_of(
        tmp_path, table.assign(model=table.model + " #" + table.pop("run").astype(str))
    )
    assert (study.repeat, study.judge) == ("model", ["model"])


def test_versions_of_a_model_are_no_runs(tmp_path):
    table = long_panel().replace({"model": {"x": "llama-2", "y": "llama-3", "z": "llama-4"}})
    assert draft_of(tmp_path, table)[0].repeat is None
