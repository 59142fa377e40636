from typing import Any

from jurybox.engine.frames import extend, one_row, resampling
from jurybox.stats.agreement import Alpha, alpha_among_judges


def model(dbt: Any, session: Any) -> Any:
    ordered = one_row(dbt.ref("jurybox", "voting_rules")).is_ordered
    options = resampling(one_row(dbt.ref("jurybox", "settings")))

    def alpha(condition: Any) -> Alpha | None:
        pairs = condition.coincidences
        return alpha_among_judges(
            pairs.cluster,
            pairs.label_a,
            pairs.label_b,
            pairs.weight,
            judges_per_item=condition.judges_per_item,
            typical_weight=condition.typical_weight,
            ordered=ordered,
            **options,
        )

    return extend(dbt.ref("jurybox", "coincidences"), alpha, alpha=Alpha).drop_columns(
        ["coincidences", "judges_per_item", "typical_weight"]
    )
