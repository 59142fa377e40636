"""Choosing whom to ask in what order, and when to stop.

Everything is chosen by one measure: accuracy less a charge for what is spent. The charge is set so
that saving half of the cost of the most accurate line-up is worth `tolerance` in accuracy. Some line-up
beats the best judge by luck, so one that costs more than that judge must be clearly more accurate.
With labels to catch, accuracy here means merit: a verdict need only flag rightly, and items count by their worth.
Accuracy and cost both use the label weights.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from jurybox.stats.ballots import Array, Ballots, Codes, Weights
from jurybox.stats.calibration import counted_weights, flagging_lift, log_loss, sharpness

MAX_STEPS = 7
_MAX_CANDIDATES, _MAX_SCREENERS = 16, 3
_WHOLE_COST_IN_TOLERANCES = 2
# A stop that changes a verdict is charged this much of an error, even where gold favours it by luck.
_CHANGE_CHARGE = 0.15
_MIN_ITEMS_TO_STOP = 5
# In paired standard errors.
_CLEAR_LEAD = 2.0


@dataclass(frozen=True)
class Stop:
    """After `step`, counted from 0, the verdict `label` is final if its `score` reaches `threshold`."""

    step: int
    label: int
    score: str
    threshold: float


@dataclass(frozen=True)
class Cascade:
    """`judges` are in the order of asking."""

    judges: list[int]
    weights: Weights
    stops: list[Stop]


@dataclass(frozen=True)
class _Trial:
    judges: tuple[int, ...]
    stops: list[Stop]
    earned: Array
    cost: float
    merit: float
    final_sums: Array
    lift: Array


def fit_cascade(
    ballots: Ballots, prices: Array, askable: Codes, *, tolerance: float, quorum: int
) -> Cascade | None:
    """Return the best cascade of the judges `askable`, or None if too few of them can be trusted.

    A call to each judge costs `prices`.
    """
    search = _Search(ballots, prices, quorum)
    askable = np.setdiff1d(askable, list(search.weights.dropped))
    if min(len(askable), MAX_STEPS) < quorum:
        return None
    useful, alone = search.useful_judges(askable)

    def by_price(judges: list[int]) -> tuple[int, ...]:
        return tuple(sorted(dict.fromkeys(judges), key=lambda judge: prices[judge]))

    # The least that can give a verdict: the most accurate judge, or a quorum of the most useful.
    least = [by_price([judge]) for judge in alone] if quorum == 1 else [by_price(useful[:quorum])]
    plain = max(
        (search.trial(each, 0) for each in least), key=lambda each: (each.merit, -each.cost)
    )
    cores = [list(plain.judges), *(useful[:size] for size in range(quorum, len(useful) + 1))]

    def best(line_ups: list[tuple[int, ...]], charge: float) -> _Trial:
        trials = [search.trial(each, charge) for each in dict.fromkeys(line_ups)]
        worthy = [
            each
            for each in trials
            if each.cost <= prices[list(plain.judges)].sum() + 1e-12 or search.leads(each, plain)
        ]
        return max(worthy, key=lambda each: each.merit)

    fullest = list(best([by_price(core) for core in cores], 0).judges)
    charge = _WHOLE_COST_IN_TOLERANCES * max(tolerance, 1e-6) / (prices[fullest].sum() or 1)
    # A cheap judge may add nothing to a dear one's answer and still spare most of its calls.
    cheaper = [judge for judge in alone if prices[judge] < prices[fullest].max()]
    screeners = sorted(cheaper, key=lambda judge: prices[judge])[:1] + cheaper[:_MAX_SCREENERS]
    screened = [by_price([judge, *core])[:MAX_STEPS] for judge in screeners for core in cores]
    chosen = best([*least, *map(by_price, cores), *screened], charge)
    times = sharpness(chosen.final_sums, ballots.gold, ballots.worths)
    stops = search.trial(chosen.judges, charge, times).stops
    return Cascade(list(chosen.judges), search.weights.lifted(chosen.lift).scaled(times), stops)


class _Search:
    def __init__(self, ballots: Ballots, prices: Array, quorum: int) -> None:
        self.ballots, self.prices, self.quorum = ballots, prices, quorum
        self.weights = counted_weights(ballots)
        self.worths, self.label_worths = ballots.worths, ballots.label_worths
        self.votes: dict[int, Array] = {}
        self.confidences: dict[int, Array] = {}
        self.evidence: dict[int, Array] = {}

    def useful_judges(self, askable: Codes) -> tuple[list[int], list[int]]:
        """Return the judges who each add most to those before them, and all candidates from best to worst."""
        gold, n_labels = self.ballots.gold, self.ballots.n_labels
        counts = self.ballots.confusions()[askable] * self.label_worths
        information = (counts * self.weights.answers[askable]).sum(axis=(1, 2)) - (
            special.xlogy(counts.sum(axis=2), counts.sum(axis=2) / len(gold)).sum(axis=1)
        )
        alone = askable[np.argsort(-information, kind="stable")][:_MAX_CANDIDATES].tolist()
        for judge in alone:
            columns = slice(judge * n_labels, (judge + 1) * n_labels)
            self.votes[judge] = self.ballots.votes[:, columns].toarray()
            self.confidences[judge] = self.ballots.confidences[:, columns].toarray()
            self.evidence[judge] = self.votes[judge] @ self.weights.answers[judge]

        useful: list[int] = []
        sums, least_loss = self.weights.base, np.inf
        while len(useful) < min(MAX_STEPS, len(alone)):
            times = sharpness(sums, gold, self.worths) if useful else 1
            losses = {
                judge: min(
                    log_loss((sums + self.evidence[judge]) * times * share, gold, self.worths)
                    for share in (0.75, 1)
                )
                for judge in alone
                if judge not in useful
            }
            judge = min(losses, key=losses.__getitem__)
            if losses[judge] >= least_loss and len(useful) >= self.quorum:
                break
            useful, sums, least_loss = [*useful, judge], sums + self.evidence[judge], losses[judge]
        return useful, alone

    def trial(self, judges: tuple[int, ...], charge: float, times: float = 1) -> _Trial:
        """Choose the stops from the last step back, each knowing what would follow it."""
        gold, items = self.ballots.gold, np.arange(len(self.ballots.gold))
        sums = self.weights.base + np.cumsum([self.evidence[judge] for judge in judges], axis=0)
        lift, agree = flagging_lift(sums[-1], self.ballots), self.ballots.agree
        sums += lift
        n_votes = np.cumsum([self.votes[judge].any(axis=1) for judge in judges], axis=0)
        stated = np.array([self.confidences[judge] for judge in judges])
        spent = np.cumsum(self.prices[list(judges)])
        final_step, stops = np.full(len(gold), len(judges) - 1), []
        verdicts = sums.argmax(axis=2)
        for step in reversed(range(len(judges) - 1)):
            now, later = verdicts[step], verdicts[final_step, items]
            changes = (1 - agree(now, later)) * self.label_worths[later]
            gains = charge * (spent[final_step] - spent[step]) - _CHANGE_CHARGE * changes
            gains *= self.ballots.shares
            gains += (1 - _CHANGE_CHARGE) * (agree(now, gold) - agree(later, gold)) * self.worths
            backing = stated[: step + 1, items, now]
            scores = {
                "probability": special.softmax(sums[step] * times, axis=1).max(axis=1),
                "confidence": backing.sum(axis=0) / np.maximum((backing > 0).sum(axis=0), 1),
            }
            for label in np.unique(now).tolist():
                own = np.flatnonzero((now == label) & (n_votes[step] >= self.quorum))
                if stop := _best_stop(step, label, own, scores, gains):
                    stops.append(stop)
                    final_step[own[scores[stop.score][own] >= stop.threshold]] = step
        earned = agree(verdicts[final_step, items], gold) * self.worths
        cost = (spent[final_step] * self.ballots.shares).mean()
        # Each further judge must earn an item, or luck alone would lengthen the line.
        merit = earned.mean() - charge * cost - len(judges) / self.ballots.n_effective
        return _Trial(judges, stops, earned, cost, merit, sums[final_step, items], lift)

    def leads(self, trial: _Trial, rival: _Trial) -> bool:
        """Say whether a trial is clearly the more accurate, by a sign test on the clusters."""
        clusters = np.unique(self.ballots.clusters, return_inverse=True)[1]
        gains = np.bincount(clusters, trial.earned - rival.earned)
        return bool(gains.sum() > _CLEAR_LEAD * np.linalg.norm(gains))


def _best_stop(
    step: int, label: int, items: Codes, scores: dict[str, Array], gains: Array
) -> Stop | None:
    """Return the score and threshold above which stopping gains most, if it gains at all."""
    best, most_gained = None, 0.0
    for name, values in scores.items():
        if not values[items].any():
            continue
        levels, places, counts = np.unique(
            values[items].round(6), return_inverse=True, return_counts=True
        )
        gained = np.bincount(places, gains[items])[::-1].cumsum()[::-1]
        gained[counts[::-1].cumsum()[::-1] < _MIN_ITEMS_TO_STOP] = 0
        if gained[lowest := int(gained.argmax())] > most_gained + 1e-12:
            below = levels[lowest - 1] if lowest else 0.9 * levels[0]
            best = Stop(step, label, name, _roundest_between(below, levels[lowest]))
            most_gained = gained[lowest]
    return best


def _roundest_between(low: float, high: float) -> float:
    """Return a short decimal above `low` and safely below `high`.

    >>> _roundest_between(0.8312, 0.8467), _roundest_between(0.9991, 0.9999)
    (0.84, 0.9998)
    """
    shorter = (np.floor((high - 1e-6) * 10**digits) / 10**digits for digits in range(2, 7))
    return float(next((each for each in shorter if each > low + 1e-6), (low + high) / 2))
