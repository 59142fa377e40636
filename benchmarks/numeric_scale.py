"""Time a simulated study of numeric scores, in which nearly every answer is a number of its own.

    python benchmarks/numeric_scale.py [N_ITEMS ...]

Each item has 28 judgments. There are ten systems, and half of the items are labelled.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from measuring import hardware, measure


def write_study(n_items: int, folder: Path) -> None:
    rng = np.random.default_rng(0)
    truth = rng.normal(50, 12, n_items)
    item, judge, prompt = np.indices((n_items, 7, 4)).reshape(3, -1)
    score = (truth[item] + rng.normal(0, 8 + judge + prompt)).clip(0, 100).round(4)
    judgments = pd.DataFrame({"item": item, "judge": judge, "prompt": prompt, "score": score})
    judgments.to_parquet(folder / "judgments.parquet")
    ids = np.arange(n_items)
    gold = np.where(rng.random(n_items) < 0.5, truth.clip(0, 100).round(4), np.nan)
    items = pd.DataFrame({"item": ids, "question": ids // 10, "system": ids % 10, "gold": gold})
    items.to_parquet(folder / "items.parquet")
    study = {"judgments": "judgments.parquet", "items": "items.parquet", "range": [0, 100]}
    study |= {name: name for name in ("item", "judge", "gold", "system")}
    study |= {"label": "score", "factors": "prompt", "cluster": "question"}
    (folder / "study.yml").write_text(yaml.safe_dump(study), encoding="utf-8")


def main(sizes: list[int]) -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as name:
        for n_items in sizes:
            write_study(n_items, Path(name))
            run = measure([sys.executable, "-m", "jurybox", "build", "study.yml"], Path(name))
            print(
                f"{28 * n_items:,} judgments: {run.seconds:.0f} s, {run.peak_gb:.1f} GB", flush=True
            )


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [9_000, 90_000])
