"""`jurybox import`. logs/README.md says what happened in each log."""

import json
import shutil
import zipfile

import pytest
from eval_logs import (
    COUNT_A,
    COUNT_B,
    ECHO,
    GRADED_A,
    GRADED_B,
    INVALIDATED,
    LOGS,
    NAN,
    PROMPTFOO,
    REDACTED,
    RESULTS,
    SAMPLES,
    edited,
    imported,
    marks,
    refusal,
)

from helpers import build_file, run, shared
from jurybox.study import limits
from jurybox.study.criteria import read_plan


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study"


def with_score(folder, value):
    return edited(
        ECHO, folder, lambda log: log["samples"][0]["scores"]["match"].update(value=value)
    )


def test_models_tasks_and_epochs_build_as_one_study(out):
    output = imported(out, COUNT_A, COUNT_B, ECHO, "--metric", "match")
    assert marks(out) == {"mockllm/a": "1110-1110", "mockllm/b": "110001"}
    assert "Only 3 of the 6 questions" in output
    study = read_plan(out / "study.yml")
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
    ("value", "expected"), [(True, "110"), ("No", "010"), ("N", "010"), (float("nan"), "-10")]
)
def test_inspects_spellings(tmp_path, out, value, expected):
    imported(out, with_score(tmp_path, value), "--metric", "match")
    assert marks(out) == {"mockllm/a": expected}


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ({"value": NAN, "reason": "grader_failed"}, "-10"),
        ({"value": NAN, "metadata": {"unscored_reason": "grader_failed"}}, "-10"),
        ({"value": "C", "reason": "scoring_failed"}, "-10"),
        ({"value": NAN, "reason": "excluded"}, "10"),
    ],
)
@pytest.mark.parametrize("key", ["", "tone"])
def test_a_graders_failure_stays_and_a_persons_exclusion_goes(tmp_path, out, score, expected, key):
    def fail(log):
        for sample in log["samples"]:
            value = sample["scores"]["match"]["value"]
            sample["scores"] = {"match": {"value": {key: value} if key else value}}
        log["samples"][0]["scores"]["match"] = score

    output = imported(out, edited(ECHO, tmp_path, fail))
    assert marks(out) == {"mockllm/a": expected}
    assert ("Left out" in output) == (expected == "10")


def test_a_score_that_another_model_got_cannot_just_be_missing(tmp_path, out):
    log = edited(GRADED_B, tmp_path, lambda log: log["samples"][0]["scores"].pop("match"))
    imported(out, GRADED_A, log, "--metric", "match")
    assert marks(out) == {"mockllm/a": "111", "mockllm/b": "-11"}


def test_a_grader_that_always_failed_is_not_passed_over_for_another_score(tmp_path, out):
    def fail(log):
        for sample in log["samples"]:
            sample["scores"]["model_graded_qa"] = {"value": NAN, "reason": "grader_failed"}

    assert "Choose one with --metric" in refusal(out, edited(GRADED_A, tmp_path, fail))


@pytest.mark.parametrize("score", [None, NAN])
def test_a_harness_score_that_is_no_number_is_a_failure(tmp_path, out, score):
    samples = [
        {"doc_id": i, "filtered_resps": ["x"], "metrics": ["judged"], "judged": value}
        for i, value in enumerate([1, score, 0])
    ]
    (tmp_path / SAMPLES.name).write_text("\n".join(map(json.dumps, samples)))
    imported(out, tmp_path / SAMPLES.name)
    assert list(marks(out).values()) == ["1-0"]


@pytest.mark.parametrize("scores", [{}, {"tone": None}])
def test_a_promptfoo_metric_without_its_score_is_a_failure(tmp_path, out, scores):
    rows = [
        {
            **{"testIdx": i, "promptIdx": 0, "success": True, "score": 1, "namedScores": named},
            "testCase": {"vars": {"id": i}, "assert": [{"type": "llm-rubric", "metric": "tone"}]},
            **{"provider": {"id": "echo"}, "prompt": {"label": "plain", "raw": "Say it"}},
        }
        for i, named in enumerate([{"tone": 1}, scores])
    ]
    (tmp_path / "run.jsonl").write_text("\n".join(map(json.dumps, rows)))
    imported(out, tmp_path / "run.jsonl", "--metric", "tone")
    assert marks(out) == {"echo": "1-"}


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


def test_different_graders_are_refused_if_they_gave_the_score(tmp_path, out):
    warning = "mockllm/a had mockllm/kind; mockllm/b had mockllm/strict"
    assert warning in refusal(out, GRADED_A, GRADED_B, "--metric", "model_graded_qa")
    output = imported(out, GRADED_A, GRADED_B, "--metric", "model_graded_qa", "--trust-graders")
    assert warning in output.splitlines()[0]
    assert warning in (out / "study.yml").read_text(encoding="utf-8")
    output = imported(tmp_path / "match", GRADED_A, GRADED_B, "--metric", "match")
    assert "The models on" not in output


def test_a_log_that_was_scored_again_has_its_new_grader(tmp_path, out):
    def rescore(log):
        for event in (event for sample in log["samples"] for event in sample["events"]):
            if event.pop("role", None):
                event["model"] = "mockllm/kind"

    rescored = edited(GRADED_B, tmp_path, rescore)
    assert "The models on" not in imported(out, GRADED_A, rescored, "--metric", "model_graded_qa")


def test_two_graders_of_one_model_are_a_setting(tmp_path, out):
    again = edited(GRADED_B, tmp_path, lambda log: log["eval"].update(model="mockllm/a"))
    assert "different graders" not in imported(out, GRADED_A, again, "--metric", "model_graded_qa")
    assert marks(out, "setting") == {
        "scorer.model:mockllm/kind": "111",
        "scorer.model:mockllm/strict": "000",
    }


def test_other_roles_and_a_scorers_options_are_compared(tmp_path, out):
    def change(log):
        log["eval"]["model_roles"]["critic"] = [{"model": "x"}, {"model": "y"}]
        log["eval"]["scorers"][1]["options"]["location"] = "any"

    output = imported(out, GRADED_A, edited(GRADED_B, tmp_path, change), "--metric", "match")
    assert "also differ in: model_roles.critic, scorer.location." in output


def test_a_changed_target_is_refused(tmp_path, out):
    changed = edited(GRADED_B, tmp_path, lambda log: log["samples"][1].update(target="no"))
    arguments = (GRADED_A, changed, "--metric", "match")
    assert "graded:2 has another target" in refusal(out, *arguments)
    assert "different targets: 1." in imported(out, *arguments, "--trust-ids")


def test_shuffled_choices_keep_their_target(tmp_path, out):
    def unshuffled(target):
        def edit(log):
            log["eval"]["model"] = "other"
            log["samples"][0].update(choices=["x", "y", "z"], target=target)

        return edited(shuffled, tmp_path, edit)

    shuffled = LOGS / "shuffled_choices.json"
    assert "another target" in refusal(out, shuffled, unshuffled("C"))
    imported(out, shuffled, unshuffled("A"))


def test_invalidated_samples_are_left_out(tmp_path, out):
    def invalidate_all(log):
        for sample in log["samples"]:
            sample["invalidation"] = log["samples"][1]["invalidation"]

    assert "every sample was invalidated" in refusal(
        out, edited(INVALIDATED, tmp_path, invalidate_all)
    )
    output = imported(out, INVALIDATED, "--metric", "match")
    assert marks(out, "question") == {"graded:1": "1", "graded:3": "1"}
    assert "invalidated: 1 " in output
    assert "holds only" not in output


def test_a_sample_scored_despite_an_error_keeps_its_score(out):
    assert "by that score: 2 answers" in imported(out, LOGS / "score_on_error.json")
    assert marks(out) == {"mockllm/a": "1100"}


@pytest.mark.parametrize("files", [[SAMPLES], [RESULTS], [RESULTS, SAMPLES]])
def test_lm_eval_filters_are_a_factor(out, files):
    imported(out, *files)
    assert marks(out, "filter") == {"whole": "101", "start": "010"}
    assert list(marks(out)) == ["org/dummy"]
    assert read_plan(out / "study.yml").factors == ["filter"]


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
    study = read_plan(out / "study.yml")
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


def test_promptfoo_redacted_tests_stay_apart_in_both_formats(tmp_path, out):
    assert "3 tests are hidden" in imported(out, REDACTED)
    assert list(marks(out, "question").values()) == ["1111", "0000", "1111"]
    imported(tmp_path / "lines", REDACTED.with_suffix(".jsonl"))
    assert (tmp_path / "lines/judgments.csv").read_bytes() == (out / "judgments.csv").read_bytes()


def test_promptfoo_redacted_tests_pair_only_in_the_same_order(tmp_path, out):
    def other_provider(order):
        def edit(document):
            for row in document["results"]["results"]:
                row.update(testIdx=order * row["testIdx"], provider={"id": "other"})

        return edited(REDACTED, tmp_path, edit)

    assert "cannot be paired" in refusal(out, REDACTED, other_provider(-1))
    assert "Questions: 3." in imported(out, REDACTED, other_provider(1))


def test_promptfoo_stripped_tests_need_the_number_of_repeats(tmp_path, out):
    def strip(document):
        for row in document["results"]["results"]:
            del row["testCase"]["vars"]
            row["prompt"]["raw"] = "[prompt stripped]"

    stripped, lines = edited(REDACTED, tmp_path, strip), tmp_path / "stripped.jsonl"
    rows = json.loads(stripped.read_text(encoding="utf-8"))["results"]["results"]
    lines.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    assert "which are repeats" in refusal(out, lines)
    imported(out, stripped)
    assert list(marks(out, "question").values()) == ["1111", "0000", "1111"]


def test_promptfoo_lines_that_were_joined_or_cut(tmp_path, out):
    content, path = REDACTED.with_suffix(".jsonl").read_bytes(), tmp_path / "results.jsonl"
    path.write_bytes(content * 2)
    assert "one file for each run" in refusal(out, path)
    path.write_bytes(content[:-40])
    assert "line 12: this is not whole JSON" in refusal(out, path)


@pytest.mark.parametrize("content", ['{"a": 1}\n{"a": 2}\n', "a,b\n1,2\n", "evalId: x\n"])
def test_another_format_is_not_called_broken(tmp_path, out, content):
    (tmp_path / "other").write_text(content, encoding="utf-8")
    assert "no log that can be imported" in refusal(out, tmp_path / "other")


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


@pytest.mark.slow
def test_public_logs_give_the_accuracies_in_their_headers(out):
    logs = [shared(f"tool_logs/data_arc_{name}.json") for name in ("qwen", "sonnet")]
    imported(out, *logs)
    for log in (json.loads(path.read_text(encoding="utf-8")) for path in logs):
        own = marks(out)[log["eval"]["model"]]
        accuracy = log["results"]["scores"][0]["metrics"]["accuracy"]["value"]
        assert own.count("1") / len(own) == pytest.approx(accuracy)


@pytest.mark.slow
def test_a_public_run_with_missing_samples_says_so(out):
    output = imported(out, shared("tool_logs/results_2026-01-21T03-44-18.458309.json"))
    assert "only 10 of the run's 5,000" in output
    assert "samples file: math_rephrased_full" in output
