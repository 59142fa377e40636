from typing import Any

from jurybox.engine.frames import extend, one_row
from jurybox.stats.power import Plan, plan


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))

    def planned(basis: Any) -> Plan:
        return plan(
            basis.baseline,
            settings.min_effect,
            basis.discordance,
            design_effect=basis.design_effect,
            alpha=1 - settings.confidence_level,
            power=settings.power,
            n_runs=settings.n_resamples,
            seed=settings.random_seed,
            n_comparisons=basis.n_comparisons,
            reaches_needed=True,
        )

    return extend(dbt.ref("jurybox", "power_basis"), planned, plan=Plan)
