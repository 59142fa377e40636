"""Every line that describes the recommendation describes the same policy, and names its judges."""

import json
from types import SimpleNamespace

import pytest

from helpers import run
from jurybox.findings import comparisons
from jurybox.results.marts import Comparisons


@pytest.fixture(scope="module")
def summary(demo):
    return json.loads(run("findings", demo.path, "--json").stdout)


def test_the_weak_spots_are_those_of_the_recommended_verdicts(demo, summary):
    (weak,) = (each for each in summary["findings"] if each["key"] == "slices")
    verdicts = demo.frame("from recommended_verdicts")
    assert f"overall {verdicts.is_correct.mean():.1%}" in weak["sentences"][0]
    assert all(
        judge in weak["sentences"][0] for judge in summary["recommendation"]["members"].split(", ")
    )
    by_gold = {
        f"gold {gold}": f"{rate:.1%}"
        for gold, rate in verdicts.groupby("gold").is_correct.mean().items()
    }
    shown = {row["Kind of item"]: row["Right"].split()[0] for row in weak["table"]}
    assert by_gold.keys() & shown.keys()
    assert all(shown[kind] == by_gold[kind] for kind in by_gold.keys() & shown.keys())


def test_json_has_the_recommendation_and_its_row_of_the_leaderboard(demo, summary):
    chosen = summary["recommendation"]
    assert chosen["standing"] == "usable"
    assert (
        chosen.items()
        >= next(row for row in summary["policy_leaderboard"] if row["is_recommended"]).items()
    )


def test_the_gate_names_the_judges(demo, summary):
    printed = " ".join(run("check", demo.path, "--min-accuracy", "0.7").stdout.split())
    assert f"{summary['recommendation']['accuracy']:.1%}" in printed
    assert all(judge in printed for judge in summary["recommendation"]["members"].split(", "))


@pytest.mark.parametrize("conclusion", ["worse", "undecided", "equivalent"])
def test_the_prompts_line_never_argues_for_another(monkeypatch, conclusion):
    monkeypatch.setattr(comparisons, "stand_in", lambda _: "a plain vote of all the judges")
    monkeypatch.setattr(comparisons.names, "prompt", lambda _, name: name)
    row = Comparisons(condition_a="the rival", difference=-0.02, conclusion=conclusion)
    results = SimpleNamespace(find=lambda *_: None)
    assert "the rival" not in comparisons.standing_among(results, [row], str).lower()
