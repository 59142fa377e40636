"""The dbt project: where it is, and the settings that it runs with."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb
import jinja2
import pydantic

from jurybox.errors import InputError
from jurybox.sql import project_folder
from jurybox.study.keys import Study
from jurybox.study.reading import parse_study, read_yaml

# The file that profiles.yml names.
DATABASE = "jurybox.duckdb"

_BYTES_PER_THREAD = 400_000_000
_BYTES_PER_JUDGMENT_TO_OVERLAP = 500

# Takes the name of the step under way, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def bundled_study() -> Study:
    """Return the study in dbt_project.yml, whose paths start at the project's folder."""
    path = project_folder() / "dbt_project.yml"
    return parse_study(read_yaml(path)["vars"]["study"], str(path))


@dataclass(frozen=True)
class Limits:
    """What DuckDB may use."""

    n_bytes: int
    n_threads: int


def limits_for(memory_limit: str | None) -> Limits:
    """Return the limits for a size such as 1GB, or else for the profile's."""
    limit = memory_limit or _profile_options()["memory_limit"]
    try:
        n_bytes = pydantic.TypeAdapter(pydantic.ByteSize).validate_python(limit)
    except pydantic.ValidationError:
        n_bytes = pydantic.ByteSize(0)
    if n_bytes < 10**8:
        raise InputError(f"The memory limit cannot be {limit!r}. Give 100MB or more, such as 1GB.")
    # Each thread needs memory that cannot spill.
    n_threads = min(max(n_bytes // _BYTES_PER_THREAD, 1), os.cpu_count() or 1)
    return Limits(int(n_bytes), n_threads)


def models_at_once(n_judgments: int, memory_bytes: int) -> int:
    """A second model keeps the cores busy while the first is in Python or in a serial step.

    A very large study needs the memory for one.

    >>> [models_at_once(n, 2_500_000_000) for n in (25_000, 2_500_000, 25_000_000)]
    [2, 2, 1]
    """
    has_room = memory_bytes >= max(
        n_judgments * _BYTES_PER_JUDGMENT_TO_OVERLAP, 2 * _BYTES_PER_THREAD
    )
    return 2 if has_room else 1


def connect(folder: Path, limits: Limits) -> duckdb.DuckDBPyConnection:
    """Open the database that dbt will use in `folder`, with the profile's options."""
    return duckdb.connect(folder / DATABASE, config={**duckdb_options(limits)})


def duckdb_options(limits: Limits) -> dict[str, str]:
    """Return the profile's options, with `limits` in place of its own."""
    own = {"memory_limit": f"{limits.n_bytes}B", "threads": str(limits.n_threads)}
    return _profile_options() | own


def _profile_options() -> dict[str, str]:
    profile = read_yaml(project_folder() / "profiles.yml")["jurybox"]["outputs"]["local"]
    return {
        name: jinja2.Template(str(value)).render(env_var=os.getenv)
        for name, value in profile["config_options"].items()
    }
