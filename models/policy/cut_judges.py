from typing import Any

from jurybox.engine.cutting import CutJudge, cut_judges
from jurybox.engine.frames import one_row, to_table


def model(dbt: Any, session: Any) -> Any:
    catching = one_row(dbt.ref("jurybox", "catch_terms"))
    counts = dbt.ref("jurybox", "cut_counts").df()
    return to_table(cut_judges(counts, float(catching.miss_cost)), CutJudge)
