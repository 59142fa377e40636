"""Running dbt on the `raw` tables of a scratch folder."""

import contextlib
import json
import pickle
from pathlib import Path
from typing import Any

import yaml

from jurybox.engine import parsed
from jurybox.engine.events import reporting_only
from jurybox.engine.garbage import rare_garbage_collection
from jurybox.engine.project import Progress, bundled_study, connect, project_folder
from jurybox.errors import InputError
from jurybox.study.keys import Study

# dbt binds every macro that it knows afresh for each model, and no build here calls these.
_UNUSED_MACROS = (
    *(
        "macros/utils/",
        "macros/generic_test_sql/",
        "tests/generic/",
        "macros/unit_test_sql/",
        "macros/catalog",
    ),
    *("macros/relations/", "macros/materializations/models/", "macros/materializations/snapshots/"),
    *(
        "macros/materializations/seeds/",
        "macros/materializations/functions/",
        "macros/seed",
        "macros/snapshot",
    ),
    *(
        "macros/materializations/incremental",
        "macros/materializations/external",
        "macros/materializations/table",
    ),
    *("macros/adapters/apply_grants", "macros/adapters/indexes"),
)
# The check_grains macro runs the generic tests in one go.
_SELECTION = ("--exclude", "resource_type:seed", "test_type:unit", "test_type:generic")


def run_dbt(
    study: Study, default_name: str, folder: Path, n_at_once: int, progress: Progress
) -> dict[str, float]:
    """Build and test every model on the `raw` tables in `folder`, and return each one's seconds."""
    with contextlib.chdir(folder), rare_garbage_collection():
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        from jurybox.engine.frames import one_blas_thread

        def parse() -> Any:
            outcome = dbtRunner().invoke(["parse", *_options(bundled_study(), "", folder)])
            if not outcome.success:
                raise _failure(outcome, folder)
            return _trimmed(outcome.result)

        try:
            project = parsed.parsed_project(project_folder(), parse)
            runner = dbtRunner(pickle.loads(project.manifest))
            options = [*_options(study, default_name, folder), "--threads", str(n_at_once)]
            # Each model limits BLAS too, but one that ends would lift the limit for one still running.
            with parsed.reusing_templates(project), reporting_only(progress), one_blas_thread():
                outcome = runner.invoke(["build", *options, *_SELECTION])
        finally:
            # dbt keeps the database open after it returns.
            if database := DuckDBConnectionManager._ENV:
                database.close()
            DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        raise _failure(outcome, folder)
    parsed.save(project)
    finished: Any = outcome.result
    return {each.node.name: each.execution_time for each in finished.results}


def _options(study: Study, default_name: str, folder: Path) -> list[str]:
    # Paths reach dbt as the working folder, since it would parse a `#` or `?` in one as a URL.
    project, keys = str(project_folder()), json.loads(study.model_dump_json(exclude_defaults=True))
    variables = {"study": keys, "jurybox_loaded_inputs": {"name": default_name}}
    return [
        *("--project-dir", project, "--profiles-dir", project),
        *("--profile", "jurybox", "--target", "local"),
        *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        *(
            "--log-level",
            "none",
            "--log-level-file",
            "none",
            "--no-write-json",
            "--no-populate-cache",
        ),
        # dbt reads this as YAML, which rejects some characters that JSON leaves unescaped.
        *("--vars", yaml.safe_dump(variables, default_style='"')),
    ]


def _trimmed(manifest: Any) -> Any:
    """Drop what only another parse, or another kind of project, would need."""
    manifest.files.clear()
    needed = ["macro.dbt.is_incremental"]
    needed += [name for node in manifest.nodes.values() for name in node.depends_on.macros]
    needed += [
        name
        for name, macro in manifest.macros.items()
        if macro.package_name == "jurybox"
        or not macro.original_file_path.replace("\\", "/").startswith(_UNUSED_MACROS)
    ]
    manifest.macros = {
        name: macro for name, macro in manifest.macros.items() if name in set(needed)
    }
    manifest._macros_by_name = manifest._macros_by_package = None
    return manifest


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
