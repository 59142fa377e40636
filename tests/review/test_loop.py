"""The whole loop of labelling, through the commands and a browser, against a simulated truth."""

import numpy as np
import pandas as pd
import pytest

from helpers import Database, browser_page, label_on, run, save_labels, write_study

N_ITEMS = 3000
OTHER = {"pass": "fail", "fail": "pass"}


def simulated(first_id, rng):
    """A fifth of the items fail. Each judge errs on 5% of the easy items and 35% of the hard ones."""
    truth = pd.Series(
        np.where(rng.random(N_ITEMS) < 0.2, "fail", "pass"),
        [f"item {first_id + n}" for n in range(N_ITEMS)],
    )
    slips = np.where(rng.random(N_ITEMS) < 0.2, 0.35, 0.05)
    judgments = pd.concat(
        pd.DataFrame(
            {"item": truth.index, "judge": judge, "text": "The text of " + truth.index}
        ).assign(label=truth.mask(rng.random(N_ITEMS) < slips, truth.map(OTHER)).to_numpy())
        for judge in "abc"
    )
    return judgments, truth


def assert_intervals_hold(db, judgments, truth):
    answers = judgments.pivot(index="item", columns="judge", values="label")
    answers["jury"] = np.where((answers == "fail").sum(axis=1) >= 2, "fail", "pass")
    gold = truth[answers.index]
    accuracies = db.frame("from judge_accuracy where slice = 'all'").set_index("judge")
    catches = db.frame("from catch_rates").set_index("decider")
    for decider, labels in answers.items():
        row, flags = catches.loc[decider], labels == "fail"
        assert row.catch_rate_low <= flags[gold == "fail"].mean() <= row.catch_rate_high
        assert row.false_alarm_rate_low <= flags[gold == "pass"].mean() <= row.false_alarm_rate_high
        if decider != "jury":
            row = accuracies.loc[decider]
            assert row.accuracy_low <= (labels == gold).mean() <= row.accuracy_high
    row = db.row("from system_scores where slice = 'all' and measure = 'pass_rate'")
    assert row.score_low <= (gold == "pass").mean() <= row.score_high


@pytest.mark.slow
def test_from_no_labels_to_an_audited_batch(tmp_path, monkeypatch):
    """The intervals are at 99%, since the test asks dozens of them to hold at once."""
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    (export, truth), (tonight, later) = simulated(0, rng), simulated(N_ITEMS, rng)
    truth = pd.concat([truth, later])
    first_labels = truth.mask(rng.random(len(truth)) < 0.02, truth.map(OTHER))
    tonight.to_csv("tonight.csv", index=False)
    db, labels = Database(tmp_path / "results.duckdb"), tmp_path / "gold_corrections.csv"
    keys = {"gold": None, "scale": ["fail", "pass"], "pass_at": "pass", "show": "text"}
    keys |= {"target_accuracy": 0.95, "confidence_level": 0.99, "n_resamples": 200}

    def command(*words):
        result = run(*words)
        assert result.exit_code == 0, result.output
        return result.stdout

    def build(**files):
        corrections = labels.read_text() if labels.exists() else None
        study = write_study(tmp_path, files, gold_corrections=corrections, **keys)
        return command("build", study, "--out", db.path)

    def label(name, answers, most=float("inf")):
        with browser_page(tmp_path / name) as page:
            label_on(page, answers.get, most)
            return save_labels(page, labels)

    build(**{"export.csv": export})
    command("sample", db.path, "--n", 700)
    label("sample.html", first_labels, 650)
    build(**{"export.csv": export})
    assert_intervals_hold(db, export, first_labels)

    command("review", db.path)
    label("review.html", truth)
    build(**{"export.csv": export})
    assert_intervals_hold(db, export, truth)

    printed = command("route", db.path, "tonight.csv", "--out", "routes.csv")
    command(*printed.splitlines()[-1].split(": jurybox ")[1].split())
    routes = pd.read_csv("routes.csv")
    accepted = routes.query("route == 'accept'")
    assert (accepted.verdict == accepted.item_id.map(truth)).mean() >= 0.95
    rows = label("review.html", truth)
    assert set(rows.label_origin) == {"sample", "review", "queue", "audit"}
    build(**{"export.csv": export, "tonight.csv": tonight})
    printed = command("findings", db.path)
    # Three like judges vote as well as any learned policy, and better than one of them.
    assert "Without relearning any answer, the best is the full jury" in printed
    assert_intervals_hold(db, pd.concat([export, tonight]), truth)

    # Had the labels been taken for a plain draw, the queue would have dragged each judge down.
    judges = db.frame("from judge_accuracy where slice = 'all'")
    assert (
        judges.n_items.tolist() == [650 + ((routes.route == "review") | routes.is_audit).sum()] * 3
    )
    assert (judges.n_correct / judges.n_items < judges.accuracy_low).all()
