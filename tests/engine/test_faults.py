"""Whatever goes wrong, the inputs and the last results stay whole, and the user is told."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest

import jurybox
from helpers import Database, run, votes, write_study
from jurybox.monitoring import history

needs_posix = pytest.mark.skipif(
    sys.platform == "win32", reason="the test uses POSIX signals and limits"
)


@pytest.fixture
def scene(demo, tmp_path):
    """A small study, and earlier results at its output path."""
    study = write_study(tmp_path, votes({"a": "11", "b": "12"}), scale=[1, 2])
    out = shutil.copy(demo.path, tmp_path / "out.duckdb")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    return study, out, lambda: all(path.read_bytes() == content for path, content in before.items())


def start(study, out, prelude=""):
    command = [
        sys.executable,
        "-c",
        f"{prelude}\nfrom jurybox.cli import main; main()",
        "build",
        study,
        "--out",
        out,
    ]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def wait_for(process, step):
    assert any(step in line for line in process.stderr)
    time.sleep(0.3)


@needs_posix
@pytest.mark.parametrize("step", ["Starting dbt", "Counting"])
@pytest.mark.slow
def test_ctrl_c(scene, step):
    study, out, is_whole = scene
    wait_for(process := start(study, out), step)
    process.send_signal(signal.SIGINT)
    message = process.stderr.read()
    assert (process.wait(), is_whole()) == (130, True)
    assert "Interrupted" in message
    assert "Traceback" not in message
    assert not list(out.parent.glob("*.unfinished"))


@pytest.mark.slow
def test_a_rival_build_a_kill_a_stale_log_and_a_reader(scene):
    study, out, is_whole = scene
    wait_for(process := start(study, out), "Counting")
    rival = run("build", study, "--out", out)
    assert (rival.exit_code, "another jurybox run" in rival.stderr) == (2, True)
    process.kill()
    process.communicate()
    assert is_whole()

    with duckdb.connect(out, read_only=True) as reader:
        shutil.copy(next(out.parent.glob("*.unfinished")) / "jurybox.duckdb.wal", f"{out}.wal")
        process = start(study, out)
        assert (process.communicate()[1].count("Error"), process.returncode) == (0, 0)
        assert reader.execute("select n_items from run_info").fetchall() == [(900,)]
    assert Database(out).value("select n_items from run_info") == 2
    assert not [*out.parent.glob("*.unfinished"), *out.parent.glob("*.wal")]


@needs_posix
@pytest.mark.slow
def test_a_full_disk(scene):
    study, out, is_whole = scene
    process = start(
        study, out, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"
    )
    message = process.communicate()[1]
    assert (process.returncode, is_whole()) == (2, True), message
    assert "on another disk" in message


@pytest.mark.slow
def test_a_program_that_holds_the_results_for_writing(scene):
    study, out, is_whole = scene
    with duckdb.connect(out):
        process = start(study, out)
        message = process.communicate()[1]
    assert (process.returncode, is_whole()) == (2, True)
    assert "open for writing" in message


def test_an_output_that_is_not_ours_is_left_alone(scene, tmp_path):
    study, out, is_whole = scene
    with duckdb.connect(theirs := tmp_path / "theirs.duckdb") as connection:
        connection.execute("create table sales as select 1")
    content = theirs.read_bytes()
    for target, cause in [
        (study, "one of the inputs"),
        (tmp_path / "judgments.csv", "one of the inputs"),
        (theirs, "left alone"),
    ]:
        result = run("build", study, "--out", target)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert run("report", out, "--out", theirs).exit_code == 2
    assert is_whole()
    assert theirs.read_bytes() == content


def test_results_with_a_users_own_tables_are_left_alone(scene):
    study, out, _ = scene
    with duckdb.connect(out) as connection:
        connection.execute("create view notes as select 1; create schema mine")
        connection.execute("create table mine.labels as select 1")
    result = run("build", study, "--out", out)
    assert (result.exit_code, "(main.notes, mine.labels)" in result.stderr) == (2, True)


def test_an_id_column_as_a_factor_or_slice_is_refused(tmp_path):
    table = [("item", "judge", "label", "gold", "row"), *((i, "x", 1, 1, i) for i in range(6000))]
    result = run(
        "build",
        write_study(tmp_path, table, factors="row", slices="row"),
        "--out",
        tmp_path / "out.duckdb",
    )
    assert result.exit_code == 2
    assert "too many conditions (6,000 or more found, 100 allowed)" in result.stderr
    assert "a slice has too many values" in result.stderr


@pytest.mark.slow
def test_an_input_edited_since_the_build_is_still_not_written_over(tmp_path):
    study = write_study(tmp_path / "data", "item,judge,label\na,x,1\n", items="item,gold\na,1\n")
    assert run("build", study, "--out", results := tmp_path / "out.duckdb").exit_code == 0
    assert run("report", results, "--out", study).exit_code == 2
    (items := study.with_name("items.csv")).write_text("item,gold\na,2\n")
    assert run("export", results, "--out", study.parent, "--format", "csv").exit_code == 2
    assert items.read_text() == "item,gold\na,2\n"
    for _ in range(2):
        assert run("export", results, "--out", tmp_path, "--format", "csv").exit_code == 0


@pytest.mark.slow
def test_a_disk_that_fills_on_the_history_leaves_the_results(scene, tmp_path, monkeypatch):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    study, out, is_whole = scene
    monkeypatch.setattr(history, "append", fill)
    result = run("build", study, "--out", out, "--history", tmp_path / "history.duckdb")
    assert (result.exit_code, "are unchanged" in result.stderr, is_whole()) == (2, True, True)


@needs_posix
def test_a_build_keeps_to_itself(tmp_path):
    """It leaves the process alone, keeps private files private, and shares no reply and no path."""
    folder = tmp_path / "it's #1 {{ here }}"
    table = votes({"a": ["1", "1"], "b": ["1", "call (me). on 555-0100"]})
    write_study(folder, table)
    out, past, page = (folder / name for name in ("out.duckdb", "past.duckdb", "page.html"))
    for path in (out, past, page):
        path.touch(0o600)
    seen = []
    with jurybox.build(
        folder / "judgments.csv",
        out=out,
        history=past,
        progress=lambda *_: seen.append((Path.cwd(), os.getenv("JURYBOX_THREADS"))),
        scale=[1, 2],
        **{key: key for key in table[0]},
    ) as results:
        results.report(page)
        assert "555-0100" in "".join(results["data_issues"].message)
    assert len(seen) > 100
    assert all(each == (Path.cwd(), os.getenv("JURYBOX_THREADS")) for each in seen)
    assert [path.stat().st_mode & 0o777 for path in (out, past, page)] == [0o600] * 3
    recorded = str([Database(past).rows(f"from {name}") for name in Database(past).tables()])
    for text in (recorded, page.read_text(encoding="utf-8")):
        assert "judgments.csv, row 5: the answer is off the scale. It counts as wrong" in text
        assert "555-0100" not in text
        assert tmp_path.name not in text
