import pytest

from conftest import votes

VERDICTS = "select item_id, status, verdict from jury_verdicts order by all"


def test_unordered_ties_failures_and_ids(built):
    db = built(
        votes(
            {
                "007": ["yes", "", "no"],
                "7": ["no", "", "yes"],
                "1.1": ["", "n/a"],
                "1.10": [" YES ", "yes", "no"],
            },
            gold="yes",
        ),
        scale=["yes", "no"],
        only="jury_verdicts",
    )
    assert db.rows(
        "select item_id, status, verdict, is_correct, n_votes, n_failed from jury_verdicts order by all"
    ) == [
        ("007", "tied", None, False, 2, 1),
        ("1.1", "no_quorum", None, False, 0, 2),
        ("1.10", "decided", "yes", True, 3, 0),
        ("7", "tied", None, False, 2, 1),
    ]


def test_a_plurality_tie_does_not_depend_on_order(built):
    db = built(
        votes({"a": "11553", "b": "35151"}), scale=[1, 3, 5], ordered=False, only="jury_verdicts"
    )
    assert db.rows(VERDICTS) == [("a", "tied", None), ("b", "tied", None)]


@pytest.mark.parametrize(
    ("ties", "status", "verdict"),
    [("abstain", "tied", None), ("lower", "decided", "2"), ("higher", "decided", "3")],
)
def test_an_even_split_on_an_ordered_scale(built, ties, status, verdict):
    db = built(
        votes({"a": ["２", "2.0", "3.00E+00", "3,0"]}),
        scale=[1, 2, 3],
        ties=ties,
        only="jury_verdicts",
    )
    assert db.rows(VERDICTS) == [("a", status, verdict)]


@pytest.mark.parametrize("failed", ["n/a", "3.5"])
def test_a_failed_answer_is_wrong_and_not_a_low_grade(built, failed):
    db = built(
        votes({"a": ["4"], "b": ["4"], "c": [failed]}, gold="4"),
        only="judge_accuracy jury_accuracy data_issues",
    )
    judge = db.row("from judge_accuracy where slice = 'all'")
    assert (judge.accuracy, judge.n_failed) == (pytest.approx(2 / 3), 1)
    issue = db.row("from data_issues where n_rows > 0")
    assert (issue.rule, issue.n_rows) == ("off_scale_answer", 1)
    assert f"judgments.csv, row 4: the answer is off the scale ({failed})" in issue.message


def test_failed_answers_move_neither_the_median_nor_the_share(built):
    db = built(
        votes({"a": ["2", "2", "5", "n/a", "n/a"]}), scale=[1, 2, 3, 4, 5], only="jury_verdicts"
    )
    assert db.rows("select verdict, share, support from jury_verdicts") == [
        ("2", pytest.approx(2 / 3), 2 / 4)
    ]


def test_one_weak_vote_has_full_margin_and_share_but_little_support(built):
    db = built("item,judge,label,gold,w\na,x,1,1,.08\n", weight="w", only="jury_verdicts")
    assert db.rows("select margin, share, support from jury_verdicts") == [
        (1, 1, pytest.approx(0.074, abs=5e-4))
    ]


def test_weights_tie_exactly_where_doubles_would_not(built):
    table = "item,judge,label,gold,w\na,x,p,p,0.1\na,y,p,p,0.2\na,z,q,p,0.3\n"
    db = built(table, weight="w", scale=["p", "q"], only="jury_verdicts")
    assert db.rows(VERDICTS) == [("a", "tied", None)]


def test_recode_corrections_repeats_and_an_items_file(built):
    db = built(
        "item,judge,label\na,X,5\na,x ,5\nb,X,1\nc,X,4\n",
        items="item,gold,difficulty\na,4,Odd\nb,5,odd\nc,,\nnever asked,1,odd\n",
        gold_corrections="item,gold\nb,2\n",
        recode={1: "fail", 2: "fail", 4: "pass", 5: "pass"},
        slices=["difficulty"],
        only="study_items judge_accuracy data_issues",
    )
    assert db.rows("select item_id, gold, difficulty_slice from items") == [
        ("a", "pass", "Odd"),
        ("b", "fail", "Odd"),
        ("c", None, "(blank)"),
    ]
    assert db.rows("select judge, n_items, n_correct from judge_accuracy where slice = 'all'") == [
        ("X", 2, 2)
    ]
    assert dict(db.rows("select rule, n_rows from data_issues")) == {
        "repeated_row": 1,
        "corrected_gold": 1,
        "unjudged_item": 1,
        "renamed_slice": 0,
    }


def test_paths_are_compared_verbatim(built):
    db = built(
        "item,label,gold\na,2024.1,2024.10\nb,2024.1,2024.1\nc,tax/2023,tax/2024\nd,,tax/2023\n",
        judge=None,
        label_separator="/",
        only="jury_accuracy",
    )
    row = db.row("from jury_accuracy where slice = 'all'")
    assert (row.n_items, row.jury_accuracy, row.parent_accuracy) == (4, 0.25, 0.5)
