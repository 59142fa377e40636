"""The bundled, simulated study in jurybox and in truescore: the time, and the figures that both give.

pip install truescore
python benchmarks/beside_truescore.py
"""

import itertools
import sys
import tempfile
from pathlib import Path

import pandas as pd
from measuring import hardware, measure


def run_truescore(judgments_file: str) -> None:
    """Score each judge and test each pair of conditions or judges. It has no jury, so that is left out."""
    from truescore import agreement, compare

    rows = pd.read_csv(judgments_file)
    rows = rows.assign(
        condition=rows["rubric"] + 2 * rows["anchor_shown"],
        answer=pd.to_numeric(rows["judgment"], errors="coerce"),
    )
    scorecard = []
    for (condition, judge), own in rows.groupby(["condition", "model"]):
        valid = own[own["answer"].between(1, 5)]
        found = agreement.graded_agreement(valid["answer"], valid["true_level"])
        scorecard.append((condition, judge, found.quadratic_kappa, found.krippendorff_ordinal))
    names = ["condition", "judge", "kappa_quadratic", "alpha"]
    pd.DataFrame(scorecard, columns=names).to_parquet("scorecard.parquet")

    right = rows.assign(right=1 * (rows["answer"] == rows["true_level"])).pivot(
        index="item_id", columns=["condition", "model"], values="right"
    )
    items = pd.read_csv(Path(judgments_file).with_name("items.csv"), index_col="item_id")
    pairs = []
    for a, b in itertools.combinations(sorted(right), 2):
        if a[0] == b[0] or a[1] == b[1]:
            found = compare.paired_bootstrap(right[b], right[a], clusters=items["s1"][right.index])
            p_value = compare.mcnemar(right[b], right[a], midp=False).p_value
            pairs.append((*a, *b, found.difference, found.low, found.high, p_value))
    names = ["condition_a", "decider_a", "condition_b", "decider_b"]
    names += ["difference", "difference_low", "difference_high", "p_mcnemar"]
    pd.DataFrame(pairs, columns=names).to_parquet("pairs.parquet")


def main(folder: Path) -> None:
    import jurybox
    from jurybox.sql import project_folder

    demo = [sys.executable, "-m", "jurybox", "build", "--demo", "--out", "demo.duckdb"]
    ours = [measure(demo, folder) for _ in range(2)][-1]
    script = [sys.executable, Path(__file__).resolve(), project_folder() / "seeds/judgments.csv"]
    theirs = measure(script, folder)
    print(hardware())
    print(f"jurybox {ours.seconds:.1f} s, truescore {theirs.seconds:.1f} s")

    with jurybox.open(folder / "demo.duckdb") as results:
        marts = results["judge_scorecard"], results["comparisons"]
    condition_names = dict(enumerate(sorted(marts[0]["condition"].unique())))
    for name, mart in zip(("scorecard", "pairs"), marts, strict=True):
        other = pd.read_parquet(folder / f"{name}.parquet")
        keys = list(other.filter(regex="condition|judge|decider"))
        other = other.assign(
            **{key: other[key].map(condition_names) for key in keys if "condition" in key}
        ).set_index(keys)
        gaps = (mart.set_index(keys).loc[other.index, other.columns] - other).abs().max()
        print(f"\nThe largest gaps over {len(other)} rows of {name}\n{gaps.round(4).to_string()}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        run_truescore(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as name:
            main(Path(name))
