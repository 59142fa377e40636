from typing import Any

from jurybox.engine.frames import extend, one_row, resampling
from jurybox.stats.agreement import Alpha, alpha_among_judges, interval_alpha


def model(dbt: Any, session: Any) -> Any:
    ordered = one_row(dbt.ref("jurybox", "voting_rules")).is_ordered
    options = resampling(one_row(dbt.ref("jurybox", "settings")))

    def alpha(people: Any) -> Alpha | None:
        if people.spreads:
            return interval_alpha(**vars(people.spreads), level=options["level"])
        if not (pairs := people.coincidences):
            return None
        return alpha_among_judges(
            pairs.cluster,
            pairs.label_a,
            pairs.label_b,
            pairs.weight,
            judges_per_item=people.judges_per_item,
            typical_weight=people.typical_weight,
            ordered=ordered,
            **options,
        )

    return extend(dbt.ref("jurybox", "rater_alpha_counts"), alpha, alpha=Alpha).select(
        ["n_raters", "n_items", "alpha"]
    )
