from typing import Any

from jurybox.engine.frames import with_accuracy, with_catch_rates


def model(dbt: Any, session: Any) -> Any:
    settings = dbt.ref("jurybox", "settings")
    counts = with_accuracy(dbt.ref("jurybox", "gold_basis_counts"), settings)
    return with_catch_rates(counts, settings)
