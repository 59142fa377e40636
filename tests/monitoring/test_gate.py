"""What `check --against` must not overlook, its baseline and its Markdown, on simulated studies."""

import json
import re
import shutil

import duckdb
import numpy as np
import pyarrow.parquet as pq
import pytest
from benchmarks.gate_alarms import Design, gates
from markdown_it import MarkdownIt
from scipy import stats

import jurybox
from helpers import run
from jurybox.monitoring.gate import FAILS, Check, Gate
from jurybox.stats.reruns import adjusted, change


@pytest.fixture(scope="module")
def old(nightly):
    return nightly.path


@pytest.fixture(scope="module")
def baseline(old, tmp_path_factory):
    out = tmp_path_factory.mktemp("gate") / "baseline.parquet"
    assert run("baseline", old, "--out", out).exit_code == 0
    return out


@pytest.fixture(params=["old", "baseline"])
def earlier(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def edited(old, tmp_path):
    """Change a copy of the marts as another build would have, in a fraction of the time."""

    def edited(change, tables=("judgment_details",)):
        path = shutil.copy(old, tmp_path / "new.duckdb")
        with duckdb.connect(path) as connection:
            for table in tables:
                connection.execute(change.format(table))
        return path

    return edited


BOTH = ("judgment_details", "recommended_verdicts")


def check(new, earlier, *options):
    result = run("check", new, "--against", earlier, *options, "--json")
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize(
    ("change", "tables", "expected", "consent"),
    [
        (
            "delete from {} where item_id >= 'secret 005'",
            BOTH,
            "lost 795 of the 800 labelled items",
            ["--max-lost", 795],
        ),
        (
            "update {} set gold = null, is_correct = null where item_id < 'secret 030'",
            BOTH,
            "lost 30 of the 800 labelled items",
            ["--max-lost", 30],
        ),
        (
            "delete from {} where judge = 'weak'",
            BOTH[:1],
            "lost 1 judge: weak",
            ["--retired", "WEAK"],
        ),
        (
            "delete from {} where judge = 'weak' and item_id >= 'secret 100'",
            BOTH[:1],
            "weak has lost 700 of its 800 answers",
            ["--max-lost", 700],
        ),
        (
            "update {} set judge = 'next' where judge = 'good'",
            BOTH[:1],
            "lost 1 judge: good",
            ["--replaced", "good", "next"],
        ),
        (
            "update {} set condition = 'v=2'",
            BOTH[:1],
            "lost 1 prompt: all",
            ["--replaced", "all", "v=2"],
        ),
        (
            "update {} set gold = if(gold = 'no', 'yes', 'no') where item_id >= 'secret 005'",
            BOTH,
            "gold of 795 items differs",
            ["--max-lost", 795],
        ),
    ],
)
def test_a_loss_fails_unless_it_is_declared(earlier, edited, change, tables, expected, consent):
    new = edited(change, tables)
    code, gate = check(new, earlier)
    assert (code, expected in gate["headline"]) == (1, True), gate["headline"]
    assert check(new, earlier, *consent)[0] == 0


def test_retiring_a_judge_does_not_excuse_the_hard_items(earlier, edited):
    hard = "select item_id from {0} where judge = 'good' and not is_correct"
    new = edited(f"delete from {{0}} where judge = 'weak' or item_id in ({hard})")
    code, gate = check(new, earlier, "--retired", "weak")
    assert (code, "labelled items" in gate["headline"]) == (1, True)


def test_what_is_added_is_no_loss(old, edited):
    fewer = edited("delete from {} where judge = 'weak' or item_id < 'secret 100'")
    assert check(old, fewer)[0] == 0


def test_a_successor_must_be_as_good(earlier, edited):
    new = edited(
        "update {} set judge = 'next', is_correct = is_correct and item_id >= 'secret 100' "
        "where judge = 'weak'"
    )
    code, gate = check(new, earlier, "--replaced", "weak", "next")
    assert (code, gate["headline"].startswith("The gate fails. next is worse")) == (1, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--retired", "weak"], "still in this run"),
        (["--replaced", "weak", "god"], "Did you mean"),
        (["--replaced", "weak", "good"], "only one judge"),
    ],
)
def test_a_declaration_cannot_hide_a_judge(old, options, cause):
    result = run("check", old, "--against", old, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_five_slips_fail_the_policy_but_not_one_judge_among_several(old, edited):
    slips = (
        "update {0} set is_correct = false where item_id in "
        "(select item_id from {0} group by all having bool_and(is_correct) order by all limit 5)"
    )
    # Five losses and no gain have a mid-p of 1/64.
    code, gate = check(edited(slips, BOTH[1:]), old)
    assert (code, gate["checks"][0]["p_adjusted"]) == (1, pytest.approx(1 / 64 / 0.8))
    code, gate = check(edited(slips), old)
    assert (code, gate["checks"][1]["p_adjusted"]) == (0, pytest.approx(2 / 64 / 0.2))


def test_too_few_items_is_not_no_worse(old, edited):
    assert "no worse" in run("check", old, "--against", old).stdout.splitlines()[0]
    few = edited("delete from {} where item_id >= 'secret 020'", BOTH)
    result = run("check", few, "--against", few)
    assert (result.exit_code, "too few items to tell" in result.stdout.splitlines()[0]) == (0, True)
    assert run("check", few, "--against", few, "--strict").exit_code == 1


def test_python_takes_a_baseline(old, baseline, edited):
    worse = edited("update {} set is_correct = false where item_id < 'secret 080'", BOTH)
    for path, passes in [(old, True), (worse, False)]:
        with jurybox.open(path) as results:
            assert results.check(against=baseline)["passes"] == passes


@pytest.mark.parametrize(("n_lost", "n_gained"), [(0, 0), (9, 2), (3, 8), (40, 25)])
def test_the_mid_p_is_scipys(n_lost, n_gained):
    olds, news = np.repeat([[1, 0, 1], [0, 1, 1]], [n_lost, n_gained, 50], axis=1)
    flips = stats.binom(n_lost + n_gained, 0.5)
    found = change(np.ones_like(olds), olds, news, are_scores=False, level=0.95)
    assert found.p_value == pytest.approx(flips.cdf(n_gained) - flips.pmf(n_gained) / 2)


@pytest.mark.parametrize("unit", [1, 0.25])
def test_the_mid_p_of_clusters_and_scores_is_scipys(unit):
    gains = unit * np.array([-10, -5, -2, -2, -1, 0, 1, 3, -4, 2])
    flipped = stats.permutation_test((gains,), np.sum, permutation_type="samples").null_distribution
    expected = np.mean(flipped < gains.sum()) + np.mean(flipped == gains.sum()) / 2
    found = change([20] * 10, [10] * 10, 10 + gains, are_scores=unit < 1, level=0.95)
    assert found.p_value == pytest.approx(expected)


def test_one_bad_cluster_is_not_many_bad_items():
    for are_scores in (False, True):
        found = change([20] * 10, [20] * 10, [0] + [20] * 9, are_scores=are_scores, level=0.95)
        assert found.p_value > 0.1


def test_without_a_policy_the_judges_share_the_whole_level():
    assert adjusted([0.02, 0.5], has_policy=False) == [0.04, 0.5]


def test_alarms_are_rarely_false_and_often_true():
    assert gates(Design(300), 0, 400).fails < 0.07
    assert gates(Design(300), 0.05, 150).fails > 0.55


def test_a_constant_answer_does_not_pass_a_floor_for_the_judges(edited):
    new = edited(
        "update {0} set is_recommended = policy = 'constant', "
        "accuracy_low = if(policy = 'constant', 0.93, 0.5); "
        "update recommendation set policy = 'constant', accuracy_low = 0.93",
        ["policy_leaderboard"],
    )
    assert run("check", new, "--min-accuracy", 0.9).exit_code == 1


def test_a_baseline_holds_no_text_and_gives_the_same_gate(old, baseline, edited):
    table = pq.read_table(baseline)
    assert not re.search(r"secret|'yes'", f"{table.to_pylist()} {table.schema.metadata}")
    assert b"secret" not in baseline.read_bytes()
    assert baseline.stat().st_size < 30_000
    new = edited("update {} set label = 'no', is_correct = gold = 'no' where judge = 'good'")
    assert check(new, baseline) == check(new, old)
    assert check(new, baseline)[1]["flips"][0]["old"] == "yes"


def test_a_baseline_replaces_only_a_baseline(old, baseline, tmp_path):
    before = baseline.read_bytes()
    assert run("baseline", old, "--out", baseline).exit_code == 0
    assert baseline.read_bytes() == before
    (mine := tmp_path / "mine.parquet").write_bytes(before[:-100])
    for command in (["baseline", old, "--out", mine], ["check", old, "--against", mine]):
        result = run(*command)
        assert (result.exit_code, "not a baseline" in result.stderr) == (2, True)
    assert mine.read_bytes() == before[:-100]


@pytest.mark.parametrize(
    "text",
    [
        "www.example.com/pay",
        "(WWW.example.com)",
        "example.com",
        "https://example.com/a_b|c",
        "me@example.com",
        "@someone",
        "owner/repo#12",
        "GH-12",
        "[a](b) ![a](b) <a href=x>",
        "`www.example.com` \\`@someone\\|`",
    ],
)
def test_no_text_becomes_a_link(text):
    gate = Gate(text, False, [Check("against", text, FAILS, f"{text} is worse.", 0, 0, 0, 0, 1)])
    gate.flips = [dict.fromkeys(["item_id", "subject", "old", "new", "gold"], text)]
    tokens = MarkdownIt().enable("table").parse(gate.as_markdown())
    lines = [token.children for token in tokens if token.children]
    parts = [part for line in lines for part in line]
    assert {part.type for part in parts} <= {"text", "code_inline", "strong_open", "strong_close"}
    # A forge looks for addresses and references in whatever is left as text.
    assert not re.search(
        r"example|@|#\d|GH-", " ".join(p.content for p in parts if p.type == "text")
    )
    assert ["".join(part.content for part in line) for line in lines[-5:]] == [text] * 5
