"""Whether a routed batch keeps the certificate's promise and resembles the study."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from jurybox.errors import InputError
from jurybox.monitoring import audit_log
from jurybox.monitoring.misses import LET_THROUGH, N_KINDS, Misses, kind_of
from jurybox.monitoring.resemblance import Profile, Resemblance, resemblances
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import (
    ANSWERS,
    ROUTES,
    Engine,
    cells_of,
    counted_batch,
    is_rating,
    policy_tables,
)
from jurybox.sql import macros
from jurybox.stats import ClusterSums
from jurybox.stats.certify import certified_accuracy
from jurybox.stats.monitoring import OWN_GOLD_SHARE, falls_short, looks_random

_RUINED = 2 / 3
_CLUSTERS, _GOLDS, _TYPED = "jurybox_clusters", "jurybox_golds", "jurybox_typed_labels"
_UNSEEN = "jurybox_unseen"


@dataclass(frozen=True)
class Audit:
    """`n_audited` counts the accepted items that have gold, and `*_so_far` adds a history's open batches.

    `falls_short` and `meets_target` are what the batch's own gold shows. `n_unread_gold` counts the items
    on which people tied. With labels to catch, `n_missed` of the `n_passes_audited` items that were accepted
    as something else have one as gold, and the miss rate has one-sided bounds. Otherwise those are None.
    """

    n_items: int
    n_accepted: int
    n_flagged: int
    n_pending: int
    n_labelled: int
    n_unread_gold: int
    reasons: dict[str, int]
    resemblances: list[Resemblance]
    study_coverage: float
    target_accuracy: float
    n_audited: int
    n_correct: int
    n_batches_so_far: int
    n_audited_so_far: int
    n_correct_so_far: int
    falls_short: bool
    meets_target: bool
    breaks_certificate: bool
    is_certified: bool
    misses_too_many: bool
    max_miss_rate: float | None = None
    n_passes_audited: int | None = None
    n_missed: int | None = None
    miss_rate_low: float | None = None
    miss_rate_high: float | None = None

    @property
    def is_like_the_study(self) -> bool:
        return not any(each.is_off for each in self.resemblances)

    @property
    def is_off(self) -> bool:
        return not self.meets_target and (self.breaks_certificate or not self.is_like_the_study)


@dataclass(frozen=True)
class OwnGold:
    """What one batch's labels show about the promise."""

    falls_short: bool
    meets_target: bool
    misses_too_many: bool = False
    miss_rate_low: float | None = None
    miss_rate_high: float | None = None


def own_gold(
    audited: ClusterSums, n_items: int, target: float, *, level: float, n_tests: int = 1
) -> OwnGold:
    """`audited` may have been scaled down for unknown clusters, and `n_items` is its plain count."""
    if not n_items:
        return OwnGold(False, False)
    alpha = (1 - level) * OWN_GOLD_SHARE / n_tests
    plain = ClusterSums.independent(n_items * audited.n_correct / audited.n_items, n_items)
    # Few clusters say little about the judge, but so many errors condemn this batch all the same.
    is_ruined = falls_short(plain, target * _RUINED, level=1 - alpha / 100)
    return OwnGold(
        is_ruined or falls_short(audited, target, level=1 - alpha),
        certified_accuracy(audited, level) >= target,
    )


def own_gold_with_misses(
    audited: ClusterSums, n_items: int, target: float, misses: Misses, limit: float, *, level: float
) -> OwnGold:
    """Accuracy and misses share the chance of a false alarm, and both must be shown to clear a batch."""
    accuracy = own_gold(audited, n_items, target, level=level, n_tests=2)
    alpha = (1 - level) * OWN_GOLD_SHARE / 2
    low, high = misses.low(1 - alpha), misses.high(level)
    plain = Misses(misses.sizes, misses.kinds, misses.is_to_catch, np.arange(len(misses.kinds)))
    if (plain_low := plain.low(1 - alpha / 100)) > 1 - (1 - limit) * _RUINED:
        low = max(low, plain_low)
    return OwnGold(
        accuracy.falls_short or low > limit,
        accuracy.meets_target and high <= limit,
        low > limit,
        low,
        high,
    )


class Auditor:
    """A batch that has been routed. `typed_labels` has item_id and label_text, and overrules its own gold."""

    def __init__(self, results: ResultsFile, engine: Engine, typed_labels: pa.Table) -> None:
        self._results, self._engine = results, engine
        study, info, sql = results.study, results.info, macros()
        batch, cells = counted_batch(engine, study), cells_of(study, engine.columns)
        engine.keep(_TYPED, typed_labels)
        engine.keep(_CLUSTERS, sql.batch_clusters(batch, cells))
        ratings = is_rating(study, engine.columns)
        engine.keep(_GOLDS, sql.batch_golds(batch, cells, ratings, _TYPED, engine.policy))
        self._items = engine.rows(sql.audit_items(ROUTES, _GOLDS, _CLUSTERS)).to_pandas()
        _refuse_unread(results, self._items)
        self._to_catch = results.column("select label from labels where is_to_catch")
        self._kind_sizes = [0] * N_KINDS
        for row in engine.rows(sql.route_counts(ROUTES)).to_pylist() if self._to_catch else []:
            kind = kind_of(row["is_accepted"], row["verdict"] in self._to_catch)
            self._kind_sizes[kind] += row["n_items"]

        # Without the batch's own clusters, take them to be as large as the study's.
        lacks_clusters = study.cluster and not cells["cluster"] and info.n_clusters
        self._cluster_size = info.n_scored_items / info.n_clusters if lacks_clusters else 1
        self._profile, self._study = self._profile_of(ROUTES), _study_profile(results)
        if not self._profile.n_items:
            raise InputError("The batch has people's labels, but no judge's answers to route.")
        (self._rule,) = results.rows(f"from {results.stored('stored_rule')}")
        self.alone = self._on_its_own(self._items)

    def _profile_of(self, routes: str) -> Profile:
        query = macros().route_profile(ANSWERS, routes, _CLUSTERS, self._engine.policy)
        return Profile(self._engine.rows(query), self._cluster_size)

    def _resemblances(self, batch: Profile) -> list[Resemblance]:
        return resemblances(
            self._study,
            batch,
            has_steps=self._rule.policy == "cascade",
            level=self._results.info.confidence_level,
            to_catch=self._to_catch,
        )

    def _on_its_own(self, items: pd.DataFrame) -> Audit:
        batch, study, audited = self._profile, self._study, _audited(items)
        n_correct, own = int(audited.is_correct.sum()), self._own_gold(items)
        audit = Audit(
            n_items=batch.n_items,
            n_accepted=batch.counts("route").get("accept", 0),
            n_flagged=batch.counts("flagged").get("true", 0),
            n_pending=batch.counts("waiting").get("true", 0),
            n_labelled=int(items.gold.count()),
            n_unread_gold=int(self._items.is_by_lot.sum()),
            reasons=batch.counts("reason"),
            resemblances=self._resemblances(batch),
            study_coverage=study.counts("route").get("accept", 0) / max(study.n_items, 1),
            target_accuracy=self._results.info.target_accuracy,
            n_audited=len(audited),
            n_correct=n_correct,
            n_batches_so_far=min(len(audited), 1),
            n_audited_so_far=len(audited),
            n_correct_so_far=n_correct,
            breaks_certificate=own.falls_short,
            is_certified=self._rule.is_certified,
            **vars(own),
        )
        if not self._to_catch:
            return audit
        misses = self._misses(items)
        passes = misses.is_to_catch[misses.kinds == LET_THROUGH]
        return replace(
            audit,
            max_miss_rate=self._results.study.max_miss_rate,
            n_passes_audited=len(passes),
            n_missed=int(passes.sum()),
        )

    def with_history(self, path: Path) -> Audit:
        """Add the batch to the history, and judge it with the earlier ones too."""
        (digests,) = self._engine.rows(macros().batch_digests(ROUTES)).to_pylist()
        with audit_log.opened(self._results, path) as log:
            entry = log.enter(self.alone.n_items, digests, self._items)
            audit = self._with_new_items_apart(self._on_its_own(entry.items), entry.items)
            # In a file that grows, the old labels must neither hide the new ones nor vouch for them.
            items = entry.items[~entry.items.is_counted]
            new, own = _audited(items), self._own_gold(items)
            if own.misses_too_many and not audit.misses_too_many:
                audit = replace(audit, misses_too_many=True, miss_rate_low=own.miss_rate_low)
            rates = {each.measure: each.batch for each in audit.resemblances}
            audit = replace(
                audit,
                falls_short=audit.falls_short or own.falls_short,
                meets_target=audit.meets_target and own.meets_target,
            )
            so_far = log.record(
                entry.batch_id,
                n_items=audit.n_items,
                n_accepted=audit.n_accepted,
                failure_rate=rates.get("failure_rate", 0.0),
                n_audited=len(new),
                n_correct=int(new.is_correct.sum()),
                n_effective=float(self._sums(new).effective_size) if len(new) else 0.0,
                resembles_study=audit.is_like_the_study,
                falls_short=own.falls_short,
            )
        return replace(
            audit,
            n_batches_so_far=so_far.n_batches,
            n_audited_so_far=so_far.n_audited,
            n_correct_so_far=so_far.n_correct,
            breaks_certificate=audit.falls_short or so_far.is_broken,
        )

    def _with_new_items_apart(self, audit: Audit, items: pd.DataFrame) -> Audit:
        """In a file that grows, the earlier nights would water down a bad one."""
        unseen = items.item_id[items.is_sampled.astype(bool) & ~items.is_seen]
        if unseen.empty or not items.is_seen.any() or not audit.is_like_the_study:
            return audit
        self._engine.keep(_UNSEEN, pa.table({"item_id": pa.array(unseen, pa.string())}))
        routes = f"(select own.* from {ROUTES} as own inner join {_UNSEEN} as new on own.item_id = new.item_id)"
        apart = replace(audit, resemblances=self._resemblances(self._profile_of(routes)))
        return audit if apart.is_like_the_study else apart

    def _sums(self, audited: pd.DataFrame) -> ClusterSums:
        clusters = audited.is_correct.astype(int).groupby(audited.cluster_id)
        return self._profile.allowing_for_clusters(ClusterSums.of(clusters.size(), clusters.sum()))

    def _misses(self, items: pd.DataFrame) -> Misses:
        labelled = items.dropna(subset="gold")
        return Misses(
            self._kind_sizes,
            kind_of(labelled.is_accepted.to_numpy(bool), labelled.verdict.isin(self._to_catch)),
            labelled.gold.isin(self._to_catch).to_numpy(),
            labelled.cluster_id.factorize()[0],
            self._profile.typical_size,
            self._profile.knows_clusters,
        )

    def _own_gold(self, items: pd.DataFrame) -> OwnGold:
        info, audited = self._results.info, _audited(items)
        accuracy = self._sums(audited), len(audited), info.target_accuracy
        if self._to_catch:
            misses = self._misses(items), self._results.study.max_miss_rate
            own = own_gold_with_misses(*accuracy, *misses, level=info.confidence_level)
        else:
            own = own_gold(*accuracy, level=info.confidence_level)
        # Labels on one part of a batch cannot vouch for the rest.
        kinds = items.verdict_kind[
            items.is_accepted.astype(bool) & items.is_sampled.astype(bool)
        ].value_counts()
        labelled = audited.verdict_kind.value_counts().reindex(kinds.index, fill_value=0)
        return replace(own, meets_target=own.meets_target and looks_random(labelled, kinds))


def _audited(items: pd.DataFrame) -> pd.DataFrame:
    """Return the accepted items that have gold, with `is_correct`."""
    audited = items[items.is_accepted.astype(bool) & items.gold.notna()]
    return audited.assign(is_correct=audited.verdict == audited.gold)


def _refuse_unread(results: ResultsFile, items: pd.DataFrame) -> None:
    unread = items.dropna(subset="unread").sort_values("item_id")
    if unread.empty:
        return
    labels = results.column(
        f"select label from {results.stored('stored_labels')} order by label_position limit 12"
    )
    scale = (
        "a number from {:g} to {:g}".format(*results.study.range)
        if results.study.range
        else f"one of the study's labels ({', '.join(labels)})"
    )
    first = unread.iloc[0]
    raise InputError(
        f"The gold of item {first.item_id} is “{first.unread}”, which is not {scale}. Items with such a "
        f"label: {len(unread):,}. Correct them or leave them blank, and route the batch again."
    )


def _study_profile(results: ResultsFile) -> Profile:
    """Route the study's own answers as if they were a batch."""
    tables, sql = policy_tables(results), macros()
    query = f"""
        with study_answers as (
            select
                *, item_key as item_id, true as is_policy_condition, true as is_known_judge,
                false as is_unusable
            from {results.stored("stored_answers")}
        ),
        study_clusters as (select distinct item_id, cluster_key as cluster_id from study_answers),
        study_routes as ({sql.routed("study_answers", tables, with_step=True)})
        from ({sql.route_profile("study_answers", "study_routes", "study_clusters", tables)})
    """
    return Profile(results.connection.sql(query).to_arrow_table())
