from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats.agreement import Agreement, agreement_with_gold


def model(dbt: Any, session: Any) -> Any:
    ordered = one_row(dbt.ref("jurybox", "voting_rules")).is_ordered

    def agreement(judge: Any) -> Agreement | None:
        if not (cells := judge.cells):
            return None
        return agreement_with_gold(cells.gold, cells.label, cells.weight, ordered=ordered)

    return extend(dbt.ref("jurybox", "scorecard_counts"), agreement, agreement=Agreement)
