"""Inferring the scale from the labels in use. `build` and `init` share this one rule."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import duckdb

from jurybox.sql import macros
from jurybox.study import limits, words
from jurybox.study.respelling import (
    NUMBER,
    Use,
    missing_among,
    numbers_among,
    opposites_among,
    synonyms_among,
    tags,
    thumbs_down_among,
)

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_FAILURE = re.compile(
    r"err|invalid|pars|refus|time.?out|unknown|none|fail(ed|ure)|sorry|can.?not|[0-9:*\[]"
)
_LONGEST_LABEL, _WIDEST_RANGE = 40, 1_000


@dataclass(frozen=True)
class InferredScale:
    """`is_guess`, `is_order_a_guess` and `drops_gold` mark doubtful choices that move the figures.

    `is_order_open` says that the labels are words which may have an order.
    """

    labels: list[str]
    is_ordered: bool
    reason: str
    is_guess: bool = False
    recode: dict[str, str] = field(default_factory=dict)
    recode_reason: str = ""
    drops_gold: bool = False
    is_order_a_guess: bool = False
    is_order_open: bool = False


def infer_scale(
    uses: Sequence[Use], declared: Sequence[Use] = (), *, is_pairs: bool = False
) -> InferredScale:
    """Return the scale and the recodes that `uses` call for. A `declared` scale gets only the recodes."""
    uses = [use for use in uses if not use.form.startswith("(failed: ")]
    thumbs = {} if declared or is_pairs else thumbs_down_among(uses)
    uses = _merged(uses, thumbs)
    missing = [] if declared else missing_among(uses)
    kept = [use for use in uses if use not in missing]
    synonyms = {use.text: main.text for use, main in thumbs.items()}
    for among in (numbers_among, synonyms_among, opposites_among):
        found = among(kept, declared)
        texts = {use.text: main.text for use, main in found.items()}
        synonyms = {old: texts.get(new, new) for old, new in synonyms.items()} | texts
        kept = _merged(kept, found)
    scale_of = _pair_labels if is_pairs else _scale_of
    scale = InferredScale([], False, "") if declared or not kept else scale_of(kept)
    reasons = [f"{', '.join(use.text for use in missing)} usually means missing"] * bool(missing)
    reasons += ["these are spellings of one answer"] * bool(synonyms)
    return replace(
        scale,
        recode={use.text: "" for use in missing} | synonyms,
        recode_reason="; ".join(reasons),
        drops_gold=any(use.n_golds for use in missing),
    )


def _merged(uses: list[Use], mains: dict[Use, Use]) -> list[Use]:
    merged: dict[str, Use] = {}
    for use in uses:
        main = mains.get(use, use)
        so_far = merged.get(main.form, Use("", "", 0, 0))
        merged[main.form] = Use(
            main.form, main.text, so_far.n_answers + use.n_answers, so_far.n_golds + use.n_golds
        )
    return list(merged.values())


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
        and not any(NUMBER.fullmatch(use.form) and not _WHOLE.fullmatch(use.form) for use in uses)
    ):
        return _whole_numbers(set(answers), answers, "the answers")
    if ladder := _ladder(golds or [use for use in uses if 50 * use.n_answers >= n_answers], uses):
        return InferredScale(ladder, True, "these words are steps on a usual rating scale")
    if not golds:
        labels = [
            use for use in uses if len(use.form) <= _LONGEST_LABEL or use.n_answers > 1
        ] or uses
        return InferredScale(
            _in_order(labels),
            False,
            "there is no gold, so these are the answers given",
            is_order_open=_may_have_order(labels),
        )

    has_sets = any(use.form.startswith("[") and tags(use.form) for use in golds)
    is_readable = 2 * sum(use.n_answers for use in golds) >= n_answers
    sets = [use for use in uses if not use.n_golds and has_sets and tags(use.form) is not None]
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
    labels = golds + sets + frequent
    return InferredScale(
        _in_order(labels), False, reason, bool(frequent), is_order_open=_may_have_order(labels)
    )


def _ladder(known: list[Use], uses: list[Use]) -> list[str]:
    """Return the `known` labels and any others on their ladder, from low to high, if that makes three."""
    if len(known) < 2 or not words.rungs(use.form for use in known):
        return []
    n_answers = sum(use.n_answers for use in uses)
    for use in sorted(uses, key=lambda use: (-use.n_answers, use.form))[:50]:
        # A stray "maybe" does not make a scale of three out of yes and no.
        is_used = len(known) > 2 or use.n_answers >= max(5, 0.05 * n_answers)
        if is_used and words.rungs(each.form for each in (*known, use)):
            known = [*known, use]
    steps = zip(words.rungs(use.form for use in known) or [], known, strict=True)
    return [use.text for _, use in sorted(steps, key=lambda step: step[0])] * (len(known) > 2)


def _may_have_order(labels: list[Use]) -> bool:
    """Sets of tags have none, nor have a pair's verdicts or lettered choices."""
    is_plain = not any(tags(use.form) or use.form in words.TIES for use in labels)
    return is_plain and 2 < len(labels) <= 10 and any(len(use.form) > 1 for use in labels)


def _pair_labels(uses: list[Use]) -> InferredScale:
    labels = [use for use in uses if use.n_golds or use.form in words.PAIR_TIES]
    return InferredScale(_in_order(labels), False, "the two sides, and any label for a tie")


def _in_order(uses: list[Use]) -> list[str]:
    def place(use: Use) -> tuple[float, str]:
        return float(use.form) if NUMBER.fullmatch(use.form) else float("inf"), use.form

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
    reason = f"{source} {'runs' if source == 'gold' else 'run'} from {low} to {high}"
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


def infer_from_cells(
    answers: Iterable[str], golds: Iterable[str], *, is_pairs: bool
) -> InferredScale:
    """Infer the scale as a build would from the answers as read. Give each item's gold once."""
    label = macros().clean_text("text")
    query = f"""
        with labels as (
            select {label} as label, 0 as n_answers, n as n_golds
            from (select unnest($golds::struct(text varchar, n bigint)[], recursive := true))
            union all
            select {label}, n, 0
            from (select unnest($answers::struct(text varchar, n bigint)[], recursive := true))
        ),
        spellings as (
            select label, sum(n_answers) as n_answers, sum(n_golds) as n_golds
            from labels group by label
        )
        select
            {macros().label_form("label", "null")} as form,
            first(label order by n_golds desc, n_answers desc, label),
            sum(n_answers),
            sum(n_golds)
        from spellings where form <> '' group by form order by form"""
    counts = {
        name: [{"text": text, "n": n} for text, n in Counter(cells).items()]
        for name, cells in (("answers", answers), ("golds", golds))
    }
    with duckdb.connect() as connection:
        uses = [Use(*row) for row in connection.execute(query, counts).fetchall()]
    return infer_scale(uses, is_pairs=is_pairs)
