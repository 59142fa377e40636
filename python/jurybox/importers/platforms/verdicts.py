"""Answers with two values, which judges and people may spell differently."""

import re

import pandas as pd

from jurybox.study import words

# These say whether the criterion holds. Words such as pass and fail say whether that is good.
_TRUTHS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0"), False
)
_STEMS = {"passed": "pass", "failed": "fail"}
_FAULT = re.compile(
    r"hallucinat|toxic|bias|harm(?!less)|unsafe|violat|leak|misuse|error|refus|jailbr|inject|spam|pii"
    r"|offens|abus|malicious|contradict|incorrect|irrelevan|fail|wrong|flag|frustrat",
    re.IGNORECASE,
)


def is_high(label: str) -> bool | None:
    """Return which of two opposites `label` is, or None if it is neither.

    >>> [is_high(label) for label in ("Yes", "passed", "not relevant", "mostly correct")]
    [True, True, False, None]
    """
    form = _STEMS.get(label.lower(), label.lower())
    if form in _TRUTHS:
        return _TRUTHS[form]
    for pole, side in (("pass", True), ("fail", False)):
        if words.rungs([form, "undecided"]) == words.rungs([pole, "undecided"]):
            return side
    return None


def sides_of(labels: pd.Series) -> pd.Series:
    """Return 1 for each high label, 0 for each low one, and NaN for the rest."""
    return labels.map({label: is_high(label) for label in labels.dropna().unique()}).astype(float)


def is_two_valued(labels: pd.Series, *, allows_strays: bool) -> bool:
    """Tell whether one judge or person uses one word for each side. A stray is another word."""
    sides = sides_of(labels)
    forms = labels.str.lower().replace(_STEMS)
    n_words = forms.mask(forms.isin(_TRUTHS), "true").groupby(sides).nunique()
    strays = labels[sides.isna()]
    has_numbers = pd.to_numeric(strays, errors="coerce").notna().any()
    may_stray = allows_strays and len(n_words) == 2 and not has_numbers
    return bool((n_words == 1).all() and (strays.empty or may_stray))


def doubt_about_sides(rows: pd.DataFrame) -> str | None:
    """Return why a yes may not be a pass here. `rows` have a `side`, and their labels as given."""
    rows = rows.dropna(subset="side")
    is_truth = rows["label"].str.lower().isin(_TRUTHS) | (
        pd.to_numeric(rows["label"], errors="coerce").notna()
    )
    if is_truth.nunique() < 2:
        return None
    if _FAULT.search(rows["criterion"].iloc[0]):
        return "the criterion names a fault, so a yes or a high score may mean a fail"
    if are_opposed(rows, "side"):
        return "they mostly disagree if a yes or a high score is taken as a pass"
    return None


def are_opposed(rows: pd.DataFrame, column: str) -> bool:
    """Tell whether judges and people go against each other in a column of numbers."""
    means = rows.pivot_table(column, "item", "kind").dropna()
    if means.shape[1] < 2 or means.empty:
        return False
    judges, people = means["judge"], means["human"]
    if judges.nunique() == 1 or people.nunique() == 1:
        return bool((judges - people).abs().mean() > 0.5)
    return bool(judges.cov(people) < 0)


def spellings(labels: pd.Series) -> list[str]:
    """Return a low word and a high one: the commonest in `labels` or, for an unused side, a usual one."""
    sides = sides_of(labels)
    found = [labels[sides == side].str.lower().mode() for side in (0, 1)]
    used = [each[0] for each in found if len(each)]
    if len(used) == 2:
        return used
    usual = (["fail", "pass"], ["false", "true"], ["no", "yes"], ["0", "1"])
    others = [f"not {used[0]}", used[0]] if is_high(used[0]) else [used[0], f"not {used[0]}"]
    return next((pair for pair in usual if used[0] in pair), others)
