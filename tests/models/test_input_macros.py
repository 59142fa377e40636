"""The rules for reading input that dbt and Python share, each on a few rows."""

from decimal import Decimal

import duckdb
import jinja2
import pyarrow as pa
import pytest

from jurybox.intake.spelling import as_text
from jurybox.sql import macros, project_folder


@pytest.mark.parametrize(
    ("kind", "arrow_type", "texts"),
    [
        ("DOUBLE", pa.float64(), ["7", "-1.5", "0", "0.0000001", "10000000000000000", "0.1"]),
        ("FLOAT", pa.float32(), ["7", "0.1", "16777216"]),
        ("DECIMAL(18,9)", pa.decimal128(18, 9), ["70", "1.5", "0", "0.000000001"]),
    ],
)
def test_a_hosts_numbers_are_spelled_as_a_files_are(kind, arrow_type, texts):
    number = Decimal if kind.startswith("DECIMAL") else float
    column = pa.array([*map(number, texts), float("nan") if number is float else None], arrow_type)
    spelled = duckdb.from_arrow(pa.table({"cell": column})).select(macros().spelled("cell", kind))
    assert [text for (text,) in spelled.fetchall()] == [*texts, None]
    assert as_text(column).to_pylist() == [*texts, None]


def test_only_an_optional_judges_blank_is_dropped_from_a_wide_table():
    wide = """(
        select *, 'f' as _source_file, 2 as _source_row, '' as _source_sha256
        from (values ('a', '1', ' '), ('b', '', '2')) as cells (item, "o'hara", label)
    )"""
    judges = ["o'hara", "label"]
    long = macros().lengthened(wide, ["item"], ["judge", "label"], judges, judges, ["label"])
    assert sorted(duckdb.sql(long).select("item, judge, label").fetchall()) == [
        ("a", "o'hara", "1"),
        ("b", "label", "2"),
        ("b", "o'hara", ""),
    ]


def test_a_rating_has_every_mark_however_it_is_spelled():
    rows = "(values (' Human', '1.0'), ('human', '2'), ('llm', '1'), (null, '1')) as cells (kind, wave)"
    mark = macros().is_rating({"Kind": ["human", "o'hara"], "wave": ["1"]}, ["kind", "wave"])
    found = duckdb.sql(f"select {mark} from {rows}").fetchall()
    assert found == [(True,), (False,), (False,), (False,)]


@pytest.mark.parametrize(
    ("is_ordered", "own", "expected"),
    [
        (True, {}, [("easy", "16"), ("medium", "25"), ("hard", "34")]),
        (False, {}, []),
        (True, {"6.0": "odd", "2": "usual", "1": "odd"}, [("odd", "16"), ("usual", "2")]),
    ],
)
def test_difficulty_bands(is_ordered, own, expected):
    scale = (
        f"(select n::varchar as label, label as label_form, n as label_position, {is_ordered} as "
        "is_ordered from range(1, 7) as steps (n))"
    )
    settings = (
        "(select $1::struct(name varchar, value varchar)[] as difficulty, "
        "null::varchar as label_separator)"
    )
    tables = {"scale": scale, "settings": settings}
    model = jinja2.Template((project_folder() / "models/core/difficulty_bands.sql").read_text())
    bands = model.render(ref=lambda _, name: tables.get(name), label_form=macros().label_form)
    query = (
        f"select difficulty, string_agg(label, '' order by label) from ({bands}) "
        "where difficulty is not null group by difficulty, difficulty_position "
        "order by difficulty_position"
    )
    entries = [{"name": band, "value": label} for label, band in own.items()]
    assert duckdb.execute(query, [entries]).fetchall() == expected
