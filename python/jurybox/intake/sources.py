"""Where a table can come from: a file, or a DataFrame or Arrow table in memory."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeGuard

# A path, a pandas DataFrame, or anything with Arrow's stream interface.
Source = Any


def is_path(source: Source) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike)


def named_sources(given: Mapping[str, Any]) -> tuple[dict[str, list[str]], dict[str, Source]]:
    """Return the names that a study lists under each key, and the source that each name stands for."""
    names: dict[str, list[str]] = {}
    sources = {}
    for key, value in given.items():
        listed = value if isinstance(value, list | tuple) else [] if value is None else [value]
        for number, source in enumerate(listed, 1):
            numbered = f" {number}" * (len(listed) > 1)
            name = str(source).strip() if is_path(source) else f"the {key} table{numbered}"
            names.setdefault(key, []).append(name)
            sources[name] = Path(source) if is_path(source) else source
    return names, sources
