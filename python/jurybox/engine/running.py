"""Running dbt on the `raw` tables of a scratch folder."""

import contextlib
import json
import os
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import yaml

from jurybox.engine.cache import last_parse
from jurybox.engine.garbage import rare_garbage_collection
from jurybox.engine.idle import create_empty_marts, idle_models
from jurybox.engine.project import Limits, Progress, connect, duckdb_options
from jurybox.errors import InputError
from jurybox.sql import literal, project_folder
from jurybox.study.keys import Study

# The check_grains macro runs the generic tests in one go.
_SELECTION = ("--exclude", "resource_type:seed", "test_type:unit", "test_type:generic")


class Parse:
    """dbt's parse of the project, made on first use. No ref or config depends on the study."""

    def __init__(self) -> None:
        self._outcome: Any = None

    def outcome(self, folder: Path) -> Any:
        from dbt.cli.main import dbtRunner

        if not self._outcome:
            # Any change of a var would make dbt parse everything again, and the cache would hold the user's words.
            with last_parse(project_folder(), folder / "target"):
                self._outcome = dbtRunner().invoke(["parse", *_options(folder)])
        return self._outcome


def run_dbt(
    study: Study,
    default_name: str,
    folder: Path,
    limits: Limits,
    n_at_once: int,
    progress: Progress,
    parse: Parse,
    only: Sequence[str] = (),
) -> dict[str, float]:
    """Build and test the models on the `raw` tables in `folder`, and return each one's seconds."""

    def report(event: Any) -> None:
        if event.info.name == "LogModelResult":
            progress("Counting and inferring", event.data.index, event.data.total)

    command = ["build", "--threads", str(n_at_once), *_SELECTION]
    if only:
        command += ["--indirect-selection", "cautious", "--select", *(f"+{name}" for name in only)]
    keys = json.loads(study.model_dump_json(exclude_defaults=True))

    with _without_dbt_variables(), rare_garbage_collection():
        from dbt.cli.main import dbtRunner

        from jurybox.engine.frames import one_blas_thread

        outcome = parse.outcome(folder)
        if outcome.success:
            manifest: Any = outcome.result
            idle = idle_models(study, manifest)
            with connect(folder, limits) as connection:
                create_empty_marts(connection, idle)
            command += [part for model in idle for part in ("--exclude", ".".join(model.fqn))]
            # Each model limits BLAS too, but one that ends would lift the limit for one still running.
            with _session(folder, limits) as session, one_blas_thread():
                run = {"name": default_name, "folder": str(folder), "session": session}
                options = _options(folder, study=keys, jurybox_build=run)
                outcome = dbtRunner(manifest, callbacks=[report]).invoke([*command, *options])
    if not outcome.success:
        raise _failure(outcome, folder, limits)
    finished: Any = outcome.result
    return {each.node.name: each.execution_time for each in finished.results}


@contextlib.contextmanager
def _session(folder: Path, limits: Limits) -> Iterator[str]:
    """Yield the name of a database in memory, to which dbt attaches the file.

    dbt keeps its connection after it returns. Sharing the database lets us take the file back.
    """
    name = uuid.uuid4().hex
    options = duckdb_options(limits) | {
        "temp_directory": str(folder / f"spill_{name}"),
        "TimeZone": "UTC",
    }
    with duckdb.connect(f":memory:{name}") as connection:
        for option, value in options.items():
            connection.execute(f"set global {option} = {literal(value)}")
        try:
            yield name
        finally:
            connection.execute("detach database if exists jurybox")


@contextlib.contextmanager
def _without_dbt_variables() -> Iterator[None]:
    """Hide any of dbt's own variables, which can skip models and tests. It has no flag to ignore them.

    From 1.12 dbt would also read them, and the user's secrets, from a .env file into this process.
    """
    switch = "PYTHON_DOTENV_DISABLED"
    names = [name for name in os.environ if name.startswith("DBT_") or name == switch]
    hidden = {name: os.environ.pop(name) for name in names}
    os.environ[switch] = "1"
    try:
        yield
    finally:
        del os.environ[switch]
        os.environ.update(hidden)


def _options(folder: Path, **variables: dict[str, Any]) -> list[str]:
    """Each var is a map, since dbt would render a bare string as Jinja."""
    project = str(project_folder())
    return [
        *("--project-dir", project, "--profiles-dir", project),
        *("--profile", "jurybox", "--target", "scratch"),
        *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        *("--log-level", "none", "--log-level-file", "none"),
        *("--no-write-json", "--no-populate-cache"),
        # dbt reads this as YAML, which rejects some characters that JSON leaves unescaped.
        *("--vars", yaml.safe_dump(variables | {"jurybox_loaded_inputs": True}, default_style='"')),
    ]


def _failure(outcome: Any, folder: Path, limits: Limits) -> BaseException:
    if outcome.exception:
        error: BaseException = outcome.exception
        return error
    failed = [each for each in outcome.result.results if each.status in ("error", "fail")]
    if any(each.node.name == "input_has_no_errors" and each.failures for each in failed):
        with connect(folder, limits) as connection:
            query = (
                "select message from staging.stg_problems where severity = 'error' order by rule"
            )
            return InputError("\n".join(row[0] for row in connection.execute(query).fetchall()))
    return RuntimeError("\n".join(f"{each.node.name}: {each.message}" for each in failed))
