"""Plain dbt never builds marts from bad input, and never leaves old marts looking current."""

import shutil

import duckdb
import pytest

from helpers import Database, copy_project, dbt, run, set_study
from jurybox.sql import project_folder
from studies import small_study

pytestmark = pytest.mark.slow

JUDGMENTS, ITEMS, KEYS = small_study()
ROWS = JUDGMENTS.merge(ITEMS)
TWO_GOLDS = ROWS.assign(gold=ROWS.gold.mask(ROWS.index == 0, 1))


def assert_stale(db, schema="main"):
    result = run("check", db.path, "--min-accuracy", 0.1)
    assert (result.exit_code, "stale" in result.stderr) == (2, True)
    assert db.value(f"select is_stale from {schema}.run_info") is True


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    project = copy_project(tmp_path_factory.mktemp("current"))
    ROWS.to_csv(project / "seeds/mine.csv", index=False)
    set_study(project, KEYS | {"judgments": "seeds/mine.csv"})
    dbt(project, "seed")
    dbt(project, "run")
    return project


@pytest.fixture
def project(current):
    """The same folder each time, since dbt's saved parse holds its path."""
    kept = {
        path: path.read_bytes() for path in (current / "jurybox.duckdb", current / "seeds/mine.csv")
    }
    yield current
    for path, content in kept.items():
        path.write_bytes(content)


def test_loading_the_same_data_again_leaves_the_marts_current(project):
    db = Database(project / "jurybox.duckdb")
    dbt(project, "seed")
    assert run("check", db.path, "--min-accuracy", 0.1).exit_code == 0
    assert db.value("select is_stale from run_info") is False


def test_dbt_run_refuses_input_with_errors(project):
    db = Database(project / "jurybox.duckdb")
    TWO_GOLDS.to_csv(project / "seeds/mine.csv", index=False)
    dbt(project, "seed")
    assert_stale(db)
    output = dbt(project, "run", succeeds=False)
    assert "Bad input: seeds/mine.csv" in output
    assert "sql table model main." not in output
    assert_stale(db)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TWO_GOLDS.to_csv(index=False), "FAIL 1 input_has_no_errors"),
        (ROWS.to_csv(index=False) + '1,"a,p\n1,2,3,4,5,6,7,8\n', "ERROR loading seed"),
    ],
    ids=["bad input", "a seed that does not load"],
)
def test_a_failed_build_leaves_stale_marts(project, text, cause):
    (project / "seeds/mine.csv").write_text(text)
    assert cause in dbt(project, "build", "--exclude-resource-type", "unit_test", succeeds=False)
    assert_stale(Database(project / "jurybox.duckdb"))


def test_a_host_refuses_bad_input_and_recovers(tmp_path):
    copy_project(tmp_path / "jurybox")
    host = shutil.copytree(project_folder() / "tests/host", tmp_path / "host")
    db = Database(host / "warehouse.duckdb")

    def load(judgments):
        with duckdb.connect(db.path) as connection:
            connection.execute("create schema if not exists raw")
            for name, table in (("judgments", judgments), ("questions", ITEMS)):
                connection.register("given", table)
                connection.execute(f"create or replace table raw.{name} as from given")

    two_answers = JUDGMENTS.assign(prompt=JUDGMENTS.prompt.mask(JUDGMENTS.index < 60, "p"))
    load(two_answers)
    dbt(host, "deps")
    dbt(host, "seed")
    assert "Bad input: raw.judgments" in dbt(host, "run", succeeds=False)
    assert not db.rows("from duckdb_tables() where schema_name = 'analytics_jurybox'")

    load(JUDGMENTS)
    dbt(host, "run")
    assert db.value("select is_stale from analytics_jurybox.run_info") is False

    load(two_answers)
    assert "FAIL 1 input_has_no_errors" in dbt(host, "build", succeeds=False)
    assert_stale(db, "analytics_jurybox")
