"""From the rows of the `systems` models to the functions that correct scores, and the checks on them."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from jurybox.stats.corrected import (
    FEWEST_LABELS,
    CorrectedScore,
    corrected_difference,
    corrected_score,
)
from jurybox.stats.difference import Difference
from jurybox.stats.predictor import cross_fitted
from jurybox.stats.rates import Estimate
from jurybox.stats.sampling import label_priorities
from jurybox.stats.significance import holm

Array = NDArray[np.float64]


@dataclass(frozen=True)
class SystemPair:
    measure: str
    key_a: int
    key_b: int
    difference: Difference
    p_adjusted: float


def predictions(items: pd.DataFrame, answers: Array, *, is_rate: bool) -> dict[str, Array]:
    """Return each item's prediction and its priority for labelling."""
    gold, systems = items.gold.to_numpy(), items.system_key.to_numpy()
    predicted, weight = np.zeros(len(items)), items.weight.to_numpy()
    if answers.shape[1]:
        features = np.column_stack([answers, items.judged, items.leaning, items.answered])
        predicted = cross_fitted(features, gold, items.fold.to_numpy(), systems)
    chance = items.judged.fillna(0.5).to_numpy(copy=True)
    for own in items.groupby("system_key").indices.values():
        labelled = own[~np.isnan(gold[own])]
        if len(labelled) >= FEWEST_LABELS:
            chance[own] = predicted[own] + np.average(
                (gold - predicted)[labelled], weights=weight[labelled]
            )
    return {"predicted": predicted, "priority": label_priorities(chance, is_rate=is_rate)}


def score_of(cell: Any, level: float, *, on_old_gold: bool = False) -> CorrectedScore | None:
    """Return the score of a row of `system_cells`."""
    if not cell.is_spoken_for:
        return None
    items = cell.items
    gold = items.old_gold if on_old_gold else items.gold
    return corrected_score(
        gold,
        items.predicted,
        clusters=items.cluster_key,
        probabilities=1 / np.where(items.weight > 0, items.weight, 1),
        # A win rate with ties is a mean of 0, a half and 1.
        is_rate=cell.measure == "pass_rate" and not np.any(gold == 0.5),
        level=level,
    )


def on_scale(estimate: Estimate, cell: Any) -> Estimate:
    """Cut an estimate back to the ends of the study's scale."""
    return Estimate(
        *(
            min(max(x, cell.lowest), cell.highest)
            for x in (estimate.value, estimate.low, estimate.high)
        )
    )


def compare_systems(cells: Sequence[Any], level: float) -> list[SystemPair]:
    """Compare each two of one measure's scored systems. `largest_gap` becomes a share of the scale."""
    scored = [(cell, score) for cell in cells if (score := score_of(cell, level))]
    pairs = []
    for (a, score_a), (b, score_b) in itertools.combinations(scored, 2):
        found = corrected_difference(score_a, score_b, level=level)
        found = replace(found, largest_gap=found.largest_gap / (a.highest - a.lowest))
        pairs.append(SystemPair(a.measure, a.system_key, b.system_key, found, 1))
    adjusted = holm([pair.difference.p_value for pair in pairs])
    return [replace(pair, p_adjusted=p) for pair, p in zip(pairs, adjusted, strict=True)]


def unequal_means(sizes: Array, means: Array, squares: Array) -> float | None:
    """Return the p that groups share a mean, from their sums of squared deviations.

    This is Brown and Forsythe's (1974) test with Mehrotra's (1997) degrees of freedom, which allows
    unequal variances, and unlike Welch's also a group that does not vary.
    """
    if len(sizes) < 2:
        return None
    shares, variances = sizes / sizes.sum(), squares / (sizes - 1)
    between, parts = sizes @ (means - shares @ means) ** 2, (1 - shares) * variances
    if parts.sum() < 1e-18:
        return float(between < 1e-18)
    above = parts.sum() ** 2 / ((1 - 2 * shares) @ variances**2 + (shares @ variances) ** 2)
    below = parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum()
    return float(special.fdtrc(above, below, between / parts.sum()))
