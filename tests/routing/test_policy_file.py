"""The file that `jurybox policy` writes, held against `route`."""

import json
import lzma
import random
import re
import runpy
import shutil
import subprocess
import sys
import types
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import jurybox
from helpers import run
from jurybox.errors import InputError
from jurybox.routing.batch import POLICY_TABLES
from jurybox.sql import macros
from studies import REPLIES

pytestmark = pytest.mark.filterwarnings("ignore:Do not rely", "ignore:This batch is unlike")
ROOT = Path(__file__).parents[2]
FIELDS = ["verdict", "route", "reason", "next_judge"]
CODE = "x'''\"\"\"\\\n{0}\\1 + __import__('sys').exit(3) #"
MEMBERS = ["İz", "ΟΔΟΣ", CODE, "é"]
NAMES = {"İz": " iZ", "ΟΔΟΣ": "οδοσ", "é": "E\u0301"}
SPELLINGS = {
    "1": ["1", "1.0", "1,0", "1E+00", "\uff11", " 1\u00a0", "one"],
    "3.5": ["3.5", "3.50", "3,5", "3,50"],
    "1000": ["1000", "1,000", "1e+3"],
    CODE: [CODE, CODE.upper()],
}
SCORES = {"fail": ["0", "4,9", "ONE", ".5e1"], "pass": ["5.5", "10", "+7.", "1e1"]}
FAILURES = [None, "", "n/a", "11", "NaN", "1_0", "pass", "1\x0b"]
POLICIES = ["constant", "best_judge", "panel", "weighted_vote", "calibrated_vote", "cascade"]
POLICIES += ["best_cut", "repeated_judge"]


def altered(base, path, keys, **tables):
    """Copy a results file, with other study keys and stored tables. `rule` holds just the changes."""
    shutil.copy(base.path, path)
    with duckdb.connect(path) as connection:
        study = json.loads(base.value("select study_json from run_info")) | keys
        connection.execute("update run_info set study_json = ?", [json.dumps(study)])
        for column, value in tables.pop("rule", {}).items():
            connection.execute(f"update stored_policy.stored_rule set {column} = ?", [value])
        for name, rows in tables.items():
            connection.execute(f"delete from stored_policy.stored_{name}")
            if rows:
                values = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
                cells = [cell for row in rows for cell in row]
                connection.execute(
                    f"insert into stored_policy.stored_{name} values {values}", cells
                )
    return path


def loaded(database):
    with jurybox.open(database) as results:
        results.policy(out := database.with_suffix(".py"))
    return types.SimpleNamespace(**runpy.run_path(str(out)))


def routed(database, rows):
    with jurybox.open(database) as results:
        routes = results.route(pd.DataFrame(rows), strict=False).set_index("item_id")[FIELDS]
    return routes.astype(object).where(routes.notna(), None).to_dict("index")


def random_policy(rng, policy, shape):
    """Return the study keys and stored tables of a made-up policy."""
    sizes = {"constant": 0, "best_judge": 1, "best_cut": 1, "repeated_judge": 1, "panel": 3}
    members, n_repeats = MEMBERS[: sizes.get(policy, 4)], 3 if policy == "repeated_judge" else 1
    is_learned = policy in ("calibrated_vote", "cascade")
    labels = list(SCORES if shape == "range" else SPELLINGS)
    places = range(1, len(labels) + 1)
    keys = {"item": ["item"], "judge": ["judge"], "label": "label", "factors": [], "scale": []}
    keys |= {"confidence": "confidence", "weight": rng.choice([None, "weight"]), "cluster": []}
    keys |= {"repeat": "run"} if n_repeats > 1 else {}
    scores = ["track_record"] * 3 + ["margin", "share", "support", "confidence"]
    rule = {
        "policy": policy,
        "members": members,
        "levels_text": "all" if members else None,
        "condition": "all" if members else None,
        "score": "probability" if is_learned else rng.choice(scores),
        "threshold": rng.choice([0.5, 0.6, 2 / 3, 0.75]),
        "is_certified": bool(members) and rng.random() < 0.8,
        "ties": rng.choice(["abstain", "lower", "higher"]),
        "quorum": rng.choice([1, 1, 2]),
        "needs_every_member": is_learned or rng.random() < 0.5,
        "is_ordered": shape != "pairs" and rng.random() < 0.5,
        "confidence_unit": rng.choice([1, 1, 100, None]),
        "is_learned": is_learned,
    }
    if shape == "pairs":
        keys |= {"order": "shown", "sides": labels[:2], "ordered": None}
        rule |= {"side_a": 1, "side_b": 2, "labels_as_shown": rng.random() < 0.7}
        rule |= {"needs_both_orders": rng.random() < 0.5}
    if shape == "range":
        rule |= {"range_low": 0, "range_high": 10, "pass_number": 5.5}
        keys |= {"extract": r"(?i)score:\s*(\S+)"}
    weights = [(None, None, 2, 0)] * (not members)
    if is_learned:
        weights = [(None, None, place, rng.uniform(-1, 0)) for place in places] + [
            (judge, answer, place, rng.uniform(-1, 0.5) + 1.5 * (answer == place))
            for judge in members
            for answer in places
            for place in places
        ]
    steps = [1, 2, 2, 3] if policy == "cascade" else [1] * 4
    shares = [0.1, 0.2, 0.3, 0.333333] if policy == "weighted_vote" else [1] * 4
    seats = zip(members, shares, [len(members)] * 4, steps, [n_repeats] * 4, strict=False)
    stops = [
        (step, place, rng.choice(["probability", "confidence"]), rng.choice([0.6, 0.7, 0.9]))
        for step in (1, 2)
        for place in places[:3]
    ]
    records = [(tenth, place, rng.random()) for tenth in range(10) for place in places[:3]]
    cuts = [(2, "confidence", 0.7, 1, 2), (3, "confidence", 0.7, 1, 3)]
    if shape == "range":
        cuts = rng.choice([[(2, "score", 7, 1, 2)], [(1, "score", 4.9, 1, 2)]])
    return keys, {
        "rule": rule,
        "judges": [*seats, ("idle", None, None, None, None)],
        "labels": list(zip(labels, places, strict=True)),
        "recodes": [("One", "1"), ("N/A", "")],
        "weights": weights,
        "stops": stops if policy == "cascade" else [],
        "cuts": cuts if policy == "best_cut" else [],
        "track_records": records,
        "confidences": rng.choice([[], [(0.1, 0.7, 0.4), (0.7, 2, 3.0)]]),
        "answers": [],
    }


def random_item(rng, members, shape):
    """Return rows of judge, order, label, confidence and weight."""
    spellings = SCORES if shape == "range" else SPELLINGS
    truth = rng.choice(list(spellings))
    judges = [judge for judge in members if rng.random() < 0.9] or ["idle"]
    judges += [
        judge for judge in ["idle", "who", "Whom", " ", *NAMES.values()] if rng.random() < 0.02
    ]
    for judge in dict.fromkeys(rng.choice([each, NAMES.get(each, each)]) for each in judges):
        orders = [["original", "swapped"]] * 20 + [["BA"], ["0"], ["ab", "?"], ["no", "0", "1"]]
        for order in rng.choice(orders) if shape == "pairs" else [None]:
            label = rng.choice(spellings[truth if rng.random() < 0.6 else rng.choice([*spellings])])
            label = rng.choice(FAILURES) if rng.random() < 0.04 else label
            if shape == "range" and label and rng.random() < 0.5:
                label = f"Score: 3 at first.\nFinal SCORE: {label}"
            confidence = rng.choice(["0.9", "70 %", "0,6", "1", "0.1234567895", None] * 9 + ["101"])
            weight = rng.choice(["1", "1", "0.1", "0.2", "0.3", "2,5", "0"] * 9 + [None, "-1"])
            yield judge, order, label, confidence, weight


def assert_agreement(base, path, policy, shape, seed):
    rng = random.Random(f"{policy} {shape} {seed}")
    keys, tables = random_policy(rng, policy, shape)
    members = tables["rule"]["members"]
    database = altered(base, path, keys, **tables)
    rows, decisions, decide = [], {}, loaded(database).decide
    names = ["judge", "shown", "label", "confidence", "weight"]
    for item in map(str, range(400)):
        answers = {}
        for judge, order, *answer in random_item(rng, members, shape):
            rows.append(dict(zip(names, [judge, order, *answer], strict=True), item=item, run=8))
            answers[judge] = (
                answers.get(judge, {}) | {order: tuple(answer)} if order else tuple(answer)
            )
        if "repeat" in keys:
            answers = {judge: [answer] for judge, answer in answers.items()}
        if "repeat" in keys and len(own := [j for j in answers if j in ("İz", " iZ")]) == 1:
            for call in range(9, 9 + rng.choice([1, 2, 2, 2, 3])):
                again = [each for each in random_item(rng, members, shape) if each[0] in members]
                if again:
                    rows += [
                        dict(zip(names, each, strict=True), item=item, run=call) for each in again
                    ]
                    by_order = {order: tuple(answer) for _, order, *answer in again}
                    answers[own[0]].append(by_order.get(None, by_order))
        decisions[item] = decide(answers)
    routes = routed(database, rows)
    assert routes.keys() == decisions.keys()
    for item, route in routes.items():
        assert decisions[item] == route, [row for row in rows if row["item"] == item]
    assert len({each.reason for each in decisions.values()}) >= (4 if members else 1)
    assert any(each.verdict for each in decisions.values())


@pytest.mark.parametrize("shape", ["labels", "pairs", "range"])
@pytest.mark.parametrize("policy", POLICIES)
def test_the_file_and_route_agree(lone, tmp_path, policy, shape):
    assert_agreement(lone, tmp_path / "a.duckdb", policy, shape, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("shape", ["labels", "pairs", "range"])
@pytest.mark.parametrize("policy", POLICIES[1:])
def test_they_agree_on_more_policies(lone, tmp_path, policy, shape, seed):
    assert_agreement(lone, tmp_path / "a.duckdb", policy, shape, seed)


def test_the_file_holds_every_table_that_route_reads():
    source = (ROOT / "python/jurybox/routing/policy_file.py").read_text()
    assert {f"stored_{name}" for name in re.findall(r'stored\("(\w+)"', source)} == {*POLICY_TABLES}


@pytest.mark.parametrize("number", [1, 2, 3])
def test_they_agree_on_earlier_formats(tmp_path, number):
    folder, database = ROOT / f"tests/results/formats/{number}", tmp_path / "old.duckdb"
    database.write_bytes(lzma.decompress((folder / "results.duckdb.xz").read_bytes()))
    policy = loaded(database)
    rows = pd.read_csv(folder / "judgments.csv").sample(frac=0.9, random_state=0)
    decisions = {
        str(item): policy.decide(dict(zip(own.judge, own.label, strict=True)))
        for item, own in rows.groupby("item")
    }
    assert decisions == routed(database, rows)
    assert {each.route for each in decisions.values()} == {"accept", "review"}


def cascade(lone, path, keys=None, **rule):
    """`small`'s no is final, and otherwise `large` decides."""
    rule = {"policy": "cascade", "members": ["small", "large"], "is_learned": True} | rule
    rule = {"score": "probability", "threshold": 0.8, "needs_every_member": True} | rule
    tables = {
        "judges": [("small", 1, 2, 1, 1), ("large", 1, 2, 2, 1)],
        "labels": [("no", 1), ("yes", 2)],
        "weights": [(None, None, place, 0) for place in (1, 2)]
        + [
            (judge, answer, place, weight * (answer == place))
            for judge, weight in [("small", 2), ("large", 5)]
            for answer in (1, 2)
            for place in (1, 2)
        ],
        "stops": [(1, 1, "probability", 0.8)],
        "answers": [],
    }
    if not rule["members"]:
        tables |= {"judges": [("small", None, None, None, None)], "weights": [(None, None, 2, 0)]}
    return altered(lone, path, {"judge": ["judge"]} | (keys or {}), rule=rule, **tables)


def test_the_manuals_loop_asks_only_the_judges_needed(lone, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "policy", loaded(cascade(lone, tmp_path / "a.duckdb")))
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/deploying.md").read_text(), re.S)
    exec(code, manual := {})
    for item, verdict, route in [
        ({"small": "No"}, "no", "accept"),
        ({"small": "yes", "large": "no"}, "no", "accept"),
        ({"small": None}, None, "review"),
    ]:
        decision = manual["grade"](item, lambda judge, item: item.pop(judge))
        assert (decision.verdict, decision["route"], item) == (verdict, route, {})


@pytest.mark.parametrize("is_wide", [False, True])
@pytest.mark.parametrize("is_constant", [False, True])
def test_route_runs_what_is_not_certified(lone, tmp_path, is_wide, is_constant):
    rule = {"is_certified": False, "score": None, "threshold": None}
    expected = [["no", "review", ""], ["yes", "review", "large"]]
    if is_constant:
        rule |= {"policy": "constant", "members": [], "condition": None, "levels_text": None}
        expected = [["yes", "review", ""]] * 2
    keys = {"judge_columns": ["small", "large"]} if is_wide else {}
    database = cascade(lone, tmp_path / "a.duckdb", keys, **rule)
    long = "item,judge,label,human\na,small,no,no\nb,small,yes,\n"
    (batch := tmp_path / "new.csv").write_text(
        "item,small,human\na,no,no\nb,yes,\n" if is_wide else long
    )
    if is_wide and is_constant:
        batch.write_text("item,human\na,no\nb,\n")
    result = run("route", database, batch, "--out", tmp_path / "routes.csv")
    assert result.exit_code == 0, result.output
    routes = pd.read_csv(tmp_path / "routes.csv", keep_default_na=False)
    assert routes[["verdict", "route", "next_judge"]].to_numpy().tolist() == expected
    assert "no rule is certified" in result.output


def test_the_command_keeps_an_edited_file(lone, tmp_path):
    out = tmp_path / "policy.py"
    assert [run("policy", lone.path, "--out", out).exit_code for _ in range(2)] == [0, 0]
    out.write_text(edited := out.read_text() + "# Mine.\n")
    assert run("policy", lone.path, "--out", out).exit_code == 2
    assert out.read_text() == edited


def test_it_needs_only_the_standard_library(lone, tmp_path):
    policy = loaded(cascade(lone, tmp_path / "a.duckdb"))
    code = "import a, json; print(json.dumps(a.decide({})))"
    printed = subprocess.check_output([sys.executable, "-SE", "-c", code], cwd=tmp_path)
    assert json.loads(printed)["next_judge"] == "small"
    with pytest.raises(TypeError, match="not a list"):
        policy.decide({"small": ["no", 0.9]})
    values = [4.0, 1e-7, True, float("nan"), 10]
    assert list(map(policy.clean_text, values)) == ["4", "0.0000001", "true", None, "10"]


@pytest.mark.parametrize(
    "pattern",
    [
        r"(?i)\b(a|ab|k)\b",
        r"(?m)^(\w+)$|\s(\d)",
        r"(?s)a(.*?)(?:b|$)",
        r"([[:alpha:]\pN]{2,3}?)[^]a]",
        r"(?U)(?P<x>[ab]+)\Q.\E?k{,2}|1{2}",
        r"^(?:(a)|(?i:B)|\x{e9}){1,}\.?",
        r"^(\d*)|a(?i)b|k\z",
    ],
)
def test_patterns_mean_what_they_do_in_re2(lone, tmp_path, pattern):
    policy = loaded(altered(lone, tmp_path / "a.duckdb", {"extract": pattern}))
    rng = random.Random(0)
    pieces = [*"aaabbABkK\u212aé1\u0663 \n\x0b.]", "k{,2}"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(3000)]
    assert list(map(policy.reply_answer, texts)) == read_in_sql(texts, [], [pattern]) != texts


def read_in_sql(texts, fields, patterns):
    answer = f"({macros().reply_answers('text', fields, patterns)})[-1]"
    query = (
        f"select if({macros().is_failure(answer)}, null, {answer}) from unnest($1) as texts (text)"
    )
    return [text for (text,) in duckdb.execute(query, [texts]).fetchall()]


def test_replies_are_read_as_route_reads_them(lone, tmp_path):
    keys = {"answer_field": REPLIES.field, "extract": REPLIES.patterns}
    policy = loaded(altered(lone, tmp_path / "a.duckdb", keys))
    assert {text: policy.reply_answer(text) for text in REPLIES.answers} == REPLIES.answers
    rng = random.Random(0)
    pieces = [*REPLIES.answers, *"{}\n ", "<think>", "</think>", "```", "not ", "in", "correct"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(3000)]
    expected = read_in_sql(texts, [REPLIES.field], REPLIES.patterns)
    assert list(map(policy.reply_answer, texts)) == expected


def test_no_answer_hangs_a_pattern(lone, tmp_path):
    policy = loaded(altered(lone, tmp_path / "a.duckdb", {"extract": r"((?:a+)+)b"}))
    assert policy.reply_answer("a" * 5000 + " ab") == "a"


@pytest.mark.parametrize("pattern", [r"(a*)+", r"(\C)"])
def test_a_pattern_that_cannot_be_matched_alike_is_refused(lone, tmp_path, pattern):
    with pytest.raises(InputError, match="cannot read the study's `extract`"):
        loaded(altered(lone, tmp_path / "a.duckdb", {"extract": pattern}))
    assert not (tmp_path / "a.py").exists()
