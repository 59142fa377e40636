"""One judge or a jury? Honest error bars for language models that grade things."""

import importlib
from typing import TYPE_CHECKING, Any

from jurybox.errors import InputError

if TYPE_CHECKING:
    from jurybox.api import Results, build, open

__all__ = ["InputError", "Results", "build", "open"]

# macros/dbt_only/study.sql has the same version.
__version__ = "0.4.0"

# The layout of a results database. Raise it only together with a tested migration.
FORMAT_VERSION = 4


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that `jurybox --help` and `jurybox.stats` stay quick."""
    if name in __all__:
        return getattr(importlib.import_module("jurybox.api"), name)
    raise AttributeError(f"module 'jurybox' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
