"""What a build leaves behind, and what it notices of an edit."""

import gzip
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from jurybox.engine import running
from jurybox.engine.building import build
from jurybox.engine.project import limits_for
from jurybox.sql import project_folder
from jurybox.study.keys import Study


def test_the_limits_reach_dbts_connection_and_the_file_is_taken_back(tmp_path):
    with running._session(tmp_path, limits_for("512MiB")) as name:
        dbts = duckdb.connect(f":memory:{name}")
        dbts.execute(f"attach '{tmp_path / 'jurybox.duckdb'}' as jurybox")
        query = "select value from duckdb_settings() where name in ? order by name"
        names = ["memory_limit", "temp_directory", "threads"]
        memory, spill, threads = (value for (value,) in dbts.execute(query, [names]).fetchall())
    with dbts:
        assert (memory, Path(spill).parent, threads) == ("512.0 MiB", tmp_path, "1")
        assert dbts.execute("show databases").fetchall() == [("memory",)]


@pytest.mark.slow
def test_a_build_leaves_no_trace_and_the_next_one_checks_an_edited_marts_grain(
    tmp_path, monkeypatch
):
    project = tmp_path / "project"
    for part in ("models", "macros", "seeds", "tests/dbt"):
        shutil.copytree(project_folder() / part, project / part)
    for part in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(project_folder() / part, project)
    monkeypatch.setattr(running, "project_folder", lambda: project)
    monkeypatch.setenv("JURYBOX_CACHE", str(tmp_path / "cache"))
    files, working_folder = set(project.rglob("*")), Path.cwd()
    out = tmp_path / "hush #1" / "hush.duckdb"
    rows = pd.DataFrame({"hush_id": "a", "judge": ["x", "y"], "label": ["1", "2"], "gold": "1"})
    keys = {"item": "hush_id", "judge": "judge", "label": "label", "gold": "gold"}
    study = Study(judgments="hush", scale=["1", "2"], **keys)

    def build_labels():
        build(study, tmp_path, out, sources={"hush": rows}, only=["labels"], progress=watch)

    steps = []

    def watch(step, done, total):
        steps.append((done, total, Path.cwd()))

    build_labels()
    assert {folder for *_, folder in steps} == {working_folder}
    assert 0 < steps[-1][0] <= steps[-1][1]
    assert set(project.rglob("*")) == files
    (kept,) = (tmp_path / "cache/parsed").iterdir()
    assert b"hush" not in gzip.decompress(kept.read_bytes())
    with duckdb.connect(out, read_only=True) as connection:
        assert connection.execute("select count(*) from labels").fetchall() == [(2,)]

    (mart,) = project.glob("models/marts/*/labels.sql")
    mart.write_text(f"select labels.* from ({mart.read_text()}) as labels, range(2)")
    out.unlink()
    with pytest.raises(RuntimeError, match="grain_labels"):
        build_labels()
    assert not out.exists()
