"""Drafting `skip_rows`. A row that could be an item is kept."""

from collections.abc import Mapping

from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.table import Table


def guess_skip_rows(draft: Draft, tables: Mapping[str, Table]) -> None:
    """`tables` are by the names that `skip_rows` would call them. Without a suspect no key is needed."""
    doubted = {place: table for place, table in tables.items() if table.suspects}
    starts = []
    for place, table in doubted.items():
        for number, row in sorted(table.suspects.items()):
            if number in table.skipped:
                starts.append(row.text.split(", ")[0])
            else:
                draft.doubts.append(
                    f"Row {number} of {place} ({row.text[:60]}) is kept as an item. "
                    "If it is a total or a note, add it to `skip_rows`."
                )
    rows = {place: list(map(str, table.skipped)) for place, table in doubted.items()}
    if starts:
        value = rows["judgments"] if list(rows) == ["judgments"] else rows
        draft.guesses["skip_rows"] = Guess(
            value, "these rows look like totals, notes or more headings"
        )
        draft.guesses["skip_check"] = Guess(
            list(dict.fromkeys(starts)), "how those rows start, so that a build stops if they move"
        )
    elif doubted:
        draft.guesses["skip_rows"] = Guess([], "every row could be data")
