"""Each query in analyses/ against pandas, working from the seeds or from the verdicts."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportions_ztest

from jurybox.sql import project_folder

CONDITIONS = {
    (0, 0): "A baseline",
    (1, 0): "B rubric",
    (0, 1): "C anchor",
    (1, 1): "D rubric + anchor",
}


@pytest.fixture
def answer(demo, request):
    """The answer of the analysis that the test is named after."""
    name = request.node.name.removeprefix("test_")
    found = demo.frame((project_folder() / f"analyses/{name}.sql").read_text(encoding="utf-8"))
    assert not found.empty
    return found


@pytest.fixture(scope="module")
def rows():
    seeds = project_folder() / "seeds"
    rows = pd.read_csv(seeds / "judgments.csv").rename(
        columns={"model": "judge", "judgment": "label", "true_level": "gold"}
    )
    rows = rows.merge(pd.read_csv(seeds / "items.csv")[["item_id", "domain"]])
    conditions = [CONDITIONS[key] for key in zip(rows.rubric, rows.anchor_shown, strict=True)]
    return rows.assign(condition=conditions, right=rows.label == rows.gold)


def juries(rows):
    """Take each item's median. A vote that splits evenly has no verdict."""
    labels = rows.groupby(["condition", "item_id", "gold", "domain"]).label
    low, high = (labels.quantile(0.5, interpolation=side) for side in ("lower", "higher"))
    found = pd.DataFrame({"verdict": low.where(low == high), "n_labels": labels.nunique()})
    return found.reset_index().assign(right=lambda found: found.verdict == found.gold)


def outcomes(rows):
    """Return whether each item is right, with a column for each decider and condition."""
    both = pd.concat([rows, juries(rows).assign(judge="jury")])
    return both.pivot(index="item_id", columns=["judge", "condition"], values="right")


def test_every_analysis_has_a_test():
    tests = Path(__file__).read_text(encoding="utf-8")
    names = [path.stem for path in project_folder().glob("analyses/*.sql")]
    assert [name for name in names if f"def test_{name}(" not in tests] == []


def test_accuracy_across_conditions(answer, rows):
    expected = rows.groupby(["domain", "judge"]).right.agg(["size", "mean"])
    np.testing.assert_allclose(
        answer[answer.slice == "domain"][["n_answers", "accuracy"]], expected
    )


def test_how_many_more_items(answer, rows, demo):
    right = outcomes(rows)
    open_questions = demo.frame("from comparisons where conclusion = 'undecided'")
    found = answer.merge(open_questions)
    assert len(found) == len(answer) == (open_questions.n_items_needed > 900).sum()
    assert answer.n_more_items.is_monotonic_increasing
    for row in found.itertuples():
        a, b = right[row.decider_a, row.condition_a], right[row.decider_b, row.condition_b]
        assert row.difference == pytest.approx(b.mean() - a.mean())
        assert row.n_more_items == row.n_items_needed - 900


def test_unanimous_and_wrong(answer, rows):
    expected = juries(rows).query("n_labels == 1 and not right").groupby("item_id").verdict
    found = answer.set_index("item_id")
    assert found.n_conditions.to_dict() == expected.size().to_dict()
    assert {item: set(map(int, each)) for item, each in found.verdicts.items()} == {
        item: set(each) for item, each in expected
    }


def test_what_does_automation_lose(answer, demo):
    rule = demo.row("from accept_policy")
    assert (answer.n_accepted.sum(), answer.n_lost.sum()) == (
        rule.n_items,
        rule.n_items - rule.n_correct,
    )
    assert (answer.n_accepted * answer.accuracy_when_accepted).sum() == pytest.approx(
        rule.n_correct
    )
    np.testing.assert_allclose(answer.loss_rate, answer.n_lost / answer.n_gold)
    assert answer.loss_rate.is_monotonic_decreasing


def test_what_is_mistaken_for_what(answer, rows):
    verdicts = juries(rows)
    mistakes = verdicts[~verdicts.right].groupby(["condition", "gold", "verdict"]).size()
    expected = mistakes.groupby("condition", group_keys=False).nlargest(3)
    found = answer.astype({"gold": int, "verdict": int}).set_index(["condition", "gold", "verdict"])
    assert found.n_items.to_dict() == expected.to_dict()
    n_gold = verdicts.groupby(["condition", "gold"]).size()
    np.testing.assert_allclose(
        found.share_of_gold, found.n_items / n_gold[found.index.droplevel(2)].values
    )


def test_what_should_i_use(answer, rows, demo):
    chosen = demo.row("from policy_leaderboard where is_recommended")
    assert set(zip(answer.policy, answer.held_out_accuracy, strict=True)) == {
        (chosen.policy, chosen.accuracy)
    }
    assert set(answer.condition) == {juries(rows).groupby("condition").right.mean().idxmax()}
    assert answer.judge.is_unique
    assert len(answer) >= chosen.calls_per_item


def test_where_does_the_jury_hurt(answer, rows):
    by_jury, by_judge = (
        each.groupby(["condition", "gold"]).right.mean() for each in (juries(rows), rows)
    )
    gains = by_jury - by_judge
    found = answer[answer.slice == "gold"].astype({"slice_value": int})
    found = found.set_index(["condition", "slice_value"]).jury_gain
    np.testing.assert_allclose(found, gains[found.index])
    assert set(gains.index[gains < -0.06]) <= set(found.index) <= set(gains.index[gains < 0])
    assert answer.jury_gain.is_monotonic_increasing


def test_which_differences_are_real(answer, rows):
    right = outcomes(rows)
    for row in answer.itertuples():
        a, b = right[row.decider, row.condition_a], right[row.decider, row.condition_b]
        assert row.difference == pytest.approx(b.mean() - a.mean())
        assert row.p_unpaired == pytest.approx(proportions_ztest([a.sum(), b.sum()], [900, 900])[1])
    assert (answer.p_adjusted < 0.05).all()
    large = {
        (decider, a, b)
        for decider in right.columns.levels[0]
        for a, b in itertools.combinations(CONDITIONS.values(), 2)
        if abs(right[decider, a].mean() - right[decider, b].mean()) > 0.1
    }
    assert large
    assert large <= set(zip(answer.decider, answer.condition_a, answer.condition_b, strict=True))


def test_which_judge_adds_least(answer, rows):
    assert len(answer) == 4 * 7
    for row in answer.itertuples():
        own = rows[rows.condition == row.condition]
        without = juries(own[own.judge != row.judge]).right.mean()
        assert row.change_without_judge == pytest.approx(without - juries(own).right.mean())
        alike = own.pivot(index="item_id", columns="judge", values="right").corr()[row.judge]
        assert row.mean_error_correlation == pytest.approx(alike.drop(row.judge).mean())
