import json
from typing import Any

from jurybox.frames import one_row, to_table
from jurybox.settings import Settings, settings_of
from jurybox.study import parse_study


def model(dbt: Any, session: Any) -> Any:
    raw = one_row(dbt.ref("stg_study"))
    study = parse_study(json.loads(raw.study_json), "the `study` var")
    return to_table([settings_of(study, raw.slice_names)], Settings)
