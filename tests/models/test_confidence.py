import numpy as np
import pandas as pd
import pytest
from benchmarks.diagnostics_coverage import ranking_coverage
from sklearn.metrics import roc_auc_score

from helpers import run
from jurybox.stats import ClusterSums, rate_interval
from jurybox.stats.certify import certified_accuracy, lower_bound


def test_buckets_and_calibration_by_hand(built):
    db = built(
        "item,label,gold,p\na,1,1,92%\nb,2,1,1.0\nc,1,1,NaN\nd,1,1,1.2\ne,1,1,-1\n",
        judge=None,
        confidence="p",
        scale=[1, 2],
        only="confidence_diagnostics confidence_buckets data_issues",
    )
    bucket = db.row("from confidence_buckets where score = 'confidence'")
    assert (bucket.bucket_from, bucket.bucket_to, bucket.n_items, bucket.single_vote_share) == (
        0.9,
        1,
        2,
        1,
    )
    row = db.row("from confidence_diagnostics where score = 'confidence'")
    assert (row.ece, row.auroc, row.aurc, row.accuracy_at_75) == pytest.approx(
        (0.46, 0, 0.75, 1 / 3)
    )
    assert db.rows("select rule, n_rows from data_issues") == [("bad_confidence", 3)]


def test_curves_equal_a_direct_computation(built):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"item": np.repeat(range(600), 3), "judge": [*"xyz"] * 600, "gold": 1})
    rows = rows.assign(weight=rng.random(1800).round(2), group=rows.item // 5)
    rows["label"] = np.where(rng.random(1800) < 0.3 + rows.weight / 2, 1, rng.integers(2, 4, 1800))
    db = built(
        rows,
        weight="weight",
        cluster="group",
        scale=[1, 2, 3],
        ordered=False,
        only="confidence_diagnostics risk_coverage jury_verdicts confidence_thresholds",
    )
    verdicts = db.frame("select *, item_id::integer // 5 as cluster from jury_verdicts")
    decided = verdicts[verdicts.status == "decided"]
    assert len(decided) < len(verdicts)
    for score in ("margin", "share", "support"):
        for row in db.frame(
            f"from confidence_thresholds where decider = 'jury' and score = '{score}'"
        ).itertuples():
            kept = verdicts.is_correct[verdicts[score] >= row.threshold]
            assert (row.n_correct, row.coverage) == (kept.sum(), len(kept) / 600)
        auroc = db.value(f"select auroc from confidence_diagnostics where score = '{score}'")
        assert auroc == pytest.approx(roc_auc_score(decided.is_correct, decided[score]))
        curve = db.frame(f"from risk_coverage where score = '{score}'")
        assert len(curve) <= 200 < verdicts[score].nunique()
        assert curve.coverage.iloc[-1] == 1
        for point in curve[::20].itertuples():
            kept = verdicts[verdicts[score] >= point.threshold].groupby("cluster").is_correct
            expected = rate_interval(ClusterSums.of(kept.size(), kept.sum()))
            assert (point.accuracy, point.accuracy_low) == pytest.approx(
                (expected.value, expected.low)
            )


def with_a_weak_third(built, only=None):
    """A third of the items rest on one weak vote, right 55% of the time with either evidence."""
    rows = [("item", "judge", "evidence", "label", "gold", "weight")]
    for evidence, n_right in (("name", 100), ("text", 220)):
        rows += [(i, "a", evidence, int(i < 165), 1, 0.08) for i in range(300)]
        for i in range(600):
            rows += [(300 + i, "a", evidence, int(i < n_right), 1, 0.9)]
            rows += [(300 + i, "b", evidence, int(i >= n_right), 1, 0.6)]
    return built(rows, factors=["evidence"], weight="weight", scale=[0, 1], only=only)


def test_the_isolation_check_blames_a_score_that_ignores_better_evidence(built):
    db = with_a_weak_third(built, only="confidence_isolation")
    at_fault = db.rows("select score from confidence_isolation where is_score_at_fault")
    assert at_fault == [("margin",), ("share",)]


@pytest.mark.slow
def test_the_findings_name_the_score_at_fault(built):
    db = with_a_weak_third(built)
    assert (
        "moves 13.3 points, but that of its top verdicts by the vote's lead does not follow"
        in run("findings", db.path).stdout
    )


@pytest.mark.parametrize(("target", "n_items"), [(0.9, 29), (0.95, 59), (0.99, 299)])
def test_the_fewest_error_free_items_that_certify(target, n_items):
    assert lower_bound(1, n_items - 1, 0.95) < target <= lower_bound(1, n_items, 0.95)


def test_wholly_wrong_clusters_win_no_false_certificate():
    """6% of 40 clusters of 20 are wholly wrong, and the truth is 89.9%."""
    rng = np.random.default_rng(0)
    right = rng.binomial(20, 0.899 / 0.94, (1500, 40)) * (rng.random((1500, 40)) >= 0.06)
    sums = [ClusterSums.of(20, each) for each in right]
    unpadded = [lower_bound(each.n_correct / 800, each.effective_size, 0.95) for each in sums]
    padded = [certified_accuracy(each, 0.95) for each in sums]
    assert np.mean(np.array(padded) >= 0.9) <= 0.05 < np.mean(np.array(unpadded) >= 0.9)


@pytest.mark.slow
def test_the_intervals_of_a_ranking_cover():
    assert ranking_coverage(100, 2, 0.15, n_runs=150).min() >= 0.92


@pytest.mark.slow
def test_the_recommended_judge_has_tables_of_its_own(built):
    rng = np.random.default_rng(0)
    stated = rng.integers(60, 101, 400) / 100
    good = pd.DataFrame(
        {"item": range(400), "judge": "good", "gold": np.arange(400) % 2, "p": stated}
    )
    right = rng.random(400) < stated
    good["label"] = good.gold.where(right, 1 - good.gold)
    poor = good.assign(judge="poor", label=rng.integers(2, size=400), p=0.7)
    db = built(
        pd.concat([good, poor]),
        confidence="p",
        only="policy_confidence_diagnostics confidence_thresholds",
    )
    row = db.row("from policy_confidence_diagnostics where score = 'confidence'")
    assert (row.policy, row.auroc) == ("best_judge", pytest.approx(roc_auc_score(right, stated)))
    assert row.auroc - 0.1 < row.auroc_low < row.auroc < row.auroc_high < row.auroc + 0.1
    query = "select decider, n_items, n_correct from confidence_thresholds "
    query += "where score = 'confidence' and threshold = 0.9"
    assert db.rows(query)[1:] == [
        ("good", (stated >= 0.9).sum(), right[stated >= 0.9].sum()),
        ("poor", 0, 0),
    ]
