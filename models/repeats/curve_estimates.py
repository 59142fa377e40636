from typing import Any

from jurybox.engine.frames import one_blas_thread, one_row, resampling, to_table
from jurybox.engine.repeating import Point, curve


def model(dbt: Any, session: Any) -> Any:
    options = resampling(one_row(dbt.ref("jurybox", "settings")))
    judges = dbt.ref("jurybox", "curve_counts").df().groupby(["condition", "judge"])
    with one_blas_thread():
        points = [point for _, items in judges for point in curve(items, **options)]
    return to_table(points, Point)
