"""Spark against DuckDB, on real local Spark. `make test-spark` runs this."""

import json
import os
import sys
import unicodedata
import uuid
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import jurybox
from jurybox import cli
from jurybox.engine.building import build
from jurybox.intake.formats import open_sheet
from jurybox.routing.spark import _as_text, _in_duckdb, _read_parquet, _run, start_spark
from jurybox.simulated.examples import pairs, repeats
from jurybox.sql import macros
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

    options = ["--out", tmp_path / "routed", "--no-strict"]
    assert route_spark(database, tmp_path / "batch.parquet", *options).exit_code == 0
    with jurybox.open(database) as results:
        assert list(results["accept_policy"].policy) == ["weighted_vote"]
        expected = results.route(tmp_path / "batch.parquet", strict=False)
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    for reason in (
        "meets",
        "below",
        "a failed",
        "missing judges",
        "does not know",
        "two different",
        "a confidence",
    ):
        assert expected.reason.str.contains(reason).sum() > 50, reason


def test_a_batch_that_is_off_goes_wholly_to_review(spark, database, tmp_path):
    batch = judgments(600, np.random.default_rng(3))
    batch.assign(gold=batch.gold % 3 + 1).to_parquet(tmp_path / "batch.parquet")
    options = ["--out", tmp_path / "routed", "--history", tmp_path / "history.duckdb"]
    result = route_spark(database, tmp_path / "batch.parquet", *options)
    assert (result.exit_code, "the certificate is broken" in result.stdout) == (1, True)
    assert list(pd.read_parquet(tmp_path / "routed").route) == ["review"] * 600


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


@pytest.mark.parametrize("is_ansi", [True, False])
def test_both_engines_spell_types_and_partition_keys_plainly(spark, tmp_path, is_ansi):
    an_id = "123e4567-e89b-12d3-a456-426614174000"
    ids = [uuid.UUID(an_id).bytes, None]
    columns = {
        "decimal": (pa.array([Decimal(0), Decimal("10.5")], pa.decimal128(38, 9)), ["0", "10.5"]),
        "whole": ([1234567890123.0, 2.0**62], ["1234567890123", "4611686018427387904"]),
        "fraction": ([1e-7, 123456789012.5], ["0.0000001", "123456789012.5"]),
        "odd": ([float("nan"), 1e21], [None, "1" + "0" * 21]),
        "single": (pa.array([0.1, 1e10], pa.float32()), ["0.1", "10000000000"]),
        "uuid": (pa.array(ids, pa.uuid() if is_ansi else pa.binary(16)), [an_id, None]),
        "bytes": ([b"sixteen letters!", None], ["sixteen letters!", None]),
        "tags": ([["b", "환불"], None], ['["b","환불"]', None]),
        "codes": ([[1.0, 2.5], []], ["[1,2.5]", "[]"]),
    }
    table = {name: values for name, (values, _) in columns.items()} | {"by": [{"id": 1.0}] * 2}
    expected = {name: texts for name, (_, texts) in columns.items()}
    expected |= {"by.id": ["1", "1"], "shots": ["007", "007"]}
    (part := tmp_path / "a batch" / "shots=007").mkdir(parents=True)
    pq.write_table(pa.table(table), part / "part-0.parquet")
    (part.parent / "_SUCCESS").touch()

    sheet = open_sheet(part.parent, [])
    ((_, *arrays),) = sheet.read(list(range(len(sheet.header))))
    assert pa.table(arrays, names=sheet.header).to_pydict() == expected
    spark.conf.set("spark.sql.ansi.enabled", is_ansi)
    try:
        found = _as_text(_read_parquet(spark, str(part.parent)), "", set(expected))
        assert found.toArrow().to_pydict() == expected
    finally:
        spark.conf.unset("spark.sql.ansi.enabled")


def test_pairs_in_raw_text_route_identically(spark, tmp_path):
    rows, items, keys = pairs(600)
    rows.loc[50:, "answer"] = "Not tie, I think. 답은 " + rows.answer + "입니다"
    keys |= {"extract": r"\b(A|B|tie)\b", "target_accuracy": 0.8, "n_resamples": 100}
    batch = rows.sample(frac=0.95, random_state=0)
    batch.to_parquet(tmp_path / "batch.parquet", index=False)
    with jurybox.build(rows, items, out=tmp_path / "pairs.duckdb", **keys) as results:
        expected = results.route(batch, strict=False)
    route_spark(
        tmp_path / "pairs.duckdb",
        tmp_path / "batch.parquet",
        "--out",
        tmp_path / "routed",
        "--no-strict",
    )
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    assert set(expected.route) == {"accept", "review"}


def test_a_vote_of_calls_routes_identically(spark, tmp_path):
    rows, items, keys = repeats()
    batch = rows.sample(frac=0.95, random_state=0)
    batch.to_parquet(tmp_path / "batch.parquet", index=False)
    with jurybox.build(rows, items, out=tmp_path / "a.duckdb", n_resamples=100, **keys) as results:
        expected = results.route(batch, strict=False)
    options = ["--out", tmp_path / "routed", "--no-strict"]
    route_spark(tmp_path / "a.duckdb", tmp_path / "batch.parquet", *options)
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    assert {"meets the certified threshold", "needs another call to sim-large"} < {*expected.reason}


def test_a_raw_log_of_battles_routes_identically(spark, tmp_path):
    def log(n_items, rng):
        item, judge = np.indices((n_items, 3)).reshape(2, -1)
        is_turned = rng.integers(2, size=len(item))
        gold = rng.integers(2, size=n_items)[item] ^ is_turned
        said = np.array(["A", "B"])[gold ^ (rng.random(len(item)) < 0.1)]
        forms = ['{"won": "%s"}', '<think>{"won": "A"}</think>```{"won": "%s"}```', "<think>%s"]
        return pd.DataFrame(
            {
                "q": item,
                "first": np.array(["Äsh", "elm"])[is_turned],
                "second": np.array(["elm", "äsh"])[is_turned],
                "judge": JUDGES[judge],
                "reply": np.char.mod(rng.choice(forms, len(item), p=[0.5, 0.48, 0.02]), said),
                "gold": np.array(["A", "B"])[gold],
                "error": rng.choice([None, "timeout"], len(item), p=[0.98, 0.02]),
                "valid": rng.random(len(item)) < 0.98,
                "at": pd.Timestamp("2026-01-01 09:00:00.250"),
            }
        )

    rng = np.random.default_rng(0)
    keys = {"item": "q", "judge": "judge", "label": "reply", "gold": "gold", "answer_field": "won"}
    keys |= {"contestants": ["first", "second"], "sides": ["A", "B"], "latest": "at"}
    keys |= {"where": {"valid": "true"}, "failed_when": {"error": "*"}, "n_resamples": 100}
    batch = log(900, rng)
    earlier = batch[::9].assign(reply='{"won": "A"}', at=pd.Timestamp("2026-01-01 09:00:00.125"))
    pd.concat([batch, earlier]).to_parquet(tmp_path / "batch.parquet", coerce_timestamps="us")
    with jurybox.build(judgments=log(900, rng), out=tmp_path / "a.duckdb", **keys) as results:
        expected = results.route(tmp_path / "batch.parquet", strict=False)
    options = ["--out", tmp_path / "routed", "--no-strict"]
    route_spark(tmp_path / "a.duckdb", tmp_path / "batch.parquet", *options)
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    assert {"meets the certified threshold", "a failed answer"} <= set(expected.reason)
    assert not expected.reason.str.contains("two different").any()

    batch.assign(at="02/03/2026 10:00").to_parquet(tmp_path / "typed.parquet")
    options = ["--out", tmp_path / "typed"]
    refused = route_spark(tmp_path / "a.duckdb", tmp_path / "typed.parquet", *options)
    assert (refused.exit_code, "`02/03/2026 10:00` in `at`" in refused.stderr) == (2, True)


def test_patterns_and_names_are_read_as_duckdb_reads_them(spark):
    cases = [
        (r"\b([AB])\b", "B가 낫다", "B"),
        (r"(?i)(ja|nö)", "NÖ", "NÖ"),
        (r"([[:digit:]]+)", "it is 42", "42"),
        (r"(?P<answer>\d)", "it is 4", "4"),
        (r"is\s(\d)", "is\v4", "is\v4"),
        (r"(\d)$", "is 4\u2028", "is 4\u2028"),
        (r"(yes)|no", "yes or no", "yes or no"),
        (r"it's \${(\d)}", "it's ${4}", "4"),
        (r"(\d)", None, None),
    ]
    for i, (pattern, text, expected) in enumerate(cases):
        read = _in_duckdb(f"({macros().reply_answers('text', [], [pattern])})[-1]", "string")
        row = spark.createDataFrame([(text,)], "text string").select(read("text")).first()
        assert row[0] == expected, i
    calls = []
    for text, form in [("İYİ", "iyi"), ("ΟΔΟΣ", "οδοσ"), ("1.0\u2028", "1.0\u2028"), ("1.0", "1")]:
        calls.append((macros().level_form(f"cell_{len(calls)}"), text, form))
    expressions, texts, expected = zip(*calls, strict=True)
    cells = pa.table({f"cell_{i}": pa.array([text], pa.string()) for i, text in enumerate(texts)})
    spark.createDataFrame(cells).createOrReplaceTempView("cells")
    query = f"select {', '.join(expressions)} from cells"
    assert duckdb.execute(query).fetchone() == expected
    assert tuple(_run(spark, query).first()) == expected


@pytest.mark.parametrize(
    ("policy", "favouring"),
    [
        ("cascade", {"review_cost": 0.001}),
        # Three judges can tie only on an unordered scale, and under this quorum a cascade saves no call.
        ("best_panel", {"review_cost": 0.001, "ordered": False, "quorum": 3, "tolerance": 0.03}),
        ("calibrated_vote", {"review_cost": 1000}),
    ],
    ids=["cascade", "best_panel", "calibrated_vote"],
)
def test_other_policies_route_identically(spark, tmp_path, policy, favouring):
    rng = np.random.default_rng(0)
    rows, batch = (judgments(n, rng) for n in (3000, 20_000))
    if policy == "cascade":
        # A judge who is certain is right, so a cascade can stop early.
        for each in (rows, batch):
            each.loc[(each.label == each.gold.astype(str)) & (each.p.astype(float) > 0.5), "p"] = (
                "1"
            )
    if policy == "calibrated_vote":
        # Each judge but the last never gives one label, which only a learned vote can allow for.
        for each in (rows, batch):
            for judge, unsaid, said in zip(JUDGES, "123", "231", strict=False):
                each.loc[(each.judge == judge) & (each.label == unsaid), "label"] = said
    batch = batch.sample(frac=0.9, random_state=0)
    batch.to_parquet(tmp_path / "batch.parquet", index=False)
    keys = {
        "item": "item id",
        "judge": "judge",
        "label": "label",
        "gold": "gold",
        "confidence": "p",
    }
    keys |= {"target_accuracy": 0.95, "n_resamples": 100} | favouring
    with jurybox.build(rows, out=tmp_path / "learned.duckdb", **keys) as results:
        assert list(results["accept_policy"].policy) == [policy]
        expected = results.route(batch, strict=False)
    files = [str(tmp_path / name) for name in ("learned.duckdb", "batch.parquet")] + ["--no-strict"]
    on_spark = route_spark(*files, "--out", tmp_path / "routed", "--json")
    on_duckdb = CliRunner().invoke(
        cli.main, ["route", *files, "--out", str(tmp_path / "routed.csv"), "--json"]
    )
    audits = [json.loads(each.stdout) | {"out": None} for each in (on_spark, on_duckdb)]
    assert audits[0] == audits[1]
    assert audits[0]["n_audited"] > 1000
    found = pd.read_parquet(tmp_path / "routed").sort_values("item_id", ignore_index=True)
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)
    assert set(expected.route) == {"accept", "review"}
    assert expected.next_judge.notna().any() == (policy == "cascade")
    assert expected.reason.str.contains("a tie").any() == (policy == "best_panel")
