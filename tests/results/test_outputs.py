"""An output replaces only jurybox's own, unchanged work, and is never more open than what it replaces."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

import jurybox
from helpers import run
from jurybox.errors import InputError
from jurybox.files import workspace, write_text
from jurybox.results.export import write_csv
from jurybox.sql import macros

WRITERS = [write_text, lambda out, text: write_csv(duckdb.connect(), f"(select '{text}')", out)]


@pytest.mark.parametrize("write", WRITERS)
def test_only_an_unchanged_output_is_replaced(write, tmp_path):
    for text in ("first", "second"):
        write(tmp_path / "here/out", text)
    out = shutil.move(tmp_path / "here", tmp_path / "moved") / "out"
    write(out, "third")
    out.write_text(edited := out.read_text() + "a note")
    with pytest.raises(InputError, match="changed since jurybox wrote it"):
        write(out, "fourth")
    assert "third" in out.read_text() == edited

    (theirs := tmp_path / "theirs").write_text("mine")
    with pytest.raises(InputError, match="no record of writing it"):
        write(theirs, "first")
    assert theirs.read_text() == "mine"
    theirs.write_text("")
    write(theirs, "first")


def test_commands_leave_a_users_file_alone(demo, tmp_path):
    (theirs := tmp_path / "labels.csv").write_text("mine")
    for command, *options in (["export", tmp_path, "--format", "csv"], ["review", theirs]):
        result = run(command, demo.path, "--out", *options)
        assert (result.exit_code, "labels.csv: it exists" in result.stderr) == (2, True)
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {theirs: "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="the test uses POSIX modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(mode, tmp_path):
    for write in WRITERS:
        (out := tmp_path / "out").write_text("")
        out.chmod(mode)
        write(out, "text")
        assert out.stat().st_mode & 0o777 == mode
    with workspace(out) as scratch:
        assert scratch.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("original", "saved", "is_found"),
    [
        *[("21.10", saved, True) for saved in ("21.10", "21.1", "21,1", "21. Okt", "")],
        ("007", "7", True),
        ("7", "7.0", True),
        ("1E5", "1.00E+05", True),
        ("1E5", "100000", True),
        ("123456789012345678", "1.23457E+17", True),
        ("123456789012345678", "123456789012345000", True),
        ("2024-01-05", "1/5/2024", True),
        ("2024-01-05", "45296", True),
        ("1/5/24", "01/05/2024", True),
        ("1-2", "02-Jan", True),
        ("SEPT2", "2-Sep", True),
        ("true", "TRUE", True),
        ("=a", "'=a", True),
        ("id:a", "id:a", True),
        ("21.10", "21.2", False),
        ("5", "6", False),
        ("123456789012345678", "123456789012345679", False),
        ("1-2", "1-13", False),
        ("q1", "q2", False),
    ],
)
def test_an_id_survives_a_spreadsheet_but_not_an_edit(original, saved, is_found):
    returned = macros().returned_id("saved", macros().exact_id("original"))
    query = f"select {returned} from (values (?, ?)) t(original, saved)"
    found = duckdb.connect().execute(query, [original, saved]).fetchall()
    assert found == [(original if is_found else None,)]


def test_threads_that_share_results_get_their_own_tables(demo):
    with jurybox.open(demo.path) as results, ThreadPoolExecutor(4) as threads:
        names = ["labels", "run_info", "items", "jury_accuracy"]
        expected = [list(results[name]) for name in names]
        assert list(threads.map(lambda name: list(results[name]), names * 25)) == expected * 25
