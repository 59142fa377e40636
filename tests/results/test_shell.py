import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats

from jurybox.sql import project_folder

ANALYSES = sorted((project_folder() / "analyses").glob("*.sql"))


@pytest.fixture(scope="module")
def moved(demo, tmp_path_factory):
    return shutil.copy(demo.path, tmp_path_factory.mktemp("elsewhere") / "another name.db")


def shell(database, sql):
    command = [
        Path(sys.executable).with_name("duckdb"),
        "-readonly",
        "-csv",
        "-noheader",
        database,
        sql,
    ]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda path: path.stem)
def test_each_analysis_answers_in_the_shell(moved, analysis):
    assert shell(moved, f".read '{analysis}'")


def test_the_stored_macros_survive_a_rename(moved):
    (line,) = shell(
        moved, "select unnest(wilson_interval(90, 100)), mcnemar_p(400, 460), mcnemar_p(3, 3)"
    )
    expected = [
        *stats.binomtest(90, 100).proportion_ci(method="wilson"),
        stats.binomtest(400, 860).pvalue,
        1,
    ]
    assert list(map(float, line.split(","))) == pytest.approx(expected)
    assert len(shell(moved, "from votes_on('simulated_010')")) == 28


@pytest.mark.slow
def test_duckdb_1_4_opens_the_results(moved, demo):
    program = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1], read_only=True); print(duckdb.__version__)\n"
        "for (name,) in db.execute('show tables').fetchall(): print(len(db.execute('from ' + name).fetchall()))\n"
        "print(db.execute('select mcnemar_p(0, 2)').fetchone()[0])"
    )
    # `make test` installs the old client there.
    environment = os.environ | {"PYTHONPATH": str(Path(sys.prefix) / "duckdb-1.4")}
    result = subprocess.run(
        [sys.executable, "-c", program, moved], env=environment, capture_output=True, text=True
    )
    version, *counts, p = result.stdout.split() or pytest.fail(result.stderr)
    assert version.startswith("1.4.")
    assert list(map(int, counts)) == [
        demo.value(f"select count(*) from {table}") for table in demo.tables()
    ]
    assert float(p) == pytest.approx(0.5)
