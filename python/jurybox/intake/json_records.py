"""JSON with one object for each row: on a line each, or in an array."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.sheet import Sheet, in_batches
from jurybox.intake.spelling import Numeral, spelled
from jurybox.intake.text import first_character, read_lines, read_whole

_DECODER = json.JSONDecoder(parse_float=Numeral, parse_int=Numeral, parse_constant=str)
_SHAPES = "Write one object on each line, or one array of objects"


def open_json(path: Path, encoding: str | None) -> Sheet:
    """Open a file whose columns are its objects' keys. A nested key is named `outer.inner`."""
    header = list({name: None for _, record in _records(path, encoding) for name in record})
    if not header:
        raise InputError(f"{path}: there are no rows. {_SHAPES}.")

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        rows = ((n, list(map(record.get, header))) for n, record in _records(path, encoding))
        return in_batches(rows, positions)

    return Sheet(path, header, read)


def _records(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str | None]]]:
    place, values = (
        ("entry", _array) if first_character(path, encoding) == "[" else ("line", _lines)
    )
    try:
        for number, record in values(path, encoding):
            if not isinstance(record, dict):
                raise InputError(f"{path}, {place} {number}: this is not a JSON object. {_SHAPES}.")
            yield number, dict(_cells(record, ""))
    except RecursionError as error:
        raise InputError(
            f"{path}: the JSON is nested too deeply. Keep only the fields that you need."
        ) from error


def _array(path: Path, encoding: str | None) -> Iterator[tuple[int, Any]]:
    try:
        return enumerate(_DECODER.decode(read_whole(path, encoding)), 1)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: this is not one whole JSON array ({error.msg}, at "
            f"character {error.colno}). {_SHAPES}."
        ) from error


def _lines(path: Path, encoding: str | None) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            try:
                yield number, _DECODER.decode(line)
            except ValueError as error:
                raise InputError(
                    f"{path}, line {number}: the line is not one JSON object. {_SHAPES}, or for an "
                    "evaluation tool's log use `jurybox import`."
                ) from error


def _cells(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str | None]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            text = json.dumps(value) if isinstance(value, bool) else spelled(value)
            # JSON can escape half of a surrogate pair, which is not text.
            yield prefix + key, text and text.encode(errors="backslashreplace").decode()
