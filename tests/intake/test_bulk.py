"""The bulk reader must give what the strict reader gives, or leave the stretch to it."""

import pyarrow as pa
import pytest

from jurybox.errors import InputError
from jurybox.intake import delimited

ROWS = [f'item {n},{n % 5},"a ""b"", 심판",NA' for n in range(600)]
HEADER = "item,label,why,gold"


def changed(row, place=300):
    return "\n".join([HEADER, *ROWS[:place], row, *ROWS[place:]])


def read(path):
    sheet = delimited.open_delimited(path, ["item", "label"], None, ())
    try:
        table = pa.concat_tables(pa.table(batch, list("nabc")) for batch in sheet.read([3, 0, 2]))
    except InputError as error:
        return str(error)
    return table.to_pydict(), sheet.suspects


@pytest.mark.parametrize(
    ("content", "outcome"),
    [
        ("\n".join([HEADER, *ROWS]), 600),
        ("\ufeffA title\r\n\r\n" + "\r\n".join([HEADER, *ROWS, "", ""]), 600),
        ("\n".join([HEADER, *ROWS]).replace(",", "\t"), 600),
        (changed('x,,"",'), 601),
        (changed(HEADER.upper()), 600),
        (changed(",,,"), 600),
        (changed(""), 600),
        (changed("x,1,b, c"), 601),
        (changed('x,1,"two\nlines",c'), 601),
        (changed('x,1,"over\nthe edge",c', 298), 601),
        (changed('x,1,"b"c,d'), "line 302: a quote"),
        (changed('x,1,"b,d'), "line 302: a quote"),
        (changed("x,1,b,c,d"), "line 302: the row has 5"),
        (changed('x,1,"over\nthe edge",c', 298) + "\nitem 600,1\n", "line 604: the row has 2"),
        (changed("Subtotal,600,,"), [302]),
        (changed("Source: our own export,,,", 600) + "\n", [602]),
    ],
    ids=range(16),
)
def test_both_readers_agree(tmp_path, monkeypatch, content, outcome):
    (path := tmp_path / "rows.csv").write_bytes(content.encode())
    monkeypatch.setattr(delimited, "_STRETCH_LINES", 100)
    tables, in_bulk = [], delimited._in_bulk
    monkeypatch.setattr(delimited, "_in_bulk", lambda *a: tables.append(in_bulk(*a)) or tables[-1])
    found = read(path)
    monkeypatch.setattr(delimited, "_in_bulk", lambda *_: None)
    assert any(tables)
    assert found == read(path)
    if isinstance(outcome, str):
        assert outcome in found
    else:
        assert (list(found[1]) or len(found[0]["n"])) == outcome


def test_a_listed_row_is_skipped_in_a_stretch_that_is_otherwise_plain(tmp_path, monkeypatch):
    (path := tmp_path / "rows.csv").write_text("\n".join([HEADER, *ROWS]), encoding="utf-8")
    monkeypatch.setattr(delimited, "_STRETCH_LINES", 100)
    sheet = delimited.open_delimited(path, [], None, [250])
    numbers = [n for batch in sheet.read([0]) for n in batch[0].to_pylist()]
    assert numbers == [n for n in range(2, 602) if n != 250]
    assert sheet.left_out[250].startswith("item 248, ")
