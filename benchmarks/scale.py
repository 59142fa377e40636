"""Time the whole build on simulated studies, beside pandas and scipy, and check the targets.

    python benchmarks/scale.py [N_ITEMS ...]

Each item has 28 judgments, so the default sizes hold 25 thousand, 2.5 million and 25 million.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import Measurement, hardware, measure

from jurybox.engine.building import build
from jurybox.engine.project import bundled_study, project_folder
from jurybox.simulated.grading import simulate_study

HERE = Path(__file__).resolve().parent
SIZES = (900, 90_000, 900_000)
VERDICT_MODELS = ("jury_vote_counts", "jury_decisions")


def write_study(n_items: int) -> None:
    study = simulate_study(n_items)
    study.items.to_parquet("items.parquet")
    study.judgments.astype({"item_id": str, "model": str}).to_parquet("judgments.parquet")


def build_study(memory_limit: str | None = None) -> None:
    study = bundled_study().model_copy(
        update={"judgments": ["judgments.parquet"], "items": ["items.parquet"]}
    )
    json.dump(build(study, Path(), Path("results.duckdb"), memory_limit=memory_limit), sys.stdout)


def call(expression: str, folder: Path) -> Measurement:
    program = f"import sys; sys.path.insert(0, {str(HERE)!r}); import scale; scale.{expression}"
    return measure([sys.executable, "-c", program], folder)


def dbt_seconds(folder: Path) -> tuple[float, float]:
    """Return a first `dbt build` of the bundled project, and of a project with one model."""
    bundled, minimal = folder / "bundled", folder / "minimal"
    for part in ("models", "macros", "seeds", "tests/dbt", "analyses"):
        shutil.copytree(project_folder() / part, bundled / part)
    (minimal / "models").mkdir(parents=True)
    (minimal / "models/one.sql").write_text("select 1 as one")
    flags = "flags: {send_anonymous_usage_stats: false, version_check: false}"
    (minimal / "dbt_project.yml").write_text(f"name: minimal\nprofile: jurybox\n{flags}")
    shutil.copy(project_folder() / "dbt_project.yml", bundled)
    for project in (bundled, minimal):
        shutil.copy(project_folder() / "profiles.yml", project)
    dbt = [Path(sys.executable).with_name("dbt"), "build"]
    return measure(dbt, bundled).seconds, measure(dbt, minimal).seconds


def main(sizes: list[int]) -> None:
    print(hardware(), flush=True)
    previous = None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bundled, minimal = dbt_seconds(folder)
        print(
            f"dbt build: {bundled:.1f} s, {bundled / minimal:.1f} times {minimal:.1f} s (target 4)"
        )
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
        squeezed = call("build_study('1GB')", folder)
        print(
            f"\nThe largest under --memory-limit 1GB: {squeezed.seconds:.0f} s, {squeezed.peak_gb:.1f} GB"
        )


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or list(SIZES))
