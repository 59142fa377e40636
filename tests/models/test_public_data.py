"""Reference figures that other people computed. Skipped where the data sets are absent."""

import pandas as pd
import pytest
from scipy import stats

import jurybox
from helpers import shared
from jurybox.study.reading import read_yaml

pytestmark = pytest.mark.slow


def test_llmbar_matches_the_published_counts(public):
    published = pd.read_csv(shared("llmbar/published.csv"))
    expected = {
        (
            f"metrics={row.metrics}, reference={row.reference}",
            row.judge,
            row.subset,
            row.n_items,
            row.n_correct,
        )
        for row in published.itertuples()
    }
    query = "select condition, judge, slice_value, n_items, n_correct from judge_accuracy where slice = 'subset'"
    assert len(expected) == 120
    assert set(public("llmbar").rows(query)) == expected


def test_hanna_reports_its_off_scale_answers(public):
    assert public("hanna").rows("select rule, n_rows from data_issues") == [
        ("off_scale_answer", 124)
    ]


def test_cruxeval_p_values_equal_binomtest(public):
    outcomes = pd.read_csv(shared("cruxeval/outcomes.csv"))
    wide = outcomes.assign(prompt="prompt=" + outcomes.prompt).pivot_table(
        "correct", "question", ["model", "prompt"]
    )
    comparisons = public("cruxeval").frame("from comparisons")
    assert len(comparisons) == 6 + 2 * 15
    for row in comparisons.itertuples():
        a, b = wide[row.decider_a, row.condition_a], wide[row.decider_b, row.condition_b]
        expected = stats.binomtest((b > a).sum(), (a != b).sum()).pvalue
        assert row.p_value == pytest.approx(expected, rel=1e-9, abs=0)


def test_llmbar_prompt_effect(public):
    row = public("llmbar").row(
        "from comparisons where family = 'decider: GPT-4' "
        "and condition_a = 'metrics=0, reference=0' and condition_b = 'metrics=1, reference=1'"
    )
    assert (row.difference, row.difference_low, row.difference_high) == pytest.approx(
        (0.027, 0.008, 0.047), abs=0.002
    )


def test_llmbar_needs_one_judge_and_no_jury(public):
    db = public("llmbar")
    assert db.rows("select policy, judge from policy_members where is_recommended") == [
        ("best_judge", "GPT-4")
    ]
    gaps = dict(db.rows("select policy, gap_to_best_judge from policy_leaderboard"))
    assert (gaps["best_panel"], gaps["weighted_vote"]) == pytest.approx((-0.07, 0), abs=0.02)
    diagnostics = db.frame("from jury_diagnostics")
    assert diagnostics.effective_judges.round(1).between(2.2, 2.6).all()
    assert diagnostics.tie_rate.round(2).between(0.14, 0.16).all()


def test_llmbar_cannot_certify_unanimity(public):
    db = public("llmbar")
    unanimous = db.frame("from confidence_buckets where score = 'share' and bucket_to = 1")
    assert (unanimous.accuracy_low < 0.9).all()
    policy = db.row("from accept_policy")
    assert policy.is_certified == (policy.accuracy_low >= 0.9)


def test_llmbar_from_a_dataframe_is_the_same(public, tmp_path):
    keys = read_yaml(shared("llmbar/study.yml"))
    judgments = pd.read_csv(shared(f"llmbar/{keys.pop('judgments')}"))
    with jurybox.build(judgments, out=tmp_path / "out.duckdb", **keys) as results:
        assert results["judge_accuracy"].equals(public("llmbar").frame("from judge_accuracy"))


def test_llmbar_pairs_match_the_published_counts(public):
    published = pd.read_csv(shared("llmbar_pairs/published.csv"))
    # The authors count two failed answers as the same winner.
    found = public("llmbar_pairs").rows(
        "select slice_value, judge, condition[8:], n_pairs, n_right_original, n_right_swapped, n_right_both, "
        "n_same_winner + n_both_failed from order_counts where slice = 'subset'"
    )
    assert len(published) == 50
    assert set(found) == set(published.itertuples(index=False))


def test_hanna_scores_match_the_reference_figures(public):
    row = public("hanna_scores").row(
        "from score_agreement where condition = 'eval_prompt=1' and decider = 'ChatGPT' and "
        "slice_value = 'Relevance'"
    )
    assert (row.pearson, row.spearman, row.kendall, row.mean_error) == pytest.approx(
        (0.4345, 0.3655, 0.2890, -0.7981), abs=5e-5
    )
