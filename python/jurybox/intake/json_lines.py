"""JSON Lines: one object for each row."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.intake.sheet import Sheet, in_batches
from jurybox.intake.text import read_lines


def open_json_lines(path: Path, encoding: str | None) -> Sheet:
    """Open a file whose columns are its objects' keys. A nested key is named `outer.inner`."""

    def records() -> Iterator[tuple[int, dict[str, str | None]]]:
        for number, line in enumerate(read_lines(path, encoding), 1):
            if line.strip():
                try:
                    # Numbers stay as written, so that the ids 1.1 and 1.10 stay apart.
                    record = json.loads(line, parse_float=str, parse_int=str, parse_constant=str)
                    yield number, dict(_cells(record, ""))
                except (ValueError, AttributeError, RecursionError) as error:
                    raise InputError(
                        f"{path}, line {number}: the line is not one JSON object. Write one object "
                        "on each line, or for an evaluation tool's log use `jurybox import`."
                    ) from error

    header = list({name: None for _, record in records() for name in record})

    def read(positions: list[int]) -> Any:
        return in_batches(
            ((number, [record.get(name) for name in header]) for number, record in records()),
            positions,
        )

    return Sheet(path, header, read)


def _cells(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str | None]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        elif value is None:
            yield prefix + key, None
        else:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            # JSON can escape half of a surrogate pair, which is not text.
            yield prefix + key, text.encode(errors="backslashreplace").decode()
