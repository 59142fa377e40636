"""The dbt project: where it is, and the settings that it runs with."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import duckdb
import jinja2
import pydantic

from jurybox.errors import InputError
from jurybox.study.keys import Study
from jurybox.study.reading import parse_study, read_yaml

# The file that profiles.yml names, relative to the working folder.
DATABASE = "jurybox.duckdb"

_BYTES_PER_THREAD = 400_000_000
_FEWEST_JUDGMENTS_TO_OVERLAP, _BYTES_PER_JUDGMENT_TO_OVERLAP = 500_000, 500

# Takes the name of the step under way, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def project_folder() -> Path:
    """Return the checkout if there is one, since an editable install's own copy goes stale."""
    package = Path(__file__).resolve().parents[1]
    checkout = package.parents[1]
    is_checkout = package.parent.name == "python" and (checkout / "dbt_project.yml").is_file()
    return checkout if is_checkout else package / "dbt_project"


def bundled_study() -> Study:
    """Return the study in dbt_project.yml, whose paths start at the project's folder."""
    path = project_folder() / "dbt_project.yml"
    return parse_study(read_yaml(path)["vars"]["study"], str(path))


@contextlib.contextmanager
def environment(memory_limit: str | None) -> Iterator[int]:
    """Set the variables that profiles.yml reads, and hide dbt's own, which can skip models and tests.

    Yields the memory limit in bytes.
    """
    limit = memory_limit or _profile_options()["memory_limit"]
    try:
        n_bytes = pydantic.TypeAdapter(pydantic.ByteSize).validate_python(limit)
    except pydantic.ValidationError:
        n_bytes = pydantic.ByteSize(0)
    if n_bytes < 10**8:
        raise InputError(f"The memory limit cannot be {limit!r}. Give 100MB or more, such as 1GB.")
    # Each thread needs memory that cannot spill.
    n_threads = min(max(n_bytes // _BYTES_PER_THREAD, 1), os.cpu_count() or 1)
    variables = {"JURYBOX_MEMORY_LIMIT": f"{int(n_bytes)}B", "JURYBOX_THREADS": str(n_threads)}
    previous = {
        name: os.environ.pop(name)
        for name in list(os.environ)
        if name.startswith(("DBT_", *variables))
    }
    os.environ.update(variables)
    try:
        yield n_bytes
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(previous)


def models_at_once(n_judgments: int, memory_bytes: int) -> int:
    """A second model keeps the cores busy while the first is in Python or in a serial step.

    A small study gains nothing, since its time goes on dbt itself, and a large one needs the memory.

    >>> [models_at_once(n, 2_500_000_000) for n in (25_000, 2_500_000, 25_000_000)]
    [1, 2, 1]
    """
    most = memory_bytes // _BYTES_PER_JUDGMENT_TO_OVERLAP
    return 2 if _FEWEST_JUDGMENTS_TO_OVERLAP <= n_judgments <= most else 1


def connect(folder: Path) -> duckdb.DuckDBPyConnection:
    """Open the database that dbt will use in `folder`, with the profile's options."""
    return duckdb.connect(folder / DATABASE, config={**_profile_options()})


def _profile_options() -> dict[str, str]:
    profile = read_yaml(project_folder() / "profiles.yml")["jurybox"]["outputs"]["local"]
    return {
        name: jinja2.Template(value).render(env_var=os.getenv)
        for name, value in profile["config_options"].items()
    }
