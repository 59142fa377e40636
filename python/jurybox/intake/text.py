"""Text files, line by line."""

import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from jurybox import limits
from jurybox.errors import InputError


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a file, each ending in a plain line feed."""
    limit = limits.MAX_LINE_CHARACTERS
    try:
        with path.open(encoding=encoding or "utf-8-sig") as file:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise InputError(
                        f"{path}, line {number}: the line is longer than the limit of {limit:,} "
                        "characters. Remove the long column."
                    )
                yield line
    except UnicodeError as error:
        raise InputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from error


def check_unpacked_size(path: Path) -> None:
    """Refuse a zip archive, such as a workbook, that would unpack past the limit."""
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path}: it unpacks to {size:,} bytes, past the limit of {limits.MAX_UNPACKED_BYTES:,}. "
            "Split it, or save the table as CSV or Parquet."
        )
