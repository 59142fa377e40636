"""No row is dropped by guess: `init` drafts `skip_rows`, and a build obeys it or stops."""

import duckdb
import pandas as pd
import pytest
import yaml

from helpers import Database, copy_project, dbt, run, set_study, write_table
from jurybox.errors import InputError
from jurybox.intake.raw import load_batch, load_study
from jurybox.intake.skipping import seed_problems
from jurybox.study.criteria import read_plan
from jurybox.study.reading import parse_study

NAMES = ["item", "gold", "ash", "elm"]
# Rows 2 to 11, whose sums are 30, 26 and 24.
ROWS = [[f"q{i}", *cells] for i, cells in enumerate(["111", "222", "333", "441", "535"] * 2)]
MORE = [["q10", *"123"], ["q11", *"455"]]
TOTAL, GROWN_TOTAL = ["Total", "30", "26", "24"], ["Total", "35", "33", "32"]
EXTREMES = [["max", *"545"], ["min", *"111"]]
KEYS = {"judgments": "t.csv", "item": "item", "gold": "gold", "judge_columns": ["ash", "elm"]}


def ids(rows):
    return {row[0] for row in rows}


def loaded(folder, study, sources=None):
    """Return the items that were loaded, and the rows that were left out."""
    paths = {name: folder / name for name in (*study.judgments, *study.items)}
    with duckdb.connect() as connection:
        load_study(connection, study, paths | (sources or {}))
        items = ids(connection.sql("select item from raw.judgments").fetchall())
        return items, connection.sql("select rule, source_row from raw.left_out").fetchall()


def load(folder, rows, **keys):
    write_table(folder / "t.csv", [NAMES, *rows])
    return loaded(folder, parse_study(KEYS | keys, "study.yml"))


def drafted(folder, *tables):
    for name, table in zip(("t.csv", "u.csv"), tables, strict=False):
        write_table(folder / name, table)
    result = run("init", *sorted(folder.glob("*.csv")), "--out", folder / "study.yml")
    assert result.exit_code == 0, result.output
    return read_plan(folder / "study.yml")


@pytest.mark.parametrize("last", [EXTREMES, [["bonus", "20", "20", "15"]], [["bonus", "", "", ""]]])
def test_real_last_rows_stop_a_build_until_the_study_says_and_init_keeps_them(tmp_path, last):
    with pytest.raises(InputError, match=rf"t\.csv, rows? 12.*\({last[0][0]}.*`skip_rows: \[\]`"):
        load(tmp_path, ROWS + last)
    assert load(tmp_path, ROWS + last, skip_rows=[]) == (ids(ROWS + last), [])
    assert loaded(tmp_path, drafted(tmp_path, [NAMES, *ROWS, *last]))[0] == ids(ROWS + last)


def test_init_skips_a_total_and_keeps_the_items_above_it(tmp_path):
    study = drafted(tmp_path, [NAMES, *ROWS, *EXTREMES, ["Total", "36", "31", "30"], ["By: Kim"]])
    assert yaml.safe_load((tmp_path / "study.yml").read_text())["skip_rows"] == [14, 15]
    skipped = [("left_out_row", 14), ("left_out_row", 15)]
    assert loaded(tmp_path, study) == (ids(ROWS + EXTREMES), skipped)


def test_a_clean_draft_has_no_key_so_a_later_total_stops_the_build(tmp_path):
    study = drafted(tmp_path, [NAMES, *ROWS])
    write_table(tmp_path / "t.csv", [NAMES, *ROWS, TOTAL])
    with pytest.raises(InputError, match="row 12: the row looks like a total"):
        loaded(tmp_path, study)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([*ROWS, *MORE, GROWN_TOTAL], r"row 12: `skip_rows` lists .*\(q10, 1, 2, 3\).*\n.*row 14:"),
        ([*ROWS, *MORE], "row 12: `skip_rows` lists a row that may be data"),
        ([*ROWS, TOTAL, *MORE, GROWN_TOTAL], "row 15: the row looks like a total"),
        ([*ROWS[1:], ["Total", "29", "25", "23"]], "row 11: the row looks like a total"),
    ],
    ids=["grown", "grown without its total", "added to under the total", "shrunk"],
)
def test_a_draft_stops_the_build_once_its_numbers_are_stale(tmp_path, rows, cause):
    study = drafted(tmp_path, [NAMES, *ROWS, TOTAL])
    write_table(tmp_path / "t.csv", [NAMES, *rows])
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, study)


def test_numbers_given_by_hand(tmp_path):
    with pytest.raises(InputError, match="row 12: `skip_rows` lists"):
        load(tmp_path, [*ROWS, *MORE, GROWN_TOTAL], skip_rows=12)
    listed = [("left_out_row", 12)]
    kept = ids([*ROWS, MORE[1]])
    assert load(tmp_path, ROWS + MORE, skip_rows=12) == (kept, [("skipped_data", 12), *listed])
    assert load(tmp_path, ROWS + MORE, skip_rows=12, skip_check="q10") == (kept, listed)
    assert load(tmp_path, [["Its id"], *ROWS], skip_rows=2) == (ids(ROWS), [("left_out_row", 2)])


def test_each_file_has_its_own_numbers(tmp_path):
    study = drafted(tmp_path, [NAMES, *ROWS, TOTAL], [NAMES, *ROWS, *MORE, GROWN_TOTAL])
    assert study.skip_rows == {"t.csv": [12], "u.csv": [14]}
    assert loaded(tmp_path, study)[0] == ids(ROWS + MORE)
    with pytest.raises(InputError, match=r"any of 2 tables.*\{t\.csv: \[12\]\}"):
        load(tmp_path, ROWS, judgments=["t.csv", "u.csv"], skip_rows=[12])
    with pytest.raises(InputError, match=r"names `tt\.csv`.*Did you mean `t\.csv`"):
        load(tmp_path, ROWS, skip_rows={"tt.csv": [12]})


def test_a_plain_list_says_nothing_of_the_items_file(tmp_path):
    judged = [[row[0], *row[2:]] for row in (NAMES, *ROWS, TOTAL)]
    study = drafted(tmp_path, judged, [row[:2] for row in (NAMES, *ROWS, *MORE, GROWN_TOTAL)])
    assert study.skip_rows == {"judgments": [12], "items": [14]}
    assert loaded(tmp_path, study)[0] == ids(ROWS)
    with pytest.raises(InputError, match=r"^u\.csv, row 14: the row looks like a total"):
        loaded(tmp_path, parse_study(KEYS | {"items": "u.csv", "skip_rows": [12]}, ""))


def test_a_table_in_memory_counts_its_rows_from_one(tmp_path):
    frame = pd.DataFrame([*ROWS, TOTAL], columns=NAMES)
    study = parse_study(KEYS | {"skip_rows": 11, "skip_check": "total"}, "")
    assert loaded(tmp_path, study, {"t.csv": frame}) == (ids(ROWS), [("left_out_row", 11)])


@pytest.mark.parametrize("keys", [{}, {"skip_rows": [3]}])
def test_a_batch_loses_no_row(tmp_path, keys):
    write_table(path := tmp_path / "batch.csv", [NAMES, *ROWS, *EXTREMES])
    with duckdb.connect() as connection:
        load_batch(connection, "b", parse_study(KEYS | keys, ""), path, {"item": ["item"]}, [], [])
        assert ids(connection.sql("select item from b").fetchall()) == ids(ROWS + EXTREMES)


@pytest.mark.parametrize(
    ("skip_rows", "found"),
    [
        (None, {("suspect_row", 12)}),
        ([], set()),
        ([12], {("left_out_row", 12)}),
        ([2], {("stale_skip", 2), ("suspect_row", 12), ("left_out_row", 2)}),
    ],
)
def test_seeds_are_held_to_the_same_rule(skip_rows, found):
    rows = [
        {"study_key": "judgments", "source_name": "t.csv", "source_row": n, "cells": cells}
        for n, cells in enumerate([*ROWS, TOTAL], 2)
    ]
    problems = seed_problems(parse_study(KEYS | {"skip_rows": skip_rows}, ""), rows[::-1])
    assert {(problem.rule, problem.source_row) for problem in problems} == found


@pytest.mark.slow
def test_dbt_skips_the_listed_rows_of_a_seed_and_names_the_other_suspects(tmp_path):
    project = copy_project(tmp_path)
    write_table(project / "seeds/t.csv", [NAMES, *ROWS, TOTAL])
    write_table(project / "seeds/u.csv", [NAMES, *ROWS, *EXTREMES])
    files = {"judgments": ["seeds/t.csv", "seeds/u.csv"], "skip_rows": {"seeds/t.csv": [12]}}
    set_study(project, KEYS | files)
    models = ["+stg_seed_problems", "+stg_judgment_rows"]
    dbt(project, "build", "--select", *models, "--indirect-selection", "empty")
    db = Database(project / "jurybox.duckdb")
    items = db.rows(f"select item_id from {db.internal('stg_judgment_rows')}")
    assert ids(items) == ids(ROWS + EXTREMES)
    assert db.rows(f"from {db.internal('stg_seed_problems')} order by all") == [
        ("left_out_row", "seeds/t.csv", 12, "Total, 30, 26, 24"),
        ("suspect_row", "seeds/u.csv", 12, "max, 5, 4, 5"),
        ("suspect_row", "seeds/u.csv", 13, "min, 1, 1, 1"),
    ]
