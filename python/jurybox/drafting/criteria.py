"""Drafting `criterion` and `criteria`: each criterion is drafted alone, and what all share goes on top."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from jurybox.drafting.criteria_in_columns import drafts_by_columns
from jurybox.drafting.criteria_in_rows import criterion_column, drafts_by_rows
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.guesses import guess_study

# A criterion without labels takes these from the others, so that labels count once they come.
_INHERITED = ("gold", "raters", "judge")


def guess_criteria(judgments: pd.DataFrame, items: pd.DataFrame | None, *, is_whole: bool) -> Draft:
    """As `guess_study`, for files that may have several criteria, in rows or in columns."""
    if column := criterion_column(judgments, items):
        drafts = drafts_by_rows(judgments, items, column, is_whole=is_whole)
    else:
        drafts = drafts_by_columns(judgments, items, is_whole=is_whole)
    if len(drafts) < 2:
        return guess_study(judgments, items, is_whole=is_whole)
    merged = _merged(drafts)
    if column:
        merged.guesses["criterion"] = Guess(
            column, f"it says what was graded, so each of its {len(drafts)} values is a study"
        )
    return merged


def _merged(drafts: dict[str, Draft]) -> Draft:
    merged = Draft(pd.concat([draft.cells for draft in drafts.values()], ignore_index=True))
    own: dict[str, dict[str, Guess]] = {name: {} for name in drafts}
    for key in dict.fromkeys(key for draft in drafts.values() for key in draft.guesses):
        guesses = {
            name: draft.guesses[key] for name, draft in drafts.items() if key in draft.guesses
        }
        first, *rest = guesses.values()
        is_alike = all(
            (each.value, each.is_active) == (first.value, first.is_active) for each in rest
        )
        names = Draft(merged.cells, {key: first}).columns(key)
        # A column that is named for one criterion is not among the others' cells.
        is_inherited = key in _INHERITED and all(
            set(names) <= set(d.cells) for d in drafts.values()
        )
        if is_alike and (len(guesses) == len(drafts) or is_inherited):
            merged.guesses[key] = first
        else:
            for name, guess in guesses.items():
                own[name][key] = guess
    merged.criteria = {name: keys for name, keys in own.items() if keys}
    merged.doubts = _each_once((name, draft.doubts) for name, draft in drafts.items())
    merged.faults = _each_once((name, draft.faults) for name, draft in drafts.items())
    return merged


def _each_once(notes: Iterable[tuple[str, list[str]]]) -> list[str]:
    """Return each note once, with its criteria unless all have it."""
    by_name, names = dict(notes), defaultdict(list)
    for name, own in by_name.items():
        for note in dict.fromkeys(own):
            names[note].append(name)
    return [
        note if len(each) == len(by_name) else f"{', '.join(each)}: {note}"
        for note, each in names.items()
    ]
