"""The labelling page in a browser, and the file that it saves."""

import contextlib
import shutil

import pandas as pd
import pytest

import jurybox
from helpers import browser_page, build_file, label_on, run, save_labels, write_study
from jurybox.results.file import ResultsFile
from jurybox.review.page import Part, Pick, write_page

pytestmark = pytest.mark.slow

TEXT = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }}"
WRONG_GOLD = '=1+1,"'
HARD = "hard"
IDS = [WRONG_GOLD, HARD, "corrected", "drawn", *(f"item {n}" for n in range(4, 50))]
TRUTH = dict(zip(IDS, ["no", "yes"] * 25, strict=True))
UNLABELLED = IDS[40:]


@pytest.fixture(scope="module")
def study(built):
    """The judges are right on all but HARD. One gold is wrong, one corrected and one drawn."""
    items = pd.DataFrame({"item": IDS, "gold": TRUTH.values(), "text": TEXT}).set_index("item")
    items.loc[[WRONG_GOLD, "corrected"], "gold"] = "yes"
    items.loc[["drawn", *UNLABELLED], "gold"] = None
    judgments = pd.DataFrame({"item": IDS, "label": (TRUTH | {HARD: "no"}).values()}).merge(
        pd.DataFrame({"judge": ["ash", "birch", "a-judge-with-a-very-long-name" * 3]}), how="cross"
    )
    earlier = "item,gold,label_probability,label_round\ncorrected,no,,\ndrawn,yes,0.25,2\n"
    return built(
        judgments,
        items=items.reset_index(),
        show=["text", "gold"],
        gold_corrections=earlier,
        n_resamples=100,
    )


@pytest.fixture
def db(study, tmp_path):
    shutil.copytree(study.path.parent, tmp_path, dirs_exist_ok=True)
    return tmp_path / study.path.name


@contextlib.contextmanager
def review_page(db):
    assert run("review", db, "--out", db.with_name("review.html")).exit_code == 0
    with browser_page(db.with_name("review.html")) as page:
        yield page


def sample_page(db, ids, chance=0.5, name="sample.html"):
    with ResultsFile(db) as results:
        write_page(
            results, db.with_name(name), [Part("", 3, [Pick(i, chance, "sample") for i in ids])]
        )
    return db.with_name(name)


def decided(page):
    return [row.split("\t") for row in page.locator("#decided tr").all_inner_texts()[:0:-1]]


def test_nothing_tells_one_item_from_another_until_its_label_is_final(db):
    with review_page(db) as page:
        seen = set()
        for _ in range(int(page.inner_text("#progress").split()[3].rstrip(";"))):
            seen.add(
                page.inner_html("#texts")
                + page.inner_html("#revealed")
                + page.inner_text("#choices")
            )
            assert page.locator("#choices [aria-pressed=true], #reveal:visible").count() == 0
            assert page.locator(".text").all_inner_texts() == [TEXT]
            page.keyboard.press("1")
        assert len(seen) == 1

        page.get_by_role("button", name=WRONG_GOLD).click()
        assert page.inner_text("#revealed") == ""
        page.click("#reveal")
        assert "Earlier label: yes" in page.inner_text("#revealed")
        assert page.locator("#revealed td").all_inner_texts()[-4:] == ["ash", "no", "birch", "no"]
        for key in "2" + "u" * 20:
            page.keyboard.press(key)
        assert decided(page)[-1][:2] == [WRONG_GOLD, "no"]
        assert page.inner_text("#last") == "Your last decision is final."


def test_no_item_can_be_skipped(db):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        page.keyboard.press("ArrowRight")
        page.click("#next", force=True)
        assert page.inner_text("#name") == UNLABELLED[0]


def test_a_double_click_or_a_held_key_labels_one_item(db):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        yes = page.locator("#choices [value=yes]")
        yes.dblclick(delay=400)
        assert len(decided(page)) == 1
        # A phone reports two taps as two single clicks.
        yes.click(trial=True)
        yes.evaluate(
            "on => [1, 2].map(() => on.dispatchEvent(new MouseEvent('click', {detail: 1})))"
        )
        assert len(decided(page)) == 2
        for n_decided, key in enumerate(["Enter", "1"], 3):
            for _ in range(3):
                page.keyboard.down(key)
            page.keyboard.up(key)
            assert len(decided(page)) == n_decided


def test_u_takes_back_the_last_decision(db):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        for key in ["1", "1", "1", "u", "ArrowLeft", "ArrowLeft", "2"]:
            page.keyboard.press(key)
        assert [label for _, label, _ in decided(page)] == ["yes", "no"]
        page.keyboard.press("U")
        assert [label for _, label, _ in decided(page)] == ["no", "no"]
        page.keyboard.press("u")
        assert (len(decided(page)), page.inner_text("#name")) == (1, UNLABELLED[1])


def test_the_focus_stays_on_the_button_and_then_goes_to_save(db):
    with browser_page(sample_page(db, UNLABELLED[:3])) as page:
        page.focus("#choices [value=yes]")
        for _ in range(3):
            assert page.evaluate("document.activeElement.value") == "yes"
            page.keyboard.press("Enter")
        assert (len(decided(page)), page.evaluate("document.activeElement.id")) == (3, "save")


def test_every_column_fits_on_a_phone(db):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        page.set_viewport_size({"width": 390, "height": 800})
        page.keyboard.press("1")
        page.click("#previous")
        page.click("#reveal")
        edges = page.locator("td, th, button:visible, .text").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().left + each.scrollWidth)"
        )
        assert page.locator("#revealed td").count() == 6
        assert max(edges) <= 390 == page.evaluate("document.documentElement.scrollWidth")


def test_the_page_shows_what_is_saved_and_a_stop_lowers_the_chances(db, tmp_path):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        label_on(page, TRUTH.get, 4)
        assert page.inner_text("#unsaved") == "4 decisions not saved"
        rows = save_labels(page, tmp_path / "saved.csv")
        assert (page.inner_text("#unsaved"), page.is_visible("#next-step")) == (
            "All decisions are saved",
            True,
        )
        label_on(page, TRUTH.get, 1)
        page.reload()
        assert decided(page)[3:] == [["item 43", "yes", "saved"], ["item 44", "no", "not saved"]]
        assert page.inner_text("#unsaved") == "1 decision not saved"
    assert rows.astype(object).fillna("").to_numpy()[:, :5].tolist() == [
        ["corrected", "no", "", 0, "correction"],
        ["drawn", "yes", 0.25, 2, "sample"],
        *([item, TRUTH[item], 0.5 * 4 / 10, 3, "sample"] for item in UNLABELLED[:4]),
    ]


def test_a_list_that_is_cut_short_counts_as_stopped_there(db, tmp_path):
    assert run("review", db, "--top", 2, "--out", tmp_path / "page.html").exit_code == 0
    with browser_page(tmp_path / "page.html") as page:
        page.get_by_role("button", name="Queue and audit").click()
        label_on(page, TRUTH.get)
        rows = save_labels(page, tmp_path / "saved.csv")
    assert (
        rows[["label_probability", "label_origin"]][2:].to_numpy().tolist() == [[0.2, "queue"]] * 2
    )


def test_unsaved_work_outlives_a_rebuild_and_nobody_is_asked_twice(db, tmp_path):
    with browser_page(sample_page(db, UNLABELLED), tmp_path / "review.html") as page:
        label_on(page, TRUTH.get, 2)
        save_labels(page, tmp_path / "gold_corrections.csv")
        label_on(page, TRUTH.get, 3)
        build_file(tmp_path / "study.yml", db)
        assert run("review", db, "--out", tmp_path / "review.html").exit_code == 0
        page.goto((tmp_path / "review.html").as_uri())
        assert "3 decisions from another page" in page.inner_text("#carried")
        page.get_by_role("button", name="Queue and audit").click()
        assert sorted(label_on(page, TRUTH.get)) == UNLABELLED[5:]
        rows = save_labels(page, tmp_path / "saved.csv").set_index("item_id").loc[UNLABELLED]
    assert list(rows.gold) == [TRUTH[item] for item in UNLABELLED]
    assert list(rows.label_probability) == [0.25] * 5 + [1] * 5
    assert rows.label_round.iloc[5] > rows.label_round.iloc[4] == 3


def test_a_second_page_allows_for_the_lots_that_the_first_used(db, tmp_path):
    """Of 20 items, 10 were drawn and 5 labelled. The other 5 are a third of the 15 that are left."""
    other = sample_page(db, UNLABELLED[::-1], name="other.html")
    with browser_page(sample_page(db, UNLABELLED), other) as page:
        label_on(page, TRUTH.get, 5)
        page.goto(other.as_uri())
        label_on(page, TRUTH.get)
        rows = save_labels(page, tmp_path / "saved.csv").set_index("item_id").loc[UNLABELLED]
        assert list(rows.label_probability) == pytest.approx([1 / 4] * 5 + [1 / 3] * 5)
        assert list(rows.label_round) == [3] * 5 + [4] * 5
        page.click("#leave-out")
        assert len(save_labels(page, tmp_path / "saved.csv")) == 2 + 5


def test_other_data_under_the_same_names_gets_none_of_the_decisions(db, tmp_path):
    with browser_page(sample_page(db, UNLABELLED)) as page:
        label_on(page, TRUTH.get, 3)
        items = pd.read_csv(tmp_path / "items.csv")
        items.assign(text="next week's").to_csv(tmp_path / "items.csv", index=False)
        build_file(tmp_path / "study.yml", db)
        sample_page(db, UNLABELLED)
        page.reload()
        assert (decided(page), page.is_visible("#carried")) == ([], False)


def test_a_kept_gold_is_settled_and_a_contradiction_gets_a_third_look(db, tmp_path):
    labels = tmp_path / "gold_corrections.csv"
    with review_page(db) as page:
        (slip,) = label_on(page, lambda item: "no" if TRUTH[item] == "yes" else "yes", 1)
        assert slip.startswith("item")
        stopped = save_labels(page, labels).query("label_origin == 'review'")
        ids = [slip, *label_on(page, TRUTH.get)]
        assert (set(stopped.exact_id.str[3:]), stopped.gold.count()) == (set(ids), 1)
        chances = save_labels(page, labels).query("label_origin == 'review'").label_probability
    assert dict(zip(ids, chances, strict=True)) == {
        item: 1 if item in (WRONG_GOLD, HARD, "corrected") else 0.25 for item in ids
    }
    assert "\"'=1+1" in labels.read_text()
    after = build_file(tmp_path / "study.yml", db)
    assert after.rows("from suspect_gold") == []

    with review_page(db) as page:
        assert page.locator("#parts button").all_inner_texts() == [
            "Third look: 0 of 2",
            "Queue and audit: 0 of 10",
        ]
        assert sorted(label_on(page, TRUTH.get)) == [WRONG_GOLD, slip]
        assert len(save_labels(page, labels)) == 2 + len(ids) + 2
    after = build_file(tmp_path / "study.yml", db)
    assert (
        dict(after.rows("select item_id, gold from items where gold is not null")).items()
        <= TRUTH.items()
    )
    with jurybox.open(db) as results:
        assert results.review(tmp_path / "review.html") == (len(UNLABELLED), 0)


def test_scores_are_typed_and_must_be_in_range(built, tmp_path):
    rows = pd.DataFrame({"item": range(30), "judge": "a", "label": [n / 3 for n in range(30)]})
    keys = {"range": [0, 10], "n_resamples": 100}
    rows["gold"] = rows.label.where(rows.item >= 3)
    shutil.copy(built(rows, **keys).path, tmp_path / "scores.duckdb")
    with browser_page(sample_page(tmp_path / "scores.duckdb", ["0", "1", "2"])) as page:
        page.keyboard.type("7.5\n\n11\n")
        assert decided(page) == [["0", "7.5", "not saved"]]
        page.fill("input", "")
        page.keyboard.type("4\nu0\n10\n")
        save_labels(page, tmp_path / "saved.csv")
    study = write_study(
        tmp_path, rows, gold_corrections=(tmp_path / "saved.csv").read_text(), **keys
    )
    after = build_file(study, tmp_path / "out.duckdb", only="study_items")
    assert after.rows("select gold_score from items where item_id::integer < 3") == [
        (7.5,),
        (0,),
        (10,),
    ]
