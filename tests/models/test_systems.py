"""Corrected scores through a whole build, on simulated studies whose truth is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import jurybox
from helpers import run
from jurybox.simulated.examples import systems
from jurybox.stats.systems import unequal_means

JUDGMENTS, ITEMS, KEYS = systems()
TRUTH = systems(share_labelled=1)[1]
# A fourth system has three labels, and no judge can read some of its items.
ITEMS.loc[(ITEMS.system == "sim-quick") & (ITEMS.prompt >= 500), "system"] = "=new"
ITEMS.loc[ITEMS[ITEMS.system == "=new"].dropna().index[3:], "gold"] = None
JUDGMENTS.loc[JUDGMENTS.item.isin(ITEMS.item[:30]), "answer"] = "timeout"
TRUTH["system"] = ITEMS.system
TRUE_RATES = (TRUTH.gold == "pass").groupby(TRUTH.system).mean()
OVERALL = "from system_scores where slice = 'all'"


@pytest.fixture(scope="module")
def db(built):
    return built(JUDGMENTS, items=ITEMS, scale=["fail", "pass"], **KEYS)


def test_counts_and_raw_figures_equal_pandas(db):
    judged = JUDGMENTS.answer.map({"pass": 1, "fail": 0}).groupby(JUDGMENTS.item).mean()
    # An item that no judge could grade has not passed.
    items = ITEMS.assign(
        judged=ITEMS.item.map(judged.fillna(0)), passes=ITEMS.gold.map({"pass": 1, "fail": 0})
    )
    found = db.frame("from system_scores")
    assert len(found) == 4 * 3
    for row in found.itertuples():
        own = items[
            (items.system == row.system) & ((row.slice == "all") | (items.topic == row.slice_value))
        ]
        expected = [len(own), own.passes.count(), own.judged.mean(), own.passes.mean()]
        assert [row.n_items, row.n_labelled, row.judged, row.gold_only] == pytest.approx(
            expected, nan_ok=True
        )


def test_corrected_scores_hold_the_truth_that_the_judges_miss(db):
    found = db.frame(OVERALL).set_index("system")
    scored = found.drop("=new")
    assert TRUE_RATES[scored.index].between(scored.score_low, scored.score_high).all()
    assert found.judged["sim-wordy"] > found.score_high["sim-wordy"]
    assert (
        scored.score_high - scored.score_low < scored.gold_only_high - scored.gold_only_low
    ).all()
    assert np.isnan(found.score["=new"])
    assert "at least 10 labels" in found.note["=new"]


def test_differences_and_ranks_follow_the_labels(db):
    pairs = db.frame("from system_comparisons").set_index(["system_a", "system_b"])
    row = pairs.loc["sim-careful", "sim-wordy"]
    assert (
        row.difference_low
        < TRUE_RATES["sim-wordy"] - TRUE_RATES["sim-careful"]
        < row.difference_high
    )
    assert (row.conclusion, row.judged_difference > 0) == ("worse", True)
    assert pairs.loc["=new"].difference.isna().all()
    assert pairs.p_adjusted.min() == pytest.approx(3 * pairs.p_value.min())
    assert db.rows("select system, rank_low, rank_high from system_ranks order by 1") == [
        ("sim-careful", 1, 1),
        ("sim-quick", 2, 3),
        ("sim-wordy", 2, 3),
    ]
    scored = db.frame(f"{OVERALL} and score is not null")
    jury = db.row("from system_judges where decider = 'jury'")
    assert jury.kendall == pytest.approx(stats.kendalltau(scored.judged, scored.score).statistic)
    assert (jury.n_settled, jury.n_reversed, jury.most_favoured) == (2, 1, "sim-wordy")


def test_a_cluster_is_never_split_between_folds(db):
    assert db.rows(
        "select count(distinct (cluster_key, fold)), count(distinct fold) from topics.system_items"
    ) == [(600, 6)]


def test_the_findings_warn_and_then_lead_with_the_systems(db, tmp_path):
    opening = run("findings", db.path).stdout.split("What should we use?")[0]
    assert "bias differs between systems" in opening
    assert "The pass rate of sim-careful is clearly the highest" in opening
    assert "wrongly put sim-wordy first. This leaves out =new" in opening
    run("report", db.path, "--out", tmp_path / "page.html")
    assert "The pass rate, raw and corrected" in (tmp_path / "page.html").read_text(
        encoding="utf-8"
    )


def test_a_sample_repeats_and_keeps_typed_labels(db, tmp_path):
    def drawn(*options):
        assert (
            run("sample", db.path, "--n", 200, "--out", tmp_path / "s.csv", *options).exit_code == 0
        )
        return pd.read_csv(tmp_path / "s.csv")

    first = drawn()
    assert first.equals(drawn())
    assert set(first.item_id) != set(drawn("--seed", 1).item_id)
    assert list(first) == [
        "item_id",
        "system",
        "topic",
        "gold",
        "label_probability",
        "label_round",
        "label_origin",
        "exact_id",
    ]
    assert first.item_id.nunique() == 200
    assert set(first.item_id) <= set(ITEMS.item[ITEMS.gold.isna()])
    # The system with the fewest labels gets the most, and its name is safe in a spreadsheet.
    assert first.system.mode()[0] == "'=new"
    assert (1 / first.label_probability).sum() == pytest.approx(ITEMS.gold.isna().sum(), rel=0.1)

    first.assign(gold="pass").to_csv(tmp_path / "s.csv", index=False)
    assert "may hold labels" in run("sample", db.path, "--n", 5, "--out", tmp_path / "s.csv").stderr
    assert run("sample", db.path, "--width", 5).exit_code == 2


def test_labels_for_a_width_go_back_in_and_reach_it(db, built, tmp_path):
    printed = run("sample", db.path, "--width", 0.1, "--out", tmp_path / "s.csv").stdout
    filled = pd.read_csv(tmp_path / "s.csv")
    assert f"at least {len(filled)} more labels" in printed
    filled["gold"] = filled.item_id.map(TRUTH.set_index("item").gold)
    # A later correction, under the study's own column names, overrides a drawn label.
    mended = pd.DataFrame(
        {"item": filled.item_id[:1], "gold": filled.gold[:1].map({"pass": "fail", "fail": "pass"})}
    )
    after = built(
        JUDGMENTS,
        items=ITEMS,
        scale=["fail", "pass"],
        gold_corrections={"round.csv": filled, "mended.csv": mended},
        only="system_scores study_items unlabelled_items",
        **KEYS,
    )
    found = after.frame(OVERALL).set_index("system")
    assert found.n_labelled.sum() == ITEMS.gold.count() + len(filled)
    assert TRUE_RATES.between(found.score_low, found.score_high).all()
    assert (found.score_high - found.score_low).drop("=new").max() < 0.11
    assert after.rows("select item_id, gold from items where is_gold_corrected") == [
        tuple(mended.iloc[0])
    ]
    assert after.rows("select distinct label_round from unlabelled_items") == [(2,)]


def test_given_and_estimated_weights_undo_a_lopsided_sample(built):
    rng = np.random.default_rng(1)
    system, truth = np.repeat(["stated", "unstated"], 2000), rng.uniform(2, 8, 4000)
    answer = truth + rng.normal(0, 1.5, 4000)
    chance = np.where(answer < 4, 0.4, 0.04)
    rows = pd.DataFrame(
        {
            "item": range(4000),
            "system": system,
            "answer": answer.clip(0, 10),
            "gold": np.where(rng.random(4000) < chance, truth, np.nan),
            "p": np.where(system == "stated", [f"{each:.0%}" for each in chance], "0.15"),
        }
    )
    keys = {
        "judge": None,
        "label": "answer",
        "system": "system",
        "label_probability": "p",
    }
    db = built(rows, range=[0, 10], pass_at=5, only="system_scores", **keys)
    found = db.frame(OVERALL).set_index(["system", "measure"])
    assert found.score_low["stated", "mean"] < 5 < found.score_high["stated", "mean"]
    assert found.score_low["stated", "pass_rate"] < 0.5 < found.score_high["stated", "pass_rate"]
    # The labels' plain mean is under 4, and the second system's stated chances are wrong.
    assert rows.gold.mean() < 4
    assert found.gold_only[:, "mean"].tolist() == pytest.approx([5, 5], abs=0.35)
    assert found.score_low["unstated", "mean"] < 5 < found.score_high["unstated", "mean"]


def test_a_win_rate_counts_a_change_of_mind_as_half_and_tied_raters_are_kept(built):
    # Each pair's answers as shown in the two orders, and its two raters.
    pairs = [
        ("A", "B", "A", "A"),
        ("A", "A", "A", "B"),
        ("tie", "tie", "B", "B"),
        ("B", "A", "", ""),
    ]
    rows = [
        (pair, "j", "new", order, answers[order], *answers[2:])
        for pair, answers in enumerate(pairs)
        for order in (0, 1)
    ]
    header = ("item", "judge", "model", "swapped", "label", "first", "second")
    keys = {"order": "swapped", "sides": ["A", "B"], "system": "model", "gold": ["first", "second"]}
    db = built([header, *rows], only="system_scores unlabelled_items", **keys)
    row = db.row(OVERALL)
    assert (row.measure, row.judged, row.n_labelled) == ("pass_rate", (1 + 0.5 + 0.5 + 0) / 4, 3)
    assert round(3 * row.gold_only, 6) in (1, 2)
    assert db.rows("select item_id from unlabelled_items") == [("3",)]


def test_a_label_without_its_chance_is_refused(tmp_path):
    rows = pd.DataFrame(
        {
            "item": [1, 2, 3],
            "answer": "pass",
            "gold": ["pass", "fail", None],
            "p": ["1.5", "0.5", "0"],
        }
    )
    with pytest.raises(
        jurybox.InputError, match=r"row \d+: a labelled item's `label_probability`.*\(1: 1.5\)"
    ):
        jurybox.build(
            rows,
            out=tmp_path / "x.duckdb",
            item="item",
            label="answer",
            gold="gold",
            label_probability="p",
        )


def test_unequal_means_equals_statsmodels():
    from statsmodels.stats.oneway import anova_oneway

    rng = np.random.default_rng(0)
    groups = [
        rng.normal(mean, spread, n) for mean, spread, n in ((0, 1, 12), (1, 3, 40), (0.5, 0.2, 25))
    ]
    sizes, means = np.array([len(g) for g in groups]), np.array([g.mean() for g in groups])
    found = unequal_means(sizes, means, sizes * np.array([g.var() for g in groups]))
    assert found == pytest.approx(anova_oneway(groups, use_var="bf").pvalue)
