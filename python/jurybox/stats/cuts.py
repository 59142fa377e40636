"""Where to cut a judge's score or confidence, so that its misses and false alarms cost least."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from jurybox.stats.ballots import Array

_MAX_CANDIDATES = 100
# A cut is as good as the best within this much merit. Then no cut at all is preferred, or a round one.
_AS_GOOD = 0.002


@dataclass(frozen=True)
class Cut:
    """The levels from `first` on are flagged. `at` lies just before it, or is None if the judge is left as it is.

    `worth` is the smoothed number of items served, each to catch counted `miss_cost` times.
    """

    first: int
    at: float | None
    worth: float


def best_cut(
    values: Array,
    n_to_catch: Array,
    n_others: Array,
    *,
    n_unflagged: int,
    miss_cost: float,
    typical_weights: tuple[float, float] = (1, 1),
) -> Cut:
    """Return the cut of a judge's levels, which run from the least suspect to the most.

    The judge itself flags all but the first `n_unflagged`. The best cut of a dozen failures would hug the
    last of them, so each kind of item is smoothed first (Fluss, Faraggi and Reiser 2005), on normal scores.
    The counts may be weighted, and `typical_weights` then turn each kind's into effective labels.

    >>> scores, failures, passes = np.array([[5, 4, 3, 2], [1, 2, 40, 57], [500, 300, 90, 10]])
    >>> best_cut(scores, failures, passes, n_unflagged=3, miss_cost=9).at
    3.5
    """
    worths = miss_cost * n_to_catch + n_others
    shares = (worths.cumsum() - worths / 2) / worths.sum()
    places = special.ndtri(shares)
    edges = np.concatenate([[-np.inf], (places[1:] + places[:-1]) / 2, [np.inf]])
    firsts = np.arange(1, len(values))
    if len(firsts) > _MAX_CANDIDATES:
        firsts = np.intersect1d(firsts, np.searchsorted(shares, np.linspace(0, 1, _MAX_CANDIDATES)))
    has_both = n_to_catch.any() and n_others.any()
    firsts = np.append(n_unflagged, firsts[(firsts != n_unflagged) & has_both])
    served = miss_cost * _n_above(edges[firsts], places, n_to_catch, typical_weights[0])
    served += n_others.sum() - _n_above(edges[firsts], places, n_others, typical_weights[1])
    cuts = [
        Cut(
            first, None if first == n_unflagged else _between(*values[first - 1 : first + 1]), worth
        )
        for first, worth in zip(firsts.tolist(), served.tolist(), strict=True)
        if worth >= served.max() - _AS_GOOD * worths.sum()
    ]
    return min(cuts, key=lambda cut: (0 if cut.at is None else len(f"{cut.at:.12g}"), -cut.worth))


def _n_above(edges: Array, places: Array, counts: Array, typical_weight: float) -> Array:
    """Count the items above each edge, through a normal kernel that narrows with their cube root."""
    if not counts.any():
        return np.zeros(len(edges))
    spread = np.sqrt(np.cov(places, aweights=counts, ddof=0))
    width = max(spread / np.cbrt(counts.sum() / typical_weight), 1e-9)
    return np.asarray(special.ndtr((places - edges[:, None]) / width) @ counts)


def _between(a: float, b: float) -> float:
    """Return the shortest rounding of the midpoint that keeps clear of both numbers.

    >>> _between(4, 3), _between(0.7, 0.9), _between(0.9912, 0.9987)
    (3.5, 0.8, 0.995)
    """
    middle = float(a + b) / 2
    shorter = (round(middle, digits) for digits in range(12))
    return next((each for each in shorter if abs(each - middle) < 0.4 * abs(a - b)), middle)
