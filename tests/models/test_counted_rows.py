"""Rows that do not count, and pairs in either position. Expected values are worked out by hand."""

import io

import duckdb
import pandas as pd
import pytest

import jurybox
from helpers import refusal, votes
from jurybox.routing.batch import row_keys
from jurybox.sql import macros
from jurybox.study.keys import Study

LOG = """item,judge,label,kind,valid,error,at
a,bot,no,llm,true,,2026-01-01
a,Bot,yes,llm,true,,2026-01-02T09:00:00+09:00
a,kim,no,human,true,,2026-01-03
a,kim,yes,human,TRUE,,"Jan 4, 2026"
b,bot,no,llm,true,rate limit,2026-01-01
b,kim,no,human,true,,2026-01-01
c,bot,no,llm,true,,2026-01-01
c,bot,yes,llm,false,,2026-01-09
c,kim,no,human,true,,
c,lee,yes,human,true,cancelled,2026-01-01
d,bot,yes,llm,true,,2026-01-01
d,kim,yes,human,true,,2026-01-01
z,kim,yes,human,true,,2026-01-01
"""
LOG_KEYS = {"gold": None, "raters": {"kind": "human"}, "latest": "at"}


def problems(db):
    query = f"select rule, n_rows from {db.internal('stg_problems')}"
    return dict(db.rows(query))


def test_where_failed_when_and_latest(built):
    db = built(
        LOG,
        items="item,split\na,dev\nb,dev\nc,test\nc,dev\nd,test\n",
        where={"valid": True, "split": ["dev"]},
        failed_when={"error": "*"},
        only="stg_judgments",
        **LOG_KEYS,
    )
    query = f"select item_id, is_correct, is_failed from {db.internal('stg_judgments')} order by 1"
    assert db.rows(query) == [("a", True, False), ("b", False, True), ("c", True, False)]
    expected = {"unwanted_row": 3, "earlier_row": 2, "failed_call": 1, "unmatched_labels": 1}
    assert problems(db).items() >= expected.items()
    assert "unused_mark" not in problems(db)


def test_a_wide_files_mark_fails_its_own_judge():
    study = Study(
        judgments="a",
        item="item",
        judge_columns=["gpt_score", "o3"],
        failed_when={"gpt_error": "*"},
    )
    rows = """(from (values ('gpt_score', '1', 'timeout'), ('o3', '2', 'timeout'), ('gpt_score', '3', null))
        as cells ("(judge)", "(label)", gpt_error))"""
    read = macros().read_rows(rows, ["(judge)", "(label)", "gpt_error"], row_keys(study))
    labels = duckdb.sql(f'select "(label)" from {read}').fetchall()
    assert labels == [("(failed: marked as failed)",), ("2",), ("3",)]


def test_what_a_study_overlooks_is_said(built):
    rows = pd.DataFrame(
        [
            (i, prompt, ["good", "meh", "odd"][i % 2 ^ (prompt == "b") if i < 48 else 2])
            for i in range(60)
            for prompt in "ab"
        ],
        columns=["item", "prompt", "label"],
    )
    rows = rows.assign(
        judge="bot",
        gold=rows.item.mod(2).map({0: "good", 1: "meh"}),
        text=rows.prompt.where(rows.item < 2, "same"),
        finish_reason=["length"] * 3 + ["stop"] * 117,
        success=rows.label != "meh",
    )
    db = built(rows, factors=["prompt"], show=["text"], only="stg_problems")
    assert problems(db) == {
        "unused_mark": 3,
        "conflicting_show": 2,
        **dict.fromkeys(["opposite_levels", "label_not_in_gold", "unordered_scale"], 0),
        "guessed_scale": 0,
    }


BATTLES = """q,left_model,right_model,judge,label,gold,left_text,right_text
1,oak,ash,x,left,left,by oak,by ash
1,Ash,oak,y,oak,right,by ash,by oak
1,ash,elm,x,left,ash,by ash,by elm
1,elm,ash,x,left,R,by elm,by ash
2,oak,elm,x,tie,right,by oak,by elm
"""
BATTLE_KEYS = {
    "item": "q",
    "contestants": ["left_model", "right_model"],
    "sides": ["left", "right"],
    "recode": {"R": "right"},
    "show": ["left_text", "right_text"],
}


def test_a_pair_in_either_position_is_one_item(built):
    db = built(BATTLES, only="study_items stg_judgments", **BATTLE_KEYS)
    assert db.rows("select item_id, gold, left_text, right_text from items order by 1") == [
        ("1/ash/elm", "left", "by ash", "by elm"),
        ("1/ash/oak", "right", "by ash", "by oak"),
        ("2/elm/oak", "left", "by elm", "by oak"),
    ]
    query = f"select item_id, judge, is_correct, n_calls from {db.internal('stg_judgments')}"
    assert sorted(db.rows(query)) == [
        ("1/ash/elm", "x", False, 2),
        ("1/ash/oak", "x", True, 1),
        ("1/ash/oak", "y", True, 1),
        ("2/elm/oak", "x", False, 1),
    ]
    assert "conflicting_show" not in problems(db)


@pytest.mark.slow
def test_a_batch_is_read_as_the_study_is(built):
    rows = pd.DataFrame({"item": range(400), "judge": "bot", "gold": ["A", "B"] * 200})
    games = [
        rows.assign(game=1, label=rows.gold),
        rows.assign(game=2, label=rows.gold[::-1].values),
    ]
    keys = {"order": "game", "order_values": [1, 2], "sides": ["A", "B"], "latest": "at"}
    keys |= {"where": {"valid": "yes"}, "failed_when": {"error": "*", "stop": "length"}}
    table = pd.concat(games).assign(valid="yes", error=None, stop="end", at="2026-01-01")
    db = built(table, n_resamples=100, **keys)
    batch = """item,judge,game,label,valid,stop,at
        again,bot,1,B,yes,end,31/01/2026
        again,bot,1,A,yes,end,01/02/2026
        again,bot,2,B,yes,end,01/02/2026
        cut,bot,1,A,yes,length,01/02/2026
        cut,bot,2,B,yes,length,01/02/2026
        gone,bot,1,A,no,end,01/02/2026
        third,bot,1,B,yes,end,01/02/2026
        third,bot,0,A,yes,end,01/02/2026"""
    batch = pd.read_csv(io.StringIO(batch))
    with jurybox.open(db.path) as results:
        routes = results.route(batch, strict=False).set_index("item_id")
        with pytest.raises(jurybox.InputError, match="`where` keeps no row"):
            results.route(batch.assign(valid="no"))
        with pytest.raises(jurybox.InputError, match="stop"):
            results.route(batch.drop(columns="stop"))
    assert routes[["verdict", "route"]].fillna("").T.to_dict("list") == {
        "again": ["A", "accept"],
        "cut": ["", "review"],
        "third": ["B", "review"],
    }


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"order_values": [1, 2]}, "two values of the `order` column"),
        ({"contestants": ["a"], "sides": ["A", "B"]}, "the two columns that name the systems"),
        ({"contestants": ["a", "b"]}, "list under `sides`"),
        ({"where": {"nowhere": 1}}, "nowhere"),
    ],
)
def test_keys_that_cannot_work_are_refused(tmp_path, keys, expected):
    assert expected in refusal(tmp_path, votes({"a": "12"}), **keys)
