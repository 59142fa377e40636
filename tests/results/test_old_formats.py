"""Files made with each released format still work. The studies in formats/ are simulated."""

import lzma
import shutil
from pathlib import Path

import pandas as pd
import pytest

from helpers import Database, run
from jurybox import FORMAT_VERSION
from jurybox.study.criteria import read_plan


@pytest.fixture(params=range(1, FORMAT_VERSION))
def old(request, tmp_path):
    folder = shutil.copytree(
        Path(__file__).parent / "formats" / str(request.param), tmp_path / "old"
    )
    (folder / "results.duckdb").write_bytes(
        lzma.decompress((folder / "results.duckdb.xz").read_bytes())
    )
    return folder


def test_old_results_still_report_and_route(old):
    database = old / "results.duckdb"
    assert read_plan(old / "study.yml").factors == ["prompt"]
    assert run("report", database, "--out", old / "page.html").exit_code == 0
    assert run("route", database, old / "judgments.csv", "--out", old / "routed.csv").exit_code == 0
    then = Database(database).frame("select item_id, route from routed_items")
    now = pd.read_csv(old / "routed.csv", dtype=str).set_index("item_id").route
    assert set(then.route) == {"accept", "review"}
    assert list(now[then.item_id]) == list(then.route)


def test_old_results_show_their_mistakes_beside_a_run_of_their_own(old):
    database = old / "results.duckdb"
    result = run("mistakes", database, "--against", database, "--out", old / "page.html")
    assert result.exit_code == 0
    page = (old / "page.html").read_text(encoding="utf-8")
    wrong = Database(database).rows("select item_id from judgment_details where not is_correct")
    assert all(f'"id": "{item}"' in page for (item,) in wrong)
    assert ": 0 fixed and 0 broken." in page


def test_no_mart_or_column_has_gone_or_changed_type(old, demo):
    query = (
        "select table_name, column_name, data_type from duckdb_columns() where schema_name = 'main' "
        "and not internal and column_name not like 'prompt=%' and column_name <> 'factor_prompt'"
    )
    assert set(Database(old / "results.duckdb").rows(query)) <= set(demo.rows(query))
