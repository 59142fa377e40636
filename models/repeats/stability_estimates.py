from typing import Any

from jurybox.engine.frames import with_accuracy


def model(dbt: Any, session: Any) -> Any:
    return with_accuracy(dbt.ref("jurybox", "stability_counts"), dbt.ref("jurybox", "settings"))
