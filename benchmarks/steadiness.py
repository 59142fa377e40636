"""Does the recommendation, or the share that it certifies, depend on `random_seed`?

    python benchmarks/steadiness.py [SEEDS] [STUDY.yml]

Without a study file it builds the bundled study, which is simulated.
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import pandas as pd

from jurybox.engine.building import build
from jurybox.engine.project import bundled_study
from jurybox.sql import project_folder
from jurybox.study.criteria import read_plan
from jurybox.study.keys import Study

QUERY = """
    select policy, condition, n_members, accuracy, coverage, forecast_share, (
        select max(forecast_share) from policy_leaderboard where not is_recommended
    ) as best_other_forecast
    from recommendation
    inner join (select policy, forecast_share from policy_leaderboard) using (policy)
"""


def recommended(study: Study, folder: Path, seed: int) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out.duckdb"
        seeded = study.model_copy(update={"random_seed": seed})
        build(seeded, folder, out, only=["recommendation", "policy_leaderboard"])
        with duckdb.connect(out, read_only=True) as connection:
            return connection.sql(QUERY).df().assign(seed=seed)


def main(n_seeds: int, file: Path | None) -> None:
    study, folder = (read_plan(file), file.parent) if file else (bundled_study(), project_folder())
    found = pd.concat(recommended(study, folder, seed) for seed in range(n_seeds)).set_index("seed")
    print(found.round(3).to_string())
    print(f"Recommendations: {len(found.drop_duplicates(['policy', 'condition']))}")
    print(f"Seeds that certify 35% or more: {(found.coverage >= 0.35).sum()} of {n_seeds}")


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if len(sys.argv) > 1 else 16,
        Path(sys.argv[2]) if len(sys.argv) > 2 else None,
    )
