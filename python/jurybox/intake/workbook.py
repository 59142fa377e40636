"""Excel workbooks."""

import contextlib
import itertools
import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import openpyxl
import pyarrow as pa

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.data_rows import DataRows
from jurybox.intake.header import HEADER_ROWS, best_header
from jurybox.intake.sheet import Sheet, column_form, fitted, in_batches
from jurybox.intake.text import check_unpacked_size


def open_workbook(
    path: Path, expected: Sequence[str], sheet_name: str | None, skip_rows: Collection[int]
) -> Sheet:
    """Open the named sheet, or else the one whose header best shows `expected`."""
    with _opened(path) as workbook:
        titles = [sheet.title for sheet in workbook.worksheets]
        headers = {
            title: best_header(_evened(opening), expected)
            for title in titles
            if column_form(title) == column_form(sheet_name or title)
            and (opening := dict(itertools.islice(_rows(workbook[title]), HEADER_ROWS)))
        }
    if not headers:
        which = (
            f"called `{sheet_name}` with rows.{did_you_mean(sheet_name, titles)}"
            if sheet_name
            else "with rows."
        )
        raise InputError(f"{path}: there is no sheet {which}")
    # A sheet of prose has no header's shape, so it is no rival even when no names are expected.
    fits = {title: header.score[:2] for title, header in headers.items()}
    title, *rivals = (title for title, fit in fits.items() if fit == max(fits.values()))
    if rivals:
        raise InputError(
            f"{path}: the sheets {', '.join([title, *rivals])} could each be the table. Name one with "
            "--sheet or the study's `sheet` key (for items, --items-sheet or `items_sheet`), or "
            "save it as a file of its own."
        )
    names, data = headers[title].names, DataRows(headers[title], skip_rows)

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        with _opened(path) as workbook:
            rows = ((n, fitted(cells, len(names))) for n, cells in _rows(workbook[title]))
            yield from in_batches(data.among(rows), positions)
        data.finish()

    return Sheet(path, names, read, data.left_out, data.suspects)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        check_unpacked_size(path)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        with contextlib.closing(workbook):
            yield workbook
    except InputError:
        raise
    except Exception as error:  # openpyxl raises all kinds on a damaged file.
        raise InputError(
            f"{path}: cannot be read as a workbook ({error}). Save it again as .xlsx."
        ) from error


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs record the wrong extent, which would cut the table short.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(value is not None for value in values):
            yield number, [_text(value) for value in values]


def _evened(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    width = max(map(len, rows.values()))
    return {number: fitted(cells, width) for number, cells in rows.items()}


def _text(value: object) -> str:
    if isinstance(value, float):
        # The 15 digits that the spreadsheet itself shows.
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return "" if value is None else str(value)
