"""The project's macros, for SQL that runs without dbt."""

import functools
from typing import Any

import jinja2

from jurybox.engine.project import project_folder


@functools.cache
def macros() -> Any:
    """Return the macros as functions. Those in macros/ itself need nothing of dbt."""
    files = sorted((project_folder() / "macros").glob("*.sql"))
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return jinja2.Environment(undefined=jinja2.StrictUndefined).from_string(source).module
