"""Where jurybox keeps what it can work out again."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("JURYBOX_CACHE") or platformdirs.user_cache_path("jurybox"))
