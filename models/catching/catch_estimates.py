from typing import Any

from jurybox.engine.frames import with_catch_rates


def model(dbt: Any, session: Any) -> Any:
    return with_catch_rates(dbt.ref("jurybox", "catch_counts"), dbt.ref("jurybox", "settings"))
