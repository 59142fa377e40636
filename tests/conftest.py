"""The builds that tests share. Each is made once in a run, by the first worker that needs it."""

import hashlib
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

import studies
from helpers import (
    Database,
    build_file,
    shared,
    write_study,
)
from jurybox.engine.building import build
from jurybox.engine.project import bundled_study
from jurybox.sql import project_folder


def pytest_addoption(parser):
    parser.addoption(
        "--builds",
        type=Path,
        metavar="FOLDER",
        help="keep the builds here for later runs; delete the folder once a model has changed",
    )


@pytest.fixture(scope="session", autouse=True)
def _own_cache():
    """Keep the tests' cache in the checkout, where both workers and later runs find it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JURYBOX_CACHE", str(project_folder() / "target" / "test_cache"))
        yield


@pytest.fixture(scope="session")
def once(request, tmp_path_factory):
    """Return a function that calls `make(out)` unless the results called `name` are there."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if hasattr(request.config, "workerinput") else own
    root = request.config.getoption("builds") or common / "builds"

    def once(name, make):
        (folder := root / name).mkdir(parents=True, exist_ok=True)
        with FileLock(root / f"{name}.lock"):
            if not (out := folder / "out.duckdb").exists():
                make(out)
        return Database(out)

    return once


@pytest.fixture(scope="session")
def built(once, tmp_path_factory):
    """Return a function that builds a study. Equal calls share one file, so copy it to change it."""

    def built(judgments, only=None, **keys):
        draft = write_study(tmp_path_factory.mktemp("study"), judgments, **keys).parent
        files = {path.name: path.read_bytes() for path in sorted(draft.iterdir())}

        def make(out):
            shutil.copytree(draft, out.parent, dirs_exist_ok=True)
            build_file(out.with_name("study.yml"), out, only)

        return once(hashlib.sha256(repr((files, only)).encode()).hexdigest()[:16], make)

    return built


@pytest.fixture(scope="session")
def demo(once):
    return once("demo", lambda out: build(bundled_study(), project_folder(), out))


@pytest.fixture(scope="session")
def public(once):
    """Return a function that builds one of the public data sets."""
    return lambda name: once(name, lambda out: build_file(shared(f"{name}/study.yml"), out))


@pytest.fixture(scope="session")
def nightly(built):
    keys = {"show": ["text"], "cluster": "text", "scale": ["no", "yes"]}
    return built(studies.good_and_weak(), name="nightly", n_resamples=100, **keys)


@pytest.fixture(scope="session")
def lone(built):
    """One judge, all of whose verdicts are accepted. Gold is in the column `human`."""
    rows = studies.lone_judge().rename(columns={"gold": "human"})
    return built(rows, gold="human", n_resamples=100)


@pytest.fixture(scope="session")
def screened(built):
    keys = {"judge": None, "label": None, "judge_columns": ["cheap", "dear"]}
    return built(studies.cheap_and_dear(), prices={"Cheap": "$1", "dear": 50}, **keys)


@pytest.fixture(scope="session")
def uneven(built):
    """Only the drawn items are in the study, with their chances."""
    keys = {"label_probability": "chance", "confidence": "confidence", "signal": "signal"}
    rows = studies.unevenly_labelled().query("is_drawn")
    return built(rows, scale=[1, 2, 3], n_resamples=200, **keys)


@pytest.fixture(scope="session")
def seven(built):
    return built(studies.seven_equals(), only="policy_members panel_sizes judge_drops")
