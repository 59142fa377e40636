"""Text files, line by line, and the limits on what a file may unpack to."""

import contextlib
import gzip
import io
import itertools
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from jurybox.errors import InputError
from jurybox.study import limits

_BLOCK_CHARACTERS = 100_000


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a plain or gzipped file, each ending in a plain line feed."""
    return itertools.chain.from_iterable(map(io.StringIO, _blocks(path, encoding)))


def _blocks(path: Path, encoding: str | None) -> Iterator[str]:
    limit, n_lines = limits.MAX_LINE_CHARACTERS, 0
    with _opened(path, encoding) as file:
        while block := file.read(_BLOCK_CHARACTERS):
            n_lines += block.count("\n") + 1
            rest = file.readline(limit + 1)
            if len(block.rpartition("\n")[2]) + len(rest) > limit:
                raise InputError(
                    f"{path}, line {n_lines}: the line is longer than the limit of {limit:,} "
                    "characters. Remove the long column."
                )
            # Files joined end to end each bring their byte-order mark.
            yield (block + rest).removeprefix("\ufeff").replace("\n\ufeff", "\n")


def first_character(path: Path, encoding: str | None) -> str:
    """Return the first character that is not a space."""
    with _opened(path, encoding) as file:
        return file.read(4096).removeprefix("\ufeff").lstrip()[:1]


def read_whole(path: Path, encoding: str | None) -> str:
    """Return the text of a file that cannot be read line by line."""
    with _opened(path, encoding) as file:
        text = file.read(limits.MAX_UNPACKED_BYTES + 1)
    if len(text) > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path}: it is longer than the limit of {limits.MAX_UNPACKED_BYTES:,} characters. "
            "Save it as JSON Lines or Parquet."
        )
    return text.removeprefix("\ufeff")


@contextlib.contextmanager
def _opened(path: Path, encoding: str | None) -> Iterator[IO[str]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding or "utf-8") as file:
            yield file
    except LookupError as error:
        raise InputError(
            f"{path}: `encoding` cannot be {encoding!r}. Try cp949, shift_jis or utf-16."
        ) from error
    except UnicodeError as error:
        raise InputError(
            f"{path}: this is not {encoding or 'UTF-8'} text. Name its encoding with the study's "
            "`encoding` key or with --encoding (such as cp949, shift_jis, cp1252 or utf-16), or save "
            "it as UTF-8."
        ) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: the gzip file is damaged or cut short. Make it again."
        ) from error


def check_unpacked_size(path: Path) -> None:
    """Refuse a zip archive, such as a workbook, that would unpack past the limit."""
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path}: it unpacks to {size:,} bytes, past the limit of {limits.MAX_UNPACKED_BYTES:,}. "
            "Split it, or save the table as CSV or Parquet."
        )
