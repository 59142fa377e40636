from typing import Any

from jurybox.engine.frames import with_correlations


def model(dbt: Any, session: Any) -> Any:
    return with_correlations(
        dbt.ref("jurybox", "score_pilot_counts"), dbt.ref("jurybox", "settings")
    )
