"""Tables as people and programs lay them out, read with and without the study's column names."""

import json
import uuid
from decimal import Decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from saving import as_csv, as_workbook

from jurybox.engine.building import check_replaceable
from jurybox.errors import InputError
from jurybox.files import sha256
from jurybox.intake.formats import open_sheet
from jurybox.intake.typed import open_in_memory
from jurybox.results.file import ResultsFile

NAMES = ["item", "gold", "ash", "elm"]
# The columns' sums are 30, 26 and 24.
ROWS = [[f"q{i}", *cells] for i, cells in enumerate(["111", "222", "333", "441", "535"] * 2)]
TEXTS = [[f"q{i}", f"reply {i}", "pass" if i % 2 else "fail", "pass"] for i in range(8)]
TEXT_NAMES = ["item", "text", "gold", "ash"]
both_formats = pytest.mark.parametrize("ending", ["csv", "xlsx"])


def cells_of(sheet):
    batches = sheet.read(list(range(len(sheet.header))))
    return [
        list(row)
        for _, *arrays in batches
        for row in zip(*(a.to_pylist() for a in arrays), strict=True)
    ]


def read(path):
    """Return the names, the plain rows and the suspects, which `init` and `build` must agree on."""

    def reading(expected):
        sheet = open_sheet(path, expected)
        cells_of(sheet)
        rows = cells_of(open_sheet(path, expected, skip_rows=list(sheet.suspects)))
        return sheet.header, rows, [row.text for _, row in sorted(sheet.suspects.items())]

    found = reading([])
    for expected in (found[0], found[0][:1], found[0][-1:]):
        assert reading(expected) == found
    return found


@pytest.fixture
def saved(tmp_path):
    def save(rows, ending="csv"):
        text = rows if isinstance(rows, str) else as_csv(rows)
        (path := tmp_path / f"t.{ending}").write_bytes(
            as_workbook(rows) if ending == "xlsx" else text.encode()
        )
        return path

    return save


def joined(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


@both_formats
@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ("item,gold,Judges,|,,ash,elm", NAMES),
        ("Run 3,,,|item,gold,Judges,Judges|item,gold,ash,elm", NAMES),
        (",,Judges,|item,gold,ash,elm", NAMES),
        ("Case,Case,Judges,Judges|item,gold,ash,elm", NAMES),
        (",label,label,label|judge,gold,ash,elm|item,,,", NAMES),
        ("item,gold,Rater,|,,1,2", ["item", "gold", "1", "2"]),
        ("item,ash,,elm|,label,p,label", ["item", "ash.label", "p", "elm.label"]),
        (",ash,,elm|item,label,p,label", ["item", "ash.label", "p", "elm.label"]),
        (",gold,ash,elm", ["first_column", *NAMES[1:]]),
        ("Run 3,,,|,gold,ash,elm", ["first_column", *NAMES[1:]]),
    ],
)
def test_headers(saved, ending, headings, names):
    rows = [line.split(",") for line in headings.split("|")]
    assert read(saved([*rows, *ROWS], ending)) == (names, ROWS, [])


@pytest.mark.parametrize("first", [["a", "odd", "new", "see me"], ["", "1", "1", "see me"]])
def test_a_first_row_under_a_missing_heading_is_no_second_header(saved, first):
    names = [*NAMES[:3], ""]
    sheet = open_sheet(saved([names, first, *ROWS]), NAMES)
    assert (sheet.header, cells_of(sheet)[0]) == (names, first)


@both_formats
@pytest.mark.parametrize(
    "footer",
    [
        "Total,30,26,24",
        "합계,30,26,24||비고: 2차",
        "Yhteensä,30,26,24",
        ",30,26,24",
        "Median,3,3,2|Moyenne,3,2.6,2.4",
        "Min,1,1,1|Max,5,4,5|Total,30,26,24",
        "Accuracy,,80%,80%",
        "Source: internal, second pass",
        "|Exported,2024-01-31",
        "Total,30,26,24|checked by Kim,ok",
        "Total,30,26,24|our view,high,fair,low",
    ],
)
def test_totals_and_notes_are_suspects_that_no_item_could_be(saved, ending, footer):
    rows = [line.split(",") for line in footer.split("|")]
    texts = [", ".join(cell.strip() for cell in row if cell) for row in rows if any(row)]
    path = saved([NAMES, *ROWS, *rows], ending)
    assert read(path) == (NAMES, ROWS, texts)
    whole = open_sheet(path, [], skip_rows=[])
    assert len(cells_of(whole)) == len(ROWS) + len(texts)
    assert [row.text for _, row in sorted(whole.suspects.items()) if not row.may_be_item] == texts


def test_a_total_among_ids_that_are_words_is_known_by_its_sums(saved):
    rows = [[letter, *row[1:]] for letter, row in zip("abcdefghij", ROWS, strict=True)]
    assert read(saved([NAMES, *rows, ["Jumla", "30", "26", "24"]]))[1] == rows


@pytest.mark.parametrize("n_copies", [1, 120])
def test_subtotals_and_the_footer_of_a_long_table(saved, n_copies):
    half = ROWS * n_copies
    rows = [NAMES, *half, ["Subtotal", "30", "26", "24"], *half, ["Note: done"]]
    assert read(saved(rows)) == (NAMES, half * 2, ["Subtotal, 30, 26, 24", "Note: done"])


@pytest.mark.parametrize(
    "last",
    [
        "total,3,4,3",
        "total,6,6,6",
        "Total,3,9,3",
        "mean,3,3,3",
        "q10,,,",
        "q10,9,9,9",
        "Note: odd,1,1,1",
    ],
)
def test_an_item_that_resembles_a_footer_survives(saved, last):
    rows = [*ROWS, last.split(",")]
    assert read(saved([NAMES, *rows])) == (NAMES, rows, [])
    assert read(saved([NAMES, *rows, ["Total", "33", "30", "27"]]))[1] == rows


def test_a_sheet_of_prose_is_not_the_table(tmp_path):
    (path := tmp_path / "t.xlsx").write_bytes(as_workbook([["Read me"], ["Soon"]], [NAMES, *ROWS]))
    assert read(path) == (NAMES, ROWS, [])


def test_rows_may_omit_or_add_empty_last_cells(saved):
    assert read(saved([NAMES, *([*row, ""] for row in ROWS)]))[:2] == (NAMES, ROWS)
    names = [*NAMES, "approve", "reject"]
    assert read(saved([names, *ROWS]))[:2] == (names, [[*row, "", ""] for row in ROWS])
    rows = [ROWS[0][:3], *ROWS[1:9], ROWS[9][:2]]
    padded = [["q0", "1", "1", ""], *ROWS[1:9], ["q9", "5", "", ""]]
    assert read(saved([NAMES, *rows]))[1] == padded


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("q8,reply,pass\n", "line 10: the row has 3 cells"),
        ("q8,pass,pass\nq9,fail,pass\n", "line 10: the row has 3 cells"),
        ("q8,well, yes,pass,\n", "line 10: the row has 5 cells"),
        ("q8,reply,pass,pass,x\n", "line 10: the row has 5 cells"),
        ("q8,reply,pass\nq9,reply,pa", "line 11: the row has 3 cells"),
        ('q8,"Sorry,pass,pass\nq9,a,fail,pass\nq10,27",pass,pass\n', "line 10: a quote mark opens"),
    ],
)
def test_a_row_that_may_be_out_of_step_is_refused(saved, rows, cause):
    with pytest.raises(InputError, match=cause):
        read(saved(as_csv([TEXT_NAMES, *TEXTS]) + rows))


@pytest.mark.parametrize(
    "texts",
    [{2: '"Sorry, he began', 6: 'a 27"'}, {0: '"Sorry'}, {3: '"No" he said'}, {7: '"', 1: 'a "b"'}],
)
def test_tabs_without_quoting_keep_their_quote_marks(saved, texts):
    rows = [[row[0], texts.get(i, row[1]), *row[2:]] for i, row in enumerate(TEXTS)]
    assert read(saved(joined([TEXT_NAMES, *rows], "\t"), "tsv")) == (TEXT_NAMES, rows, [])


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("cell", ["a|b|c|d|e|f\n" + "1|2|3|4|5|6\n" * 20, "so, then, yes\nand, no"])
def test_a_cell_may_hold_lines_and_other_separators(saved, separator, cell):
    rows = [["q", cell, "pass", "pass"], *TEXTS[:2]]
    assert read(saved(as_csv([TEXT_NAMES, *rows], delimiter=separator))) == (TEXT_NAMES, rows, [])


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(saved, indent):
    text = json.dumps([{"id": 1, "by": {"name": "a"}}, {"id": 2, "ok": True}], indent=indent)
    rows = [["1", "a", None], ["2", None, "true"]]
    assert read(saved(text, "json")) == (["id", "by.name", "ok"], rows, [])


def test_a_list_is_the_same_json_from_every_source(saved, tmp_path):
    frame = pd.DataFrame({"tags": [["b", "환불"], []], "codes": [[1, 2], None]})
    frame.to_parquet(tmp_path / "t.parquet")
    lines = saved(frame.to_json(orient="records", lines=True), "jsonl")
    for sheet in (
        open_in_memory("", frame),
        open_in_memory("", pd.read_parquet(tmp_path / "t.parquet")),
        open_sheet(tmp_path / "t.parquet", []),
        open_sheet(lines, []),
    ):
        assert cells_of(sheet) == [['["b","환불"]', "[1,2]"], ["[]", None]]


AN_ID = "123e4567-e89b-12d3-a456-426614174000"


@pytest.mark.parametrize(
    ("values", "kind", "texts"),
    [
        (
            [Decimal(0), Decimal("1.5"), Decimal(100), None],
            pa.decimal128(38, 9),
            ["0", "1.5", "100", None],
        ),
        (
            [1234567890123.0, 1e-7, 0.5, float("nan")],
            pa.float64(),
            ["1234567890123", "0.0000001", "0.5", None],
        ),
        ([0.1, 123456792.0], pa.float32(), ["0.1", "123456792"]),
        ([uuid.UUID(AN_ID).bytes], pa.uuid(), [AN_ID]),
        ([uuid.UUID(AN_ID).bytes], pa.binary(16), [AN_ID]),
        ([b"sixteen letters!"], pa.binary(), ["sixteen letters!"]),
        ([{"inner": 2.0}], None, ["2"]),
    ],
)
def test_typed_values_keep_their_plain_spelling(tmp_path, values, kind, texts):
    pq.write_table(pa.table({"x": pa.array(values, kind)}), path := tmp_path / "t.parquet")
    assert read(path)[1] == [[text] for text in texts]


def test_a_partitioned_folder(tmp_path):
    for part, item in [
        ("judge=007", 1),
        ("judge=a%2Fb", 2.0),
        ("judge=__HIVE_DEFAULT_PARTITION__", 3),
    ]:
        (tmp_path / part).mkdir()
        pq.write_table(pa.table({"item": [item]}), tmp_path / part / "part-0")
    digest = sha256(tmp_path)
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "judge=007/.part-0.crc").write_text("x")
    assert read(tmp_path) == (["item", "judge"], [["1", "007"], ["3", None], ["2", "a/b"]], [])
    assert sha256(tmp_path) == digest
    (tmp_path / "judge=007").rename(tmp_path / "judge=008")
    assert sha256(tmp_path) != digest
    (tmp_path / "more.csv").write_text("item\n4\n")
    with pytest.raises(InputError, match=r"more\.csv: this is not Parquet"):
        read(tmp_path)
    (tmp_path / "_delta_log").mkdir()
    with pytest.raises(InputError, match="deleted rows"):
        read(tmp_path)


@pytest.mark.parametrize("n_kept", [100, 13_000])
def test_a_database_cut_short_is_called_damaged_and_not_replaced(tmp_path, n_kept):
    with duckdb.connect(path := tmp_path / "r.duckdb") as connection:
        connection.execute("create table sales as from range(9)")
    path.write_bytes(path.read_bytes()[:n_kept])
    for attempt in (ResultsFile, lambda path: check_replaceable(path, tmp_path)):
        with pytest.raises(InputError, match=r"r\.duckdb: the database is damaged"):
            attempt(path)


def test_damage_that_only_a_later_query_meets(tmp_path, monkeypatch):
    with duckdb.connect(path := tmp_path / "r.duckdb") as connection:
        connection.execute("create table big as select random() as r from range(300000)")
        connection.execute(
            "create table run_info as select 2 as format_version, '' as jurybox_version, '' as kind"
        )
    monkeypatch.setattr("jurybox.results.file.FORMAT_VERSION", 2)
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    results = ResultsFile(path)
    with pytest.raises(InputError, match="damaged"):
        results.rows("select sum(r) from big")
    with pytest.raises(InputError, match="damaged"), results:
        results.connection.execute("select sum(r) from big").fetchall()
