import krippendorff
import numpy as np
import pandas as pd
import pytest
from benchmarks.shapes import replaceable
from scipy import stats
from statsmodels.stats.multitest import multipletests

from conftest import run
from jurybox.simulated.examples import raters

JUDGMENTS, ITEMS, KEYS = raters()
PEOPLE = ITEMS.set_index("item")[KEYS["gold"]]
COMPARED = "select decider, agreement, winning_rate, advantage from human_parity"


@pytest.fixture(scope="module")
def db(built):
    return built(JUDGMENTS, items=ITEMS, **KEYS)


def test_gold_is_the_median_and_a_tie_has_none(db):
    low, high = (PEOPLE.quantile(0.5, axis=1, interpolation=side) for side in ("lower", "higher"))
    np.testing.assert_array_equal(db.frame("from items").gold_score, low.where(low == high))
    summary = db.row("from rater_summary")
    assert summary.n_tied == (low < high).sum() > 0
    assert summary.alpha == pytest.approx(
        krippendorff.alpha(PEOPLE.T, level_of_measurement="ordinal")
    )
    fully = db.value("select n_items from jury_accuracy where slice_value = 'fully'")
    assert fully == ((PEOPLE.nunique(axis=1) == 1) & (PEOPLE.count(axis=1) > 1)).sum()


def test_parity_equals_the_papers_test(db):
    for judge, answers in JUDGMENTS.set_index("item").groupby("judge").answer:
        p_values, advantages, agreements = [], [], []
        for rater in PEOPLE:
            rated = PEOPLE[PEOPLE[rater].notna() & (PEOPLE.count(axis=1) > 1)]
            others, given = rated.drop(columns=rater), (answers[rated.index], rated[rater])
            its, theirs = (others.sub(each, axis=0).pow(2).mean(axis=1) for each in given)
            lead = 1 * (theirs <= its) - (its <= theirs)
            p_values.append(stats.ttest_1samp(lead, 0.1, alternative="less").pvalue)
            advantages.append(np.mean(its <= theirs))
            its, theirs = (
                others.eq(each, axis=0).sum(axis=1) / others.count(axis=1) for each in given
            )
            agreements += list(its)
            assert db.value(
                f"select agreement from rater_agreement where rater = '{rater}'"
            ) == pytest.approx(theirs.mean())
        expected = (
            np.mean(agreements),
            multipletests(p_values, method="fdr_by")[0].mean(),
            np.mean(advantages),
        )
        assert db.rows(f"{COMPARED} where decider = '{judge}'")[0][1:] == pytest.approx(expected)
    assert dict(
        db.rows("select decider, is_replaceable from human_parity where decider <> 'jury'")
    ) == {
        "sim-large": True,
        "sim-medium": False,
        "sim-small": False,
    }


def test_the_findings_answer_the_question(db, tmp_path):
    assert "Is it as good as a person? Yes: sim-large" in run("findings", db.path).stdout
    assert run("report", db.path, "--out", tmp_path / "page.html").exit_code == 0


def test_raters_as_rows_give_the_same(db, built):
    rows = PEOPLE.stack().dropna().rename_axis(["item", "judge"]).rename("answer").reset_index()
    both = pd.concat([JUDGMENTS.assign(kind="model", prompt="p"), rows.assign(kind=" Human")])
    keys = KEYS | {"gold": None, "raters": {"kind": "human"}, "factors": "prompt"}
    assert built(both, only="human_parity", **keys).rows(COMPARED) == db.rows(COMPARED)


def test_a_clearly_worse_judge_is_not_called_replaceable():
    assert replaceable(20, 6, 0.7, n_runs=300)["replaceable"] <= 0.05
    assert replaceable(300, 1, 0.85, n_runs=20)["replaceable"] > 0.8
