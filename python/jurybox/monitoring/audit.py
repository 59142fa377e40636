"""Whether a routed batch keeps the certificate's promise and resembles the study."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa

from jurybox.monitoring import history
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import POLICY_TABLES
from jurybox.stats import ClusterSums, Estimate
from jurybox.stats.monitoring import AUDIT_SHARE, falls_short, has_dropped, shift

# A shift must be shown to be larger than this, so a large batch does not alarm on one too small to matter.
MARGIN, FAILURE_MARGIN = 0.05, 0.02
_MOST_LABELS = 12
_RUINED = 2 / 3


@dataclass(frozen=True)
class Resemblance:
    """A rate in the study and in the batch. `measure` is `coverage`, `failure_rate` or `verdict`."""

    measure: str
    label: str | None
    study: float
    batch: float
    shift: Estimate
    is_off: bool


@dataclass(frozen=True)
class Audit:
    """`n_audited` counts the accepted items that have gold, and `*_so_far` adds a history's earlier batches."""

    n_items: int
    n_accepted: int
    n_flagged: int
    n_pending: int
    n_labelled: int
    n_unread_gold: int
    reasons: dict[str, int]
    resemblances: list[Resemblance]
    target_accuracy: float
    n_audited: int
    n_correct: int
    n_batches_so_far: int
    n_audited_so_far: int
    n_correct_so_far: int
    breaks_certificate: bool

    @property
    def is_off(self) -> bool:
        return self.breaks_certificate or any(each.is_off for each in self.resemblances)


def audit_batch(
    results: ResultsFile,
    profile: Sequence[Any],
    *,
    has_clusters: bool,
    history_file: Path | None = None,
) -> Audit:
    """Test the rows of the batch_profile macro, and add the batch to the history if there is one."""
    rows = {(row.measure, row.label): row for row in profile}
    whole = rows["accepted", ""]
    # Without the batch's own clusters, take them to be like the study's, and their items as alike as can be.
    cluster_size = (
        results.info.n_scored_items / results.info.n_clusters if results.info.n_clusters else 1
    )

    def sums(measure: str, label: str = "") -> ClusterSums:
        base, row = (
            rows.get((measure, ""), whole),
            rows.get((measure, label)),
        )
        own = [
            getattr(row, name, 0) for name in ("n_correct", "size_by_correct", "correct_squares")
        ]
        found = ClusterSums(base.n_items, own[0], base.size_squares, own[1], own[2])
        together = 1 + (cluster_size - 1) * base.n_items / whole.n_items
        return found if has_clusters else found.scaled(1 / together)

    def total(measure: str) -> int:
        return int(rows[measure, ""].n_correct)

    (policy,) = results.rows("from accept_policy")
    audited = rows.get(("audited", ""))
    n_audited, n_correct = (audited.n_items, audited.n_correct) if audited else (0, 0)
    # While a cascade still waits for answers, the items that are done are the easy ones.
    is_finished = total("pending") <= MARGIN * whole.n_items
    labels = sorted(
        {label for measure, label in rows if measure == "verdict" and label is not None}
    )
    batch_rates: dict[Any, ClusterSums] = {
        ("coverage", None): sums("accepted"),
        ("failure_rate", None): sums("failed"),
    }
    batch_rates |= {("verdict", label): sums("verdict", label) for label in labels}
    resemblances = _resemblances(results, policy, batch_rates, sums("verdict", " "), cluster_size)
    level = 1 - (1 - results.info.confidence_level) * AUDIT_SHARE
    # Few clusters say little about the judge, but so many errors condemn this batch all the same.
    is_ruined = bool(audited) and falls_short(
        ClusterSums.independent(n_correct, n_audited),
        policy.target_accuracy * _RUINED,
        level=1 - (1 - level) / 100,
    )
    audit = Audit(
        n_items=whole.n_items,
        n_accepted=total("accepted"),
        n_flagged=total("flagged"),
        n_pending=total("pending"),
        n_labelled=total("labelled"),
        n_unread_gold=total("unread gold"),
        reasons={
            label: row.n_correct for (measure, label), row in rows.items() if measure == "reason"
        },
        resemblances=[
            each for each in resemblances if is_finished or each.measure == "failure_rate"
        ],
        target_accuracy=policy.target_accuracy,
        n_audited=n_audited,
        n_correct=n_correct,
        n_batches_so_far=int(bool(audited)),
        n_audited_so_far=n_audited,
        n_correct_so_far=n_correct,
        breaks_certificate=is_ruined
        or (bool(audited) and falls_short(sums("audited"), policy.target_accuracy, level=level)),
    )
    if history_file and not audit.n_pending:
        batch_id = _digest(whole.n_items, whole.digest_total)
        n_effective = sums("audited").effective_size if audited else 0.0
        audit = _with_history(results, history_file, audit, batch_id, n_effective, level)
        return replace(audit, breaks_certificate=audit.breaks_certificate or is_ruined)
    return audit


def resemblance(
    measure: str, label: str | None, study: ClusterSums, batch: ClusterSums, *, level: float
) -> Resemblance:
    """Fewer failures than in the study are no fault, and any other shift is one in either direction."""
    found = shift(study, batch, level=level)
    is_off = (
        found.low > FAILURE_MARGIN
        if measure == "failure_rate"
        else max(found.low, -found.high) > MARGIN
    )
    rates = (each.n_correct / each.n_items for each in (study, batch))
    return Resemblance(measure, label, next(rates), next(rates), found, is_off)


def resemblance_level(level: float, n_tests: int) -> float:
    return 1 - (1 - level) * (1 - AUDIT_SHARE) / n_tests


def _resemblances(
    results: ResultsFile,
    policy: Any,
    batch: dict[Any, ClusterSums],
    never: ClusterSums,
    cluster_size: float,
) -> Iterator[Resemblance]:
    def like_the_study(rate: float, n_items: float = policy.n_checking or 1) -> ClusterSums:
        return ClusterSums.independent(rate * n_items, n_items).scaled(1 / cluster_size)

    (failures,) = results.rows(
        "select count(*) as n_items, avg(has_failed::integer) as rate from (select bool_or(is_failed) "
        f"as has_failed from judgment_details, {results.stored('stored_rule')} as rule "
        "where judgment_details.condition = rule.condition and list_contains(members, judge) group by item_id)",
    )
    study: dict[Any, ClusterSums] = {
        ("verdict", row.verdict): like_the_study(row.n_verdicts / policy.n_checking)
        for row in results.rows("from accept_rules")
    }
    verdicts = {
        key: (study.get(key, like_the_study(0)), batch.get(key, never)) for key in [*study, *batch]
    }
    common = sorted(
        (key for key in verdicts if key[0] == "verdict"),
        key=lambda key: -max(each.n_correct / each.n_items for each in verdicts[key]),
    )
    pairs: dict[Any, tuple[ClusterSums, ClusterSums]] = {}
    if policy.n_checking:
        pairs["coverage", None] = like_the_study(policy.coverage), batch["coverage", None]
        pairs |= {key: verdicts[key] for key in common[:_MOST_LABELS]}
    pairs["failure_rate", None] = (
        like_the_study(failures.rate, failures.n_items),
        batch["failure_rate", None],
    )
    level = resemblance_level(results.info.confidence_level, len(pairs))
    for (measure, label), (in_study, in_batch) in pairs.items():
        yield resemblance(measure, label, in_study, in_batch, level=level)


def rule_id(results: ResultsFile) -> str:
    """Return what two builds share if they route alike and promise the same."""
    tables = (results.rows(f"from {results.stored(name)} order by all") for name in POLICY_TABLES)
    return _digest(results.name, results.info.target_accuracy, *tables)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _with_history(
    results: ResultsFile, path: Path, audit: Audit, batch_id: str, n_effective: float, level: float
) -> Audit:
    """A batch that is routed again, perhaps with more labels, replaces its row and keeps its place."""
    keys = [rule_id(results), batch_id]
    rates = {each.measure: each.batch for each in audit.resemblances}
    with history.appending(results, path) as connection:
        row = {
            "run_id": history.run_id(results),
            "rule_id": keys[0],
            "batch_id": batch_id,
            "routed_at": datetime.now(UTC).replace(tzinfo=None),
            "n_items": audit.n_items,
            "n_accepted": audit.n_accepted,
            "failure_rate": rates.get("failure_rate", 0.0),
            "n_audited": audit.n_audited,
            "n_correct": audit.n_correct,
            "n_effective": float(n_effective),
            "resembles_study": not any(each.is_off for each in audit.resemblances),
            "breaks_certificate": False,
        }
        history.append(connection, "audits", pa.Table.from_pylist([row]).slice(0, 0))
        same = "rule_id = ? and batch_id = ?"
        earlier = connection.execute(
            f"select routed_at, n_audited from history.audits where {same}", keys
        ).fetchall()
        # Routing it again with fewer labels does not take any back.
        if not earlier or audit.n_audited >= earlier[0][1]:
            connection.execute(f"delete from history.audits where {same}", keys)
            row |= {"routed_at": earlier[0][0]} if earlier else {}
            history.append(connection, "audits", pa.Table.from_pylist([row]))
        counts, batches, is_broken = [], [], False
        # Labels can arrive late, so every later batch's conclusion is drawn again.
        for batch, n, right, size in connection.execute(
            "select batch_id, n_audited, n_correct, n_effective from history.audits "
            "where rule_id = ? order by routed_at",
            keys[:1],
        ).fetchall():
            if n:
                counts.append((n, right))
                batches.append(ClusterSums.independent(size * right / n, size))
                is_broken = has_dropped(batches, audit.target_accuracy, level=level)
            connection.execute(
                f"update history.audits set breaks_certificate = ? where {same}",
                [is_broken, keys[0], batch],
            )
    return replace(
        audit,
        n_batches_so_far=len(counts),
        n_audited_so_far=sum(n for n, *_ in counts),
        n_correct_so_far=sum(right for _, right in counts),
        breaks_certificate=is_broken,
    )
