"""SQL that Python writes: users' text in it, and the project's macros without dbt."""

import functools
from pathlib import Path
from typing import Any

import jinja2


def project_folder() -> Path:
    """Return the checkout if there is one, since an editable install's own copy goes stale."""
    package = Path(__file__).resolve().parent
    checkout = package.parents[1]
    is_checkout = package.parent.name == "python" and (checkout / "dbt_project.yml").is_file()
    return checkout if is_checkout else package / "dbt_project"


@functools.cache
def macros() -> Any:
    """Return the macros as functions. Those in macros/ itself need nothing of dbt."""
    files = sorted((project_folder() / "macros").glob("*.sql"))
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return jinja2.Environment(undefined=jinja2.StrictUndefined).from_string(source).module


def quoted(name: str) -> str:
    """Return `name` as an identifier."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Return `text` as a string constant, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
