from typing import Any

import numpy as np

from jurybox.frames import extend, one_row, resampling
from jurybox.stats.agreement import Alpha, alpha_among_judges


def model(dbt: Any, session: Any) -> Any:
    ordered = one_row(dbt.ref("voting_rules")).is_ordered
    options = resampling(one_row(dbt.ref("settings")))

    def alpha(condition: Any) -> Alpha | None:
        return alpha_among_judges(*np.transpose(condition.entries), ordered=ordered, **options)

    return extend(dbt.ref("coincidences"), alpha, alpha=Alpha).drop_columns("entries")
