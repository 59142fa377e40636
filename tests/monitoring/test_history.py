"""The history, on simulated studies."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

import jurybox
from helpers import Database, run
from jurybox.monitoring import history
from studies import good_and_weak


@pytest.fixture
def old(nightly):
    return nightly


@pytest.fixture
def new(lone):
    return lone


@pytest.fixture
def kept(old, tmp_path):
    """A history of one run."""
    assert run("record", old.path, "--history", tmp_path / "history.duckdb").exit_code == 0
    return Database(tmp_path / "history.duckdb")


def n_runs(kept):
    return kept.rows(
        "select (select count(*) from runs), (select count(distinct run_id) from judge_accuracy)"
    )[0]


@pytest.mark.slow
def test_a_build_is_appended_and_the_report_draws_the_trend(kept, old, tmp_path):
    rows = good_and_weak()
    rows["label"] = rows.label.mask((rows.judge == "good") & (rows.index < 500), "no")
    keys = {name: name for name in ("item", "judge", "label", "gold")}
    keys |= {"name": "nightly", "scale": ["no", "yes"], "n_resamples": 100}
    with jurybox.build(rows, out=tmp_path / "next.duckdb", history=kept.path, **keys) as results:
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


@pytest.mark.slow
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
@pytest.mark.slow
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


@pytest.mark.slow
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
