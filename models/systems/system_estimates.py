from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats import Estimate
from jurybox.stats.systems import on_scale, score_of


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level

    def estimates(cell: Any) -> tuple[Any, ...]:
        if not (found := score_of(cell, level)):
            return None, None, None
        return on_scale(found.score, cell), on_scale(found.gold_only, cell), found.effective_labels

    cells = dbt.ref("jurybox", "system_cells")
    return extend(
        cells, estimates, score=Estimate, gold_only=Estimate, effective_labels=float
    ).drop_columns("items")
