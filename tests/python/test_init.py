import numpy as np
import pandas as pd
import pytest

from conftest import run, shared
from jurybox.engine.project import bundled_study, project_folder
from jurybox.study.keys import COLUMN_KEYS
from jurybox.study.reading import read_study


def drafted(tmp_path, *files):
    result = run("init", *files, "--out", tmp_path / "study.yml")
    assert result.exit_code == 0, result.output
    return read_study(tmp_path / "study.yml"), result.stdout


def columns(study):
    return {key: study.columns(key) for key in COLUMN_KEYS if study.columns(key)}


def test_the_bundled_files(tmp_path):
    study, printed = drafted(
        tmp_path, *(project_folder() / path for path in ("seeds/judgments.csv", "seeds/items.csv"))
    )
    assert columns(study) == columns(bundled_study())
    assert "item and judge alone do not tell the rows apart" in printed
    assert (tmp_path / study.items[0]).is_file()


@pytest.mark.parametrize("name", ["llmbar", "hanna", "cruxeval"])
def test_public_data_gets_the_study_that_its_curator_wrote(tmp_path, name):
    expected = read_study(shared(f"{name}/study.yml"))
    study, _ = drafted(
        tmp_path, *(shared(name) / path for path in expected.judgments + expected.items)
    )
    assert columns(study) == columns(expected)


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


def panel(n_labels=5):
    """Make a wide table in which three judges copy the gold four times in five."""
    rng = np.random.default_rng(0)
    gold = rng.integers(n_labels, size=300)
    judges = {
        name: np.where(rng.random(300) < 0.8, gold, rng.integers(n_labels, size=300))
        for name in "xyz"
    }
    return pd.DataFrame({"id": [f"q{i}" for i in range(300)], "human": gold, **judges})


def long_panel(n_labels=5):
    return panel(n_labels).melt(["id", "human"], var_name="model", value_name="score")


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
