"""Which labels in use are no label, and which are another's spelling."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from jurybox.study import words

NUMBER = re.compile(r"-?[0-9]+([.][0-9]+)?")
_MISSING_NUMBERS = frozenset({"-1", "-9", "-99", "-999"})
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_SHORT_TRUTHS = {"1": True, "y": True, "t": True, "0": False, "n": False, "f": False}


@dataclass(frozen=True)
class Use:
    """One label: its form, its commonest spelling, and how often judges and gold give it."""

    form: str
    text: str
    n_answers: int
    n_golds: int


def missing_among(uses: Sequence[Use]) -> list[Use]:
    forms = {use.form for use in uses}
    marks = [
        use
        for use in uses
        if (use.form in words.MISSING and not (set(use.form) == {"-"} and "+" in forms))
        or (use.form in words.SKIPS and not (use.n_golds and use.n_answers))
        or (use.form in words.UNSURE and not use.n_answers)
    ]
    numbers = sorted(
        (use for use in uses if NUMBER.fullmatch(use.form)), key=lambda use: float(use.form)
    )
    negative = [use for use in numbers if use.form.startswith("-")]
    if len(negative) != 1 or (lowest := negative[0]).form not in _MISSING_NUMBERS or len(uses) == 1:
        return marks
    highest, has_gold = float(numbers[-1].form), any(use.n_golds for use in uses)
    # A real -1 is given by both sides, and is next to 0 or opposite 1.
    is_shared = bool(lowest.n_golds and lowest.n_answers) if has_gold else highest <= 1
    is_label = lowest.form == "-1" and is_shared and ("0" in forms or highest <= 1)
    return marks if is_label else [*marks, lowest]


def thumbs_down_among(uses: Sequence[Use]) -> dict[Use, Use]:
    """Map -1 to 0 where gold or the judges give only -1 and 1, and the others nothing outside 0 to 1."""
    given = [use for use in uses if use.form not in words.MISSING | words.SKIPS]
    golds = {use.form for use in given if use.n_golds}
    answers = {use.form for use in given if use.n_answers}
    for own, others in ((golds, answers), (answers, golds)):
        numbers = map(float, filter(NUMBER.fullmatch, others))
        if own == {"-1", "1"} and others and all(0 <= number <= 1 for number in numbers):
            return {use: Use("0", "0", 0, 0) for use in given if use.form == "-1"}
    return {}


def synonyms_among(uses: Sequence[Use], declared: Sequence[Use]) -> dict[Use, Use]:
    """Map each label that is another's synonym, or its tags in another order, to that other."""
    labels = [use for use in uses if use.n_golds] + list(declared) or uses
    is_binary = all(use.form in _TRUTHS | _SHORT_TRUTHS for use in labels)
    truths = _TRUTHS | _SHORT_TRUTHS if is_binary else _TRUTHS
    # Lists that all hold the same things are rankings, whose order is the answer.
    are_sets = len({tags(use.form) for use in labels} - {None}) > 1 or any(
        tags(use.form) is None for use in labels
    )

    ties = words.TIES | words.LOOSE_TIES if any(use.form in words.TIES for use in uses) else ()

    def sense(use: Use) -> object:
        if use.form in ties:
            return "tie"
        return truths.get(use.form, (are_sets and tags(use.form)) or use.form)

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
            else [
                max(
                    group, key=lambda use: (use.form == "tie", use.n_golds, use.n_answers, use.form)
                )
            ]
        )
        if len(mains) == 1:
            synonyms |= {use: mains[0] for use in group if use.form != mains[0].form}
    return synonyms


def tags(form: str) -> frozenset[str] | None:
    """Return the members of a list such as `["a", "b"]` or `a; b`, or None for a plain label."""
    is_bracketed = re.fullmatch(r"\[[^\[\]]*\]", form)
    parts = [part.strip(" \"'") for part in re.split(r"[,;|]", form.strip("[]"))]
    return frozenset(filter(None, parts)) if is_bracketed or len(parts) > 1 else None


def numbers_among(uses: Sequence[Use], declared: Sequence[Use]) -> dict[Use, Use]:
    """Map labels such as `4 - Agree`, and `Agree` beside it, to the number or the word that the others use."""
    parts = {use: found for use in uses if (found := words.numbered(use.text))}
    pairs = {(number, word.lower()) for number, word in parts.values()}
    number_of = {word: number for number, word in pairs}
    # Under one number, free text has many wordings.
    if len(pairs) < 2 or not len(pairs) == len(number_of) == len(dict(pairs)):
        return {}
    forms = {use.form: use for use in declared or uses}
    if declared and any(use.form in forms for use in parts):
        return {}
    is_graded = not declared and words.rungs(number_of) is not None
    if is_graded or any(number in forms for number in number_of.values()):
        numbers = {use: number for use, (number, _) in parts.items()}
        numbers |= {use: number_of[use.form] for use in uses if use.form in number_of}
        return {use: Use(number, number, 0, 0) for use, number in numbers.items()}
    return {use: forms[word.lower()] for use, (_, word) in parts.items() if word.lower() in forms}


def opposites_among(uses: Sequence[Use], declared: Sequence[Use]) -> dict[Use, Use]:
    """On a scale of two, map `not` and one label to the other."""
    labels = declared or [use for use in uses if use.n_golds]
    labels = labels or [use for use in uses if not use.form.startswith("not ")]
    if len(labels) != 2:
        return {}
    other = {f"not {one.form}": two for one, two in zip(labels, labels[::-1], strict=True)}
    own = {use.form for use in labels}
    return {use: other[use.form] for use in uses if use.form in other and use.form not in own}
