from typing import Any

from jurybox.engine.frames import one_blas_thread, one_row, to_table
from jurybox.engine.learning import LearnedPolicy, learn_policies


def model(dbt: Any, session: Any) -> Any:
    policies = learn_policies(
        dbt.ref("jurybox", "learning_votes").df(),
        dbt.ref("jurybox", "learning_judges").df(),
        dbt.ref("jurybox", "splits").df(),
        len(dbt.ref("jurybox", "scale")),
        one_row(dbt.ref("jurybox", "settings")),
    )
    with one_blas_thread():
        fitted = list(policies)
    return to_table(fitted, LearnedPolicy)
