"""A slip in a name or an id must not become another prompt, judge, system or item."""

import duckdb
import pytest

from helpers import refusal, run, write_table
from jurybox.sql import macros

HEADER = ["item", "judge", "prompt", "system", "label"]
SLIPS = [
    HEADER,
    *([f"q{i}", "claude", "plain", "base", "1"] for i in range(10)),
    ["7", "cluade", "plain.", "base_", "1"],
    ["7.0", "claude", "plain", "base", "1"],
    ["8", "claude", "plain", "base", "1"],
]
KEYS = {"factors": "prompt", "system": "system"}


@pytest.mark.parametrize(
    ("usual", "rare", "n_rare", "is_slip"),
    [
        ("plain", "plain.", 1, True),
        ("plain", "plain.", 100, True),
        ("gpt-4o", "GPT 4o", 40, True),
        ("few_shot", "few-shot\u200b", 40, True),
        ("심판", "심판。", 1, True),
        ("rubric", "rubirc", 2, True),
        ("claude-haiku", "claude-haku", 2, True),
        ("plain", "Plain", 1, False),
        ("strict", "struct", 100, False),
        ("judge-a", "judge-b", 1, False),
        ("gpt-4", "gpt-4o", 1, False),
        ("gpt-4.1", "gpt-41", 1, False),
        ("worker12", "worker13", 1, False),
        ("1", "-1", 1, False),
        ("5", ".5", 1, False),
        ("C", "C++", 1, False),
        ("C", "C#", 1, False),
        ("-", "?", 1, False),
    ],
)
def test_which_names_are_slips(usual, rare, n_rare, is_slip):
    names = "(from (values ('k', ?, 100), ('k', ?, ?)) as given (kind, name, n_rows))"
    pairs = duckdb.connect().execute(macros().lookalikes(names), [usual, rare, n_rare]).fetchall()
    assert pairs == [("k", rare, usual)] * is_slip


def test_slips_stop_a_build(tmp_path):
    items = [["item", "gold"], ["008", "1.1"], ["q0", "1.10"], ["q1", "1.1"]]
    message = refusal(tmp_path, SLIPS, items=items, distinct_names="plain", **KEYS)
    for expected in [
        "prompt “plain.” and “plain”",
        "judge “cluade” and “claude”",
        "system “base_” and “base”",
        "row 13: two item ids differ only by `.0` (“7.0” and “7”)",
        "row 14: the items file spells the id another way",
        "two golds are the same number, but may be different codes (1.1 and 1.10)",
    ]:
        assert expected in message


def test_the_study_can_say_that_they_differ(built):
    names = ["plain", "plain.", "claude", "cluade", "base", "base_", "7", "7.0"]
    table = [
        [*HEADER, "gold"],
        *([*row, "1"] for row in SLIPS[1:]),
        ["Total", "", "", "", "13", "13"],
    ]
    db = built(table, "stg_problems", distinct_names=names, skip_rows=[5, 15], **KEYS)
    found = dict(db.rows(f"select rule, n_rows from {db.internal('stg_problems')}"))
    assert found == {"left_out_row": 2, "skipped_data": 1}


def test_init_names_a_slip(tmp_path):
    rows = [[f"q{i}", j, p, i % 2, i % 2] for i in range(9) for j in "xy" for p in ("plain", "cot")]
    rows[0][2] = "plain."
    write_table(tmp_path / "t.csv", [["item", "judge", "prompt", "label", "gold"], *rows])
    printed = run("init", tmp_path / "t.csv", "--out", tmp_path / "study.yml").stdout
    assert "To fix: prompt has both `plain.` and `plain`" in printed


def test_scores_are_not_matched_as_labels(tmp_path):
    rows = [[i, "x", f"{i}.25", f"{i}.5"] for i in range(12)]
    assert "as `range`" in refusal(tmp_path, [["item", "judge", "label", "gold"], *rows])
