"""A history that the last release wrote from formats/3 still works.

The history holds the run, and one audit of the study's answers under new ids with every gold turned over.
"""

import json
import lzma
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import jurybox
from helpers import run

FORMATS = Path(__file__).parent / "formats"


def unpacked(folder, number, name):
    path = folder / f"{name}_{number}.duckdb"
    path.write_bytes(lzma.decompress((FORMATS / str(number) / f"{name}.duckdb.xz").read_bytes()))
    return path


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return unpacked(tmp_path_factory.mktemp("old"), 3, "results")


@pytest.fixture
def history(tmp_path):
    return unpacked(tmp_path, 3, "history")


def test_an_old_history_is_reported_with_its_alarm(results, history, tmp_path):
    assert (
        run("report", results, "--history", history, "--out", tmp_path / "page.html").exit_code == 0
    )
    assert (
        "No: the audits show that the certificate is broken."
        in (tmp_path / "page.html").read_text()
    )


def test_an_old_alarm_stands_under_the_same_rule_until_it_is_closed(results, history, tmp_path):
    pd.read_csv(FORMATS / "3/judgments.csv").drop(columns="gold").to_csv(
        tmp_path / "batch.csv", index=False
    )
    route = (
        "route",
        results,
        tmp_path / "batch.csv",
        "--out",
        tmp_path / "routes.csv",
        "--history",
        history,
    )
    held = run(*route)
    assert held.exit_code == 1
    assert held.stdout.startswith("Every item goes to review: the certificate is broken")
    with jurybox.open(results) as opened:
        assert opened.close_alarm(history, "the gold was turned over") == 2
    assert run(*route).exit_code == 0


def test_runs_of_other_formats_are_appended_once(history, tmp_path):
    oldest = unpacked(tmp_path, 1, "results")
    for _ in range(2):
        assert run("record", oldest, "--history", history).exit_code == 0
    with duckdb.connect(history, read_only=True) as connection:
        runs = connection.sql(
            "select format_version, run_id is null from runs order by 1"
        ).fetchall()
        assert runs == [(1, False), (3, False)]
        assert connection.sql("select n_audited from audits").fetchall() == [(326,)]


def test_the_gate_takes_two_spellings_for_one_label_as_a_build_does(results, tmp_path):
    respelled = shutil.copy(results, tmp_path / "respelled.duckdb")
    with duckdb.connect(respelled) as connection:
        connection.execute("update judgment_details set label = label || '.0', gold = gold || '.0'")
    gate = json.loads(run("check", respelled, "--against", results, "--json").stdout)
    assert (gate["passes"], gate["n_flips"], gate["not_shared"]) == (True, 0, [])
