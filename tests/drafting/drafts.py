"""Simulated tables, and the studies that `init` drafts for them."""

import numpy as np
import pandas as pd

from helpers import run
from jurybox.study.criteria import read_plan


def drafted(tmp_path, *files):
    result = run("init", *files, "--out", tmp_path / "study.yml")
    assert result.exit_code == 0, result.output
    return read_plan(tmp_path / "study.yml"), result.stdout


def draft_of(tmp_path, *tables):
    """Return the study drafted for these tables, and its file's text."""
    paths = [tmp_path / f"{number}.csv" for number in range(len(tables))]
    for table, path in zip(tables, paths, strict=True):
        table.to_csv(path, index=False)
    return drafted(tmp_path, *paths)[0], (tmp_path / "study.yml").read_text()


def panel(n_labels=5):
    """Make a wide table in which three judges copy the gold four times in five."""
    rng = np.random.default_rng(0)
    gold = rng.integers(n_labels, size=300)
    judges = {
        name: np.where(rng.random(300) < 0.8, gold, rng.integers(n_labels, size=300))
        for name in "xyz"
    }
    return pd.DataFrame({"id": [f"q{i}" for i in range(300)], "human": gold, **judges})


def long_panel(n_labels=5):
    return panel(n_labels).melt(["id", "human"], var_name="model", value_name="score")


def turns():
    """Make a long table whose item is a question, the model that answered it and a turn."""
    table = long_panel().rename(columns={"model": "judge"})
    number = table.pop("id").str[1:].astype(int)
    return table.assign(question_id=number // 6, model=number % 3, turn=number // 3 % 2)
