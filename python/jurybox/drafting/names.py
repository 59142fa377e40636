"""What a column's name says about its role."""

import re
from collections import Counter
from collections.abc import Iterable

_RATERS = "judge rater annotator coder grader evaluator worker reviewer labeler labeller assessor"
_TRUTHS = "gold golden truth groundtruth gt"
_HUMANS = "human humans expert person people crowd sme"
_MODELS = (
    "llm ai auto gpt chatgpt claude sonnet opus haiku gemini gemma llama mistral mixtral qwen "
    "deepseek phi grok prometheus openai anthropic"
)
_CALLS = (
    "repeat repetition rep replicate replication rerun run trial sample seed epoch attempt call draw "
    "iteration iter"
)
_SYSTEMS = "system generator candidate sut agent policy"

SIDE_WORDS = {"a", "b", "0", "1", "2", "first", "second", "left", "right", "chosen", "rejected"}

# Words that hint at a column's role, the likeliest first.
WORDS = {
    "item": "item question example problem doc document story case task query pair hit trace unit "
    "sample id qid uid uuid idx index column",
    "judge": f"{_RATERS} scorer model llm",
    "rater": _RATERS,
    "who": "user username person author by who name source",
    "label": "judgment judgement verdict prediction predicted pred label "
    "grade rating score vote preference winner answer choice output",
    "value": "value code annotation decision result response class category tag tags",
    "remark": "reason reasoning rationale explanation comment note notes critique justification",
    "reasoning": "reasoning rationale explanation justification critique reason",
    "gold": f"{_TRUTHS} true expected target human expert actual correct key reference label",
    "surely gold": _TRUTHS,
    "likely gold": f"{_TRUTHS} true expected human expert",
    "correct": "correct right passed pass success acc accuracy match matches",
    "confidence": "confidence conf probability prob",
    "weight": "weight",
    "cost": "cost price usd",
    "time": "date time timestamp at",
    "whole": "final overall total revised adjusted",
    "draft": "initial first draft preliminary tentative",
    "retry": "attempt attempts retry retries try revision",
    "update": "updated update modified edited",
    "moment": "created create timestamp time date datetime at",
    "repeat": f"{_CALLS} swapped swap flipped order position",
    "call": _CALLS,
    "part": "criterion turn step claim sentence requirement chunk",
    "work": "response completion generation output answer summary solution translation",
    "cluster": "cluster group source base passage context document doc conversation query prompt",
    "human": _HUMANS,
    "person": f"{_HUMANS} rater annotator coder worker reviewer labeler labeller assessor ann",
    "manual": "annotation manual",
    "model": f"{_MODELS} model judge machine bot prediction predicted pred",
    "surely model": _MODELS,
    "kind": "kind source type role origin",
    "summary": "mean avg average median majority consensus final adjudicated agreement std n count",
    "criterion": "relevance coherence fluency consistency helpfulness accuracy correctness safety "
    "quality overall faithfulness groundedness completeness clarity",
    "order": "order ordering swapped swap flipped flip reversed position orientation permutation game",
    "length": "len length lengths tokens words chars characters size",
    "system": _SYSTEMS,
}


CRITERIA = frozenset(WORDS["criterion"].split())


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


def is_person(name: str) -> bool:
    """Tell `human_judge` and `rater2` from `llm_rater` and `qwen-coder`."""
    if is_named("surely model", name):
        return False
    return is_named("human", name) or (is_named("person", name) and not is_named("model", name))


def has_models(others: list[str], people: list[str]) -> bool:
    """Tell whether judges beside these people are models. Beside `rater1`, `kim` is a rater too."""
    if any(is_named("human", name) or is_named("surely gold", name) for name in people):
        return any(not is_person(name) and not is_named("summary", name) for name in others)
    return any(is_named("model", name) and not is_person(name) for name in others)


def is_system(name: str) -> bool:
    """Tell `system` and `answer_model` from `system_prompt` and `judge_model`."""
    words = [
        word for word in words_of(name) if word not in ("id", "name", "version", "under", "test")
    ]
    is_maker = bool(words) and words[-1] in (*_SYSTEMS.split(), "model", "llm")
    return is_maker and not is_named("rater", name) and "scorer" not in words


def series_in(names: list[str]) -> list[str]:
    """Return the names that are numbered or lettered alike, as `rater1` and `rater2` are."""
    n_of_stem = Counter(map(stem, names))
    return [name for name in names if n_of_stem[stem(name)] > 1]


def stem(name: str) -> str:
    """Return what the names in a numbered or lettered series share.

    >>> stem("Rater1") == stem("rater_2") == stem("raterC")
    True
    """
    return " ".join(word for word in words_of(name) if len(word) > 1 and not word.isdigit())
