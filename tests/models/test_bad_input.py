import re

import pytest

from helpers import refusal
from jurybox.errors import InputError
from jurybox.study.criteria import read_plan

HEADER = "item,judge,label,gold,group,prompt\n"


def test_every_bad_setting_is_named_at_once(tmp_path):
    message = refusal(
        tmp_path,
        "item,group,judge,label,gold,prompt,won\n"
        "a/b,c,x,low,low,p,900\n"
        'a,b/c,y,low,low,p,"₩1,200"\n'
        "d,e,x,low,high,p,900\n",
        item=["item", "group"],
        ordered=True,
        weight="prompt",
        factors="prompt",
        baselines={"prompt": "q"},
        cost="won",
    )
    for expected in [
        "row 3: the comma could mark decimals or thousands",
        "List the labels in order under `scale`",
        "rows 2, 3, 4: the weight is blank or not a number",
        "(prompt: q)",
        "get the same id",
    ]:
        assert expected in message


def test_every_bad_row_is_named_at_once(tmp_path):
    message = refusal(
        tmp_path,
        HEADER + "a,x,1,1,g,p\na,x,2,1,g,p\n\nb,x,1,1,g,p\nb,y,1,2,h,p\nc,x,1,9,g,p\n"
        " ,x,1,1,g,p\nd,,1,1,g,p\nd,Jury,1,1,g,p\nd,x,1,1,g,\ne,x,1,1,,p\nf,x,1,1, ,p\n",
        cluster="group",
        factors=["prompt"],
        scale=[1, 2],
        prices={"x": "free", "typo": 1},
    )
    assert re.search(r"(?s)not one number.*x: free.*not in the data.*typo", message)
    for expected in [
        "judgments.csv, rows 2, 3: one item, judge and condition has two different labels",
        "rows 5, 6: one item has two golds (b: 1; b: 2)",
        "rows 5, 6: one item has two clusters",
        "row 7: the gold is not on the scale (c: 9)",
        "row 8: the item is blank",
        "row 9: the judge is blank",
        "row 10: a judge is called `jury`",
        "row 11: a factor's level is blank",
        "rows 12, 13: the cluster is blank",
    ]:
        assert expected in message


@pytest.mark.parametrize(
    ("rows", "keys", "expected"),
    [
        ("", {}, "there are no judgments"),
        (
            "a,x,1,1,g,p\n",
            {"gold": "golds"},
            "no column `golds`, which the study's `gold` names. Did",
        ),
        (
            "a,x,1,1,g,p\nb,x,1,1,g,p,extra\n",
            {},
            "line 3: the row has 7 cells but the header has 6",
        ),
        ('a,x,1,1,g,"p\nb,x,1,1,g,p\n', {}, "line 2: a quote is unclosed"),
    ],
)
def test_refusals_name_the_cause(tmp_path, rows, keys, expected):
    assert expected in refusal(tmp_path, HEADER + rows, **keys)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("judgements: a.csv", "unknown key `judgements`. Did you mean `judgments`?"),
        ("judgments: a.csv\nlabel: b", "the key `item` is missing"),
        ("judgments: a.csv\nitem: a", "name the column of answers"),
        ("judgments: a.csv\nitem: a\nlabel: b\npower: 80", "`power` cannot be '80'"),
        ("item: a\nitem: b", "line 2: the key `item` appears twice"),
        ("item: [a\nlabel: b", "line 2"),
        ("just words", "`key: value` lines"),
    ],
)
def test_study_file_errors(tmp_path, text, expected):
    (tmp_path / "study.yml").write_text(text)
    with pytest.raises(InputError) as error:
        read_plan(tmp_path / "study.yml")
    assert expected in str(error.value)


def test_study_values_stay_as_typed(tmp_path):
    path = tmp_path / "study.yml"
    path.write_text("judgments: a.csv\nitem: no\nlabel: b\nscale: [yes, no, 1.10, 010]")
    assert read_plan(path).item == ["no"]
    assert read_plan(path).scale == ["yes", "no", "1.10", "010"]


@pytest.mark.parametrize(("n_differing", "rules"), [(0, [("correct_never_varies",)]), (1, [])])
def test_gold_given_as_correct_gets_a_warning(built, n_differing, rules):
    rows = [(i, j, (i + j * (i < n_differing)) % 2) for i in range(30) for j in range(2)]
    db = built([("item", "judge", "ok"), *rows], "data_issues", correct="ok", label=None, gold=None)
    assert db.rows("select rule from data_issues") == rules


def test_gold_cannot_sit_on_the_jury(tmp_path):
    keys = {"judge": None, "label": None, "judge_columns": ["x", "Gold"]}
    assert "lists the `gold` column" in refusal(tmp_path, "item,x,gold\na,1,1\n", **keys)
