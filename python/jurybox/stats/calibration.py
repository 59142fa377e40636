"""Learning from labelled items what each judge's answers mean."""

import warnings

import numpy as np
from scipy import optimize, sparse, special

from jurybox.stats.ballots import Array, Ballots, Codes, Weights, typical_weight

# scikit-learn's C, from the strongest penalty to the weakest.
_FREEDOMS = (0.001, 0.01, 0.1, 1.0)
_N_PRIOR_ITEMS = 10
_NEVER = -20.0
# A few items to catch cannot show that a penalty is too strong, so C times the judges stays above this.
_LEAST_FREEDOM_TO_CATCH = 0.25


def calibrated_weights(ballots: Ballots) -> Weights:
    """Fit a ridge multinomial logistic regression of gold on the answers.

    Each answer has a weight that all judges share and one of its judge's own, so a judge with few
    answers is read like the others. Judges with negative trust are dropped and the rest refitted, until
    there is none: a vote that relies on a judge being wrong fails on the items that the judge gets right.
    """
    weights = _tuned_regression(ballots)
    while against := weights.bet_against(ballots):
        dropped = weights.dropped | against
        if len(dropped) == ballots.n_judges:
            return weights.without(dropped)
        weights = _tuned_regression(ballots.without(dropped)).without(dropped)
    return weights.lifted(flagging_lift(weights.sums(ballots), ballots))


def flagging_lift(sums: Array, ballots: Ballots) -> Array:
    """Return what to add to the log odds so that a label to catch leads when together they are likelier."""
    flags = ballots.flags
    if ballots.n_labels == 2 or flags.all() or not flags.any():
        return np.zeros(ballots.n_labels)
    leads = sums[:, flags].max(axis=1) - sums[:, ~flags].max(axis=1)
    levels, places = np.unique(leads.round(6), return_inverse=True)
    chances = special.softmax(sums, axis=1)[:, flags].sum(axis=1)
    gains = np.bincount(places, (2 * chances - 1) * ballots.shares)
    first = int(np.append(gains[::-1].cumsum()[::-1], 0).argmax())
    edges = np.concatenate([[min(levels[0], 0) - 1], levels, [max(levels[-1], 0) + 1]])
    low, high = edges[first : first + 2]
    return np.asarray(flags * (0.0 if low < 0 < high else -(low + high) / 2))


def _tuned_regression(ballots: Ballots) -> Weights:
    """Loosen the penalty while that predicts better from each half of the clusters to the other."""
    halves = _halves(ballots)
    least = _LEAST_FREEDOM_TO_CATCH / ballots.n_judges if ballots.catch else 0
    freedoms = [each for each in _FREEDOMS if each >= least]
    best_loss, chosen = np.inf, freedoms[0]
    for freedom in freedoms:
        loss = sum(
            log_loss(_regression(training, freedom).sums(held_out), held_out.gold, held_out.worths)
            for training, held_out in halves
        )
        if loss >= best_loss:
            break
        best_loss, chosen = loss, freedom
    return _regression(ballots, chosen)


def counted_weights(ballots: Ballots) -> Weights:
    """Weigh each answer by how much likelier it is under each gold, one judge at a time.

    Unlike a regression's, these weights hold for any subset of the judges. Each judge's confusion
    table is smoothed toward that of a judge who errs evenly and is as accurate, but no worse than
    chance. Judges with negative trust are dropped.
    """
    n_labels = ballots.n_labels
    # The smoothing is against each gold's effective number of labels.
    units = typical_weight(
        ballots.n_golds(), np.bincount(ballots.gold, ballots.shares**2, n_labels)
    )
    counts, n_golds = ballots.confusions() / units, ballots.n_golds() / units + 1
    # Or a rare gold would be drowned by the smoothing, and credited with the common one's accuracy.
    sizes = n_golds / n_golds.mean() if ballots.catch else np.ones(n_labels)
    evened = counts / sizes
    n_right, n_answers = np.trace(evened, axis1=1, axis2=2), evened.sum(axis=(1, 2))
    accuracy = ((n_right + 2 / n_labels) / (n_answers + 2)).clip(1 / n_labels)[:, None, None]
    even = np.where(np.eye(n_labels), accuracy, (1 - accuracy) / (n_labels - 1))
    smoothed = counts + np.maximum(_N_PRIOR_ITEMS * sizes, 1) * even
    weights = Weights(
        np.log(smoothed / smoothed.sum(axis=1, keepdims=True)) / _mean_weight(ballots),
        np.log(n_golds * units * ballots.label_worths),
    )
    return weights.without(weights.bet_against(ballots))


def promise(ballots: Ballots) -> float:
    """Return minus the log loss of an item under counted weights, held out: a quick way to rank conditions."""
    halves = _halves(ballots)
    if not halves:
        return -np.inf
    sums = np.vstack([counted_weights(training).sums(held_out) for training, held_out in halves])
    gold = np.concatenate([held_out.gold for _, held_out in halves])
    label_weight = np.concatenate([held_out.label_weight for _, held_out in halves])
    worths = ballots.label_worths[gold] * label_weight / label_weight.mean()
    return -log_loss(sums * sharpness(sums, gold, worths), gold, worths) / len(gold)


def sharpness(sums: Array, gold: Codes, worths: Array | float = 1) -> float:
    """Return the factor that makes log odds fit gold best. Judges who err together need less than 1."""
    found = optimize.minimize_scalar(
        lambda times: log_loss(sums * times, gold, worths),
        bounds=(0.01, 1),
        options={"xatol": 0.01},
    )
    return float(found.x)


def log_loss(sums: Array, gold: Codes, worths: Array | float = 1) -> float:
    """Return the total of minus the log of gold's probability, each times its item's worth."""
    return float(-(special.log_softmax(sums, axis=1)[np.arange(len(gold)), gold] * worths).sum())


def _halves(ballots: Ballots) -> list[tuple[Ballots, Ballots]]:
    """Return each half of the clusters with the other, or nothing if there is only one cluster."""
    clusters = np.unique(ballots.clusters, return_inverse=True)[1]
    # The clusters with an item to catch are dealt out last, so that each half gets its share.
    has_catch = np.bincount(clusters, ballots.flags[ballots.gold]) > 0
    is_odd = has_catch.argsort(kind="stable").argsort()[clusters] % 2 == 1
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
        # Against the penalty, items of unequal worth weigh as their effective number (Kish).
        worths = ballots.worths / np.mean(ballots.worths**2)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = LogisticRegression(C=freedom * (1 + is_binary), tol=1e-3).fit(
                sparse.hstack([own, shared], format="csr"), ballots.gold, sample_weight=worths
            )
        labels = seen[is_binary:]
        coefficients[:, labels], base[labels] = fitted.coef_.T, fitted.intercept_
    by_judge = coefficients.reshape(n_judges + 1, n_labels, n_labels)
    return Weights((by_judge[:-1] + by_judge[-1]) / _mean_weight(ballots), base)
