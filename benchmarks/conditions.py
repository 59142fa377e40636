"""Build the same 100,000 simulated judgments as 4 conditions and as 100.

python benchmarks/conditions.py [N_JUDGES]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import hardware, measure

STUDY = (
    "{judgments: rows.parquet, item: item, judge: judge, label: label, gold: gold, factors: prompt"
)


def write_study(folder: Path, n_conditions: int, n_judges: int, cluster_size: int) -> None:
    rng, n_items = np.random.default_rng(0), 100_000 // n_conditions // n_judges
    item, prompt, judge = np.indices((n_items, n_conditions, n_judges)).reshape(3, -1)
    gold = rng.integers(1, 6, n_items)[item]
    label = np.where(rng.random(len(item)) < 0.7, gold, rng.integers(1, 6, len(item)))
    columns = {"item": item, "prompt": prompt, "judge": judge, "gold": gold, "label": label}
    pd.DataFrame(columns).assign(group=item // cluster_size).to_parquet(folder / "rows.parquet")
    (folder / "study.yml").write_text(STUDY + ", cluster: group}")


def main(n_judges: int) -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as name:
        for cluster_size in (1, 4):
            seconds = []
            for n_conditions in (4, 100):
                write_study(Path(name), n_conditions, n_judges, cluster_size)
                command = [sys.executable, "-m", "jurybox", "build", "study.yml"]
                seconds.append(measure(command, Path(name)).seconds)
            few, many = seconds
            print(
                f"Clusters of {cluster_size}: {few:.0f} s and {many:.0f} s, {many / few:.1f} times (target 3)"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
