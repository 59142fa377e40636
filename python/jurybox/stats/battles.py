"""From the rows of the `battles` models to the functions that rate systems."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeCV

from jurybox.stats.corrected import FEWEST_LABELS
from jurybox.stats.rates import Estimate
from jurybox.stats.ratings import Ratings, bradley_terry, corrected_ratings
from jurybox.stats.strengths import Array, Keys

# The cost of a fit grows with the cube of the systems.
MAX_SYSTEMS = 500


@dataclass(frozen=True)
class Lead:
    """Another system's rating less this one's."""

    rival_key: int
    difference: Estimate
    p_adjusted: float


@dataclass(frozen=True)
class Standing:
    rating: Estimate
    rank_low: int
    rank_high: int
    is_unbounded: bool


@dataclass(frozen=True)
class RatedSystem:
    """`at_equal_length` is the corrected rating's if any system has one, and otherwise the judges'."""

    system_key: int
    judged: Standing | None = None
    corrected: Standing | None = None
    gold_only: Estimate | None = None
    at_equal_length: Estimate | None = None
    leads: list[Lead] = field(default_factory=list)


def predicted_results(answers: Array, gold: Array, folds: Keys) -> Array:
    """Return a ridge regression's guess at people's result, fitted for each fold on the others.

    `answers` has a column for each judge, and NaN counts as a tie. There is no intercept, so the
    side that a system is stored on cannot matter.
    """
    x, predicted = np.nan_to_num(answers - 0.5), np.full(len(gold), 0.5)
    for fold in np.unique(folds):
        training = ~np.isnan(gold) & (folds != fold)
        if training.sum() >= FEWEST_LABELS:
            ridge = RidgeCV(10.0 ** np.arange(-1, 3), fit_intercept=False)
            ridge.fit(x[training], gold[training] - 0.5)
            predicted[folds == fold] += ridge.predict(x[folds == fold])
    return predicted.clip(0, 1)


def rate_systems(battles: pd.DataFrame, answers: Array, level: float) -> list[RatedSystem]:
    """Rate the systems of `battle_items`. `answers` has a row for each battle and a column for each judge."""
    systems = np.union1d(battles.key_a, battles.key_b).tolist()
    if not 0 < len(systems) <= MAX_SYSTEMS:
        return []
    sides, gold = (battles.key_a, battles.key_b), battles.gold.to_numpy()
    terms: dict[str, Any] = {"clusters": battles.cluster_key, "level": level}
    labels = {"probabilities": 1 / battles.weight, **terms}
    predicted = battles.judged.fillna(0.5).to_numpy()
    if answers.shape[1] and np.isnan(gold).any():
        features = np.column_stack([answers, predicted])
        predicted = predicted_results(features, gold, battles.fold.to_numpy())

    judged = bradley_terry(*sides, battles.judged, **terms)
    is_spoken_for = battles.is_spoken_for.all()
    found = corrected_ratings(*sides, gold, predicted, **labels) if is_spoken_for else None
    gaps, evened = battles.length_gap, None
    if gaps.notna().any() and found:
        both = corrected_ratings(*sides, gold, predicted, length_gaps=gaps, **labels)
        evened = both.corrected if both else None
    elif gaps.notna().any():
        evened = bradley_terry(*sides, battles.judged, length_gaps=gaps, **terms)

    by_judges, by_people = _standings(judged), _standings(found.corrected if found else None)
    leads = _leads(found.corrected) if found else {}
    return [
        RatedSystem(
            key,
            by_judges.get(key),
            by_people.get(key),
            found.gold_only.rating.get(key) if found else None,
            evened.rating.get(key) if evened else None,
            leads.get(key, []),
        )
        for key in systems
    ]


def _standings(ratings: Ratings | None) -> dict[int, Standing]:
    if not ratings:
        return {}
    return {
        key: Standing(ratings.rating[key], *ranks, key in ratings.unbounded)
        for key, ranks in ratings.rank_ranges().items()
    }


def _leads(ratings: Ratings) -> dict[int, list[Lead]]:
    return {
        key: [
            Lead(pair.b, Estimate(pair.value, pair.low, pair.high), pair.p_adjusted)
            for pair in pairs.itertuples()
        ]
        for key, pairs in ratings.differences().groupby("a")
    }
