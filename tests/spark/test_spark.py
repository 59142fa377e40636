"""Spark against DuckDB, on real local Spark. `make test-spark` runs this."""

import os
import sys
import unicodedata

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from jurybox import cli
from jurybox.engine.building import build
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import route_batch
from jurybox.routing.spark import start_spark
from jurybox.study.keys import Study

JUDGES = np.array(["Ash", "심판", "it's", "Elm"])


def judgments(n_items, rng):
    """Four simulated 80% judges, with weights and confidences, under one condition."""
    item, judge = np.indices((n_items, len(JUDGES))).reshape(2, -1)
    gold = rng.integers(1, 4, n_items)[item]
    label = np.where(rng.random(len(item)) < 0.8, gold, rng.integers(1, 4, len(item)))
    return pd.DataFrame(
        {
            "item id": item.astype(float),
            "judge": JUDGES[judge],
            "shots": "1",
            "label": label.astype(str),
            "gold": gold,
            "weight": rng.choice([0.1, 0.2, 0.3, 1], len(item)),
            "p": rng.random(len(item)).round(3).astype(str),
        }
    )


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    judgments(3000, np.random.default_rng(0)).to_parquet(folder / "study.parquet")
    study = Study(
        judgments="study.parquet",
        item="item id",
        judge="judge",
        factors="shots",
        label="label",
        gold="gold",
        weight="weight",
        confidence="p",
        recode={"top": "3"},
        target_accuracy=0.98,
        n_resamples=100,
    )
    build(study, folder, folder / "results.duckdb")
    return folder / "results.duckdb"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    os.environ |= {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.ui.enabled": "false",
        "spark.sql.shuffle.partitions": "4",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    yield (session := start_spark("local[2]", options))
    session.stop()


def route_spark(*arguments):
    return CliRunner().invoke(
        cli.main, ["route-spark", *map(str, arguments)], catch_exceptions=False
    )


def test_a_million_judgments_route_identically(spark, database, tmp_path):
    rng = np.random.default_rng(1)
    batch = judgments(255_000, rng).drop(columns="gold")
    oddities = {
        "label": [None, "n/a", " TOP ", "2.0", "1,0"],
        "judge": ["stranger", " ASH\u3000", unicodedata.normalize("NFD", "심판"), None],
        "shots": ["1.0", "2"],
        "p": ["NaN", "1.2", "85 %", None],
        "weight": [0, -1, 1e-5],
    }
    for column, values in oddities.items():
        rows = rng.choice(len(batch), 8000, replace=False)
        batch.loc[rows, column] = pd.Series([values[i % len(values)] for i in range(8000)], rows)
    batch = pd.concat([batch.sample(998_000, random_state=0), batch.sample(2000, random_state=1)])
    batch.to_parquet(tmp_path / "batch.parquet", index=False, row_group_size=250_000)

    assert (
        route_spark(database, tmp_path / "batch.parquet", "--out", tmp_path / "routed").exit_code
        == 0
    )
    with ResultsFile(database) as results:
        route_batch(results, tmp_path / "batch.parquet", None)
        expected = results.connection.table("routes").df()
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    for reason in (
        "meets",
        "below",
        "a tie",
        "a failed",
        "missing judges",
        "does not know",
        "two different",
        "a confidence",
    ):
        assert expected.reason.str.contains(reason).sum() > 50, reason


def test_a_catalog_table_and_refusals(spark, database, tmp_path):
    spark.createDataFrame(judgments(5, np.random.default_rng(2))).createOrReplaceTempView("tonight")
    assert route_spark(database, "tonight", "--table", "--out", tmp_path / "routed").exit_code == 0
    assert sorted(pd.read_parquet(tmp_path / "routed").item_id) == list("01234")
    for source, cause in [
        (["tonight", "--table"], "the path exists"),
        ([tmp_path / "absent"], "cannot read"),
        ([tmp_path / "routed"], "no column"),
    ]:
        result = route_spark(database, *source, "--out", tmp_path / "routed")
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
