from typing import Any

import pyarrow as pa

from jurybox.engine.frames import extend
from jurybox.stats.comparison import holm_within
from jurybox.stats.systems import unequal_means


def model(dbt: Any, session: Any) -> Any:
    judges = dbt.ref("jurybox", "system_biases")
    table = extend(judges, lambda row: unequal_means(**vars(row.systems)), p_value=float)
    adjusted = holm_within(table["measure"].to_pylist(), table["p_value"].to_pylist())
    return table.drop_columns("systems").append_column(
        "p_adjusted", pa.array(adjusted, pa.float64())
    )
