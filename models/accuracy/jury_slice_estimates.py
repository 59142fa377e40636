from typing import Any

from jurybox.engine.frames import extend, one_row, resampling
from jurybox.stats import ClusterSums, Estimate, paired_bootstrap_interval, rate_interval


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))
    topics = one_row(dbt.ref("jurybox", "topics"))

    def estimates(cell: Any) -> tuple[Estimate | None, ...]:
        kinds = cell.kinds
        totals = (kinds.jury_total, kinds.individual_total, kinds.parent_total)
        sums = (ClusterSums.of(kinds.size, total, kinds.n_alike) for total in totals)
        rates = [rate_interval(each, level=settings.confidence_level) for each in sums]
        if not topics.judges:
            return *rates, None
        gains = kinds.jury_total - kinds.individual_total
        return *rates, paired_bootstrap_interval(
            kinds.size, gains, kinds.n_alike, **resampling(settings)
        )

    columns = dict.fromkeys(["jury", "individual", "parent_rate", "gain"], Estimate)
    # Cells with as many clusters as each other share their draws, so they come in a row.
    return extend(dbt.ref("jurybox", "jury_slice_counts").order("n_clusters"), estimates, **columns)
