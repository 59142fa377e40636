"""Several criteria in one file, from `init` to the gate. The data is simulated, and counted here with pandas."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest

import jurybox
from helpers import Database, browser_page, label_on, run, save_labels, write_study
from jurybox.engine.building import build
from jurybox.study.criteria import read_plan
from jurybox.study.reading import parse_study

TONE = "to'ne <b>"
SKILLS = {"safe": {"alpha": 0.97, "beta": 0.7}, TONE: {"alpha": 0, "beta": 0.9}}
SCALES = {"safe": ["fail", "pass"], TONE: list("12345")}


def graded(n=300, n_labelled=240, seed=0):
    """alpha is the better judge of a pass or fail, and beta of a score from 1 to 5."""
    rng, parts = np.random.default_rng(seed), []
    for name, judges in SKILLS.items():
        truth = rng.choice(SCALES[name], n)
        for judge, skill in judges.items():
            label = np.where(rng.random(n) < skill, truth, rng.choice(SCALES[name], n))
            cells = {"item": [f"s{seed}q{i}" for i in range(n)], "metric": name, "judge": judge}
            gold = np.where(np.arange(n) < n_labelled, truth, None)
            parts.append(pd.DataFrame(cells | {"label": label, "gold": gold}))
    return pd.concat(parts, ignore_index=True).assign(
        why=lambda rows: rows.judge + " finds it " + rows.label
    )


ROWS = graded()
UNLABELLED = ROWS[ROWS.metric == "safe"].assign(metric="new", gold=None)
BROKEN = ROWS[ROWS.metric == "safe"].assign(metric="broken", item="one")
KEYS = {"criterion": "metric", "reasoning": "why", "n_resamples": 100, "name": "mixed"}


@pytest.fixture(scope="module")
def stacked(once, tmp_path_factory):
    table = pd.concat([ROWS, UNLABELLED, BROKEN])
    table.loc[table.judge == "beta", "metric"] += " "
    study = write_study(tmp_path_factory.mktemp("criteria"), table, **KEYS)
    return once("criteria", lambda out: build(read_plan(study), study.parent, out))


@pytest.mark.slow
def test_each_criterion_has_its_own_scale_counts_and_recommendation(stacked):
    labelled = ROWS.dropna()
    right = (labelled.label == labelled.gold).groupby([labelled.metric, labelled.judge]).sum()
    found = stacked.rows(
        "select criterion, judge, n_correct from judge_accuracy where slice = 'all' and n_items > 0"
    )
    assert {(name, judge): n for name, judge, n in found} == right.to_dict()
    chosen = dict(stacked.rows("select criterion, members from recommendation where is_usable"))
    assert chosen == {"safe": "alpha", TONE: "beta"}
    scales = dict(
        stacked.rows("select criterion, list(label order by label) from labels group by all")
    )
    assert scales == SCALES | {"new": SCALES["safe"]}
    assert not stacked.rows(
        "from judgment_details where reasoning <> judge || ' finds it ' || label or reasoning is null"
    )
    assert len(stacked.rows("from votes_on('s0q0')")) == 6
    assert not stacked.rows(
        "from duckdb_columns() where schema_name = 'main' and not internal and "
        "(coalesce(comment, '') = '' or (column_index = 1) <> (column_name = 'criterion'))"
    )


@pytest.mark.slow
def test_a_criterion_equals_a_build_of_it_alone(stacked, built):
    alone = built(ROWS[ROWS.metric == TONE], reasoning="why", n_resamples=100)
    with jurybox.open(stacked.path, criterion=TONE.upper()) as results:
        for mart in sorted(set(alone.tables()) - {"run_info"}):
            query = f"from {mart} order by all"
            pd.testing.assert_frame_equal(results.sql(query), alone.frame(query), obj=mart)


@pytest.mark.slow
def test_the_first_screen_has_a_row_for_each_and_names_what_is_missing(stacked):
    lines = run("findings", stacked.path).stdout.splitlines()
    assert lines[0].startswith(
        "Of 4 criteria, 2 have a judge that is fit for use. broken could not be built."
    )
    rows = {line.split()[0]: line for line in lines[4:8]}
    assert "alpha alone" in rows["safe"]
    assert "beta alone" in rows["to'ne"]
    assert "no labels" in rows["new"]
    assert any("broken: judgments.csv" in line and "two different labels" in line for line in lines)
    assert "Use alpha alone" in run("findings", stacked.path, "--criterion", "safe").stdout
    listed = json.loads(run("findings", stacked.path, "--json").stdout)["criteria"]
    assert [each["criterion"] for each in listed if each["note"]] == ["broken"]
    assert "Did you mean `safe`?" in run("findings", stacked.path, "--criterion", "save").output


@pytest.mark.slow
def test_the_report_opens_with_the_rows_and_holds_each_report(stacked, tmp_path):
    assert run("report", stacked.path, "--out", tmp_path / "page.html").exit_code == 0
    with browser_page(tmp_path / "page.html") as page:
        page.set_viewport_size({"width": 390, "height": 844})
        names = page.locator("header td:first-child").all_text_contents()
        assert names == ["broken", "new", "safe", TONE]
        assert "judgments.csv, row" not in page.content()
        page.get_by_role("heading", name=TONE).click()
        page.get_by_role("link", name="What should we use?").last.click()
        page.get_by_text("The recommendation is beta alone").wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.slow
def test_the_page_of_mistakes_has_each_labelled_criterion(stacked, tmp_path):
    assert run("mistakes", stacked.path, "--out", tmp_path / "page.html").exit_code == 0
    labelled = ROWS.dropna().query("metric == @TONE and judge == 'beta'")
    with browser_page(tmp_path / "page.html") as page:
        assert page.locator("#criterion option").all_text_contents() == ["safe", TONE]
        page.select_option("#criterion", TONE)
        listed = page.locator("article h2").all_text_contents()
    assert set(listed) == set(labelled.item[labelled.label != labelled.gold])


@pytest.mark.slow
def test_the_gate_holds_only_if_every_criterion_is_checked_and_holds(stacked, tmp_path):
    def failed(*options):
        result = run("check", stacked.path, "--json", *options)
        gate = json.loads(result.stdout)
        assert result.exit_code == (not gate["passes"])
        return {check["criterion"] for check in gate["checks"] if check["status"] == "fails"}

    assert failed("--min-accuracy", 0.7) == {"broken", "new"}
    assert failed("--min-accuracy", 0.94) == {"broken", "new", TONE}
    assert failed("--min-accuracy", 0.7, "--criterion", TONE) == set()
    assert run("check", stacked.path, "--min-catch-rate", 0.5).exit_code == 2
    assert run("baseline", stacked.path, "--out", tmp_path / "old.parquet").exit_code == 0
    for old in (stacked.path, tmp_path / "old.parquet"):
        assert failed("--against", old) == {"broken"}
        assert failed("--against", old, "--retired", "broken") == set()
        assert failed("--against", old, "--criterion", "safe") == set()


@pytest.mark.slow
def test_a_batch_is_routed_by_each_criterions_rule_and_nothing_is_dropped(stacked, tmp_path):
    batch = graded(seed=1).drop(columns="gold")
    batch = pd.concat([batch, batch[:5].assign(metric="unheard of")])
    batch.to_csv(tmp_path / "batch.csv", index=False)
    history, out = tmp_path / "history.duckdb", tmp_path / "routes.csv"
    result = run("route", stacked.path, tmp_path / "batch.csv", "--out", out, "--history", history)
    assert result.exit_code == 0, result.output
    routes = pd.read_csv(out, dtype=str).set_index(["criterion", "item_id"])
    assert set(routes.index) == set(zip(batch.metric, batch.item, strict=True))
    assert set(routes.loc["unheard of"].route) == {"review"}
    for name, judge in {"safe": "alpha", TONE: "beta"}.items():
        said = batch[(batch.metric == name) & (batch.judge == judge)].set_index("item").label
        assert routes.loc[name].verdict.to_dict() == said.to_dict()
    assert "accept" in set(routes.loc["safe"].route)
    runs = Database(history).rows("select criterion, name from runs join audits using (run_id)")
    assert set(runs) == {(name, f"mixed: {name}") for name in SKILLS}
    page = ("--routes", out, "--out", tmp_path / "page.html", "--criterion", "safe")
    assert run("review", stacked.path, *page).exit_code == 0

    with (
        jurybox.open(stacked.path) as results,
        pytest.raises(jurybox.InputError, match="no column `metric`"),
    ):
        results.route(batch.drop(columns="metric"))
    assert "--criterion" in run("policy", stacked.path, "--out", tmp_path / "rule.py").output
    assert (
        run("policy", stacked.path, "--out", tmp_path / "rule.py", "--criterion", "safe").exit_code
        == 0
    )


@pytest.mark.slow
def test_labels_from_the_page_and_the_sheet_return_to_their_own_criteria(
    stacked, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for name in SKILLS:
        assert run("sample", stacked.path, "--n", 10, "--criterion", name).exit_code == 0
    with browser_page(tmp_path / "sample_safe.html") as page:
        label_on(page, lambda _: "fail")
        save_labels(page, tmp_path / "safe.csv")
    sheet = pd.read_csv(next(tmp_path.glob("sample_to_ne_b_*.csv")), dtype=str).assign(gold="5")
    files = {"safe.csv": (tmp_path / "safe.csv").read_bytes(), "tone.csv": sheet}
    study = write_study(tmp_path / "next", ROWS, gold_corrections=files, **KEYS)
    with jurybox.build(study, out="next.duckdb") as results:
        added = results.sql(
            "select criterion, gold, count(*) from items where label_origin = 'sample' group by all"
        )
        assert sorted(added.to_numpy().tolist()) == [["safe", "fail", 10], [TONE, "5", 10]]
        gate = results.check(against=stacked.path)
    assert [c["criterion"] for c in gate["checks"] if c["status"] == "fails"] == ["new"]


@pytest.mark.slow
def test_criteria_in_columns_go_from_init_to_results(tmp_path):
    wide = ROWS.replace({TONE: "tone"}).pivot(index=["item", "judge"], columns="metric")
    columns = {f"{name}_score": wide.label[name] for name in ("safe", "tone")}
    columns |= {f"human_{name}": wide.gold[name] for name in ("safe", "tone")}
    pd.DataFrame(columns).to_csv(tmp_path / "wide.csv")
    assert run("init", tmp_path / "wide.csv", "--out", tmp_path / "study.yml").exit_code == 0
    with jurybox.build(
        tmp_path / "study.yml", out=tmp_path / "out.duckdb", n_resamples=100
    ) as results:
        assert results["recommendation"][["criterion", "members"]].to_numpy().tolist() == [
            ["safe", "alpha"],
            ["tone", "beta"],
        ]


@pytest.mark.slow
def test_criteria_as_a_slice_are_doubted_only_when_they_disagree(built):
    alike = pd.concat(
        graded(seed=seed).query("metric == 'safe'").assign(metric=f"m{seed}") for seed in (1, 2)
    )
    opposed = alike.assign(
        judge=np.where((alike.metric == "m1") == (alike.judge == "alpha"), "alpha", "beta")
    )
    query = "select message from data_issues where rule = 'criteria_disagree' and is_doubt"
    assert not built(alike, only="data_issues", slices="metric").rows(query)
    message = built(opposed, only="data_issues", slices="metric").value(query)
    assert "alpha is best on m1; beta is best on m2" in message
    assert "criterion: metric" in message


FEW = graded(n=12, n_labelled=12)


@pytest.mark.parametrize(
    ("table", "keys", "cause"),
    [
        (FEW, {"criterion": "metrik"}, "Did you mean `metric`"),
        (graded(n=51), {"criterion": "item"}, "51 criteria, past the limit of 50"),
        (FEW, {"criterion": "metric", "criteria": {"safe": {"scal": "a"}}}, "Did you mean `scale`"),
        (FEW, {"criteria": ["safe", "tone"]}, "maps each criterion"),
        (
            FEW,
            {"criteria": {"a": {"label": "label"}, "b": {"label": "why"}}},
            "would be the gold of",
        ),
        (
            FEW.drop(columns="gold"),
            {"criterion": "metric", "items": FEW[["item", "gold"]][:12]},
            "a row for each item and `metric`",
        ),
        (
            pd.concat([ROWS[:600], ROWS[:600].assign(metric="tone")]),
            {"criterion": "metric"},
            "`gold` would be the gold of tone too",
        ),
        (
            FEW,
            {"criterion": "metric", "gold_corrections": "item_id,gold\ns0q1,pass\n"},
            "nothing says which criterion",
        ),
    ],
)
def test_what_would_mix_criteria_up_is_refused(tmp_path, table, keys, cause):
    result = run("build", write_study(tmp_path, table, **keys), "--out", tmp_path / "out.duckdb")
    assert result.exit_code == 2
    assert cause in result.output
    assert not (tmp_path / "out.duckdb").exists()


def test_plain_dbt_must_pick_one_criterion():
    keys = {"judgments": "j", "item": "id", "label": "label", "criterion": "metric"}
    with pytest.raises(jurybox.InputError, match="pick one with `where`"):
        parse_study(keys, "the var")
    assert parse_study(keys | {"where": {"Metric": "tone"}}, "the var").criterion == "metric"


def drafted_plan(tmp_path, table):
    table.to_csv(tmp_path / "rows.csv", index=False)
    assert run("init", tmp_path / "rows.csv", "--out", tmp_path / "study.yml").exit_code == 0
    return read_plan(tmp_path / "study.yml")


def test_init_gives_each_criterion_its_scale_and_all_of_them_gold(tmp_path):
    plan = drafted_plan(
        tmp_path, pd.concat([ROWS, UNLABELLED]).rename(columns={"why": "rationale"})
    )
    studies = {name: plan.study(name, "") for name in ("safe", TONE, "new")}
    assert plan.column == "metric"
    assert {name: sorted(studies[name].scale) for name in SCALES} == SCALES
    assert {(s.item[0], s.gold, s.reasoning, *s.factors) for s in studies.values()} == {
        ("item", "gold", "rationale")
    }


def test_init_takes_a_rubric_for_each_item_for_no_criteria(tmp_path):
    rows = ROWS[ROWS.metric == "safe"]
    assert drafted_plan(tmp_path, rows.assign(metric="check " + rows.item)).criterion is None


def test_init_tells_criteria_from_judges_in_a_column_called_name(tmp_path):
    rows = ROWS.replace({"safe": "safety", TONE: "clarity"}).drop(columns="why")
    assert drafted_plan(tmp_path, rows.rename(columns={"metric": "name"})).column == "name"
    (tmp_path / "study.yml").unlink()
    one = rows[rows.metric == "safety"]
    one = one.assign(name="safety_" + one.judge).drop(columns=["metric", "judge"])
    assert drafted_plan(tmp_path, one).judge == ["name"]


def test_init_gives_a_gold_column_only_to_the_criterion_that_it_is_named_for(tmp_path):
    safe = ROWS[:600].rename(columns={"gold": "human_safe"})
    plan = drafted_plan(
        tmp_path, pd.concat([safe, safe.assign(metric="brief", label=safe.label[::-1].values)])
    )
    assert (plan.study("safe", "").gold, plan.study("brief", "").gold) == ("human_safe", None)


@pytest.mark.parametrize("values", [["gpt_judge", "claude_judge"], ["bleu", "rouge"]])
def test_init_takes_ways_to_answer_one_question_for_no_criteria(tmp_path, values):
    rows = ROWS[:600].assign(metric=np.repeat(values, 300)).drop(columns=["judge", "why"])
    study = drafted_plan(tmp_path, rows)
    assert "metric" in (*study.judge, *study.factors)


@pytest.mark.parametrize("pattern", ["{}", "gpt_{}"])
def test_init_names_the_unlabelled_criteria_in_columns(tmp_path, pattern):
    columns = {"item": ROWS.item[:300]}
    for seed, name in enumerate(["faithfulness", "relevance", "brevity", "coherence"]):
        rows = graded(seed=seed)[:300]
        columns |= {pattern.format(name): rows.label} | (
            {f"human_{name}": rows.gold} if seed < 2 else {}
        )
    plan = drafted_plan(tmp_path, pd.DataFrame(columns))
    studies = {name: plan.study(name, "") for name in plan.own}
    assert {name: (study.label, study.gold) for name, study in studies.items()} == {
        "faithfulness": (pattern.format("faithfulness"), "human_faithfulness"),
        "relevance": (pattern.format("relevance"), "human_relevance"),
        "brevity": (pattern.format("brevity"), None),
        "coherence": (pattern.format("coherence"), None),
    }


def test_init_shows_labellers_no_explanation_and_takes_none_of_golds_for_a_judges(tmp_path):
    rows = ROWS[:600].drop(columns=["metric", "why"])
    study = drafted_plan(tmp_path, rows.assign(gold_explanation="it must be so for " + rows.item))
    assert (study.reasoning, study.show) == (None, [])


@pytest.mark.slow
def test_a_batch_must_name_its_criterion_where_each_has_a_file(tmp_path):
    for name in ("one", "two"):
        FEW[:24].to_csv(tmp_path / f"{name}.csv", index=False)
    own = {name: {"judgments": f"{name}.csv"} for name in ("one", "two")}
    study = write_study(tmp_path, None, criteria=own, n_resamples=100)
    with (
        jurybox.build(study, out=tmp_path / "out.duckdb") as results,
        pytest.raises(jurybox.InputError, match="Give --criterion"),
    ):
        results.route(tmp_path / "one.csv")


def test_a_stacked_file_with_a_table_of_the_users_is_not_replaced(tmp_path):
    study, out = write_study(tmp_path, FEW[FEW.metric == "safe"], **KEYS), tmp_path / "out.duckdb"
    assert run("build", study, "--out", out).exit_code == 0
    with duckdb.connect(out) as connection:
        connection.execute("create table mine as select 1")
    assert "did not make (main.mine)" in run("build", study, "--out", out).output
