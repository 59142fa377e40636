from typing import Any

from jurybox.engine.frames import extend, one_row, with_accuracy
from jurybox.stats.parity import Parity, alternative_annotator_test


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))
    options = {"margin": settings.rater_margin, "level": settings.confidence_level}
    table = with_accuracy(dbt.ref("jurybox", "parity_counts"), dbt.ref("jurybox", "settings"))
    table = extend(
        table, lambda row: alternative_annotator_test(row.contests, **options), parity=Parity
    )
    return table.drop_columns("contests")
