"""From the model `cut_counts` to the judge, the prompt and the cut of each split."""

from dataclasses import dataclass

import pandas as pd

from jurybox.stats.ballots import typical_weight
from jurybox.stats.cuts import best_cut


@dataclass(frozen=True)
class CutJudge:
    """The cut changes some of the answers that flag if `cuts_flags`, and otherwise some of the others."""

    split: str
    condition: str
    judge: str
    measure: str
    cuts_flags: bool
    cut_at: float | None


def cut_judges(counts: pd.DataFrame, miss_cost: float) -> list[CutJudge]:
    """Return each split's best, or nothing if some split has none, since only lucky folds would be scored."""
    best: dict[str, tuple[float, CutJudge]] = {}
    keys = ["split", "condition", "judge", "measure"]
    for (split, condition, judge, measure), rows in counts.groupby(keys, sort=False):
        if (levels := rows[rows.value.notna()]).empty:
            continue
        n_unflagged = len(levels) - int(levels.is_flagged.sum())
        cut = best_cut(
            *(levels[name].to_numpy(float) for name in ("value", "to_catch", "others")),
            n_unflagged=n_unflagged,
            miss_cost=miss_cost,
            typical_weights=(
                float(typical_weight(levels.to_catch.sum(), levels.to_catch_squares.sum())),
                float(typical_weight(levels.others.sum(), levels.others_squares.sum())),
            ),
        )
        merit = cut.worth / (miss_cost * rows.to_catch.sum() + rows.others.sum())
        if split not in best or merit > best[split][0]:
            cuts_flags = cut.first > n_unflagged
            best[split] = merit, CutJudge(split, condition, judge, measure, cuts_flags, cut.at)
    return [each for _, each in best.values()] if len(best) == counts.split.nunique() else []
