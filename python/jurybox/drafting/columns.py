"""What a column's values are like."""

import re
import unicodedata

import pandas as pd

from jurybox.study import words

RIGHT_OR_WRONG = {"0", "1", "true", "false", "yes", "no", "correct", "incorrect", "right", "wrong"}
MAX_LEVELS = 50
_WHOLE = re.compile(r"^(-?\d+)[.,]0+$")
_SYNONYMS = {"true": "yes", "false": "no"}


def labels_in(column: pd.Series) -> pd.Series:
    """Return the cells that hold an answer, near enough to how a build compares them for a guess."""
    filled = column.dropna()
    return filled.map({text: _form(text) for text in filled.unique()}).dropna().astype(object)


def _form(text: str) -> str | None:
    form = _WHOLE.sub(r"\1", unicodedata.normalize("NFC", text).lower())
    if form in words.MISSING or form.startswith("(failed: "):
        return None
    if form in words.TIES:
        return "tie"
    if (parts := words.numbered(form)) and words.is_step(parts[1]):
        return parts[0]
    if form.startswith("[") and form.endswith("]"):
        return f"[{','.join(sorted(map(str.strip, form[1:-1].split(','))))}]"
    return _SYNONYMS.get(form, form)


def numbers_in(column: pd.Series) -> pd.Series:
    """Return the column's numbers, or none of them unless it is a column of numbers."""
    labels = labels_in(column)
    numbers = pd.to_numeric(labels.str.replace(",", "."), errors="coerce").dropna().astype(float)
    return numbers if len(numbers) > 0.8 * len(labels) else numbers[:0]


def share_among(column: pd.Series, other: pd.Series) -> float:
    """Return the share of a column's labels that the other column also uses."""
    labels = labels_in(column)
    is_used = labels.isin(set(labels_in(other)))
    # Agree is 4 - Agree.
    is_used |= _steps(column[labels.index]).isin(set(_steps(other).dropna()))
    return float(is_used.mean()) if len(labels) else 0.0


def _steps(column: pd.Series) -> pd.Series:
    """Return the rating word of each cell that has one."""
    texts = column.dropna().unique()[:MAX_LEVELS]
    found = {text: (words.numbered(text) or ("", text))[1].lower() for text in texts}
    return column.map({text: word for text, word in found.items() if words.is_step(word)})


def beats_chance(column: pd.Series, gold: pd.Series) -> bool:
    """Tell whether a column agrees with gold as even a weak judge would: Cohen's kappa over .15.

    Scores on a long scale seldom match exactly, so there it is enough to rise with gold.
    """
    given, right = labels_in(column).align(labels_in(gold), join="inner")
    if given.empty:
        return False
    chance = (given.value_counts(normalize=True) * right.value_counts(normalize=True)).sum()
    is_over = (given == right).mean() - chance > 0.15 * (1 - chance)
    return bool(is_over) or _rises_with(numbers_in(given), numbers_in(right))


def _rises_with(scores: pd.Series, golds: pd.Series) -> bool:
    """Tell whether scores span gold's scale and rise with it, however harsh they are."""
    if scores.empty or (golds.nunique() <= 7 and not (scores % 1).any()):
        return False
    span = golds.max() - golds.min()
    is_inside = scores.between(golds.min() - span / 2, golds.max() + span / 2)
    scores, golds = scores[is_inside].align(golds, join="inner")
    if is_inside.mean() < 0.9 or scores.max() - scores.min() < span / 3 or golds.nunique() < 3:
        return False
    return bool(scores.corr(golds) > max(0.2, 3 / len(scores) ** 0.5))


def is_a_scale(column: pd.Series) -> bool:
    labels = labels_in(column)
    return labels.nunique() <= min(MAX_LEVELS, len(labels) / 2) or not numbers_in(labels).empty


def has_fractions(column: pd.Series) -> bool:
    numbers = pd.to_numeric(column.dropna().str.replace(",", "."), errors="coerce")
    return bool(numbers.notna().mean() > 0.95 and (numbers.dropna() % 1 != 0).any())


def is_constant_within(cells: pd.DataFrame, name: str, keys: list[str]) -> bool:
    if name in keys:
        return True
    return not cells[[*keys, name]].dropna().drop_duplicates().duplicated(keys).any()


def conflicts(cells: pd.DataFrame, name: str, keys: list[str]) -> pd.DataFrame:
    """Return each value of `keys` that has more than one label in the column `name`."""
    pairs = cells[keys].copy()
    pairs[name] = labels_in(cells[name])
    pairs = pairs.dropna().drop_duplicates()
    return pairs.loc[pairs.duplicated(keys), keys].drop_duplicates()
