from typing import Any

from jurybox.engine.frames import extend, one_row, resampling
from jurybox.stats import ClusterSums, Estimate, paired_bootstrap_interval, rate_interval
from jurybox.stats.intervals import EXTREME_GAIN


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))
    topics = one_row(dbt.ref("jurybox", "topics"))

    def estimates(cell: Any) -> tuple[Estimate | None, ...]:
        kinds = cell.kinds

        def rate(total: Any) -> Estimate:
            sums = ClusterSums.of(kinds.size, total, kinds.n_alike, cell.heaviest)
            return rate_interval(sums, level=settings.confidence_level)

        def gain(total: Any) -> Estimate:
            gains, options = total - kinds.individual_total, resampling(settings)
            return paired_bootstrap_interval(
                kinds.size,
                gains,
                kinds.n_alike,
                extreme=EXTREME_GAIN,
                heaviest=cell.heaviest,
                **options,
            )

        rates = map(
            rate, (kinds.jury_total, kinds.fair_total, kinds.individual_total, kinds.parent_total)
        )
        if not topics.judges:
            return *rates, None, None
        plain = gain(kinds.jury_total)
        return *rates, plain, gain(kinds.fair_total) if cell.n_tied else plain

    columns = dict.fromkeys(
        ["jury", "fair", "individual", "parent_rate", "gain", "gain_if_fair"], Estimate
    )
    # Cells with as many clusters as each other share their draws, so they come in a row.
    return extend(dbt.ref("jurybox", "jury_slice_counts").order("n_clusters"), estimates, **columns)
