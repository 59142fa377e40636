import numpy as np
import pandas as pd
import pytest
from benchmarks.shapes import score_coverage
from scipy import stats

import jurybox
from helpers import run
from jurybox.simulated.examples import scores

JUDGMENTS, ITEMS, KEYS = scores()
# Unrounded scores take Kendall's other route, and a few answers fail.
JUDGMENTS["answer"] = (
    0.999 * JUDGMENTS.answer + np.random.default_rng(0).random(len(JUDGMENTS)) / 200
).astype(object)
JUDGMENTS.loc[:2, "answer"] = ["11", "pass", None]
VALID = JUDGMENTS[3:].astype({"answer": float}).merge(ITEMS)
CHOSEN = "select policy, condition, slope, mean_x from topics.score_fits where split = 'fold 2' order by all"


@pytest.fixture(scope="module")
def db(built):
    return built(JUDGMENTS, items=ITEMS, pass_at=4, catch=[], **KEYS)


def test_the_recommended_scores_are_broken_down_as_scipy_would(db):
    held_out = db.frame(
        "select item_id as item, score from topics.recommended_scores join staging.stg_items using (item_key)"
    ).merge(ITEMS)
    found = db.frame("from recommended_agreement").set_index("slice_value")
    for criterion, own in held_out.groupby("criterion"):
        expected = stats.pearsonr(own.score, own.gold).statistic, (own.score - own.gold).mean()
        assert tuple(found.loc[criterion, ["pearson", "mean_error"]]) == pytest.approx(
            expected, abs=1e-5
        )
    overall = db.row("from recommended_agreement where slice = 'all'")
    board = db.row("from score_leaderboard where is_recommended")
    assert overall.pearson == pytest.approx(board.pearson, abs=1e-5)
    assert overall.mean_absolute_error == pytest.approx(board.mean_absolute_error, abs=1e-4)


def test_agreement_equals_scipy(db):
    jury = VALID.groupby(["rubric", "item", "criterion", "gold"], as_index=False).answer.mean()
    rows = pd.concat([VALID, jury.assign(judge="jury")])
    found = db.frame("from score_agreement")
    assert len(found) == 2 * 4 * 3
    for row in found.itertuples():
        own = rows[(rows.judge == row.decider) & (rows.rubric == int(row.condition[-1]))]
        own = own if row.slice == "all" else own[own.criterion == row.slice_value]
        tests = (stats.pearsonr, stats.spearmanr, stats.kendalltau)
        errors = own.answer - own.gold
        expected = [
            len(own),
            *(test(own.answer, own.gold).statistic for test in tests),
            errors.mean(),
            errors.abs().mean(),
        ]
        assert [
            row.n_items,
            row.pearson,
            row.spearman,
            row.kendall,
            row.mean_error,
            row.mean_absolute_error,
        ] == pytest.approx(expected)
    assert db.rows("select rule, n_rows from data_issues") == [
        ("blank_answer", 1),
        ("out_of_range_answer", 2),
    ]


def test_a_comparison_equals_numpy(db):
    wide = (
        VALID[VALID.judge == "sim-large"]
        .pivot(index=["item", "gold"], columns="rubric", values="answer")
        .dropna()
        .reset_index()
    )
    row = db.row("from score_comparisons where family = 'decider: sim-large'")
    assert row.difference == pytest.approx(
        wide[1].corr(wide.gold) - wide[0].corr(wide.gold), abs=1e-6
    )
    assert row.difference_low < row.difference < row.difference_high
    assert (row.conclusion == "better") == (row.p_adjusted < 0.05)


def test_a_harsh_and_narrow_judge_is_recommended_for_being_steady(db, tmp_path):
    printed = run("findings", db.path).stdout
    assert "Use sim-large with scores from" in printed
    assert "Harsh, scoring below gold on average: sim-large" in printed
    own = VALID.query("judge == 'sim-large' and rubric == 1")
    chosen = db.row("from score_leaderboard where is_recommended")
    assert [chosen.slope, chosen.intercept] == pytest.approx(
        np.polyfit(own.answer, own.gold, 1), abs=0.01
    )
    assert run("report", db.path, "--out", tmp_path / "page.html").exit_code == 0


def test_scrambling_a_fold_changes_nothing_that_it_scores(db, built):
    held = [item for item, fold in db.folds().items() if fold == 2]
    scrambled = JUDGMENTS.assign(
        answer=JUDGMENTS.answer.mask(JUDGMENTS.item.isin(held) & (JUDGMENTS.index > 2), 5)
    )
    other = built(scrambled, items=ITEMS, pass_at=4, catch=[], only="score_fits", **KEYS)
    assert other.rows(CHOSEN) == db.rows(CHOSEN)
    assert other.rows(CHOSEN.replace("fold 2", "all")) != db.rows(CHOSEN.replace("fold 2", "all"))


def test_the_pass_mark_gives_labels_and_routes(db):
    own = VALID.query("judge == 'sim-small' and rubric == 1")
    right = db.value(
        "select n_correct from judge_scorecard where judge = 'sim-small' and condition = 'rubric=1'"
    )
    assert right == ((own.answer >= 4) == (own.gold >= 4)).sum()
    # The harsh judge passes from the score that its line carries to the pass mark.
    harsh = VALID.query("judge == 'sim-large' and rubric == 1")
    slope, intercept = np.polyfit(harsh.answer, harsh.gold, 1)
    cut = (4 - intercept) / slope
    answers = [f"{cut + 0.05:.2f}", f"{cut - 0.05:.2f}", "12"]
    batch = pd.DataFrame({"item": ["a", "b", "c"], "answer": answers}).merge(
        JUDGMENTS[["judge", "rubric"]].drop_duplicates(), how="cross"
    )
    with jurybox.open(db.path) as results:
        assert list(results.route(batch).verdict.fillna("")) == ["pass", "fail", ""]


def test_an_ordered_scale_of_numbers_has_scores_too(demo):
    rows = demo.frame(
        "from judgment_details where condition = 'B rubric' and judge = 'sim-judge-1'"
    )
    found = demo.value(
        "select kendall from score_agreement where condition = 'B rubric' and decider = "
        "'sim-judge-1' and slice = 'all'"
    )
    assert found == pytest.approx(
        stats.kendalltau(rows.label.astype(int), rows.gold.astype(int)).statistic
    )


def test_the_intervals_cover():
    assert score_coverage(40, 3, 0.8, 1, n_runs=200).min() >= 0.91


@pytest.mark.slow
def test_a_prompt_is_scored_on_the_items_that_it_was_asked(built):
    rng, gold = np.random.default_rng(0), np.random.default_rng(1).uniform(3, 7, 600).round(2)
    every = pd.DataFrame({"item": range(600), "judge": "j", "gold": gold})
    old = every.assign(prompt="old", label=(gold + rng.uniform(-2, 2, 600)).round(2))
    new = every.assign(prompt="new", label=(gold + rng.uniform(-0.3, 0.3, 600)).round(2))[:330]
    db = built(pd.concat([old, new]), factors=["prompt"], range=[0, 10], only="recommendation")
    chosen = db.row("from recommendation")
    assert (chosen.condition, chosen.n_items) == ("prompt=new", 330)
    assert chosen.pearson == pytest.approx(stats.pearsonr(new.label, new.gold).statistic, abs=0.01)
