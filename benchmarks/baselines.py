"""What a user would write without jurybox, in pandas and scipy. scale.py runs and times it."""

import json
import sys
import time

import numpy as np
import pandas as pd
from scipy import stats

KEYS = ["rubric", "anchor_shown", "item_id"]
# 8 deciders × 6 pairs of conditions, and 4 conditions × 28 pairs of deciders.
N_COMPARISONS, N_RESAMPLES = 160, 10_000


def verdicts(judgments: pd.DataFrame) -> pd.DataFrame:
    """Return the columns of jury_verdicts, for an odd number of equal votes and no failed answers."""
    votes = judgments.groupby([*KEYS, "judgment"]).size().rename("n").reset_index()
    medians = judgments.groupby(KEYS)["judgment"].median().rename("verdict")
    votes = votes.join(medians, on=KEYS)
    votes["top"] = votes["n"].where(votes["judgment"] == votes["verdict"], 0)
    votes["second"] = votes["n"] - votes["top"]
    items = votes.groupby(KEYS).agg(
        verdict=("verdict", "first"),
        total=("n", "sum"),
        top=("top", "max"),
        second=("second", "max"),
    )
    return items.assign(
        margin=((items["top"] - items["second"]) / items["top"]).clip(lower=0),
        share=items["top"] / items["total"],
        support=items["top"] / (items["total"] + 1),
    )


def main() -> None:
    marks = [time.perf_counter()]

    def lap() -> float:
        marks.append(time.perf_counter())
        return marks[-1] - marks[-2]

    judgments, items = (
        pd.read_parquet("judgments.parquet"),
        pd.read_parquet("items.parquet").set_index("item_id"),
    )
    seconds = {"reading": lap()}
    jury = verdicts(judgments).join(items[["level", "domain", "s1"]], on="item_id")
    seconds["verdicts"] = lap()
    judgments = judgments.assign(right=judgments["judgment"] == judgments["true_level"]).join(
        items["domain"], on="item_id"
    )
    jury["right"] = jury["verdict"] == jury["level"]
    for judged, decided in (([], []), (["true_level"], ["level"]), (["domain"], ["domain"])):
        judgments.groupby([*KEYS[:2], "model", *judged])["right"].mean()
        jury.groupby([*KEYS[:2], *decided])["right"].mean()
    seconds["accuracies"] = lap()

    # Two comparisons are timed, with fewer draws on the larger studies, and scaled up.
    n_draws = int(min(N_RESAMPLES, 2e8 // len(items)))
    for other in ((1, 0), (0, 1)):
        clusters = (
            (1 * jury.loc[other, "right"] - jury.loc[(0, 0), "right"])
            .groupby(items["s1"])
            .agg(["sum", "size"])
        )
        lap()
        stats.bootstrap(
            (clusters["sum"].to_numpy(), clusters["size"].to_numpy()),
            lambda total, size, axis: total.sum(axis) / size.sum(axis),
            paired=True,
            method="percentile",
            n_resamples=n_draws,
            batch=100,
            rng=np.random.default_rng(0),
        )
        seconds["bootstraps"] = (
            seconds.get("bootstraps", 0) + lap() * N_COMPARISONS / 2 * N_RESAMPLES / n_draws
        )
    json.dump(seconds, sys.stdout)


if __name__ == "__main__":
    main()
