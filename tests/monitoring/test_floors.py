"""The gate's floors, and two whole builds against each other, on simulated studies."""

import json
import lzma
import shutil
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from helpers import Database, build_file, run, shared
from studies import good_and_weak, independent_judges

JUDGES = {0: "good", 1: "a|b <i>"}


def answers(accuracies=(0.95, 0.7), n_items=900, seed=0):
    rows = independent_judges(accuracies, n_items, seed)
    return rows.assign(judge=rows.judge.map(JUDGES))


@pytest.fixture(scope="module")
def old(built):
    return built(answers(), name="nightly", n_resamples=100)


@pytest.fixture(scope="module")
def new(built):
    """The good judge now errs on 80 more items. Ten items are gone, and five have another gold."""
    rows = answers().query("item >= 10")
    slips = rows[(rows.judge == "good") & (rows.label == rows.gold) & (rows.item >= 100)].index[:80]
    rows.loc[slips, "label"] = 1 - rows.label
    rows.loc[rows.item < 15, "gold"] = 1 - rows.gold
    return built(rows, name="nightly", n_resamples=100)


def check(*arguments):
    result = run("check", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)


def test_a_floor_holds_on_the_lower_bound(nightly):
    chosen = nightly.row("from policy_leaderboard where is_recommended")
    low = stats.binomtest(chosen.n_correct, 800).proportion_ci(method="wilson").low
    codes = [check(nightly.path, "--min-accuracy", low + step)[0] for step in (-1e-6, 1e-6)]
    assert codes == [0, 1]
    good = good_and_weak().query("judge == 'good'")
    (kappa,) = check(nightly.path, "--min-kappa", 0.5)[1]["checks"]
    assert kappa["low"] < kappa["value"] == pytest.approx(cohen_kappa_score(good.label, good.gold))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "nothing to check"),
        (["--min-accuracy", 85], "such as 0.85"),
        (["--min-correlation", 0.5], "no numeric scores"),
        (["--against", "absent.duckdb"], "no such file"),
    ],
)
def test_a_gate_that_cannot_be_checked_is_bad_input(nightly, options, cause):
    result = run("check", nightly.path, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_floors_on_correlation_and_a_systems_score(demo):
    low = demo.value("select score_low from system_scores where slice = 'all' and measure = 'mean'")
    codes = [
        check(demo.path, "--min-score", f"all={low + step}", "--min-correlation", 0.5)[0]
        for step in (-0.01, 0.01)
    ]
    assert codes == [0, 1]
    assert check(demo.path, "--min-correlation", 0.99)[0] == 1


@pytest.mark.slow
def test_a_worse_judge_fails_and_its_flips_are_listed(old, new):
    code, gate = check(new.path, "--against", old.path, "--max-lost", 10)
    checks = {each["subject"]: each for each in gate["checks"]}
    assert code == 1
    assert (checks["good"]["status"], checks[JUDGES[1]]["status"]) == ("fails", "holds")
    assert (checks["good"]["n_items"], checks["good"]["value"]) == (885, pytest.approx(-80 / 885))
    assert checks["the recommended policy"]["status"] == "fails"
    assert sum(flip["subject"] == "good" for flip in gate["flips"]) == 80
    assert gate["n_flips"] == 80
    assert "Only the old run has 10 items" in " ".join(gate["not_shared"])
    assert "gold of 5 items differs" in " ".join(gate["not_shared"])
    assert check(old.path, "--against", new.path)[0] == 0
    markdown = run("check", new.path, "--against", old.path, "--markdown").stdout
    assert "**The gate fails." in markdown
    assert r"a\|b &lt;i&gt;" in markdown


def unpacked(number, tmp_path):
    packed = Path(__file__).parents[1] / "results/formats" / str(number) / "results.duckdb.xz"
    (path := tmp_path / f"format{number}.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    return path


@pytest.mark.parametrize("number", [1, 2])
def test_an_older_format_can_be_compared_and_recorded(number, tmp_path):
    earlier, later = unpacked(number, tmp_path), unpacked(3, tmp_path)
    code, gate = check(later, "--against", earlier)
    assert code == 0
    assert [each["value"] for each in gate["checks"][1:]] == [0, 0, 0]
    assert (gate["checks"][0]["subject"], gate["checks"][0]["n_items"]) == (
        "the recommended policy",
        400,
    )
    for path in (earlier, later, earlier):
        assert run("record", path, "--history", tmp_path / "history.duckdb").exit_code == 0
    assert Database(tmp_path / "history.duckdb").value("select count(built_at) from runs") == 2


@pytest.mark.slow
def test_llmbar_fails_an_inverted_judge_and_a_swapped_model(public, tmp_path):
    folder = shutil.copytree(shared("llmbar"), tmp_path / "llmbar")
    rows = pd.read_csv(folder / "judgments.csv", dtype={"judgment": "Int64"})
    rows.loc[rows.judge == "PaLM2", "judgment"] = 3 - rows.judgment
    rows["judge"] = rows.judge.replace({"GPT-4": "ChatGPT", "ChatGPT": "GPT-4"})
    rows.to_csv(folder / "judgments.csv", index=False)
    changed, before = (
        build_file(folder / "study.yml", tmp_path / "changed.duckdb"),
        public("llmbar"),
    )
    failed = [
        each["subject"]
        for each in check(changed.path, "--against", before.path)[1]["checks"]
        if each["status"] == "fails"
    ]
    assert {subject.split()[0] for subject in failed} == {"GPT-4", "PaLM2"}
    assert check(before.path, "--against", before.path)[0] == 0
