"""What a column's name says about its role."""

import re
from collections.abc import Iterable

_RATERS = "judge rater annotator coder grader evaluator worker reviewer labeler labeller assessor"
_TRUTHS = "gold golden truth groundtruth gt"

# Words that hint at a column's role, the likeliest first.
WORDS = {
    "item": "item question example problem doc document story case task query pair hit trace unit "
    "sample id qid uid uuid idx index column",
    "judge": f"{_RATERS} scorer model llm",
    "rater": _RATERS,
    "who": "user username person author by who name",
    "label": "judgment judgement verdict prediction predicted pred label "
    "grade rating score vote preference winner answer choice output",
    "value": "value code annotation decision result response class category tag tags",
    "remark": "reason reasoning rationale explanation comment note notes critique justification",
    "gold": f"{_TRUTHS} true expected target human expert actual correct key reference label",
    "surely gold": _TRUTHS,
    "likely gold": f"{_TRUTHS} true expected human expert",
    "correct": "correct right passed pass success acc accuracy match matches",
    "confidence": "confidence conf probability prob",
    "weight": "weight",
    "cost": "cost price usd",
    "time": "date time timestamp at",
    "repeat": "swapped swap flipped order position sample epoch repeat run seed trial attempt replicate",
    "cluster": "cluster group source base passage context document doc conversation query prompt",
}


def words_of(name: str) -> list[str]:
    """Split a name at punctuation, digits and changes of case.

    >>> words_of("Input.HITId"), words_of("rater12")
    (['input', 'hit', 'id'], ['rater', '12'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def named_like(role: str, names: Iterable[str]) -> list[str]:
    """Return the names that hint at `role`, the likeliest first.

    >>> named_like("judge", ["model", "JudgeName", "remodel"])
    ['JudgeName', 'model']
    """
    hints = WORDS[role].split()
    ranked = []
    for name in names:
        words = words_of(name)
        if found := [hints.index(word) for word in words if word in hints]:
            ranked.append((min(found), len(words), name))
    return [name for *_, name in sorted(ranked)]


def is_named(role: str, name: str) -> bool:
    return bool(named_like(role, [name]))


def is_id(name: str) -> bool:
    """Tell `answer_id` from an answer. A `label_id` is still a label."""
    words = words_of(name)
    return words[-1:] == ["id"] and not {"label", "class", "choice"} & set(words)


def stem(name: str) -> str:
    """Return what the names in a numbered or lettered series share.

    >>> stem("Rater1") == stem("rater_2") == stem("raterC")
    True
    """
    return " ".join(word for word in words_of(name) if len(word) > 1 and not word.isdigit())
