"""How a sentence model turns a text into one vector, as sentence-transformers reads that from its files."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jurybox.errors import InputError

SETTINGS_FILES = (
    *("modules.json", "config.json", "tokenizer_config.json", "*Pooling/config.json"),
    *("sentence_*_config.json", "config_sentence_transformers.json"),
)
# Each takes a row for each token.
_POOLINGS: dict[str, Callable[[Any], Any]] = {
    "cls": lambda rows: rows[0],
    "max": lambda rows: rows.max(axis=0),
    "mean": lambda rows: rows.mean(axis=0),
    "mean_sqrt_len_tokens": lambda rows: rows.sum(axis=0) / np.sqrt(len(rows)),
    "weightedmean": lambda rows: np.average(rows, axis=0, weights=np.arange(len(rows)) + 1),
    "lasttoken": lambda rows: rows[-1],
}
# Older models have a flag for each pooling. Several are joined in this order.
_POOLING_FLAGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_UNSUPPORTED_OPTIONS = ("processing_kwargs", "query_length", "document_length", "query_expansion")
# transformers writes 1e30 for a limit that it does not know.
_NO_LIMIT = 10**9


@dataclass(frozen=True)
class ModelSettings:
    """All that bears on a vector besides the weights and the tokenizer."""

    poolings: tuple[str, ...]
    most_tokens: int
    cut_side: str
    is_lower_case: bool
    prompt: str
    n_dimensions: int | None

    def pooled(self, tokens: NDArray[np.float32]) -> NDArray[np.float32]:
        """Return the unit vector of a text, given a row for each of its tokens."""
        parts = [_POOLINGS[name](tokens.astype(np.float64)) for name in self.poolings]
        vector = np.concatenate(parts)[: self.n_dimensions]
        return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


def read_settings(folder: Path, name: str) -> ModelSettings:
    """Refuse a model whose vectors cannot be made as its authors make them."""
    try:
        return _read(folder)
    except (OSError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise InputError(
            f"{name}: its embeddings cannot be reproduced ({error}). Copy the model's whole folder "
            "again, or give another model, such as all-MiniLM-L6-v2."
        ) from error


def _read(folder: Path) -> ModelSettings:
    def config(pattern: str) -> Any:
        files = sorted(folder.glob(pattern))
        return json.loads(files[0].read_bytes()) if files else {}

    pooling = config("1_Pooling/config.json")
    if modules := config("modules.json"):
        steps = [module["type"].rpartition(".")[2] for module in modules]
        if steps not in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"]):
            raise ValueError(f"modules.json has the steps {', '.join(steps)}")
        pooling = json.loads((folder / modules[1]["path"] / "config.json").read_bytes())
    modes = pooling.get("pooling_mode") or [
        mode for flag, mode in _POOLING_FLAGS.items() if pooling.get(flag)
    ]
    poolings = (modes,) if isinstance(modes, str) else tuple(modes or ["mean"])
    if unknown := set(poolings) - set(_POOLINGS):
        raise ValueError(f"it pools by `{min(unknown)}`")

    whole = config("config_sentence_transformers.json")
    prompt_name = whole.get("default_prompt_name")
    prompt = whole["prompts"][prompt_name] if prompt_name else ""
    if prompt and not pooling.get("include_prompt", True):
        raise ValueError("it leaves its prompt out of the pooling")

    encoder, tokenizer = config("sentence_*_config.json"), config("tokenizer_config.json")
    for option in filter(encoder.get, _UNSUPPORTED_OPTIONS):
        raise ValueError(f"it sets `{option}`")
    limits = (
        tokenizer.get("model_max_length"),
        config("config.json").get("max_position_embeddings"),
    )
    most_tokens = encoder.get("max_seq_length") or min(
        (limit for limit in limits if limit and 0 < limit < _NO_LIMIT), default=None
    )
    if not most_tokens:
        raise ValueError("none of its files gives a limit of tokens")
    return ModelSettings(
        poolings=poolings,
        most_tokens=int(most_tokens),
        cut_side=tokenizer.get("truncation_side") or "right",
        is_lower_case=bool(encoder.get("do_lower_case")),
        prompt=prompt,
        n_dimensions=whole.get("truncate_dim"),
    )
