"""The gate, the audit of a batch and the history, on simulated studies."""

import json
import lzma
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from benchmarks.alarms import first_alarms
from scipy import stats
from sklearn.metrics import cohen_kappa_score

import jurybox
from conftest import Database, build_file, run, shared
from jurybox.monitoring import history
from jurybox.stats import ClusterSums
from jurybox.stats.monitoring import falls_short
from test_policies import independent_judges

JUDGES = {0: "good", 1: "a|b <i>"}


def answers(accuracies=(0.95, 0.7), n_items=900, seed=0):
    rows = independent_judges(accuracies, n_items, seed)
    return rows.assign(judge=rows.judge.map(JUDGES))


@pytest.fixture(scope="module")
def old(built):
    return built(answers(), name="nightly", n_resamples=100)


@pytest.fixture(scope="module")
def new(built):
    """The good judge now errs on 80 more items. Ten items are gone, and five have another gold."""
    rows = answers().query("item >= 10")
    slips = rows[(rows.judge == "good") & (rows.label == rows.gold) & (rows.item >= 100)].index[:80]
    rows.loc[slips, "label"] = 1 - rows.label
    rows.loc[rows.item < 15, "gold"] = 1 - rows.gold
    return built(rows, name="nightly", n_resamples=100)


def check(*arguments):
    result = run("check", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)


def test_a_floor_holds_on_the_lower_bound(old):
    chosen = old.row("from policy_leaderboard where is_recommended")
    low = stats.binomtest(chosen.n_correct, 900).proportion_ci(method="wilson").low
    assert [check(old.path, "--min-accuracy", low + step)[0] for step in (-1e-6, 1e-6)] == [0, 1]
    good = answers().query("judge == 'good'")
    (kappa,) = check(old.path, "--min-kappa", 0.5)[1]["checks"]
    assert kappa["low"] < kappa["value"] == pytest.approx(cohen_kappa_score(good.label, good.gold))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "nothing to check"),
        (["--min-accuracy", 85], "such as 0.85"),
        (["--min-correlation", 0.5], "no numeric scores"),
        (["--against", "absent.duckdb"], "no such file"),
    ],
)
def test_a_gate_that_cannot_be_checked_is_bad_input(old, options, cause):
    result = run("check", old.path, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_floors_on_correlation_and_a_systems_score(demo):
    low = demo.value("select score_low from system_scores where slice = 'all' and measure = 'mean'")
    codes = [
        check(demo.path, "--min-score", f"all={low + step}", "--min-correlation", 0.5)[0]
        for step in (-0.01, 0.01)
    ]
    assert codes == [0, 1]
    assert check(demo.path, "--min-correlation", 0.99)[0] == 1


def test_a_worse_judge_fails_and_its_flips_are_listed(old, new):
    code, gate = check(new.path, "--against", old.path)
    checks = {each["subject"]: each for each in gate["checks"]}
    assert code == 1
    assert (checks["good"]["status"], checks[JUDGES[1]]["status"]) == ("fails", "holds")
    assert (checks["good"]["n_items"], checks["good"]["value"]) == (885, pytest.approx(-80 / 885))
    assert checks["the recommended policy"]["status"] == "fails"
    assert sum(flip["subject"] == "good" for flip in gate["flips"]) == 80
    assert gate["not_shared"][0].startswith("Only the old run has 10 items")
    assert "gold of 5 items differs" in gate["not_shared"][1]
    assert check(old.path, "--against", new.path)[0] == 0
    markdown = run("check", new.path, "--against", old.path, "--markdown").stdout
    assert "**The gate fails." in markdown
    assert r"a\|b &lt;i&gt;" in markdown


def test_one_unlucky_judge_among_several_does_not_fail_the_gate(old, built):
    rows = answers()
    rows.loc[rows.query("judge != 'good' and label == gold").index[:6], "label"] = 1 - rows.label
    code, gate = check(built(rows, n_resamples=100).path, "--against", old.path)
    (unlucky,) = (each for each in gate["checks"] if each["subject"] == JUDGES[1])
    # Six slips and no gains have p = 2 / 2**6, and this is one of three comparisons.
    assert (code, unlucky["p_adjusted"]) == (0, pytest.approx(3 / 32))


def test_too_few_items_is_not_no_worse(old, built):
    assert "no worse" in run("check", old.path, "--against", old.path).stdout.splitlines()[0]
    few = built(answers().query("item < 20"), n_resamples=100)
    result = run("check", few.path, "--against", old.path)
    assert (result.exit_code, "too few items to tell" in result.stdout.splitlines()[0]) == (0, True)
    assert run("check", few.path, "--against", old.path, "--strict").exit_code == 1


def test_a_replaced_judge_and_lost_answers_are_not_overlooked(old, built):
    rows = answers()
    rows = rows.assign(label=rows.label.mask(rows.judge == "good", 1 - rows.label)).replace(
        {"good": "successor"}
    )
    changed = built(rows[(rows.judge == "successor") | (rows.item < 600)], n_resamples=100)
    statuses = {
        each["subject"]: each["status"]
        for each in check(changed.path, "--against", old.path)[1]["checks"]
    }
    assert (statuses["the best judge"], statuses[JUDGES[1]]) == ("fails", "too few items to tell")


def unpacked(number, tmp_path):
    packed = Path(__file__).parent / "formats" / str(number) / "results.duckdb.xz"
    (path := tmp_path / f"format{number}.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    return path


@pytest.mark.parametrize("number", [1, 2])
def test_an_older_format_can_be_compared_and_recorded(number, tmp_path):
    earlier, later = unpacked(number, tmp_path), unpacked(3, tmp_path)
    code, gate = check(later, "--against", earlier)
    assert code == 0
    assert [each["value"] for each in gate["checks"][1:]] == [0, 0, 0]
    assert (gate["checks"][0]["subject"], gate["checks"][0]["n_items"]) == (
        "the recommended policy",
        400,
    )
    for path in (earlier, later, earlier):
        assert run("record", path, "--history", tmp_path / "history.duckdb").exit_code == 0
    assert Database(tmp_path / "history.duckdb").value("select count(built_at) from runs") == 2


def test_llmbar_fails_an_inverted_judge_and_a_swapped_model(public, tmp_path):
    folder = shutil.copytree(shared("llmbar"), tmp_path / "llmbar")
    rows = pd.read_csv(folder / "judgments.csv", dtype={"judgment": "Int64"})
    rows.loc[rows.judge == "PaLM2", "judgment"] = 3 - rows.judgment
    rows["judge"] = rows.judge.replace({"GPT-4": "ChatGPT", "ChatGPT": "GPT-4"})
    rows.to_csv(folder / "judgments.csv", index=False)
    changed, before = (
        build_file(folder / "study.yml", tmp_path / "changed.duckdb"),
        public("llmbar"),
    )
    failed = [
        each["subject"]
        for each in check(changed.path, "--against", before.path)[1]["checks"]
        if each["status"] == "fails"
    ]
    assert {subject.split()[0] for subject in failed} == {"GPT-4", "PaLM2"}
    assert check(before.path, "--against", before.path)[0] == 0


def route(db, batch, tmp_path, *options):
    batch.to_csv(tmp_path / "batch.csv", index=False)
    return run("route", db.path, tmp_path / "batch.csv", "--out", tmp_path / "routes.csv", *options)


def test_an_inverted_judge_breaks_the_certificate(old, tmp_path):
    batch = answers(n_items=300, seed=1)
    assert route(old, batch, tmp_path, "--strict").exit_code == 0
    inverted = batch.assign(label=1 - batch.label)
    lenient = route(old, inverted, tmp_path)
    assert (lenient.exit_code, lenient.stdout.startswith("Do not rely")) == (0, True)
    strict = route(old, inverted, tmp_path, "--strict", "--json")
    audit, good = json.loads(strict.stdout), inverted.query("judge == 'good'")
    assert (strict.exit_code, audit["n_audited"], audit["n_correct"]) == (
        1,
        300,
        (good.label == good.gold).sum(),
    )
    assert "accuracy was not tested" in route(old, inverted.drop(columns="gold"), tmp_path).stdout
    with (
        jurybox.open(old.path) as results,
        pytest.warns(UserWarning, match="certificate is broken"),
    ):
        results.route(inverted)


def test_a_batch_unlike_the_study_is_off_but_a_small_shift_is_not(old, tmp_path):
    def off(batch):
        audit = json.loads(route(old, batch.drop(columns="gold"), tmp_path, "--json").stdout)
        return {each["measure"] for each in audit["resemblances"] if each["is_off"]}

    large = answers(n_items=100_000, seed=1)
    assert off(large[(large.gold == 1) | (large.item % 10 > 0)]) == set()
    small = large[large.item < 1000]
    assert off(small[(small.gold == 1) | (small.item % 4 == 0)]) == {"verdict"}
    assert off(small.assign(label=small.label.mask(small.item % 5 == 0))) >= {
        "failure_rate",
        "coverage",
    }


def test_a_new_raters_labels_in_one_cluster_still_break_it(built, tmp_path):
    def with_people(rows, name):
        people = rows.assign(judge=name, label=rows.gold, kind="human")
        return pd.concat([rows.assign(kind="model"), people]).drop(columns="gold")

    rows = answers().query("judge == 'good'")
    keys = {"gold": None, "raters": {"kind": "human"}, "cluster": "day", "n_resamples": 100}
    db = built(with_people(rows.assign(day=rows.item // 2), "rater 1"), **keys)
    batch = with_people(rows, "rater 2").assign(day=0)
    assert route(db, batch, tmp_path, "--strict").exit_code == 0
    inverted = batch.assign(label=batch.label.mask(batch.kind == "model", 1 - batch.label))
    assert route(db, inverted, tmp_path).stdout.startswith("Do not rely")


def test_late_labels_reach_the_report(old, tmp_path):
    monday, tuesday = answers((0.5, 0.7), 100, 1), answers(n_items=100, seed=2)
    for batch in (monday.drop(columns="gold"), tuesday.drop(columns="gold"), monday):
        route(old, batch, tmp_path, "--history", tmp_path / "h.duckdb")
    run("report", old.path, "--history", tmp_path / "h.duckdb", "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "the audits show that the certificate is broken" in page
    # One batch has labels, and its axis does not run on for years.
    assert f">{datetime.now(UTC).year + 2}<" not in page


def test_one_batch_is_tested_exactly():
    for n_right in range(78, 90):
        expected = stats.binomtest(n_right, 100, 0.9, "less").pvalue < 0.05
        assert falls_short(ClusterSums.independent(n_right, 100), 0.9, level=0.95) == expected


def test_weekly_looks_keep_their_level_and_catch_a_late_drop():
    assert np.mean(first_alarms([0.9] * 104, 50, 300) < np.inf) <= 0.05
    assert np.median(first_alarms([0.95] * 30 + [0.8] * 22, 50, 50)) <= 36


def test_audits_add_up_and_a_batch_counts_once(old, tmp_path):
    def audit(seed):
        batch = answers((0.82, 0.7), 40, seed)
        return json.loads(
            route(old, batch, tmp_path, "--json", "--history", tmp_path / "h.duckdb").stdout
        )

    assert [audit(1)["n_audited_so_far"] for _ in range(2)] == [40, 40]
    audits = [audit(seed) for seed in range(2, 10)]
    assert (audits[0]["breaks_certificate"], audits[-1]["breaks_certificate"]) == (False, True)
    assert (audits[-1]["n_batches_so_far"], audits[-1]["n_audited_so_far"]) == (9, 360)


@pytest.fixture
def kept(old, tmp_path):
    """A history of one run."""
    assert run("record", old.path, "--history", tmp_path / "history.duckdb").exit_code == 0
    return Database(tmp_path / "history.duckdb")


def n_runs(kept):
    return kept.rows(
        "select (select count(*) from runs), (select count(distinct run_id) from judge_accuracy)"
    )[0]


def test_a_build_is_appended_and_the_report_draws_the_trend(kept, old, tmp_path):
    options = {
        "out": tmp_path / "next.duckdb",
        "history": kept.path,
        "name": "nightly",
        "n_resamples": 100,
    }
    with jurybox.build(
        answers((0.8, 0.7)), item="item", judge="judge", label="label", gold="gold", **options
    ) as results:
        results.report(tmp_path / "page.html", history=kept.path)
    first = old.value("select run_id from run_info")
    assert kept.rows(
        f"select * exclude (run_id) from judge_accuracy where run_id = '{first}'"
    ) == old.rows("from judge_accuracy")
    assert list(kept.frame("from runs").columns[:3]) == ["run_id", "name", "built_at"]
    assert "judgment_details" not in kept.tables()
    page = (tmp_path / "page.html").read_text()
    assert "The last run is clearly below the best one." in page
    assert "The judges that moved most" in page


def test_a_failure_half_way_adds_nothing(kept, new):
    with duckdb.connect(kept.path) as connection:
        connection.execute("alter table policy_leaderboard alter policy type integer using 0")
    result = run("record", new.path, "--history", kept.path)
    assert (result.exit_code, "nothing was added" in result.stderr, n_runs(kept)) == (
        2,
        True,
        (1, 1),
    )


def test_a_kill_half_way_adds_nothing(kept, new):
    script = (
        "import os; from jurybox import cli; from jurybox.monitoring import history; add = history.append\n"
        "history.append = lambda db, table, rows: os._exit(9) if table == 'labels' else add(db, table, rows)\n"
        "cli.main()"
    )
    assert (
        subprocess.run(
            [sys.executable, "-c", script, "record", new.path, "--history", kept.path]
        ).returncode
        == 9
    )
    assert n_runs(kept) == (1, 1)
    assert (run("record", new.path, "--history", kept.path).exit_code, n_runs(kept)) == (0, (2, 2))
    assert list(kept.path.parent.iterdir()) == [kept.path]


@pytest.mark.parametrize(("read_only", "code", "expected"), [(True, 0, (2, 2)), (False, 2, (1, 1))])
def test_a_reader_does_not_block_and_a_writing_program_is_respected(
    kept, new, read_only, code, expected
):
    script = (
        f"import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only={read_only}); "
        "print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, kept.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        assert run("record", new.path, "--history", kept.path).exit_code == code
        other.communicate(b"\n")
    assert n_runs(kept) == expected


def test_a_crashed_programs_log_is_kept(kept, new):
    script = (
        "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); c.execute('create table mine "
        "as select 7'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, kept.path], check=True)
    assert Path(f"{kept.path}.wal").exists()
    run("record", new.path, "--history", kept.path)
    assert (kept.value("from mine"), n_runs(kept)) == (7, (2, 2))


def test_two_writers_both_get_in(old, new, tmp_path):
    def record(db):
        with jurybox.open(db.path) as results:
            history.record_run(results._file, tmp_path / "history.duckdb")

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(record, [old, new]))
    assert n_runs(Database(tmp_path / "history.duckdb")) == (2, 2)


def test_releases_with_other_columns_share_a_history(kept, new):
    with duckdb.connect(kept.path) as connection:
        connection.execute(
            "alter table judge_accuracy drop n_failed; alter table judge_accuracy add later "
            "integer; drop table labels"
        )
    run("record", new.path, "--history", kept.path)
    counts = (
        "select count(n_failed) > 0, count(later) from judge_accuracy group by run_id order by all"
    )
    assert kept.rows(counts) == [(False, 0), (True, 0)]
    assert kept.value("select count(*) from labels") == 2


def test_only_a_history_is_appended_to(old, new, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for path in (new.path, tmp_path / "notes.txt"):
        before = path.read_bytes()
        assert (run("record", old.path, "--history", path).exit_code, path.read_bytes()) == (
            2,
            before,
        )
