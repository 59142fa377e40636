from typing import Any

import numpy as np

from jurybox.engine.frames import one_blas_thread, one_row, to_table
from jurybox.stats.battles import RatedSystem, rate_systems


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level
    battles = dbt.ref("jurybox", "battle_items").order("item_key").df()
    cells = dbt.ref("jurybox", "battle_features").fetchnumpy()
    answers = np.full((len(battles), cells["feature"].max(initial=0)), np.nan)
    answers[battles.item_key.searchsorted(cells["item_key"]), cells["feature"] - 1] = cells[
        "result"
    ]
    with one_blas_thread():
        rated = rate_systems(battles, answers, level)
    return to_table(rated, RatedSystem)
