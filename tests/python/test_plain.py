"""The bulk reader must give what the row-by-row reader gives, or leave the file to it."""

import pyarrow as pa
import pytest

from jurybox.errors import InputError
from jurybox.intake import delimited, text

ROWS = [f'item {n},{n % 5},"a ""b"", 심판",NA' for n in range(6000)]
HEADER = "item,label,why,gold"


def changed(row, place=3000):
    return "\n".join([HEADER, *ROWS[:place], row, *ROWS[place:]])


def read(path):
    sheet = delimited.open_delimited(path, ["item", "label"])
    try:
        table = pa.concat_tables(pa.table(batch, list("nabc")) for batch in sheet.read([3, 0, 2]))
    except InputError as error:
        return str(error)
    return table.to_pydict(), sheet.left_out


@pytest.mark.parametrize(
    ("content", "is_bulk"),
    [
        ("\n".join([HEADER, *ROWS]), True),
        ("\ufeffA title\r\n\r\n" + "\r\n".join([HEADER, *ROWS, "", ""]), True),
        ("\n".join([HEADER, *ROWS]).replace(",", "\t"), True),
        (changed('x,,"",'), True),
        (changed(HEADER), False),
        (changed(",,,"), False),
        (changed("x, 1,b,c"), False),
        (changed('x,1,"two\nlines",c'), False),
        (changed('x,1,"b"c,d'), False),
        (changed('x,1,"b,d'), False),
        (changed("x,1,b,c,d"), False),
        (changed("Total,12000,,", 6000), False),
        (changed("Source: our own export,,,", 6000), False),
    ],
    ids=range(13),
)
def test_both_readers_agree(tmp_path, monkeypatch, content, is_bulk):
    (path := tmp_path / "rows.csv").write_bytes(content.encode())
    monkeypatch.setattr(text, "_BLOCK_CHARACTERS", 50_000)
    choices, is_plain = [], delimited.is_plain
    monkeypatch.setattr(
        delimited, "is_plain", lambda file: choices.append(is_plain(file)) or choices[0]
    )
    found = read(path)
    monkeypatch.setattr(delimited, "is_plain", lambda file: False)
    assert (choices, found) == ([is_bulk], read(path))
