"""Time a policy file beside `Results.route`, each deciding one item of the bundled study at a time.

python benchmarks/single_items.py [DEMO.duckdb]

Without a finished build of the bundled, simulated study it makes one.
"""

import runpy
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from measuring import hardware

import jurybox
from jurybox.engine.building import build
from jurybox.engine.project import bundled_study
from jurybox.sql import project_folder

N_ROUTED, N_ROUNDS, TARGET = 10, 10, 1000


def main(database: Path, folder: Path) -> None:
    study = bundled_study()
    rows = pd.read_csv(project_folder() / "seeds/judgments.csv", dtype=str)
    with jurybox.open(database) as results:
        results.policy(folder / "policy.py")
        policy = runpy.run_path(str(folder / "policy.py"))
        levels = results.sql("select levels_text from stored_policy.stored_rule").levels_text[0]
        rows = rows[rows[study.factors].agg("\x1f".join, axis=1) == levels]
        batches = [batch for _, batch in rows.groupby(study.item)]
        cells = [*study.judge, study.label, *study.columns("confidence")]
        items = [
            {judge: tuple(rest) for judge, *rest in each[cells].to_numpy()} for each in batches
        ]

        results.route(batches[0], strict=False)
        started = time.process_time()
        routes = [results.route(batch, strict=False) for batch in batches[:N_ROUTED]]
        slow = (time.process_time() - started) / N_ROUTED

    started = time.process_time()
    decisions = [policy["decide"](item) for item in items * N_ROUNDS]
    fast = (time.process_time() - started) / len(decisions)
    assert [each.reason[0] for each in routes] == [each.reason for each in decisions[:N_ROUTED]]

    print(hardware())
    print(f"Policy: {policy['RULE']['policy']}, of {len(policy['MEMBERS'])} judges")
    print(f"Results.route: {1 / slow:,.1f} items a CPU second")
    print(f"The policy file: {1 / fast:,.0f}, or {slow / fast:,.0f} times as many")
    sys.exit(slow / fast < TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        given = Path(sys.argv[1]) if sys.argv[1:] else Path(name, "demo.duckdb")
        if not sys.argv[1:]:
            build(bundled_study(), project_folder(), given)
        main(given, Path(name))
