"""The gate and the audit on a simulated study whose labels had very unequal chances."""

import json
import shutil

import duckdb
import numpy as np
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import cohen_kappa_score

from helpers import run
from studies import unevenly_labelled

WORLD = unevenly_labelled()
STEADY = WORLD.query("is_drawn and judge == 'steady'")


def checks(*arguments):
    return json.loads(run("check", *arguments, "--json").stdout)["checks"]


def test_the_floor_on_kappa_is_on_the_weighted_kappa(uneven):
    rows = uneven.frame("select item_id::integer as item, verdict from recommended_verdicts")
    rows = rows.fillna("none").merge(STEADY)
    expected = cohen_kappa_score(rows.gold.astype(str), rows.verdict, sample_weight=1 / rows.chance)
    assert checks(uneven.path, "--min-kappa", 0.5)[0]["value"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("earlier", ["results", "baseline", "baseline with no weights"])
def test_a_loss_on_the_common_items_outweighs_a_larger_count_of_gains(uneven, tmp_path, earlier):
    is_right = STEADY.label == STEADY.gold
    lost = STEADY[is_right & (STEADY.chance < 0.1)].item[:40]
    gained = STEADY[~is_right & (STEADY.chance > 0.1)].item[:100]
    new, old = shutil.copy(uneven.path, tmp_path / "new.duckdb"), uneven.path
    with duckdb.connect(new) as connection:
        connection.execute(
            "update judgment_details set is_correct = not is_correct "
            "where judge = 'steady' and list_contains(?, item_id::integer)",
            [[*lost, *gained]],
        )
    if earlier != "results":
        run("baseline", uneven.path, "--out", old := tmp_path / "baseline.parquet")
    if earlier == "baseline with no weights":
        pq.write_table(pq.read_table(old).drop_columns("label_weight"), old)
    (found,) = (each for each in checks(new, "--against", old) if each["subject"] == "steady")
    gains = 1 * STEADY.item.isin(gained) - STEADY.item.isin(lost)
    assert found["value"] == pytest.approx(np.average(gains, weights=1 / STEADY.chance), abs=1e-4)
    assert (found["status"], found["n_items"]) == ("fails", len(STEADY))


def test_a_batch_of_ordinary_items_is_like_the_study(uneven, tmp_path):
    batch = WORLD.query("not is_drawn and item < 3000")[["item", "judge", "label", "confidence"]]
    batch.to_csv(tmp_path / "batch.csv", index=False)
    result = run("route", uneven.path, tmp_path / "batch.csv", "--out", tmp_path / "routes.csv")
    assert result.exit_code == 0
    assert "unlike the study" not in result.output
