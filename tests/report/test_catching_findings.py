import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import jurybox
from helpers import refusal, run, shared
from jurybox.simulated.examples import failures


def opening(database):
    with jurybox.open(database.path) as results:
        return {each["question"]: each["answer"] for each in results.summary()["summary"]}


def two_prompts():
    """Of 12 failures among 150 items, one prompt catches 10 with 8 false alarms, and one 8 with 6."""
    place = np.arange(150)
    flags = {"long": (place >= 2) & (place < 20), "short": (place >= 4) & (place < 18)}
    gold = np.where(place < 12, "fail", "pass")
    return pd.concat(
        pd.DataFrame(
            {"item": place, "prompt": name, "label": np.where(own, "fail", "pass"), "gold": gold}
        )
        for name, own in flags.items()
    ).assign(judge="recommended")


@pytest.fixture(scope="module")
def dozen(built):
    return built(two_prompts(), factors="prompt", n_resamples=100)


def test_the_tables_count_catches_and_false_alarms(dozen):
    query = "select n_caught, n_false_alarms, cost_per_100 from catch_rates where decider <> 'jury'"
    long, short = (10, 8, pytest.approx(31 / 1.5)), (8, 6, pytest.approx(52 / 1.5))
    assert dozen.rows(f"{query} order by is_held_out, condition") == [long, short, long]
    pair = dozen.row("from catch_comparisons where decider = 'jury'")
    assert (pair.catch_difference, pair.false_alarm_difference, pair.saving) == pytest.approx(
        (-2 / 12, -2 / 138, -21 / 1.5)
    )
    assert pair.conclusion == "undecided"


def test_a_judge_less_accurate_than_the_constant_is_usable_for_what_it_catches(built):
    rows = two_prompts().query("prompt == 'long'")
    rows.loc[20:30, "label"] = "fail"
    chosen = built(rows, only="recommendation").row("from recommendation")
    assert chosen.accuracy < chosen.constant_accuracy
    assert chosen.standing == "usable"


def test_the_first_screen_speaks_of_failures(dozen):
    answers = opening(dozen)
    # The pick of two close prompts counts its items half: scipy's exact interval for 5 of 6.
    assert answers["What does it catch?"] == (
        "It catches about 83% of failures (36 to 99.6) and flags 12% of items, 56% of them rightly."
    )
    assert "only 12 labelled failures" in answers["With which prompt?"]
    assert "That would take roughly" in answers["With which prompt?"]
    assert "too few labelled failures, 12," in answers["How much can we accept unseen?"]
    assert "How often is it right?" not in answers


def test_the_report_draws_the_catches_and_names_the_usual_terms_once(dozen, tmp_path):
    assert run("report", dozen.path, "--out", tmp_path / "page.html").exit_code == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Catches against false alarms" in page
    assert [page.count(word) for word in ("recall", "TPR", "TNR")] == [1, 1, 1]


def test_balanced_labels_have_nothing_to_catch(demo):
    assert demo.rows("from catch_rates") == demo.rows("from catch_comparisons") == []


@pytest.mark.slow
def test_a_certificate_promises_the_misses_and_not_the_constants_accuracy(built):
    judgments, items, keys = failures()
    answer = opening(built(judgments, items=items, **keys))["How much can we accept unseen?"]
    assert "at most 20% of failures slip through" in answer
    assert "right" not in answer


@pytest.mark.slow
def test_a_lone_judge_without_gold_gets_its_raw_rates(built):
    rows = two_prompts().query("prompt == 'long'").drop(columns="gold")
    answers = opening(built(rows, gold=None))
    assert "“pass” for 88% of items and “fail” for 12%" in answers["What does the judge say?"]
    assert "jurybox sample" in answers["What next?"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "labels", "n_issues"),
    [
        ({"pass_at": 3}, "1, 2", 0),
        ({"pass_at": 3, "catch": []}, None, 0),
        ({"miss_cost": 3}, None, 1),
    ],
)
def test_the_labels_below_the_pass_mark_are_caught_by_default(built, keys, labels, n_issues):
    grades = np.repeat([1, 2, 3, 4, 5], [5, 5, 30, 30, 30])
    rows = pd.DataFrame({"item": range(100), "judge": "a", "label": grades, "gold": grades})
    database = built(rows, only="catch_terms data_issues", **keys)
    assert database.value("select catch_labels from core.catch_terms") == labels
    assert len(database.rows("from data_issues where rule = 'nothing_to_catch'")) == n_issues


@pytest.mark.slow
@pytest.mark.parametrize(
    ("catch", "cause"), [("fial", "not on the scale (fial)"), (["Pass", "fail"], "every label")]
)
def test_a_catch_that_cannot_be_meant_is_refused(tmp_path, catch, cause):
    assert cause in " ".join(
        refusal(tmp_path, two_prompts(), factors="prompt", catch=catch).split()
    )


@pytest.mark.slow
def test_devai_matches_its_published_counts_and_scikit_learn(built):
    rows = pd.read_csv(shared("devai/requirements.csv"))
    keys = {"item": ["system", "task", "requirement"], "cluster": "task", "judge": None}
    keys |= {"label": "agent_as_a_judge", "gold": "human_as_a_judge", "catch": "False"}
    database = built(rows, only="catch_rates", **keys)
    found = database.row("from catch_rates where not is_held_out and decider <> 'jury'")
    assert (found.n_caught, found.n_to_catch, found.n_false_alarms) == (633, 697, 50)
    gold, flags = ~rows.human_as_a_judge, ~rows.agent_as_a_judge
    expected = metrics.precision_recall_fscore_support(gold, flags, average="binary")[:3]
    assert (found.precision, found.catch_rate, found.f1) == pytest.approx(expected)
    assert found.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(gold, flags))
