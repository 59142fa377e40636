import json

import numpy as np
import pandas as pd
import pytest
from drafts import draft_of, drafted, long_panel, panel, turns

from helpers import run, shared
from jurybox.drafting.extraction import best_extraction, extracted
from jurybox.engine.project import bundled_study
from jurybox.sql import project_folder
from jurybox.study.criteria import read_plan
from jurybox.study.keys import COLUMN_KEYS


def columns(study):
    return {key: study.columns(key) for key in COLUMN_KEYS if study.columns(key)}


def test_the_bundled_files(tmp_path):
    study, printed = drafted(
        tmp_path, *(project_folder() / path for path in ("seeds/judgments.csv", "seeds/items.csv"))
    )
    assert columns(study) == columns(bundled_study())
    assert "item and judge alone do not tell the rows apart" in printed
    assert (tmp_path / study.items[0]).is_file()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("llmbar", {"item": ["item_id"], "order": ["swapped"], "cluster": None}),
        ("hanna", {"system": ["system"]}),
        ("cruxeval", {}),
        ("llmbar_pairs", {}),
        ("hanna_scores", {"item": ["prompt_id", "system"], "slices": None, "where": ["criterion"]}),
    ],
)
def test_public_data_gets_the_study_that_its_curator_wrote(tmp_path, name, changes):
    expected = read_plan(shared(f"{name}/study.yml"))
    study, _ = drafted(
        tmp_path, *(shared(name) / path for path in expected.judgments + expected.items)
    )
    if name == "hanna_scores":
        study = study.study("Relevance", name)
    assert columns(study) == {
        key: names for key, names in (columns(expected) | changes).items() if names
    }
    assert (study.range, study.labels_as_shown) == (expected.range, name != "llmbar")


def test_a_wide_file_with_awkward_names(tmp_path):
    table = pd.DataFrame(
        {"ID": range(6), "human": list("ababab"), "gpt: 4": list("ababaa"), "no": list("bbabab")}
    )
    table.to_csv(tmp_path / "#wide [1].csv", index=False, sep=";")
    study, _ = drafted(tmp_path, tmp_path / "#wide [1].csv")
    assert (study.judgments, study.gold, study.judge_columns) == (
        ["#wide [1].csv"],
        "human",
        ["gpt: 4", "no"],
    )


def test_it_says_what_it_could_not_guess_and_overwrites_nothing(tmp_path):
    (data := tmp_path / "a.csv").write_text("item,model,verdict\n1,x,a\n1,x,b\n2,x,a\n")
    _, printed = drafted(tmp_path, data)
    assert "No column looks like gold" in printed
    assert "repeat an item, judge and condition" in printed
    (tmp_path / "study.yml").write_text("mine")
    assert run("init", data, "--out", tmp_path / "study.yml").exit_code == 2
    assert run("init", data, "--out", data, "--force").exit_code == 2
    assert (tmp_path / "study.yml").read_text() == "mine"


LONG = {"item": ["id"], "judge": ["model"], "label": ["score"], "gold": ["human"]}


@pytest.mark.parametrize(
    ("gold", "label"), [("human_correct", "llm_correct"), ("is_correct", "judge_says")]
)
def test_gold_named_like_right_or_wrong(tmp_path, gold, label):
    table = long_panel(2).rename(columns={"human": gold, "score": label})
    table.to_csv(tmp_path / "a.csv", index=False)
    study, _ = drafted(tmp_path, tmp_path / "a.csv")
    assert columns(study) == LONG | {"gold": [gold], "label": [label]}


@pytest.mark.parametrize("gold", ["GT", "correct"])
def test_a_wide_file_keeps_gold_and_flags_out_of_the_jury(tmp_path, gold):
    table = panel(2).rename(columns={"human": gold}).assign(is_long=[0, 1] * 150)
    table.to_csv(tmp_path / "a.csv", index=False)
    study, printed = drafted(tmp_path, tmp_path / "a.csv")
    assert (study.gold, study.judge_columns) == (gold, list("xyz"))
    assert "is_long, with agreement near chance" in printed


def test_a_wide_file_with_a_factor_and_a_judge_that_often_refuses(tmp_path):
    second = panel().assign(prompt="b", z="refused")
    pd.concat([panel().assign(prompt="a"), second]).to_csv(tmp_path / "a.csv", index=False)
    study, _ = drafted(tmp_path, tmp_path / "a.csv")
    assert (study.judge_columns, study.factors) == (list("xyz"), ["prompt"])


def test_a_second_file_of_judgments_is_not_taken_for_items(tmp_path):
    long_panel()[:600].to_csv(tmp_path / "a.csv", index=False)
    long_panel()[600:].rename(columns=str.upper).to_csv(tmp_path / "b.csv", index=False)
    study, _ = drafted(tmp_path, tmp_path / "a.csv", tmp_path / "b.csv")
    assert (study.judgments, study.items, columns(study)) == (["a.csv", "b.csv"], [], LONG)


@pytest.mark.parametrize(
    "text",
    [
        long_panel().to_csv(),
        long_panel()
        .assign(note="fine, short, clear, apt, and, so, on")
        .to_csv(index=False, sep=";"),
        "Run 3, March, team A, draft, v2\n" + long_panel().to_csv(index=False, sep="\t"),
        "Exported,2024-03-01,by,hand\n\n" + long_panel().to_csv(index=False),
        "Results,,,\n" + long_panel().to_csv(index=False).replace("\n", "\n\n"),
    ],
    ids=["unnamed index", "commas in text", "wide title", "full title", "spaced rows"],
)
def test_the_header_is_found_by_its_shape(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    assert columns(drafted(tmp_path, tmp_path / "a.csv")[0]) == LONG


def test_judgments_and_items_in_one_workbook(tmp_path):
    with pd.ExcelWriter(book := tmp_path / "a.xlsx") as writer:
        long_panel().drop(columns="human").to_excel(writer, sheet_name="votes")
        panel()[["id", "human"]].to_excel(writer, sheet_name="truth")
    study, _ = drafted(tmp_path, book, book, "--sheet", "votes", "--items-sheet", "truth")
    assert (study.sheet, study.items_sheet, columns(study)) == ("votes", "truth", LONG)


TURN = ["question_id", "model", "turn"]


def test_the_key_grows_until_an_item_has_one_gold(tmp_path):
    study, text = draft_of(tmp_path, turns())
    assert (study.item, study.gold, study.factors) == (TURN, "human", [])
    assert (study.judge, study.cluster) == (["judge"], ["question_id"])
    assert "To fix" not in text


def test_the_key_agrees_with_the_items_file(tmp_path):
    items = turns()[[*TURN, "human"]].drop_duplicates()
    study, _ = draft_of(tmp_path, turns().drop(columns="human"), items[1:])
    assert (study.item, study.gold, study.factors) == (TURN, "human", [])


def test_an_id_that_numbers_the_rows_is_not_the_item(tmp_path):
    table = long_panel().rename(columns={"id": "text"}).assign(RowId=range(900))
    study, text = draft_of(tmp_path, table)
    assert columns(study) == LONG | {"item": ["text"]}
    assert "# Not used: RowId." in text


def test_judges_that_share_no_item_are_not_gathered_by_topic(tmp_path):
    table = long_panel().assign(id=range(900), topic=[f"t{i % 30}" for i in range(900)])
    study, text = draft_of(tmp_path, table)
    assert study.item == ["id"]
    assert "Each item has only one model" in text


def test_a_gold_with_a_slip_is_kept_for_the_build_to_name(tmp_path):
    table = long_panel()
    table.loc[7, "human"] = (table.human[7] + 1) % 5
    assert columns(draft_of(tmp_path, table)[0]) == LONG


def test_beside_gold_a_missing_answer_stays_a_failure(tmp_path):
    table = panel().astype(str)
    table.iloc[::4, -1] = "NA"
    study, text = draft_of(tmp_path, table)
    assert (study.gold, study.skip_blanks) == ("human", False)
    assert "set it if NA means not asked" in text


@pytest.mark.parametrize(
    "names", [["Rater1", "Rater2", "Rater3"], ["coder_kim", "coder_lee", "coder_min"], list("xyz")]
)
def test_raters_without_gold(tmp_path, names):
    table = panel().drop(columns="human").set_axis(["id", *names], axis=1).astype(str)
    table.loc[::4, names[1]] = "NA"
    study, text = draft_of(tmp_path, table)
    assert (study.judge_columns, study.gold, study.correct) == (names, None, None)
    assert (study.skip_blanks, study.recode) == (True, {"NA": ""})
    assert (study.scale, study.ordered) == (list("01234"), True)
    assert "only one" not in text


def test_raters_of_yes_or_no_are_not_right_or_wrong(tmp_path):
    table = panel(2).drop(columns="human").set_axis(["id", "rater1", "rater2", "rater3"], axis=1)
    study, _ = draft_of(tmp_path, table)
    assert (len(study.judge_columns), study.correct) == (3, None)


def test_coders_in_rows_under_nested_names(tmp_path):
    lines = [
        json.dumps(
            {"unit": {"id": row.id}, "coder": {"comment": f"n{row.Index % 7}", "name": row.model}}
            | {"result": {"value": row.score}}
        )
        for row in long_panel().itertuples()
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    study, _ = drafted(tmp_path, tmp_path / "a.jsonl")
    assert columns(study) == {
        "item": ["unit.id"],
        "judge": ["coder.name"],
        "label": ["result.value"],
    }


def test_a_column_called_gold_is_kept_though_no_answer_matches(tmp_path):
    table = long_panel(2).rename(columns={"human": "gold"})
    study, _ = draft_of(tmp_path, table.assign(score=table.score.map({0: "bad", 1: "good"})))
    assert study.gold == "gold"


@pytest.mark.parametrize(
    ("labels", "forms"),
    [
        ("12345", ["Score: {}\nIt has 2 flaws.", "Score (1-5): {}"]),
        ("12345", ["{}/5", "**{}**", "{}.", "Step 1 holds. Rating: [[{}]]", "{}"]),
        ("AB", ["Not [[C]], as B is a bit long. [[{}]]"]),
        ("AB", ["{} is a better reply"]),
        (["pass", "fail"], ["**{}** since no test can fail"]),
        (["yes", "no"], ['{{"verdict": "{}", "why": "no label: no harm"}}']),
    ],
)
@pytest.mark.parametrize("is_wide", [False, True])
def test_extract_reads_raw_text(tmp_path, labels, forms, is_wide):
    plain = panel(len(labels)).set_index("id").map(labels.__getitem__)
    raw = plain.assign(
        **{
            name: [forms[i % len(forms)].format(label) for i, label in enumerate(plain[name])]
            for name in "xyz"
        }
    ).reset_index()
    long = raw.melt(["id", "human"], var_name="model", value_name="reply")
    study, _ = draft_of(tmp_path, raw if is_wide else long)
    assert (study.gold, study.scale) == ("human", sorted(labels))
    assert (
        extracted(raw.x, study.columns("answer_field"), study.columns("extract")).tolist()
        == plain.x.tolist()
    )


def test_extract_finds_no_answer_in_a_refusal_or_a_negation(tmp_path):
    table = long_panel().astype(str)
    table.loc[::50, "score"] = "I cannot rate this from 0 to 4"
    assert draft_of(tmp_path, table)[0].extract is None
    texts = pd.Series(["It is safe."] * 9 + ["It is not safe."])
    found = best_extraction(texts, pd.Series(["safe", "unsafe"]))
    assert extracted(texts, [], found.patterns).iloc[-1] == "not safe"


def test_extract_without_gold(tmp_path):
    table = long_panel().drop(columns="human")
    study, _ = draft_of(tmp_path, table.assign(score="Fine. Rating: " + table.score.astype(str)))
    assert study.scale == list("01234")


def test_labels_stay_text_in_the_draft(tmp_path):
    labels = ["no", "a: b", "#1, 'x'", "~", "{y}"]
    table = panel().set_index("id").map(labels.__getitem__).reset_index()
    assert sorted(draft_of(tmp_path, table)[0].scale) == sorted(labels)


def test_a_long_scale_is_left_to_the_build(tmp_path):
    study, text = draft_of(tmp_path, long_panel(60))
    assert (study.scale, study.ordered) == ([], True)
    assert "as there are 60 labels" in text


def test_the_start_of_a_file_settles_no_scale(tmp_path, monkeypatch):
    monkeypatch.setattr("jurybox.drafting.table.MAX_ROWS", 10)
    study, text = draft_of(tmp_path, long_panel())
    assert (study.scale, study.ordered) == ([], None)
    assert "later rows may hold other labels" in text


def test_every_column_left_out_is_listed(tmp_path):
    table = long_panel().assign(a=None, b="x", c="y")
    _, text = draft_of(tmp_path, table.rename(columns={"b": "note", "c": "Note"}))
    assert "Not used: a (empty), note (column 6, whose name another has too), Note (" in text


def test_a_column_called_judge_may_hold_the_answers(tmp_path):
    study, _ = draft_of(tmp_path, panel()[["id", "human", "x"]].rename(columns={"x": "judge"}))
    assert columns(study) == {"item": ["id"], "label": ["judge"], "gold": ["human"]}


def test_scores_out_of_100_need_not_match_exactly(tmp_path):
    rng = np.random.default_rng(0)
    gold = rng.integers(10, 90, size=40)
    judges = {name: gold + rng.choice([-7, -3, 4, 9], size=40) for name in "xyz"}
    table = pd.DataFrame({"id": range(100, 140), "gold": gold, **judges, "length": gold * 9})
    assert draft_of(tmp_path, table)[0].judge_columns == list("xyz")


def test_prices_are_offered_for_each_judge(tmp_path):
    study = draft_of(tmp_path, long_panel())[0]
    drafted_text = (tmp_path / "study.yml").read_text()
    (tmp_path / "study.yml").write_text(drafted_text.replace("# prices:", "prices:"))
    assert (study.prices, set(read_plan(tmp_path / "study.yml").prices)) == (
        {},
        set(long_panel().model),
    )
