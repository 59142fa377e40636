"""Learning from labelled items what each judge's answers mean."""

import warnings

import numpy as np
from scipy import optimize, sparse, special

from jurybox.stats.ballots import Array, Ballots, Codes, Weights

# scikit-learn's C, from the strongest penalty to the weakest.
_FREEDOMS = (0.001, 0.01, 0.1, 1.0)
_N_PRIOR_ITEMS = 10
_NEVER = -20.0


def calibrated_weights(ballots: Ballots) -> Weights:
    """Fit a ridge multinomial logistic regression of gold on the answers.

    Each answer has a weight that all judges share and one of its judge's own, so a judge with few
    answers is read like the others. The penalty is the one that predicts best from each half of the
    clusters to the other, and is loosened only while that improves.
    """
    halves = _halves(ballots)
    best_loss, chosen = np.inf, _FREEDOMS[0]
    for freedom in _FREEDOMS:
        loss = sum(
            log_loss(_regression(training, freedom).sums(held_out), held_out.gold)
            for training, held_out in halves
        )
        if loss >= best_loss:
            break
        best_loss, chosen = loss, freedom
    return _regression(ballots, chosen)


def counted_weights(ballots: Ballots) -> Weights:
    """Weigh each answer by how much likelier it is under each gold, one judge at a time.

    Unlike a regression's, these weights hold for any subset of the judges. Each judge's confusion
    table is smoothed toward that of a judge who is as accurate and errs evenly.
    """
    n_labels, counts = ballots.n_labels, ballots.confusions()
    n_right, n_answers = np.trace(counts, axis1=1, axis2=2), counts.sum(axis=(1, 2))
    accuracy = ((n_right + 2 / n_labels) / (n_answers + 2))[:, None, None]
    even = np.where(np.eye(n_labels), accuracy, (1 - accuracy) / (n_labels - 1))
    smoothed = counts + _N_PRIOR_ITEMS * even
    return Weights(
        np.log(smoothed / smoothed.sum(axis=1, keepdims=True)) / _mean_weight(ballots),
        np.log(np.bincount(ballots.gold, minlength=n_labels) + 1),
    )


def promise(ballots: Ballots) -> float:
    """Return minus the log loss of an item under counted weights, held out: a quick way to rank conditions."""
    halves = _halves(ballots)
    if not halves:
        return -np.inf
    sums = np.vstack([counted_weights(training).sums(held_out) for training, held_out in halves])
    gold = np.concatenate([held_out.gold for _, held_out in halves])
    return -log_loss(sums * sharpness(sums, gold), gold) / len(gold)


def sharpness(sums: Array, gold: Codes) -> float:
    """Return the factor that makes log odds fit gold best. Judges who err together need less than 1."""
    found = optimize.minimize_scalar(
        lambda times: log_loss(sums * times, gold), bounds=(0.01, 1), options={"xatol": 0.01}
    )
    return float(found.x)


def log_loss(sums: Array, gold: Codes) -> float:
    """Return the total of minus the log of gold's probability."""
    return float(-special.log_softmax(sums, axis=1)[np.arange(len(gold)), gold].sum())


def _halves(ballots: Ballots) -> list[tuple[Ballots, Ballots]]:
    """Return each half of the clusters with the other, or nothing if there is only one cluster."""
    is_odd = np.unique(ballots.clusters, return_inverse=True)[1] % 2 == 1
    odd, even = ballots.take(is_odd), ballots.take(~is_odd)
    return [(odd, even), (even, odd)] if is_odd.any() else []


def _mean_weight(ballots: Ballots) -> float:
    return float(ballots.votes.data.mean()) if ballots.votes.nnz else 1.0


def _regression(ballots: Ballots, freedom: float) -> Weights:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    n_judges, n_labels, seen = ballots.n_judges, ballots.n_labels, np.unique(ballots.gold)
    coefficients, base = np.zeros(((n_judges + 1) * n_labels, n_labels)), np.full(n_labels, _NEVER)
    base[seen] = 0
    if len(seen) > 1:
        own = ballots.votes / _mean_weight(ballots)
        shared = own @ sparse.vstack([sparse.eye_array(n_labels)] * n_judges)
        # Two labels get one column of weights where more get one each, which doubles the penalty.
        is_binary = len(seen) == 2
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = LogisticRegression(C=freedom * (1 + is_binary), tol=1e-3).fit(
                sparse.hstack([own, shared], format="csr"), ballots.gold
            )
        labels = seen[is_binary:]
        coefficients[:, labels], base[labels] = fitted.coef_.T, fitted.intercept_
    by_judge = coefficients.reshape(n_judges + 1, n_labels, n_labels)
    return Weights((by_judge[:-1] + by_judge[-1]) / _mean_weight(ballots), base)
