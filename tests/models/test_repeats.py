"""A judge that is asked again: its stability, its curve, and the vote of its calls."""

import itertools
import runpy

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import jurybox
from helpers import build_file, run, shared
from jurybox.mistakes.answers import load_answers
from jurybox.results.file import ResultsFile
from jurybox.simulated import examples

ONCE = "steady"


def calls():
    """The example's judge, with runs that text would sort wrongly, and a weak one asked once."""
    judgments, items, _ = examples.repeats()
    rows = judgments.merge(items).rename(columns={"answer": "label"})
    rows["run"] = rows.run.map({1: "", 2: "r8", 3: "r9", 4: "r10", 5: "r11"})
    first = rows[rows.run == ""]
    is_wrong = np.random.default_rng(0).random(len(first)) < 0.35
    once = first.assign(
        judge=ONCE,
        label=first.gold.mask(is_wrong, first.gold.map({"pass": "fail", "fail": "pass"})),
    )
    return pd.concat([rows, once], ignore_index=True)


def by_item(rows):
    return rows[rows.judge != ONCE].groupby(["item", "gold"]).label.agg(list).items()


@pytest.fixture(scope="module")
def asked_again(built):
    rows = calls().sample(frac=1, random_state=0)
    return built(rows, repeat="run", prices={"sim-large": 2, ONCE: 1}, n_resamples=200)


def test_flips_and_failures_are_told_apart(asked_again):
    flips, n_failed, n_mended = [], 0, 0
    for _, answers in by_item(calls()):
        flips.append(np.mean([a != b for a, b in itertools.combinations(filter(None, answers), 2)]))
        after = [b for a, b in itertools.pairwise(answers) if not a]
        n_failed, n_mended = n_failed + len(after), n_mended + sum(map(bool, after))
    row = asked_again.row("from judge_stability where judge = 'sim-large'")
    assert (row.n_items, row.n_flipping) == (400, np.count_nonzero(flips))
    assert row.flip_rate == pytest.approx(np.mean(flips))
    assert row.failure_rate == pytest.approx(
        sum(not each for _, answers in by_item(calls()) for each in answers) / 2000
    )
    assert row.retry_success_rate == pytest.approx(n_mended / n_failed)
    assert asked_again.value("select max(flip_rate) from unstable_items") == pytest.approx(
        max(flips)
    )
    once = asked_again.row(f"from judge_stability where judge = '{ONCE}'")
    assert (once.n_items, once.note) == (0, "It was asked about each item once.")


def test_the_curve_averages_over_every_pick_of_calls(asked_again):
    def credit(picked, gold):
        lead = sum(1 if answer == gold else -1 for answer in picked if answer)
        return (1 + np.sign(lead)) / 2 * any(picked)

    expected = [
        np.mean(
            [
                credit(picked, gold)
                for (_, gold), own in by_item(calls())
                for picked in itertools.combinations(own, n)
            ]
        )
        for n in range(1, 6)
    ]
    curve = asked_again.frame("from repeat_curve")
    assert list(curve.accuracy) == pytest.approx(expected)
    assert list(curve.cost_per_item) == [2, 4, 6, 8, 10]


def test_elsewhere_a_judge_is_one_call(asked_again):
    first = calls().query("run == '' and judge != @ONCE")
    row = asked_again.row("from judge_accuracy where judge = 'sim-large' and slice = 'all'")
    assert (row.n_items, row.n_correct) == (400, (first.label == first.gold).sum())
    assert asked_again.value("select max(n_votes) from jury_verdicts") == 2
    assert asked_again.rows("select n_judgments, n_judges from run_info") == [(2400, 2)]


def test_a_vote_of_calls_is_an_option_at_its_cost(asked_again):
    chosen = asked_again.row("from recommendation")
    assert (chosen.policy, chosen.members) == ("repeated_judge", "sim-large")
    assert (chosen.calls_per_item, chosen.cost_per_item, chosen.is_certified) == (5, 10, True)
    printed = run("findings", asked_again.path).stdout
    assert "Use a vote of 5 calls of sim-large" in printed
    assert "Does it give the same answer twice? Two calls of sim-large differ on 24%" in printed
    assert "calls agree" in printed


def test_route_and_the_policy_file_ask_until_they_have_every_call(asked_again, tmp_path):
    given = {
        "sure": ["pass"] * 5,
        "early": ["pass"] * 4,
        "close": ["fail", "pass"] * 2 + ["fail", "pass"],
    }
    rows = [
        (item, "sim-large", n, each) for item, own in given.items() for n, each in enumerate(own, 7)
    ]
    batch = pd.DataFrame(rows, columns=["item", "judge", "run", "label"])
    with jurybox.open(asked_again.path) as results:
        routes = results.route(batch, strict=False).set_index("item_id").fillna("")
        results.policy(tmp_path / "policy.py")
        results.report(tmp_path / "report.html")
        with pytest.raises(jurybox.InputError, match="run"):
            results.route(batch.drop(columns="run"))
    assert "What more calls give" in (tmp_path / "report.html").read_text()
    decide = runpy.run_path(str(tmp_path / "policy.py"))["decide"]
    with pytest.raises(TypeError, match="takes 5 calls"):
        decide({"sim-large": "pass"})
    expected = {
        "sure": ("pass", "accept", ""),
        "early": ("pass", "review", "sim-large"),
        "close": ("fail", "review", ""),
    }
    for item, own in given.items():
        assert tuple(routes.loc[item, ["verdict", "route", "next_judge"]]) == expected[item]
        decision = decide({"sim-large": own})
        assert (decision.verdict, decision.route, decision.next_judge or "") == expected[item]


@pytest.mark.slow
def test_a_judge_that_never_wavers_is_asked_once(built):
    rows = calls().query("judge != @ONCE")
    rows["label"] = rows.groupby("item").label.transform("first")
    results = built(rows, repeat="run", only="recommendation judge_stability")
    assert results.value("select calls_per_item from recommendation") == 1
    assert (
        results.value("select n_repeats from policy_members where policy = 'repeated_judge'") == 3
    )
    assert results.value("select flip_rate from judge_stability") == 0


@pytest.mark.slow
def test_scores_in_a_column_for_each_run(tmp_path):
    rng = np.random.default_rng(0)
    gold = rng.uniform(3, 7, 400).round(2)
    scores = (gold[:, None] + rng.normal(0, 1.5, (400, 3))).clip(0, 10).round(2)
    table = pd.DataFrame(scores, columns=[f"gpt_run{n}" for n in (1, 2, 3)])
    table.assign(item=[f"q{n}" for n in range(400)], gold=gold).to_csv(
        tmp_path / "a.csv", index=False
    )
    assert run("init", tmp_path / "a.csv", "--out", tmp_path / "study.yml").exit_code == 0
    with (tmp_path / "study.yml").open("a") as file:
        file.write("pass_at: 5\n")
    results = build_file(tmp_path / "study.yml", tmp_path / "out.duckdb")
    row = results.row("from judge_stability")
    assert (row.judge, row.score_sd) == (
        "gpt",
        pytest.approx(np.sqrt(scores.var(axis=1, ddof=1).mean())),
    )
    last = results.row("from repeat_curve where n_calls = 3")
    assert last.pearson == pytest.approx(stats.pearsonr(scores.mean(axis=1), gold).statistic)
    assert last.mean_absolute_error == pytest.approx(abs(scores.mean(axis=1) - gold).mean())
    chosen = results.row("from recommendation")
    assert (chosen.policy, chosen.calls_per_item) == ("repeated_judge", 3)
    assert chosen.pearson == pytest.approx(last.pearson, abs=0.02)
    assert "Use the mean of 3 calls of gpt" in run("findings", results.path).stdout
    batch = pd.DataFrame({"item": "x", "gpt_run1": [2], "gpt_run2": 9, "gpt_run3": 9})
    with jurybox.open(results.path) as opened:
        opened.report(tmp_path / "report.html")
        assert list(opened.route(batch, strict=False).verdict) == ["pass"]
        assert list(opened.route(batch.iloc[:, :3], strict=False).next_judge) == ["gpt"]


@pytest.mark.slow
def test_a_call_on_a_pair_takes_in_both_orders(built):
    said = {
        ("a", 1): "AB",
        ("a", 2): "AB",
        ("b", 1): "AB",
        ("b", 2): "AA",
        ("c", 1): "BA",
        ("c", 2): "AB",
    }
    rows = [("item", "run", "order", "label", "gold", "judge")] + [
        (item, run, order, label, "A", "j")
        for (item, run), own in said.items()
        for order, label in enumerate(own)
    ]
    results = built(
        rows,
        repeat="run",
        order="order",
        sides=["A", "B"],
        only="judge_stability unstable_items position_bias",
    )
    assert results.value("select flip_rate from judge_stability") == pytest.approx(2 / 3)
    assert results.rows("select answers from unstable_items") == [
        ("A, (one side in each order)",),
        ("B, A",),
    ]
    assert results.value("select flip_rate from position_bias") == 0


@pytest.mark.slow
def test_healthbench_from_its_raw_file(tmp_path):
    run("init", shared("healthbench_reruns/rubric_grid.csv"), "--out", tmp_path / "study.yml")
    results = build_file(tmp_path / "study.yml", tmp_path / "out.duckdb", "judge_stability")
    row = results.row("from judge_stability where n_items > 0")
    assert (row.n_items, row.calls_per_item, round(row.flip_rate, 4)) == (160, 6, 0.0517)


def test_a_log_of_retries_has_the_failure_rate_of_all_its_calls(built):
    first = pd.DataFrame({"item": range(200), "run": 1, "label": ["?"] * 10 + ["pass"] * 190})
    again = pd.DataFrame({"item": range(10), "run": 2, "label": ["?"] * 2 + ["pass"] * 8})
    rows = pd.concat([first, again]).assign(judge="ash")
    found = built(rows, gold=None, repeat="run", scale=["fail", "pass"], only="judge_stability")
    row = found.row("from judge_stability")
    assert (row.failure_rate, row.retry_success_rate) == pytest.approx((12 / 210, 0.8))


def test_the_two_orders_make_one_call_whatever_their_numbers(built):
    runs = pd.DataFrame({"run": range(4), "order": ["original", "swapped"] * 2, "label": "A"})
    rows = runs.merge(pd.DataFrame({"item": range(40), "judge": "ash"}), how="cross")
    keys = {"repeat": "run", "order": "order", "sides": ["A", "B"], "gold": None}
    row = built(rows, only="judge_stability", **keys).row("from judge_stability")
    assert (row.calls_per_item, row.flip_rate) == (2, 0)


@pytest.mark.slow
def test_the_mistakes_of_a_mean_are_those_of_all_its_calls(built, tmp_path):
    rng = np.random.default_rng(0)
    gold, noise = rng.uniform(3, 7, 200), rng.choice([-2.5, 2.5], 200)
    scores = gold[:, None] + noise[:, None] * [1, -1, 0]
    item, place = np.indices(scores.shape).reshape(2, -1)
    rows = pd.DataFrame({"item": item, "run": place, "label": scores.ravel(), "gold": gold[item]})
    found = built(rows.assign(judge="ash"), repeat="run", range=[0, 10], n_resamples=100)
    with ResultsFile(found.path) as results:
        load_answers(results, None, 0)
        n_off = results.column(
            "select count(*) filter (not is_right) from answers group by side order by side"
        )
    assert n_off == [0, 200]


@pytest.mark.slow
def test_flips_at_the_pass_mark_are_not_told_of_another_cut(built):
    rng = np.random.default_rng(0)
    is_bad = rng.random(1000) < 0.1
    scores = rng.normal(np.where(is_bad, 6.3, 8.6), 0.8)[:, None] + rng.normal(0, 0.6, (1000, 2))
    item, place = np.indices(scores.shape).reshape(2, -1)
    labels = {"label": scores.ravel().round().clip(1, 10), "gold": np.where(is_bad, 3, 9)[item]}
    rows = pd.DataFrame({"item": item, "run": place, "judge": "ash", **labels})
    found = built(rows, repeat="run", range=[1, 10], pass_at=6, n_resamples=100)
    spread = np.sqrt(rows.groupby("item").label.var().mean())
    assert f"moves by about {spread:.2g} from call" in run("findings", found.path, "--brief").stdout
