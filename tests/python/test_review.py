"""The review page, in a browser, and the file that it saves."""

import pandas as pd

import jurybox
from conftest import browser_page, build_file, run, write_study

TEXT = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"
WRONG_GOLD = '=1+1,"'


def test_a_reviewer_relabels_saves_and_rebuilds(tmp_path):
    """Three judges are always right. Two golds are wrong, one of them corrected already, and one is absent."""
    ids = [WRONG_GOLD, "corrected", "unlabelled", *map(str, range(3, 30))]
    truth = ["no", "yes"] * 15
    items = pd.DataFrame({"item": ids, "gold": ["yes", "no", None, *truth[3:]], "text": TEXT})
    judgments = pd.DataFrame({"item": ids, "label": truth}).merge(
        pd.DataFrame({"judge": [*"abc"]}), how="cross"
    )
    study = write_study(
        tmp_path, judgments, items=items, show="text", gold_corrections="item,gold\ncorrected,yes\n"
    )
    right = "select n_items, n_correct from jury_accuracy where slice = 'all'"
    db = build_file(study, tmp_path / "out.duckdb")
    assert db.rows(right) == [(29, 28)]
    assert db.rows("select item_id, text from suspect_gold") == [(WRONG_GOLD, TEXT)]
    assert run("review", db.path, "--out", tmp_path / "review.html").exit_code == 0

    with browser_page(tmp_path / "review.html") as page:
        assert (page.inner_text("#name"), page.inner_text(".text")) == (WRONG_GOLD, TEXT)
        assert page.locator("#answers td").all_text_contents() == ["a", "no", "b", "no", "c", "no"]
        page.keyboard.press("1")
        page.reload()
        assert (page.inner_text("#name"), page.inner_text("#progress")) == (
            "unlabelled",
            "Item 2 of 2; 1 decided",
        )
        page.get_by_role("button", name="Keep no").click()
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(tmp_path / "gold_corrections.csv")

    assert "\"'=1+1" in (tmp_path / "gold_corrections.csv").read_text()
    assert build_file(study, db.path, only="jury_accuracy").rows(right) == [(30, 30)]


def test_the_page_takes_the_top_items(demo, tmp_path):
    n_suspects = demo.value("select count(*) from suspect_gold where is_outvoted and suspicion > 0")
    with jurybox.open(demo.path) as results:
        assert results.review(tmp_path / "review.html", top=3) == (3, n_suspects - 3)
    assert (
        demo.value("select item_id from suspect_gold where suspicion_rank = 1")
        in (tmp_path / "review.html").read_text()
    )
