"""A topic that dbt is spared leaves the marts that dbt would have made."""

import duckdb
import pandas as pd
import pytest

from jurybox.engine import idle
from jurybox.engine.building import build
from jurybox.sql import project_folder
from jurybox.study.keys import Study

KEYS = {"judgments": "rows", "item": "item", "judge": "judge", "label": "label"}


@pytest.mark.parametrize(
    ("keys", "topics"),
    [
        ({"gold": "gold"}, {"orders", "raters"}),
        ({"gold": ["ann", "bo"]}, {"orders"}),
        ({"raters": {"kind": ["person"]}}, {"orders"}),
        ({"gold": "gold", "order": "swapped", "sides": ["A", "B"]}, {"raters"}),
    ],
)
def test_a_topic_runs_when_a_key_asks_for_it(keys, topics):
    assert idle.idle_topics(Study(**KEYS, **keys)) == topics | {"battles", "families", "repeats"}


@pytest.mark.slow
def test_the_empty_marts_are_those_that_dbt_makes(tmp_path, monkeypatch):
    study = Study(**KEYS, gold="gold")
    rows = pd.DataFrame(
        {"item": list("aabb"), "judge": list("xyxy"), "label": list("1222"), "gold": list("1122")}
    )
    folders = [project_folder() / "models/marts" / topic for topic in idle.idle_topics(study)]
    marts = sorted(file.stem for folder in folders for file in folder.glob("*.sql"))

    def built(name):
        ran = build(study, tmp_path, tmp_path / name, sources={"rows": rows}, only=marts)
        with duckdb.connect(tmp_path / name, read_only=True) as connection:
            shape = connection.execute(
                "select table_name, t.comment, estimated_size, column_name, data_type, c.comment "
                "from duckdb_tables() as t join duckdb_columns() as c using (table_oid, table_name) "
                "where table_name in ? order by table_name, column_index",
                [marts],
            ).fetchall()
        return sorted(set(ran) & set(marts)), shape

    skipped = built("skipped.duckdb")
    monkeypatch.setattr(idle, "idle_topics", lambda study: set())
    ran, shape = built("ran.duckdb")
    assert ran == marts == sorted({row[0] for row in shape}) != []
    assert skipped == ([], shape)
