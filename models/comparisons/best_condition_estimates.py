from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats import ClusterSums, Estimate
from jurybox.stats.rates import best_of_several


def model(dbt: Any, session: Any) -> Any:
    level = one_row(dbt.ref("jurybox", "settings")).confidence_level

    def accuracy(best: Any) -> Estimate:
        return best_of_several(
            ClusterSums(**best.sums["weighted"]),
            best.n_conditions,
            best.held_out_accuracy,
            level=level,
        )

    return extend(dbt.ref("jurybox", "best_condition_counts"), accuracy, accuracy=Estimate)
