"""Recognising rows that each name their own two systems."""

import itertools
from dataclasses import dataclass

import pandas as pd

from jurybox.drafting.columns import labels_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.names import SIDE_WORDS, is_named, is_system, named_like, words_of
from jurybox.drafting.pairs import sides_in
from jurybox.sql import macros
from jurybox.stats.corrected import FEWEST_CLUSTERS
from jurybox.study import words
from jurybox.study.respelling import NUMBER

_CONTESTANTS = {"player", "contestant", "competitor", "bot", "assistant", "engine", "variant"}
_PROMPTS = {"prompt", "question", "query", "instruction", "task", "problem", "input", "qid"}
_KINDS = {
    "type",
    "kind",
    "category",
    "topic",
    "language",
    "length",
    "tokens",
    "template",
    "version",
}
_FEWEST_BATTLES = 10


@dataclass(frozen=True)
class Contest:
    """`is_settled` is false if either of `sides` could be the first system's win."""

    columns: tuple[str, str]
    sides: list[str]
    is_settled: bool

    def turned(self, cells: pd.DataFrame) -> pd.DataFrame:
        """Return the cells as if each pair had been shown in alphabetical order, with its real `(order)`."""
        if not set(self.columns) <= set(cells):
            return cells
        first, second = (cells[name].str.lower() for name in self.columns)
        is_turned, turned = first.fillna("") > second.fillna(""), cells.copy()
        # A build reads a system's name in any letter case, so each gets its commonest spelling.
        spellings = cells[list(self.columns)].stack().value_counts(ascending=True).index
        usual = {spelling.lower(): spelling for spelling in spellings}
        turned[self.columns[0]], turned[self.columns[1]] = first.map(usual), second.map(usual)
        forms = labels_in(pd.Series(self.sides))
        for name in cells.columns.drop(list(self.columns)):
            labels = labels_in(cells[name]).reindex(cells.index)
            if labels.isin(forms).any() and not _holds_verdicts(cells[name], name):
                continue
            for place, system in enumerate((first, second)):
                is_side = (labels == forms[place]) | (labels == system)
                turned.loc[is_side & ~is_turned, name] = self.sides[place]
                turned.loc[is_side & is_turned, name] = self.sides[1 - place]
        for twins in _twins(list(cells)):
            given = turned if twins == self.columns else cells
            turned.loc[is_turned, list(twins)] = given.loc[is_turned, list(twins[::-1])].to_numpy()
        return turned.assign(**{"(order)": is_turned.map({True: "swapped", False: "original"})})

    def write(self, draft: Draft) -> None:
        reason = "each row names its own two systems, so one pair in either position is one item"
        draft.guesses["contestants"] = Guess(list(self.columns), reason)
        draft.guesses["sides"] = Guess(
            self.sides, "the labels for a win by the first and by the second", self.is_settled
        )
        if not self.is_settled:
            first, second = self.columns
            draft.faults.append(
                f"The labels are numbers that do not say who won, and a wrong guess would reverse the "
                f"ranking. Set `sides` to the label for a win by {first} and then that for {second}."
            )


def find_contest(cells: pd.DataFrame, items: pd.DataFrame | None) -> Contest | None:
    for columns in _twins(list(cells)):
        # What an items file says of a slot cannot be turned unless it names the systems too.
        if (
            items is not None
            and not set(columns) <= set(items)
            and (named_like("gold", items) or _twins(list(items)))
        ):
            continue
        first, second = (cells[name].str.lower() for name in columns)
        stem = " ".join(word for word in words_of(columns[0]) if word not in SIDE_WORDS)
        # Two judges' columns would often agree.
        is_mixed = first.isin(second.dropna()).any() and (first == second).mean() < 0.1
        if not (is_mixed and (is_system(stem) or stem in _CONTESTANTS or _hold_names(first, stem))):
            continue
        if contest := _contest(cells, columns):
            return contest
    return None


def _contest(cells: pd.DataFrame, columns: tuple[str, str]) -> Contest | None:
    """Take the labels for the two wins from the column that is likeliest to hold verdicts.

    Judges such as j1 and j2, or prompts A and B, look like sides too.
    """
    first, second = (cells[name].str.lower() for name in columns)
    own_words = SIDE_WORDS | {word for name in columns for word in words_of(name)}
    found = []
    for name in cells.columns.drop(list(columns)):
        labels = cells[name].str.lower()
        if ((labels == first) | (labels == second)).mean() > 0.5:
            sides = list(columns)
        else:
            sides = sides_in(cells[name], None) if _holds_verdicts(cells[name], name) else []
            if not sides or not all(SIDE_WORDS & set(words_of(side)) for side in sides):
                continue
        is_plain = all(own_words.issuperset(words_of(side)) for side in sides)
        has_ties = labels.isin(words.TIES).any()
        contest = Contest(columns, sides, _is_settled(sides, cells[name], columns))
        found.append(((_is_named_for_verdicts(name), has_ties, is_plain), contest))
    return max(found, key=lambda each: each[0])[1] if found else None


def _is_settled(sides: list[str], column: pd.Series, columns: tuple[str, str]) -> bool:
    """A 1 may be a point for the first system, or the second's place counted from 0."""
    forms = labels_in(pd.Series(sides)).tolist()
    if not all(map(NUMBER.fullmatch, forms)):
        return True
    if all(form in words_of(name) for form, name in zip(forms, columns, strict=True)):
        return True
    counts = labels_in(column).value_counts()
    return forms == ["1", "2"] and bool(counts.get("0", 0) < counts[forms].min())


def _is_named_for_verdicts(name: str) -> bool:
    return is_named("label", name) or is_named("gold", name)


def _hold_names(column: pd.Series, stem: str) -> bool:
    """Tell whether bare columns such as `left` and `right` name systems, rather than hold the texts compared."""
    values = pd.Series(column.dropna().unique())
    is_recurring = len(values) <= len(column) / _FEWEST_BATTLES
    return not stem and is_recurring and bool(values.str.len().max() <= 80)


def guess_prompt(draft: Draft) -> None:
    """Take as the cluster what the systems answered, however few values it has. A rating rests on those."""
    if not (pair := draft.columns("contestants")) or "cluster" in draft.guesses:
        return
    battles = draft.cells.drop_duplicates(draft.columns("item"))
    for name in draft.unused():
        if (
            _PROMPTS & set(words_of(name))
            and not _KINDS & set(words_of(name))
            and battles[name].notna().all()
            and FEWEST_CLUSTERS <= battles[name].nunique() < len(battles)
            and draft.describes_item(name)
            and len(battles[[name, *pair]].drop_duplicates()) > battles[name].nunique()
        ):
            draft.take("cluster", [name], f"the battles on one {name} belong together")
            return


def _holds_verdicts(column: pd.Series, name: str) -> bool:
    """The 1 and 2 of a column such as `turn` are no sides."""
    is_digit = column.dropna().str.fullmatch(r"[-\d.]+")
    return _is_named_for_verdicts(name) or not is_digit.any()


def _twins(names: list[str]) -> list[tuple[str, str]]:
    """Return the pairs of names that differ as `answer_a` and `answer_b` do, unless they name raters."""
    marks, found = macros().side_marks().split(), []
    first_and_second = set(zip(marks[::2], marks[1::2], strict=True))
    for one, other in itertools.permutations(names[:200], 2):
        paired = itertools.zip_longest(words_of(one), words_of(other))
        differing = [pair for pair in paired if pair[0] != pair[1]]
        is_rater = is_named("person", one) or is_named("rater", one)
        if len(differing) == 1 and differing[0] in first_and_second and not is_rater:
            found.append((one, other))
    return found
