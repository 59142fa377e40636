"""Time a small study, whose cost is mostly fixed, beside a dbt project of one model.

python benchmarks/small.py [CHECKOUT]

Given another checkout of jurybox, it also compares the time of their demos, run in turn.
"""

import json
import os
import resource
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import hardware, measure

from jurybox.sql import project_folder

N_REPEATS = 3
# A few hundred rows with one pass or fail gold, to which the topics below do not apply.
TWICE = """
import json, time
started = time.perf_counter()
from pathlib import Path
import numpy as np, pandas as pd
from jurybox.engine.building import build
from jurybox.study.keys import Study
item, judge = np.indices((100, 3)).reshape(2, -1)
rows = pd.DataFrame({"item": item, "judge": judge, "gold": item % 2})
rows["label"] = rows.gold ^ (np.random.default_rng(0).random(300) < 0.2)
study = Study(judgments="rows", item="item", judge="judge", label="label", gold="gold")
seconds = []
for _ in range(2):
    models = build(study, Path(), Path("twice.duckdb"), sources={"rows": rows})
    seconds.append(time.perf_counter() - started - sum(seconds))
print(json.dumps([seconds, models]))
"""
IDLE_TOPICS = ("raters", "orders", "scores", "systems")


def timed(command: list[str], folder: Path, checkout: Path) -> tuple[float, float]:
    """Return the elapsed and the CPU seconds of a command that imports jurybox from `checkout`."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    took = measure(["env", f"PYTHONPATH={checkout / 'python'}", *command], folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return took.seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(command: list[str], folder: Path, other: Path) -> None:
    """The first pair of runs fills the caches, and is not counted."""
    runs = [
        [
            timed([*command, "--out", f"{number}.duckdb"], folder, checkout)
            for number, checkout in enumerate((project_folder(), other))
        ]
        for _ in range(1 + 2 * N_REPEATS)
    ]
    for kind, (ours, theirs) in zip(("elapsed", "CPU"), np.median(runs[1:], axis=0).T, strict=True):
        print(
            f"A repeated demo: {ours:.1f} s {kind}, {ours / theirs:.2f} times {other}'s {theirs:.1f}"
        )


def main(folder: Path, other: Path | None) -> None:
    (folder / "models").mkdir()
    (folder / "models/one.sql").write_text("select 1 as one")
    flags = "flags: {send_anonymous_usage_stats: false, version_check: false}"
    (folder / "dbt_project.yml").write_text(f"name: minimal\nprofile: jurybox\n{flags}")
    shutil.copy(project_folder() / "profiles.yml", folder)
    one_model = [Path(sys.executable).with_name("dbt"), "build"]
    demo = [sys.executable, "-m", "jurybox", "build", "--demo"]
    os.environ["JURYBOX_CACHE"] = str(folder / "cache")

    print(hardware())
    for name in ("With an empty cache", "With a full one"):
        (first, second), models = json.loads(
            measure([sys.executable, "-c", TWICE], folder).output.splitlines()[-1]
        )
        print(
            f"{name}, two builds in one process: {first:.1f} s, then {second:.1f} s, "
            f"{second / first:.2f}"
        )
    idle = {
        path.stem
        for topic in IDLE_TOPICS
        for path in (project_folder() / "models").glob(f"**/{topic}/*")
    }
    print(f"Topics that do not apply: {sum(models.get(name, 0) for name in idle):.1f} s")

    runs = []
    for _ in range(N_REPEATS):
        shutil.rmtree(folder / "target", ignore_errors=True)
        runs.append(
            [
                measure(command, folder).seconds
                for command in (one_model, one_model, [*demo, "--out", "demo.duckdb"])
            ]
        )
    cold, warm, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"A repeated demo: {ours:.1f} s")
    print(f"  {ours / cold:.1f} times a first build of one model, {cold:.1f} s")
    print(f"  {ours / warm:.1f} times a repeated one, {warm:.1f} s")
    if other:
        compare(demo, folder, other)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), Path(sys.argv[1]).resolve() if sys.argv[1:] else None)
