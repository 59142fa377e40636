"""What `jurybox review` lists, and the label file on its way back."""

import json
import re

import pandas as pd
import pytest

import jurybox
from helpers import run, votes
from jurybox.errors import InputError
from studies import good_and_weak


def listed(path):
    """Return the picks of each list on a page."""
    text = re.search(r'id="data">(.*?)</script>', path.read_text())[1]
    return {part["title"]: pd.DataFrame(part["items"]) for part in json.loads(text)["parts"]}


def test_a_label_never_lands_on_the_item_that_a_spreadsheet_made_of_its_id(built):
    judgments = votes({"21.1": "1", "21.10": "1", "007": "1", "5": "1"})

    def corrected(text):
        db = built(judgments, only="stg_gold_corrections", gold_corrections=text)
        return db.rows("select item_id from staging.stg_gold_corrections order by source_row")

    assert corrected("item_id,gold\n21.1,2\n5,2\n") == [(None,), ("5",)]
    assert corrected("item_id,gold\n21.1,2\n007,2\n") == [("21.1",), ("007",)]
    rewritten = "item_id,gold,exact_id\n21.1,2,id:21.10\n7,2,id:007\n21.1,2,id:21.1\n"
    assert corrected(rewritten) == [("21.10",), ("007",), ("21.1",)]
    edited = "item_id,gold,exact_id\n5,1,id:007\n21.1,1,\n"
    with pytest.raises(InputError, match=r"(?s)row 3: .*21.1 or 21.10.*row 2: .*different items"):
        built(judgments, only="stg_problems", gold_corrections=edited)


def test_suspects_are_hidden_among_a_quarter_of_the_other_items(demo, tmp_path):
    suspects = demo.frame("from suspect_gold where is_outvoted and suspicion > 0").item_id
    n_others = demo.value("select count(gold) from items") - len(suspects)
    with jurybox.open(demo.path) as results:
        n_listed, _ = results.review(tmp_path / "all.html")
        assert results.review(tmp_path / "top.html", top=3) == (3, n_listed - 3)
    picks = listed(tmp_path / "all.html")["Second look"]
    is_suspect = picks.item_id.isin(suspects)
    assert is_suspect.sum() == len(suspects)
    assert list(picks.chance) == [1 if each else 0.25 for each in is_suspect]
    assert (~is_suspect).sum() / n_others == pytest.approx(0.25, abs=0.04)
    assert is_suspect[: n_listed // 2].mean() == pytest.approx(is_suspect.mean(), abs=0.08)
    assert list(listed(tmp_path / "top.html")["Second look"].item_id) == list(picks.item_id[:3])


@pytest.fixture
def tonight(nightly, tmp_path):
    """The nightly study's answers under new ids, and their routes."""
    batch = good_and_weak().drop(columns="gold")
    batch = batch.assign(item="new " + batch.item)
    with jurybox.open(nightly.path) as results:
        yield results, batch, results.route(batch)


def test_a_batchs_queue_and_audit_are_listed_with_their_chances(tonight, tmp_path):
    results, batch, routes = tonight
    assert list(routes.label_probability) == list(routes.route.map({"accept": 0.05, "review": 1}))
    due = routes[routes.is_audit | (routes.route == "review")]
    assert results.review(tmp_path / "page.html", routes=routes, batch=batch) == (len(due), 0)
    picks = listed(tmp_path / "page.html")["Queue and audit"].set_index("item_id").loc[due.item_id]
    assert list(picks.origin) == ["audit" if each else "queue" for each in due.is_audit]
    assert list(picks.chance) == list(due.label_probability)
    assert all(
        texts == [["text", f"secret text {int(item[-3:])}"]] for item, texts in picks.texts.items()
    )

    of_a_release = routes.drop(columns="label_probability")
    results.review(tmp_path / "old.html", routes=of_a_release, batch=batch)
    assert (tmp_path / "old.html").read_text() == (tmp_path / "page.html").read_text()

    with_gold = batch.assign(gold=(batch.item == due.item_id.iloc[0]).map({True: "no"}))
    assert results.review(tmp_path / "page.html", routes=routes, batch=with_gold)[0] == len(due) - 1


def test_routes_that_do_not_fit_their_batch_are_refused(tonight, tmp_path):
    results, batch, routes = tonight
    old_ids = {
        "routes": routes.assign(item_id=routes.item_id.str[4:]),
        "batch": batch.assign(item=batch.item.str[4:], text="another"),
    }
    for message, changes in {
        "Give --batch the file": {"batch": None},
        "Give the batch's routes": {"routes": None},
        "no column `item_id`": {"routes": batch},
        "no column `text`": {"batch": batch.drop(columns="text")},
        "lacks the item “new secret 000”": {"batch": batch[2:]},
        "not one item's route": {"routes": pd.concat([routes, routes[:1]])},
        "row .: this is not": {"routes": routes.assign(label_probability=2)},
        "another text under the id": old_ids,
    }.items():
        with pytest.raises(InputError, match=message):
            results.review(tmp_path / "page.html", **{"routes": routes, "batch": batch} | changes)
    assert not (tmp_path / "page.html").exists()


def test_route_names_the_next_command_and_takes_the_pages_file(tonight, tmp_path):
    results, batch, routes = tonight
    batch.to_csv(tmp_path / "new.csv", index=False)
    route = ("route", results.path, tmp_path / "new.csv", "--out", tmp_path / "routes.csv")
    command = run(*route).stdout.splitlines()[-1].split(": jurybox ")[1]
    assert run(*command.split(), "--out", tmp_path / "page.html").exit_code == 0

    audit = routes[routes.is_audit]
    earlier = "item_id,gold,label_origin\nsecret 001,,review\nof last night,no,audit\n"
    (tmp_path / "labels.csv").write_text(earlier)
    assert "no label from this batch" in run(*route, "--labels", tmp_path / "labels.csv").stderr
    rows = "".join(f"{row.item_id},{row.verdict},audit\n" for row in audit.itertuples())
    (tmp_path / "labels.csv").write_text(earlier + rows)
    printed = run(*route, "--labels", tmp_path / "labels.csv", "--json").stdout
    assert json.loads(printed)["n_audited"] == len(audit)


@pytest.mark.slow
def test_an_audit_that_has_been_labelled_is_drawn_afresh(built, tmp_path):
    """The same lots would pick no accepted item, and the queue alone would speak for the round."""
    rows = pd.concat(
        [good_and_weak().assign(item=lambda own, n=n: own.item + f" {n}") for n in range(4)]
    )
    truth = rows.groupby("item").gold.first()
    rows = rows.assign(gold=rows.gold.where(rows.item.str.endswith(" 0")))
    first = built(rows, n_resamples=100).frame("from routed_items")
    audit = first[first.is_audit]
    labels = audit[["item_id", "label_probability"]].assign(
        gold=truth[audit.item_id].to_numpy(), label_origin="audit"
    )
    db = built(rows, n_resamples=100, gold_corrections=labels)
    again = db.frame("from routed_items where route = 'accept'")
    assert again.is_audit.mean() == pytest.approx(0.05, abs=0.015)
    with jurybox.open(db.path) as results:
        results.review(tmp_path / "page.html", routes=first)
    picks = listed(tmp_path / "page.html")["Queue and audit"]
    assert (picks.origin == "audit").sum() == pytest.approx(len(audit), rel=0.3)
    assert not picks.item_id.isin(audit.item_id).any()
