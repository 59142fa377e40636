"""Which of promptfoo's scores came from a model, and from which."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

_MODEL_GRADED = (
    *("llm-rubric", "search-rubric", "agent-rubric", "factuality", "g-eval", "answer-relevance"),
    *("conversation-relevance", "select-best", "classifier", "moderation", "pi"),
    "trajectory:goal-success",
)
_MODEL_GRADED_FAMILIES = ("model-graded-", "context-", "promptfoo:redteam:")


def model_graded(tests: Iterable[dict[str, Any]]) -> dict[str, str]:
    """Return the grader of each metric that a model had a part in."""
    graders = defaultdict(set)
    for test in tests:
        default = (test.get("options") or {}).get("provider")
        for assertion, metrics in _assertions(test, ("success", "score")):
            kind = str(assertion.get("type")).removeprefix("not-")
            if kind in _MODEL_GRADED or kind.startswith(_MODEL_GRADED_FAMILIES):
                for metric in metrics:
                    graders[metric].add(_name(assertion.get("provider") or default) or kind)
    return {metric: "+".join(sorted(names)) for metric, names in graders.items()}


def _assertions(
    parent: dict[str, Any], metrics: tuple[str, ...]
) -> Iterator[tuple[dict[str, Any], tuple[str, ...]]]:
    """Yield each assertion, within sets too, with the metrics that it counts toward."""
    for assertion in parent.get("assert") or []:
        own = (*metrics, assertion["metric"]) if assertion.get("metric") else metrics
        yield assertion, own
        yield from _assertions(assertion, own)


def _name(provider: Any) -> str | None:
    """Return a provider's name without its configuration, which can hold credentials."""
    if isinstance(provider, dict):
        names = (_name(provider.get(key)) for key in ("label", "id", "modelName", "text"))
        return next(filter(None, names), None)
    return provider if isinstance(provider, str) else None
