"""What `init` drafts for raters, scores, pairs and systems."""

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of, long_panel, panel, turns


def rated(names=("human_1", "human_2", "human_3")):
    """Make a wide table with three judges, and people who each skip a third of the items."""
    table, rng = panel(), np.random.default_rng(1)
    gold = table.pop("human")
    for i, name in enumerate(names):
        ratings = gold.where(rng.random(300) < 0.8, rng.integers(5, size=300))
        table[name] = ratings.astype(str).where(table.index % 3 != i)
    return table.rename(columns={"x": "gpt"})


def melted(table):
    judges = ["gpt", "y", "z"]
    return table.melt(table.columns.drop(judges), judges, var_name="model", value_name="score")


PEOPLE = ["human_1", "human_2", "human_3"]


@pytest.mark.parametrize(
    ("names", "layout"),
    [(PEOPLE, "wide"), (["RaterA", "RaterB"], "long"), (["expert_kim", "expert_lee"], "items")],
)
def test_peoples_columns_are_the_gold(tmp_path, names, layout):
    table = rated(names)
    tables = {
        "wide": [table],
        "long": [melted(table)],
        "items": [melted(table).drop(columns=names), table[["id", *names]]],
    }
    study, text = draft_of(tmp_path, *tables[layout])
    assert (study.gold, study.scale, study.slices) == (names, list("01234"), [])
    assert (study.judge_columns or study.judge) in (["gpt", "y", "z"], ["model"])
    assert "To fix" not in text


def test_people_with_no_model_beside_them_are_an_agreement_study(tmp_path):
    table = rated(["rater1", "rater2"]).rename(columns={"gpt": "kim"})
    assert draft_of(tmp_path, table)[0].gold is None
    (tmp_path / "study.yml").unlink()
    study, _ = draft_of(tmp_path, table.melt("id", var_name="judge", value_name="score").dropna())
    assert (study.raters, study.judge) == ({}, ["judge"])


def test_criteria_are_not_people(tmp_path):
    study, _ = draft_of(tmp_path, melted(rated(["human_fluency", "human_relevance"])))
    assert isinstance(study.gold, str)


@pytest.mark.parametrize("is_vote", [True, False])
def test_a_gold_column_gives_way_only_to_the_people_who_voted_it(tmp_path, is_vote):
    gold = rated()[PEOPLE].mode(axis=1)[0] if is_vote else panel().human
    study, _ = draft_of(tmp_path, melted(rated().assign(gold=gold)))
    assert (study.gold, study.slices) == (PEOPLE, []) if is_vote else study.gold == "gold"


def in_rows(names):
    """Make a long table in which the models have two prompts, and the people none."""
    rows = rated(names).melt("id", var_name="judge", value_name="score").dropna()
    is_person = rows.judge.isin(names)
    return pd.concat([rows[is_person], *(rows[~is_person].assign(prompt=p) for p in "ab")])


def test_peoples_rows_by_the_judges_names(tmp_path):
    study, text = draft_of(tmp_path, in_rows(PEOPLE))
    assert (study.raters, study.gold, study.factors) == ({"judge": PEOPLE}, None, ["prompt"])
    assert "To fix" not in text
    assert "Without `gold`" not in text


@pytest.mark.parametrize(("person", "model"), [("human", "llm"), ("ANNOTATION", "EVAL")])
def test_peoples_rows_by_their_kind(tmp_path, person, model):
    table = in_rows(["kim", "lee"])
    study, _ = draft_of(tmp_path, table.assign(source=np.where(table.prompt.isna(), person, model)))
    assert (study.raters, study.judge) == ({"source": [person]}, ["judge"])


def test_text_written_by_people_marks_no_rater(tmp_path):
    table = long_panel().drop(columns="human").assign(source=["human", "gpt"] * 450)
    assert draft_of(tmp_path, table)[0].raters == {}


def test_what_tells_peoples_rows_apart_is_part_of_the_item(tmp_path):
    table = in_rows(PEOPLE)
    number = table.id.str[1:].astype(int)
    study, _ = draft_of(tmp_path, table.assign(id=number // 2, turn=number % 2))
    assert (study.item, study.factors, study.slices) == (["id", "turn"], ["prompt"], ["turn"])


def scored(low, high, digits):
    """Make a wide table of scores that stop short of the ends, with a harsh judge and strays."""
    rng = np.random.default_rng(0)
    gold = rng.uniform(0.3, 0.85, size=300)
    shares = {"human": gold} | {
        name: gold + shift + rng.uniform(-0.1, 0.1, size=300)
        for name, shift in (("gpt", 0), ("y", 0.04), ("z", -0.19))
    }
    table = (low + (high - low) * pd.DataFrame(shares)).round(digits)
    table.loc[:3, "gpt"] = 7 * high
    return table.assign(id=panel().id)


@pytest.mark.parametrize(
    ("scale", "layout"),
    [
        *(((0, 100, 0), layout) for layout in ("wide", "long", "no gold")),
        ((1, 5, 2), "wide"),
        ((0, 1, 2), "long"),
        ((1, 10, 1), "no gold"),
        ((-1, 1, 2), "long"),
    ],
)
def test_scores_get_a_range(tmp_path, scale, layout):
    table = scored(*scale) if layout == "wide" else melted(scored(*scale))
    study, text = draft_of(tmp_path, table.drop(columns=["human"] * (layout == "no gold")))
    assert (study.range, study.scale, study.ordered) == (scale[:2], [], None)
    assert (study.judge_columns or study.judge) in (["gpt", "y", "z"], ["model"])
    assert "\n# pass_at: " in text
    assert "4 of 900 answers lie outside" in text


def test_a_missing_mark_does_not_stretch_the_range(tmp_path):
    table = scored(0, 100, 0).astype(str)
    table.loc[::5, "human"], table.loc[::9, "y"] = "-1", "NA"
    study, _ = draft_of(tmp_path, melted(table))
    assert (study.range, study.recode) == ((0, 100), {"-1": "", "NA": ""})


def test_whole_numbers_to_ten_stay_a_scale(tmp_path):
    study, _ = draft_of(tmp_path, melted(scored(1, 10, 0)))
    assert (study.range, study.ordered) == (None, True)


def test_a_few_grades_with_fractions_stay_labels(tmp_path):
    table = long_panel(3)
    study, _ = draft_of(tmp_path, table.assign(human=table.human / 2, score=table.score / 2))
    assert (study.range, len(study.scale)) == (None, 3)


def paired(sides="AB", orders=("original", "swapped"), *, as_shown=True):
    """Make pairs in both orders, for judges who mostly pick the first slot and sometimes tie."""
    rng = np.random.default_rng(0)
    items = panel(2)[["id", "human"]].assign(
        len_b=rng.integers(999, size=300), len_a=rng.integers(999, size=300)
    )
    design = pd.MultiIndex.from_product([["gpt", "y"], ["p", "q"], [0, 1]])
    rows = items.merge(design.to_frame(name=["model", "prompt", "order"]), how="cross")
    slot = (rows.human ^ rows.order).where(rng.random(len(rows)) < 0.4, 0)
    choice = (slot if as_shown else slot ^ rows.order).map(sides.__getitem__)
    return rows.assign(
        choice=choice.mask(rng.random(len(rows)) < 0.1, "tie"),
        human=rows.human.map(sides.__getitem__),
        order=rows.order.map(orders.__getitem__),
    )


@pytest.mark.parametrize(
    ("sides", "orders", "has_gold", "as_shown"),
    [
        ("AB", ("AB", "BA"), True, True),
        ("12", "01", True, False),
        ("12", "01", False, True),
        (["left", "right"], (False, True), False, False),
    ],
)
def test_pairs(tmp_path, sides, orders, has_gold, as_shown):
    table = paired(sides, orders, as_shown=as_shown)
    study, text = draft_of(tmp_path, table if has_gold else table.drop(columns="human"))
    assert (study.order, study.sides, study.labels_as_shown) == ("order", list(sides), as_shown)
    assert (study.item, study.factors, study.lengths) == (["id"], ["prompt"], ["len_a", "len_b"])
    assert sorted(study.scale) == [*sides, "tie"]
    assert "of the time when turned back" in text
    assert "To fix" not in text


def test_pairs_with_a_column_for_each_judge(tmp_path):
    keys = ["id", "human", "prompt", "order"]
    table = paired().set_index([*keys, "model"]).choice.unstack().reset_index()
    study, _ = draft_of(tmp_path, table)
    assert (study.judge_columns, study.order, study.gold) == (["gpt", "y"], "order", "human")


def test_pairs_with_people_in_rows(tmp_path):
    table = paired(as_shown=False)
    people = table[["id"]].assign(model="human", choice=table.human).drop_duplicates()
    study, text = draft_of(tmp_path, pd.concat([table.drop(columns="human"), people]))
    assert (study.raters, study.order) == ({"model": ["human"]}, "order")
    assert "labels_as_shown: false  # swapped answers agree with gold" in text
    assert "To fix" not in text


def test_pairs_whose_gold_is_always_the_first(tmp_path):
    study, _ = draft_of(tmp_path, paired().query("human == 'A'"))
    assert (study.sides, study.scale) == (["A", "B"], ["A", "B", "tie"])


@pytest.mark.parametrize("gold", ["gold", "target"])
def test_gold_that_flips_keeps_the_order_in_the_item(tmp_path, gold):
    table = paired()
    shown = table.human.where(table.order == "original", table.human.map({"A": "B", "B": "A"}))
    study, text = draft_of(tmp_path, table.drop(columns="human").assign(**{gold: shown}))
    assert (study.order, study.item, study.cluster) == (None, ["id", "order"], ["id"])
    assert f"{gold} changes with order" in text


def test_an_order_beside_labels_that_are_no_sides_makes_no_pairs(tmp_path):
    study, _ = draft_of(tmp_path, paired(["safe", "unsafe"], as_shown=False))
    assert (study.order, study.item) == (None, ["id", "order"])


@pytest.mark.parametrize("gold", ["all", "one system's", "none"])
def test_a_system_is_part_of_the_item(tmp_path, gold):
    table = turns().query("turn == 0").drop(columns="turn").rename(columns={"model": "generator"})
    table["human"] = table.human.where(
        {"all": table.generator >= 0}.get(gold, table.generator == 0)
    )
    study, _ = draft_of(tmp_path, table.drop(columns=["human"] * (gold == "none")))
    assert (study.system, study.item) == ("generator", ["question_id", "generator"])
    assert (study.cluster, study.factors) == (["question_id"], [])


def test_a_system_of_items_with_their_own_ids(tmp_path):
    number = np.arange(900) % 300
    table = long_panel().rename(columns={"id": "item"})
    table = table.assign(candidate_model=number % 3, task_id=number // 3, label_probability=0.5)
    study, _ = draft_of(tmp_path, table)
    assert (study.system, study.cluster, study.item) == ("candidate_model", ["task_id"], ["item"])
    assert (study.label_probability, study.confidence) == ("label_probability", None)


def test_a_system_under_which_gold_is_the_same_is_a_factor(tmp_path):
    study, _ = draft_of(tmp_path, pd.concat(long_panel().assign(system=name) for name in "ab"))
    assert (study.system, study.factors) == (None, ["system"])


def checklists():
    """One judge and one person say whether each numbered step of a case was done."""
    rng = np.random.default_rng(0)
    case, step = np.indices((60, 5)).reshape(2, -1)
    done = rng.random(300) < 0.6
    said = np.where(done ^ (rng.random(300) < 0.1), "pass", "fail")
    expert = np.where(done, "pass", "fail")
    return pd.DataFrame({"case": case, "step": step, "llm_grader": said, "expert_grader": expert})


def test_the_one_person_among_the_graders_is_gold(tmp_path):
    study, _ = draft_of(tmp_path, checklists())
    assert (study.columns("label"), study.columns("gold")) == (["llm_grader"], ["expert_grader"])


def test_a_graders_column_of_verdicts_is_the_answer_and_a_step_is_part_of_the_item(tmp_path):
    study, _ = draft_of(tmp_path, checklists().drop(columns="expert_grader"))
    assert (study.item, study.columns("label"), study.factors) == (
        ["case", "step"],
        ["llm_grader"],
        [],
    )
