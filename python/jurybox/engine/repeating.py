"""From one judge's rows of the model `curve_counts` to its curve."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from jurybox.stats import ClusterSums, Estimate, paired_bootstrap_interval, rate_interval
from jurybox.stats.rates import heaviest
from jurybox.stats.repeats import Array, Votes, mean_scores


@dataclass(frozen=True)
class Point:
    condition: str
    judge: str
    n_calls: int
    n_items: int
    n_labelled: int
    flip_rate: float | None = None
    accuracy: Estimate | None = None
    gain: Estimate | None = None
    catch_rate: float | None = None
    false_alarm_rate: float | None = None
    pearson: float | None = None
    mean_absolute_error: float | None = None


def curve(items: pd.DataFrame, **resampling: Any) -> list[Point]:
    first, is_labelled = items.iloc[0], (items.label_weight > 0).to_numpy()
    labelled = items[is_labelled]
    votes = Votes(np.stack(list(items.labels)), is_ordered=bool(first.is_ordered))
    has_verdicts = bool(labelled.gold_position.any())
    points = []
    for n_calls in range(1, len(first.labels) + 1):
        flip_rate = _mean(votes.flips(n_calls), items.item_weight.to_numpy())
        point = Point(first.condition, first.judge, n_calls, len(items), len(labelled), flip_rate)
        if has_verdicts:
            chances, single = (votes.chances(each)[is_labelled] for each in (n_calls, 1))
            figures = _verdicts(labelled, votes.labels[is_labelled], chances, single, resampling)
            point = replace(point, **figures | ({} if n_calls > 1 else {"gain": None}))
        if first.has_scores and len(labelled):
            point = replace(point, **_scores(labelled, n_calls))
        points.append(point)
    return points


def _verdicts(
    items: pd.DataFrame, labels: Any, chances: Array, single: Array, resampling: dict[str, Any]
) -> dict[str, Any]:
    gold, weights = items.gold_position.to_numpy(), items.label_weight.to_numpy(float)
    clusters = pd.factorize(items.cluster_key)[0]
    right, right_once = (
        (each * (labels == gold[:, None])).sum(axis=1) for each in (chances, single)
    )
    sizes, n_right, gains = (
        np.bincount(clusters, weights * each).round(9) for each in (1, right, right - right_once)
    )
    sums = ClusterSums.of(sizes, n_right, heaviest=heaviest(weights))
    catch = np.asarray(items.catch_positions.iloc[0])
    is_to_catch, flags = np.isin(gold, catch), np.isin(labels, catch)
    # As elsewhere, no verdict is an error on an item of either kind.
    served = (chances * (flags == is_to_catch[:, None])).sum(axis=1)
    return {
        "accuracy": rate_interval(sums, level=resampling["level"]),
        "gain": paired_bootstrap_interval(sizes, gains, heaviest=sums.heaviest, **resampling),
        "catch_rate": _mean(served, weights * is_to_catch),
        "false_alarm_rate": _mean(1 - served, weights * ~is_to_catch * is_to_catch.any()),
    }


def _scores(items: pd.DataFrame, n_calls: int) -> dict[str, Any]:
    means = mean_scores(np.stack(list(items.scores)), n_calls)
    is_valid = np.isfinite(means)
    scores, gold, weights = (
        np.broadcast_to(each, means.shape)[is_valid]
        for each in (means, items[["gold_number"]].to_numpy(), items[["label_weight"]].to_numpy())
    )
    error = _mean(abs(scores - gold), weights)
    if error is None or not (np.ptp(scores) > 1e-12 and np.ptp(gold)):
        return {"mean_absolute_error": error}
    covariance = np.cov(scores, gold, aweights=weights, ddof=0)
    pearson = float(covariance[0, 1] / np.sqrt(covariance.diagonal().prod()))
    return {"mean_absolute_error": error, "pearson": pearson}


def _mean(values: Array, weights: Array) -> float | None:
    """Return the weighted mean of the values that are known, if any has a weight."""
    is_known = np.isfinite(values)
    if not weights[is_known].any():
        return None
    return float(np.average(values[is_known], weights=weights[is_known]))
