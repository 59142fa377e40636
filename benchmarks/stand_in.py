"""A study's recommendation and certificate without dbt, for simulations that need thousands of them.

This redoes in numpy what the models do in SQL, for two labels, equal prices and judges who are asked about
every item. The learned policies, the scores and the walk are the product's own code.
tests/models/test_stand_in.py holds the outcome equal to a real build's.
"""

from dataclasses import dataclass, fields, replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from jurybox.engine.certifying import catch_of, scored_walk
from jurybox.engine.learning import LearnedPolicy, learn_policies
from jurybox.stats import ClusterSums
from jurybox.stats.certify import Rule, Walk
from jurybox.stats.misses import Flags
from jurybox.stats.track_record import TrackRecord, Verdicts, combined
from jurybox.stats.vetoes import fallen

N_FOLDS, FAILED, ALL = 6, -1, 0
POLICIES = (
    *("best_judge", "constant", "best_panel", "full_jury", "weighted_vote"),
    *("calibrated_vote", "cascade"),
)


@dataclass(frozen=True)
class Settings:
    target_accuracy: float = 0.9
    confidence_level: float = 0.95
    tolerance: float = 0.01
    review_cost: float = 100
    quorum: int = 1
    has_time: bool = False
    miss_cost: float | None = None
    max_miss_rate: float = 0.2
    # The learned policies take nearly all of the time.
    with_learned: bool = True


@dataclass(frozen=True)
class Study:
    """`votes` (0, 1 or FAILED) and `confidences` (or NaN) are by prompt, judge and item. Folds count from 1."""

    votes: np.ndarray
    confidences: np.ndarray
    gold: np.ndarray
    cluster: np.ndarray
    fold: np.ndarray
    weight: np.ndarray | float = 1.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", np.broadcast_to(self.weight, self.gold.shape))

    def take(self, items: np.ndarray) -> "Study":
        return Study(*(getattr(self, field.name)[..., items] for field in fields(self)))

    def verdicts(
        self,
        label: np.ndarray,
        band: np.ndarray,
        confidence: np.ndarray,
        probability: np.ndarray,
        is_clean: ArrayLike,
    ) -> Verdicts:
        """A `label` of FAILED is no verdict."""
        named = np.maximum(label, 0), band, confidence, probability, is_clean & (label != FAILED)
        return Verdicts(self.fold, self.cluster, *named, label == self.gold, self.weight)

    def stated(self, prompt: int, judges: ArrayLike, label: np.ndarray) -> np.ndarray:
        """Return the mean confidence of those of the judges who gave the label."""
        stated = self.confidences[prompt, judges]
        backs = (self.votes[prompt, judges] == label) & ~np.isnan(stated)
        counts = backs.sum(axis=0)
        return np.where(backs, stated, 0).sum(axis=0) / np.where(counts, counts, np.nan)


@dataclass(frozen=True)
class Constant:
    label: int
    prompt: int = 0

    def decide(self, study: Study) -> tuple[Verdicts, float]:
        zeros = np.zeros(len(study.gold), int)
        return study.verdicts(zeros + self.label, zeros, zeros + np.nan, zeros + np.nan, False), 0


@dataclass(frozen=True)
class Vote:
    prompt: int
    weights: np.ndarray

    def decide(self, study: Study) -> tuple[Verdicts, float]:
        """Return the verdicts, and the calls for an item."""
        judges = np.flatnonzero(self.weights)
        votes = study.votes[self.prompt, judges]
        no, yes = (self.weights[judges] @ (votes == label) for label in (0, 1))
        label = np.where(abs(yes - no) < 1e-9, FAILED, yes > no)
        band = (10 * np.maximum(no, yes) / (no + yes + 1) + 1e-9).astype(int)
        confidence, is_clean = study.stated(self.prompt, judges, label), (votes != FAILED).all(0)
        return study.verdicts(label, band, confidence, no * np.nan, is_clean), len(judges)


@dataclass(frozen=True)
class Learned:
    fitted: LearnedPolicy

    @property
    def prompt(self) -> int:
        return int(self.fitted.condition)

    def decide(self, study: Study) -> tuple[Verdicts, float]:
        members, items = self.fitted.members, np.arange(len(study.gold))
        judges = [int(member.judge) for member in members]
        votes = study.votes[self.prompt, judges]
        # FAILED picks the last column, which adds nothing.
        leans = np.array([[w[1] - w[0], w[3] - w[2], 0] for w in (m.weights for m in members)])
        log_odds = np.take_along_axis(leans, votes, 1).cumsum(0) + np.diff(self.fitted.base)
        has_vote = (votes != FAILED).cumsum(0) > 0
        labels = np.where(has_vote & (abs(log_odds) > 1e-9), log_odds > 0, FAILED)
        chances, last = special.expit(abs(log_odds)), np.full(len(items), len(judges) - 1)
        for stop in sorted(self.fitted.stops, key=lambda stop: -stop.step):
            label, score = labels[stop.step], chances[stop.step]
            if stop.score == "confidence":
                score = study.stated(self.prompt, judges[: stop.step + 1], label)
            last[(label == stop.label) & (score + 1e-11 >= stop.threshold)] = stop.step
        is_clean = (votes == FAILED).cumsum(0)[last, items] == 0
        found = labels[last, items], 0 * items, items * np.nan, chances[last, items], is_clean
        return study.verdicts(*found), np.average(last, weights=study.weight) + 1


Policy = Constant | Vote | Learned


@dataclass(frozen=True)
class Price:
    """The label to catch, if any, and what a miss costs. Its methods do as macros/catching.sql does."""

    labels: tuple[int, ...] = ()
    miss_cost: float = 1

    @classmethod
    def of(cls, study: Study, miss_cost: float | None) -> "Price":
        """Do as the model `catch_terms` does."""
        counts = np.bincount(study.gold, study.weight, 2)
        if counts.max() < 0.75 * counts.sum():
            return cls()
        odds = counts.max() / counts.min() if counts.min() else 1
        return cls((int(counts.argmin()),), miss_cost or odds)

    @property
    def positions(self) -> list[int]:
        return [label + 1 for label in self.labels]

    def merit(
        self, right: np.ndarray, study: Study, *, is_cautious: bool = False
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the merit and its standard error. The items are on the last axis."""
        is_to_catch = np.isin(study.gold, self.labels)
        kinds = np.transpose([~is_to_catch, is_to_catch] * study.weight)
        n_items, n_right, squares = kinds.sum(axis=0), right @ kinds, (kinds**2).sum(axis=0)
        weights = n_items * [1, self.miss_cost] / (n_items @ [1, self.miss_cost])
        if is_cautious:
            unit = np.divide(squares, n_items, out=np.ones(2), where=n_items > 0)
            rates = (n_right / unit + 1) / (n_items / unit + 2)
            variances = rates * (1 - rates) / (n_items / unit + 3)
        else:
            rates, own = n_right / n_items.clip(1e-9), right @ kinds**2
            variances = (own * (1 - rates) ** 2 + (squares - own) * rates**2) / n_items.clip(
                1e-9
            ) ** 2
        return rates @ weights, np.sqrt(variances @ weights**2)

    def cautious(self, right: np.ndarray, study: Study) -> np.ndarray:
        return np.subtract(*self.merit(right, study, is_cautious=True))

    def constant(self, study: Study) -> Constant:
        counts = np.bincount(study.gold, study.weight, 2)
        worths = (counts * np.where(np.isin([0, 1], self.labels), self.miss_cost, 1)).round(6)
        return Constant(int((worths[1], counts[1]) > (worths[0], counts[0])))

    def flags(self, verdicts: Verdicts, gold: np.ndarray, is_checked: ArrayLike = True) -> Flags:
        is_to_catch = np.isin(gold, self.labels) & is_checked
        return Flags(
            verdicts.cluster,
            is_to_catch,
            np.isin(verdicts.label, self.labels),
            verdicts.label_weight,
        )


def _signs(study: Study) -> np.ndarray:
    """Return 1 for a right vote, -1 for a wrong one and 0 for a failed one."""
    return np.where(study.votes == study.gold, 1.0, -1.0) * (study.votes != FAILED)


def plain_policies(study: Study, price: Price) -> dict[str, Policy]:
    signs = _signs(study)
    right = signs > 0
    rank = np.argsort(np.argsort(-price.cautious(right, study), axis=1, kind="stable"), axis=1)
    weights = {"best_judge": 1.0 * (rank < 1)}
    # With one judge the other votes are the same policy, and lose the tie.
    if rank.shape[1] > 1:
        n_right = price.merit(right, study)[0] * len(study.gold)
        odds = np.log((n_right + 1) / (len(study.gold) - n_right + 1)).clip(0).round(6)
        weights["best_panel"], weights["full_jury"] = 1.0 * (rank < 3), np.ones(rank.shape)
        weights["weighted_vote"] = np.where(odds.any(axis=1, keepdims=True), odds, rank < 1)
    fitted: dict[str, Policy] = {"constant": price.constant(study)}
    for name, by_prompt in weights.items():
        is_right = np.einsum("pj,pji->pi", by_prompt, signs) > 1e-9
        prompt = int(np.argmax(price.cautious(is_right, study)))
        fitted[name] = Vote(prompt, by_prompt[prompt])
    return fitted


def learned_policies(
    study: Study, splits: dict, settings: Settings, price: Price
) -> list[LearnedPolicy]:
    prompt, judge, item = np.indices(study.votes.shape).reshape(3, -1)
    votes = pd.DataFrame(
        {
            "condition": prompt,
            "judge_position": judge + 1,
            "item_key": item,
            "cluster_key": study.cluster[item],
            "fold": study.fold[item],
            "gold_position": study.gold[item] + 1,
            "label_position": study.votes.ravel() + 1,
            "weight": 1.0,
            "label_weight": study.weight[item],
            "confidence": np.nan_to_num(study.confidences.ravel()),
        }
    )
    judges = pd.DataFrame({"condition": prompt, "judge": judge, "price": 1.0})[item == 0]
    rows = [(split, fold) for split, folds in splits.items() for fold in folds]
    table, no_sides = pd.DataFrame(rows, columns=["split", "fold"]), SimpleNamespace(side_a=None)
    priced = {"catch_positions": price.positions, "miss_cost": price.miss_cost}
    return learn_policies(votes, judges, table, 2, no_sides, settings, **priced)


def fit(study: Study, settings: Settings, price: Price) -> dict[str, dict[int, Policy]]:
    """Return each policy as chosen for each held-out fold, and for ALL."""
    folds = np.unique(study.fold)
    others = {k: folds[folds < k if settings.has_time else folds != k] for k in folds.tolist()}
    splits = {fold: own for fold, own in others.items() if len(own)} | {ALL: folds}
    fitted: dict[str, dict[int, Policy]] = {name: {} for name in POLICIES}
    for split, own in splits.items():
        for name, policy in plain_policies(study.take(np.isin(study.fold, own)), price).items():
            fitted[name][split] = policy
    if not settings.has_time:
        fitted["constant"] = dict.fromkeys(splits, fitted["constant"][ALL])
    for each in learned_policies(study, splits, settings, price) if settings.with_learned else []:
        fitted[each.policy][each.split] = Learned(each)
    return {name: by_split for name, by_split in fitted.items() if by_split}


def n_close_choices(study: Study, is_learned: bool, price: Price) -> int:
    signs = _signs(study)
    right = signs.sum(axis=1) > 0
    if not is_learned and signs.shape[1] > 1:
        right = np.vstack([right, *(signs > 0)])
    merit, error = price.merit(right, study)
    best = np.lexsort((error, merit))[-1]
    return int((merit >= merit[best] - 2 * np.hypot(error, error[best])).sum())


@dataclass
class Standing:
    """One policy as refitted, with its held-out verdicts. Only one that could be chosen gets a walk."""

    name: str
    policy: Policy
    held_out: Verdicts
    refitted: Verdicts
    calls: float
    walk: Walk | None = None
    record: TrackRecord | None = None

    @property
    def accuracy(self) -> float:
        return np.average(self.held_out.is_correct, weights=self.held_out.label_weight)

    @property
    def is_learned(self) -> bool:
        return isinstance(self.policy, Learned)


def standing(name: str, by_split: dict[int, Policy], study: Study) -> Standing:
    parts = [
        each.decide(study.take(study.fold == k))[0] for k, each in by_split.items() if k != ALL
    ]
    joined = (np.concatenate([getattr(each, f.name) for each in parts]) for f in fields(Verdicts))
    return Standing(name, by_split[ALL], Verdicts(*joined), *by_split[ALL].decide(study))


def required_accuracy(study: Study, settings: Settings, price: Price) -> float:
    """With a label to catch, a rule must also beat the constant answer."""
    is_raised = np.isin(study.gold, price.labels).any()
    return max(
        settings.target_accuracy,
        is_raised * np.bincount(study.gold, study.weight).max() / study.weight.sum(),
    )


def choose(standings: list[Standing], study: Study, settings: Settings, price: Price) -> Standing:
    """Do as the model `policy_standings` does."""
    is_checked = np.isin(study.fold, standings[0].held_out.fold)
    checked = study.take(is_checked).take(study.fold[is_checked].argsort(kind="stable"))
    merits = {each.name: price.merit(each.held_out.is_correct, checked) for each in standings}
    best, error = max(merits.values())
    reach = max(settings.tolerance, error)
    near = [each for each in standings if merits[each.name][0] + 1e-11 >= best - reach]
    for each in near:
        terms = SimpleNamespace(
            **vars(settings) | {"miss_cost": price.miss_cost},
            catch_positions=price.positions,
            is_learned=each.is_learned,
            n_choices=n_close_choices(study, each.is_learned, price),
            n_labels=2,
            checking_weight=checked.weight.sum(),
        )
        flags = (
            price.flags(each.held_out, checked.gold),
            price.flags(each.refitted, study.gold, is_checked),
        )
        each.walk, each.record, _ = scored_walk(
            each.held_out, each.refitted, is_checked, terms, catch_of(*flags, terms)
        )
    shares = {each.name: each.walk.forecast_share(settings.target_accuracy) for each in near}

    def cost(each: Standing) -> tuple[float, float]:
        effort = each.calls * (1.25 if each.is_learned else 1)
        return effort + settings.review_cost * (1 - shares[each.name]), -merits[each.name][0]

    automating = [each for each in near if shares[each.name] * settings.review_cost]
    within = [each for each in near if merits[each.name][0] + 1e-11 >= best - settings.tolerance]
    return min(automating or within, key=cost)


@dataclass(frozen=True)
class Outcome:
    standings: list[Standing]
    chosen: Standing
    rule: Rule | None
    is_vetoed: bool
    required_accuracy: float

    @property
    def has_passed(self) -> bool:
        return bool(self.rule and self.rule.is_certified)

    @property
    def is_certified(self) -> bool:
        return self.has_passed and not self.is_vetoed

    def route(self, batch: Study) -> tuple[Verdicts, np.ndarray]:
        """Return the verdicts on new items, and which of them reach the rule's threshold."""
        verdicts, record = self.chosen.policy.decide(batch)[0], self.chosen.record
        scores = record.scores(verdicts) if record else verdicts.probability
        if record and self.chosen.is_learned:
            scores = combined(scores, verdicts.probability)
        return verdicts, verdicts.is_clean & (scores + 1e-11 >= self.rule.threshold)


def recommend(study: Study, settings: Settings) -> Outcome:
    price = Price.of(study, settings.miss_cost)
    settings = replace(settings, target_accuracy=required_accuracy(study, settings, price))
    standings = [standing(name, each, study) for name, each in fit(study, settings, price).items()]
    chosen = choose(standings, study, settings, price)
    rule, veto = chosen.walk.rule(settings.target_accuracy), None
    if rule and settings.has_time:
        checked = chosen.held_out.take(chosen.walk.accepted(rule.step))
        is_latest = checked.fold == study.fold.max()
        latest, earlier = (_sums(checked.take(rows)) for rows in (is_latest, ~is_latest))
        veto = fallen(
            latest, earlier, target=settings.target_accuracy, level=settings.confidence_level
        )
    return Outcome(standings, chosen, rule, bool(veto), settings.target_accuracy)


def _sums(verdicts: Verdicts) -> ClusterSums | None:
    counts = np.bincount(verdicts.cluster), np.bincount(verdicts.cluster, verdicts.is_correct)
    return ClusterSums.of(*counts) if len(verdicts.cluster) else None
