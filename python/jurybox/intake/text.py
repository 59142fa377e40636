"""Text files, line by line."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from jurybox import limits
from jurybox.errors import InputError


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a file, each ending in a plain line feed."""
    limit = limits.MAX_LINE_CHARACTERS
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise InputError(
                        f"{path}, line {number}: the line is longer than the limit of {limit:,} "
                        "characters. Remove the long column."
                    )
                yield line
    except UnicodeError as error:
        raise InputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from error
