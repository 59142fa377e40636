"""Finding the field and the patterns that read an answer out of a judge's raw text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import duckdb
import pandas as pd
import pyarrow as pa

from jurybox.drafting.columns import MAX_LEVELS, labels_in, numbers_in
from jurybox.drafting.names import is_named, named_like
from jurybox.sql import literal, macros

_MAX_TEXTS, _MOST_FIELDS = 3_000, 5
_NUMBER = r"-?\d+(?:[.,]\d+)?"
_OVER = r"[\s*]*(?:/|(?:stars? |points? )?out of)\s*"
_OUT_OF = r"\s*(?:/|out of)\s*"
_KEYS = ("verdict", "score", "rating", "grade", "label", "judge?ment", "decision", "winner")
_WEAK_KEYS = ("answer", "result", "choice")
# A loose pattern also finds labels in refusals and cut-off text, so it must read this much more.
_LOOSE_MARGIN = 0.05


@dataclass(frozen=True)
class Extraction:
    """A field and patterns, and the share of the answers that are readable without them and with them.

    `rivals` are other fields that would read as many.
    """

    fields: list[str]
    patterns: list[str]
    share_before: float
    share_after: float
    rivals: list[str]


def best_extraction(answers: pd.Series, gold: pd.Series | None) -> Extraction | None:
    """Return the reading that makes most answers readable, if any helps.

    Only gold's set of labels is used, never which item has which, so accuracy plays no part.
    """
    texts = answers.dropna().reset_index(drop=True).astype(object)
    texts = extracted(texts.sample(min(len(texts), _MAX_TEXTS), random_state=0))
    labels = set() if gold is None else set(labels_in(gold))
    numbers = pd.Series(dtype=float) if gold is None else numbers_in(gold)
    opposites = {f"not {label}" for label in labels if len(labels) == 2}

    def readable(cells: pd.Series) -> pd.Series:
        forms = labels_in(cells)
        if not labels:
            return forms[forms.str.fullmatch(rf"{_NUMBER}|(?:not )?[^\W_]+").astype(bool)]
        values = pd.to_numeric(forms.where(forms.str.fullmatch(_NUMBER)), errors="coerce")
        return forms[forms.isin(labels | opposites) | values.between(numbers.min(), numbers.max())]

    bare = readable(texts)
    # Plain numbers hold nothing to extract, even where they are off the scale.
    if labels_in(texts).drop(bare.index).str.fullmatch(_NUMBER).all():
        return None
    candidates = dict(_candidates(labels, numbers, *_tops(texts, numbers)))
    best = None
    for fields in [[field] for field in _fields(texts)] or [[]]:
        values = extracted(texts, fields)
        patterns = _patterns(values, candidates, readable)
        share = len(readable(extracted(values, [], patterns))) / len(texts)
        # A field with a likelier name gives way only to one that reads clearly more.
        if share > (best.share_after + _LOOSE_MARGIN if best else len(bare) / len(texts)):
            best = Extraction(fields, patterns, len(bare) / len(texts), share, [])
        elif best and share >= best.share_after - _LOOSE_MARGIN:
            best.rivals.extend(fields)
    return best


def _fields(texts: pd.Series) -> list[str]:
    """Return the commonest keys of the replies that are JSON, the likeliest to be the answer first."""
    counts, values = Counter[str](), defaultdict[str, set[str]](set)
    for text in texts[texts.str.contains('{\\s*"')].head(200):
        try:
            found = json.loads(text[text.index("{") : text.rindex("}") + 1], strict=False)
        except (ValueError, RecursionError):
            continue
        for key, value in pd.json_normalize(found).iloc[0].items():
            counts[str(key)] += 1
            values[str(key)].add(str(value))
    common = [key for key, n in counts.most_common(30) if 4 * n >= max(counts.values())]
    common = [key for key in common if len(values[key]) > 1] or common
    keys = [
        key for key in common if not any(is_named(role, key) for role in ("remark", "confidence"))
    ]
    named = named_like("label", keys)
    keys = named + [key for key in keys if key not in named]
    keys.sort(
        key=lambda key: (
            key not in named,
            key.count("."),
            is_named("draft", key) - is_named("whole", key),
        )
    )
    return keys[:_MOST_FIELDS]


def _patterns(
    texts: pd.Series, candidates: dict[str, bool], readable: Callable[[pd.Series], pd.Series]
) -> list[str]:
    """Return strict patterns for as long as each reads more of the texts, and then one loose one."""
    changes, n_texts, chosen = _changes(texts, list(candidates)), len(texts), list[str]()
    for is_loose in (False, False, False, True):
        read = readable(texts)
        best, margin = None, n_texts * (_LOOSE_MARGIN if is_loose else 0.01 * bool(chosen))
        for pattern in (each for each in changes if candidates[each] == is_loose):
            found = readable(texts.map(changes[pattern]).astype(object).fillna(texts))
            if len(found) <= len(read) + margin:
                continue
            # A pattern that reads more, but reads the same texts otherwise, has found other words.
            old, new = read.align(found, join="inner")
            if (old != new).sum() <= 0.02 * len(old) or len(found) > 2 * len(read):
                best, read = pattern, found
        if best:
            chosen.append(best)
            texts = texts[~texts.isin(changes[best])]
    # "The answer is" may open a remark. Left to the loose pattern, a reply with two answers is noticed.
    if any(candidates[pattern] for pattern in chosen):
        weak = tuple(f"(?i:{key})" for key in _WEAK_KEYS)
        chosen = [pattern for pattern in chosen if not pattern.startswith(weak)]
    return [pattern for pattern in candidates if pattern in chosen]


def _tops(texts: pd.Series, numbers: pd.Series) -> tuple[str | None, list[str]]:
    """Return the 5 of `4/5` if that is the top of gold's scale, and the commonest tops of other scales."""
    tops = texts.str.extractall(rf"(?i)\d{_OVER}(\d{{1,4}})\b")[0].value_counts().index.tolist()
    own = [top for top in tops if numbers.empty or numbers.max() <= int(top) <= 1.7 * numbers.max()]
    return next(iter(own), None), [top for top in tops if top not in own][:3]


def extracted(
    answers: pd.Series, fields: Sequence[str] = (), patterns: Sequence[str] = ()
) -> pd.Series:
    """Return the answer that a build would read in each cell."""
    texts = [
        text
        for text in answers.dropna().unique()
        if fields or patterns or "<" in text or "THINK]" in text
    ]
    if not texts:
        return answers
    cells = duckdb.from_arrow(pa.table({"text": pa.array(texts, pa.string())}))
    read = cells.project(f"text, ({macros().reply_answers('text', fields, patterns)})[-1]")
    return answers.map(dict(read.fetchall())).astype(object).fillna(answers)


def _changes(answers: pd.Series, patterns: list[str]) -> dict[str, dict[str, str]]:
    """Map each pattern that changes any text to those texts and what it reads in them."""
    texts = [text for text in answers.dropna().unique() if not text.startswith("(failed: ")]
    found = (f"trim(regexp_extract_all(text, {literal(each)}, 1)[-1])" for each in patterns)
    cells = duckdb.from_arrow(pa.table({"text": pa.array(texts, pa.string())}))
    changes: dict[str, dict[str, str]] = {pattern: {} for pattern in patterns}
    for text, *readings in cells.project(", ".join(["text", *found])).fetchall():
        for pattern, reading in zip(patterns, readings, strict=True):
            if reading not in (None, text):
                changes[pattern][text] = reading
    return {pattern: changed for pattern, changed in changes.items() if changed}


def as_read(answers: pd.Series, gold: pd.Series | None) -> pd.Series:
    """Return a column's answers after the pattern that suits it best."""
    found = best_extraction(answers, gold)
    return extracted(answers, found.fields, found.patterns) if found else extracted(answers)


def _candidates(
    labels: set[str], numbers: pd.Series, top: str | None, others: list[str]
) -> Iterator[tuple[str, bool]]:
    """Yield patterns, the strictest first, and whether each is loose."""
    yield r"\[\[([^\]]+)\]\]", False
    yield r"<(?:answer|verdict|score|rating|label)>([^<]+)</", False
    yield r"\\boxed\{([^}]+)\}", False
    # A fraction on another scale is kept whole, so that it fails and shows why.
    foreign = rf"(?:{_OUT_OF}(?:{'|'.join(others)})\b)?" if others else ""
    number = rf"({_NUMBER}{foreign})(?:{_OUT_OF}\d+)?"
    if not numbers.empty:
        values = [number]
    elif not labels:
        values = [number, r"((?i:not )?\pL+)"]
    else:
        values = [_one_of(labels)] if len(labels) <= MAX_LEVELS else []
    # Without gold any word could be the answer, so only a colon or the like marks one.
    gap = r"(?:\s*\([^)]*\))?" + (r"(?: is| of)?\W+?" if labels else r"\W*[:=]\W*?")
    marked = rf"\[\[|\*\*|(?i:{'|'.join(_KEYS + _WEAK_KEYS)}){gap}"
    for value in values:
        for key in _KEYS + _WEAK_KEYS:
            yield rf'"(?i:{key})"\s*:\s*"?{value}', False
        for key in _KEYS:
            yield rf"(?i:{key}){gap}{value}", False
        if top and _NUMBER in value:
            yield rf"(\d+(?:[.,]\d+)?)(?i:{_OVER}){top}(?:[^\d/]|$)", False
        for key in _WEAK_KEYS:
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
