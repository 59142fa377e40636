"""Fitting Bradley–Terry strengths, and how far each group of clusters moves them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special
from scipy.sparse import csgraph

Array = NDArray[np.float64]
Keys = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Clusters are dealt into groups, so that the jackknife's cost does not grow with their number.
N_GROUPS = 200
# Keeps the effect of length finite where the longer side always wins.
_LENGTH_PENALTY = 0.01


@dataclass(frozen=True)
class Battles:
    """An entry for each battle. Systems and clusters count from 0, and `result` is the first side's."""

    first: Keys
    second: Keys
    result: Array
    weight: Array
    cluster: Keys
    length_gap: Array | None
    n_systems: int

    def where(self, kept: Mask) -> "Battles":
        own = {k: v[kept] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **own)  # type: ignore[arg-type]

    def among(self, systems: Mask) -> "Battles":
        """Return the battles between these systems, which are numbered anew."""
        own, place = self.where(systems[self.first] & systems[self.second]), systems.cumsum() - 1
        return replace(
            own, first=place[own.first], second=place[own.second], n_systems=int(systems.sum())
        )

    def by_system(self, columns: Keys, values: Array) -> sparse.csr_array:
        """Add up `values` for each system, on whichever side it stood, and each of `columns`."""
        places = np.append(self.first, self.second), np.tile(columns, 2)
        shape = self.n_systems, columns.max(initial=0) + 1
        return sparse.csr_array((np.tile(values, 2), places), shape)

    def largest_league(self) -> Mask:
        """Return the largest set of systems that a chain of battles joins, by systems and then battles."""
        _, league = csgraph.connected_components(self._graph(self.first, self.second), False)
        sizes = np.bincount(league)
        n_battles = np.bincount(league[self.first], minlength=len(sizes))
        chosen: Mask = league == np.lexsort((-n_battles, -sizes))[0]
        return chosen

    def tiers(self) -> Keys:
        """Number the sets of systems between which one side took every point (Ford 1957)."""
        scorers = np.append(self.first[self.result > 0], self.second[self.result < 1])
        rivals = np.append(self.second[self.result > 0], self.first[self.result < 1])
        _, tier = csgraph.connected_components(self._graph(scorers, rivals), connection="strong")
        return np.asarray(tier, np.intp)

    def design(self) -> sparse.csr_array:
        """Return +1 and -1 for the two systems, and any gap in length in a last column."""
        n, rows = len(self.first), np.arange(len(self.first))
        places = np.tile(rows, 2), np.append(self.first, self.second)
        x = sparse.csr_array((np.repeat([1.0, -1.0], n), places), (n, self.n_systems))
        if self.length_gap is None:
            return x
        # Not centred, since 0 has to stay equal length.
        gap = self.length_gap / (np.sqrt(np.mean(self.length_gap**2)) or 1)
        return sparse.hstack([x, sparse.csr_array(gap[:, None])], format="csr")

    def _graph(self, sources: Keys, targets: Keys) -> sparse.csr_array:
        shape = self.n_systems, self.n_systems
        return sparse.csr_array((np.ones(len(sources)), (sources, targets)), shape)


@dataclass(frozen=True)
class Fit:
    """Strengths in log odds, with what their errors are made of.

    `shifts` has a row for each group of clusters: how far the strengths move without it. `binomial`
    is their covariance if battles were independent coin tosses, and `unseen` is what one more upset
    for each system would add. `residuals` and `variances` have an entry for each battle.
    """

    strengths: Array
    shifts: Array
    binomial: Array
    unseen: Array
    residuals: Array
    variances: Array
    is_unbounded: Mask


def is_length_confounded(battles: Battles) -> bool:
    """Tell whether the two systems alone fix the gap in length, so that the two cannot be told apart."""
    x = battles.design()
    products = (x.T @ x).toarray()
    explained = np.linalg.lstsq(products[:-1, :-1], products[:-1, -1])[0] @ products[:-1, -1]
    return bool(explained > 0.999 * products[-1, -1])


def fit_strengths(battles: Battles) -> Fit:
    """Fit one league by maximum likelihood, with a one-step jackknife over the groups of clusters."""
    k, x, tier = battles.n_systems, battles.design(), battles.tiers()
    ties, own = _added_ties(battles, tier), battles.weight / battles.weight.mean()
    w = own + ties
    y = (own * battles.result + ties / 2) / w
    # Only differences show in battles, so the sum of the strengths is held at 0.
    penalty = np.diag(np.full(x.shape[1], _LENGTH_PENALTY))
    penalty[:k, :k] = 1

    def products(weights: Array) -> Array:
        return np.asarray((x.T @ x.multiply(weights[:, None])).toarray())

    def loss(theta: Array) -> tuple[float, Array]:
        lead, pull = x @ theta, penalty @ theta
        value = w @ (np.logaddexp(0, lead) - y * lead) + theta @ pull / 2
        return value, x.T @ (w * (special.expit(lead) - y)) + pull

    def curvature(theta: Array) -> Array:
        p = special.expit(x @ theta)
        return np.asarray(products(w * p * (1 - p)) + penalty)

    start = np.zeros(x.shape[1])
    theta = optimize.minimize(loss, start, jac=True, hess=curvature, method="trust-exact").x
    p, whole = special.expit(x @ theta), curvature(theta)
    inverse, variances = np.linalg.pinv(whole, hermitian=True)[:k], p * (1 - p)
    return Fit(
        theta[:k],
        _shifts(x, battles.cluster % N_GROUPS, w * (y - p), w * variances, whole)[:, :k],
        inverse @ products(w * w * variances) @ inverse.T,
        inverse[:, :k] @ inverse[:, :k] / 2,
        y - p,
        variances,
        _is_unbounded(tier),
    )


def _added_ties(battles: Battles, tier: Keys) -> Array:
    """Give each tier one tie, spread over its battles with the others, without which no fit is finite."""
    one, other = tier[battles.first], tier[battles.second]
    crosses = one != other
    n_crossing = np.bincount(np.append(one[crosses], other[crosses]), minlength=len(tier))
    return np.asarray(crosses / np.maximum(np.minimum(n_crossing[one], n_crossing[other]), 1))


def _is_unbounded(tier: Keys) -> Mask:
    """Mark the systems outside the largest tier, and all of them if no one tier is the largest."""
    sizes = np.bincount(tier)
    return np.asarray((sizes[tier] < sizes.max()) | (np.sum(sizes == sizes.max()) > 1))


def _shifts(x: sparse.csr_array, group: Keys, scores: Array, spreads: Array, whole: Array) -> Array:
    size = len(whole)
    # A row has at most three entries. As dense blocks they add up far faster than as sparse slices.
    n_entries = np.diff(x.indptr)
    columns, values = np.zeros((len(group), 3), np.intp), np.zeros((len(group), 3))
    is_filled = np.arange(3) < n_entries[:, None]
    columns[is_filled], values[is_filled] = x.indices, x.data
    shifts, order = np.zeros((N_GROUPS, size)), np.argsort(group, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(group[order])) + 1):
        at, v = columns[own], values[own]
        cells = (at[:, :, None] * size + at[:, None]).ravel()
        parts = (spreads[own, None, None] * v[:, :, None] * v[:, None]).ravel()
        rest = whole - np.bincount(cells, parts, size * size).reshape(size, size)
        score = np.bincount(at.ravel(), (scores[own, None] * v).ravel(), size)
        # The small ridge is for a group without which some system has no battle.
        shifts[group[own[0]]] = np.linalg.solve(rest + 1e-3 * np.eye(size), score)
    return shifts
