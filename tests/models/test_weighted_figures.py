"""Figures and choices under very unequal chances, against scikit-learn and a simulated study's known truth."""

import krippendorff
import numpy as np
import pandas as pd
import pytest
from benchmarks.weighted_figures import coverage
from scipy import stats
from sklearn import metrics

from jurybox.simulated import examples
from studies import independent_judges, unevenly_labelled

WORLD = unevenly_labelled()
DRAWN = WORLD.query("is_drawn").assign(w=lambda rows: 1 / rows.chance)
# Whole weights, so that a library which takes none can be given each item that many times.
COPIES = DRAWN.loc[DRAWN.index.repeat((0.4 * DRAWN.w).round().astype(int))]
# The columns that do not depend on the number of labels, as counts, tests and intervals do.
FIGURES = "^(?!n_|p_|.*(_low|_high|winning_rate)$)"


def near(expected, within=1e-4):
    return pytest.approx(expected, abs=within)


def by_judge(rows):
    return pd.DataFrame({judge: own.label.to_numpy() for judge, own in rows.groupby("judge")})


@pytest.mark.parametrize("judge", ["steady", "sharp", "weak"])
def test_a_judges_figures_equal_scikit_learns(uneven, judge):
    own, everything = (rows[rows.judge == judge] for rows in (DRAWN, WORLD))
    row = uneven.row(f"from judge_scorecard where judge = '{judge}'")
    pair, weighted = (own.gold, own.label), {"sample_weight": own.w}
    assert row.n_items == len(own)
    assert row.kappa == near(metrics.cohen_kappa_score(*pair, **weighted))
    assert row.kappa == near(metrics.cohen_kappa_score(everything.gold, everything.label), 0.06)
    assert row.kappa_quadratic == near(
        metrics.cohen_kappa_score(*pair, weights="quadratic", **weighted)
    )
    assert row.mean_absolute_error == near(metrics.mean_absolute_error(*pair, **weighted))
    assert row.mean_recall == near(metrics.balanced_accuracy_score(*pair, **weighted))
    assert row.constant_accuracy == near(np.average(own.gold == 1, weights=own.w))
    shares = uneven.frame(f"from confusion where decider = '{judge}'").share_of_gold
    assert list(shares) == near(
        metrics.confusion_matrix(*pair, normalize="true", **weighted).ravel()
    )
    meanings = uneven.frame(f"from answer_meanings where judge = '{judge}'")
    assert list(meanings.accuracy) == near(metrics.precision_score(*pair, average=None, **weighted))


def test_correlations_equal_scipys_and_cover_the_truth(uneven):
    row = uneven.row("from score_agreement where decider = 'steady' and slice = 'all'")._asdict()
    own, everything = (rows[rows.judge == "steady"] for rows in (COPIES, WORLD))
    tests = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
    for name, test in tests.items():
        assert row[name] == near(test(own.label, own.gold).statistic)
        truth = test(everything.label, everything.gold).statistic
        assert row[f"{name}_low"] < truth < row[f"{name}_high"]
    rho = uneven.value("select spearman_rho from signal_summary")
    assert rho == near(stats.spearmanr(own.signal, own.gold).statistic)


def test_the_judges_agreement_is_that_of_all_items(uneven):
    row, copies = uneven.row("from jury_diagnostics"), by_judge(COPIES)
    assert row.alpha == near(krippendorff.alpha(copies.T, level_of_measurement="ordinal"), 1e-3)
    truth = krippendorff.alpha(by_judge(WORLD).T, level_of_measurement="ordinal")
    assert row.alpha_low < truth < row.alpha_high
    pair = uneven.row("from judge_pairs where judge_a = 'sharp' and judge_b = 'steady'")
    assert pair.agreement == near((copies.sharp == copies.steady).mean())
    right = copies.eq(COPIES.query("judge == 'weak'").gold.to_numpy(), axis=0)
    assert pair.error_correlation == near(right.sharp.corr(right.steady))
    assert row.unanimous_accuracy == near(right.weak[copies.nunique(axis=1) == 1].mean())
    shuffled = COPIES.assign(
        label=COPIES.groupby(["judge", "gold"]).label.transform(
            np.random.default_rng(0).permutation
        )
    )
    is_right = by_judge(shuffled).median(axis=1) == COPIES.query("judge == 'weak'").gold.to_numpy()
    assert row.independent_accuracy == near(is_right.mean(), 0.01)


def test_the_direction_of_errors_is_weighted(uneven):
    wrong = DRAWN.query("gold == 2 and label != 2")
    found = uneven.value("select too_low_rate from error_direction where gold = '2'")
    assert found == near(np.average(wrong.label == 1, weights=wrong.w))


def test_confidence_figures_equal_scikit_learns(uneven):
    verdicts = uneven.frame(
        "select item_id::integer as item, is_correct, confidence from jury_verdicts"
    )
    rows = verdicts.merge(DRAWN[["item", "w"]].drop_duplicates())
    row = uneven.row("from confidence_diagnostics where score = 'confidence'")
    assert row.auroc == near(
        metrics.roc_auc_score(rows.is_correct, rows.confidence, sample_weight=rows.w)
    )
    tenth = np.minimum((rows.confidence * 10 + 1e-9) // 1, 9)
    shares = rows.w / rows.w.sum()
    assert row.ece == near(
        (shares * (rows.is_correct - rows.confidence)).groupby(tenth).sum().abs().sum()
    )
    buckets = uneven.frame("from confidence_buckets where score = 'confidence'")
    assert list(buckets.coverage) == near(list(shares.groupby(tenth).sum()))
    top = rows[rows.confidence >= 0.8 - 1e-9]
    found = uneven.row(
        "from confidence_thresholds where decider = 'jury' and score = 'confidence' and threshold = 0.8"
    )
    assert (found.n_items, found.coverage, found.accuracy) == near(
        (len(top), shares[top.index].sum(), np.average(top.is_correct, weights=top.w))
    )


def test_choices_are_those_that_all_the_items_would_give(uneven):
    assert (DRAWN.label == DRAWN.gold).groupby(DRAWN.judge).mean().idxmax() == "sharp"
    board = uneven.frame("from policy_leaderboard").set_index("policy")
    assert (board.members["best_judge"], board.constant_label["constant"]) == ("steady", "1")
    members = uneven.frame("from policy_members").set_index(["policy", "judge"])
    assert members.weight["weighted_vote"].idxmax() == "steady"
    assert members.trust["calibrated_vote"].idxmax() == "steady"


@pytest.mark.slow
def test_at_the_default_price_the_constant_is_the_common_label(built):
    """Flagging everything then costs just as much, but for rounding."""
    rows = independent_judges([0.9], 900).assign(chance=lambda rows: np.where(rows.gold, 0.7, 0.07))
    db = built(rows, label_probability="chance", only="constant_answers")
    query = f"select constant_position from {db.internal('constant_answers')} where split = 'all'"
    assert db.value(query) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "marts"),
    [
        (examples.raters, "human_parity rater_agreement rater_summary"),
        (examples.scores, "score_agreement score_comparisons score_leaderboard"),
        (examples.pairs, "position_bias panel_sizes judge_drops"),
    ],
)
def test_a_weight_of_four_gives_what_four_copies_give(built, example, marts):
    judgments, items, keys = example()
    times = np.where(items.index % 3, 1, 4)
    items = items.assign(chance=1 / times, group=items[keys.get("cluster", "item")])
    copies = items.loc[items.index.repeat(times)].assign(chance=1)
    copies["copy"] = copies.groupby("item").cumcount()
    renamed = {"item": lambda rows: rows.item.astype(str) + " " + rows["copy"].astype(str)}
    keys = keys | {"label_probability": "chance", "cluster": "group", "catch": [], "only": marts}
    weighted = built(judgments, items=items, **keys)
    copied = built(
        judgments.merge(copies[["item", "copy"]]).assign(**renamed),
        items=copies.assign(**renamed),
        **keys,
    )
    for mart in marts.split():
        found, expected = (
            db.frame(f"from {mart}").select_dtypes(float).filter(regex=FIGURES)
            for db in (weighted, copied)
        )
        pd.testing.assert_frame_equal(found, expected, atol=2e-3, obj=mart)


@pytest.mark.slow
def test_intervals_cover_when_half_the_labels_go_to_a_tenth_of_the_items():
    assert coverage(100, 1, 0.5, 300).min() > 0.92
