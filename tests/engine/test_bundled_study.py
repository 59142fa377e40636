import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from helpers import Database, copy_project, run
from jurybox.engine import building
from jurybox.engine.project import bundled_study
from jurybox.simulated.grading import write_seeds
from jurybox.sql import project_folder


def test_the_seeds_are_the_simulators_output(tmp_path):
    write_seeds(tmp_path)
    for name in ("items.csv", "judgments.csv"):
        assert (tmp_path / name).read_bytes() == (project_folder() / "seeds" / name).read_bytes()


def test_it_shows_the_effects_that_it_was_built_to_show(demo):
    a, b, c, d = demo.frame("from jury_accuracy where slice = 'all'").itertuples()
    assert [row.condition for row in (a, d)] == ["A baseline", "D rubric + anchor"]
    assert a.jury_gain > 0.05
    assert abs(c.jury_gain) < 0.02
    assert 0.45 < c.jury_accuracy / a.jury_accuracy < 0.6
    assert b.jury_accuracy - d.jury_accuracy < (a.jury_accuracy - c.jury_accuracy) / 2
    losses = (
        "from jury_accuracy where condition = 'A baseline' and slice = 'gold' and jury_gain < 0"
    )
    assert demo.row(losses).slice_value == "2"
    cosine = dict(demo.rows("select gold, signal_mean from signal_by_gold"))
    assert cosine["2"] == pytest.approx(cosine["3"], abs=0.02)
    assert demo.value("select spearman_rho from signal_summary") > 0.8
    assert demo.rows("select count(*), sum(n_items) from signal_crosstab") == [(9, 900)]


@pytest.mark.slow
def test_one_model_at_a_time_gives_the_same_marts(demo, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "models_at_once", lambda *sizes: 1)
    building.build(bundled_study(), project_folder(), tmp_path / "out.duckdb")
    overlapped = Database(tmp_path / "out.duckdb")
    for mart in set(demo.tables()) - {"run_info"}:
        query = f"from {mart} order by all"
        assert overlapped.rows(query) == demo.rows(query), mart


def test_the_findings_call_it_simulated(demo):
    assert run("findings", demo.path).stdout.startswith("Simulated data: 25,200 judgments")


def test_main_holds_only_typed_commented_tables(demo):
    columns = demo.frame("from duckdb_columns() where schema_name = 'main' and not internal")
    assert columns[columns.comment.isna()].empty
    assert set(columns.data_type) <= {
        "VARCHAR",
        "BIGINT",
        "INTEGER",
        "DOUBLE",
        "BOOLEAN",
        "TIMESTAMP",
    }
    comments = demo.frame("from duckdb_tables() where schema_name = 'main'").comment
    assert comments.str.startswith("One row").all()
    assert demo.rows("from duckdb_views() where not internal") == []


@pytest.mark.slow
def test_plain_dbt_takes_real_files_and_stops_before_the_marts_on_bad_ones(tmp_path):
    clone = copy_project(tmp_path / "clone [1]")
    items = pd.DataFrame(
        {
            "s2": '둘째, "문장"\r\n다음 줄',
            "item_id": ["007", "7"],
            "domain": "경제",
            "level": [2, 5],
        }
    ).assign(cosine=0.5, s1="첫째\r\n문장")
    judgments = pd.DataFrame(
        {
            "item_id": ["007", "7"],
            "model": "모델",
            "rubric": 0,
            "anchor_shown": 0,
            "true_level": [2, 5],
        }
    )

    def dbt_build(answers):
        for name, table in (("items", items), ("judgments", answers)):
            table.to_csv(
                clone / f"seeds/{name}.csv",
                index=False,
                encoding="utf-8-sig",
                lineterminator="\r\n",
            )
        command = [Path(sys.executable).with_name("dbt"), "build"]
        return subprocess.run(command, cwd=clone, capture_output=True, text=True)

    good = dbt_build(judgments.assign(judgment=[2, 4]))
    assert good.returncode == 0, good.stdout
    db = Database(clone / "jurybox.duckdb")
    assert db.rows("select item_id, is_correct from jury_verdicts") == [("007", True), ("7", False)]
    assert db.rows("select n_clusters, is_simulated from run_info") == [(1, False)]
    marts = set(db.tables()) - {"run_info"}
    before = {table: db.rows(f"from {table}") for table in marts}

    bad = dbt_build(judgments.assign(judgment=1, true_level=[2, 6]))
    assert "FAIL 1 input_has_no_errors" in bad.stdout
    assert "seeds/judgments.csv, row 3: the gold is not on the scale" in bad.stdout
    assert "sql table model main." not in bad.stdout
    assert {table: db.rows(f"from {table}") for table in marts} == before
    assert db.value("select is_stale from run_info")
