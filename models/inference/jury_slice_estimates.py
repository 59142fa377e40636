from typing import Any

import numpy as np

from jurybox.frames import extend, one_row
from jurybox.stats import ClusterSums, Estimate, rate_interval


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("settings")).confidence_level

    def estimates(cell: Any) -> tuple[Estimate, ...]:
        sizes, jury, individual, parent, counts = np.transpose(cell.kinds)
        sums = (ClusterSums.of(sizes, right, counts) for right in (jury, individual, parent))
        return tuple(rate_interval(each, level=level) for each in sums)

    cells = dbt.ref("jury_slice_counts")
    return extend(cells, estimates, jury=Estimate, individual=Estimate, parent_rate=Estimate)
