"""Time the whole build on simulated studies, beside pandas and scipy, and check the targets.

    python benchmarks/scale.py [N_ITEMS ...] [--squeezed] [--beside CHECKOUT]

Each item has 28 judgments, so the default sizes hold 2.5 million and 25 million.
`--squeezed` builds the largest once more under a memory limit of 1GB.
`--beside` also builds from CSV with another checkout of jurybox.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml
from measuring import Measurement, hardware, measure

from jurybox.engine.building import build
from jurybox.engine.project import bundled_study
from jurybox.simulated.grading import simulate_study
from jurybox.sql import project_folder
from jurybox.study.reading import read_yaml

HERE = Path(__file__).resolve().parent
SIZES = (90_000, 900_000)
VERDICT_MODELS = ("ballots", "ballot_votes", "jury_decisions")
MOST_ITEMS_AS_CSV = 90_000


def write_study(n_items: int) -> None:
    study = simulate_study(n_items)
    study.items.to_parquet("items.parquet")
    study.judgments.astype({"item_id": str, "model": str}).to_parquet("judgments.parquet")
    if n_items <= MOST_ITEMS_AS_CSV:
        study.items.to_csv("items.csv", index=False)
        study.judgments.to_csv("judgments.csv", index=False)


def seconds_from_csv(folder: Path, checkout: Path) -> float:
    """Time the command, after a small build that fills its cache."""
    keys = read_yaml(project_folder() / "dbt_project.yml")["vars"]["study"]
    keys |= {"judgments": "judgments.csv", "items": "items.csv"}
    (folder / "study.yml").write_text(yaml.safe_dump(keys, sort_keys=False))
    jurybox = ["env", f"PYTHONPATH={checkout / 'python'}", sys.executable, "-m", "jurybox", "build"]
    for study in ("--demo", "study.yml"):
        (folder / "csv.duckdb").unlink(missing_ok=True)
        took = measure([*jurybox, study, "--out", "csv.duckdb"], folder)
    return took.seconds


def medians_and_pivot(folder: Path) -> str:
    """Set pandas beside loading the files and `dbt build --select` for just those tables."""
    ours = call("build_study(only=['jury_verdicts', 'condition_pivot'])", folder)
    theirs = measure([sys.executable, HERE / "baselines.py", "--counts"], folder)
    return (
        f"dbt {ours.seconds:.0f} s and {ours.peak_gb:.1f} GB, pandas {theirs.seconds:.1f} s and "
        f"{theirs.peak_gb:.1f} GB; {ours.seconds / theirs.seconds:.1f} times as long"
    )


def build_study(memory_limit: str | None = None, only: Sequence[str] = ()) -> None:
    study = bundled_study().model_copy(
        update={"judgments": ["judgments.parquet"], "items": ["items.parquet"]}
    )
    (out := Path("results.duckdb")).unlink(missing_ok=True)
    json.dump(build(study, Path(), out, memory_limit=memory_limit, only=only), sys.stdout)


def call(expression: str, folder: Path) -> Measurement:
    program = f"import sys; sys.path.insert(0, {str(HERE)!r}); import scale; scale.{expression}"
    return measure([sys.executable, "-c", program], folder)


def main(sizes: list[int], *, is_squeezed: bool, other: Path | None) -> None:
    print(hardware(), flush=True)
    previous = None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for n_items in sizes:
            call(f"write_study({n_items})", folder)
            ours, theirs = (
                call("build_study()", folder),
                measure([sys.executable, HERE / "baselines.py"], folder),
            )
            models, steps = (json.loads(run.output.splitlines()[-1]) for run in (ours, theirs))
            baseline, verdicts = sum(steps.values()), sum(models[model] for model in VERDICT_MODELS)
            size = (folder / "results.duckdb").stat().st_size / 1e9
            print(
                f"\n{28 * n_items:,} judgments: {ours.seconds:.0f} s, {ours.peak_gb:.1f} GB; file {size:.2f} GB"
            )
            print(
                f"  baseline {baseline:.0f} s (bootstraps {steps['bootstraps']:.0f} s), {theirs.peak_gb:.1f} GB"
            )
            print(f"  whole build: {baseline / ours.seconds:.2f} times as fast (target 10)")
            if n_items <= MOST_ITEMS_AS_CSV:
                from_csv = seconds_from_csv(folder, project_folder())
                print(
                    f"  from CSV: {from_csv:.0f} s, {baseline / from_csv:.2f} times as fast (target 10)"
                )
                if other:
                    then = seconds_from_csv(folder, other.resolve())
                    print(
                        f"  from CSV: {from_csv / then:.2f} times {other}'s {then:.0f} s (target 0.75)"
                    )
            print(f"  medians and pivot: {medians_and_pivot(folder)}")
            print(
                f"  verdicts: {verdicts:.1f} s, {steps['verdicts'] / verdicts:.1f} times as fast as pandas' "
                f"{steps['verdicts']:.1f} s (target 5 at 25 million)"
            )
            if previous:
                print(
                    f"  {n_items / previous[0]:g} × the rows: {ours.seconds / previous[1]:.1f} × the time"
                )
            slowest = sorted(models, key=models.get, reverse=True)[:12]
            print(
                "  slowest:",
                ", ".join(f"{model} {models[model]:.1f} s" for model in slowest),
                flush=True,
            )
            previous = n_items, ours.seconds
        if not is_squeezed:
            return
        squeezed = call("build_study('1GB')", folder)
        print(
            f"\nThe largest under --memory-limit 1GB: {squeezed.seconds:.0f} s, {squeezed.peak_gb:.1f} GB"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", type=int, default=list(SIZES))
    parser.add_argument("--squeezed", action="store_true")
    parser.add_argument("--beside", type=Path)
    given = parser.parse_args()
    main(given.sizes, is_squeezed=given.squeezed, other=given.beside)
