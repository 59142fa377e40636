"""A host's own settings either leave jurybox's models alone or get a message that names the cure."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml

from jurybox.sql import project_folder

pytestmark = pytest.mark.slow


def test_a_host_of_views_is_told_what_to_add_and_its_own_models_still_run(tmp_path):
    for part in ("models", "macros", "tests/dbt"):
        shutil.copytree(project_folder() / part, tmp_path / "dbt_packages/jurybox" / part)
    shutil.copy(project_folder() / "dbt_project.yml", tmp_path / "dbt_packages/jurybox")
    shutil.copy(project_folder() / "tests/host/profiles.yml", tmp_path)
    (tmp_path / "models").mkdir()
    (tmp_path / "models/answers.sql").write_text(
        "select range // 2 as item, range % 2 as judge, 1 as label, 1 as gold from range(4)"
    )
    study = {"judgments": "answers"} | {key: key for key in ("item", "judge", "label", "gold")}
    project = {
        "name": "host",
        "profile": "host",
        "flags": {"send_anonymous_usage_stats": False, "version_check": False},
        "vars": {"jurybox": {"study": study}},
    }

    def dbt_run(models):
        (tmp_path / "dbt_project.yml").write_text(yaml.safe_dump(project | {"models": models}))
        command = [Path(sys.executable).with_name("dbt"), "run", "--select", "answers", "+settings"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    refused = dbt_run({"+materialized": "view"})
    cure = "jurybox: {+materialized: table}"
    assert (refused.returncode, cure in refused.stdout) == (1, True), refused.stdout[-3000:]
    with duckdb.connect(tmp_path / "warehouse.duckdb", read_only=True) as connection:
        assert len(connection.execute("from analytics.answers").fetchall()) == 4

    mended = dbt_run({"+materialized": "view"} | yaml.safe_load(cure))
    assert mended.returncode == 0, mended.stdout[-3000:]
