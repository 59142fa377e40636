"""How many items it takes to detect a difference in accuracy, in a two-sided test.

`effect` is b's accuracy minus a's, `baseline` is a's, and `discordance` is the share of items on
which exactly one of them is right. Impossible arguments raise ValueError.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from jurybox.stats.rates import two_sided_z
from jurybox.stats.significance import mcnemar_exact, two_proportion_test

PLANNED_SIZES = (100, 200, 500, 1_000, 2_000)
_ROUNDING = 1e-12


def paired_sample_size(
    effect: float, discordance: float, *, alpha: float = 0.05, power: float = 0.8
) -> int:
    """Return the items that McNemar's test needs (Connor 1987).

    >>> paired_sample_size(0.03, 0.2)
    1742
    """
    return _sample_size(effect, _paired_spreads(effect, discordance), alpha, power)


def unpaired_sample_size(
    baseline: float, effect: float, *, alpha: float = 0.05, power: float = 0.8
) -> int:
    """Return the items that the two-proportion z test needs on each side.

    >>> unpaired_sample_size(0.7, 0.03)
    3554
    """
    return _sample_size(effect, _unpaired_spreads(baseline, effect), alpha, power)


def holm_level(alpha: float, n_comparisons: int) -> float:
    """Return the level that a difference must reach when it is the only one among `n_comparisons`."""
    if n_comparisons < 1:
        raise ValueError(f"there is at least one comparison, not {n_comparisons}")
    return alpha / n_comparisons


def paired_power(
    n_items: float, effect: float, discordance: float, *, alpha: float = 0.05
) -> float:
    """Return the power at `n_items`: the inverse of `paired_sample_size`."""
    return _power(n_items, effect, _paired_spreads(effect, discordance), alpha)


def unpaired_power(n_items: float, baseline: float, effect: float, *, alpha: float = 0.05) -> float:
    """Return the power at `n_items` on each side: the inverse of `unpaired_sample_size`."""
    return _power(n_items, effect, _unpaired_spreads(baseline, effect), alpha)


@dataclass(frozen=True)
class PowerAtSize:
    n_items: int
    paired_power: float
    paired_power_simulated: float
    unpaired_power: float
    unpaired_power_simulated: float
    paired_false_positive_rate: float
    unpaired_false_positive_rate: float


@dataclass(frozen=True)
class Plan:
    n_paired: int
    n_unpaired: int
    sizes: list[PowerAtSize]


def plan(
    baseline: float,
    effect: float,
    discordance: float,
    *,
    design_effect: float,
    alpha: float,
    power: float,
    n_runs: int,
    seed: int,
    n_comparisons: int = 1,
    reaches_needed: bool = False,
) -> Plan:
    """Return the items needed, and power by formula and by simulation at each planned size.

    Both tests see the same paired data, which shows what the unpaired one wastes. Clustering
    enters as fewer independent items: the size over `design_effect`. With `reaches_needed` the
    sizes go on up to the items that the paired test needs.
    """
    alpha = holm_level(alpha, n_comparisons)
    n_unpaired = unpaired_sample_size(baseline, effect, alpha=alpha, power=power)
    n_paired = paired_sample_size(effect, discordance, alpha=alpha, power=power)
    mean = baseline + effect / 2
    if discordance > (most := 2 * min(mean, 1 - mean)) + _ROUNDING:
        raise ValueError(
            f"accuracies of {baseline:g} and {baseline + effect:g} can differ on at most "
            f"{most:.4g} of the items, so the discordance cannot be {discordance:g}"
        )
    if not 1 <= design_effect < math.inf:
        raise ValueError(f"the design effect is 1 or more, not {design_effect:g}")
    rng = np.random.default_rng(seed)

    def rejection_rates(n: int, difference: float) -> tuple[float, float]:
        one_sided = [(discordance - difference) / 2, (discordance + difference) / 2]
        chances = np.clip([*one_sided, mean - discordance / 2, 1 - mean - discordance / 2], 0, 1)
        only_a, only_b, both, _ = rng.multinomial(n, chances / chances.sum(), n_runs).T
        paired = mcnemar_exact(only_a, only_b)
        unpaired = two_proportion_test(both + only_a, n, both + only_b, n)
        return float(np.mean(paired < alpha)), float(np.mean(unpaired < alpha))

    def at_size(n_items: int) -> PowerAtSize:
        n = max(1, round(n_items / design_effect))
        paired, unpaired = rejection_rates(n, effect)
        return PowerAtSize(
            n_items,
            paired_power(n_items / design_effect, effect, discordance, alpha=alpha),
            paired,
            unpaired_power(n_items / design_effect, baseline, effect, alpha=alpha),
            unpaired,
            *rejection_rates(n, 0),
        )

    n_needed, planned = math.ceil(n_paired * design_effect), list(PLANNED_SIZES)
    if reaches_needed and n_needed > planned[-1]:
        planned += [
            size for size in (n_needed // 2, n_needed * 3 // 4, n_needed) if size > planned[-1]
        ]
    return Plan(n_needed, math.ceil(n_unpaired * design_effect), list(map(at_size, planned)))


def _paired_spreads(effect: float, discordance: float) -> tuple[float, float]:
    """Return the standard deviation of one item's difference, without and with the effect."""
    _check_effect(effect)
    if not abs(effect) <= discordance <= 1:
        raise ValueError(
            f"two sides that are {abs(effect):g} apart differ on at least that share of items, so "
            f"the discordance lies between {abs(effect):g} and 1, not at {discordance:g}"
        )
    return math.sqrt(discordance), math.sqrt(discordance - effect**2)


def _unpaired_spreads(baseline: float, effect: float) -> tuple[float, float]:
    _check_effect(effect)
    a, b = baseline, baseline + effect
    if not all(-_ROUNDING <= accuracy <= 1 + _ROUNDING for accuracy in (a, b)):
        raise ValueError(
            f"the baseline ({a:g}) and the baseline plus the effect ({b:g}) are accuracies, "
            "so both lie between 0 and 1"
        )
    mean = (a + b) / 2
    return math.sqrt(2 * mean * (1 - mean)), math.sqrt(a * (1 - a) + b * (1 - b))


def _check_effect(effect: float) -> None:
    if not 1e-6 <= abs(effect) < 1:
        raise ValueError(f"the effect is a fraction other than 0, such as 0.03, not {effect:g}")


def _sample_size(effect: float, spreads: tuple[float, float], alpha: float, power: float) -> int:
    if not 0 < alpha < power < 1:
        raise ValueError(f"the power lies between alpha ({alpha:g}) and 1, not at {power:g}")
    reach = two_sided_z(1 - alpha) * spreads[0] + float(special.ndtri(power)) * spreads[1]
    return math.ceil((reach / effect) ** 2)


def _power(n_items: float, effect: float, spreads: tuple[float, float], alpha: float) -> float:
    shift = abs(effect) * math.sqrt(n_items) - two_sided_z(1 - alpha) * spreads[0]
    return float(special.ndtr(shift / spreads[1]))
