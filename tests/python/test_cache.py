"""The cache of the parsed project may save time, and may never change or stop a build."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from conftest import build_file, copy_project, votes, write_study
from jurybox.engine import parsed, running


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("JURYBOX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(parsed, "_last", [])
    return copy_project(tmp_path / "project")


def is_parsed_anew(project):
    """Load the project as a new process would."""
    calls = []
    parsed._last.clear()
    parsed.save(parsed.parsed_project(project, lambda: calls.append(1)))
    return bool(calls)


def test_an_edit_a_new_file_and_an_upgrade_each_miss_the_cache(project, monkeypatch):
    assert [is_parsed_anew(project) for _ in range(2)] == [True, False]
    for name in ("macros/text.sql", "models/core/new.sql", "dbt_project.yml"):
        with (project / name).open("a") as file:
            file.write(" ")
        assert [is_parsed_anew(project) for _ in range(2)] == [True, False]
    monkeypatch.setattr(parsed.metadata, "version", lambda name: "99")
    assert is_parsed_anew(project)


def test_a_damaged_or_unwritable_cache_is_passed_over(project, tmp_path, monkeypatch):
    is_parsed_anew(project)
    (file,) = (tmp_path / "cache/projects").iterdir()
    file.write_bytes(file.read_bytes()[:-5])
    assert [is_parsed_anew(project) for _ in range(2)] == [True, False]
    monkeypatch.setenv("JURYBOX_CACHE", str(file / "below a file"))
    assert [is_parsed_anew(project) for _ in range(2)] == [True, True]


def test_builds_that_save_at_once_leave_one_whole_file(project, tmp_path):
    digest = parsed._digest(project)
    with ThreadPoolExecutor(4) as threads:
        list(
            threads.map(
                parsed.save, (parsed.ParsedProject(digest, bytes([n]) * 10**6) for n in range(8))
            )
        )
    assert (
        len(set(parsed._read(digest).manifest))
        == len(list((tmp_path / "cache/projects").iterdir()))
        == 1
    )


def test_a_build_checks_grains_and_writes_nothing_in_the_project(project, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "project_folder", lambda: project)
    mart = project / "models/marts/study/labels.sql"
    mart.write_text(f"select labels.* from ({mart.read_text()}) as labels, range(2)")
    files = set(project.rglob("*"))
    with pytest.raises(RuntimeError, match="grain_labels"):
        build_file(write_study(tmp_path, votes({"a": "12"})), tmp_path / "out.duckdb", "labels")
    assert set(project.rglob("*")) == files
