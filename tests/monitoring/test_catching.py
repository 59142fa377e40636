"""The gate and the audit when there are failures to catch, on one simulated study."""

import json
import shutil

import duckdb
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from benchmarks.alarms import audits_of_misses
from benchmarks.gate_alarms import catching_gates
from scipy import stats

import jurybox
from helpers import run
from jurybox.monitoring.misses import Misses


def answers(n_caught=152, n_false_alarms=18, n_failures=160, n_items=2000):
    """The failures come first, and so do the flagged items of each kind."""
    item = np.arange(n_items)
    flagged = (item < n_caught) | ((item >= n_failures) & (item < n_failures + n_false_alarms))
    label, gold = (np.where(each, "fail", "pass") for each in (flagged, item < n_failures))
    return pd.DataFrame({"item": item, "judge": "grader", "label": label, "gold": gold})


@pytest.fixture(scope="module")
def study(built):
    return built(answers(), n_resamples=100).path


@pytest.fixture
def edited(study, tmp_path):
    def edited(*changes, name="new"):
        path = shutil.copy(study, tmp_path / f"{name}.duckdb")
        with duckdb.connect(path) as connection:
            for change in changes:
                connection.execute(change)
        return path

    return edited


def answering(n_caught, n_false_alarms):
    item = "item_id::integer"
    label = (
        f"if({item} < {n_caught} or {item} between 160 and {159 + n_false_alarms}, 'fail', 'pass')"
    )
    return [
        f"update {table} set {column} = {label}, is_correct = ({label} = gold)"
        for table, column in (("judgment_details", "label"), ("recommended_verdicts", "verdict"))
    ]


def check(path, *options):
    return json.loads(run("check", path, *options, "--json").stdout)


def failing(found):
    return {each["measure"] for each in found["checks"] if each["status"] == "fails"}


@pytest.fixture
def audit(study, tmp_path):
    def audit(batch, *options, db=study):
        batch.to_csv(tmp_path / "batch.csv", index=False)
        out = ["--out", tmp_path / "routes.csv"]
        return json.loads(run("route", db, tmp_path / "batch.csv", *out, *options, "--json").stdout)

    return audit


def test_the_floors_hold_at_the_far_ends_of_the_intervals(study):
    low = stats.binomtest(152, 160).proportion_ci(method="wilson").low
    high = stats.binomtest(18, 1840).proportion_ci(method="wilson").high
    for slack in (0.001, -0.001):
        assert check(study, "--min-catch-rate", low - slack)["passes"] == (slack > 0)
        assert check(study, "--max-false-alarm-rate", high + slack)["passes"] == (slack > 0)
    with jurybox.open(study) as results:
        found = results.check(min_accuracy=0.85, min_catch_rate=0.8, max_false_alarm_rate=0.05)
    assert [each["status"] for each in found["checks"]] == ["holds"] * 3


def test_the_floors_need_labels_to_catch(lone):
    result = run("check", lone.path, "--min-catch-rate", 0.5)
    assert (result.exit_code, "under `catch`" in result.stderr) == (2, True)


def test_a_floor_that_flagging_nothing_meets_takes_more_than_accuracy(edited):
    idle = edited("update catch_rates set balanced_accuracy_low = 0.49")
    assert "flags nothing would reach" in check(idle, "--min-accuracy", 0.91)["headline"]
    assert check(idle, "--min-accuracy", 0.93)["passes"]


@pytest.mark.slow
def test_a_dead_judge_clears_no_gate(study, built):
    dead = built(answers(0, 0), n_resamples=100).path
    for options in (
        ["--against", study],
        ["--min-accuracy", 0.85],
        ["--min-catch-rate", 0.5],
        ["--max-false-alarm-rate", 0.1],
    ):
        assert not check(dead, *options)["passes"]


@pytest.mark.parametrize(
    ("n_caught", "n_false_alarms", "expected"),
    [
        (152, 18, set()),
        (0, 0, {"catch_rate"}),
        # More accurate than before, with 8 more misses and 18 fewer false alarms.
        (144, 0, {"catch_rate"}),
        # At the odds of 11.5, eight more catches pay for 92 false alarms.
        (160, 18 + 91, set()),
        (160, 18 + 93, {"true_negative_rate"}),
    ],
)
def test_catches_and_false_alarms_are_compared(study, edited, n_caught, n_false_alarms, expected):
    new = edited(*answering(n_caught, n_false_alarms))
    assert failing(check(new, "--against", study)) == expected


def test_a_silent_judge_fails_on_three_failures(edited):
    few = "update {} set gold = null, is_correct = null where item_id::integer between 3 and 159"
    few = [few.format(table) for table in ("judgment_details", "recommended_verdicts")]
    old = edited(*few, name="old")
    assert failing(check(edited(*answering(0, 0), *few), "--against", old)) == {"catch_rate"}
    assert failing(check(edited(*answering(0, 18), *few), "--against", old)) == set()


def test_either_run_can_name_the_labels_to_catch(study, edited, tmp_path):
    run("baseline", study, "--out", baseline := tmp_path / "baseline.parquet")
    unnamed = edited(*answering(144, 0), "update labels set is_to_catch = false")
    assert failing(check(unnamed, "--against", baseline)) == {"catch_rate"}
    table = pq.read_table(baseline)
    facts = json.loads(table.schema.metadata[b"jurybox_baseline"]) | {"format": 1}
    del facts["to_catch"], facts["miss_cost"]
    pq.write_table(table.replace_schema_metadata({"jurybox_baseline": json.dumps(facts)}), baseline)
    assert check(unnamed, "--against", baseline)["passes"]
    assert failing(check(edited(*answering(144, 0)), "--against", baseline)) == {"catch_rate"}


def test_an_accurate_batch_that_misses_too_many_is_off(audit, tmp_path):
    history = ["--history", tmp_path / "h.duckdb"]
    found = audit(answers())
    assert (found["is_off"], found["meets_target"], found["n_missed"]) == (False, True, 8)
    found = audit(answers(110), *history)
    assert found["n_correct"] / found["n_audited"] > 0.95
    low = stats.binomtest(50, 160, alternative="greater").proportion_ci(0.985).low
    assert found["miss_rate_low"] == pytest.approx(low)
    assert "at most 20% was promised" in found["alarms"][0]
    later = answers().drop(columns="gold").assign(item=lambda rows: rows.item + 5000)
    assert "The audits so far show" in audit(later, *history)["alarms"][0]


def test_which_items_have_labels_does_not_bias_the_audit(audit):
    rows = answers(140)
    # Only the passes have gold, so every labelled failure is a miss.
    assert not audit(rows.assign(gold=rows.gold.where(rows.label == "pass")))["is_off"]
    # Every flagged item has gold and one pass in twenty, so only 5 of 65 labelled failures are misses.
    rows = answers(60)
    rows["gold"] = rows.gold.where((rows.label == "fail") | (rows.item % 20 == 0))
    assert audit(rows)["misses_too_many"]


def test_a_dead_judge_passes_no_audit(audit):
    dead = answers(0, 0)
    found = audit(dead.assign(gold=dead.gold.where(dead.item >= 157)))
    assert (found["is_off"], found["misses_too_many"]) == (True, True)
    # Accuracy is beyond doubt here, but no failure shows that the rule catches any.
    found = audit(dead.assign(gold=dead.gold.where(dead.item >= 160)))
    assert (found["is_off"], found["meets_target"]) == (True, False)


def test_a_rare_label_that_vanishes_needs_no_gold(audit):
    (found,) = (
        each
        for each in audit(answers(50, 0).drop(columns="gold"))["resemblances"]
        if (each["measure"], each["label"]) == ("answer", "fail")
    )
    assert (found["is_off"], found["shift"]["high"] > -0.05) == (True, True)


def test_an_uncertified_batch_hears_of_no_certificate(audit, edited):
    db = edited("update stored_policy.stored_rule set is_certified = false")
    (alarm,) = audit(answers(0, 0), db=db)["alarms"]
    assert "No rule is certified" in alarm
    assert not any(words in alarm for words in ("the certificate", "its target"))


def test_with_every_item_labelled_the_bounds_are_clopper_and_pearsons():
    kinds = np.repeat([0, 1, 3], [6, 14, 10])
    misses = Misses([6, 14, 0, 10], kinds, np.ones(30, bool), np.arange(30))
    expected = stats.binomtest(6, 30).proportion_ci(0.9)
    assert (misses.low(0.95), misses.high(0.95)) == pytest.approx(tuple(expected))


def test_false_alarms_keep_their_level():
    assert audits_of_misses(0.2, "the audit and all in review", 200).off <= 0.03
    assert catching_gates(150, 0.8, 0.1, 100) <= 0.05
    assert catching_gates(150, 0, 0, 20) == 1
