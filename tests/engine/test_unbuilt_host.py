"""What a host's CI runs before any of the study has been built."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from helpers import copy_project
from jurybox.sql import project_folder


@pytest.mark.slow
def test_a_host_compiles_documents_and_dry_runs_an_unbuilt_target(tmp_path):
    copy_project(tmp_path / "jurybox")
    host = shutil.copytree(project_folder() / "tests/host", tmp_path / "host")

    def dbt(*arguments):
        command = [Path(sys.executable).with_name("dbt"), *arguments]
        result = subprocess.run(command, cwd=host, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-3000:]

    dbt("deps")
    dbt("compile")
    compiled = host / "target/compiled/jurybox/models/staging/rows/stg_judgment_rows.sql"
    assert '"raw"."judgments"' in compiled.read_text()
    dbt("docs", "generate")
    manifest = json.loads((host / "target/manifest.json").read_text())
    assert "select" in manifest["nodes"]["model.jurybox.judge_accuracy"]["compiled_code"]

    with duckdb.connect(host / "warehouse.duckdb") as connection:
        assert not connection.sql("from duckdb_tables()").fetchall()
        connection.execute(
            "create schema raw;"
            "create table raw.questions as select 1 as item, 1 as gold, 'x' as topic;"
            "create table raw.judgments as select 1 as item, 'a' as judge, 'p' as prompt, 1 as label"
        )
    dbt("seed")
    dbt("run", "--empty")
    with duckdb.connect(host / "warehouse.duckdb") as connection:
        mart = connection.sql("from analytics_jurybox.judge_accuracy")
        assert ("accuracy" in mart.columns, len(mart)) == (True, 0)
