"""What `sample` draws for, and how its labels come back, on simulated studies."""

import numpy as np
import pandas as pd
import pytest

import jurybox
import studies
from helpers import run
from jurybox.simulated.examples import failures

JUDGMENTS, TRUTH, KEYS = failures(3_000)
FLAGGED = JUDGMENTS.answer.eq("fail").groupby(JUDGMENTS.item).mean()
GOLD = TRUTH.set_index("item").gold
# Nobody has said yet that failures matter.
DAY_ONE = {key: value for key, value in KEYS.items() if key != "catch"} | {"gold": None}


@pytest.fixture(scope="module")
def day_one(built):
    return built(JUDGMENTS, n_resamples=100, **DAY_ONE)


def test_with_no_labels_rare_flags_are_three_times_as_likely(day_one, tmp_path):
    printed = run("sample", day_one.path, "--n", 150, "--out", tmp_path / "s.csv").stdout
    assert "are caught, so it favours items that the judge flagged" in printed
    rows = pd.read_csv(tmp_path / "s.csv", dtype={"item_id": str})
    odds = 1 + 2 * FLAGGED
    assert rows.label_probability.tolist() == pytest.approx(150 * odds[rows.item_id] / odds.sum())
    assert set(zip(rows.label_round, rows.label_origin, strict=True)) == {(1, "sample")}
    assert rows.gold.isna().all()
    # The file's order gives nothing away.
    assert abs(np.corrcoef(rows.index, rows.label_probability)[0, 1]) < 0.25
    page = (tmp_path / "s.html").read_text(encoding="utf-8")
    assert all(f'"{item}"' in page for item in rows.item_id)
    assert "favours" not in page


def test_a_file_with_labels_keeps_its_page_too(day_one, tmp_path):
    run("sample", day_one.path, "--out", tmp_path / "s.html")
    rows, page = pd.read_csv(tmp_path / "s.csv"), (tmp_path / "s.html").read_bytes()
    assert len(rows) == 100
    rows.assign(gold="pass").to_csv(tmp_path / "s.csv", index=False)
    again = run("sample", day_one.path, "--seed", 1, "--out", tmp_path / "s.csv")
    assert "may hold labels" in again.stderr
    assert (tmp_path / "s.html").read_bytes() == page


@pytest.mark.parametrize("n", [0, -1, 2.5, "5"])
def test_a_size_must_be_a_count(day_one, n):
    with jurybox.open(day_one.path) as results, pytest.raises(jurybox.InputError, match="whole"):
        results.sample(n)


@pytest.mark.slow
def test_a_second_round_holds_the_first_and_the_weights_undo_the_draw(day_one, built):
    with jurybox.open(day_one.path) as results:
        first = results.sample(300)
    first["gold"] = first.item_id.map(GOLD)
    after = built(JUDGMENTS, gold_corrections=first, n_resamples=100, **DAY_ONE)
    with jurybox.open(after.path) as results:
        second, items = results.sample(50), results["items"].dropna(subset="gold")
    assert "how many failures are caught" in second.attrs["purpose"]
    assert second.label_round.tolist() == ["2"] * 50 + ["1"] * 300
    assert second.item_id.is_unique
    kept = ["gold", "label_probability", "label_origin"]
    earlier = second[50:].set_index("item_id").loc[first.item_id, kept]
    assert earlier.to_numpy().tolist() == first[kept].to_numpy().tolist()
    flagged = FLAGGED[items.item_id]
    assert flagged.mean() > 2 * FLAGGED.mean()
    assert np.average(flagged, weights=items.label_weight) == pytest.approx(FLAGGED.mean(), rel=0.1)


def priorities(built, rows, n_labelled):
    rows = rows.assign(gold=rows.gold.astype("string").where(rows.item < n_labelled))
    db = built(rows, only="unlabelled_items", n_resamples=100)
    found = db.frame("from unlabelled_items").astype({"item_id": int}).set_index("item_id")
    return found.question.unique().item(), found.priority


@pytest.mark.slow
def test_an_open_choice_favours_items_on_which_the_judges_differ(built):
    rows = studies.independent_judges((0.8, 0.8), 400)
    question, found = priorities(built, rows, 60)
    assert question == "choice"
    assert found.to_dict() == (rows.groupby("item").label.nunique() / 2)[60:].to_dict()


@pytest.mark.slow
def test_a_certificate_in_reach_favours_the_verdicts_that_it_would_accept(built):
    # Of its answers, "no" is 95% right and "yes" 70%.
    item = np.arange(1_000)
    is_yes, is_wrong = item % 2 == 1, np.where(item % 2, item // 2 % 10 < 3, item % 40 == 0)
    rows = pd.DataFrame({"item": item, "judge": "j", "label": is_yes, "gold": is_yes ^ is_wrong})
    rows[["label", "gold"]] = np.where(rows[["label", "gold"]], "yes", "no")
    question, found = priorities(built, rows, 200)
    assert question == "certificate"
    assert found.groupby(found.index % 2).mean().tolist() == [1, 0.5]


@pytest.mark.slow
def test_a_lone_judge_without_labels_or_rare_answers_gets_an_even_draw(built):
    question, found = priorities(built, studies.lone_judge(), 0)
    assert (question, set(found)) == ("accuracy", {1})
