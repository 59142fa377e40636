"""Time the whole build on simulated studies, beside pandas and scipy, and check the targets.

    python benchmarks/scale.py [N_ITEMS ...] [--squeezed]

Each item has 28 judgments, so the default sizes hold 2.5 million and 25 million.
`--squeezed` builds the largest once more under a memory limit of 1GB.
"""

import json
import sys
import tempfile
from pathlib import Path

from measuring import Measurement, hardware, measure

from jurybox.engine.building import build
from jurybox.engine.project import bundled_study
from jurybox.simulated.grading import simulate_study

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


def build_study(memory_limit: str | None = None, ending: str = "parquet") -> None:
    study = bundled_study().model_copy(
        update={"judgments": [f"judgments.{ending}"], "items": [f"items.{ending}"]}
    )
    json.dump(build(study, Path(), Path("results.duckdb"), memory_limit=memory_limit), sys.stdout)


def call(expression: str, folder: Path) -> Measurement:
    program = f"import sys; sys.path.insert(0, {str(HERE)!r}); import scale; scale.{expression}"
    return measure([sys.executable, "-c", program], folder)


def main(sizes: list[int], *, is_squeezed: bool) -> None:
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
                from_csv = call("build_study(ending='csv')", folder).seconds
                print(
                    f"  from CSV: {from_csv:.0f} s, {baseline / from_csv:.2f} times as fast (target 10)"
                )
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
    sizes = [int(each) for each in sys.argv[1:] if each != "--squeezed"]
    main(sizes or list(SIZES), is_squeezed="--squeezed" in sys.argv)
