import pandas as pd
import pytest

from conftest import run, shared
from jurybox.project import bundled_study, project_folder
from jurybox.study import COLUMN_KEYS, read_study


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
