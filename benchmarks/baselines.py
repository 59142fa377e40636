"""What a user would write without jurybox, in pandas and scipy. scale.py runs and times it.

With `--counts` it stops after the medians and the pivot.
"""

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
    """Return the columns of jury_verdicts: the weighted median, with failed answers and ties."""
    weighted = judgments.assign(weight=1.0 * judgments["judgment"].notna())
    votes = (
        weighted.groupby([*KEYS, "judgment"], dropna=False)["weight"]
        .agg(["sum", "size"])
        .reset_index()
    )
    by_item = votes.groupby(KEYS)["sum"]
    so_far, total = by_item.cumsum(), by_item.transform("sum")
    leads = (votes["sum"] > 0) & (2 * so_far >= total) & (2 * (so_far - votes["sum"]) <= total)
    items = (
        votes.assign(
            leads=leads,
            verdict=votes["judgment"].where(leads),
            top=votes["sum"].where(leads, 0),
            second=votes["sum"].where(~leads, 0),
            n_failed=votes["size"].where(votes["judgment"].isna(), 0),
        )
        .groupby(KEYS)
        .agg(
            n_leaders=("leads", "sum"),
            verdict=("verdict", "min"),
            total=("sum", "sum"),
            top=("top", "max"),
            second=("second", "max"),
            n_failed=("n_failed", "sum"),
        )
    )
    top = items["top"].where(items["n_leaders"] == 1, 0)
    return items.assign(
        verdict=items["verdict"].where(top > 0),
        margin=((top - items["second"]) / items["top"]).clip(lower=0),
        share=top / items["total"],
        support=top / (items["total"] + 1),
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
    if "--counts" in sys.argv:
        return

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
