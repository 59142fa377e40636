"""The audits of one rule in a history: each item counted once, and the alarm that they raise together."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from jurybox.errors import InputError
from jurybox.monitoring import history
from jurybox.results.file import ResultsFile
from jurybox.results.upgrades import AUDITS
from jurybox.routing.batch import policy_tables
from jurybox.stats import ClusterSums
from jurybox.stats.monitoring import HISTORY_SHARE, drop_alarms

_TEXT, _FLAG = pa.string(), pa.bool_()
_TYPES = {
    "VARCHAR": _TEXT,
    "BIGINT": pa.int64(),
    "DOUBLE": pa.float64(),
    "BOOLEAN": _FLAG,
    "TIMESTAMP": pa.timestamp("us"),
}
_AUDITS = pa.schema({name: _TYPES[kind] for name, kind in AUDITS.items()})
_ITEMS = pa.schema(
    dict.fromkeys(
        ["rule_id", "batch_id", "item_digest", "cluster_id", "verdict", "verdict_kind", "gold"],
        _TEXT,
    )
    | {"is_accepted": _FLAG}
)

# Batches may number their items from 1 every night. Shared ids name the same items only if their verdicts
# are identical, or agree more than half way from chance to always and far more than luck would have it.
_BATCHES_OF_THE_SAME_ITEMS = """
    with shared as (
        select batch_id, coalesce(earlier.verdict, '') as was, coalesce(now.verdict, '') as is_now
        from history.audit_items as earlier
        inner join batch_items as now using (item_digest)
        where rule_id = $1
    ),
    chance as (
        select batch_id, sum(a.n * b.n) as n_pairs
        from (select batch_id, was as verdict, count(*) as n from shared group by all) as a
        inner join (select batch_id, is_now as verdict, count(*) as n from shared group by all) as b
            using (batch_id, verdict)
        group by batch_id
    )
    select batch_id
    from shared inner join chance using (batch_id)
    group by batch_id, n_pairs
    having
        bool_and(was = is_now)
        or avg((was = is_now)::integer) - n_pairs / count(*) ** 2 >= greatest(
            (1 - n_pairs / count(*) ** 2) / 2, 4 * sqrt(n_pairs * (count(*) ** 2 - n_pairs) / count(*) ** 5)
        )
"""


@dataclass(frozen=True)
class SoFar:
    """The audits that have labels and have not been closed."""

    n_batches: int
    n_audited: int
    n_correct: int
    is_broken: bool


@dataclass(frozen=True)
class Entry:
    """A batch in the log. `items` are its rows of the audit_items macro, with the labels that it had before.

    They gain `is_counted`, for a label that another batch has, and `is_seen`, for an item of another batch
    that was like the study.
    """

    batch_id: str
    items: pd.DataFrame


@contextlib.contextmanager
def opened(results: ResultsFile, path: Path) -> Iterator["AuditLog"]:
    with history.appending(results, path) as connection:
        history.append(connection, "audits", _AUDITS.empty_table())
        history.append(connection, "audit_items", _ITEMS.empty_table())
        yield AuditLog(results, connection)


def close_alarm(results: ResultsFile, path: Path, reason: str) -> int:
    """Stop counting the rule's audits so far, which stay in the history. Return how many they are."""
    if not reason.strip():
        raise InputError("Say what was mended, so that the history shows why the alarm was closed.")
    if not path.is_file():
        raise InputError(f"{path}: there is no such history. Check the path.")
    with opened(results, path) as log:
        return log.close(reason)


def rule_id(results: ResultsFile) -> str:
    """Return what two builds share if they route alike and promise the same.

    Histories keep it, so it may never change for a stored rule: an open alarm would be forgotten.
    """
    tables = {
        name: results.rows(f"from {each} order by all")
        for name, each in policy_tables(results).items()
    }
    for row in tables["stored_judges"]:
        if (row.n_repeats or 1) == 1:
            del row.n_repeats
    # A rule that does not use stated confidence or a cut is the same rule with or without a table for it.
    optional = ("stored_confidences", "stored_cuts")
    parts = [rows for name, rows in tables.items() if rows or name not in optional]
    return _digest(results.name, results.info.target_accuracy, *parts)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


class AuditLog:
    def __init__(self, results: ResultsFile, connection: DuckDBPyConnection) -> None:
        self._results, self._connection, self._rule_id = results, connection, rule_id(results)
        self._ids_digest = ""

    def _run(self, query: str, *parameters: Any) -> list[tuple[Any, ...]]:
        """Run a query in which $1 is the rule."""
        return self._connection.execute(query, [self._rule_id, *parameters]).fetchall()

    def enter(self, n_items: int, digests: Mapping[str, str], items: pd.DataFrame) -> Entry:
        """A batch that is routed again, with more answers or labels, keeps its id and its earlier labels."""
        self._ids_digest = _digest(n_items, digests["ids"])
        self._connection.register("batch_items", items.astype({"verdict": "string"}))
        related = [batch for (batch,) in self._run(_BATCHES_OF_THE_SAME_ITEMS)]
        again = self._run(
            "select batch_id from history.audits where rule_id = $1 and ids_digest = $2 "
            "and list_contains($3::varchar[], batch_id) order by routed_at desc",
            self._ids_digest,
            related,
        )
        batch_id: str = again[0][0] if again else _digest(n_items, digests["verdicts"])
        kept = self._connection.sql(
            "from history.audit_items left join (select rule_id, batch_id, resembles_study from history.audits) "
            "using (rule_id, batch_id) where rule_id = $1 and list_contains($2::varchar[], batch_id)",
            params=[self._rule_id, [*related, batch_id]],
        ).df()
        own, others = kept[kept.batch_id == batch_id], kept[kept.batch_id != batch_id]
        labelled = own.dropna(subset="gold")
        absent = labelled[~labelled.item_digest.isin(items.item_digest)][_ITEMS.names[2:]]
        items = pd.concat([items, absent.assign(is_sampled=False)], ignore_index=True)
        earlier = items.item_digest.map(dict(zip(labelled.item_digest, labelled.gold, strict=True)))
        items["gold"] = items.gold.astype("string").fillna(earlier.astype("string"))
        items["is_counted"] = items.item_digest.isin(others.dropna(subset="gold").item_digest)
        items["is_seen"] = items.item_digest.isin(
            others.query("resembles_study == True").item_digest
        )
        self._keep_items(batch_id, items)
        return Entry(batch_id, items)

    def _keep_items(self, batch_id: str, items: pd.DataFrame) -> None:
        items = items.assign(gold=items.gold.mask(items.is_counted))
        rows = items[items.gold.notna() | ~items.is_seen].assign(
            rule_id=self._rule_id, batch_id=batch_id
        )
        self._run("delete from history.audit_items where rule_id = $1 and batch_id = $2", batch_id)
        history.append(
            self._connection, "audit_items", pa.Table.from_pandas(rows[_ITEMS.names], _ITEMS, False)
        )

    def record(self, batch_id: str, **figures: Any) -> SoFar:
        """Write the batch's row, which keeps its place, and draw every later batch's conclusion again."""
        same = "rule_id = $1 and batch_id = $2"
        row = figures | {"run_id": self._results.info.run_id, "routed_at": _now()}
        row |= {"rule_id": self._rule_id, "batch_id": batch_id, "ids_digest": self._ids_digest}
        query = self._connection.sql(
            f"from history.audits where {same}", params=[self._rule_id, batch_id]
        )
        for earlier in query.to_arrow_table().to_pylist():
            kept = ["routed_at", "closed_at", "closed_because", "breaks_certificate"]
            # A batch that an earlier release audited has its counts, but not its items.
            if row["n_audited"] < earlier["n_audited"]:
                kept += ["n_audited", "n_correct", "n_effective", "falls_short"]
            row |= {name: earlier[name] for name in kept}
        self._run(f"delete from history.audits where {same}", batch_id)
        history.append(self._connection, "audits", pa.Table.from_pylist([row], _AUDITS))
        return self._conclude()

    def _conclude(self) -> SoFar:
        info = self._results.info
        batches = self._run(
            "select batch_id, n_audited, n_correct, n_effective, falls_short from history.audits "
            "where rule_id = $1 and closed_at is null order by routed_at"
        )
        audited = [(n, right, size) for _, n, right, size, _ in batches if n]
        sums = [ClusterSums.independent(size * right / n, size) for n, right, size in audited]
        level = 1 - (1 - info.confidence_level) * HISTORY_SHARE
        alarms = iter(drop_alarms(sums, info.target_accuracy, level=level))
        is_broken, broken, n_owed = False, [], 0
        for batch_id, n_audited, _, _, falls_short in batches:
            # A batch that fell short keeps the alarm up until as many labels again have come in.
            if n_audited:
                n_owed = n_audited if falls_short else n_owed - n_audited
                is_broken = next(alarms) or n_owed > 0
            broken += [batch_id] if is_broken else []
        self._run(
            "update history.audits set breaks_certificate = list_contains($2::varchar[], batch_id) "
            "where rule_id = $1 and closed_at is null",
            broken,
        )
        n_audited, n_correct = (sum(each[place] for each in audited) for place in (0, 1))
        return SoFar(len(audited), n_audited, n_correct, is_broken)

    def close(self, reason: str) -> int:
        still_open = "rule_id = $1 and closed_at is null"
        if not self._run(f"from history.audits where {still_open} and breaks_certificate"):
            raise InputError(
                f"The history has no open alarm for the rule in {self._results.path}, so nothing was closed."
            )
        ((n_closed,),) = self._run(
            f"update history.audits set closed_at = $2, closed_because = $3 where {still_open}",
            _now(),
            reason,
        )
        return int(n_closed)
