"""Writing, building and reading studies, and running the commands."""

import contextlib
import csv
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

from jurybox import cli
from jurybox.engine.building import build
from jurybox.sql import macros, project_folder
from jurybox.study.criteria import read_plan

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

    def folds(self):
        """Return each labelled item's fold, by its id."""
        folds, items = self.internal("folds"), self.internal("stg_items")
        return dict(self.rows(f"select item_id, fold from {folds} join {items} using (item_key)"))

    def tables(self):
        query = "select table_name from duckdb_tables() where schema_name = 'main' order by all"
        return [name for (name,) in self.rows(query)]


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
    build(read_plan(study_file), study_file.parent, out, only=only.split() if only else ())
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


def side_by_side(**tables):
    """Make one study of several tables of `votes`, each under its own level of the factor `case`."""
    rows = [
        (f"{case} {item}", *rest, case)
        for case, table in tables.items()
        for item, *rest in table[1:]
    ]
    return [("item", "judge", "label", "gold", "case"), *rows]


def verdicts_of(rows, ordered=True, ties="abstain", quorum=1):
    """Decide each `item` of `rows` by the macros alone. A `label` is a place on the scale."""
    cast = (
        "(select item, label::integer as label_position, weight::decimal(18, 9) as weight, "
        "null::double as confidence from given)"
    )
    counts = f"({macros().vote_counts(cast, ['item'])})"
    rules = f"(select {ordered} as is_ordered, '{ties}' as ties, {quorum} as quorum)"
    decided = macros().verdicts(counts, ["item"], rules)
    with duckdb.connect() as connection:
        connection.register("given", rows)
        query = f"select *, verdict_position::double as verdict from ({decided}) order by item"
        return connection.execute(query).df().set_index("item")


def run(*arguments):
    return CliRunner().invoke(cli.main, list(map(str, arguments)), catch_exceptions=False)


@contextlib.contextmanager
def browser_page(path, *later_pages):
    """Open a page in Chromium, and check afterwards that it raised nothing and fetched nothing else."""
    from playwright.sync_api import sync_playwright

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
    assert events == {each.as_uri() for each in (path, *later_pages)}


def label_on(page, answer, most=float("inf")):
    """Give each item of the labelling page's open list its `answer(item_id)`, and return the ids in order."""
    keys = {
        button.get_attribute("value"): button.inner_text()[0]
        for button in page.locator("#choices button[value]").all()
    }
    ids = []
    while len(ids) < most and (item := page.inner_text("#name")) != "This list is done.":
        ids.append(item)
        page.keyboard.type(keys[answer(item)] if keys else f"{answer(item)}\n")
    return ids


def save_labels(page, path):
    """Save the labelling page's file, and return its rows."""
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return pd.read_csv(path, dtype={"item_id": str, "gold": str})


def shared(path):
    if not (SHARED_DATA / path).exists():
        pytest.skip("the public data sets are not beside this checkout")
    return SHARED_DATA / path


def dbt(folder, *arguments, succeeds=True):
    command = [Path(sys.executable).with_name("dbt"), *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (result.returncode == 0) == succeeds, result.stdout[-3000:]
    return " ".join(result.stdout.split())


def set_study(project, study):
    keys = yaml.safe_load((project / "dbt_project.yml").read_text())
    (project / "dbt_project.yml").write_text(yaml.safe_dump(keys | {"vars": {"study": study}}))


def refusal(tmp_path, judgments, **keys):
    out = tmp_path / "out.duckdb"
    result = run("build", write_study(tmp_path, judgments, **keys), "--out", out)
    assert result.exit_code == 2
    assert not out.exists()
    return result.stderr


def quietly(*_):
    """Take a report of progress and drop it."""
