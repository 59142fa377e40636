import importlib.util
import json
from typing import Any


def model(dbt: Any, session: Any) -> Any:
    (study,) = dbt.ref("jurybox", "stg_study").to_arrow_table().to_pylist()
    # Every other Python model runs after this one, so this is the only check that they need.
    needed, found = study["project_version"], None
    if importlib.util.find_spec("jurybox"):
        found = getattr(importlib.import_module("jurybox"), "__version__", None)
    if found != needed:
        raise RuntimeError(
            f"These dbt models need the Python package jurybox {needed}, but dbt's environment has "
            f"{found or 'none'}. Install it with pip from the same revision as the dbt package."
        )

    from jurybox.engine.frames import to_table
    from jurybox.study.reading import parse_study
    from jurybox.study.settings import Settings, settings_of

    keys = parse_study(json.loads(study["study_json"]), "the `study` var")
    return to_table([settings_of(keys, study["slice_names"], study["default_name"])], Settings)
