from typing import Any

import numpy as np
import pandas as pd

from jurybox.stats.systems import predictions


def model(dbt: Any, session: Any) -> Any:
    items = dbt.ref("jurybox", "system_items").order("measure, item_key").df()
    cells = dbt.ref("jurybox", "system_features").fetchnumpy()
    # Keys count from 1, and each measure has a row for every item.
    answers = np.full((items.item_key.nunique(), cells["feature"].max(initial=0)), np.nan)
    answers[cells["item_key"] - 1, cells["feature"] - 1] = cells["answer"]
    items[["predicted", "priority"]] = 0.0
    for measure, own in items.groupby("measure"):
        found = predictions(own, answers, is_rate=measure == "pass_rate")
        items.update(pd.DataFrame(found, index=own.index))
    return items.astype({"measure": "string[pyarrow]"})
