"""Finding the column that says what each row grades, and drafting each of its values alone."""

import itertools

import duckdb
import pandas as pd

from jurybox.drafting.draft import Draft
from jurybox.drafting.guesses import guess_study
from jurybox.drafting.names import CRITERIA, is_named, is_person, named_like, words_of
from jurybox.intake.sheet import column_form
from jurybox.sql import macros
from jurybox.study.limits import MAX_CRITERIA

# With fewer rows, a value is one item's rubric, and no study.
_FEWEST_ROWS = 10


def criterion_column(judgments: pd.DataFrame, items: pd.DataFrame | None) -> str | None:
    for cells in (judgments, *([] if items is None else [items])):
        query = f"from unnest(?::varchar[]) as names (name) where {macros().names_criteria('name')}"
        with duckdb.connect() as connection:
            named = [name for (name,) in connection.execute(query, [list(cells)]).fetchall()]
        # Some tools call the column just `name` or `key`.
        plain = [name for name in cells if words_of(name)[-1:] in (["name"], ["key"])]
        for name in (*named, *plain):
            counts = cells[name].str.lower().value_counts()
            if not 1 < len(counts) <= MAX_CRITERIA or counts.median() < _FEWEST_ROWS:
                continue
            # Values such as gpt_judge, or tone_small and tone_large, name judges.
            topics = {frozenset(words_of(value)) & CRITERIA for value in counts.index} - {
                frozenset()
            }
            are_judges = all(is_named("model", value) for value in counts.index)
            if 2 * len(topics) > len(counts) or (
                not are_judges and (name in named or _has_people_and_models(cells, name))
            ):
                return str(name)
    return None


def _has_people_and_models(cells: pd.DataFrame, name: str) -> bool:
    """Whether a bare `name` has values with rows of both kinds, as no judge's name does."""
    for kind in named_like("kind", cells) if len(words_of(name)) == 1 else []:
        people = [
            v for v in cells[kind].dropna().unique()[:20] if is_person(v) or is_named("manual", v)
        ]
        if people:
            return bool((cells[kind].isin(people).groupby(cells[name]).nunique() == 2).any())
    return False


def drafts_by_rows(
    judgments: pd.DataFrame, items: pd.DataFrame | None, column: str, *, is_whole: bool
) -> dict[str, Draft]:
    """Return each criterion's draft, or none if the values are only ways to answer one question."""
    source = judgments if column in judgments or items is None else items
    names = [str(each.mode()[0]) for _, each in source[column].groupby(source[column].str.lower())]

    def own(cells: pd.DataFrame, criterion: str) -> pd.DataFrame:
        if found := [name for name in cells if column_form(name) == column_form(column)]:
            cells = cells[cells[found[0]].str.lower() == criterion.lower()].drop(columns=found)
        return cells[[name for name in cells if _owner(name, names) in (None, criterion)]]

    drafts = {}
    for criterion in names:
        judged, listed = own(judgments, criterion), None if items is None else own(items, criterion)
        if listed is not None and source is items and (key := [n for n in judged if n in listed]):
            judged = judged.merge(listed[key].drop_duplicates())
        if len(judged):
            drafts[criterion] = guess_study(
                judged.reset_index(drop=True), listed, is_whole=is_whole
            )
    has_answers = any(each.answer_columns() or each.columns("correct") for each in drafts.values())
    return drafts if has_answers and not _share_one_gold(list(drafts.values())) else {}


def _owner(column: str, criteria: list[str]) -> str | None:
    """Return the criterion that a column of gold, such as human_tone, is named for."""
    if not (is_person(column) or is_named("likely gold", column)):
        return None
    fitting = [name for name in criteria if set() < set(words_of(name)) < set(words_of(column))]
    return max(fitting, key=len, default=None)


def _share_one_gold(drafts: list[Draft]) -> bool:
    """Whether every value has the same gold for the same items, with no judges of its own."""
    golds = [
        draft.cells[[*draft.columns("item"), *draft.columns("gold")]].dropna().drop_duplicates()
        for draft in drafts
        if draft.columns("gold") and not (draft.columns("judge") or draft.columns("judge_columns"))
    ]
    return len(golds) == len(drafts) and all(
        list(one) == list(other) and len(one.merge(other)) == len(one) == len(other)
        for one, other in itertools.pairwise(golds)
    )
