import json
import re

import numpy as np
import pandas as pd
import pytest

from helpers import browser_page, run

# Words of a table that are broken over two lines. A hyphen or an East Asian script may break anywhere.
BROKEN_WORDS = """() => [...document.querySelectorAll('td, th, td span, th span')]
    .flatMap(cell => [...cell.childNodes].filter(node => node instanceof Text))
    .flatMap(text => [...text.textContent.matchAll(/[A-Za-z]{2,}/g)].filter(word => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]))"""

NAMES = ["<img src=x onerror=alert(1)>", "{{ 7 * 7 }}$x$", "=1+1\"'", "심판 评委"]

# Text that leaves its chart or overlaps other text.
MISPLACED_TEXT = """() => [...document.querySelectorAll('svg')].flatMap(svg => {
    const frame = svg.getBoundingClientRect(), texts = [...svg.querySelectorAll('text')];
    const boxes = texts.map(text => text.getBoundingClientRect());
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * Math.min(a.height, b.height);
    return texts.filter((text, i) => boxes[i].left < frame.left - 1 || boxes[i].right > frame.right + 1
        || boxes.slice(0, i).some(box => overlap(box, boxes[i]))).map(text => text.textContent);
})"""


@pytest.fixture(scope="module")
def awkward(built):
    """30 judges and 800 labels, with names that HTML, Jinja, SQL or a spreadsheet might run."""
    rng = np.random.default_rng(0)
    judges = [*NAMES, *(f"a judge with quite a long name, number {n}" for n in range(26))]
    rows = pd.DataFrame(
        {"item": range(120), "gold": [f"-라벨 {n}" for n in rng.integers(40, size=120)]}
    )
    rows = rows.merge(pd.DataFrame({"judge": judges}), how="cross")
    rows = rows.merge(pd.DataFrame({"{{ it's }}": ["<b>", "@{% raw %}"]}), how="cross")
    rows["label"] = rows.gold.where(
        rng.random(len(rows)) < np.where(rows.judge == NAMES[0], 1, 0.2), "-라벨 0"
    )
    keys = {"factors": ["{{ it's }}"], "slices": ['=a "slice"'], "n_resamples": 200}
    return built(
        rows.assign(**{'=a "slice"': "+x"}),
        scale=[*(f"-라벨 {n}" for n in range(799)), "\x96 😀"],
        **keys,
    )


@pytest.mark.parametrize("study", ["demo", "awkward"])
@pytest.mark.slow
def test_the_page_works_offline_at_any_width(study, request, tmp_path):
    assert (
        run(
            "report", request.getfixturevalue(study).path, "--out", tmp_path / "page.html"
        ).exit_code
        == 0
    )
    with browser_page(tmp_path / "page.html") as page:
        page.set_viewport_size({"width": 390, "height": 844})
        assert page.locator("dd").count() == 4
        assert page.evaluate("document.querySelector('dl').getBoundingClientRect().bottom") < 844
        assert not page.locator("table").first.is_visible()
        page.get_by_role("link", name="What should we use?").click()
        page.locator("table").first.wait_for()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        for width in (1200, 640, 360):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            assert page.evaluate(MISPLACED_TEXT) == page.evaluate(BROKEN_WORDS) == []
        assert page.locator("svg").count() == page.locator("svg[role=img][aria-label]").count() > 5
        answers, text = page.locator("dd").all_text_contents(), page.locator("main").inner_text()
    printed = run("findings", request.getfixturevalue(study).path).stdout
    assert all(answer in printed[:1500] for answer in answers)
    if study == "demo":
        assert "Accept verdicts whose probability is" in answers[-1]
        prose = re.sub("The figures are in .*", "", text)
        assert not re.findall(r"`|[a-z]_[a-z]|\w=\w", prose)
    else:
        assert all(name in text for name in NAMES)


@pytest.mark.slow
def test_names_stay_literal_in_tables_findings_and_exports(awkward, tmp_path):
    assert set(NAMES) <= set(awkward.frame("from judge_scorecard").judge)
    assert f"{NAMES[0]} alone using {{{{ it's }}}} “" in run("findings", awkward.path).stdout
    for form in ("csv", "parquet"):
        assert (
            run("export", awkward.path, "--out", tmp_path / form, "--format", form).exit_code == 0
        )
        assert sorted(path.stem for path in (tmp_path / form).glob(f"*.{form}")) == awkward.tables()
    assert set(NAMES) <= set(pd.read_parquet(tmp_path / "parquet/judgment_details.parquet").judge)
    assert f"'{NAMES[2]}" in set(pd.read_csv(tmp_path / "csv/judge_accuracy.csv").judge)
    for path in (tmp_path / "csv").glob("*.csv"):
        cells = pd.read_csv(path, dtype=str, header=None).stack().dropna()
        assert pd.to_numeric(cells[cells.str.match("[=+@-]")], errors="coerce").notna().all(), path


@pytest.mark.parametrize("study", ["lone", pytest.param("awkward", marks=pytest.mark.slow)])
def test_marts_have_the_same_types_in_every_study(demo, study, request):
    query = (
        "select table_name, column_name, data_type from duckdb_columns() where schema_name = 'main'"
    )
    other = request.getfixturevalue(study)
    types = demo.frame(query).merge(other.frame(query), on=["table_name", "column_name"])
    assert (types.data_type_x == types.data_type_y).all()


def test_json_for_scripts(demo):
    summary = json.loads(run("findings", demo.path, "--json").stdout)
    assert summary["run_info"]["n_judgments"] == 25_200
    assert summary["recommendation"]["policy"] == demo.value(
        "select policy from policy_leaderboard where is_recommended"
    )
    assert summary["findings"][0]["key"] == "recommendation"
    policy = summary["recommendation"]["policy"].replace("_", " ")
    assert summary["summary"][0]["answer"].startswith(f"Use the {policy}")


def test_the_certificates_chart_passes_through_the_certificate(demo):
    query = "select n_items, n_correct from accept_curve "
    query += "where threshold >= (select threshold from accept_policy) order by threshold limit 1"
    assert demo.rows(query) == demo.rows("select n_items, n_correct from accept_policy")
    assert demo.value("select max(n_items) >= max(n_paired) from power_curve")


def test_bi_tools_can_sort_slices_and_read_the_macros(demo):
    for mart in ("jury_accuracy", "judge_accuracy", "slice_effects"):
        query = (
            f"select slice_value from {mart} where slice = 'difficulty' group by all order by "
            "min(slice_value_position)"
        )
        assert demo.rows(query) == [("easy",), ("medium",), ("hard",)]
    assert demo.rows(
        "select count(*), count(comment) from duckdb_functions() where not internal"
    ) == [(3, 3)]
