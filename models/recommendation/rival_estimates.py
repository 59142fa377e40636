from typing import Any

from jurybox.engine.frames import with_difference


def model(dbt: Any, session: Any) -> Any:
    return with_difference(dbt.ref("jurybox", "rival_counts"), dbt.ref("jurybox", "settings"))
