"""How many items each label stands for, from the rounds in which the labels were collected.

A round is a draw from the items that earlier rounds left. Its labels weigh one over their chances, or all
the same if it gives none. Where they are then still unlike the items that they were drawn from, those items
are cut into strata by their traits, and each stratum's labels stand for that stratum alone.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[np.float64]
Places = NDArray[np.intp]
Marks = NDArray[np.bool_]
# The traits, by their rows, that a stratum's items have (True) or lack.
Path = tuple[tuple[int, bool], ...]

# The chance that a round which was drawn as it says is cut into strata all the same.
_FALSE_CUTS = 0.01
# No stray label may stand for more than this share of the items on the strength of an estimate.
_MOST_FOR_ONE = 0.1


@dataclass(frozen=True)
class Stratum:
    path: Path
    items: Places


@dataclass(frozen=True)
class Weighting:
    """`weights` are 0 for unlabelled items. `unseen` are the strata for which no label can speak."""

    weights: Array
    estimated: list[Stratum]
    unseen: list[Stratum]


def weigh(
    rounds: Array,
    chances: Array,
    traits: Marks,
    clusters: Places,
    systems: Places | None = None,
    is_own: Marks | bool = False,
) -> Weighting:
    """Weigh the labels. An item's round is NaN if it has no label, and its chance is NaN if none was given.

    `traits` has a row for each yes-or-no trait and a column for each item. With the labels before it, a
    round estimates the whole without bias (Des Raj 1956). It joins the earlier estimate at the share that
    leaves all weights equal when every round is a plain random draw. A round with unequal chances
    may have been aimed at some `systems`, so it takes its own share in each. `is_own` marks the
    traits that the items have whatever the judges say.

    >>> nan, no_traits = np.nan, np.zeros((0, 6), bool)
    >>> rounds, chances = np.array([[1, 1, 1, nan, nan, nan], [1, 1, 0.25, nan, nan, nan]])
    >>> weigh(rounds, chances, no_traits, np.arange(6)).weights.round(6).tolist()
    [1.0, 1.0, 4.0, 0.0, 0.0, 0.0]
    """
    weights, covered = np.zeros((2, len(rounds)))
    is_earlier = np.zeros(len(rounds), bool)
    estimated, empty = list[Stratum](), list[Stratum]()
    for number in np.unique(rounds[~np.isnan(rounds)]):
        inverse = np.where(rounds == number, 1 / np.nan_to_num(chances, nan=1), 0)
        is_even = np.ptp(inverse[rounds == number]) == 0
        groups = np.zeros(len(rounds), np.intp) if systems is None or is_even else systems
        is_whole = not _outnumbers(inverse[~is_earlier])
        strata = [Stratum((), np.arange(len(rounds)))]
        if is_whole:
            strata = list(_strata(inverse, ~is_earlier, traits, clusters, is_own))
        for stratum in strata:
            own = stratum.items
            if not inverse[own].any():
                empty.append(stratum)
                continue
            n_left = (~is_earlier[own]).sum() if is_whole else inverse.sum()
            drawn = inverse[own] * n_left / inverse[own].sum()
            density = _density(drawn, ~is_earlier[own], groups[own])
            covered[own] += density * (1 - covered[own])
            share = density / np.where(density > 0, covered[own], 1)
            weights[own] += share * (drawn + is_earlier[own] - weights[own])
        estimated += strata if len(strata) > 1 else []
        is_earlier |= rounds == number
    is_stray = weights > max(_MOST_FOR_ONE * len(rounds), 10)
    for stratum in [each for each in estimated if is_stray[each.items].any()]:
        own = stratum.items
        weights[own] = covered[own] = is_earlier[own]
        empty.append(stratum)
        estimated = [each for each in estimated if each is not stratum]
    unseen = []
    for stratum in empty:
        if len(left := stratum.items[covered[stratum.items] == 0]):
            unseen.append(Stratum(stratum.path, left))
            covered[left] = 1
    return Weighting(weights, estimated, unseen)


def _density(drawn: Array, is_left: Marks, groups: Places) -> Array:
    """Return for each item the share of its group that a plain draw of the same precision would have taken.

    What uneven weights cost is pooled, or a small group's share would depend on which items came up.
    """
    sums, squares = np.bincount(groups, drawn), np.bincount(groups, drawn * drawn)
    n_drawn, n_left = np.bincount(groups, drawn > 0), np.bincount(groups, is_left)
    efficiency = (sums[n_drawn > 0] ** 2 / squares[n_drawn > 0]).sum() / n_drawn.sum()
    frames = np.maximum(n_left, 1) * drawn.sum() / n_left.sum()
    return np.asarray(np.minimum(efficiency * n_drawn / frames, 1)[groups])


def _outnumbers(inverse: Array) -> bool:
    """Say whether the chances speak of more items than there are, as when only the labelled ones were kept."""
    spread = np.sqrt(inverse @ (inverse - 1))
    return bool(inverse.all() or inverse.sum() - len(inverse) > 3 * spread)


def _strata(
    inverse: Array, is_left: Marks, traits: Marks, clusters: Places, is_own: Marks | bool
) -> Iterator[Stratum]:
    """Grow a tree of "was drawn", cutting by the trait whose G-test is strongest while any is significant.

    A label counts as its share of the heaviest, so that a round with true chances is as even as a plain draw.
    """
    drawn = inverse / inverse.max()
    least = special.chdtri(1, _FALSE_CUTS / max(len(traits), 1))
    waiting = [Stratum((), np.arange(len(inverse)))]
    while waiting:
        stratum = waiting.pop()
        left = stratum.items[is_left[stratum.items]]
        labelled = left[drawn[left] > 0]
        k, n = traits[:, labelled] @ drawn[labelled], traits[:, left].sum(axis=1)
        all_k, all_n = drawn[labelled].sum(), len(left)
        g = 2 * (_fit(k, n) + _fit(all_k - k, all_n - n) - _fit(all_k, all_n))
        for row in np.flatnonzero(g > least):
            design_effect = _design_effect(drawn[left], traits[row, left], clusters[left])
            # Williams's (1976) correction, since G runs high on few clusters.
            skews = (1 / (share * (1 - share)) - 1 for share in (all_k / all_n, n[row] / all_n))
            g[row] /= design_effect * (1 + math.prod(skews) * design_effect / (6 * all_n))
        if g.max(initial=0) <= least:
            yield stratum
            continue
        # A system or slice that people left out goes first, or its unusual answers would be taken for the cause.
        is_left_out = is_own & (k == 0) & (g > least)
        best = int((g * is_left_out if is_left_out.any() else g).round(9).argmax())
        waiting += [
            Stratum((*stratum.path, (best, has)), stratum.items[traits[best, stratum.items] == has])
            for has in (False, True)
        ]


def _design_effect(drawn: Array, trait: Marks, clusters: Places) -> float:
    """Return how much likelier a chance link between the two is, since whole clusters may have been drawn."""
    terms = (drawn - drawn.mean()) * (trait - trait.mean())
    terms -= terms.mean()
    by_cluster = np.bincount(clusters, terms)
    return max(float(by_cluster @ by_cluster / max(terms @ terms, 1e-9)), 1)


def _fit(n_drawn: Array | float, n_items: Array | float) -> Array:
    """Return the binomial log likelihood at its best."""
    share = np.clip(n_drawn / np.maximum(n_items, 1), 0, 1)
    return np.asarray(-n_items * (special.entr(share) + special.entr(1 - share)))
