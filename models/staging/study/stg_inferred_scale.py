from typing import Any

from jurybox.engine.frames import one_row, rows, to_table
from jurybox.study.respelling import Use
from jurybox.study.scale import InferredScale, infer_scale


def model(dbt: Any, session: Any) -> Any:
    uses: dict[bool, list[Use]] = {False: [], True: []}
    for row in rows(
        dbt.ref("jurybox", "stg_label_uses").order("form, n_answers desc, n_golds desc")
    ):
        uses[row.is_declared].append(Use(row.form, row.text, row.n_answers, row.n_golds))
    settings = one_row(dbt.ref("jurybox", "settings"))
    if settings.label_separator:
        # Paths are compared verbatim, so nothing is read into them.
        known = [use for use in uses[False] if use.n_golds] or uses[False]
        scale = InferredScale(
            [] if uses[True] else [use.text for use in known], False, "the labels in use"
        )
    else:
        scale = infer_scale(uses[False], uses[True], is_pairs=settings.has_order)
    return to_table([scale], InferredScale)
