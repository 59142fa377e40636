import contextlib
import csv
import itertools
import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from jurybox import cli
from jurybox.engine import running
from jurybox.engine.building import build
from jurybox.engine.project import bundled_study, project_folder
from jurybox.study.reading import read_study

SHARED_DATA = project_folder().parent / "shared" / "data"


class Database:
    """A results file, queried through a fresh connection each time."""

    def __init__(self, path):
        self.path = path

    def frame(self, query):
        with duckdb.connect(self.path, read_only=True) as connection:
            return connection.execute(query).df()

    def rows(self, query):
        with duckdb.connect(self.path, read_only=True) as connection:
            return connection.execute(query).fetchall()

    def row(self, query):
        (row,) = self.frame(query).astype(object).itertuples()
        return row

    def value(self, query):
        ((value,),) = self.rows(query)
        return value

    def internal(self, model):
        """Return the full name of a table outside the marts."""
        schema = self.value(f"select schema_name from duckdb_tables() where table_name = '{model}'")
        return f"{schema}.{model}"

    def tables(self):
        query = "select table_name from duckdb_tables() where schema_name = 'main' order by all"
        return [name for (name,) in self.rows(query)]


@pytest.fixture(scope="session", autouse=True)
def _own_cache():
    """Keep the tests' cache in the checkout, where both workers and later runs find it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JURYBOX_CACHE", str(project_folder() / "target" / "test_cache"))
        yield


def write_table(path, table):
    if isinstance(table, pd.DataFrame):
        table.to_csv(path, index=False)
    elif isinstance(table, str | bytes):
        path.write_bytes(table.encode() if isinstance(table, str) else table)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(table)


def write_study(folder, judgments, **keys):
    """Write a study whose columns have the keys' names unless `keys` says otherwise."""
    folder.mkdir(parents=True, exist_ok=True)
    study = {"item": "item", "judge": "judge", "label": "label", "gold": "gold"} | keys
    for key in ("judgments", "items", "gold_corrections"):
        table = judgments if key == "judgments" else keys.get(key)
        if isinstance(table, dict):
            study[key] = list(table)
            for name, each in table.items():
                write_table(folder / name, each)
        elif table is not None:
            write_table(folder / f"{key}.csv", table)
            study[key] = f"{key}.csv"
    given = {key: value for key, value in study.items() if value is not None}
    (folder / "study.yml").write_text(yaml.safe_dump(given, sort_keys=False), encoding="utf-8")
    return folder / "study.yml"


def build_file(study_file, out, only=None):
    """Build a study file; with `only`, just the named models and what they need."""
    with pytest.MonkeyPatch.context() as patch:
        if only:
            chosen = [
                "--indirect-selection",
                "cautious",
                "--select",
                *(f"+{name}" for name in only.split()),
            ]
            patch.setattr(running, "_SELECTION", (*running._SELECTION, *chosen))
            patch.setattr("jurybox.engine.building.check_whole", lambda database: None)
        build(read_study(study_file), study_file.parent, out)
    return Database(out)


def copy_project(folder):
    """Copy what dbt reads of this checkout."""
    for part in ("models", "macros", "seeds", "tests/dbt"):
        shutil.copytree(project_folder() / part, folder / part)
    for part in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(project_folder() / part, folder)
    return folder


def votes(items, gold="1"):
    """Make a judgments table from {item: the labels of judge 0, judge 1, ...}."""
    rows = [
        (i, f"j{j}", label, gold) for i, labels in items.items() for j, label in enumerate(labels)
    ]
    return [("item", "judge", "label", "gold"), *rows]


def run(*arguments):
    return CliRunner().invoke(cli.main, list(map(str, arguments)), catch_exceptions=False)


@contextlib.contextmanager
def browser_page(path):
    """Open a page in Chromium, and check afterwards that it raised nothing and fetched nothing."""
    events = set()
    with sync_playwright() as playwright:
        program = next(
            filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
        )
        page = playwright.chromium.launch(executable_path=program).new_page()
        for kind in ("console", "pageerror", "dialog"):
            page.on(kind, lambda event: events.add(str(event)))
        page.on("request", lambda request: events.add(request.url))
        page.goto(path.as_uri())
        yield page
    assert events == {path.as_uri()}


def shared(path):
    if not (SHARED_DATA / path).exists():
        pytest.skip("the public data sets are not beside this checkout")
    return SHARED_DATA / path


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    numbers = itertools.count()
    root = tmp_path_factory.mktemp("studies")

    def built(judgments, only=None, **keys):
        folder = root / str(next(numbers))
        return build_file(write_study(folder, judgments, **keys), folder / "out.duckdb", only)

    return built


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo") / "demo.duckdb"
    build(bundled_study(), project_folder(), out)
    return Database(out)


@pytest.fixture(scope="session")
def public(tmp_path_factory):
    """Build one of the public data sets, once."""
    folder: Path = tmp_path_factory.mktemp("public")

    def public(name):
        out = folder / f"{name}.duckdb"
        return Database(out) if out.exists() else build_file(shared(f"{name}/study.yml"), out)

    return public
