from typing import Any

from jurybox.engine.frames import extend, one_row, resampling
from jurybox.stats.ranking import RankingErrors, ranking_errors


def model(dbt: Any, session: Any) -> Any:
    options = resampling(one_row(dbt.ref("jurybox", "settings")))
    counts = dbt.ref("jurybox", "ranking_counts")
    table = extend(counts, lambda row: ranking_errors(row.cells, **options), errors=RankingErrors)
    return table.drop_columns("cells")
