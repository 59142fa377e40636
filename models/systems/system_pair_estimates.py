import itertools
from typing import Any

from jurybox.engine.frames import one_row, rows, to_table
from jurybox.stats.systems import SystemPair, compare_systems


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))
    cells = dbt.ref("jurybox", "system_cells").filter(f"slice = 'all' and {settings.has_system}")
    by_measure = itertools.groupby(
        rows(cells.order("measure, system_key")), lambda cell: cell.measure
    )
    pairs = [
        pair
        for _, own in by_measure
        for pair in compare_systems(list(own), settings.confidence_level)
    ]
    return to_table(pairs, SystemPair)
