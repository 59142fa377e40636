"""How labels are read: the inferred scale, raw text, and the doubts that come first."""

import json

import pandas as pd
import pytest

import jurybox
from helpers import run, votes
from jurybox.study.reading import parse_study
from jurybox.study.scale import infer_from_cells


def numbers(start, end):
    return [str(number) for number in range(start, end + 1)]


@pytest.mark.parametrize(
    ("answers", "golds", "labels", "is_ordered", "recode"),
    [
        (numbers(1, 5) * 5, numbers(3, 5), numbers(1, 5), True, {}),
        (numbers(1, 5) * 40 + ["0", "6", "42"], numbers(1, 5), numbers(1, 5), True, {}),
        (numbers(0, 100), ["20", "55", "90"], numbers(0, 100), True, {}),
        (
            ["3", "20", "70000"] * 9 + ["21"],
            ["3", "20", "70000"],
            ["3", "20", "21", "70000"],
            False,
            {},
        ),
        (["0", "50", "100"], ["0", "50", "100"], ["0", "50", "100"], True, {}),
        (["0", "1"], ["0", "1", "-1"], ["0", "1"], False, {"-1": ""}),
        (["-1", "0", "1"], ["-1", "0", "1"], ["-1", "0", "1"], True, {}),
        (["1", "2", "3", "NA"], [], ["1", "2", "3"], True, {"NA": ""}),
        (["+", "-"], ["+", "-"], ["+", "-"], False, {}),
        (
            ["TRUE", "false"],
            ["yes", "no", "-"],
            ["no", "yes"],
            False,
            {"TRUE": "yes", "false": "no", "-": ""},
        ),
        (["b; a", "a"], ["a; b", "a"], ["a", "a; b"], False, {"b; a": "a; b"}),
        (["[2, 1]"], ["[1, 2]", "[2, 1]"], ["[1, 2]", "[2, 1]"], False, {}),
        (["good"] * 20 + ["poor", "error"] * 5, ["good"], ["good", "poor"], False, {}),
        (
            ["Low", "Very_High"],
            ["Medium", "High", "Low"],
            ["Low", "Medium", "High", "Very_High"],
            True,
            {},
        ),
        (["partly right", "right", "wrong"], [], ["wrong", "partly right", "right"], True, {}),
        (["yes", "no"] * 50 + ["maybe"], ["yes", "no"], ["no", "yes"], False, {}),
        (
            ["1", "Good"],
            ["Poor (1)", "Good (2)"],
            ["1", "2"],
            False,
            {"Poor (1)": "1", "Good (2)": "2", "Good": "2"},
        ),
        (
            ["tax", "law"],
            ["1 - tax", "2 - law"],
            ["law", "tax"],
            False,
            {"1 - tax": "tax", "2 - law": "law"},
        ),
        (["A", "B", "tie"], ["A", "B", "Both bad"], ["A", "B", "tie"], False, {"Both bad": "tie"}),
        (["both", "neither"], ["both", "neither"], ["both", "neither"], False, {}),
        (
            ["a", "b"],
            ["a", "b", "Skipped", "not sure"],
            ["a", "b"],
            False,
            {"Skipped": "", "not sure": ""},
        ),
        (["run", "skip"], ["run", "skip"], ["run", "skip"], False, {}),
        (["not met", "met"], ["met", "not met"], ["met", "not met"], False, {}),
        (
            ["not ok", "ok", "(failed: cut off)"] * 9,
            ["ok", "off"],
            ["off", "ok"],
            False,
            {"not ok": "off"},
        ),
        (["gu\u0308ltig", "leer"], ["gültig", "leer"], ["gültig", "leer"], False, {}),
    ],
)
def test_the_inferred_scale(answers, golds, labels, is_ordered, recode):
    scale = infer_from_cells(answers, golds, is_pairs=False)
    assert (scale.labels, scale.is_ordered, scale.recode) == (labels, is_ordered, recode)


def test_the_scale_takes_golds_spelling():
    scale = infer_from_cells(["GOOD"] * 9 + ["poor"] * 6, ["Good"], is_pairs=False)
    assert scale.labels == ["Good", "poor"]


@pytest.mark.slow
def test_guesses_are_applied_and_come_first(built):
    rows = [
        (i, "a", label, gold, 1 + 10 * (i % 10))
        for i, (label, gold) in enumerate([(1, 3), (2, 3), (3, 3), (4, 4), (5, 5), (4, -1)] * 5)
    ]
    db = built([("item", "judge", "label", "gold", "sure"), *rows], confidence="sure")
    assert db.rows("select n_items, n_correct, n_failed from judge_scorecard") == [(25, 15, 0)]
    assert db.value("select min(confidence) from judgment_details") == 0.01
    assert db.rows("select rule from data_issues where is_doubt") == [
        ("guessed_scale",),
        ("label_not_in_gold",),
        ("missing_mark",),
    ]
    assert json.loads(run("findings", db.path, "--json").stdout)["findings"][0]["key"] == "doubts"
    printed = run("findings", db.path).stdout
    assert printed.index("scale is a guess") < printed.index("lways answering")


@pytest.mark.slow
def test_with_every_answer_failed_nothing_is_recommended(built):
    db = built(
        votes({i: ["Score: 1", "Score: 2"] for i in range(12)}),
        only="policy_leaderboard data_issues",
    )
    assert db.value("select count(*) filter (is_recommended) from policy_leaderboard") == 0
    assert "`extract`" in db.value("select message from data_issues where rule = 'all_failed'")


@pytest.mark.slow
def test_extract_takes_the_last_match_in_a_study_and_a_wide_batch(built):
    texts = ["It's not [[2]].\nRating: [[{}]]", "{}"]
    rows = pd.DataFrame({"item": range(120), "gold": [1, 10] * 60})
    rows = rows.assign(
        good=[texts[i // 2 % 2].format(g) for i, g in enumerate(rows.gold)], poor="a" * 5000
    )
    keys = {"judge": None, "label": None, "judge_columns": ["good", "poor"]}
    db = built(rows, extract=r"(?:a+)*\[\[(\d+)]]", scale=[1, 10], **keys)
    assert db.rows("select judge, n_correct, n_failed from judge_scorecard") == [
        ("good", 120, 0),
        ("poor", 0, 120),
    ]
    assert "poor: 120 of 120" in db.value("select message from data_issues where is_doubt")
    with jurybox.open(db.path) as results:
        routed = results.route(
            pd.DataFrame({"item": ["x", "y"], "good": ["[[1]] or [[10]]", "unsure"]})
        )
    assert routed[["verdict", "route"]].fillna("").values.tolist() == [
        ["10", "accept"],
        ["", "review"],
    ]


@pytest.mark.parametrize(
    ("pattern", "expected"), [(r"\d+", "no group"), ("(a", "missing"), ("(?=a)(b)", "lookaround")]
)
def test_a_bad_pattern_is_refused(pattern, expected):
    with pytest.raises(jurybox.InputError, match=expected):
        parse_study(
            {"judgments": "a.csv", "item": "a", "label": "b", "extract": pattern}, "study.yml"
        )


@pytest.mark.parametrize(
    ("answers", "golds", "read_as"),
    [("0 1", "-1 1", "0"), ("-1 1", "0 1", "0"), ("0 1", "-1 0 1", ""), ("1 2 3", "-1 1", "")],
)
def test_minus_one_beside_one_alone_is_the_low_label(answers, golds, read_as):
    assert infer_from_cells(answers.split(), golds.split(), is_pairs=False).recode == {
        "-1": read_as
    }
