from typing import Any

import numpy as np

from jurybox.frames import extend, one_row, resampling
from jurybox.stats import ClusterSums, Estimate, paired_bootstrap_interval, rate_interval


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("settings"))

    def estimates(cell: Any) -> tuple[Estimate | None, ...]:
        sizes, jury, individual, parent, counts = np.transpose(cell.kinds)
        sums = (ClusterSums.of(sizes, right, counts) for right in (jury, individual, parent))
        rates = [rate_interval(each, level=settings.confidence_level) for each in sums]
        if not settings.compares_judges:
            return *rates, None
        gains = jury - individual
        return *rates, paired_bootstrap_interval(sizes, gains, counts, **resampling(settings))

    columns = dict.fromkeys(["jury", "individual", "parent_rate", "gain"], Estimate)
    # Cells with as many clusters as each other share their draws, so they come in a row.
    return extend(dbt.ref("jury_slice_counts").order("n_clusters"), estimates, **columns)
