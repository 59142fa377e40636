"""Ratings from battles between pairs of systems (Bradley and Terry 1952), alone or corrected by labels.

Arrays have an entry for each battle. A result is the first system's: 1 for a win, 0 for a loss,
a half for a tie, or the mean of several votes. It is NaN where there is none.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from jurybox.stats.corrected import FEWEST_CLUSTERS, FEWEST_LABELS
from jurybox.stats.rates import Estimate
from jurybox.stats.significance import holm
from jurybox.stats.strengths import (
    N_GROUPS,
    Array,
    Battles,
    Fit,
    Mask,
    fit_strengths,
    is_length_confounded,
)

MEAN, SCALE = 1000, 400 / math.log(10)


@dataclass(frozen=True)
class Ratings:
    """Each system's `rating`, with a mean of 1000. A lead of 400 is odds of ten to one.

    A system in `unbounded` took or lost every point against the rest, so the data bound its rating
    on one side only. It is rated as if it had also tied once.
    """

    rating: dict[Any, Estimate]
    unbounded: list[Any]
    level: float
    # The standard error and the degrees of freedom of each difference, in the order of `rating`.
    _errors: Array = field(repr=False, compare=False)
    _freedoms: Array = field(repr=False, compare=False)

    def differences(self) -> pd.DataFrame:
        """Return each pair `a`, `b` with b's lead as `value`, `low` and `high`, and Holm's `p_adjusted`."""
        systems, values = pd.Index(list(self.rating)), self._values()
        a, b = np.triu_indices(len(values), 1)
        lead, error, freedom = values[b] - values[a], self._errors[a, b], self._freedoms[a, b]
        reach = _reach(error, freedom, self.level)
        p_values = 2 * special.stdtr(freedom, -np.abs(lead) / error)
        ends = {"value": lead, "low": lead - reach, "high": lead + reach}
        adjusted = np.array(holm(p_values.tolist()), float)
        return pd.DataFrame({"a": systems[a], "b": systems[b], **ends, "p_adjusted": adjusted})

    def rank_ranges(self) -> dict[Any, tuple[int, int]]:
        """Return each system's best and worst plausible rank. The ranges hold for all systems at once."""
        pairs = self.differences()
        pairs = pairs[pairs.p_adjusted < 1 - self.level]
        n_wins = pairs.b.where(pairs.value > 0, pairs.a).value_counts()
        n_losses = pairs.a.where(pairs.value > 0, pairs.b).value_counts()
        return {
            system: (
                1 + int(n_losses.get(system, 0)),
                len(self.rating) - int(n_wins.get(system, 0)),
            )
            for system in self.rating
        }

    def _values(self) -> Array:
        return np.array([each.value for each in self.rating.values()])


@dataclass(frozen=True)
class CorrectedRatings:
    """`corrected` uses the judges, and `gold_only` does not."""

    corrected: Ratings
    gold_only: Ratings


def bradley_terry(
    first: ArrayLike,
    second: ArrayLike,
    result: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    length_gaps: ArrayLike | None = None,
    level: float = 0.95,
) -> Ratings | None:
    """Rate the largest set of systems that battles join, or return None if there is no battle.

    A system's battles with itself are left out. With `length_gaps`, the first side's length less the
    second's, the ratings are those at equal length, or None if the systems alone fix the gaps.

    >>> found = bradley_terry(["a"] * 11, ["b"] * 11, [1] * 10 + [0])
    >>> {system: round(each.value) for system, each in found.rating.items()}
    {'a': 1200, 'b': 800}
    """
    systems, battles = _battles(first, second, result, 1, clusters, length_gaps)
    battles = battles.where(_is_usable(battles) & ~np.isnan(battles.result))
    if not (league := _league(battles)).any():
        return None
    battles = battles.among(league)
    fit = fit_strengths(battles)
    return _ratings(systems[league], np.ones(battles.n_systems, bool), battles, fit, level)


def corrected_ratings(
    first: ArrayLike,
    second: ArrayLike,
    gold: ArrayLike,
    predicted: ArrayLike,
    *,
    clusters: ArrayLike | None = None,
    probabilities: ArrayLike = 1,
    length_gaps: ArrayLike | None = None,
    level: float = 0.95,
) -> CorrectedRatings | None:
    """Return the ratings that people would give over all the battles, or None if no two systems have one.

    A system needs 10 labelled battles in 5 clusters. `predicted` is any guess at gold from 0 to 1,
    such as a judge's result, that was not fitted to the battle's own cluster. `probabilities` are the
    chances of having been labelled, of which only the ratios matter.

    The labels' ratings are moved by a share of the gap between the predictions' ratings on all the
    battles and on the labelled ones (Angelopoulos et al. 2023). The share minimises the variance.
    """
    systems, every = _battles(first, second, gold, probabilities, clusters, length_gaps)
    guesses = np.asarray(predicted, float)
    if guesses.shape != every.result.shape or not np.all((guesses >= 0) & (guesses <= 1)):
        raise ValueError("needs a prediction from 0 to 1 for each battle")
    guessed = replace(every, result=guesses).where(_is_usable(every))
    every = every.where(_is_usable(every))
    league = _league(every.where(~np.isnan(every.result)))
    every, guessed = every.among(league), guessed.among(league)
    is_labelled = ~np.isnan(every.result)
    labelled = every.where(is_labelled)
    counts = labelled.by_system(labelled.cluster, np.ones(len(labelled.cluster)))
    is_rated = (counts.sum(axis=1) >= FEWEST_LABELS) & (np.diff(counts.indptr) >= FEWEST_CLUSTERS)
    if is_rated.sum() < 2:
        return None

    fit = fit_strengths(labelled)
    alone = _ratings(systems[league], is_rated, labelled, fit, level)
    if is_labelled.all():
        return CorrectedRatings(alone, alone)
    on_labelled = fit_strengths(guessed.where(is_labelled))
    on_all = fit_strengths(replace(guessed, weight=np.ones(len(is_labelled))))
    fit = _corrected(fit, on_labelled, on_all, is_rated)
    return CorrectedRatings(_ratings(systems[league], is_rated, labelled, fit, level), alone)


def _battles(
    first: ArrayLike,
    second: ArrayLike,
    result: ArrayLike,
    probabilities: ArrayLike,
    clusters: ArrayLike | None,
    length_gaps: ArrayLike | None,
) -> tuple["pd.Index[Any]", Battles]:
    y = np.asarray(result, float)
    if not np.shape(first) == np.shape(second) == y.shape or np.any((y < 0) | (y > 1)):
        raise ValueError("needs two systems and a result from 0 to 1 for each battle")
    chances = np.where(np.isnan(y), 1, np.asarray(probabilities, float))
    if not np.all(chances > 0):
        raise ValueError("needs a probability above 0 for each labelled battle")
    keys, systems = pd.factorize(pd.concat([pd.Series(first), pd.Series(second)]), sort=True)
    cluster = pd.factorize(pd.Series(range(len(y)) if clusters is None else clusters), sort=True)[0]
    if np.any(keys < 0) or np.any(cluster < 0):
        raise ValueError("a system or a cluster is missing")
    gaps = None if length_gaps is None else np.asarray(length_gaps, float)
    a, b = keys.reshape(2, -1)
    return systems, Battles(a, b, y, 1 / chances, cluster, gaps, len(systems))


def _is_usable(battles: Battles) -> Mask:
    has_gap = True if battles.length_gap is None else ~np.isnan(battles.length_gap)
    return np.asarray((battles.first != battles.second) & has_gap)


def _league(battles: Battles) -> Mask:
    """Return the systems that can be rated together, which may be none."""
    if len(battles.first):
        league = battles.largest_league()
        if battles.length_gap is None or not is_length_confounded(battles.among(league)):
            return league
    return np.zeros(battles.n_systems, bool)


def _corrected(gold: Fit, on_labelled: Fit, on_all: Fit, is_rated: Mask) -> Fit:
    gaps = on_all.shifts - on_labelled.shifts
    own, gap = (_centred(each[:, is_rated]).ravel() for each in (gold.shifts, gaps))
    trust = float(np.clip(-(own @ gap) / (gap @ gap), 0, 1)) if gap @ gap > 1e-18 else 0.0
    return replace(
        gold,
        strengths=gold.strengths + trust * (on_all.strengths - on_labelled.strengths),
        shifts=gold.shifts + trust * gaps,
        residuals=gold.residuals - trust * on_labelled.residuals,
    )


def _ratings(
    systems: "pd.Index[Any]", is_rated: Mask, battles: Battles, fit: Fit, level: float
) -> Ratings:
    shares = battles.by_system(battles.cluster % N_GROUPS, battles.weight).toarray()[is_rated]
    n_groups = np.count_nonzero(shares.any(axis=0))
    freedom = np.maximum(shares.sum(axis=1) ** 2 / (shares**2).sum(axis=1) - 1, 1)
    n, w = len(battles.weight), battles.weight
    dispersion = (w @ fit.residuals**2) / (w @ fit.variances) * n / max(n - battles.n_systems, 1)

    def variances(covariance: Array) -> Array:
        """Return that of each difference, with that of each centred strength on the diagonal."""
        centred = _centred(_centred(covariance[np.ix_(is_rated, is_rated)]).T)
        own = np.diag(centred)
        return np.asarray(own + own[:, None] - 2 * centred + np.diag(own))

    # A jackknife cannot see the doubt in a link that rests on one cluster, so independence is the floor.
    jackknife = variances(fit.shifts.T @ fit.shifts) * (n_groups - 1) / n_groups
    floor = variances(fit.binomial) * min(float(dispersion), 1)
    errors = SCALE * np.sqrt(np.maximum(jackknife, floor) + variances(fit.unseen))
    values = MEAN + SCALE * _centred(fit.strengths[is_rated])
    reaches = _reach(np.diag(errors), freedom, level)
    rated: list[Hashable] = systems[is_rated].tolist()
    return Ratings(
        {
            system: Estimate(value, value - reach, value + reach)
            for system, value, reach in zip(rated, values.tolist(), reaches.tolist(), strict=True)
        },
        systems[is_rated & fit.is_unbounded].tolist(),
        level,
        errors,
        _pair_freedoms(np.diag(errors) ** 2, freedom),
    )


def _pair_freedoms(variances: Array, freedoms: Array) -> Array:
    """Return Welch's degrees of freedom, but no more than the larger of the two, which may share clusters."""
    parts = variances**2 / freedoms
    welch = np.add.outer(variances, variances) ** 2 / np.add.outer(parts, parts)
    return np.asarray(np.minimum(welch, np.maximum.outer(freedoms, freedoms)))


def _centred(values: Array) -> Array:
    return np.asarray(values - values.mean(axis=-1, keepdims=True))


def _reach(error: Array, freedom: Array, level: float) -> Array:
    return np.asarray(error * special.stdtrit(freedom, (1 + level) / 2))
