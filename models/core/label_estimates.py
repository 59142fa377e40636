from typing import Any

from jurybox.engine.weighing import weighed_labels


def model(dbt: Any, session: Any) -> Any:
    return weighed_labels(dbt.ref("jurybox", "label_rounds"), dbt.ref("jurybox", "item_traits"))
