from typing import Any

import numpy as np

from jurybox.frames import extend, one_row
from jurybox.stats.agreement import Agreement, agreement_with_gold


def model(dbt: Any, session: Any) -> Any:
    ordered = one_row(dbt.ref("voting_rules")).is_ordered

    def agreement(judge: Any) -> Agreement | None:
        if not judge.entries:
            return None
        return agreement_with_gold(*np.transpose(judge.entries), ordered=ordered)

    return extend(dbt.ref("scorecard_counts"), agreement, agreement=Agreement)
