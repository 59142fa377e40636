from typing import Any

from jurybox.engine.frames import one_blas_thread, one_row, to_table
from jurybox.engine.learning import LearnedPolicy, learn_policies


def model(dbt: Any, session: Any) -> Any:
    rules = one_row(dbt.ref("jurybox", "voting_rules"))
    catching = one_row(dbt.ref("jurybox", "catch_terms"))
    with one_blas_thread():
        policies = learn_policies(
            dbt.ref("jurybox", "learning_votes").df(),
            dbt.ref("jurybox", "learning_judges").df(),
            dbt.ref("jurybox", "splits").df(),
            len(dbt.ref("jurybox", "scale")),
            one_row(dbt.ref("jurybox", "stg_sides")),
            one_row(dbt.ref("jurybox", "settings")),
            is_ordered=rules.is_ordered,
            catch_positions=catching.catch_positions,
            miss_cost=float(catching.miss_cost),
        )
    return to_table(policies, LearnedPolicy)
