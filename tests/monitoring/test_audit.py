"""The audit of a routed batch, on simulated studies."""

import json
from datetime import UTC, datetime

import duckdb
import numpy as np
import pandas as pd
import pytest
from benchmarks.alarms import off_weeks
from scipy import stats

import jurybox
from helpers import Database, run
from jurybox.stats import ClusterSums
from jurybox.stats.monitoring import falls_short
from studies import cheap_and_dear, lone_judge


def with_errors(n_wrong, n_items, first_id):
    rows = lone_judge(1, n_items, first_id, first_id)
    return rows.assign(label=rows.label.mask(rows.item < first_id + n_wrong, 1 - rows.label))


@pytest.fixture
def route(lone, tmp_path):
    def route(batch, *options, db=lone, out="routes.csv"):
        batch.to_csv(tmp_path / "batch.csv", index=False)
        return run("route", db.path, tmp_path / "batch.csv", "--out", tmp_path / out, *options)

    return route


@pytest.fixture
def audit(route, tmp_path):
    def audit(batch, *options, **more):
        options += ("--json", "--history", tmp_path / "h.duckdb")
        return json.loads(route(batch, *options, **more).stdout)

    return audit


def routes_in(path):
    return pd.read_csv(path, dtype=str).route.value_counts().to_dict()


def test_a_broken_certificate_sends_everything_to_review(lone, route, tmp_path):
    batch = lone_judge(n_items=300, seed=1).rename(columns={"gold": "human"})
    assert (route(batch).exit_code, routes_in(tmp_path / "routes.csv")) == (0, {"accept": 300})
    inverted = batch.assign(label=1 - batch.label)
    result = route(inverted)
    assert result.stdout.startswith("Every item goes to review: the certificate is broken")
    assert (result.exit_code, routes_in(tmp_path / "routes.csv")) == (1, {"review": 300})
    result = route(inverted, "--no-strict", "--json")
    assert (result.exit_code, routes_in(tmp_path / "routes.csv")) == (0, {"accept": 300})
    found = json.loads(result.stdout)
    assert (found["n_audited"], found["n_correct"]) == (300, (inverted.label == batch.human).sum())
    assert "accuracy was not tested" in route(inverted.drop(columns="human")).stdout
    with jurybox.open(lone.path) as results, pytest.warns(UserWarning, match="is broken"):
        assert set(results.route(inverted).route) == {"review"}


def test_gold_is_read_under_its_plain_name_and_must_be_on_the_scale(route, tmp_path):
    batch = lone_judge(0.5, 100, 1)
    assert route(batch).exit_code == 1
    result = route(batch.assign(gold=batch.gold.map({0: "no", 1: "yes"})), out="other.csv")
    assert (result.exit_code, "not one of the study's labels (0, 1)" in result.stderr) == (2, True)
    assert not (tmp_path / "other.csv").exists()


def test_a_batch_unlike_the_study_is_off_but_a_small_shift_is_not(route):
    def off(batch):
        found = json.loads(route(batch.drop(columns="gold"), "--json").stdout)
        return {each["measure"] for each in found["resemblances"] if each["is_off"]}

    large = lone_judge(n_items=50_000, seed=1)
    assert off(large[(large.gold == 1) | (large.item % 10 > 0)]) == set()
    small = large[large.item < 1000]
    assert off(small[(small.gold == 1) | (small.item % 4 == 0)]) == {"answer", "verdict"}
    failing = small.assign(label=small.label.mask(small.item % 5 == 0))
    assert off(failing) >= {"failure_rate", "coverage"}


def test_its_own_gold_can_clear_a_batch_unlike_the_study(route):
    rows = lone_judge(0.99, 1000, 1).query("gold == 1").reset_index()
    # With no error it takes 29 labels to show 90%, since .9 ** 29 < .05 < .9 ** 28.
    labelled = rows.index[rows.label == rows.gold]
    for n_labels, code in [(28, 1), (29, 0)]:
        assert route(rows.assign(gold=rows.gold[labelled[:n_labels]])).exit_code == code


def test_each_judges_own_answers_are_watched(screened, route):
    rows = cheap_and_dear(1500, 1).drop(columns="gold")
    assert route(rows, db=screened).exit_code == 0
    noise = np.random.default_rng(0).choice(["yes", "no"], len(rows), p=[0.85, 0.15])
    found = json.loads(route(rows.assign(dear=noise), "--json", db=screened).stdout)["resemblances"]
    off = {each["judge"] for each in found if each["is_off"] and each["measure"] == "answer"}
    assert off == {"dear"}


def test_a_first_judge_is_watched_while_the_later_ones_are_absent(screened, route):
    first = cheap_and_dear(600, 1)[["item", "cheap"]]
    found = json.loads(route(first, "--json", db=screened).stdout)
    assert (found["is_off"], found["n_pending"]) == (False, (first.cheap == "yes").sum())
    lenient = first.assign(cheap=first.cheap.where(first.item % 3 == 0, "no"))
    found = json.loads(route(lenient, "--json", db=screened).stdout)
    (waiting,) = (each for each in found["resemblances"] if each["label"] == "passed on")
    assert waiting["batch"] == pytest.approx((lenient.cheap == "yes").mean())
    assert waiting["is_off"]


def test_a_waiting_batch_enters_the_history_once(screened, audit, tmp_path):
    rows = cheap_and_dear(300, 1)
    rows["gold"] = rows.gold.map({"yes": "no", "no": "yes"})
    first = audit(rows.drop(columns="dear"), db=screened)
    assert (first["n_pending"] > 0, first["n_batches_so_far"]) == (True, 1)
    last = audit(rows, db=screened)
    query = "select n_audited, breaks_certificate from audits"
    assert Database(tmp_path / "h.duckdb").rows(query) == [(last["n_accepted"], True)]


@pytest.mark.slow
def test_a_new_raters_labels_in_one_cluster_still_break_it(built, route):
    def with_people(rows, name):
        people = rows.assign(judge=name, label=rows.gold, kind="human")
        return pd.concat([rows.assign(kind="model"), people]).drop(columns="gold")

    rows = lone_judge()
    keys = {"gold": None, "raters": {"kind": "human"}, "cluster": "day", "n_resamples": 100}
    db = built(with_people(rows.assign(day=rows.item // 2), "rater 1"), **keys)
    batch = with_people(rows, "rater 2").assign(day=0)
    assert route(batch, db=db).exit_code == 0
    inverted = batch.assign(label=batch.label.mask(batch.kind == "model", 1 - batch.label))
    assert "the certificate is broken" in route(inverted, db=db).stdout


def test_good_batches_do_not_vouch_for_the_latest(audit):
    for night in (1, 2):
        audit(with_errors(0, 200, 1000 * night))
    assert audit(with_errors(6, 21, 9000))["is_off"]
    assert audit(lone_judge(first_id=10_000).drop(columns="gold"))["is_off"]
    assert not audit(with_errors(1, 21, 11_000))["is_off"]


def test_audits_add_up_even_if_each_night_reuses_the_ids(audit):
    def night(seed):
        rows = lone_judge(1, 40, seed)
        return audit(rows.assign(label=rows.label.mask(rows.item < 7, 1 - rows.label)))

    assert [night(1)["n_audited_so_far"] for _ in range(2)] == [40, 40]
    found = [night(seed) for seed in range(2, 9)]
    assert not any(each["falls_short"] for each in found)
    assert (found[0]["is_off"], found[-1]["is_off"]) == (False, True)
    assert (found[-1]["n_batches_so_far"], found[-1]["n_audited_so_far"]) == (8, 320)


def test_a_file_that_grows_counts_each_label_once(audit):
    labelled, later = (
        with_errors(5, 30, 0),
        lone_judge(n_items=500, first_id=30).drop(columns="gold"),
    )
    for n_later in range(100, 501, 100):
        grown = pd.concat([labelled, later[:n_later]])
        found = audit(grown)
        assert (found["n_audited_so_far"], found["is_off"]) == (30, False)
    found = audit(pd.concat([grown, with_errors(0, 300, 1000)]))
    assert (found["n_audited_so_far"], found["n_correct_so_far"]) == (330, 325)
    # The file as a whole is still above 90%.
    assert audit(pd.concat([grown, with_errors(0, 300, 1000), with_errors(8, 20, 2000)]))["is_off"]


def test_a_bad_night_is_not_watered_down_by_the_file_that_it_joins(audit):
    earlier = lone_judge(n_items=7000, seed=1).drop(columns="gold")
    grown = pd.concat(
        [earlier, lone_judge(n_items=500, first_id=7000).drop(columns="gold").assign(label=1)]
    )
    assert not audit(earlier)["is_off"]
    assert audit(grown)["is_off"]
    assert audit(pd.concat([grown, lone_judge(n_items=500, first_id=8000).drop(columns="gold")]))[
        "is_off"
    ]


def test_labels_on_one_part_do_not_vouch_for_the_rest(route):
    broken = lone_judge(n_items=1400, first_id=200).drop(columns="gold").assign(label=1)
    assert route(pd.concat([with_errors(0, 200, 0), broken])).exit_code == 1


def test_neither_more_labels_nor_fewer_take_back_a_shortfall(audit):
    rows = with_errors(7, 300, 0)
    assert audit(rows.assign(gold=rows.gold.where(rows.item < 10)))["is_off"]
    found = audit(rows.assign(gold=rows.gold.where(rows.item.between(10, 21))))
    assert (found["n_audited"], found["n_correct"], found["is_off"]) == (22, 15, True)
    assert audit(with_errors(0, 1, 1000))["is_off"]
    assert audit(rows.drop(columns="gold"))["is_off"]


def test_a_mended_fault_is_closed_on_the_record(lone, audit, tmp_path):
    history = ["--history", tmp_path / "h.duckdb"]
    close = ["close-alarm", lone.path, *history, "--reason", "The parser is <b>mended</b>"]
    audit(with_errors(0, 20, 0))
    assert run(*close).exit_code == 2
    audit(with_errors(100, 200, 1000))
    assert "close-alarm" in audit(with_errors(0, 20, 2000))["alarms"][0]
    assert run(*close).exit_code == 0
    found = audit(with_errors(0, 20, 3000))
    assert (found["is_off"], found["n_audited_so_far"]) == (False, 20)
    query = "select count(*), count(closed_because), count_if(breaks_certificate) from audits"
    assert Database(tmp_path / "h.duckdb").rows(query) == [(4, 3, 2)]
    run("report", lone.path, *history, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "parser is &lt;b&gt;mended" in page
    assert "certificate is broken" not in page


def test_late_labels_reach_the_report(lone, audit, tmp_path):
    monday, tuesday = lone_judge(0.5, 100, 1), lone_judge(n_items=100, seed=2)
    for batch in (monday.drop(columns="gold"), tuesday.drop(columns="gold"), monday):
        audit(batch)
    run("report", lone.path, "--history", tmp_path / "h.duckdb", "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "the audits show that the certificate is broken" in page
    # One batch has labels, and its axis does not run on for years.
    assert f">{datetime.now(UTC).year + 2}<" not in page


def test_labels_typed_into_the_routes_are_kept_and_come_back_on_their_items(route, tmp_path):
    batch = pd.DataFrame({"item": ["21.1", "21.10", "007"], "judge": "good", "label": [0, 1, 1]})
    route(batch)
    # As a spreadsheet saves it: 21.10 has become 21.1, and 007 has become 7.
    typed = pd.read_csv(tmp_path / "routes.csv").assign(gold=[1, None, 1])
    typed.to_csv(tmp_path / "routes.csv", index=False)
    before = (tmp_path / "routes.csv").read_bytes()
    again = route(batch)
    assert (again.exit_code, "--labels" in again.stderr) == (2, True)
    labels = ["--labels", tmp_path / "routes.csv"]
    found = json.loads(route(batch, *labels, "--json", out="audited.csv").stdout)
    assert (found["n_audited"], found["n_correct"]) == (2, 2)
    assert (tmp_path / "routes.csv").read_bytes() == before
    typed[2:].drop(columns="exact_id").to_csv(tmp_path / "routes.csv", index=False)
    assert "not clearly one item" in route(batch, *labels, out="audited.csv").stderr


def test_a_history_that_cannot_be_written_hides_no_alarm(route, tmp_path, monkeypatch):
    def fail(*arguments):
        raise duckdb.IOException("No space left on device")

    monkeypatch.setattr("jurybox.monitoring.history.append", fail)
    result = route(lone_judge(0.5, 100, 1), "--history", tmp_path / "h.duckdb")
    assert (result.exit_code, "shows it to be off" in result.stderr) == (2, True)
    assert not (tmp_path / "routes.csv").exists()


def test_one_batch_is_tested_exactly():
    for n_right in range(78, 90):
        expected = stats.binomtest(n_right, 100, 0.9, "less").pvalue < 0.05
        assert falls_short(ClusterSums.independent(n_right, 100), 0.9, level=0.95) == expected


def test_weekly_looks_keep_their_level_and_catch_a_late_drop():
    own, together = off_weeks([0.9] * 52, 50, 500)
    assert (own | together).mean() <= 0.05
    assert together.any(axis=1).mean() <= 0.05
    _, together = off_weeks([0.95] * 100 + [0.87] * 24, 50, 40)
    assert together[:, 100:].any(axis=1).mean() > 0.5
