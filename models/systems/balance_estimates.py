from typing import Any

from jurybox.engine.frames import extend
from jurybox.stats.sampling import imbalance


def model(dbt: Any, session: Any) -> Any:
    def p_value(row: Any) -> float:
        return imbalance(row.items.amount, row.items.weight, row.items.cluster_key.astype(int))

    return extend(dbt.ref("jurybox", "balance_counts"), p_value, p_value=float).drop_columns(
        "items"
    )
