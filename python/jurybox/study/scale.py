"""Inferring the scale from the labels in use. `build` and `init` share this one rule."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import duckdb

from jurybox.engine.macros import macros
from jurybox.engine.sql import literal
from jurybox.study import limits

if TYPE_CHECKING:
    import pandas as pd

MISSING_MARKS = frozenset(
    {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "-", "--", "–", "—", "?", "."}
)
_MISSING_NUMBERS = frozenset({"-1", "-9", "-99", "-999"})
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_SHORT_TRUTHS = {"1": True, "y": True, "t": True, "0": False, "n": False, "f": False}
_TIES = frozenset(
    {"tie", "tied", "draw", "equal", "same", "both", "neither", "tie (bothbad)", "c", "0", "3"}
)
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NUMBER = re.compile(r"-?[0-9]+([.][0-9]+)?")
_FAILURE = re.compile(
    r"err|invalid|pars|refus|time.?out|unknown|none|fail(ed|ure)|sorry|can.?not|[0-9:*\[]"
)
_LONGEST_LABEL, _WIDEST_RANGE = 40, 1_000


@dataclass(frozen=True)
class Use:
    """One label: its form, its commonest spelling, and how often judges and gold give it."""

    form: str
    text: str
    n_answers: int
    n_golds: int


@dataclass(frozen=True)
class InferredScale:
    """`is_guess`, `is_order_a_guess` and `drops_gold` mark doubtful choices that move the figures."""

    labels: list[str]
    is_ordered: bool
    reason: str
    is_guess: bool = False
    recode: dict[str, str] = field(default_factory=dict)
    recode_reason: str = ""
    drops_gold: bool = False
    is_order_a_guess: bool = False


def infer_scale(
    uses: Sequence[Use], declared: Sequence[Use] = (), *, is_pairs: bool = False
) -> InferredScale:
    """Return the scale and the recodes that `uses` call for. A `declared` scale gets only the recodes."""
    missing = [] if declared else _missing(uses)
    kept = [use for use in uses if use not in missing]
    synonyms = _synonyms(kept, declared)
    merged: dict[str, Use] = {}
    for use in kept:
        main = synonyms.get(use, use)
        so_far = merged.get(main.form, Use("", "", 0, 0))
        merged[main.form] = Use(
            main.form, main.text, so_far.n_answers + use.n_answers, so_far.n_golds + use.n_golds
        )
    scale_of = _pair_labels if is_pairs else _scale_of
    scale = (
        InferredScale([], False, "") if declared or not merged else scale_of(list(merged.values()))
    )
    reasons = [f"{', '.join(use.text for use in missing)} usually means missing"] * bool(missing)
    reasons += ["these are spellings of one answer"] * bool(synonyms)
    return replace(
        scale,
        recode={use.text: "" for use in missing}
        | {use.text: main.text for use, main in synonyms.items()},
        recode_reason="; ".join(reasons),
        drops_gold=any(use.n_golds for use in missing),
    )


def _missing(uses: Sequence[Use]) -> list[Use]:
    forms = {use.form for use in uses}
    marks = [
        use
        for use in uses
        if use.form in MISSING_MARKS and not (set(use.form) == {"-"} and "+" in forms)
    ]
    numbers = sorted(
        (use for use in uses if _NUMBER.fullmatch(use.form)), key=lambda use: float(use.form)
    )
    negative = [use for use in numbers if use.form.startswith("-")]
    if len(negative) != 1 or (lowest := negative[0]).form not in _MISSING_NUMBERS or len(uses) == 1:
        return marks
    highest, has_gold = float(numbers[-1].form), any(use.n_golds for use in uses)
    # A real -1 is given by both sides, and is next to 0 or opposite 1.
    is_shared = bool(lowest.n_golds and lowest.n_answers) if has_gold else highest <= 1
    is_label = lowest.form == "-1" and is_shared and ("0" in forms or highest <= 1)
    return marks if is_label else [*marks, lowest]


def _synonyms(uses: Sequence[Use], declared: Sequence[Use]) -> dict[Use, Use]:
    """Map each label that is another's synonym, or its tags in another order, to that other."""
    labels = [use for use in uses if use.n_golds] + list(declared) or uses
    is_binary = all(use.form in _TRUTHS | _SHORT_TRUTHS for use in labels)
    truths = _TRUTHS | _SHORT_TRUTHS if is_binary else _TRUTHS
    # Lists that all hold the same things are rankings, whose order is the answer.
    are_sets = len({_tags(use.form) for use in labels} - {None}) > 1 or any(
        _tags(use.form) is None for use in labels
    )

    def sense(use: Use) -> object:
        return truths.get(use.form, (are_sets and _tags(use.form)) or use.form)

    groups, named = defaultdict(list), defaultdict(list)
    for use in uses:
        groups[sense(use)].append(use)
    for use in declared:
        named[sense(use)].append(use)
    synonyms: dict[Use, Use] = {}
    for key, group in groups.items():
        mains = (
            named[key]
            if declared
            else [max(group, key=lambda use: (use.n_golds, use.n_answers, use.form))]
        )
        if len(mains) == 1:
            synonyms |= {use: mains[0] for use in group if use.form != mains[0].form}
    return synonyms


def _tags(form: str) -> frozenset[str] | None:
    """Return the members of a list such as `["a", "b"]` or `a; b`, or None for a plain label."""
    is_bracketed = re.fullmatch(r"\[[^\[\]]*\]", form)
    parts = [part.strip(" \"'") for part in re.split(r"[,;|]", form.strip("[]"))]
    return frozenset(filter(None, parts)) if is_bracketed or len(parts) > 1 else None


def _scale_of(uses: list[Use]) -> InferredScale:
    golds = [use for use in uses if use.n_golds]
    n_answers = sum(use.n_answers for use in uses)
    answers = Counter(
        {
            int(use.form): use.n_answers
            for use in uses
            if _WHOLE.fullmatch(use.form) and use.n_answers
        }
    )
    if golds and all(_WHOLE.fullmatch(use.form) for use in golds):
        return _whole_numbers({int(use.form) for use in golds}, answers, "gold")
    if (
        not golds
        and answers.total() >= 0.9 * n_answers
        and not any(_NUMBER.fullmatch(use.form) and not _WHOLE.fullmatch(use.form) for use in uses)
    ):
        return _whole_numbers(set(answers), answers, "the answers")
    if not golds:
        labels = [
            use for use in uses if len(use.form) <= _LONGEST_LABEL or use.n_answers > 1
        ] or uses
        return InferredScale(
            _in_order(labels), False, "there is no gold, so these are the answers given"
        )

    has_sets = any(use.form.startswith("[") and _tags(use.form) for use in golds)
    is_readable = 2 * sum(use.n_answers for use in golds) >= n_answers
    sets = [use for use in uses if not use.n_golds and has_sets and _tags(use.form) is not None]
    frequent = [
        use
        for use in uses
        if not use.n_golds
        and not has_sets
        and is_readable
        and use.n_answers >= max(5, 0.05 * n_answers)
        and len(use.form) <= _LONGEST_LABEL
        and not _FAILURE.search(use.form)
    ]
    added = f", and {', '.join(_in_order(frequent))}, which judges often give" * bool(frequent)
    reason = "the sets of tags in use" if has_sets else f"the labels in gold{added}"
    return InferredScale(_in_order(golds + sets + frequent), False, reason, is_guess=bool(frequent))


def _pair_labels(uses: list[Use]) -> InferredScale:
    labels = [use for use in uses if use.n_golds or use.form in _TIES]
    return InferredScale(_in_order(labels), False, "the two sides, and any label for a tie")


def _in_order(uses: list[Use]) -> list[str]:
    def place(use: Use) -> tuple[float, str]:
        return float(use.form) if _NUMBER.fullmatch(use.form) else float("inf"), use.form

    return [use.text for use in sorted(uses, key=place)]


def _whole_numbers(known: set[int], answers: Counter[int], source: str) -> InferredScale:
    low, high = min(known), max(known)
    span = high - low + 1
    n_others = sum(n for number, n in answers.items() if number not in known)
    is_dense = 2 * len(known | {number for number in answers if low < number < high}) >= span
    if not is_dense and (10 * n_others <= answers.total() or span > _WIDEST_RANGE):
        # A wrong number among codes or sums is a wrong answer, not a failed one.
        numbers = sorted(known | set(answers) if len(answers) < limits.MAX_LABELS / 2 else known)
        is_even = len(numbers) > 2 and len({b - a for a, b in itertools.pairwise(numbers)}) == 1
        order = "in order" if is_even else "with no order"
        reason = f"the numbers in {source} are far apart, so each is a label, {order}"
        return InferredScale(
            list(map(str, numbers)),
            is_even,
            reason,
            is_order_a_guess=len(numbers) > 2 and not is_even,
        )

    start, end = _reach(low, -1, span, answers), _reach(high, 1, span, answers)
    labels = list(map(str, range(start, end + 1)))
    reason = (
        f"{source} runs from {low} to {high}"
        if source == "gold"
        else f"{source} run from {low} to {high}"
    )
    if (start, end) != (low, high):
        reason += f", and judges give the numbers next to it, from {start} to {end}"
    # A third answer beside a choice of two is more often a tie than a grade.
    is_choice = (low, high) in ((0, 1), (1, 2)) and len(labels) == 3
    return InferredScale(
        labels, len(labels) > 2 and not is_choice, reason, (start, end) != (low, high)
    )


def _reach(edge: int, step: int, span: int, answers: Counter[int]) -> int:
    """Return how far the answers carry the range past `edge`. A stray one or two carry it nowhere."""
    beyond = sorted((number for number in answers if (number - edge) * step > 0), reverse=step < 0)
    neighbours = [edge]
    for number in beyond:
        if abs(number - neighbours[-1]) > max(1, span // 5):
            break
        neighbours.append(number)
    usual_ends = (5, 10, 100) if step > 0 else (1, 0) if edge + span > 7 else (1,)
    # A tenth of an even share of the answers.
    enough = max(2, answers.total() / (10 * (span + len(neighbours) - 1)))
    if (ends := [number for number in neighbours if number in usual_ends]) and span > 10:
        return ends[-1]
    return [
        edge,
        *(number for number in neighbours if number in usual_ends or answers[number] >= enough),
    ][-1]


def comparable(cells: "pd.Series") -> "pd.Series":
    """Return the cells in the form by which a build compares labels, with tags in sorted order."""
    forms = {text: form for text, form, _ in _readings(cells.dropna().unique().tolist(), None)}
    sets = {
        text: f"[{', '.join(sorted(tags))}]"
        for text, form in forms.items()
        if form and (tags := _tags(form))
    }
    return cells.map(forms | sets)


def infer_from_cells(
    answers: Iterable[str | None],
    golds: Iterable[str | None],
    *,
    extract: str | None = None,
    is_pairs: bool = False,
) -> InferredScale:
    """Infer the scale as a build would from these cells. Give each item's gold once."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    counts: list[Counter[str]] = []
    for cells, pattern in ((golds, None), (answers, extract)):
        texts = Counter(cell for cell in cells if isinstance(cell, str))
        counts.append(Counter())
        for text, form, label in _readings(list(texts), pattern):
            if form:
                counts[-1][form] += texts[text]
                # Gold's spelling wins.
                spellings[form][label] += texts[text] * (1 if len(counts) > 1 else 10**9)
    return infer_scale(
        [
            Use(form, texts.most_common(1)[0][0], counts[1][form], counts[0][form])
            for form, texts in spellings.items()
        ],
        is_pairs=is_pairs,
    )


def _readings(texts: list[str], extract: str | None) -> list[tuple[str, str, str]]:
    """Return each text, its label's form and its label, by the macros that staging uses."""
    label = macros().extracted(macros().clean_text("text"), extract and literal(extract))
    form = macros().label_form("label", "null")
    labels = f"select text, {label} as label from unnest($texts::varchar[]) as cells (text)"
    query = f"select text, {form}, label from ({labels})"
    with duckdb.connect() as connection:
        return connection.execute(query, {"texts": texts}).fetchall()
