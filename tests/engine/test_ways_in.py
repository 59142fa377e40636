"""One simulated study, by the command, as seeds, as a package and from Python."""

import re
import shutil

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import jurybox
from helpers import Database, copy_project, dbt, run, set_study, write_study
from jurybox.engine import building
from jurybox.sql import project_folder
from studies import small_study

JUDGMENTS, ITEMS, KEYS = small_study()
CORRECTIONS = pd.DataFrame({"item": [0], "gold": [1]})
RIGHT = "select condition[-1], judge, n_correct from {}judge_accuracy where slice = 'all'"


def right_by_pandas(judgments=JUDGMENTS, corrected=True):
    gold = (judgments.item % 2).mask((judgments.item == 0) & corrected, 1)
    counts = (judgments.label == gold).groupby([judgments.prompt, judgments.judge]).sum()
    return [(*key, n) for key, n in counts.items()]


@pytest.mark.slow
def test_named_seeds_are_analysed_and_a_partial_build_is_refused(tmp_path):
    project = copy_project(tmp_path / "project")
    for name in ("items", "gold_corrections"):
        (project / f"seeds/{name}.csv").unlink()
    rows = JUDGMENTS.merge(ITEMS)
    rows.to_csv(project / "seeds/my_file.csv", index=False)
    set_study(project, KEYS | {"judgments": "seeds/my_file.csv"})
    dbt(project, "build", "--exclude-resource-type", "unit_test")
    db = Database(project / "jurybox.duckdb")
    assert db.rows(RIGHT.format("")) == right_by_pandas(corrected=False)

    dbt(project, "run", "--select", "judge_accuracy", "stg_judgment_rows")
    assert run("findings", db.path).exit_code == 0

    rows.assign(label=1).to_csv(project / "seeds/my_file.csv", index=False)
    dbt(project, "build", "--select", "+judge_accuracy", "--indirect-selection", "empty")
    for command in (["findings"], ["report", "--out", tmp_path / "page.html"]):
        result = run(*command, db.path)
        assert (result.exit_code, "jury_accuracy" in result.stderr) == (2, True)
        assert "judge_accuracy" not in result.stderr


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("{min_effect: 0.05}", "--vars sets `min_effect`, which jurybox does not read"),
        ("{study: {min_effect: 0.05}}", "--vars replaces the whole study"),
        ("{study: {judgments: data/judgments.csv, item: a}}", "not a CSV file in seeds/"),
    ],
)
@pytest.mark.slow
def test_stray_vars_get_a_message(tmp_path, variables, expected):
    arguments = ["run", "--select", "stg_inputs", "--vars", variables]
    assert expected in dbt(copy_project(tmp_path), *arguments, succeeds=False)


@pytest.mark.slow
def test_a_wide_seed(tmp_path):
    project = copy_project(tmp_path)
    (project / "seeds/wide.csv").write_text("id,gold,A,B\n1,x,x,y\n2,y,y,\n")
    study = {"judgments": "seeds/wide.csv", "item": "id", "gold": "gold", "skip_blanks": True}
    set_study(project, study | {"judge_columns": ["A", "B"]})
    dbt(project, "build", "--select", "+judge_accuracy", "--indirect-selection", "empty")
    query = "select judge, n_items, n_correct from judge_accuracy where slice = 'all'"
    assert Database(project / "jurybox.duckdb").rows(query) == [("A", 2, 2), ("B", 1, 0)]


@pytest.mark.slow
def test_as_a_package_in_a_host(tmp_path):
    package = copy_project(tmp_path / "jurybox")
    host = shutil.copytree(project_folder() / "tests/host", tmp_path / "host")
    db = Database(host / "warehouse.duckdb")
    with duckdb.connect(db.path) as connection:
        connection.execute("create schema raw")
        for name, table in (("judgments", JUDGMENTS), ("questions", ITEMS)):
            connection.from_df(table).create(f"raw.{name}")
    dbt(host, "deps")
    dbt(host, "build")

    assert db.rows(RIGHT.format("analytics_jurybox.")) == right_by_pandas()
    assert db.value("select count(*) from analytics.best_judges") >= 1
    assert db.frame("from raw.judgments").equals(JUDGMENTS)
    objects = "select schema_name, table_name from duckdb_tables() union select schema_name, function_name from duckdb_functions() where not internal"  # noqa: E501
    others = {row for row in db.rows(objects) if not row[0].startswith("analytics_jurybox")}
    assert others == {("raw", "judgments"), ("raw", "questions"), ("analytics", "second_looks")}
    assert not db.rows("from duckdb_tables() where schema_name like '%jurybox_raw'")

    assert "doc.jurybox.__overview__" not in (host / "target/manifest.json").read_text()
    assert "240 judgments" in run("findings", db.path).stdout
    assert run("report", db.path, "--out", tmp_path / "page.html").exit_code == 0
    with jurybox.open(db.path) as results:
        assert len(results.route(JUDGMENTS)) == 40
    refusal = run("build", "--demo", "--out", db.path)
    assert (refusal.exit_code, "left alone" in refusal.stderr) == (2, True)

    macro = package / "macros/dbt_only/study.sql"
    macro.write_text(macro.read_text().replace(jurybox.__version__, "9.9"))
    message = dbt(host, "run", "--select", "+settings", succeeds=False)
    assert (
        f"need the Python package jurybox 9.9, but dbt's environment has {jurybox.__version__}"
        in message
    )


def test_every_ref_names_its_package():
    """A host's model would capture a bare name."""
    files = [
        *(project_folder() / "models").rglob("*.*"),
        *(project_folder() / "tests/dbt").iterdir(),
    ]
    code = {path.name: path.read_text() for path in files if path.suffix in (".sql", ".py")}
    assert [name for name, text in code.items() if re.search(r"ref\(.\w+.\)", text)] == []


def test_no_topic_reads_a_mart_or_the_stored_policy():
    models = [
        path
        for path in (project_folder() / "models").rglob("*.*")
        if path.suffix in (".sql", ".py")
    ]
    last = {"marts", "stored_policy"}
    marts = {path.stem for path in models if last & set(path.parts)}
    read = {
        name
        for path in models
        if not last & set(path.parts)
        for name in re.findall(r"ref\(.jurybox., .(\w+).\)", path.read_text())
    }
    assert "settings" in read
    assert not read & marts


@pytest.mark.slow
def test_from_python_twice_in_one_place(tmp_path, monkeypatch):
    monkeypatch.setenv("DBT_RESOURCE_TYPES", "seed")
    out, items = tmp_path / "out.duckdb", ITEMS.set_index("item").assign(unused=[{1}] * 40)
    first = jurybox.build(JUDGMENTS, items, gold_corrections=CORRECTIONS, out=out, **KEYS)
    flipped = JUDGMENTS.assign(label=1.0 - JUDGMENTS.label)
    study = write_study(tmp_path, flipped, **KEYS)
    second = jurybox.build(study, pa.table(ITEMS), out=out, min_effect=0.05)

    for results, expected in (
        (first, right_by_pandas()),
        (second, right_by_pandas(flipped, corrected=False)),
    ):
        assert list(results.sql(RIGHT.format("")).itertuples(index=False)) == expected
    assert list(second["run_info"].min_effect) == [0.05]
    assert "240 judgments" in repr(first)
    assert "<table>" in first._repr_html_()
    with pytest.raises(KeyError, match="judge_accuracy"):
        first["judge_acuracy"]


@pytest.mark.parametrize(
    ("judgments", "keys", "expected"),
    [
        (JUDGMENTS, {"lable": "x"}, "Did you mean `label`"),
        (JUDGMENTS, {}, "the judgments table: there is no column `gold`|`topic`"),
        (3, {}, "is not a table"),
    ],
)
def test_python_errors_are_exceptions(tmp_path, judgments, keys, expected):
    with pytest.raises(jurybox.InputError, match=expected):
        jurybox.build(judgments, out=tmp_path / "out.duckdb", **KEYS | keys)


def test_a_build_that_lacks_marts_replaces_nothing(demo, tmp_path, monkeypatch):
    out = shutil.copy(demo.path, tmp_path / "out.duckdb")
    run_dbt = building.run_dbt
    monkeypatch.setattr(building, "run_dbt", lambda *given: run_dbt(*given[:-1], ["run_info"]))
    with pytest.raises(RuntimeError, match="without making"):
        jurybox.build(JUDGMENTS, ITEMS, out=out, **KEYS)
    assert Database(out).value("select n_items from run_info") == 900
