import krippendorff
import numpy as np
import pandas as pd
import pytest
from benchmarks.shapes import replaceable
from scipy import stats
from statsmodels.stats.multitest import multipletests

from helpers import run
from jurybox.simulated.examples import raters

JUDGMENTS, ITEMS, KEYS = raters()
PEOPLE = ITEMS.set_index("item")[KEYS["gold"]]
ANSWERS = JUDGMENTS.set_index("item").groupby("judge").answer
COMPARED = "select decider, agreement, winning_rate, advantage from human_parity"


@pytest.fixture(scope="module")
def db(built):
    return built(JUDGMENTS, items=ITEMS, **KEYS)


def test_gold_is_the_median_and_a_tie_goes_to_one_rater(db):
    low, high = (PEOPLE.quantile(0.5, axis=1, interpolation=side) for side in ("lower", "higher"))
    gold = db.frame("from items").set_index(PEOPLE.index).gold_score
    np.testing.assert_array_equal(gold[low == high], low[low == high])
    assert PEOPLE.eq(gold, axis=0).any(axis=1)[low < high].all()
    lean = np.sign(gold - PEOPLE.median(axis=1))[low < high]
    assert stats.binomtest((lean > 0).sum(), (lean != 0).sum()).pvalue > 0.01
    summary = db.row("from rater_summary")
    assert summary.n_tied == (low < high).sum() > 0
    assert summary.alpha == pytest.approx(
        krippendorff.alpha(PEOPLE.T, level_of_measurement="ordinal")
    )
    fully = db.value("select n_items from jury_accuracy where slice_value = 'fully'")
    assert fully == ((PEOPLE.nunique(axis=1) == 1) & (PEOPLE.count(axis=1) > 1)).sum()


def papers_test(answers, margin=0.1, alpha=0.05):
    """Return a judge's agreement, winning rate and advantage, as in Calderon et al. (2025)."""
    p_values, advantages, agreements = [], [], []
    for rater in PEOPLE:
        own, others = left_out(rater)
        its, theirs = (
            others.sub(each, axis=0).pow(2).mean(axis=1) for each in (answers[own.index], own)
        )
        lead = 1 * (theirs <= its) - (its <= theirs)
        p_values.append(stats.ttest_1samp(lead, margin, alternative="less").pvalue)
        advantages.append(np.mean(its <= theirs))
        agreements += list(agreement(answers[own.index], others))
    winning_rate = multipletests(p_values, alpha, method="fdr_by")[0].mean()
    return np.mean(agreements), winning_rate, np.mean(advantages)


def left_out(rater):
    rated = PEOPLE[PEOPLE[rater].notna() & (PEOPLE.count(axis=1) > 1)]
    return rated[rater], rated.drop(columns=rater)


def agreement(answers, others):
    return others.eq(answers, axis=0).sum(axis=1) / others.count(axis=1)


def test_parity_equals_the_papers_test(db):
    for judge, answers in ANSWERS:
        (found,) = db.rows(f"{COMPARED} where decider = '{judge}'")
        assert found[1:] == pytest.approx(papers_test(answers))
    assert dict(db.rows("select rater, agreement from rater_agreement")) == pytest.approx(
        {rater: agreement(*left_out(rater)).mean() for rater in PEOPLE}
    )
    assert dict(
        db.rows("select decider, is_replaceable from human_parity where decider like 'sim-%'")
    ) == {
        "sim-large": True,
        "sim-medium": False,
        "sim-small": False,
    }


def test_the_recommendation_is_tested_on_its_held_out_verdicts(db):
    verdicts = db.frame("from recommended_verdicts")
    assert len(verdicts) == len(PEOPLE) == db.value("select n_items from recommendation")
    answers = verdicts.set_index("item_id").verdict.astype(float).reindex(PEOPLE.index)
    (found,) = db.rows(f"{COMPARED} where is_recommended")
    assert found == ("recommended", *map(pytest.approx, papers_test(answers)))


def test_the_findings_answer_the_question(db, tmp_path):
    printed = run("findings", db.path).stdout
    jury = "a vote of all 3 judges (sim-large, sim-medium and sim-small)"
    assert f"Is it as good as a person? Yes: {jury} could stand in for 4 of the 4" in printed
    # It is right on only about half of the items, but so are the people.
    assert f"What should we use? Use {jury}." in printed
    assert run("report", db.path, "--out", tmp_path / "page.html").exit_code == 0


@pytest.fixture(scope="module")
def lenient(built):
    """The same ratings as rows among the judgments, tested with a wider margin at a lower level."""
    rows = PEOPLE.stack().dropna().rename_axis(["item", "judge"]).rename("answer").reset_index()
    both = pd.concat([JUDGMENTS.assign(kind="model", prompt="p"), rows.assign(kind=" Human")])
    keys = KEYS | {"gold": None, "raters": {"kind": "human"}, "factors": "prompt"}
    return built(both, only="human_parity", rater_margin=0.2, confidence_level=0.7, **keys)


def test_raters_as_rows_give_the_same(db, lenient):
    query = "select decider, agreement, advantage from human_parity"
    assert lenient.rows(query) == db.rows(query)


def test_the_margin_and_the_level_decide_whom_a_judge_matches(lenient):
    def winning_rates(**options):
        return {judge: papers_test(answers, **options)[1] for judge, answers in ANSWERS}

    query = "select decider, winning_rate from human_parity where decider like 'sim-%'"
    expected = winning_rates(margin=0.2, alpha=0.3)
    assert dict(lenient.rows(query)) == pytest.approx(expected)
    assert winning_rates(margin=0.2) != expected != winning_rates(alpha=0.3)


def always_safe(built, only=None):
    rng = np.random.default_rng(0)
    is_unsafe = (rng.random((600, 1)) < 0.04) ^ (rng.random((600, 3)) < 0.01)
    people = pd.DataFrame(np.where(is_unsafe, "unsafe", "safe"), columns=["a", "b", "c"])
    rows = people.assign(item=range(600), judge="lazy", label="safe")
    return built(rows, gold=list(people), only=only)


def test_always_saying_safe_is_not_as_good_as_a_person(built):
    row = always_safe(built, only="human_parity").row("from human_parity where decider = 'lazy'")
    assert (row.winning_rate, row.is_replaceable) == (1, False)
    assert (row.constant_answer, row.constant_winning_rate) == ("safe", 1)


@pytest.mark.slow
def test_the_findings_do_not_call_a_constant_answer_as_good_as_a_person(built):
    printed = " ".join(run("findings", always_safe(built).path).stdout.split())
    assert "as good as a person? That cannot be told from these ratings" in printed
    assert "3 of" not in printed


def test_where_a_middling_score_passes_no_judge_does(built):
    """The raters' scores are mostly noise, so the middle is nearer to them than they are to each other."""
    rng = np.random.default_rng(0)
    people = pd.DataFrame(rng.uniform(0, 10, (200, 3)).round(1), columns=["a", "b", "c"])
    rows = people.assign(item=range(200), judge="timid", label=rng.uniform(4, 6, 200).round(2))
    db = built(rows, gold=list(people), range=[0, 10], only="human_parity")
    row = db.row("from human_parity where decider = 'timid'")
    assert (row.winning_rate, row.is_replaceable) == (1, False)
    assert 4 < float(row.constant_answer) < 6


def test_a_clearly_worse_judge_is_not_called_replaceable():
    assert replaceable(20, 6, 0.7, n_runs=300)["replaceable"] <= 0.05
    assert replaceable(300, 1, 0.85, n_runs=20)["replaceable"] > 0.8


def test_accuracy_is_given_with_and_without_the_ties(db):
    low, high = (PEOPLE.quantile(0.5, axis=1, interpolation=side) for side in ("lower", "higher"))
    right = db.frame("from recommended_verdicts").is_correct.to_numpy()
    found = dict(db.rows("select basis, accuracy from gold_sensitivity where is_recommended"))
    assert found == pytest.approx(
        {"current": right.mean(), "without ties": right[low == high].mean()}
    )
