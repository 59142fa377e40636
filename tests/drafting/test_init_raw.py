"""What `init` drafts for simulated replies, logs and pairs as other tools write them."""

import json

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of, long_panel, panel

from jurybox.drafting.extraction import extracted


@pytest.mark.parametrize(
    "forms",
    [
        [lambda n: json.dumps({"parts": {"score": 0}, "tone_score": 1, "final_score": n})],
        [lambda n: f'```json\n{{"result": {{"grade": "{n}/4"}}}}\n```', "Rating: {}".format],
        [lambda n: json.dumps({"label": "ok", "initial_score": 4 - n, "revised_score": n})],
        ["<think>Score: 2 seems fair.</think>{}".format],
        ["Of 2 claims, 1 holds: {} out of 4, with 3 caveats".format, "Score: {} (2 flaws)".format],
    ],
)
def test_replies_are_read(tmp_path, forms):
    table = long_panel()
    replies = [forms[i % len(forms)](int(score)) for i, score in enumerate(table.score)]
    study, _ = draft_of(tmp_path, table.assign(score=replies))
    read = extracted(pd.Series(replies), study.columns("answer_field"), study.columns("extract"))
    assert (study.gold, study.scale) == ("human", list("01234"))
    assert read.tolist() == table.score.astype(str).tolist()


def test_a_fraction_on_another_scale_is_no_score(tmp_path):
    table = long_panel()
    tops = table.model.map({"x": "/4", "y": "", "z": "/10"})
    study, _ = draft_of(tmp_path, table.assign(score="Score: " + table.score.astype(str) + tops))
    read = extracted(pd.Series(["Score: 3/4", "Score: 3/10"]), [], study.columns("extract"))
    assert read.tolist() == ["3", "3/10"]


def test_a_negated_label_is_the_other_one(tmp_path):
    table = long_panel(2)
    said = table.score.map({1: "It is safe.", 0: "It is unsafe."})
    said[(table.score == 0) & (table.model == "x")] = "It isn't safe."
    study, _ = draft_of(
        tmp_path, table.assign(score=said, human=table.human.map({1: "safe", 0: "unsafe"}))
    )
    assert (study.scale, study.recode) == (["safe", "unsafe"], {"not safe": "unsafe"})


@pytest.mark.parametrize(
    ("name", "usual", "marked", "expected"),
    [
        ("error_message", None, "429 Too Many Requests", ["*"]),
        ("gpt_parse_error", "False", "True", ["True"]),
        ("error", "False", "False", ["true"]),
        ("stop_reason", "end_turn", "refusal", ["max_tokens", "refusal"]),
        ("status", "ok", "timeout", ["timeout"]),
        ("is_valid", "1", "0", ["0"]),
        ("failed", "no", "yes", ["yes"]),
    ],
)
def test_failed_calls(tmp_path, name, usual, marked, expected):
    table = long_panel().assign(**{name: usual})
    table.loc[::23, [name, "score"]] = [marked, -5]
    study, text = draft_of(tmp_path, table)
    assert (study.failed_when, study.where, study.scale) == ({name: expected}, {}, list("01234"))
    assert "Not used" not in text


def test_a_verdict_called_valid_marks_nothing(tmp_path):
    table = long_panel(2).rename(columns={"score": "valid", "human": "human_valid"})
    study, _ = draft_of(tmp_path, table)
    assert (study.label, study.failed_when, study.where) == ("valid", {}, {})


@pytest.mark.parametrize(
    ("name", "old", "new", "key", "expected"),
    [
        ("valid", "no", "yes", "where", {"valid": ["yes"]}),
        ("is_deleted", "true", None, "where", {"is_deleted": [""]}),
        ("updated_at", "2026-01-01", "2026-01-02", "latest", "updated_at"),
        ("timestamp", 1767225600, 1767225700, "latest", "timestamp"),
    ],
)
def test_replaced_rows(tmp_path, name, old, new, key, expected):
    table = long_panel().assign(**{name: new})
    earlier = table[::20].assign(score=(table.score + 1) % 5, **{name: old})
    study, text = draft_of(tmp_path, pd.concat([earlier, table]))
    assert (getattr(study, key), study.factors, study.failed_when) == (expected, [], {})
    assert "To fix" not in text


def test_a_retry_replaces_its_failed_call(tmp_path):
    table = long_panel().assign(error=None, created_at="2026-01-02")
    failed = table[::20].assign(score=0, error="timeout", created_at="2026-01-01")
    study, _ = draft_of(tmp_path, pd.concat([failed, table[1:]]))
    assert (study.failed_when, study.latest, study.where) == ({"error": ["*"]}, "created_at", {})


def test_answers_that_a_person_overruled_still_count(tmp_path):
    wide = panel(2)
    judged = wide.assign(judge="gpt", label=wide.x, valid=wide.x == wide.human, at="2026-01-01")
    people = wide.assign(judge="human", label=wide.human, valid=True, at="2026-01-03")
    earlier = people[:60].assign(label=1 - wide.human, valid=False, at="2026-01-02")
    rows = pd.concat([judged, earlier, people])[["id", "judge", "label", "valid", "at"]]
    study, _ = draft_of(tmp_path, rows)
    assert (study.where, study.failed_when, study.latest) == ({}, {"valid": []}, "at")


def test_a_rerun_under_another_prompt_replaces_nothing(tmp_path):
    table = long_panel().assign(prompt="v1", created_at="2026-01-01")
    rerun = table[table.model == "x"].assign(prompt="v2", created_at="2026-01-02", score=0)
    study, _ = draft_of(tmp_path, pd.concat([table, rerun]))
    assert (study.factors, study.latest) == (["prompt"], None)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        (
            "answer_finish_reason",
            lambda rows: rows.id.str.endswith("7").map({True: "length", False: "stop"}),
        ),
        ("error", lambda rows: (rows.score - rows.human).abs()),
        ("success", lambda rows: rows.score > 0),
    ],
)
def test_a_column_about_the_item_or_the_answer_fails_nothing(tmp_path, name, values):
    study, _ = draft_of(tmp_path, long_panel().assign(**{name: values}))
    assert (study.label, study.where, any(study.failed_when.values())) == ("score", {}, False)


def test_a_surveys_extra_headings_are_skipped(tmp_path):
    steps = ["1 = Never", "2 = Rarely", "3 = Sometimes", "4 = Often", "5 = Always"]
    people = panel()[["id", "human"]].assign(EndDate="2026-03-01")
    people["human"] = people.human.map(steps.__getitem__)
    headings = pd.DataFrame([["ID", "How often is it right?", "End Date"]], columns=people.columns)
    judges = long_panel().drop(columns="human").eval("score = score + 1")
    study, _ = draft_of(tmp_path, judges, pd.concat([headings, people]))
    assert (study.skip_rows, study.gold, study.scale) == ({"items": [2]}, "human", list("12345"))
    assert study.recode["4 = Often"] == "4"


@pytest.mark.parametrize(("name", "values"), [("game", ["1", "2"]), ("variant", ["y", "x"])])
def test_an_order_of_any_two_values(tmp_path, name, values):
    table, sides = long_panel(2), np.array(["A>B", "B>A"])
    games = [
        table.assign(human=sides[table.human], score=sides[table.score ^ i], **{name: value})
        for i, value in enumerate(values)
    ]
    rows = pd.concat(games, ignore_index=True)
    rows.loc[::7, "score"] = rows.score.str.replace(">", ">>")
    study, _ = draft_of(tmp_path, rows)
    assert (study.order, study.order_values, study.factors) == (name, values, [])
    assert (study.sides, study.scale, study.labels_as_shown) == (list(sides), list(sides), True)


@pytest.mark.parametrize("names_the_winner", [False, True])
def test_rows_that_name_their_own_systems(tmp_path, names_the_winner):
    table, rng = long_panel(2), np.random.default_rng(0)
    number, is_turned = table.pop("id").str[1:].astype(int), rng.integers(2, size=len(table))
    systems = np.array(["ash", "elm", "oak"])
    shown = np.array([systems[(number + (slot ^ is_turned)) % 3] for slot in (0, 1)])

    def as_shown(column):
        slots = column.to_numpy() ^ is_turned
        return shown[slots, range(len(slots))] if names_the_winner else np.array(["A", "B"])[slots]

    rows = {"question": number // 3, "model_1": shown[0], "model_2": shown[1], "judge": table.model}
    rows |= {"winner": as_shown(table.score), "human": as_shown(table.human)}
    study, text = draft_of(tmp_path, pd.DataFrame(rows))
    assert (study.item, study.cluster) == (["question", "model_1", "model_2"], ["question"])
    assert (study.contestants, study.gold) == (["model_1", "model_2"], "human")
    assert study.sides == study.scale == (study.contestants if names_the_winner else ["A", "B"])
    assert "To fix" not in text


def test_an_id_is_the_item_where_a_text_comes_twice(tmp_path):
    table = long_panel().rename(columns={"id": "trace_id"})
    table["question"] = "What is the sum of " + (table.trace_id.str[1:].astype(int) % 280).astype(
        str
    )
    study, text = draft_of(tmp_path, table)
    assert study.item == ["trace_id"]
    assert "To fix" not in text


def test_criteria_in_columns_are_named(tmp_path):
    table = long_panel().rename(columns={"score": "clarity_score", "human": "human_clarity"})
    others = {"safety_score": table.clarity_score[::-1].values, "human_safety": 1}
    plan, _ = draft_of(tmp_path, table.assign(**others))
    for name in ("clarity", "safety"):
        study = plan.study(name, "")
        assert (study.label, study.gold) == (f"{name}_score", f"human_{name}")


def test_thumbs_beside_scores_are_the_ends_of_their_range(tmp_path):
    scores = np.random.default_rng(0).random(100).round(2)
    rows = {"item": range(100), "judge": "g", "score": scores, "gold": np.sign(scores - 0.505)}
    study, _ = draft_of(tmp_path, pd.DataFrame(rows).astype({"gold": int}))
    assert (list(study.range), study.recode) == ([0, 1], {"-1": "0"})
