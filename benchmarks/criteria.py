"""Time a build of six simulated criteria against a build of one of them: `python benchmarks/criteria.py`."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
import yaml
from measuring import hardware, measure

from jurybox.simulated.examples import scores

N_CRITERIA = 6


def main() -> None:
    judgments, items, keys = scores(1000)
    rows = judgments.merge(items.drop(columns="criterion"))
    study = {"judgments": "rows.csv"} | keys | {"slices": []}
    studies = {"one": study | {"where": {"metric": "m0"}}, "all": study | {"criterion": "metric"}}
    with tempfile.TemporaryDirectory() as name:
        folder, seconds = Path(name), {}
        stacked = pd.concat(
            rows.assign(metric=f"m{n}", item=rows.item + f"_{n}") for n in range(N_CRITERIA)
        )
        stacked.to_csv(folder / "rows.csv", index=False)
        # The first build fills the cache of dbt's parse.
        for which in ("one", "one", "all"):
            (folder / "study.yml").write_text(yaml.safe_dump(studies[which]), encoding="utf-8")
            command = [sys.executable, "-m", "jurybox", "build", "study.yml"]
            seconds[which] = measure(command, folder).seconds
    print(
        f"{hardware()}: one criterion {seconds['one']:.1f} s, {N_CRITERIA} criteria "
        f"{seconds['all']:.1f} s, which is {seconds['all'] / seconds['one']:.1f} times as long."
    )


if __name__ == "__main__":
    main()
