"""Reading the answer out of a reply. What each should read as is written by hand."""

import duckdb
import pandas as pd
import pytest

from jurybox.sql import macros
from studies import REPLIES

CUT_OFF, NO_FIELD = "(failed: cut off)", "(failed: no answer in its JSON)"


def answers_in(text, fields=(), patterns=()):
    query = f"select {macros().reply_answers('text', fields, patterns)} from (select ? as text)"
    return duckdb.execute(query, [text]).fetchall()[0][0]


@pytest.mark.parametrize(("text", "expected"), REPLIES.answers.items())
def test_a_reply_gives_its_answer(text, expected):
    answer = answers_in(text, [REPLIES.field], REPLIES.patterns)[-1]
    assert (None if answer in (CUT_OFF, NO_FIELD) else answer) == expected


@pytest.mark.parametrize(
    ("text", "fields", "patterns", "expected"),
    [
        ("<think>3?</think> 4", [], [], ["4"]),
        ("<think>3?", [], [], [CUT_OFF]),
        ("a < b", [], [], ["a < b"]),
        ("<think>3</think> 4 of them", [], [r"</think> (\d)"], ["4"]),
        ("<think>it will fail", [], ["(pass|fail)"], [CUT_OFF]),
        ('{"a": {"b": true}, "b": false}', ["a.b"], [], ["true"]),
        ('{"it\'s/~": ["x", "y"]}', ["it's/~"], [], ['["x","y"]']),
        ('```{"a": 1}``` or ```json\n{"a": 2}\n```', ["a"], [], ["1", "2"]),
        ("3, not 4. So 3", [], [r"(\d)"], ["3", "not 4", "3"]),
        ("It is incorrect", [], [".*(correct|incorrect)"], ["incorrect"]),
        ("Verdict: safe. It is not safe to say more.", [], [r"Verdict: (\w+)"], ["safe"]),
        ("Urteil: gu\u0308ltig", [], ["(gültig)"], ["gültig"]),
    ],
)
def test_other_readings(text, fields, patterns, expected):
    assert answers_in(text, fields, patterns) == expected


def test_two_answers_in_a_reply_are_counted_and_doubted_when_common(built):
    forms = {
        "steady": lambda i: "Score: 2 or Score: 1" if i == 0 else "Score: 1, yes, Score: 1.0",
        "dated": lambda i: "Score: 2024. Score: 1",
        "torn": lambda i: "Score: 2. No, Score: 1" if i < 4 else "Score: 2",
        "slow": lambda i: "<think>Score: 2" if i < 3 else "<think>Score: 2</think>Score: 1",
    }
    rows = [(i, judge, form(i), 1 + i % 2) for judge, form in forms.items() for i in range(200)]
    table = pd.DataFrame(rows, columns=["item", "judge", "label", "gold"])
    db = built(table, extract=r"Score: ([\d.]*\d)", only="stg_problems")
    problems = db.frame(f"from {db.internal('stg_problems')}").set_index("rule")
    assert problems[["n_rows", "is_doubt"]].T.to_dict("list") == {
        "ambiguous_reply": [1, False],
        "ambiguous_replies": [4, True],
        "failed_call": [3, False],
    }
    assert "3, torn: 2 and then 1" in problems.message["ambiguous_replies"]
