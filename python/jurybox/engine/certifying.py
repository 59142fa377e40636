"""From one policy's rows of the model `candidate_verdicts` to its forecast and its certificate."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jurybox.stats import ClusterSums
from jurybox.stats.ballots import Array
from jurybox.stats.certify import (
    Walk,
    certified_accuracy,
    cross_fitted_scores,
    walking_level,
)
from jurybox.stats.misses import Catch, CatchingWalk, Flags, missing_level
from jurybox.stats.rates import heaviest
from jurybox.stats.track_record import N_BANDS, TrackRecord, Verdicts, combined
from jurybox.stats.vetoes import Veto, fallen, one_slot


@dataclass(frozen=True)
class Record:
    support_bucket: int
    verdict_kind: int
    track_record: float


@dataclass(frozen=True)
class Factor:
    confidence_from: float
    factor: float


@dataclass(frozen=True)
class Step:
    threshold: float
    n_items: int
    n_correct: int
    coverage: float
    accuracy: float


@dataclass(frozen=True)
class Scored:
    item_key: int
    score_value: float


@dataclass(frozen=True)
class Certificate:
    """`checked` are the held-out items that the test took in, and `accepted` those that the refitted rule does."""

    policy: str
    forecast_share: float
    records: list[Record]
    factors: list[Factor]
    curve: list[Step]
    threshold: float | None = None
    has_passed: bool = False
    coverage: float = 0
    n_items: int = 0
    n_correct: int = 0
    accuracy: float | None = None
    accuracy_low: float | None = None
    best_target: float | None = None
    best_target_coverage: float | None = None
    n_more_items: int | None = None
    n_to_catch: int | None = None
    n_missed: int | None = None
    miss_rate: float | None = None
    miss_rate_high: float | None = None
    veto: Veto | None = None
    checked: list[int] = field(default_factory=list)
    accepted: list[Scored] = field(default_factory=list)


def scored_walk(
    held_out: Verdicts,
    refitted: Verdicts,
    is_checked: NDArray[np.bool_],
    terms: Any,
    catch: Catch | None = None,
) -> tuple[Walk, TrackRecord | None, Array]:
    """Return a policy's walk, its track record if it is a plain vote, and its refitted verdicts' scores.

    `is_checked` marks the refitted verdicts on items that were also held out. The others get no score.
    """
    record = None if terms.is_learned else TrackRecord.fit(refitted, terms.n_labels)
    if record:
        scores = cross_fitted_scores(
            held_out, refitted, terms.n_labels, is_in_time_order=terms.has_time
        )
        final_scores = record.scores(refitted)
    else:
        scores, final_scores = (
            np.where(each.is_clean, each.probability, np.nan) for each in (held_out, refitted)
        )
        if catch:
            record = _unpricing(terms)
            scores, final_scores = (
                combined(record.rates[0, each.label], own)
                for each, own in ((held_out, scores), (refitted, final_scores))
            )
    final_scores[~is_checked] = np.nan
    level = walking_level(terms.confidence_level, terms.n_choices)
    walked = held_out, scores, final_scores, terms.checking_weight or 1, level
    walk = CatchingWalk(*walked, catch) if catch else Walk(*walked, refitted.label_weight)
    return walk, record, final_scores


def _unpricing(terms: Any) -> TrackRecord:
    """A learned policy counts each item to catch `miss_cost` times. These odds undo that in its probability."""
    flags = np.isin(np.arange(1, terms.n_labels + 1), terms.catch_positions)
    rates = (np.where(flags, 1, terms.miss_cost) / (1 + terms.miss_cost)).round(9)
    return TrackRecord(np.tile(rates, (N_BANDS, 1)), np.zeros(0), np.zeros(0))


def catch_of(held_out: Flags, refitted: Flags, terms: Any) -> Catch | None:
    """Return the limit on misses, if there are labels to catch."""
    level = missing_level(terms.confidence_level, terms.n_choices)
    return Catch(held_out, refitted, terms.max_miss_rate, level) if terms.catch_positions else None


def certificate(policy: str, rows: pd.DataFrame, terms: Any) -> Certificate:
    """`terms` is the policy's row of the model `certifying_terms`."""
    held_rows, final_rows = rows[~rows.is_refitted], rows[rows.is_refitted]
    catch = catch_of(_flags(held_rows), _flags(final_rows), terms)
    walk, record, final_scores = scored_walk(
        _verdicts(held_rows),
        _verdicts(final_rows),
        final_rows.is_checked.to_numpy(bool),
        terms,
        catch,
    )
    record = record or TrackRecord(np.zeros((0, 0)), np.zeros(0), np.zeros(0))
    target = terms.target_accuracy
    is_correct = held_rows.is_correct.to_numpy(bool)

    def described(step: int) -> Step:
        sums, taken = walk.sums[step], is_correct[walk.accepted(step)]
        shares = sums.n_items / terms.checking_weight, sums.n_correct / sums.n_items
        return Step(walk.threshold(step)[0], len(taken), int(taken.sum()), *shares)

    steps = list(map(described, range(len(walk.sums))))
    found = Certificate(
        policy,
        walk.forecast_share(target),
        [
            Record(band, label + 1, rate)
            for (band, label), rate in np.ndenumerate(record.rates)
            if not np.isnan(rate)
        ],
        list(map(Factor, record.edges.tolist(), record.factors.tolist())),
        list({each.threshold: each for each in reversed(steps)}.values()),
    )
    if not (rule := walk.rule(target)):
        return found
    sums, checked = walk.sums[rule.step], held_rows[walk.accepted(rule.step)]
    is_accepted = final_scores >= rule.threshold
    found = replace(
        found,
        threshold=rule.threshold,
        has_passed=rule.is_certified,
        coverage=rule.coverage,
        n_items=steps[rule.step].n_items,
        n_correct=steps[rule.step].n_correct,
        accuracy=steps[rule.step].accuracy,
        accuracy_low=certified_accuracy(sums, walk.level),
        checked=checked.item_key.tolist(),
        accepted=list(map(Scored, final_rows.item_key[is_accepted], final_scores[is_accepted])),
    )
    if isinstance(walk, CatchingWalk) and walk.stopped:
        stopped, (n_to_catch, n_missed) = walk.stopped[rule.step], walk.counts[rule.step]
        found = replace(
            found,
            n_to_catch=n_to_catch,
            n_missed=n_missed,
            miss_rate=(stopped.n_items - stopped.n_correct) / stopped.n_items,
            miss_rate_high=walk.miss_rate_high(stopped),
        )
    if rule.is_certified:
        return replace(found, veto=_veto(checked, terms))
    best_target, its_coverage = (None if catch else walk.best_target(target)) or (None, None)
    return replace(
        found,
        best_target=best_target,
        best_target_coverage=its_coverage,
        n_more_items=walk.n_more_items(rule.step, target),
    )


def _verdicts(rows: pd.DataFrame) -> Verdicts:
    kinds: dict[str, type] = dict.fromkeys(("fold", "cluster_key", "label", "band"), np.intp)
    kinds |= {"confidence": float, "probability": float, "is_clean": bool, "is_correct": bool}
    return Verdicts(
        *(rows[name].to_numpy(kind) for name, kind in (kinds | {"label_weight": float}).items())
    )


def _flags(rows: pd.DataFrame) -> Flags:
    is_to_catch = (rows.is_to_catch & rows.is_checked).to_numpy(bool)
    clusters, weights = rows.cluster_key.to_numpy(np.intp), rows.label_weight.to_numpy(float)
    is_flagged, is_in_doubt = rows.is_flagged.to_numpy(bool), rows.is_in_doubt.to_numpy(bool)
    return Flags(clusters, is_to_catch, is_flagged, weights, is_in_doubt)


def _veto(checked: pd.DataFrame, terms: Any) -> Veto | None:
    """A bound on all the accepted items can hide a part of them that is more like the items to come."""

    def sums(rows: pd.Series) -> ClusterSums | None:
        if not rows.any():
            return None
        own = checked[rows]
        # At a mean of 1, the size is the plain count.
        weights = (own.label_weight / own.label_weight.mean()).to_numpy()
        parts = (np.bincount(own.cluster_key, each) for each in (weights, weights * own.is_correct))
        return ClusterSums.of(next(parts), next(parts), heaviest=heaviest(weights))

    if terms.has_one_gold:
        return Veto("one gold label")
    if terms.has_unseen_stratum:
        return Veto("no labels")
    if terms.is_split:
        return Veto("split items")
    options = {"target": terms.target_accuracy, "level": terms.confidence_level}
    is_latest = checked.fold == terms.last_fold
    return one_slot(terms.first_share, sums(checked.is_in_rarer_slot), **options) or (
        fallen(sums(is_latest), sums(~is_latest), **options) if terms.has_time else None
    )
