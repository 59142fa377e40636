"""Reasons to withhold a certificate whose bound passed. A veto can only make a false one rarer."""

from dataclasses import dataclass

from scipy import special

from jurybox.stats.certify import certified_accuracy, lower_bound
from jurybox.stats.rates import ClusterSums

# The largest share of showings that may have the better answer in one slot, and still count as even.
_EVEN_ENOUGH = 0.6
# A fall is weaker ground than a shortfall, so it is tested at this share of the allowed error.
_FALLS_SHARE = 0.2


@dataclass(frozen=True)
class Veto:
    """The reason, and the accepted items that it rests on, if any."""

    reason: str
    n_items: int | None = None
    accuracy: float | None = None


def fallen(
    latest: ClusterSums | None, earlier: ClusterSums | None, *, target: float, level: float
) -> Veto | None:
    """Veto if the latest accepted items are under the target, and are shown to be so or to have fallen."""
    if not latest or latest.n_correct >= target * latest.n_items:
        return None
    is_short = lower_bound(_error_rate(latest), latest.effective_size, level) > 1 - target
    if is_short or (earlier and _p_no_fall(latest, earlier) <= _FALLS_SHARE * (1 - level)):
        return Veto("accuracy fell", round(latest.n_items), 1 - _error_rate(latest))
    return None


def one_slot(
    first_share: float | None, rarer_slot: ClusterSums | None, *, target: float, level: float
) -> Veto | None:
    """Veto if the better answer was mostly shown in one slot, unless the other slot passes on its own.

    `first_share` is how often it was shown first, and None unless the rule accepts pairs shown once.
    """
    if first_share is None or max(first_share, 1 - first_share) <= _EVEN_ENOUGH:
        return None
    if rarer_slot and certified_accuracy(rarer_slot, level) >= target:
        return None
    counts = (round(rarer_slot.n_items), 1 - _error_rate(rarer_slot)) if rarer_slot else ()
    return Veto("one slot", *counts)


def _error_rate(sums: ClusterSums) -> float:
    return 1 - sums.n_correct / sums.n_items


def _p_no_fall(latest: ClusterSums, earlier: ClusterSums) -> float:
    """Return the binomial chance that so many of all the errors are among the latest, on effective sizes."""
    n_late, n_early = latest.effective_size, earlier.effective_size
    late, early = _error_rate(latest) * n_late, _error_rate(earlier) * n_early
    return float(special.betainc(late, early + 1, n_late / (n_late + n_early)))
