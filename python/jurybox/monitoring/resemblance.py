"""Whether a batch's answers and routes fall as the study's do."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from jurybox.stats import ClusterSums, Estimate
from jurybox.stats.monitoring import RESEMBLANCE_SHARE, has_halved, shift

# A shift must be shown to be larger than this, so a large batch does not alarm on one too small to matter.
MARGIN, FAILURE_MARGIN = 0.05, 0.02
_MOST_LABELS = 12


@dataclass(frozen=True)
class Resemblance:
    """A rate in the study and in the batch.

    `measure` is `coverage`, `failure_rate`, `verdict`, one judge's `answer`, or what a `step` of a cascade does.
    """

    measure: str
    judge: str | None
    label: str | None
    study: float
    batch: float
    shift: Estimate
    is_off: bool


class Profile:
    """The rows of the route_profile macro. `cluster_size` stands in for clusters that they do not know."""

    def __init__(self, rows: pa.Table, cluster_size: float = 1) -> None:
        self._cluster_size = cluster_size
        self._rows: dict[tuple[str, str], dict[str, dict[str, int]]] = defaultdict(dict)
        for row in rows.to_pylist():
            self._rows[row["measure"], row["judge"]][row["label"]] = row
        self.n_items = sum(self.counts("route").values())

    @property
    def knows_clusters(self) -> bool:
        return self._cluster_size == 1

    @property
    def typical_size(self) -> float:
        """The size of the cluster that a random item is in."""
        return max(self._cluster_size, self.sums("route", "", "accept").typical_size)

    def counts(self, measure: str, judge: str = "") -> dict[str, int]:
        return {
            label: row["n_items"] for label, row in self._rows.get((measure, judge), {}).items()
        }

    def judges(self) -> set[str]:
        return {judge for _, judge in self._rows if judge}

    def sums(self, measure: str, judge: str, label: str) -> ClusterSums:
        rows = self._rows[measure, judge]
        own = rows.get(label, defaultdict(int))
        n_items, size_squares = (
            sum(row[name] for row in rows.values()) for name in ("n_items", "size_by_count")
        )
        return self.allowing_for_clusters(
            ClusterSums(
                n_items, own["n_items"], size_squares, own["size_by_count"], own["count_squares"]
            )
        )

    def allowing_for_clusters(self, sums: ClusterSums) -> ClusterSums:
        """Take some of the items to be a random part of clusters whose items are as alike as can be."""
        return sums.scaled(1 / (1 + (self._cluster_size - 1) * sums.n_items / self.n_items))


def resemblances(
    study: Profile, batch: Profile, *, has_steps: bool, level: float, to_catch: Collection[str] = ()
) -> list[Resemblance]:
    """Test every rate that both have. The tests share their part of the level evenly."""
    tests = list(_tests(study, batch, has_steps)) if study.n_items else []
    each_level = 1 - (1 - level) * RESEMBLANCE_SHARE / max(len(tests), 1)
    return [
        _resemblance(name, study.sums(*key), batch.sums(*key), each_level, to_catch)
        for name, key in tests
    ]


def _tests(
    study: Profile, batch: Profile, has_steps: bool
) -> Iterator[tuple[tuple[str, str | None, str | None], tuple[str, str, str]]]:
    """Yield each test's name, and its measure, judge and label in the profiles."""
    judges = sorted(study.judges() & batch.judges())
    for judge in judges:
        for label in _commonest([study, batch], "answer", judge):
            yield ("answer", judge, label), ("answer", judge, label)
    for judge in judges if has_steps else []:
        for label in _commonest([study, batch], "step", judge):
            yield ("step", judge, label), ("step", judge, label)
    # While a cascade waits, the items that are done are the easy ones, and only its steps can be compared.
    if batch.counts("waiting").get("true", 0) <= MARGIN * batch.n_items:
        yield ("coverage", None, None), ("route", "", "accept")
        for label in _commonest([study, batch], "verdict", ""):
            yield ("verdict", None, label), ("verdict", "", label)
    yield ("failure_rate", None, None), ("reason", "", "a failed answer")


def _commonest(profiles: Sequence[Profile], measure: str, judge: str) -> list[str]:
    shares: dict[str, float] = defaultdict(float)
    for counts in (profile.counts(measure, judge) for profile in profiles):
        for label in counts.keys() - {None}:
            shares[label] = max(shares[label], counts[label] / sum(counts.values()))
    return sorted(shares, key=lambda label: (-shares[label], label))[:_MOST_LABELS]


def _resemblance(
    name: tuple[str, str | None, str | None],
    study: ClusterSums,
    batch: ClusterSums,
    level: float,
    to_catch: Collection[str],
) -> Resemblance:
    """Fewer failures than in the study are no fault, and any other shift is one in either direction."""
    found = shift(study, batch, level=level)
    is_off = (
        found.low > FAILURE_MARGIN
        if name[0] == "failure_rate"
        else max(found.low, -found.high) > MARGIN
    )
    # A label to catch may be rarer than the margin, so that a judge could stop giving it unnoticed.
    if name[0] in ("answer", "verdict") and name[2] in to_catch:
        is_off = is_off or has_halved(study, batch, level=level)
    in_study, in_batch = (each.n_correct / each.n_items for each in (study, batch))
    return Resemblance(*name, in_study, in_batch, found, is_off)
