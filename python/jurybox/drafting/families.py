"""Suggesting which systems are a judge's own."""

import re

from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.names import WORDS, words_of

_MAKERS = {"openai", "anthropic"}
_LINES = {
    "chatgpt": "gpt",
    "sonnet": "claude",
    "opus": "claude",
    "haiku": "claude",
    "mixtral": "mistral",
}
_NO_LINE = {"llm", "ai", "auto", "model", "system", "judge", "sim", *_MAKERS}
_MOST_LISTED = 40


def guess_families(draft: Draft) -> None:
    """Suggest a judge's line of models, where that is more than the system of its own name."""
    columns = draft.columns("contestants") or draft.columns("system")
    systems = sorted({name for column in columns for name in draft.cells[column].dropna().unique()})
    judges = draft.columns("judge_columns")
    for column in draft.columns("judge"):
        judges = sorted(draft.cells[column].dropna().unique())
    families = {}
    for judge in judges[:_MOST_LISTED]:
        own = [name for name in systems if _line(judge) and _line(name) == _line(judge)]
        if len(own) < len(systems) and any(_form(name) != _form(judge) for name in own):
            families[judge] = own[:_MOST_LISTED]
    if families:
        reason = (
            "by their names, each judge's own systems; without it, only the one of the same name"
        )
        draft.guesses["families"] = Guess(families, reason, is_active=False)


def _line(name: str) -> str | None:
    """Return the word that names a line of models: a well-known one, or else the first.

    >>> _line("openai/GPT-4o"), _line("Meta-Llama-3"), _line("vicuna-13b"), _line("model_1")
    ('gpt', 'llama', 'vicuna', None)
    """
    words = [word for word in words_of(name) if word not in _NO_LINE and word.isalpha()]
    known = [word for word in words if word in WORDS["surely model"].split()]
    return next((_LINES.get(word, word) for word in known + words if len(word) > 2), None)


def _form(name: str) -> str:
    return re.sub("[ _-]", "", name.lower())
