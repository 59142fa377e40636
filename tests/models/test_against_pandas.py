"""The jury marts against a plain computation that shares nothing with them."""

import itertools
from fractions import Fraction

import krippendorff
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from helpers import verdicts_of
from studies import random_votes

MARTS = (
    "jury_verdicts judge_accuracy condition_pivot confusion signal_summary signal_by_gold "
    "judge_scorecard jury_diagnostics"
)
KEYS = {"factors": ["prompt"], "cluster": "group", "weight": "weight", "signal": "signal"}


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
    ("ordered", "ties", "quorum"),
    list(itertools.product([True, False], ["abstain", "lower", "higher"], [1, 2])),
)
def test_every_voting_rule_equals_pandas(ordered, ties, quorum):
    rows = random_votes(1)[0].query("prompt == 'a'")
    rules = {"ordered": ordered, "ties": ties, "quorum": quorum}
    found = verdicts_of(rows.assign(label=rows.label.where(rows.is_valid)), **rules)
    expected = rows.groupby("item").apply(lambda each: expected_verdict(each, **rules))
    np.testing.assert_array_equal(found.verdict, expected)


@pytest.fixture(
    scope="module",
    params=[(3, True, "higher", 2), (2, False, "abstain", 2)],
    ids=["ordered", "unordered"],
)
def study(request, built):
    """The build sees words, whose alphabetical order is not the scale's. pandas sees numbers."""
    seed, ordered, ties, quorum = request.param
    rows, scale = random_votes(seed)
    words = dict(zip(scale, (f"grade {letter}" for letter in "szyxwvut"), strict=False))
    failed = np.where(rows.label < 1, "", "unsure")
    named = rows.assign(
        label=rows.label.map(words).where(rows.is_valid, failed), gold=rows.gold.map(words)
    )
    rules = {"ordered": ordered, "ties": ties, "quorum": quorum}
    db = built(named, slices=["topic"], scale=list(words.values()), only=MARTS, **KEYS, **rules)
    rows = rows.assign(condition="prompt=" + rows.prompt, right=rows.label == rows.gold, all="all")
    return db, rows, words, rules


def test_marts_equal_pandas(study):
    db, rows, words, rules = study
    by_item = rows.groupby(["condition", "item"])
    items = (
        by_item[["gold", "topic", "all"]]
        .first()
        .assign(
            individual=by_item.right.mean(),
            verdict=by_item.apply(lambda each: expected_verdict(each, **rules)),
        )
    )
    items["jury"] = items.verdict == items.gold
    verdicts = db.frame("from jury_verdicts order by condition, item_id").verdict
    assert list(verdicts.fillna("")) == list(items.verdict.map(words).fillna(""))

    for name in ("all", "gold", "topic"):
        where = f"where slice = '{name}' order by condition"
        spelled = words if name == "gold" else str
        by_slice = items.groupby(["condition", items[name].map(spelled)])
        expected = by_slice[["individual", "jury"]].mean()
        found = db.frame(f"from jury_accuracy {where}, slice_value")
        np.testing.assert_allclose(found[["individual_accuracy", "jury_accuracy"]], expected)
        np.testing.assert_allclose(found.jury_gain, expected.jury - expected.individual, atol=1e-9)
        judges = rows.groupby(["condition", rows[name].map(spelled), "judge"]).right.mean()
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
    if rules["ordered"]:
        errors = (items.verdict - items.gold).groupby("condition").mean()
        np.testing.assert_allclose(overall.mean_error, errors)
        rho = stats.spearmanr(unique.gold, unique.signal).statistic
        assert db.value("select spearman_rho from signal_summary") == pytest.approx(rho)


def test_kappa_and_alpha_equal_the_libraries(study):
    db, rows, words, rules = study
    rows, ordered = rows.assign(label=rows.label.where(rows.is_valid)), rules["ordered"]
    level = "ordinal" if ordered else "nominal"
    for found in db.frame("from judge_scorecard").itertuples():
        asked = rows[(rows.condition == found.condition) & (rows.judge == found.judge)]
        gold, label = asked.dropna(subset="label")[["gold", "label"]].astype(int).to_numpy().T
        assert found.kappa == pytest.approx(cohen_kappa_score(gold, label))
        assert found.alpha == pytest.approx(
            krippendorff.alpha([gold, label], level_of_measurement=level)
        )
        assert found.failure_rate == pytest.approx(asked.label.isna().mean())
        if ordered:
            for weights in ("linear", "quadratic"):
                expected = cohen_kappa_score(gold, label, weights=weights, labels=list(words))
                assert getattr(found, f"kappa_{weights}") == pytest.approx(expected)
            assert found.mean_error == pytest.approx(np.mean(label - gold))
            assert found.within_one_accuracy == pytest.approx(
                np.sum(abs(label - gold) <= 1) / len(asked)
            )
    for found in db.frame("from jury_diagnostics").itertuples():
        asked = rows[rows.condition == found.condition]
        matrix = asked.pivot(index="judge", columns="item", values="label")
        assert found.alpha == pytest.approx(krippendorff.alpha(matrix, level_of_measurement=level))
        assert found.alpha_low < found.alpha < found.alpha_high
        errors = asked.assign(wrong=1.0 * (asked.label != asked.gold)).pivot(
            index="item", columns="judge", values="wrong"
        )
        assert found.error_correlation == pytest.approx(
            errors.corr().to_numpy()[np.triu_indices(len(matrix), 1)].mean()
        )


@pytest.mark.slow
def test_row_order_changes_nothing(built):
    rows, scale = random_votes(5)
    first, second = (built(each, scale=scale, ordered=True, **KEYS) for each in (rows, rows[::-1]))
    for table in set(first.tables()) - {"run_info", "data_issues"}:
        assert first.rows(f"from {table} order by all") == second.rows(
            f"from {table} order by all"
        ), table
