"""Drafting `where` and `failed_when` from columns that say which rows count."""

from dataclasses import dataclass, replace

import duckdb
import pandas as pd

from jurybox.drafting.columns import is_constant_within, labels_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.latest import guess_retries
from jurybox.drafting.names import named_like, words_of
from jurybox.sql import macros

_MOST_VALUES = 8
_ERROR_TEXT = r"(?i)time.?d?.?out|rate.?limit|exception|pars|refus|\b[45]\d\d\b"


@dataclass(frozen=True)
class Mark:
    """A column of the macro `mark_kind`, and its values that mark a row."""

    name: str
    kind: str
    values: list[str]


def find_marks(cells: pd.DataFrame) -> list[Mark]:
    sql, marks = macros(), []
    graded = {words_of(name)[-1] for name in named_like("likely gold", cells)}
    with duckdb.connect() as connection:
        kinds = connection.execute(
            f"select name, {sql.mark_kind('name')} as kind from unnest(?::varchar[]) as names (name) "
            "where kind is not null",
            [list(cells)],
        ).fetchall()
        for name, kind in kinds:
            marked = connection.execute(
                f"select cell from unnest($1::varchar[]) as cells (cell) where {sql.is_marked('$2', 'cell')}",
                [sorted(cells[name].dropna().unique()), kind],
            ).fetchall()
            # Beside `human_valid`, `valid` is what was graded.
            is_graded = kind not in ("finish", "error") and words_of(name)[-1] in graded
            if not is_graded and (marked or kind != "status"):
                marks.append(Mark(name, kind, [value for (value,) in marked]))
    return marks


def marks_calls(draft: Draft, mark: Mark) -> bool:
    """Tell a mark of the judges' calls from a column about the item or the answer. `draft` has every row."""
    is_a_judges = macros().judges_marked_by(mark.name, draft.columns("judge_columns"))
    is_sure = bool(is_a_judges) or not mark.kind.startswith("maybe")
    if mark.kind == "withdrawn" or not mark.values:
        return is_sure
    if _is_about_the_item(draft, mark) or _is_a_distance(draft, mark):
        return False
    if is_sure:
        return True
    rows = draft.cells[draft.cells[mark.name].isin(mark.values)]
    if rows[mark.name].str.contains(_ERROR_TEXT).mean() > 0.5:
        return True
    # A failed call leaves a blank or a default, which has nothing to do with gold.
    answers, golds = draft.columns("label"), draft.columns("gold")
    if (
        not answers
        or answers == [mark.name]
        or (given := labels_in(rows[answers[0]])).nunique() > 1
    ):
        return False
    return given.empty or bool(
        golds and (given == labels_in(rows[golds[0]]).reindex(given.index)).mean() < 0.6
    )


def _is_about_the_item(draft: Draft, mark: Mark) -> bool:
    """All of an item's judges do not fail together, item after item."""
    item = draft.columns("item")
    cells = draft.cells.assign(**{mark.name: draft.cells[mark.name].isin(mark.values)})
    n_shared = (cells[cells[mark.name]].groupby(item).size() > 1).sum()
    is_shared = n_shared >= 3 and is_constant_within(cells, mark.name, item)
    return mark.name in draft.columns("gold") or bool(is_shared)


def _is_a_distance(draft: Draft, mark: Mark) -> bool:
    """An `error` may say how far the answer is from gold, or that it differs."""
    answers, golds, cells = draft.columns("label"), draft.columns("gold"), draft.cells
    errors = pd.to_numeric(
        cells[mark.name].str.lower().replace({"true": "1", "false": "0"}), errors="coerce"
    )
    if not (answers and golds and mark.kind.endswith("error")) or errors.isna().all():
        return False
    given, right = labels_in(cells[answers[0]]).align(labels_in(cells[golds[0]]), join="inner")
    return given.nunique() > 1 and bool(((given != right) == (errors[given.index] != 0)).all())


def explain_unused(draft: Draft, marks: list[Mark]) -> None:
    """Settle for the build the marks that are plainly something else, and say which are left open."""
    for mark in marks:
        if not mark.values or mark.name not in draft.unused():
            continue
        if _is_about_the_item(draft, mark) or _is_a_distance(draft, mark):
            reason = "an empty list says that the column marks no failed call"
            old = draft.guesses.get("failed_when", Guess({}, reason))
            assert isinstance(old.value, dict)
            draft.guesses["failed_when"] = replace(old, value=old.value | {mark.name: []})
        else:
            draft.doubts.append(
                f"{mark.name} may mark failed calls. If it does, add "
                f"`failed_when: {{{mark.name}: {mark.values[0][:40]}}}`, and if not, list it there with []."
            )


def unmarked(cells: pd.DataFrame, marks: list[Mark]) -> pd.DataFrame:
    """Return the rows that nothing marks, without the marks' columns."""
    is_marked = cells.isin({mark.name: mark.values for mark in marks}).any(axis=1)
    return cells[~is_marked].drop(columns=[mark.name for mark in marks])


def guess_marks(draft: Draft, cells: pd.DataFrame, marks: list[Mark]) -> None:
    """`draft` was made from the `unmarked` ones of these `cells`."""
    where, failed_when = dict[str, list[str]](), dict[str, list[str]]()
    for mark in marks:
        column = cells[mark.name]
        others = sorted(set(column.dropna()) - set(mark.values))
        lone = _without_replacement(draft, cells, mark)
        if mark.kind == "withdrawn" or (mark.kind == "valid" and mark.values and lone.empty):
            where[mark.name] = others + [""] * bool(column.isna().any())
        elif mark.kind == "valid" and _are_overruled(draft, lone):
            failed_when[mark.name] = []
            draft.doubts.append(
                f"The judges' rows that {mark.name} marks seem to be those that a person overruled, "
                "so they count. Leaving them out would hide the judges' errors."
            )
        elif mark.kind == "finish":
            usual = "max_tokens" if "stop" in mark.name.lower() else "length"
            failed_when[mark.name] = list(
                {text.lower(): text for text in (usual, *mark.values)}.values()
            )
        elif not others and (mark.kind.endswith("error") or len(mark.values) > _MOST_VALUES):
            failed_when[mark.name] = ["*"]
        else:
            failed_when[mark.name] = mark.values or _opposites(others)
    if where:
        draft.guesses["where"] = Guess(where, "the other rows were withdrawn or replaced")
    if not failed_when:
        return
    guess_retries(draft, unmarked(cells, [mark for mark in marks if mark.name in where]))
    is_failed = cells.isin({mark.name: mark.values for mark in marks if mark.name in failed_when})
    n_failed = int(is_failed.any(axis=1).sum())
    reason = f"such a call gave no answer, whatever its cell holds; {n_failed:,} rows are marked"
    judges = draft.columns("judge_columns")
    if judges and not all(macros().judges_marked_by(name, judges) for name in failed_when):
        reason += ", and a column that is named for no judge fails them all; check this one"
    draft.guesses["failed_when"] = Guess(failed_when, reason)


def _opposites(flags: list[str]) -> list[str]:
    """Return how a flag that is never set in the file would be set in a batch."""
    found = {"false": "true", "no": "yes", "0": "1"}
    found |= {other: flag for flag, other in found.items()}
    return [found[flag] for flag in sorted(set(map(str.lower, flags))) if flag in found]


def _without_replacement(draft: Draft, cells: pd.DataFrame, mark: Mark) -> pd.DataFrame:
    """Return the judges' marked rows that no other stands in for. Leaving those out would flatter a judge."""
    is_marked = cells[mark.name].isin(mark.values)
    groups = (~is_marked).groupby([cells[name] for name in draft.answer_keys(cells)], dropna=False)
    is_lone = is_marked & ~groups.transform("any")
    if draft.ratings is not None:
        (name,) = draft.columns("raters")
        is_lone &= cells[name].isin(draft.cells[name].unique())
    return cells[is_lone]


def _are_overruled(draft: Draft, rows: pd.DataFrame) -> bool:
    """Tell whether each of these rows has an answer, and a person has given its item another."""
    if draft.ratings is None or rows.empty:
        return False
    item, (label,) = draft.columns("item"), draft.columns("label")
    item = [name for name in item if name in rows]
    both = rows[[*item, label]].merge(draft.ratings[[*item, label]], on=item, how="left")
    own, theirs = (both[f"{label}_{side}"].str.lower() for side in "xy")
    is_answer = own.isin(draft.cells[label].str.lower().dropna())
    return bool((is_answer & theirs.notna() & (own != theirs)).mean() > 0.9)
