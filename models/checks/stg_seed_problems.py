from typing import Any

from jurybox.engine.frames import to_table
from jurybox.intake.skipping import RowProblem, seed_problems
from jurybox.study.keys import Study


def model(dbt: Any, session: Any) -> Any:
    (settings,) = dbt.ref("jurybox", "settings").to_arrow_table().to_pylist()
    rows = dbt.ref("jurybox", "stg_seed_rows").to_arrow_table().to_pylist()
    study = Study.model_validate_json(settings["study_json"])
    return to_table(seed_problems(study, rows), RowProblem)
