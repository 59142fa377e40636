"""A file as the records that a format's query reads."""

import functools
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jurybox.errors import InputError
from jurybox.importers.detect import read_logs
from jurybox.importers.label_file import plain_name
from jurybox.importers.platforms.formats import FORMATS, HOW_TO_EXPORT, Format
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import Sheet
from jurybox.intake.text import first_character, read_whole
from jurybox.study import limits

MAX_DEPTH = 100
# Where the tools' documents keep their lists of records.
_LISTS = ("traces", "data", "tasks", "testCases", "conversationalTestCases")
_START = re.compile(r"[^\s\ufeff]")
_plain = functools.lru_cache(maxsize=1000)(plain_name)

# A row or entry's number, and its fields by their plain names. A nested value is JSON.
Record = tuple[int, dict[str, bytes]]


class Export(NamedTuple):
    path: Path
    format: Format
    records: Iterator[Record]
    # Filled as the records are read.
    notes: list[str]


class _TooDeepError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path}: the JSON is nested past the limit of {MAX_DEPTH} levels. "
            "Export it without the deep field."
        )


def open_exports(paths: Sequence[Path]) -> list[Export]:
    """Return the exports, each once, or none if the files are of another kind."""
    found = {path: _open(path) for path in {path.resolve(): path for path in paths}.values()}
    exports = [export for export in found.values() if export]
    others = [path for path, export in found.items() if not export]
    if exports and others:
        logs, _ = read_logs(others[:1], has_threshold=True)
        raise InputError(
            f"{others[0]}: this log of {logs[0].tool} compares models, and {exports[0].path} holds "
            "judges' scores or people's labels. Import them separately."
        )
    for path, format, *_ in exports:
        if not format.query:
            raise InputError(
                f"{path}: this export of {format.tool} lacks what a study needs. "
                + HOW_TO_EXPORT[format.tool]
            )
    return exports


def _open(path: Path) -> Export | None:
    if not path.is_file() or path.stat().st_size > limits.MAX_UNPACKED_BYTES:
        return None
    notes: list[str] = []
    try:
        is_table = path.suffix.lower() in (".parquet", ".xlsx")
        if is_table or first_character(path, None) not in ("{", "["):
            expected = [name for format in FORMATS for name in format.fields.split()]
            sheet = open_sheet(path, expected, skip_rows=())
            names, records = sheet.header, _rows(sheet)
        else:
            entries = _entries(path, notes)
            first = next(entries, None)
            names = list(first) if isinstance(first, dict) else []
            records = _objects(path, itertools.chain([first], entries))
    except _TooDeepError:
        raise
    except InputError:
        # The readers of logs name what is wrong with a file that cannot be told.
        return None
    fields = set(map(_plain, names))
    fits = (each for each in FORMATS if fields.issuperset(map(_plain, each.fields.split())))
    return next((Export(path, format, records, notes) for format in fits), None)


def _rows(sheet: Sheet) -> Iterator[Record]:
    names = list(map(_plain, sheet.header))
    for position, name in enumerate(names):
        if name and name in names[:position]:
            raise InputError(f"{sheet.path}: two columns are called `{name}`. Rename one of them.")
    for batch in sheet.read(list(range(len(names)))):
        for number, *cells in zip(*(column.to_pylist() for column in batch), strict=True):
            row = dict(zip(names, cells, strict=True))
            # MLflow's DataFrame holds each trace as the JSON that its command line writes.
            if row.get("trace") and "assessments" in row:
                place = f"{sheet.path}, row {number}, column `trace`"
                traces = _documents(Path(place), row["trace"])
                yield from ((number, fields) for _, fields in _objects(Path(place), traces))
            else:
                yield number, _fields(row)


def _entries(path: Path, notes: list[str]) -> Iterator[Any]:
    """Yield the records of one document, of JSON lines, or of an API's pages end to end."""
    has_more = False
    for document in _documents(path, read_whole(path, None)):
        if isinstance(document, list):
            yield from document
        elif isinstance(document, dict):
            page = document.get("testRunData")
            page = page if isinstance(page, dict) else document
            lists = [page[key] for key in _LISTS if isinstance(page.get(key), list)]
            yield from itertools.chain(*lists) if lists else [page]
            has_more = bool(lists) and _has_next_page(page)
        else:
            yield document
    if has_more:
        notes.append("The tool had more pages after this one. Give those too.")


def _has_next_page(page: dict[str, Any]) -> bool:
    meta = page["meta"] if isinstance(page.get("meta"), dict) else {}
    is_last = meta.get("page") == meta.get("totalPages")
    tokens = (page.get("next_page_token"), page.get("next_cursor"), meta.get("cursor"))
    return any(tokens) or not is_last


def _documents(path: Path, text: str) -> Iterator[Any]:
    decoder, end = json.JSONDecoder(), 0
    while start := _START.search(text, end):
        try:
            document, end = decoder.raw_decode(text, start.start())
        except RecursionError as error:
            raise _TooDeepError(path) from error
        except ValueError as error:
            raise InputError(
                f"{path}: this is not whole JSON ({error}). Give the export as the tool wrote it."
            ) from error
        yield document


def _objects(path: Path, entries: Iterable[Any]) -> Iterator[Record]:
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise InputError(
                f"{path}, entry {number}: this is not a JSON object. "
                "Give the export as the tool wrote it."
            )
        level: list[Any] = [entry]
        for _ in range(MAX_DEPTH):
            inner = (each.values() if isinstance(each, dict) else each for each in level)
            level = [each for each in itertools.chain(*inner) if isinstance(each, dict | list)]
            if not level:
                break
        else:
            raise _TooDeepError(path)
        yield number, _fields(entry)


def _fields(record: dict[str, Any]) -> dict[str, bytes]:
    texts = {
        _plain(name): value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for name, value in record.items()
        if value is not None
    }
    # JSON can escape half of a surrogate pair, which is not text.
    return {
        name: cell.encode(errors="replace")
        for name, text in texts.items()
        if (cell := text.strip())
    }
