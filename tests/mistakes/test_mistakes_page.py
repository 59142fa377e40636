"""`jurybox mistakes`, on simulated answers whose mistakes are placed by hand."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import jurybox
from helpers import browser_page, run

N = 200
TRAP = "</script><img src=x onerror=alert(1)>"
PLACE = np.arange(N)
GOLD = np.where(PLACE < 40, "fail", "pass")
# The plain prompt misses 0 to 19 and flags 40 to 49. The rubric misses 0 to 3, and flags 45 to 51.
WRONG = {
    "plain": (PLACE < 20) | ((PLACE >= 40) & (PLACE < 50)),
    "rubric": (PLACE < 4) | ((PLACE >= 45) & (PLACE < 52)),
}


def answers(*prompts):
    return pd.concat(
        pd.DataFrame(
            {"item": [f"q{i}" for i in PLACE], "judge": "gpt", "prompt": prompt, "gold": GOLD}
        )
        .assign(label=np.where(WRONG[prompt] == (GOLD == "pass"), "fail", "pass"))
        .assign(why=lambda rows: rows.prompt + " on " + rows.item + f". {TRAP}")
        .assign(text=lambda rows: "=text of " + rows.item + ".")
        .assign(topic=np.where(PLACE % 2, "odd", "even"))
        for prompt in prompts
    )


KEYS = {
    "reasoning": "why",
    "show": "text",
    "slices": "topic",
    "n_resamples": 100,
}


@pytest.fixture(scope="module")
def both(built):
    return built(answers("plain", "rubric"), factors="prompt", **KEYS)


def written(db, tmp_path, *options):
    result = run("mistakes", db.path, "--out", tmp_path / "page.html", *options)
    assert result.exit_code == 0, result.output
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    return json.loads(re.search('application/json">(.*?)</script>', text)[1]), text


def listed(page):
    return page.locator("article h2").all_text_contents()


@pytest.mark.slow
def test_a_reader_filters_to_a_cell_finds_the_reasoning_and_compares_prompts(both, tmp_path):
    written(both, tmp_path)
    with browser_page(tmp_path / "page.html") as page:
        page.set_viewport_size({"width": 390, "height": 844})
        assert "The recommendation is wrong on 11 of 200" in page.inner_text("#summary")
        assert set(listed(page)[:4]) == {"q0", "q1", "q2", "q3"}
        assert set(listed(page)[4:]) == {f"q{i}" for i in range(45, 52)}
        page.select_option("#judge", "gpt")
        page.select_option("#prompt", index=0)
        page.get_by_label("Gold pass, answer fail").click()
        page.select_option("#kind", "topic: odd")
        assert set(listed(page)) == {"q41", "q43", "q45", "q47", "q49"}
        page.locator("h1").click()
        page.keyboard.type("/")
        page.keyboard.type("Q43.")
        page.keyboard.press("Enter")
        page.reload()
        assert listed(page) == ["q43"]
        assert page.evaluate("document.activeElement.tagName") == "ARTICLE"
        assert page.locator(".why").first.inner_text() == f"plain on q43. {TRAP}"
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        page.fill("#search", "")
        page.select_option("#kind", "")
        page.select_option("#against", index=1)
        assert both.rows("select only_b, only_a from comparisons where decider_a = 'jury'") == [
            (21, 2)
        ]
        assert page.inner_text("#summary").startswith("21 fixed and 2 broken.")
        assert "The second is better, once misses" in page.inner_text("#summary")
        assert set(listed(page)[:2]) == {"q50", "q51"}
        page.locator("h1").click()
        page.keyboard.type("jjjk")
        assert page.evaluate("document.activeElement.firstChild.textContent") == listed(page)[1]
        with page.expect_download() as download:
            page.click("#save")
        saved = pd.read_csv(download.value.path())
    assert saved.change.value_counts().to_dict() == {"fixed": 21, "broken": 2}
    assert (saved.text == "'=text of " + saved.item_id + ".").all()


@pytest.mark.slow
def test_held_out_items_are_off_the_page_and_carry_the_comparison(both, tmp_path):
    (study,), text = written(both, tmp_path, "--hold-out", 0.5)
    is_shown = np.array([f"q{i}." in text for i in PLACE])
    is_held = (WRONG["plain"] | WRONG["rubric"]) & ~is_shown
    assert 70 < study["nHeldOut"] < 130
    assert 5 < is_held.sum() < 27
    assert not any(f'"q{i}"' in text for i in PLACE[is_held])
    fixed, broken = WRONG["plain"] > WRONG["rubric"], WRONG["plain"] < WRONG["rubric"]
    (change,) = study["changes"]
    assert (change["n_fixed"], change["n_broken"]) == (
        (fixed & is_shown).sum(),
        (broken & is_shown).sum(),
    )
    n_caught = int((fixed & is_held)[:40].sum())
    # McNemar's exact test, doubled by Holm for the false alarms beside it.
    is_real = 2 * stats.binomtest(0, n_caught).pvalue < 0.05
    assert change["sentences"][0].startswith(
        "The second is better" if is_real else "It is too close"
    )
    assert f"held-out items to catch: {n_caught} fixed and 0 broken" in change["sentences"][0]


@pytest.mark.slow
def test_two_runs_side_by_side(built, tmp_path):
    old, new = (built(answers(prompt), **KEYS) for prompt in WRONG)
    written(new, tmp_path, "--against", old.path)
    with browser_page(tmp_path / "page.html") as page:
        summary = page.inner_text("#summary")
        assert summary.startswith("21 fixed and 2 broken.")
        assert "The second is better on the 40 items to catch: 16 fixed and 0 broken" in summary
        assert (
            "too close to call on the 160 items with nothing to catch: 5 fixed and 2 broken"
            in summary
        )
        assert {"plain", "rubric"} == {
            text.split()[0]
            for text in page.locator("article").first.locator(".why").all_text_contents()
        }


@pytest.mark.slow
def test_the_page_says_how_many_it_left_off(both, tmp_path):
    with jurybox.open(both.path) as results:
        assert results.mistakes(tmp_path / "page.html", top=5) == (4 + 5 + 5, 32 - 14)
    with browser_page(tmp_path / "page.html") as page:
        assert page.inner_text("#count") == "9 items listed, and 2 more left off the page."


@pytest.mark.slow
def test_scores_are_listed_by_how_far_off_they_are(built, tmp_path):
    gold = np.linspace(3, 7, 60).round(2)
    off = np.select([PLACE[:60] == 30, PLACE[:60] == 31, PLACE[:60] == 32], [3, -4.5, 1], 0)
    rows = pd.DataFrame({"item": PLACE[:60], "judge": "gpt", "gold": gold, "label": gold + off})
    (study,), _ = written(built(rows, range=[0, 10], n_resamples=100), tmp_path)
    assert [(item["id"], item["answers"]["1"][1]) for item in study["items"]] == [
        ("31", "too low"),
        ("30", "too high"),
    ]


@pytest.mark.slow
def test_a_study_of_right_and_wrong_opens_on_its_best_model(built, tmp_path):
    rows = pd.concat(
        pd.DataFrame({"item": PLACE, "judge": name, "ok": (~wrong).astype(int)})
        for name, wrong in WRONG.items()
    )
    db = built(rows, label=None, gold=None, correct="ok", n_resamples=100)
    (study,), _ = written(db, tmp_path)
    assert (study["sides"][0]["about"], study["sides"][0]["nWrong"]) == ("rubric", 11)


@pytest.mark.slow
def test_every_mistake_on_the_bundled_study_and_every_comparison_is_there(demo, tmp_path):
    (study,), _ = written(demo, tmp_path)
    wrong = demo.frame("from recommended_verdicts where not is_correct").set_index("item_id")
    ids = [item["id"] for item in study["items"][: len(wrong)]]
    assert wrong.sureness[ids].is_monotonic_decreasing
    counts = sorted((each["n_broken"], each["n_fixed"]) for each in study["changes"])
    assert counts == sorted(demo.rows("select only_a, only_b from comparisons"))


@pytest.mark.slow
def test_bad_options_are_refused(both, tmp_path):
    for options, cause in ((["--hold-out", 30], "such as 0.3"), (["--out", both.path], "--out")):
        result = run("mistakes", both.path, "--out", tmp_path / "page.html", *options)
        assert (result.exit_code, cause in result.output) == (2, True)
