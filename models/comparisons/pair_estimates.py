from typing import Any

from jurybox.engine.frames import extend, one_row, resampling, with_difference
from jurybox.stats.comparison import TableAnalysis, analyse_table


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))

    def analysis(pair: Any) -> TableAnalysis | None:
        if not pair.kinds:
            return None
        return analyse_table(
            pair.discordance,
            pair.kinds,
            heaviest=pair.heaviest,
            n_comparisons=pair.n_in_family,
            min_effect=settings.min_effect,
            power=settings.power,
            **resampling(settings),
        )

    pairs = with_difference(dbt.ref("jurybox", "pair_counts"), dbt.ref("jurybox", "settings"))
    return extend(pairs, analysis, analysis=TableAnalysis)
