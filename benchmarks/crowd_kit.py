"""The learned policies beside crowd-kit's Dawid-Skene and majority vote, on the same folds.

    pip install crowd-kit
    python benchmarks/crowd_kit.py RESULTS.duckdb ...

Each method is fitted under each condition. The other five folds pick the condition, and the sixth
scores it. Dawid-Skene runs both without gold, as it is mostly used, and with the five folds' gold.
"""

import sys

import duckdb
import pandas as pd
from crowdkit.aggregation import DawidSkene, MajorityVote


def compare(database: str) -> dict[str, float]:
    with duckdb.connect(database, read_only=True) as connection:
        votes = connection.sql(
            "select condition, item_key as task, judge as worker, label_position as label "
            "from core.sampled_votes where label is not null order by all"
        ).df()
        items = connection.sql("from core.folds").df().set_index("item_key")
        ours = dict(connection.sql("select policy, accuracy from policy_leaderboard").fetchall())
    methods = {
        "majority vote": lambda rows, gold: MajorityVote().fit_predict(rows),
        "Dawid-Skene": lambda rows, gold: DawidSkene(n_iter=100).fit_predict(rows),
        "Dawid-Skene with gold": lambda rows, gold: DawidSkene(n_iter=100).fit_predict(rows, gold),
    }
    n_right = dict.fromkeys(methods, 0)
    for fold in items.fold.unique():
        is_held_out = items.fold == fold
        for name, method in methods.items():
            # Given gold, it returns that gold, so its condition is picked by its fit without any.
            chooser = methods[name.removesuffix(" with gold")]
            by_condition = {
                condition: chooser(rows, None)
                .reindex(items.index)
                .eq(items.gold_position)[~is_held_out]
                .sum()
                for condition, rows in votes.groupby("condition")
            }
            rows = votes[votes.condition == max(by_condition, key=by_condition.get)]
            verdicts = method(rows, items.gold_position[~is_held_out]).reindex(items.index)
            n_right[name] += verdicts.eq(items.gold_position)[is_held_out].sum()
    theirs = {name: right / len(items) for name, right in n_right.items()}
    return theirs | {
        name: ours[name] for name in ("best_judge", "full_jury", "calibrated_vote", "cascade")
    }


if __name__ == "__main__":
    print(pd.DataFrame({path: compare(path) for path in sys.argv[1:]}).round(3).to_string())
