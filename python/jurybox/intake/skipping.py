"""Obeying `skip_rows`, and telling when it is missing or no longer fits the file."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from jurybox.intake.footer import suspects_among
from jurybox.intake.sheet import Sheet, Suspect, row_text
from jurybox.study.keys import Study


@dataclass(frozen=True)
class RowProblem:
    rule: str
    source_file: str
    source_row: int
    example: str


def without_rows(sheet: Sheet, skip_rows: Collection[int] | None) -> Sheet:
    """Return a table that a program wrote, and so has no suspects, without these rows."""
    if not skip_rows:
        return sheet

    def read(positions: list[int]) -> Iterator[list[pa.Array]]:
        # The first column is read too, since it is what `skip_check` speaks of.
        needed = sorted({0, *positions})
        for numbers, *arrays in sheet.read(needed):
            is_skipped = pc.is_in(numbers, pa.array(skip_rows, pa.int64()))
            skipped = (array.filter(is_skipped).to_pylist() for array in (numbers, *arrays))
            sheet.left_out.update((n, row_text(cells)) for n, *cells in zip(*skipped, strict=True))
            wanted = (numbers, *(arrays[needed.index(position)] for position in positions))
            yield [array.filter(pc.invert(is_skipped)) for array in wanted]

    return replace(sheet, read=read)


def row_problems(
    study: Study, key: str, name: str, left_out: Mapping[int, str], suspects: Mapping[int, Suspect]
) -> list[RowProblem]:
    """Return what is to be said of one input's rows. `left_out` holds the text of those passed over."""
    listed = study.rows_to_skip(key, name)
    if listed is None:
        return [RowProblem("suspect_row", name, n, row.text) for n, row in sorted(suspects.items())]
    starts = tuple(f"{start.lower()}, " for start in study.skip_check)
    unexplained = {
        n: text
        for n, text in left_out.items()
        if n not in suspects and not f"{text.lower()}, ".startswith(starts)
    }
    kept = {n: row.text for n, row in suspects.items() if n not in listed}
    totals = [n for n in listed if n in suspects]
    # A total that has moved leaves its number to an item, or to no row. One that was added lies below the old.
    has_moved = unexplained or (listed and not left_out)
    unlisted = {n: text for n, text in kept.items() if has_moved or (totals and n > max(totals))}
    wrongly_listed = unexplained if unlisted or starts else {}
    # Extra headings stay under the header however the file grows.
    first_data = next(n for n in itertools.count(2) if n not in listed)
    found = {
        "stale_skip": wrongly_listed,
        "suspect_row": unlisted,
        "skipped_data": {n: text for n, text in unexplained.items() if n > first_data},
        "left_out_row": left_out,
    }
    return [
        RowProblem(rule, name, n, text)
        for rule, rows in found.items()
        for n, text in sorted(rows.items())
    ]


def seed_problems(study: Study, rows: list[dict[str, Any]]) -> list[RowProblem]:
    """Check the rows of `stg_seed_rows` as those of files are."""
    problems = []
    place = itemgetter("study_key", "source_name")
    ordered = sorted(rows, key=lambda row: (place(row), row["source_row"]))
    for (key, name), group in itertools.groupby(ordered, place):
        numbered = [(row["source_row"], row["cells"]) for row in group]
        listed = study.rows_to_skip(key, name) or []
        left_out = {n: row_text(cells) for n, cells in numbered if n in listed}
        suspects = suspects_among(row for row in numbered if row_text(row[1]))
        problems += row_problems(study, key, name, left_out, suspects)
    return problems
