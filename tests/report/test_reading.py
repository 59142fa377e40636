"""The report as a manager reads it."""

import html
import re
import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest

from helpers import Database, browser_page, run
from jurybox.findings.finding import highest
from jurybox.report.drawing import kept_apart, wrapped

# Names that differ only in the middle, or have no place to break.
JUDGES = [
    *(
        f"accounts/fireworks/models/llama-v3p1-{size}-instruct-turbo-2024-07-23-fp8-quantized"
        for size in ("70b", "405b", "8b")
    ),
    "us.anthropic.claude_3_5_sonnet_20241022_v2_0_provisioned_throughput",
    "gpt-4o-mini-2024-07-18",
]
PROMPTS = [f"faithfulness_rubric_with_{n}_examples_and_chain_of_thought_2025_03_14" for n in (3, 5)]


def long_rows():
    """On tables, each judge is right 30% of the time, so a vote of five does worse."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"item": range(600), "gold": rng.choice(["pass", "fail"], 600)})
    rows["topic"] = np.where(rows.item < 150, "tables", "prose")
    rows = rows.merge(pd.DataFrame({"judge": JUDGES}), how="cross")
    rows = rows.merge(pd.DataFrame({"prompt": PROMPTS}), how="cross")
    is_right = rng.random(len(rows)) < np.where(rows.topic == "tables", 0.3, 0.85)
    return rows.assign(label=np.where(is_right == (rows.gold == "pass"), "pass", "fail"))


@pytest.fixture(scope="module")
def long_names(built):
    return built(long_rows(), factors=["prompt"], slices=["topic"], n_resamples=200)


def report(results, folder):
    assert run("report", results.path, "--out", folder / "page.html").exit_code == 0
    return html.unescape((folder / "page.html").read_text(encoding="utf-8").replace("<wbr>", ""))


def part(page, key):
    """Return a finding with its charts."""
    return re.search(f'(?s)<div id="{key}">.*?(?=<div id=|<p class="method">)', page)[0]


def changed(results, folder, statement):
    shutil.copy(results.path, folder / "changed.duckdb")
    with duckdb.connect(folder / "changed.duckdb") as connection:
        connection.execute(statement)
    return Database(folder / "changed.duckdb")


@pytest.mark.slow
def test_long_names_cut_off_no_table_on_screen_or_paper(built, tmp_path):
    """Prices and a label to catch give the widest tables."""
    prices = {judge: 0.002 * n for n, judge in enumerate(JUDGES, 1)}
    study = built(long_rows(), factors=["prompt"], catch=["fail"], prices=prices, n_resamples=200)
    n_fails = long_rows().drop_duplicates("item").gold.eq("fail").sum()
    assert f"a miss counted as {(600 - n_fails) / n_fails:.2f} of them" in report(study, tmp_path)
    too_wide = "tables => tables.filter(each => each.scrollWidth > each.clientWidth + 1).length"
    with browser_page(tmp_path / "page.html") as page:
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        for media, width in [
            *(("screen", each) for each in (390, 620, 700, 840, 1280)),
            ("print", 680),
        ]:
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.locator(".table").evaluate_all(too_wide) == 0
        # Firefox would make a column of each part.
        assert page.locator("td > wbr").count() == 0 < page.locator("td wbr").count()
        cells = page.locator("#scorecard td:first-child").all_text_contents()
    assert sorted(cells) == sorted(JUDGES)


@pytest.mark.slow
def test_charts_tell_long_names_apart(long_names, tmp_path):
    page = report(long_names, tmp_path)
    drawn = "".join(re.findall(">([^<]*)</text>", part(page, "each_judge")))
    assert all(judge in drawn for judge in JUDGES)
    grid = part(page, "diagnosis")
    assert all(f"…{size}…" in grid for size in ("70b", "405b", "8b"))
    assert all(f" is {judge}" in grid for judge in JUDGES)


@pytest.mark.parametrize(
    "names",
    [
        JUDGES,
        [f"{judge}, {prompt}" for judge in JUDGES for prompt in PROMPTS],
        [f"the same start {middle} and the same end" for middle in ("a b", "b a", "a-b", "a a b")],
        ["심판" * 20 + middle + "评委" * 20 for middle in "ab"],
    ],
)
@pytest.mark.parametrize("width", [6, 13, 38])
def test_no_two_names_get_one_label(names, width):
    labels = kept_apart(names, width)
    assert len(set(labels)) == len(names)
    assert max(map(len, labels)) <= width


def test_wide_letters_wrap_without_loss():
    assert wrapped("심판评委심판", 8) == "심판评委\n심판"


@pytest.mark.slow
def test_it_says_where_the_jury_loses_and_only_there(long_names, tmp_path):
    rows = long_rows().query("topic == 'tables'").eval("is_right = label == gold")
    text = part(report(long_names, tmp_path), "jury")
    for prompt, own in rows.groupby("prompt"):
        shares = own.groupby("item").is_right.mean()
        loss = 100 * (shares.mean() - (shares > 0.5).mean())
        assert (
            f"{prompt}” loses to the average judge on topic “tables” (by {loss:.1f} points)."
            in text
        )
    assert "best single judge" not in text
    unsure = changed(long_names, tmp_path, "update jury_accuracy set fair_gain_high = 0.01")
    assert "loses" not in part(report(unsure, tmp_path), "jury")


def test_it_says_when_the_jury_loses_under_another_prompt_or_to_the_best_judge(demo, tmp_path):
    behind = changed(
        demo,
        tmp_path,
        "update policy_leaderboard set gap_to_best_judge = -0.05, gap_to_best_judge_low = -0.08, "
        "gap_to_best_judge_high = -0.02 where policy = 'full_jury'",
    )
    text = part(report(behind, tmp_path), "jury")
    assert "“A baseline” loses to the average judge on gold 2" in text
    assert "“B rubric” loses" not in text
    assert "loses to the best single judge: -5.0 points (-8.0 to -2.0)." in text


def test_the_first_screen_links_to_the_mistakes_if_there_is_gold(demo, tmp_path):
    page = report(demo, tmp_path)
    assert page.count('href="mistakes.html"') == 1
    assert page.index("</dl>") < page.index("“jurybox mistakes”") < page.index("</header>")
    assert "it uses gold to correct each judge's habits" in page
    no_gold = changed(demo, tmp_path, "update run_info set n_scored_items = 0")
    assert "mistakes.html" not in report(no_gold, tmp_path)


@pytest.mark.slow
def test_the_chart_against_a_person_shows_what_its_table_does(public, tmp_path):
    statement = "update human_parity set advantage = 0.613, agreement = 0.2, is_too_easy = {}"
    fair = changed(public("hanna_scores"), tmp_path, statement.format("false"))
    table, chart = part(report(fair, tmp_path), "parity").split("<figure>")
    assert table.count("61.3%") == chart.count(": 61.3%") == 7
    assert ">At least as near as the rater<" in table
    assert ">At least as near as the rater<" in chart
    too_easy = changed(public("hanna_scores"), tmp_path, statement.format("true"))
    assert "<figure>" not in part(report(too_easy, tmp_path), "parity")


@pytest.mark.slow
def test_hanna_has_every_criterion_and_system_and_no_raw_number(public, tmp_path):
    page = report(public("hanna_scores"), tmp_path)
    assert part(page, "system_slices").count('data-name="System"') == 6 * 11
    assert not re.findall(r"\d\.\d{6}", re.sub("<[^>]*>", "", page))


def test_a_table_that_is_cut_short_keeps_the_rows_that_matter(demo, tmp_path):
    assert highest(range(100), lambda n: n % 50, 4) == [48, 49, 98, 99]
    many = changed(
        demo,
        tmp_path,
        "insert into signal_by_gold select * exclude (n) replace ('kind ' || n as gold, 100 * n as n_items) "
        "from (from signal_by_gold limit 1), range(1, 21) as kinds (n)",
    )
    text = part(report(many, tmp_path), "signal")
    assert "The table shows 12 of 25 rows: the most common golds." in text
    assert re.findall('"Gold">kind ([0-9]+)', text) == [str(n) for n in range(9, 21)]
