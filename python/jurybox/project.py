"""The dbt project: where it is, and running it."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import yaml

from jurybox.errors import InputError
from jurybox.study import Study, parse_study, read_yaml

# The file that profiles.yml names, relative to the working folder.
DATABASE = "jurybox.duckdb"

# Takes the name of the step under way, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def project_folder() -> Path:
    """Return the checkout if there is one, since an editable install's own copy goes stale."""
    package = Path(__file__).resolve().parent
    checkout = package.parents[1]
    is_checkout = package.parent.name == "python" and (checkout / "dbt_project.yml").is_file()
    return checkout if is_checkout else package / "dbt_project"


def bundled_study() -> Study:
    """Return the study in dbt_project.yml, whose paths start at the project's folder."""
    path = project_folder() / "dbt_project.yml"
    return parse_study(read_yaml(path)["vars"]["study"], str(path))


def connect(folder: Path) -> duckdb.DuckDBPyConnection:
    """Open the database that dbt will use in `folder`, with the profile's options."""
    profile = read_yaml(project_folder() / "profiles.yml")["jurybox"]["outputs"]["local"]
    return duckdb.connect(folder / DATABASE, config=profile["config_options"])


def run_dbt(study: Study, folder: Path, progress: Progress) -> None:
    """Build and test every model on the `raw` tables of the database in `folder`."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    def on_event(event: Any) -> None:
        if event.info.name in ("LogModelResult", "LogTestResult"):
            total = getattr(event.data, "total", 0) or event.data.num_models
            progress("Counting and inferring", event.data.index, total)

    # Paths reach dbt as the working folder, since it would parse a `#` or `?` in one as a URL.
    project, variables = str(project_folder()), study.model_dump_json(exclude_defaults=True)
    arguments = [
        *("build", "--project-dir", project, "--profiles-dir", project),
        *("--profile", "jurybox", "--target", "local"),
        *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        *("--log-level", "none", "--log-level-file", "none", "--no-write-json"),
        *("--exclude-resource-type", "seed", "--exclude-resource-type", "unit_test"),
        # dbt reads this as YAML, which rejects some characters that JSON leaves unescaped.
        *("--vars", yaml.safe_dump({"study": json.loads(variables)}, default_style='"')),
    ]
    with contextlib.chdir(folder):
        try:
            outcome = dbtRunner(callbacks=[on_event]).invoke(arguments)
        finally:
            # dbt keeps the database open after it returns.
            if environment := DuckDBConnectionManager._ENV:
                environment.close()
            DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        raise _failure(outcome, folder)


def _failure(outcome: Any, folder: Path) -> BaseException:
    if outcome.exception:
        error: BaseException = outcome.exception
        return error
    failed = [each for each in outcome.result.results if each.status in ("error", "fail")]
    if any(each.node.name == "input_has_no_errors" and each.failures for each in failed):
        with connect(folder) as connection:
            query = (
                "select message from staging.stg_problems where severity = 'error' order by rule"
            )
            return InputError("\n".join(row[0] for row in connection.execute(query).fetchall()))
    return RuntimeError("\n".join(f"{each.node.name}: {each.message}" for each in failed))
