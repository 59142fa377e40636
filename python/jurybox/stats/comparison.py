"""Everything that is reported of one paired difference."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from jurybox.stats.difference import Difference, paired_difference
from jurybox.stats.intervals import (
    paired_bootstrap_interval,
    paired_normal_interval,
    two_proportion_interval,
)
from jurybox.stats.power import holm_level, paired_sample_size
from jurybox.stats.rates import Estimate
from jurybox.stats.significance import holm, mcnemar_exact, two_proportion_test

_MANY_COMPARISONS = 500


class Kinds(Protocol):
    """Clusters with the same size and right answers are interchangeable, so each kind is listed once."""

    size: NDArray[np.float64]
    right_a: NDArray[np.float64]
    right_b: NDArray[np.float64]
    n_alike: NDArray[np.float64]


def contrast(
    kinds: Kinds, n_per_side: int, n_averaged: int, *, heaviest: float, level: float
) -> Difference:
    """Return an effect that adds `n_per_side` conditions, subtracts as many and divides by `n_averaged`.

    Each side is then one rate, in which an item has an answer for each of the side's conditions.
    """
    found = paired_difference(
        n_per_side * kinds.size,
        kinds.right_a,
        kinds.right_b,
        kinds.n_alike,
        level=level,
        heaviest=heaviest,
    )
    scaled = ("value", "low", "high", "largest_gap")
    return replace(
        found, **{name: getattr(found, name) * n_per_side / n_averaged for name in scaled}
    )


def holm_within(
    families: Sequence[Hashable], p_values: Sequence[float | None]
) -> list[float | None]:
    """Adjust within each family. A missing p-value is no test, and stays missing."""
    members: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for index, (family, p) in enumerate(zip(families, p_values, strict=True)):
        if p is not None:
            members[family][index] = p
    adjusted: dict[int, float] = {}
    for tests in members.values():
        adjusted.update(zip(tests, holm(list(tests.values())), strict=True))
    return [adjusted.get(index) for index in range(len(p_values))]


@dataclass(frozen=True)
class TableAnalysis:
    """What the 2×2 table gives, beside the clustered result. Unequal weights rule the textbook tests out."""

    correlation: float | None
    p_mcnemar: float | None
    p_unpaired: float | None
    bootstrap: Estimate
    normal: Estimate | None
    unpaired: Estimate | None
    unpaired_items_ratio: float | None
    design_effect: float | None
    n_items_needed: int | None


def analyse_table(
    discordance: float,
    kinds: Kinds,
    *,
    heaviest: float,
    n_comparisons: int,
    min_effect: float,
    power: float,
    level: float,
    n_resamples: int,
    seed: int,
) -> TableAnalysis:
    """Return the textbook tests, what pairing saves, and the items needed to detect `min_effect`."""
    sizes, totals, counts = kinds.size, kinds.right_b - kinds.right_a, kinds.n_alike
    n, right_a, right_b = (float(counts @ each) for each in (sizes, kinds.right_a, kinds.right_b))
    # Sums of weights are multiples of 2^-16, so this recovers them exactly.
    only_b = (round(65536 * n * discordance) / 65536 + right_b - right_a) / 2
    only_a, both_right = only_b + right_a - right_b, right_b - only_b
    # Variances of one item, times n squared to keep them whole.
    variance_a, variance_b = right_a * (n - right_a), right_b * (n - right_b)
    paired_variance = n * (only_a + only_b) - (only_b - only_a) ** 2

    typical_size = float(counts @ sizes.astype(float) ** 2 / n)
    design_effect: float | None = None
    if typical_size == 1 and not heaviest:
        design_effect = 1.0
    elif paired_variance and counts.sum() > 1:
        between = float(counts @ (totals - sizes * (only_b - only_a) / n) ** 2)
        design_effect = min(max(between * n / paired_variance, 1.0), max(typical_size, heaviest, 1))
    # Sides that are min_effect apart must differ on at least that share of items.
    discordance = max(discordance, min_effect)
    alpha = holm_level(1 - level, n_comparisons)
    n_independent = paired_sample_size(min_effect, discordance, alpha=alpha, power=power)

    spread = math.sqrt(variance_a * variance_b)
    discordant = int(only_a), int(only_b)
    apart = int(right_a), int(n), int(right_b), int(n)
    return TableAnalysis(
        correlation=(n * both_right - right_a * right_b) / spread if spread else None,
        p_mcnemar=None if heaviest else mcnemar_exact(*discordant),
        p_unpaired=None if heaviest else two_proportion_test(*apart),
        bootstrap=paired_bootstrap_interval(
            sizes,
            totals,
            counts,
            level=level,
            n_resamples=n_resamples,
            seed=seed,
            heaviest=heaviest,
            is_one_of_many=n_comparisons > _MANY_COMPARISONS,
        ),
        normal=paired_normal_interval(*discordant, int(n), level=level)
        if paired_variance and not heaviest
        else None,
        unpaired=None if heaviest else two_proportion_interval(*apart, level=level),
        unpaired_items_ratio=(variance_a + variance_b) / paired_variance
        if paired_variance
        else None,
        design_effect=design_effect,
        n_items_needed=math.ceil(n_independent * design_effect) if design_effect else None,
    )
