from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats.correlation import ScoreAgreement, score_agreement


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level
    table = extend(
        dbt.ref("jurybox", "score_counts"),
        lambda row: row.cells and score_agreement(row.cells, level=level),
        figures=ScoreAgreement,
    )
    return table.drop_columns("cells")
