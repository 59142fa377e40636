"""The best guess at gold from all the judges, fitted for each cluster on other clusters' labels."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Groups = NDArray[np.intp]

_PENALTIES = np.append(10.0 ** np.arange(-1, 4, 0.5), np.inf)


def cross_fitted(features: Array, gold: Array, folds: Groups, systems: Groups) -> Array:
    """Return for each item a ridge regression's guess at how far its gold lies from its system's mean.

    `features` has a row for each item, with NaN for an answer that is missing. One regression serves
    all systems, on differences within each, so no system's own bias is learned. The features' mean
    is added with more weight, so that few labels are spent on telling like judges apart. The penalty
    is chosen by generalised cross-validation, and useless features predict 0.
    """
    x = _within(features, systems)
    spreads = x.std(axis=0)
    x = x[:, spreads > 1e-9] / spreads[spreads > 1e-9]
    predicted = np.zeros(len(gold))
    if not x.shape[1]:
        return predicted
    if x.shape[1] > 1:
        x = np.column_stack([x, 2 * np.sqrt(x.shape[1]) * x.mean(axis=1)])
    for fold in np.unique(folds):
        training = ~np.isnan(gold) & (folds != fold)
        if (n_free := training.sum() - len(np.unique(systems[training]))) < 3:
            continue
        centred = _within(np.column_stack([x[training], gold[training]]), systems[training])
        predicted[folds == fold] = x[folds == fold] @ _ridge(
            centred[:, :-1], centred[:, -1], n_free
        )
    return predicted


def _within(values: Array, groups: Groups) -> Array:
    """Return each value less its group's mean, and 0 for a missing one."""
    centred = np.zeros(values.shape)
    for group in np.unique(groups):
        own = values[groups == group]
        is_known = ~np.isnan(own)
        means = np.where(is_known, own, 0).sum(axis=0) / np.maximum(is_known.sum(axis=0), 1)
        centred[groups == group] = np.where(is_known, own - means, 0)
    return centred


def _ridge(x: Array, y: Array, n_free: int) -> Array:
    """scikit-learn's RidgeCV would do, but it cannot choose to predict nothing, or count the systems' means."""
    strengths, directions = np.linalg.eigh(x.T @ x)
    strengths, loads = np.maximum(strengths, 0), directions.T @ (x.T @ y)
    inverses = 1 / (strengths + _PENALTIES[:, None])
    errors = y @ y - (loads**2 * (2 * inverses - strengths * inverses**2)).sum(axis=1)
    best = np.argmin(errors / np.maximum(n_free - (strengths * inverses).sum(axis=1), 1e-9) ** 2)
    weights: Array = directions @ (loads * inverses[best])
    return weights
