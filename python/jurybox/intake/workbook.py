"""Excel workbooks."""

import contextlib
import itertools
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import openpyxl

from jurybox.errors import InputError, did_you_mean
from jurybox.intake.footer import without_footer
from jurybox.intake.header import HEADER_ROWS, best_header
from jurybox.intake.sheet import NumberedRow, Sheet, column_form, fitted, in_batches, is_data
from jurybox.intake.text import check_unpacked_size


def open_workbook(path: Path, expected: Sequence[str], sheet_name: str | None) -> Sheet:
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
    _, headings, header = headers[title]
    left_out: dict[int, str] = {}

    def numbered_rows() -> Iterator[NumberedRow]:
        with _opened(path) as workbook:
            for number, cells in _rows(workbook[title]):
                padded = fitted(cells, len(header))
                if number > max(headings) and all(
                    is_data(padded, row) for row in headings.values()
                ):
                    yield number, padded

    def read(positions: list[int]) -> Any:
        chunks = without_footer(numbered_rows(), left_out)
        return in_batches(itertools.chain.from_iterable(chunks), positions)

    return Sheet(path, header, read, left_out)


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
