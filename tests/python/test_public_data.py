"""Reference figures that other people computed. Skipped where the data sets are absent."""

import pandas as pd

from conftest import shared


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
