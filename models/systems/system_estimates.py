from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats import Estimate
from jurybox.stats.systems import on_scale, score_of


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level

    def estimates(cell: Any) -> tuple[Any, ...]:
        if not (found := score_of(cell, level)):
            return None, None, None, None
        old = score_of(cell, level, on_old_gold=True) if cell.has_old_gold else None
        scores = (
            each and on_scale(each, cell)
            for each in (found.score, found.gold_only, old and old.score)
        )
        return *scores, found.effective_labels

    cells = dbt.ref("jurybox", "system_cells")
    return extend(
        cells,
        estimates,
        score=Estimate,
        gold_only=Estimate,
        on_old_gold=Estimate,
        effective_labels=float,
    ).drop_columns("items")
