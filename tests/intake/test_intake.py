import csv
import gzip
import json
import zipfile
from datetime import UTC, datetime

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import HEADER, ROWS, as_csv, as_workbook

from jurybox.errors import InputError
from jurybox.intake.dates import parse_dates
from jurybox.intake.raw import load_study
from jurybox.intake.typed import open_in_memory
from jurybox.sql import quoted
from jurybox.study import limits
from jurybox.study.keys import Study


def load(path, **keys):
    study = Study(
        **{
            "judgments": path.name,
            "item": "item",
            "judge": "judge",
            "label": "label",
            "gold": "gold",
        }
        | keys
    )
    with duckdb.connect() as connection:
        load_study(
            connection,
            study,
            {name: path.parent / name for name in (*study.judgments, *study.items)},
        )
        names = [study.item[0], study.judge[0], study.label, study.gold]
        cells = connection.execute(f"select {', '.join(map(quoted, names))} from raw.judgments")
        return [[cell or "" for cell in row] for row in cells.fetchall()]


SAVED = {
    "bom and crlf.csv": as_csv().replace("\n", "\r\n").encode("utf-8-sig"),
    "mixed line ends.csv": as_csv().replace("\n", "\r\n", 2).encode(),
    "semicolons.csv": ("sep=;\n" + as_csv(delimiter=";", quoting=csv.QUOTE_ALL)).encode(),
    "tabs.tsv": as_csv(delimiter="\t").encode(),
    "zipped.csv.gz": gzip.compress(as_csv().encode()),
    "titled.csv": as_csv([["Run 3", "", "", ""], [], HEADER, *ROWS]).encode(),
    "gaps and a second header.csv": as_csv(
        [HEADER, ROWS[0], [], [""] * 4, HEADER, *ROWS[1:], []]
    ).encode(),
    "reordered.csv": as_csv(
        [[" Gold", "LABEL ", "Judge", "Item"], *(row[::-1] for row in ROWS)]
    ).encode(),
    "lines.jsonl": "\n\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS)
    .replace('"1.10"', "1.10")
    .encode(),
    "typed.parquet": pd.DataFrame(ROWS, columns=HEADER)
    .assign(label=[1.0, None, 2.0], gold=[2, 1, 2])
    .to_parquet(),
    "book.xlsx": as_workbook(
        [["Notes"]], [["Run 3"], [], HEADER, ["007", "심판", 1.0, 2], [], *ROWS[1:]]
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_saved_any_ordinary_way_reads_the_same(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert load(tmp_path / name) == ROWS


@pytest.mark.parametrize(
    ("encoding", "judge"), [("cp949", "심판"), ("shift_jis", "審判"), ("utf-16", "심판")]
)
def test_other_encodings_need_their_key(tmp_path, encoding, judge):
    (path := tmp_path / "j.csv").write_bytes(
        as_csv([HEADER, ["a", judge, "1", "1"]]).encode(encoding)
    )
    with pytest.raises(InputError, match="`encoding` key"):
        load(path)
    assert load(path, encoding=encoding) == [["a", judge, "1", "1"]]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "short.csv",
            b'item,judge,label,gold\na,"x\ny",1,1\n#b,x\n',
            "line 4: the row has 2 cells",
        ),
        ("twice.csv", b"item,judge,label,gold,Gold\n", "two columns are called `gold`"),
        ("empty.csv", b"\n", "the file is empty"),
        ("cut.csv.gz", SAVED["zipped.csv.gz"][:-9], "damaged or cut short"),
        ("array.json", b'[{"item": 1},\n{"it', "line 2: this is not one whole JSON array"),
        ("numbers.json", b"[1]", "entry 1: this is not a JSON object"),
        ("twins.xlsx", as_workbook([HEADER], [HEADER]), "could each be the table"),
        ("fake.xlsx", b"item,judge", "cannot be read as a workbook"),
        ("fake.parquet", b"item,judge", "cannot be read"),
        (
            "long.csv.gz",
            gzip.compress(b"x" * (limits.MAX_LINE_CHARACTERS + 2)),
            "longer than the limit",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_are_refused_with_the_cause(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=expected):
        load(tmp_path / name)


def test_a_workbook_past_the_limit_is_refused_unopened(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 2000)
    with pytest.raises(InputError, match="unpacks to 2,000 bytes"):
        load(tmp_path / "big.xlsx")


def test_wide_files_and_several_files(tmp_path):
    (path := tmp_path / "one.csv").write_text("item,gold,X,Y\na,1,2,\n")
    (tmp_path / "two.csv").write_text("y;x;gold;item\n1;1;2;b\n")
    keys = {"judgments": ["one.csv", "two.csv"], "judge_columns": ["X", "Y"]}
    asked = [["a", "X", "2", "1"], ["b", "X", "1", "2"], ["b", "Y", "1", "2"]]
    assert sorted(load(path, **keys)) == sorted([*asked, ["a", "Y", "", "1"]])
    assert sorted(load(path, **keys, skip_blanks=True)) == asked


AWKWARD = (
    st.text(st.sampled_from("ab7 '\"[]{}%*$#;,\\한글😀=-"), min_size=1, max_size=8)
    .map(str.strip)
    .filter(bool)
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(AWKWARD, min_size=4, max_size=4, unique=True),
    st.lists(AWKWARD, min_size=4, max_size=4),
    AWKWARD,
)
def test_awkward_names_cells_and_paths_survive(tmp_path_factory, names, cells, stem):
    (path := tmp_path_factory.mktemp("awkward") / f"{stem}.csv").write_text(
        as_csv([names, ["id", *cells[1:]]]), encoding="utf-8"
    )
    assert load(path, **dict(zip(HEADER, names, strict=True))) == [["id", *cells[1:]]]


@pytest.mark.parametrize(
    "text",
    [
        "2024-01-31",
        "31/01/2024",
        "1/31/24",
        "31.01.2024",
        "Jan 31, 2024",
        "31-Jan-2024",
        "2024/1/31",
        "20240131",
        "2024년 1월 31일",
        "2024年1月31日",
        "2024. 1. 31.",
        "45322",
        "1706659200",
        "2024-01-31T09:00:00+09:00",
    ],
)
def test_date_spellings(text):
    assert parse_dates({text: "here"}, None, "") == {text: datetime(2024, 1, 31, tzinfo=UTC)}


@pytest.mark.parametrize(
    ("text", "day_first"),
    [("31.01.24", True), ("1/31/24", None), ("2024-01-31 09:00 GMT+9", None)],
)
def test_short_years_and_named_offsets(text, day_first):
    assert parse_dates({text: ""}, day_first, "") == {text: datetime(2024, 1, 31, tzinfo=UTC)}


@pytest.mark.parametrize(
    ("text", "day_first", "hour"),
    [
        ("Thu 01/02/2024", True, 0),
        ("Thursday, 02/01/2024", False, 0),
        ("15:00 01/02/2024", True, 15),
        ("01/02/2024T15:00", True, 15),
        ("01 02 2024", True, 0),
        ("2024. 2. 1. 오후 3:00:00", None, 15),
        ("2024. 2. 1. 오전 12:00", None, 0),
        ("2024년 2월 1일 (목) 오후 3시", None, 15),
        ("2024/02/01 午後3:00", True, 15),
        ("Thu Feb 01 09:00:00 PST 2024", None, 17),
    ],
)
def test_weekdays_and_times_of_day(text, day_first, hour):
    moment = datetime(2024, 2, 1, hour, tzinfo=UTC)
    assert parse_dates({text: ""}, day_first, "") == {text: moment}


@pytest.mark.parametrize(
    "text", ["2024-01-05-10-20", "2024-01-05T10-20-00Z", "2024-01-05_10-20-00"]
)
def test_hyphens_in_a_clock_are_no_offset(text):
    assert parse_dates({text: ""}, None, "") == {text: datetime(2024, 1, 5, 10, 20, tzinfo=UTC)}


def test_periods_and_bins_are_read_as_pandas_shows_them():
    months = pd.period_range("2024-01", periods=2, freq="M")
    frame = pd.DataFrame({"month": months, "size": pd.cut([1, 9], [0, 5])})
    ((_, *columns),) = open_in_memory("frame", frame).read([0, 1])
    assert [each.to_pylist() for each in columns] == [["2024-01", "2024-02"], ["(0, 5]", None]]


def test_a_repeated_header_is_skipped_in_any_case(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "item,judge,label,gold\na,x,1,1\nItem,JUDGE,label , Gold\nb,x,1,gold\n"
    )
    assert [row[0] for row in load(path)] == ["a", "b"]


def test_day_and_month_are_settled_for_the_whole_column():
    assert parse_dates({"01/02/2024": "", "13/02/2024": ""}, None, "")["01/02/2024"].month == 2
    assert parse_dates({"01/02/2024": ""}, False, "")["01/02/2024"].month == 1
    for texts, cause in [
        (["01/02/2024"], "day/month or month/day"),
        (["Thu 01/02/2024"], "day/month or month/day"),
        (["13/02/2024", "02/13/2024"], "one way"),
        (["May 5"], "not a date"),
        (["23.12.01", "24.01.31"], "could start with the year"),
        (["240131"], "not a date"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_dates(dict.fromkeys(texts, "here"), None, "")


def test_typed_dates_are_loaded_in_the_form_that_staging_reads(tmp_path):
    (path := tmp_path / "a.csv").write_text("item;judge;label;gold\na;x;1;09/01/2024\n")
    with pytest.raises(InputError, match=r"row 2: 09/01/2024 could be .* `day_first"):
        load(path, time="gold")
    assert load(path, time="gold", day_first=True)[0][-1] == "2024-01-09T00:00:00+00:00"


@pytest.mark.slow
def test_typed_dates_order_the_folds(built):
    table = "item;judge;label;gold;at\n" + "".join(
        f"{m};x;1;1;0{10 - m}/0{m}/2024\n" for m in range(1, 7)
    )
    db = built(table, only="folds", time="at", day_first=True)
    query = "select item_id from core.folds join staging.stg_items using (item_key) order by fold"
    assert [item for (item,) in db.rows(query)] == list("123456")
