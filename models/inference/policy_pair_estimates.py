from typing import Any

from jurybox.frames import with_difference


def model(dbt: Any, session: Any) -> Any:
    return with_difference(dbt.ref("policy_pair_counts"), dbt.ref("settings"))
