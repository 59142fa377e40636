"""`jurybox import --labels`. The labels are made up, and logs/README.md describes the logs."""

import csv

import openpyxl
import pytest
from eval_logs import (
    COUNT_A,
    COUNT_B,
    ECHO,
    GRADED_A,
    GRADED_B,
    PROMPTFOO,
    SAMPLES,
    edited,
    imported,
    refusal,
)

from helpers import build_file, run
from jurybox.study.criteria import read_plan

GRADED = (GRADED_A, GRADED_B, "--metric", "model_graded_qa")
ONE_MODEL = (GRADED_A, "--metric", "model_graded_qa")
TWO_TASKS = (COUNT_A, ECHO, "--metric", "match")
TRUST = "take the grader's word"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study"


@pytest.fixture
def labels(tmp_path):
    def write(text, name="labels.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return "--labels", tmp_path / name

    return write


def column(out, name):
    with (out / "judgments.csv").open(encoding="utf-8", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def marks(out, name="gold"):
    """Return each system's cells in the order of the questions, as p, f and - for a blank."""
    groups = {}
    for system, cell in zip(column(out, "system"), column(out, name), strict=True):
        groups[system] = groups.get(system, "") + (cell[:1] or "-")
    return groups


def with_assertion(folder, assertion, **options):
    def edit(document):
        for row in document["results"]["results"]:
            if row["testCase"].get("assert"):
                row["testCase"]["assert"].append(assertion)
                row["testCase"]["options"] = options

    return edited(PROMPTFOO, folder, edit)


def test_labels_make_a_study_of_the_grader(out, labels):
    text = "id,model,label\n1,mockllm/a,pass\n3,MockLLM/A,fail\n2,mockllm/b,pass\n"
    text += "2,mockllm/b,yes\n9,mockllm/b,pass\n1,mockllm/b,\n"
    output = imported(out, *GRADED, *labels(text))
    assert "Labels matched: 4. Unmatched: 1. Blank: 1." in output
    assert "no graded answer: rows 6." in output
    assert "repeat another: 1 " in output
    assert TRUST not in output
    assert marks(out) == {"mockllm/a": "p-f", "mockllm/b": "-p-"}
    assert marks(out, "label") == {"mockllm/a": "ppp", "mockllm/b": "fff"}
    assert column(out, "judge")[:2] == ["mockllm/kind", "mockllm/strict"]
    study = read_plan(out / "study.yml")
    assert (study.item, study.cluster) == (["question", "system"], ["question"])
    assert (study.system, study.scale, study.pass_at) == ("system", ["fail", "pass"], "pass")
    assert (study.correct, study.slices, study.label_probability) == (None, [], None)
    assert [column(out, name)[0] for name in study.show] == ["Q1", "yes", "yes"]


@pytest.mark.slow
def test_the_study_builds(out, labels):
    text = "id,model,label\n1,mockllm/a,pass\n3,mockllm/a,fail\n2,mockllm/b,pass\n"
    imported(out, *GRADED, *labels(text))
    results = build_file(out / "study.yml", out / "out.duckdb", only="judge_accuracy")
    assert results.rows(
        "select judge, n_items, n_correct from judge_accuracy where slice = 'all' order by all"
    ) == [("mockllm/kind", 2, 1), ("mockllm/strict", 1, 0)]


@pytest.mark.parametrize(
    "words",
    ["PASS Fail", "True false", "1 0", "1.0 0.0", "C i", "Correct INCORRECT", "yes No"],
)
def test_spellings(out, labels, words):
    yes, no = words.split()
    imported(out, *ONE_MODEL, *labels(f"id,label\n1,{yes}\n2,NA\n3,{no}\n"))
    assert marks(out) == {"mockllm/a": "p-f"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "\ufeffReview, May\n\nSample ID;Human Label\n2;fail\n3;pass\n"),
        ("a.csv", "id,question,label,gold\n1,graded:2,pass,fail\n2,graded:3,pass,pass\n"),
        ("a.csv", "question,id,correct,human\nQ2,2.0,1,0\nQ3,3.0,1,1\n"),
        ("a.csv", "item_id,gold,label_round\ngraded:2/mockllm/a,0,1\ngraded:3/mockllm/a,1,1\n"),
        ("a.tsv", "sample\tverdict\n2\tI\n3\tC\n"),
        ("a.jsonl", '{"questionId": 2, "passed": false}\n{"questionId": 3, "passed": true}\n'),
    ],
)
def test_layouts_and_column_names(out, labels, name, text):
    imported(out, *ONE_MODEL, *labels(text, name))
    assert marks(out) == {"mockllm/a": "-fp"}


def test_a_workbook_and_an_encoding(tmp_path, out, labels):
    workbook = openpyxl.Workbook()
    for title, label in (("first", True), ("second", False)):
        sheet = workbook.create_sheet(title)
        sheet.append(["id", "label"])
        sheet.append([2, label])
    workbook.save(tmp_path / "a.xlsx")
    imported(out, *ONE_MODEL, "--labels", tmp_path / "a.xlsx", "--sheet", "second")
    assert marks(out) == {"mockllm/a": "-f-"}
    wide = labels("id,label\n1,pass\n", encoding="utf-16")
    imported(out, *ONE_MODEL, *wide, "--encoding", "utf-16", "--force")
    assert marks(out) == {"mockllm/a": "p--"}
    assert "Give --labels" in refusal(tmp_path / "other", *ONE_MODEL, "--sheet", "first")


@pytest.mark.parametrize(
    ("logs", "text", "message"),
    [
        (GRADED, "id,label\n1,pass\n", "2 answers. Say which with a filled column for `model`"),
        (TWO_TASKS, "id,epoch,label\n1,1,pass\n", "`task` (count, echo)"),
        (TWO_TASKS, "id,task,label\n1,count,pass\n", "`epoch` (1, 2)"),
        ((PROMPTFOO,), "id,repeat,label\nyes,1,pass\n", "column for `prompt`"),
        (GRADED, "id,model,label\n1,mockllm/a,1\n1,mockllm/bb,1\n", "Did you mean `mockllm/b`?"),
        (ONE_MODEL, "id,label\n1,pass\ngraded:1,fail\n", "rows 2 and 3: two labels"),
        (ONE_MODEL, "id,label\nq1,pass\n", "has `q1` under `id`, where the logs have ids such"),
        (ONE_MODEL, "id,task,label\n1,other,pass\n", "task `other`, where an answer"),
        (ONE_MODEL, "id,label\n1,0.5\n", "row 2: the label `0.5` is neither"),
        (ONE_MODEL, "id,label\n1,pass\n,pass\n", "row 3: the label has no question"),
        (ONE_MODEL, "id,epoch,label\n1,0,pass\n1,1,fail\n", "Number them from 1"),
        (ONE_MODEL, "id,note\n1,pass\n", "Call that one `human_label`"),
        (ONE_MODEL, "name,label\n1,pass\n", "Call that one `question_id`"),
        (ONE_MODEL, "id,human_1,human_2\n1,1,0\n", "could each be the label"),
        (ONE_MODEL, "id,label,label_probability\n1,1,0\n", "above 0 and at most 1"),
        (ONE_MODEL, "id,label,label_probability\n1,1,20\n", "above 0 and at most 1"),
        (ONE_MODEL, "id,label,label_probability\n1,1,.2\n1,1,.3\n", "two probabilities"),
        (ONE_MODEL, "id,label,label_probability\n1,1,.2\n2,1,\n", "row 3: the label has no prob"),
        (ONE_MODEL, "id,label,label_round\n1,1,1\n2,1,2\n", "under `gold_corrections`"),
    ],
)
def test_what_stops_a_join(out, labels, logs, text, message):
    assert message in refusal(out, *logs, *labels(text))


@pytest.mark.parametrize(("plain", "padded"), [("21.1", "21.10"), ("7", "007")])
def test_an_id_that_a_spreadsheet_may_have_rewritten(tmp_path, labels, plain, padded):
    def rename(log):
        for sample, name in zip(log["samples"], (plain, padded), strict=False):
            sample.update(id=name)

    logs = (edited(GRADED_A, tmp_path, rename), *ONE_MODEL[1:])
    message = refusal(tmp_path / "saved", *logs, *labels(f"id,label\n3.0,pass\n{plain},fail\n"))
    assert f"row 3: `{plain}` may be" in message
    assert f"`graded:{padded}`" in message
    for name, prefix, second in (("text", "", padded), ("full", "graded:", "3")):
        out = tmp_path / name
        imported(out, *logs, *labels(f"id,label\n{prefix}{plain},fail\n{prefix}{second},pass\n"))
        golds = dict(zip(column(out, "question"), column(out, "gold"), strict=True))
        assert (golds[f"graded:{plain}"], golds[f"graded:{second}"]) == ("fail", "pass")


def test_tasks_and_epochs_name_an_answer(out, labels):
    imported(out, *TWO_TASKS, *labels("task,id,epoch,label\ncount,2,2.0,pass\necho,1,,fail\n"))
    assert marks(out) == {"mockllm/a": "---p--f--"}
    assert set(column(out, "judge")) == {"match"}
    study = read_plan(out / "study.yml")
    assert (study.item, study.slices) == (["question", "sample", "system"], ["task"])


def test_each_variant_is_a_system(out, labels):
    output = imported(out, SAMPLES, *labels("doc_id,filter,label\n1,start,fail\n"))
    assert marks(out) == {"org/dummy, filter=start": "-f-", "org/dummy, filter=whole": "---"}
    assert "has a label: org/dummy, filter=whole." in output
    assert read_plan(out / "study.yml").factors == []


def test_a_promptfoo_test_goes_by_its_id_and_no_other_variable(tmp_path, out, labels):
    def number(document):
        for row in document["results"]["results"]:
            n = row["testIdx"] // 2
            row["testCase"]["vars"] |= {"id": n, "expected": n + 1}

    log = edited(PROMPTFOO, tmp_path, number)
    imported(out, log, *labels("id,prompt,repeat,label\n1,plain,2,pass\n"))
    assert marks(out)["echo, prompt=plain"] == "---p--"


def test_probabilities_are_carried_over(out, labels):
    text = "id;label;Label probability\n1;pass;0,25\n2;;50%\n3;;\n"
    imported(out, *ONE_MODEL, *labels(text))
    assert column(out, "label_probability") == ["0.25", "0.5", ""]
    assert read_plan(out / "study.yml").label_probability == "label_probability"


def test_a_header_starts_a_study_whose_filled_copy_gives_the_labels(out, labels):
    assert TRUST in imported(out, COUNT_A, COUNT_B, *labels("question_id,model,label\n"))
    assert set(column(out, "gold")) == {""}
    filled = (out / "judgments.csv").read_text(encoding="utf-8").replace("pass,,", "pass,no,", 1)
    imported(out, COUNT_A, COUNT_B, *labels(filled), "--force")
    assert marks(out) == {"mockllm/a": "f-----", "mockllm/b": "------"}


def test_no_answer_is_a_fail_and_an_ungraded_one_is_blank(tmp_path, out, labels):
    def crash(log):
        for sample in log["samples"][1:]:
            sample.update(error={"message": "crashed"}, scores={})
        log["samples"][1]["output"] = {"choices": [], "completion": ""}

    log = edited(GRADED_A, tmp_path, crash)
    output = imported(out, log, *ONE_MODEL[1:], *labels("id,label\n3,pass\n"))
    assert (marks(out, "label"), marks(out)) == ({"mockllm/a": "pf-"}, {"mockllm/a": "--p"})
    assert "labelled fail: 1." in output
    assert "blank label: 1." in output


def with_failing_grader(folder):
    """Return a log of 100 simulated answers. The grader fails on the 40 that are wrong."""

    def fail(log):
        failure = {"model_graded_qa": {"value": float("nan"), "reason": "grader_failed"}}
        log["samples"] = [
            log["samples"][0] | {"id": i} | ({"scores": failure} if i % 5 < 2 else {})
            for i in range(100)
        ]

    return edited(GRADED_A, folder, fail)


def test_answers_that_the_grader_failed_on_keep_their_labels(tmp_path, out, labels):
    text = "id,label\n" + "".join(f"{i},{int(i % 5 >= 2)}\n" for i in range(50))
    output = imported(out, with_failing_grader(tmp_path), *ONE_MODEL[1:], *labels(text))
    assert "Labels matched: 50. Unmatched: 0." in output
    assert column(out, "label").count("") == 40
    results = build_file(out / "study.yml", out / "out.duckdb", only="system_scores")
    score = results.row("from system_scores where slice = 'all'")
    assert (score.n_items, score.judged, score.score) == (100, 0.6, pytest.approx(0.6, abs=0.01))


@pytest.mark.parametrize("footer", ["", "Total,2\n", "\nLabelled in May\n"])
def test_a_question_called_total_keeps_its_label(tmp_path, out, labels, footer):
    last = "max" if footer else "total"
    log = edited(GRADED_A, tmp_path, lambda log: log["samples"][2].update(id=last))
    output = imported(out, log, *ONE_MODEL[1:], *labels(f"id,label\n1,1\n2,0\n{last},1\n{footer}"))
    assert marks(out) == {"mockllm/a": "pfp"}
    assert ("Left out as totals" in output) == bool(footer)


def test_text_stays_text(tmp_path, out, labels):
    def answer(log):
        texts = ("=1+1", [{"type": "text", "text": 'a, "b"\rc'}, {"image": "x"}], "x" * 40_000)
        for sample, text in zip(log["samples"], texts, strict=True):
            sample.update(output={"choices": [{"message": {"content": text}}]}, target="-5")

    imported(out, edited(GRADED_A, tmp_path, answer), *ONE_MODEL[1:], *labels("id,label\n"))
    cut = "x" * 15_000 + " [cut] " + "x" * 15_000
    assert column(out, "answer_text") == ["'=1+1", 'a, "b"\nc', cut]
    assert column(out, "target_text") == ["-5"] * 3


def test_the_labels_file_is_never_replaced(out, labels):
    out.mkdir()
    option, path = labels("id,label\n1,pass\n", "study/judgments.csv")
    result = run("import", *ONE_MODEL, option, path, "--out", out, "--force")
    assert "one of the inputs" in result.output
    assert path.read_text(encoding="utf-8") == "id,label\n1,pass\n"


def test_without_labels_a_graders_word_is_named_as_such(tmp_path, out):
    output = imported(out, *ONE_MODEL)
    for text in (output, (out / "study.yml").read_text(encoding="utf-8")):
        assert f"(mockllm/kind), so the scores {TRUST}" in text
        assert "--labels" in text
    assert TRUST not in imported(out, GRADED_A, "--metric", "match", "--force")
    assert TRUST not in imported(out, PROMPTFOO, "--force")


@pytest.mark.parametrize(("options", "name"), [({}, "model_graded_qa"), ({"model": "x/y"}, "x/y")])
def test_an_inspect_log_without_events_is_known_by_its_scorer(tmp_path, out, options, name):
    def strip(log):
        log["eval"]["scorers"][0]["options"] = options
        for sample in log["samples"]:
            del sample["events"]

    assert f"({name}), so" in imported(out, edited(GRADED_A, tmp_path, strip), *ONE_MODEL[1:])


@pytest.mark.parametrize(
    ("assertion", "options", "name"),
    [
        ({"type": "not-llm-rubric"}, {}, "llm-rubric"),
        ({"type": "model-graded-closedqa"}, {"provider": "x:big"}, "x:big"),
        ({"type": "g-eval", "provider": {"id": "x:own"}}, {"provider": "x:big"}, "x:own"),
        ({"type": "assert-set", "assert": [{"type": "factuality"}]}, {}, "factuality"),
    ],
)
def test_promptfoos_graders(tmp_path, out, labels, assertion, options, name):
    log = with_assertion(tmp_path, assertion, **options)
    assert f"({name}), so the scores {TRUST}" in imported(out, log)
    assert TRUST not in imported(out, log, "--metric", "agrees", "--force")
    imported(out, log, *labels("id,label\n"), "--force")
    assert set(column(out, "judge")) == {name}
