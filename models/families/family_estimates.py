from typing import Any

import pyarrow as pa

from jurybox.engine.frames import extend, one_row
from jurybox.stats.comparison import holm_within
from jurybox.stats.favour import Favour, Graded, self_preference


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level

    def favour(cell: Any) -> Favour | None:
        if not (own := cell.items):
            return None
        rival = own.key_b if cell.measure == "win_rate" else None
        items = Graded(own.answer, own.gold, own.own, own.key_a, rival, own.cluster_key, own.weight)
        return self_preference(items, level=level)

    table = extend(dbt.ref("jurybox", "family_counts"), favour, favour=Favour).drop_columns("items")
    orders, found = table["orders"].to_pylist(), table["favour"].to_pylist()
    for name, source in (("p_adjusted", "p_value"), ("p_fair_adjusted", "p_fair")):
        adjusted = holm_within(orders, [each and each[source] for each in found])
        table = table.append_column(name, pa.array(adjusted, pa.float64()))
    return table
