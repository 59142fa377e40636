"""The jury marts against a plain computation that shares nothing with them."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

MARTS = "jury_verdicts judge_accuracy condition_pivot confusion signal_summary signal_by_gold"


def random_study(seed):
    rng = np.random.default_rng(seed)
    n_labels, n_judges = rng.integers(3, 8), rng.integers(2, 7)
    items = pd.DataFrame({"item": [f"i{n}" for n in range(60)]}).assign(
        gold=rng.integers(1, n_labels + 1, 60),
        topic=rng.choice(["law", "sport"], 60),
        group=rng.integers(0, 15, 60),
        signal=rng.random(60).round(1),
    )
    rows = items.merge(pd.DataFrame({"judge": [f"j{n}" for n in range(n_judges)]}), how="cross")
    rows = rows.merge(pd.DataFrame({"prompt": ["a", "b", "c"]}), how="cross")
    rows = rows.sample(frac=0.8, random_state=seed)
    rows["label"] = rows.gold + rng.choice([-2, -1, 0, 0, 1], len(rows))
    rows["weight"] = rng.choice(["0.1", "0.2", "0.3", "1"], len(rows))
    return rows.assign(is_valid=rows.label.between(1, n_labels)), list(range(1, int(n_labels) + 1))


def expected_verdict(rows, ordered, ties, quorum):
    valid = rows[rows.is_valid]
    if len(valid) < quorum:
        return np.nan
    tenths = [int(10 * Fraction(weight)) for weight in valid.weight]
    ballots = sorted(np.repeat(valid.label.to_numpy(), tenths))
    if ordered:
        low, high = ballots[(len(ballots) - 1) // 2], ballots[len(ballots) // 2]
    else:
        low, high = pd.Series(ballots).mode().agg(["min", "max"])
    return low if low == high else {"abstain": np.nan, "lower": low, "higher": high}[ties]


@pytest.mark.parametrize(
    ("seed", "ordered", "ties", "quorum"),
    [
        (1, True, "abstain", 1),
        (2, False, "abstain", 2),
        (3, True, "higher", 2),
        (4, False, "lower", 1),
    ],
)
def test_marts_equal_pandas(built, seed, ordered, ties, quorum):
    rows, scale = random_study(seed)
    db = built(
        rows,
        factors=["prompt"],
        slices=["topic"],
        cluster="group",
        weight="weight",
        signal="signal",
        scale=scale,
        ordered=ordered,
        ties=ties,
        quorum=quorum,
        only=MARTS,
    )
    rows = rows.assign(condition="prompt=" + rows.prompt, right=rows.label == rows.gold, all="all")
    by_item = rows.groupby(["condition", "item"])
    items = (
        by_item[["gold", "topic", "all"]]
        .first()
        .assign(
            individual=by_item.right.mean(),
            verdict=by_item.apply(lambda each: expected_verdict(each, ordered, ties, quorum)),
        )
    )
    items["jury"] = items.verdict == items.gold
    verdicts = db.frame(
        "select verdict::double as verdict from jury_verdicts order by condition, item_id"
    )
    np.testing.assert_array_equal(verdicts.verdict, items.verdict)

    for name in ("all", "gold", "topic"):
        where = f"where slice = '{name}' order by condition"
        expected = items.groupby(["condition", name])[["individual", "jury"]].mean()
        found = db.frame(f"from jury_accuracy {where}, slice_value")
        np.testing.assert_allclose(found[["individual_accuracy", "jury_accuracy"]], expected)
        np.testing.assert_allclose(found.jury_gain, expected.jury - expected.individual, atol=1e-9)
        judges = rows.groupby(["condition", name, "judge"]).right.mean()
        np.testing.assert_allclose(found.best_judge_accuracy, judges.groupby(level=[0, 1]).max())
        np.testing.assert_allclose(
            db.frame(f"from judge_accuracy {where}, slice_value, judge").accuracy, judges
        )

    overall = db.frame("from jury_accuracy where slice = 'all'")
    constant = items.groupby("condition").gold.agg(
        lambda gold: gold.value_counts(normalize=True).max()
    )
    np.testing.assert_allclose(overall.constant_accuracy, constant)
    pivot = db.frame("from condition_pivot where slice = 'all' and measure = 'jury_accuracy'")
    np.testing.assert_allclose(
        pivot.iloc[0, 3:].astype(float), items.groupby("condition").jury.mean()
    )
    assert (
        db.value("select sum(n_items) from confusion where decider <> 'jury' and label = gold")
        == rows.right.sum()
    )

    unique = rows.drop_duplicates("item")
    np.testing.assert_allclose(
        db.frame("from signal_by_gold").signal_mean, unique.groupby("gold").signal.mean()
    )
    if ordered:
        errors = (items.verdict - items.gold).groupby("condition").mean()
        np.testing.assert_allclose(overall.mean_error, errors)
        rho = stats.spearmanr(unique.gold, unique.signal).statistic
        assert db.value("select spearman_rho from signal_summary") == pytest.approx(rho)


def test_row_order_and_label_names_change_nothing(built):
    rows, scale = random_study(5)
    keys = {
        "factors": ["prompt"],
        "cluster": "group",
        "weight": "weight",
        "signal": "signal",
        "ordered": True,
    }
    first = built(rows, scale=scale, **keys)
    second = built(rows[::-1], scale=scale, **keys)
    for table in set(first.tables()) - {"run_info", "data_issues"}:
        assert first.rows(f"from {table} order by all") == second.rows(
            f"from {table} order by all"
        ), table

    words = dict(zip(scale, ["nil", "low", "mid", "high", "top", "best", "apex"], strict=False))
    named = rows.assign(label=rows.label.map(words), gold=rows.gold.map(words))
    third = built(named, scale=list(words.values()), only="jury_accuracy", **keys)
    query = "select jury_accuracy, mean_error from jury_accuracy"
    assert third.rows(query) == first.rows(query)
