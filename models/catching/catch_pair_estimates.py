from typing import Any

from jurybox.engine.frames import extend, one_row, with_holm
from jurybox.stats import Difference
from jurybox.stats.catching import Saving, saving
from jurybox.stats.comparison import contrast


def model(dbt: Any, session: Any) -> Any:
    settings = one_row(dbt.ref("jurybox", "settings"))
    level = settings.confidence_level

    def compare(pair: Any) -> tuple[Difference, Difference, Saving]:
        caught = contrast(pair.caught_kinds, 1, 1, heaviest=pair.heaviest, level=level)
        cleared = contrast(pair.cleared_kinds, 1, 1, heaviest=pair.heaviest, level=level)
        priced = saving(
            caught,
            pair.n_to_catch,
            cleared,
            pair.n_others,
            share_to_catch=pair.weight_to_catch / (pair.weight_to_catch + pair.weight_of_others),
            miss_cost=pair.miss_cost,
            min_effect=settings.min_effect,
            n_comparisons=pair.n_in_family,
            power=settings.power,
            level=level,
        )
        return caught, cleared, priced

    counts = dbt.ref("jurybox", "catch_pair_counts")
    pairs = extend(counts, compare, caught=Difference, cleared=Difference, saving=Saving)
    return with_holm(pairs, pairs["saving"].to_pylist())
