"""Finding the pattern that reads an answer out of a judge's raw text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import duckdb
import pandas as pd

from jurybox.drafting.columns import MAX_LEVELS, labels_in, numbers_in

_MAX_TEXTS = 3_000
_NUMBER = r"-?\d+(?:[.,]\d+)?"
_OUT_OF = r"(?:\s*(?:/|out of)\s*\d+)?"
_KEYS = ("verdict", "score", "rating", "grade", "label", "judge?ment", "decision", "winner")
_WEAK_KEYS = ("answer", "result", "choice")
# A loose pattern also finds labels in refusals and cut-off text, so it must read this much more.
_LOOSE_MARGIN = 0.05


@dataclass(frozen=True)
class Extraction:
    """A pattern, and the share of the answers that are readable without it and with it."""

    pattern: str
    share_before: float
    share_after: float


def best_extraction(answers: pd.Series, gold: pd.Series | None) -> Extraction | None:
    """Return the pattern that makes most answers readable, if any helps.

    Only gold's set of labels is used, never which item has which, so accuracy plays no part.
    """
    texts = answers.dropna().reset_index(drop=True).astype(object)
    texts = texts.sample(min(len(texts), _MAX_TEXTS), random_state=0)
    labels = set() if gold is None else set(labels_in(gold))
    numbers = pd.Series(dtype=float) if gold is None else numbers_in(gold)

    def readable(cells: pd.Series) -> pd.Series:
        forms = labels_in(cells)
        if not labels:
            return forms[forms.str.fullmatch(rf"{_NUMBER}|[^\W_]+").astype(bool)]
        values = pd.to_numeric(forms.where(forms.str.fullmatch(_NUMBER)), errors="coerce")
        return forms[forms.isin(labels) | values.between(numbers.min(), numbers.max())]

    best, read = None, (bare := readable(texts))
    # Plain numbers hold nothing to extract, even where they are off the scale.
    if labels_in(texts).drop(bare.index).str.fullmatch(_NUMBER).all():
        return None
    with duckdb.connect() as connection:
        for pattern, is_loose in _candidates(labels, is_numeric=not numbers.empty):
            if (cells := _extracted(connection, texts, pattern)).equals(texts):
                continue
            found = readable(cells)
            if len(found) <= len(read) + is_loose * _LOOSE_MARGIN * len(texts):
                continue
            # A pattern that reads more, but reads the same texts otherwise, has found other words.
            old, new = read.align(found, join="inner")
            if (old != new).sum() <= 0.02 * len(old) or len(found) > 2 * len(read):
                best, read = pattern, found
    return Extraction(best, len(bare) / len(texts), len(read) / len(texts)) if best else None


def extracted(answers: pd.Series, pattern: str) -> pd.Series:
    """Return the last match's first group in each cell, or else the cell."""
    with duckdb.connect() as connection:
        return _extracted(connection, answers, pattern)


def as_read(answers: pd.Series, gold: pd.Series | None) -> pd.Series:
    """Return a column's answers after the pattern that suits it best."""
    found = best_extraction(answers, gold)
    return extracted(answers, found.pattern) if found else answers


def _extracted(
    connection: duckdb.DuckDBPyConnection, answers: pd.Series, pattern: str
) -> pd.Series:
    connection.register("texts", pd.DataFrame({"text": answers.dropna().unique()}, dtype=object))
    rows = connection.execute(
        "select text, coalesce(trim(regexp_extract_all(text, ?, 1)[-1]), text) from texts",
        [pattern],
    ).fetchall()
    return answers.map(dict(rows)).astype(object)


def _candidates(labels: set[str], *, is_numeric: bool) -> Iterator[tuple[str, bool]]:
    """Yield patterns, the strictest first, and whether each is loose."""
    yield r"\[\[([^\]]+)\]\]", False
    yield r"<(?:answer|verdict|score|rating|label)>([^<]+)</", False
    yield r"\\boxed\{([^}]+)\}", False
    if is_numeric:
        values = [f"({_NUMBER}){_OUT_OF}"]
    elif not labels:
        values = [f"({_NUMBER}){_OUT_OF}", r"(\pL+)"]
    else:
        values = [_one_of(labels)] if len(labels) <= MAX_LEVELS else []
    # Without gold any word could be the answer, so only a colon or the like marks one.
    gap = r"(?:\s*\([^)]*\))?" + (r"(?: is| of)?\W+?" if labels else r"\W*[:=]\W*?")
    marked = rf"\[\[|\*\*|(?i:{'|'.join(_KEYS + _WEAK_KEYS)}){gap}"
    for value in values:
        for key in _KEYS + _WEAK_KEYS:
            yield rf'"(?i:{key})"\s*:\s*"?{value}', False
        for key in _KEYS + _WEAK_KEYS:
            yield rf"(?i:{key}){gap}{value}", False
        yield rf"\*\*{value}\.?\*\*", False
        yield rf"^\W*?{value}\W*$", False
        if labels or _NUMBER in value:
            yield rf"(?:{marked}){value}", False
            yield rf"(?:^\W*?|{marked}){value}", True
        if labels:
            yield value, True


def _one_of(labels: set[str]) -> str:
    """Return a group that matches any label as a whole word, with a `not` that would reverse it."""
    labels = labels | {word for word, same in (("true", "yes"), ("false", "no")) if same in labels}
    # As letters, the labels must not match the article `a`.
    are_letters = all(len(label) == 1 for label in labels)
    words = "|".join(
        re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", label.upper() if are_letters else label)
        for label in sorted(labels, key=lambda label: (-len(label), label))
    )
    group = f"({words})" if are_letters else f"((?i:(?:not )?(?:{words})))"
    # RE2 knows the edges of ASCII words only.
    has_edges = all(re.fullmatch(r"\w(.*\w)?", label, re.ASCII) for label in labels)
    return rf"\b{group}\b" if has_edges else group
