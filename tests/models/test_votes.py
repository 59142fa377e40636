import pandas as pd
import pytest

from helpers import side_by_side, verdicts_of, votes


def verdict_on(labels, **rules):
    """Decide one item on equal votes. None is a failed answer."""
    return verdicts_of(pd.DataFrame({"item": 1, "label": labels, "weight": 1}), **rules).iloc[0]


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


@pytest.mark.parametrize("labels", [[1, 1, 5, 5, 3], [3, 5, 1, 5, 1]])
def test_a_plurality_tie_does_not_depend_on_order(labels):
    found = verdict_on(labels, ordered=False)
    assert (found.status, pd.isna(found.verdict)) == ("tied", True)


def test_an_ordered_scale_takes_the_median_and_not_the_commonest():
    assert verdict_on([1, 1, 3, 4, 5]).verdict == 3
    assert verdict_on([1, 1, 3, 4, 5], ordered=False).verdict == 1


@pytest.mark.parametrize(("ties", "verdict"), [("lower", 2), ("higher", 3)])
def test_an_even_split_can_be_broken(ties, verdict):
    found = verdict_on([2, 2, 3, 3], ties=ties)
    assert (found.status, found.verdict, found.is_tie) == ("decided", verdict, True)


def test_failed_answers_do_not_count_toward_the_quorum():
    assert verdict_on([2, None, None], quorum=2).status == "no_quorum"
    assert verdict_on([2, 2, None], quorum=2).status == "decided"


@pytest.fixture(scope="module")
def graded(built):
    """Each case is a condition on the scale 1 to 5. Every vote weighs 1, but for those listed."""
    table = side_by_side(
        split=votes({"a": ["２", "2.0", "3.00E+00", "3,0"]}),
        failed=votes({"a": ["2", "2", "5", "n/a", "n/a"]}),
        weak=votes({"a": "1"}),
        tenths=votes({"a": "112"}),
        direction=votes({"a": "1345", "b": "2233"}, gold="3"),
    )
    rows = pd.DataFrame(table[1:], columns=table[0]).assign(w="1")
    rows.loc[rows.case == "weak", "w"] = ".08"
    rows.loc[rows.case == "tenths", "w"] = ["0.1", "0.2", "0.3"]
    keys = {"factors": "case", "weight": "w", "scale": [1, 2, 3, 4, 5]}
    return built(rows, only="jury_verdicts error_direction", **keys)


def test_an_even_split_on_an_ordered_scale(graded):
    query = "select status, verdict, n_votes from jury_verdicts where item_id = 'split a'"
    assert graded.rows(query) == [("tied", None, 4)]


def test_failed_answers_move_neither_the_median_nor_the_share(graded):
    row = graded.row("from jury_verdicts where item_id = 'failed a'")
    assert (row.verdict, row.share, row.support) == ("2", pytest.approx(2 / 3), 2 / 4)


def test_one_weak_vote_has_full_margin_and_share_but_little_support(graded):
    row = graded.row("from jury_verdicts where item_id = 'weak a'")
    assert (row.margin, row.share, row.support) == (1, 1, pytest.approx(0.074, abs=5e-4))


def test_weights_tie_exactly_where_doubles_would_not(graded):
    assert graded.value("select status from jury_verdicts where item_id = 'tenths a'") == "tied"
    rows = pd.DataFrame({"item": 1, "label": [1, 1, 2], "weight": ["0.1", "0.2", "0.3"]})
    assert list(verdicts_of(rows, ordered=False).status) == ["tied"]


def test_error_direction_by_hand(graded):
    row = graded.row("from error_direction where condition = 'case=direction'")
    assert (row.n_too_low, row.n_too_high) == (3, 2)
    assert (row.n_wrong_pairs, row.same_direction_rate) == (4, 0.5)


def test_a_failed_answer_is_wrong_and_not_a_low_grade(built):
    answers = {"a": ["4"], "b": ["4"], "c": ["n/a"], "d": ["3.5"], "e": ["4"], "f": ["4"]}
    db = built(votes(answers, gold="4"), only="judge_accuracy data_issues")
    judge = db.row("from judge_accuracy where slice = 'all'")
    assert (judge.accuracy, judge.n_failed) == (pytest.approx(2 / 3), 2)
    issue = db.row("from data_issues where n_rows > 0")
    assert (issue.rule, issue.n_rows) == ("off_scale_answer", 2)
    assert "judgments.csv, rows 4, 5: the answer is off the scale (3.5; n/a)" in issue.message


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
        "unmatched_labels": 1,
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
