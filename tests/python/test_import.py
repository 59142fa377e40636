"""`jurybox import`. logs/README.md says what happened in each log."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from conftest import build_file, run, shared
from jurybox.study import limits
from jurybox.study.reading import read_study

LOGS = Path(__file__).parent / "logs"
COUNT_A, COUNT_B, ECHO = LOGS / "count_a.eval", LOGS / "count_b.eval", LOGS / "echo_a.json"
PROMPTFOO = LOGS / "promptfoo.json"
(RESULTS,), (SAMPLES,) = LOGS.glob("results_*"), LOGS.glob("samples_*")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study"


def imported(out, *arguments):
    result = run("import", *arguments, "--out", out)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(out, *arguments):
    result = run("import", *arguments, "--out", out)
    assert result.exit_code == 2, result.output
    assert not out.exists()
    return result.output


def marks(out, by="model"):
    """Return each group's `correct` cells in the order of the questions, with - for a blank."""
    groups = {}
    with (out / "judgments.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            groups[row[by]] = groups.get(row[by], "") + (row["correct"] or "-")
    return groups


def edited(source, folder, edit):
    document = json.loads(source.read_text(encoding="utf-8"))
    edit(document)
    (folder / source.name).write_text(json.dumps(document), encoding="utf-8")
    return folder / source.name


def with_score(folder, value):
    return edited(
        ECHO, folder, lambda log: log["samples"][0]["scores"]["match"].update(value=value)
    )


def test_models_tasks_and_epochs_build_as_one_study(out):
    output = imported(out, COUNT_A, COUNT_B, ECHO, "--metric", "match")
    assert marks(out) == {"mockllm/a": "1110-1110", "mockllm/b": "110001"}
    assert "Only 3 of the 6 questions" in output
    study = read_study(out / "study.yml")
    assert (study.item, study.cluster) == (["question", "sample"], ["question"])
    results = build_file(out / "study.yml", out / "out.duckdb", only="judge_accuracy")
    assert results.rows(
        "select judge, slice_value, n_items, n_correct, n_failed from judge_accuracy "
        "where slice = 'task' order by all"
    ) == [
        ("mockllm/a", "count", 6, 4, 1),
        ("mockllm/a", "echo", 3, 2, 0),
        ("mockllm/b", "count", 6, 3, 0),
    ]


def test_several_scorers_need_a_choice(out):
    assert "`match`, `rubric`. Choose one with --metric" in refusal(out, ECHO)
    assert "Did you mean `rubric`?" in refusal(out, ECHO, "--metric", "rubrik")
    assert "another --metric" in refusal(out, ECHO, COUNT_A, "--metric", "rubric")


@pytest.mark.parametrize(("threshold", "expected"), [(0.5, "110"), (0.51, "100")])
def test_partial_credit_needs_a_threshold(out, threshold, expected):
    assert "--threshold" in refusal(out, ECHO, "--metric", "rubric")
    imported(out, ECHO, "--metric", "rubric", "--threshold", threshold)
    assert marks(out) == {"mockllm/a": expected}


@pytest.mark.parametrize("threshold", ["50", "0", "nan"])
def test_a_threshold_off_the_scale_is_refused(out, threshold):
    assert "--threshold" in refusal(out, COUNT_A, "--threshold", threshold)


@pytest.mark.parametrize("value", [0.999, 2, -1, "0.5", "good", [1, 0], float("inf")])
def test_no_score_is_rounded_or_read_as_wrong(tmp_path, out, value):
    log = with_score(tmp_path, value)
    assert "neither right nor wrong" in refusal(out, log, "--metric", "match")


@pytest.mark.parametrize(
    ("value", "expected"), [(True, "110"), ("No", "010"), ("N", "010"), (float("nan"), "10")]
)
def test_inspects_spellings(tmp_path, out, value, expected):
    output = imported(out, with_score(tmp_path, value), "--metric", "match")
    assert marks(out) == {"mockllm/a": expected}
    assert ("Left out" in output) == (len(expected) == 2)


def test_a_key_of_a_dictionary_is_a_metric(tmp_path, out):
    imported(out, with_score(tmp_path, {"tone": "I"}), "--metric", "match.tone")
    assert marks(out) == {"mockllm/a": "0"}


def test_shuffled_questions_are_not_paired(tmp_path, out):
    def shuffle(log):
        log["eval"]["model"] = "other"
        log["samples"][0]["id"], log["samples"][1]["id"] = 2, 1

    arguments = (ECHO, edited(ECHO, tmp_path, shuffle), "--metric", "match")
    assert "cannot be paired" in refusal(out, *arguments)
    imported(out, *arguments, "--trust-ids")


def test_two_runs_of_a_model_need_a_setting_that_differs(tmp_path, out):
    assert "already answered" in refusal(out, COUNT_A, shutil.copy(COUNT_A, tmp_path))
    warm = edited(ECHO, tmp_path, lambda log: log["plan"]["config"].update(temperature=1))
    imported(out, ECHO, warm, "--metric", "match")
    assert marks(out, "setting") == {"temperature:default": "110", "temperature:1": "110"}


def test_an_unfinished_run_is_refused(tmp_path, out):
    def cancel(log):
        log["status"] = "cancelled"
        log["samples"][2]["error"] = {"message": "CancelledError()"}

    assert "eval-retry" in refusal(out, edited(ECHO, tmp_path, cancel))
    with zipfile.ZipFile(tmp_path / "running.eval", "w") as archive:
        archive.writestr("_journal/start.json", "{}")
    assert "eval-retry" in refusal(out, tmp_path / "running.eval")


@pytest.mark.parametrize("files", [[SAMPLES], [RESULTS], [RESULTS, SAMPLES]])
def test_lm_eval_filters_are_a_factor(out, files):
    imported(out, *files)
    assert marks(out, "filter") == {"whole": "101", "start": "010"}
    assert list(marks(out)) == ["org/dummy"]
    assert read_study(out / "study.yml").factors == ["filter"]


def test_lm_eval_files_that_were_separated(tmp_path, out):
    assert "--log_samples" in refusal(out, shutil.copy(RESULTS, tmp_path))
    assert "samples_TASK" in refusal(out, shutil.copy(SAMPLES, tmp_path / "renamed.jsonl"))
    (tmp_path / "llama").mkdir()
    assert "its folder" in imported(out, shutil.copy(SAMPLES, tmp_path / "llama"))
    assert list(marks(out)) == ["llama"]


def test_a_metric_where_lower_is_better_is_refused(tmp_path, out):
    edited(
        RESULTS, tmp_path, lambda run: run["higher_is_better"]["laugh"].update(exact_match=False)
    )
    assert "lower" in refusal(out, shutil.copy(SAMPLES, tmp_path))


@pytest.mark.parametrize(
    ("options", "plain", "leading"),
    [
        ([], "--0011", "--1111"),
        (["--threshold", "0.5"], "--1111", "--1111"),
        (["--metric", "agrees"], "0011", "1111"),
    ],
)
def test_promptfoo_prompts_repeats_and_errors(out, options, plain, leading):
    assert "assert nothing: 4 answers" in imported(out, PROMPTFOO, *options)
    by_prompt = marks(out, "prompt")
    assert by_prompt.pop("plain") == plain
    assert list(by_prompt.values()) == [leading]
    study = read_study(out / "study.yml")
    assert (study.factors, study.cluster) == (["prompt"], ["question"])


def test_promptfoo_tests_pair_in_any_order(tmp_path, out):
    def reverse(document):
        for row in document["results"]["results"]:
            row.update(testIdx=7 - row["testIdx"], provider={"id": "other"})

    assert "Questions: 3." in imported(out, PROMPTFOO, edited(PROMPTFOO, tmp_path, reverse))
    assert marks(out)["echo"] == marks(out)["other"]


def test_promptfoo_providers_of_one_name_are_not_repeats(tmp_path, out):
    def one_prompt(document):
        for row in document["results"]["results"]:
            row["prompt"]["label"] = "plain"

    imported(out, edited(PROMPTFOO, tmp_path, one_prompt))
    assert marks(out) == {"echo": "--0011", "echo #2": "--1111"}


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"a,b\n1,2", b"\xff\xfe", b'{"eval": {"task": "t"}}', COUNT_A.read_bytes()[:-40]],
    ids=range(6),
)
def test_a_broken_file_is_named(tmp_path, out, content):
    (tmp_path / "broken").write_bytes(content)
    assert str(tmp_path / "broken") in refusal(out, tmp_path / "broken")


@pytest.mark.parametrize("log", [COUNT_A, ECHO, SAMPLES])
def test_the_size_limit(monkeypatch, out, log):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert "past the limit" in refusal(out, log)


def test_only_force_overwrites_and_never_an_input(out):
    imported(out, COUNT_A)
    assert "--force" in run("import", COUNT_B, "--out", out).output
    assert list(marks(out)) == ["mockllm/a"]
    imported(out, COUNT_B, "--force")
    assert list(marks(out)) == ["mockllm/b"]
    log = shutil.copy(PROMPTFOO, out / "study.yml")
    assert "one of the inputs" in run("import", log, "--out", out, "--force").output
    assert log.read_bytes() == PROMPTFOO.read_bytes()


def test_public_logs_give_the_accuracies_in_their_headers(out):
    logs = [shared(f"tool_logs/data_arc_{name}.json") for name in ("qwen", "sonnet")]
    imported(out, *logs)
    for log in (json.loads(path.read_text(encoding="utf-8")) for path in logs):
        own = marks(out)[log["eval"]["model"]]
        accuracy = log["results"]["scores"][0]["metrics"]["accuracy"]["value"]
        assert own.count("1") / len(own) == pytest.approx(accuracy)


def test_a_public_run_with_missing_samples_says_so(out):
    output = imported(out, shared("tool_logs/results_2026-01-21T03-44-18.458309.json"))
    assert "only 10 of the run's 5,000" in output
    assert "samples file: math_rephrased_full" in output
