from typing import Any

from jurybox.frames import with_accuracy


def model(dbt: Any, session: Any) -> Any:
    return with_accuracy(dbt.ref("threshold_counts"), dbt.ref("settings"))
