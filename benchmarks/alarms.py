"""How often do the gate and the audits raise a false alarm, and how soon a true one? All simulated.

python benchmarks/alarms.py [RUNS]
"""

import sys
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from jurybox.monitoring.against import status_of
from jurybox.monitoring.audit import resemblance, resemblance_level
from jurybox.monitoring.gate import FAILS, HOLDS
from jurybox.stats import ClusterSums, holm, paired_difference
from jurybox.stats.monitoring import AUDIT_SHARE, has_dropped

TARGET, LEVEL = 0.9, 0.95


def gates(n_items: int, size: int, drop: float, n_runs: int) -> pd.Series:
    """Rerun four 85% judges on the same items, whose difficulty is shared. The first loses `drop`."""
    rng, n_clusters = np.random.default_rng(0), n_items // size

    def run() -> dict[str, bool]:
        shared = 0.5 * rng.normal(size=(n_clusters, 1)) + 0.7 * rng.normal(size=(n_clusters, size))

        def right(accuracy: float) -> np.ndarray:
            noise = np.sqrt(1 - 0.5**2 - 0.7**2) * rng.normal(size=shared.shape)
            return (shared + noise < special.ndtri(accuracy)).sum(axis=1)

        found = [
            paired_difference(size, right(0.85), right(0.85 - loss)) for loss in (drop, 0, 0, 0)
        ]
        adjusted = holm([each.p_value for each in found])
        statuses = [
            status_of(*each, level=LEVEL, margin=0.03) for each in zip(found, adjusted, strict=True)
        ]
        return {"fails": FAILS in statuses, "first judge is no worse": statuses[0] == HOLDS}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def first_alarms(
    accuracies: Sequence[float], n_audited: int, n_runs: int, size: int = 1
) -> np.ndarray:
    """Return the week of each run's first alarm, or infinity. Within a cluster the correlation is 1/3."""
    rng, level = np.random.default_rng(0), 1 - (1 - LEVEL) * AUDIT_SHARE

    def run() -> float:
        batches = []
        for week, accuracy in enumerate(accuracies, 1):
            chances = rng.beta(2 * accuracy, 2 * (1 - accuracy), n_audited // size)
            batches.append(ClusterSums.of(size, rng.binomial(size, chances)))
            if has_dropped(batches, TARGET, level=level):
                return week
        return np.inf

    return np.array([run() for _ in range(n_runs)])


def unlike_years(n_study: int, n_batch: int, moved: float, n_runs: int) -> float:
    """Return the share of years in which any of 52 batches is called unlike the study."""
    rng = np.random.default_rng(0)
    rates = {("coverage", None): 0.6, ("failure_rate", None): 0.01, ("verdict", "yes"): 0.5}
    level = resemblance_level(LEVEL, len(rates) + 1)

    def drawn(n_items: int, rate: float) -> ClusterSums:
        return ClusterSums.independent(rng.binomial(n_items, rate), n_items)

    def run() -> bool:
        study = {key: drawn(n_study, rate) for key, rate in rates.items()}
        return any(
            resemblance(
                *key, study[key], drawn(n_batch, rate + moved * (key[0] == "verdict")), level=level
            ).is_off
            for _ in range(52)
            for key, rate in rates.items()
        )

    return float(np.mean([run() for _ in range(n_runs)]))


def main(n_runs: int) -> None:
    cells = {
        (n, size, drop): gates(n, size, drop, n_runs)
        for n, size in ((100, 1), (300, 1), (1000, 1), (1000, 5))
        for drop in (0, 0.05, 0.1)
    }
    print(
        f"Gates, by items, cluster size and drop\n{pd.DataFrame(cells).T.round(3).to_string()}",
        flush=True,
    )
    rows = {}
    for n, size in ((20, 1), (50, 1), (200, 1), (50, 5)):
        rows[n, size] = {
            "false alarms": np.mean(first_alarms([TARGET] * 52, n, n_runs, size) < np.inf)
        }
        for drop in (0.05, 0.1):
            weeks = first_alarms([0.92] * 26 + [0.92 - drop] * 52, n, n_runs // 4, size) - 26
            rows[n, size][f"median weeks after a drop of {drop}"] = np.median(weeks)
    print(
        f"\nYears of audits, by items a week and cluster size\n{pd.DataFrame(rows).T.round(3).to_string()}"
    )
    years = {
        (n_study, n_batch): {
            moved: unlike_years(n_study, n_batch, moved, n_runs // 2) for moved in (0, 0.03, 0.2)
        }
        for n_study in (200, 2000)
        for n_batch in (100, 1_000_000)
    }
    print(
        f"\nYears with an unlike batch, by items in the study and a batch\n{pd.DataFrame(years).T.to_string()}"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000)
