"""Corrections, blind reviews and raters' ties."""

import numpy as np
import pandas as pd
import pytest
from benchmarks.reviewed_gold import review_factors
from scipy import stats

from helpers import refusal, run
from jurybox.stats.misses import Flags

# The judge says yes throughout, and so disputes the gold of the items d0 to d7.
GOLD = {f"d{i}": "no" for i in range(8)} | {f"u{i}": "yes" for i in range(40)}
JUDGED = pd.DataFrame(
    {"item": list(GOLD), "judge": "j", "label": "yes", "gold": list(GOLD.values())}
)
HEADER = ["item_id", "gold", "label_probability", "label_round", "label_origin"]
CHANGES = {"d0": "yes", "d1": "yes", "u0": "no", "u1": "no"}


def review(n_disputed, n_undisputed):
    """Return a review of which so many are decided. A third look gives u1 its old gold back."""
    return [
        HEADER,
        *(
            [f"{kind}{i}", (GOLD | CHANGES)[f"{kind}{i}"] * (i < n_done), chance, 1, "review"]
            for kind, n_listed, n_done, chance in (
                ("d", 8, n_disputed, 1),
                ("u", 10, n_undisputed, 0.25),
            )
            for i in range(n_listed)
        ),
        ["u1", "yes", 1, 2, "review"],
    ]


def items_after(built, labels, judged=JUDGED):
    db = built(judged, only="study_items stg_label_draws", gold_corrections=labels)
    query = "from items join staging.stg_items using (item_id) left join staging.stg_label_draws using (item_key)"
    return db.frame(query).set_index("item_id")


@pytest.mark.parametrize(
    ("done", "factors"),
    [
        # u0 stands for 4 items, and takes the weight of 3 from the 30 that nobody looked at.
        ((8, 10), [1, 1, 1, 4, 1, 0.9]),
        # The mean of [2, 1, 0.5, 8, 1, 0.8] by that rule and [2, 2, 0, 8, 8, 0] by the chances alone.
        ((4, 5), [2, 1.5, 0.25, 8, 4.5, 0.4]),
    ],
)
def test_a_review_is_weighted_by_the_share_of_each_kind_that_was_seen(built, done, factors):
    items = items_after(built, review(*done))
    assert list(items.label_weight[["d0", "d2", "d7", "u0", "u1", "u39"]]) == pytest.approx(
        factors, abs=1e-4
    )
    old = pd.Series(GOLD)[items.index]
    stand_in = review_factors(*map(np.array, (old == "no", items.is_reviewed, old, items.gold)))
    assert list(items.review_factor) == pytest.approx(stand_in)
    assert list(items.gold[["d0", "d2", "u0", "u1"]]) == ["yes", "no", "no", "yes"]
    assert items.is_reviewed.sum() == sum(done)
    assert items.replaced_gold.isna().all()
    assert set(items.label_origin) == {"gold"}


@pytest.mark.parametrize("labels", [review(3, 2), [HEADER, *review(8, 0)[1:9]]])
def test_a_review_that_is_barely_begun_or_only_of_the_disputed_gives_corrections(built, labels):
    items = items_after(built, labels)
    assert set(items.label_weight) == {1}
    changed = {row[0] for row in labels[1:] if row[1] and row[0] in ("d0", "d1", "u0")}
    assert dict(items.replaced_gold.dropna()) == {item: GOLD[item] for item in changed}


def test_which_label_stands_and_which_it_replaced(built):
    judged = pd.concat(
        [JUDGED, pd.DataFrame({"item": ["new", "late", "typo"], "gold": [None, None, "yse"]})]
    ).assign(judge="j", label="yes")
    labels = [
        *review(8, 10),
        ["d0", "no", "", "", ""],
        ["d1", "no", "", 0, "correction"],
        ["typo", "yes", "", "", ""],
        ["new", "yes", "", "", "queue"],
        ["late", "no", 0.5, 3, "audit"],
        ["late", "yes", "", "", ""],
    ]
    items = items_after(built, labels, judged).loc[["d0", "d1", "typo", "new", "late"]]
    assert list(items.gold) == ["no", "yes", "yes", "yes", "yes"]
    assert list(items.replaced_gold.fillna("")) == ["yes", "", "", "", "no"]
    assert list(items.label_origin) == ["gold", "gold", "gold", "queue", "audit"]
    assert items.review_factor["late"] == 1


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["d0", "yes", 1, 1, "reveiw"], "row 2: `label_origin` is not"),
        (["d0", "yes", 2, 1, "review"], "row 2: a labelled item's `label_probability`"),
    ],
)
def test_a_label_that_cannot_be_placed_is_refused(tmp_path, row, message):
    assert message in refusal(tmp_path, JUDGED, gold_corrections=[HEADER, row])


def test_gold_that_a_reviewer_kept_is_no_longer_suspect(built):
    db = built(JUDGED, only="suspect_gold", gold_corrections=review(4, 5))
    assert db.rows("select item_id from suspect_gold order by all") == [
        (f"d{i}",) for i in range(4, 8)
    ]


def flattered():
    """Return 600 items on which a judge flags 100 of 130 failures and 70 good items, and corrections.

    These side with the judge on all of its errors, and against it on 2 flags and 3 passes.
    """
    kinds = {"caught": 100, "missed": 30, "alarm": 70, "clear": 400}
    kind = np.repeat(list(kinds), list(kinds.values()))
    words = np.array(["pass", "fail"])
    is_flagged, is_failure = np.isin(kind, ["caught", "alarm"]), np.isin(kind, ["caught", "missed"])
    judged = pd.DataFrame({"item": range(600), "judge": "j", "label": words[1 * is_flagged]})
    is_turned = judged.item.isin([0, 1, 597, 598, 599])
    corrected = judged.assign(gold=words[1 * (is_flagged ^ is_turned)])
    return judged.assign(gold=words[1 * is_failure]), corrected[["item", "gold"]]


@pytest.fixture(scope="module")
def corrected(built):
    judged, corrections = flattered()
    return built(judged, gold_corrections=corrections, catch="fail", n_resamples=100)


def test_figures_before_and_after_corrections_and_under_both(corrected):
    rates = (
        "select basis, n_different, accuracy, catch_rate, false_alarm_rate from gold_sensitivity"
    )
    assert corrected.rows(f"{rates} where is_recommended order by basis") == [
        pytest.approx(("current", 0, 595 / 600, 168 / 171, 2 / 429)),
        pytest.approx(("first labels", 105, 500 / 600, 100 / 130, 70 / 470)),
        pytest.approx(("strict", 105, 495 / 600, 98 / 131, 72 / 469)),
    ]
    low = corrected.value(
        "select accuracy_low from gold_sensitivity where is_recommended and basis = 'strict'"
    )
    assert low == pytest.approx(stats.binomtest(495, 600).proportion_ci(method="wilson").low)
    said = " ".join(run("findings", corrected.path).output.split())
    assert "99.2% of the time with the changes, and 83% without" in said


def test_corrections_win_no_certificate(corrected):
    assert not corrected.value("select is_certified from accept_policy")
    verdicts = corrected.frame(
        f"from {corrected.internal('candidate_verdicts')} where policy = 'best_judge' and is_refitted"
    )
    assert (verdicts.is_correct.sum(), verdicts.is_to_catch.sum(), verdicts.is_in_doubt.sum()) == (
        495,
        203,
        105,
    )


def test_an_item_in_doubt_counts_only_as_a_miss():
    every, is_flagged = np.ones(4, bool), np.array([True, True, False, False])
    flags = Flags(np.arange(4), every, is_flagged, is_in_doubt=np.arange(4) > 0)
    is_accepted = np.array([True, True, True, False])
    stopped = flags.stopped(is_accepted)
    assert (flags.counts(is_accepted), stopped.n_items, stopped.n_correct) == ((2, 1), 2, 1)


@pytest.mark.parametrize(
    ("option", "too_much", "fair"),
    [
        ("--min-accuracy", 0.9, 0.75),
        ("--min-kappa", 0.8, 0.4),
        ("--min-catch-rate", 0.9, 0.6),
        ("--max-false-alarm-rate", 0.05, 0.25),
    ],
)
def test_corrections_clear_no_floor(corrected, option, too_much, fair):
    refused = run("check", corrected.path, option, too_much)
    assert refused.exit_code == 1
    assert "count only against it" in " ".join(refused.output.split())
    assert run("check", corrected.path, option, fair).exit_code == 0


@pytest.mark.slow
def test_corrections_hide_no_loss_from_the_gate_and_make_none(built, corrected):
    judged, _ = flattered()
    perfect = built(judged.assign(label=judged.gold), catch="fail", n_resamples=100)
    worse = run("check", corrected.path, "--against", perfect.path, "--max-lost", 600)
    assert worse.exit_code == 1
    assert "is worse at catching" in " ".join(worse.output.split())
    same = built(judged, catch="fail", n_resamples=100)
    assert run("check", corrected.path, "--against", same.path).exit_code == 0


@pytest.mark.slow
def test_corrected_scores_clear_no_floor(built):
    rng = np.random.default_rng(0)
    score, gold = rng.integers(3, 11, 200), rng.integers(0, 6, 200)
    gold += score // 3
    judged = pd.DataFrame({"item": range(200), "judge": "j", "label": score, "gold": gold})
    keys = {"range": [0, 10], "system": "model", "n_resamples": 100}
    corrections = judged[["item"]].assign(gold=score - judged.item % 2)
    db = built(judged.assign(model="a"), gold_corrections=corrections, **keys)
    low = db.value(
        "select old_gold_pearson_low from score_agreement where decider = 'j' and slice = 'all'"
    )
    assert low == pytest.approx(stats.pearsonr(score, gold).confidence_interval().low, abs=0.03)
    low = db.value("select old_gold_score_low from system_scores where slice = 'all'")
    assert low == pytest.approx(stats.ttest_1samp(gold, 0).confidence_interval().low, abs=0.05)
    for floor in (["--min-correlation", 0.8], ["--min-score", 5]):
        assert "count only against it" in " ".join(run("check", db.path, *floor).output.split())
    assert run("check", db.path, "--against", db.path).exit_code == 0
