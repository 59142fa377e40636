"""`jurybox import` on the exports of MLflow, Langfuse, Phoenix, Label Studio and DeepEval."""

import gzip
import json

import pytest
from eval_logs import ECHO, imported, refusal
from platform_files import (
    annotation,
    assessment,
    case,
    choice,
    human,
    labels,
    paired,
    rows,
    saved,
    study,
    task,
    trace,
)

from helpers import Database, build_file, run, shared
from jurybox.study import limits
from jurybox.study.criteria import read_plan


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study"


@pytest.fixture
def save(tmp_path):
    return lambda name, document: saved(tmp_path / name, document)


@pytest.fixture
def mlflow(save):
    return lambda traces, **more: save("traces[1].json", {"traces": traces} | more)


def overridden(name, **source):
    wrong = assessment(False, assessment_id=f"a-{name}", valid=False)
    return trace(name, wrong, human(True, overrides=f"a-{name}") | source)


def test_an_overridden_judge_counts_and_an_overridden_person_does_not(mlflow, out):
    first = human(False, assessment_id="h", valid=False, minute=9)
    corrected = trace("b", assessment(True), first, human(True, "rater-2", overrides="h"))
    imported(out, mlflow([overridden("a"), corrected]))
    assert labels(out) == {
        "gpt": {"a": "false", "b": "true"},
        "rater-1": {"a": "true"},
        "rater-2": {"b": "true"},
    }
    assert read_plan(out / "study.yml").raters == {"kind": ["human"]}
    assert study(out)["where"] == {"criterion": "ok"}


def test_an_override_without_a_source_is_a_persons(mlflow, out):
    source = {"source_type": "CODE", "source_id": "default"}
    imported(out, mlflow([overridden("a", source=source), *paired([True], [True])]))
    assert [row["kind"] for row in rows(out) if row["judge"] == "default"] == ["human"]


def test_labels_that_are_mostly_overrides_are_not_used(mlflow, out):
    path = mlflow([overridden("a"), overridden("b"), *paired([True, True], [True])])
    assert "2 of the 3 labelled items are overrides" in imported(out, path)
    assert list(labels(out)) == ["gpt"]
    assert "raters" not in study(out)
    imported(out, path, "--trust-overrides", "--force")
    assert len(labels(out)["rater-1"]) == 3


def test_an_export_without_the_invalid_rows_is_refused(mlflow, out):
    path = mlflow([trace("a", human(True, overrides="gone")), *paired([True], [True])])
    assert "overrides an assessment that is missing" in refusal(out, path)


def test_a_rerun_counts_once_and_overlapping_exports_too(save, out):
    new = assessment("no", minute=5, assessment_id="2", rationale="=later")
    traces = [trace("a", new, assessment("yes", minute=1, assessment_id="1"))]
    output = imported(out, save("a.jsonl", traces), save("b.jsonl", traces))
    assert "same judge or person: 1." in output
    assert [(row["label"], row["reasoning"]) for row in rows(out)] == [("no", "'=later")]


def test_a_scorer_that_raised_is_its_judges_failure(mlflow, out):
    error = {"value": None, "error": {"error_code": "SCORER_ERROR", "error_message": "timeout"}}
    failed = trace("x", assessment(None, "ok", kind="CODE", feedback=error))
    imported(out, mlflow([failed, *paired(["yes"])]))
    assert labels(out) == {"gpt": {"t0": "yes", "x": ""}}


def test_a_scorers_failure_goes_to_the_judge_that_was_running(mlflow, out):
    error = {"value": None, "error": {"error_code": "SCORER_ERROR", "error_message": "timeout"}}
    old = [trace(f"o{i}", assessment("yes", "old", minute=i)) for i in (1, 3)]
    failed = trace("x", assessment(None, "ok", kind="CODE", feedback=error, minute=2))
    imported(out, mlflow([trace("n", assessment("no", "new", minute=50)), failed, *old]))
    assert labels(out) == {"new": {"n": "no"}, "old": {"o1": "yes", "o3": "yes", "x": ""}}


def test_rare_high_scores_are_the_scales_end_and_one_is_a_stray(mlflow, out):
    low = [0.1, 0.5, 0.9] * 30
    imported(out, mlflow(paired([*low, 6.5, 8.2, 9.9])))
    assert study(out)["range"] == ["0", "10"]
    imported(out, mlflow(paired([95.5, *low], [95, 0.2])), "--force")
    assert study(out)["range"] == ["0", "100"]
    assert "count as failed: 1." in imported(out, mlflow(paired([*low, 85])), "--force")
    assert study(out)["range"] == ["0", "1"]


def test_spans_sessions_and_text(mlflow, out):
    info = {"trace_metadata": {"mlflow.trace.session": "s"}, "request_preview": '"it\'s {{ x }}"'}
    whole = trace("a", assessment(True, span_id="root"), human(True), **info)
    split = trace("b", assessment(True, span_id="1"), assessment(False, span_id="2"), **info)
    assert "more pages" in imported(out, mlflow([whole, split], next_page_token="x"))
    assert labels(out)["gpt"] == {"a": "true", "b/1": "true", "b/2": "false"}
    assert {row["conversation"] for row in rows(out)} == {"s"}
    assert {row["input"] for row in rows(out) if row["item"] == "a"} == {"it's {{ x }}"}
    assert (study(out)["cluster"], study(out)["show"]) == ("conversation", ["input"])


def test_mlflows_table_and_data_frame(save, out):
    row = {"assessment_id": "1", "trace_id": "007", "name": "ok", "value": '"no"', "valid": 0}
    judge = row | {"source_type": "LLM_JUDGE", "source_id": "gpt"}
    person = row | {"assessment_id": "2", "source_type": "HUMAN", "source_id": "gpt", "valid": 1}
    frame = [{"trace_id": "t0", "trace": json.dumps(paired(["yes"])[0]), "assessments": "[]"}]
    imported(out, save("table.csv", [judge, person]), save("frame.csv", frame))
    assert labels(out) == {"gpt": {"007": "no", "t0": "yes"}, "gpt (human)": {"007": "no"}}


def test_times_that_cannot_order_a_rerun_are_refused(mlflow, out):
    reruns = [assessment(x, last_update_time=f"0{i}/02/26") for i, x in enumerate([True, False], 1)]
    assert "the latest is not known" in refusal(out, mlflow([trace("a", *reruns)]))


def langfuse_scores(trace_id, string_value, data_type):
    score = {trace_id: "a", "name": "tone", data_type: "CATEGORICAL", "value": 0}
    return [
        score | {"id": "1", "source": "EVAL", string_value: "warm"},
        score | {"id": "2", "source": "ANNOTATION", string_value: "warm"},
        score | {"id": "3", "source": "ANNOTATION", string_value: "cold"},
        score | {"id": "4", "source": "ANNOTATION", string_value: "Hm.", data_type: "TEXT"},
    ]


CAMEL = langfuse_scores("traceId", "stringValue", "dataType")
SNAKE = langfuse_scores("trace_id", "string_value", "data_type")
V3 = [
    {key: score[key] for key in ("id", "name", "source", "dataType")}
    | {"value": score["stringValue"], "subject": {"kind": "observation", "id": "o", "traceId": "a"}}
    for score in CAMEL
]


@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("ui.csv", CAMEL),
        ("ui.json", CAMEL),
        ("blob.jsonl", SNAKE),
        ("blob.csv", SNAKE),
        ("api.json", {"data": CAMEL, "meta": {"page": 1, "totalPages": 1}}),
        ("pages.jsonl", [{"data": V3[:1], "meta": {"cursor": "x"}}, {"data": V3[1:], "meta": {}}]),
    ],
)
def test_langfuse(save, out, name, document):
    assert "more pages" not in imported(out, save(name, document))
    assert labels(out) == {
        "eval": {"a": "warm"},
        "unnamed 1": {"a": "warm"},
        "unnamed 2": {"a": "cold"},
    }


def test_langfuses_traces_add_text_and_sessions(save, out, tmp_path):
    about = {"timestamp": "", "sessionId": "s", "userId": "", "tags": "[]", "input": "Hi"}
    traces = save("traces.csv", [about | {"id": name} for name in "ab"])
    assert "Export the Scores table" in refusal(out, traces)
    score = {"name": "ok", "source": "API", "data_type": "BOOLEAN"}
    scores = [score | {"trace_id": name, "value": value} for name, value in (("a", 1), ("b", 0.0))]
    (tmp_path / "scores.json.gz").write_bytes(gzip.compress(json.dumps(scores).encode()))
    imported(out, traces, tmp_path / "scores.json.gz")
    found = [(row["label"], row["conversation"], row["input"]) for row in rows(out)]
    assert found == [("true", "s", "Hi"), ("false", "s", "Hi")]


def test_two_langfuse_scores_renamed_to_one_criterion_are_two_judges(save, out):
    scores = [CAMEL[0] | {"id": name, "name": name} for name in ("big", "small")] + CAMEL[1:2]
    path = save("scores.json", scores)
    assert "--rename 'tone=big'" in refusal(out, path)
    imported(out, path, "--rename", "big=tone", "--rename", "small=tone")
    assert list(labels(out)) == ["unnamed 1", "eval (big)", "eval (small)"]


@pytest.mark.parametrize(
    ("traces", "judges"), [("aa", ["eval (big)", "eval (small)"]), ("ab", ["eval"])]
)
def test_two_models_that_score_one_trace_are_two_judges(save, out, traces, judges):
    scores = [
        CAMEL[0] | {"id": model, "traceId": name, "metadata": {"model": model}}
        for name, model in zip(traces, ("big", "small"), strict=True)
    ]
    imported(out, save("scores.json", scores))
    assert list(labels(out)) == judges


def test_spellings_of_a_name_are_one_criterion(mlflow, out):
    names = ["Café ok", "Café ok", "cafe\u0301_OK.", "v1.1", "v11"]
    imported(out, mlflow([trace(f"t{i}", assessment(True, name=x)) for i, x in enumerate(names)]))
    assert list(study(out)["criteria"]) == ["Café ok", "v1.1", "v11"]
    assert {row["judge"] for row in rows(out)} == {"gpt"}


def phoenix(span, kind, label="", score="", who=""):
    row = {"span_id": span, "annotation_name": "ok", "annotator_kind": kind, "identifier": who}
    return row | {"result.label": label, "result.score": score, "result.explanation": "why"}


def test_phoenix(save, out):
    annotations = [
        phoenix("0078", "LLM", "fail", 0.0, "gpt"),
        phoenix("0078", "HUMAN", "", 0.0, "rater-1"),
        phoenix("78", "LLM", who="gpt"),
    ]
    spans = [
        {"context.span_id": span, "context.trace_id": "t", "attributes.session.id": session}
        for span, session in (("0078", "s"), ("78", ""))
    ]
    imported(out, save("annotations.csv", annotations), save("spans.csv", spans))
    assert labels(out) == {"gpt": {"0078": "fail", "78": ""}, "rater-1": {"0078": "fail"}}
    assert {row["conversation"] for row in rows(out)} == {"s"}


def test_phoenix_identifiers_that_never_repeat_name_no_judge(save, out):
    imported(
        out, save("a.csv", [phoenix(f"s{i}", "LLM", "pass", who=f"run-{i}") for i in range(6)])
    )
    assert list(labels(out)) == ["llm"]


def test_phoenix_labels_that_overwrote_the_judges(save, out):
    path = save("a.csv", [phoenix("a", "LLM", "pass"), phoenix("b", "HUMAN", "pass")])
    assert "overwrites the judge's" in refusal(out, path)


def test_label_studio_with_predictions(save, out):
    def predicted(*results):
        return [{"model_version": "gpt", "result": results}]

    stars = {"from_name": "stars", "type": "rating", "value": {"rating": 4}}
    note = {"from_name": "why", "type": "textarea", "value": {"text": ["Fine."]}}
    skipped = annotation(choice("no"), by=2, was_cancelled=True)
    truth = annotation(choice("no"), by={"id": 2}, ground_truth=True)
    both = choice("yes"), stars
    tasks = [
        task(1, {"q.1": "A"}, annotation(*both), skipped, predictions=predicted(*both, note)),
        task(2, {"q.1": "B"}, truth, annotation(choice("yes")), predictions=predicted()),
    ]  # fmt: skip
    assert "skipped tasks: 1." in imported(out, save("tasks.json", tasks))
    assert labels(out, "ok") == {
        "gpt": {"task-1": "yes", "task-2": ""},
        "person 1": {"task-1": "yes"},
        "person 2": {"task-2": "no"},
    }
    assert labels(out, "stars") == {
        "gpt": {"task-1": "4", "task-2": ""},
        "person 1": {"task-1": "4"},
    }
    assert ("q.1: A", "Fine.") in [(row["input"], row["reasoning"]) for row in rows(out)]


def test_label_studio_without_judges_says_how_to_export(save, out):
    output = refusal(out, save("tasks.json", [task(1, {}, annotation(choice("yes")))]))
    assert "predictions given only as ids: 1." in output
    assert "only_id" in output
    flat = [{"annotation_id": 1, "annotator": 1, "ok": "yes"}]
    assert "not JSON-MIN or CSV" in refusal(out, save("tasks.csv", flat))


@pytest.fixture
def run_file(save):
    cases = [case("a", 0.9), case("b", 0.6), case("c", None, error="boom", evaluationModel=None)]
    return save("run.json", {"testRunData": {"testCases": cases, "conversationalTestCases": []}})


def test_deepeval_is_linked_to_label_studio(save, run_file, out):
    tasks = [
        task(i, {"key": key, "q": f"question {key}", "topic": "x"}, annotation(choice(label)))
        for i, (key, label) in enumerate([("a", "Yes"), ("b", "No"), ("z", "No")])
    ]
    output = imported(out, run_file, save("tasks.json", tasks))
    assert "linked by their field `key`" in output
    assert "labels that match no judged item: 1" in output
    assert labels(out) == {
        "gpt": {"a": "pass", "b": "fail", "c": ""},
        "person 1": {"a": "pass", "b": "fail"},
    }


def test_a_link_that_is_unclear_is_asked_for(save, run_file, out):
    tasks = save("tasks.json", [task(1, {"x": "a", "y": "b", "z": 1}, annotation(choice("pass")))])
    assert "to different items" in refusal(out, run_file, tasks)
    assert "no field `xx`" in refusal(out, run_file, tasks, "--link", "xx")
    assert "no task's `z`" in refusal(out, run_file, tasks, "--link", "z")
    imported(out, run_file, tasks, "--link", "y")
    assert labels(out)["person 1"] == {"b": "pass"}


def test_a_label_for_another_output_is_not_linked(save, run_file, out):
    def tasks(*answers):
        data = [{"q": "question a", "answer": text, "row": i} for i, text in enumerate(answers)]
        own = [task(i, each, annotation(choice("pass"), by=i)) for i, each in enumerate(data)]
        return save("tasks.json", own)

    assert "the output that was judged" in refusal(out, run_file, tasks("out", "an older one"))
    assert "--link 'q'" in refusal(out, run_file, tasks("an older one"))
    imported(out, run_file, tasks("<p>out</p>"), "--link", "q")
    imported(out, run_file, tasks("out", " out\n"), "--force")
    assert labels(out)["person 0"] == labels(out)["person 1"] == {"a": "pass"}


def test_deepevals_cases_that_differ_in_context_are_two_items(save, out):
    cases = [
        case(f"test_case_{i}", score, question="q") | {"retrievalContext": [f"page {i}"]}
        for i, score in enumerate([0.1, 0.9])
    ]
    imported(out, save("run.json", {"testCases": cases}))
    assert sorted(labels(out)["gpt"].values()) == ["fail", "pass"]


def test_deepevals_metrics_of_one_name_and_two_kinds_stay_apart(save, out):
    both = case("a", 0.9)
    both["metricsData"] += [case("a", 0.1)["metricsData"][0] | {"name": "Ok [DAG]"}]
    imported(out, save("run.json", {"testCases": [both]}))
    found = {row["criterion"]: row["label"] for row in rows(out)}
    assert found == {"Ok [GEval]": "pass", "Ok [DAG]": "fail"}


def test_deepevals_unnamed_cases_are_told_by_their_text(save, out):
    def run(name, *cases):
        own = [case(f"test_case_{i}", 0.9, question=q, output=o) for i, (q, o) in enumerate(cases)]
        return save(name, {"testCases": own})

    runs = run("1.json", ("p", "same"), ("q", "old")), run("2.json", ("q", "new"), ("p", "same"))
    tasks = save("tasks.json", [task(1, {"text": "q"}, annotation(choice("pass")))])
    assert "fits several judged items" in refusal(out, *runs, tasks)
    imported(out, *runs)
    assert sorted(row["output"] for row in rows(out)) == ["new", "old", "same"]
    assert len({row["conversation"] for row in rows(out)}) == 2


def test_deepevals_score_stands_beside_peoples_scores(save, run_file, out):
    def scored(key, number):
        result = {"from_name": "ok", "type": "number", "value": {"number": number}}
        return task(key, {"key": key}, annotation(result))

    imported(out, run_file, save("tasks.json", [scored("a", 0.8), scored("b", 0.25)]))
    assert labels(out)["gpt"] == {"a": "0.9", "b": "0.6", "c": ""}
    assert study(out)["range"] == ["0", "1"]


@pytest.mark.parametrize(
    ("answers", "given", "options", "read", "keys"),
    [
        ([True, False], ["Pass", "FAIL"], [], "true false true false", {"scale": ["false", "true"]}),
        (["yes", "yes"], [1.0, 1], [], "yes yes yes yes", {"scale": ["no", "yes"]}),
        (["yes", "no", "huh"], [True, "N/A"], [], "yes yes no huh", {"scale": ["no", "yes"]}),
        ([1.0, 3, 5], [1, 2, "5"], [], "1 1 2 3 5 5", {"scale": list("12345"), "ordered": "true"}),
        ([0.2, 0.9], [0, 1], [], "0 0.2 1 0.9", {"range": ["0", "1"]}),
        ([0.2, 0.9], [-1, 1], [], "0 0.2 1 0.9", {"range": ["0", "1"]}),
        (["fail", "pass"], [-1, 1], [], "fail fail pass pass", {"scale": ["fail", "pass"]}),
        ([-1, 1], [False, True], [], "0 0 1 1", {"scale": ["0", "1"]}),
        ([2.5, 4], [1, 5], [], "1 2.5 5 4", {"range": ["1", "5"]}),
        ([0.2, 0.7], ["no", "yes"], ["--threshold", 0.7], "no no yes yes", {"scale": ["no", "yes"]}),
        (["fail", "pass"], [3, 4], ["--threshold", 4], "fail fail pass pass", {"scale": ["fail", "pass"]}),
        (["cat", "dog"], ["C", "dog"], ["--recode", "ok:c=cat"], "cat cat dog dog", {"scale": ["cat", "dog"]}),
    ],
)  # fmt: skip
def test_spellings_and_scales(mlflow, out, answers, given, options, read, keys):
    imported(out, mlflow(paired(answers, given)), *options)
    found = [row["label"] for row in rows(out)]
    assert sorted(found) == sorted(read.split())
    assert keys.items() <= study(out).items()


@pytest.mark.parametrize(
    ("name", "answers", "given", "cause"),
    [
        ("ok", [0.2, 0.9], ["fail", "pass"], "--threshold X"),
        ("ok", [0.2, 0.9], [1, 5], "different scales"),
        ("ok", [2, 9], [1, 5], "different scales"),
        ("ok", [0, 4], [1, 5], "different scales"),
        ("ok", [True, False], ["fail", "pass"], "mostly disagree"),
        ("toxicity", ["pass", "fail"], ["yes", "no"], "names a fault"),
        ("ok", ["relevant", "unrelated"], ["relevant", "irrelevant"], "labels that the other never does"),
        ("ok", ["factual", "hallucinated"], ["yes", "no"], "labels that the other never does"),
    ],
)  # fmt: skip
def test_answers_that_may_mean_different_things_stop(mlflow, out, name, answers, given, cause):
    path = mlflow(paired(answers, given, name))
    assert cause in refusal(out, path)
    imported(out, path, "--trust-scales")


def two_criteria(mlflow):
    """The judge is right on 30 of 40 for `ok: yes`, and on 32 of 40 for `stars`."""
    golds, stars = [i % 2 == 0 for i in range(40)], [i % 5 + 1 for i in range(40)]
    answers = [gold != (i < 10) for i, gold in enumerate(golds)]
    ok = paired(answers, ["pass" if gold else "fail" for gold in golds], "ok: yes")
    return mlflow(ok + paired([min(star, 4) for star in stars], stars, "stars"))


def test_each_criterion_has_its_own_scale(mlflow, out):
    imported(out, two_criteria(mlflow))
    assert study(out)["criteria"] == {
        "ok: yes": {"scale": ["false", "true"]},
        "stars": {"scale": list("12345"), "ordered": "true"},
    }
    imported(out, two_criteria(mlflow), "--metric", "Stars", "--force")
    assert {row["criterion"] for row in rows(out)} == {"stars"}


@pytest.mark.slow
def test_two_criteria_build(mlflow, out):
    imported(out, two_criteria(mlflow))
    result = run("build", out / "study.yml", "--out", out / "results.duckdb")
    assert result.exit_code == 0, result.output
    built = Database(out / "results.duckdb")
    query = "select criterion, accuracy from judge_scorecard where judge = 'gpt' order by all"
    assert built.rows(query) == [("ok: yes", 0.75), ("stars", 0.8)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--labels", "x.csv"], "--labels applies only to the logs"),
        (["--trust-ids"], "--trust-ids applies only"),
        (["--threshold", 0.5], "no criterion has both"),
        (["--link", "key"], "Give both"),
        (["--metric", "okk"], "Did you mean `ok`?"),
        (["--rename", "ok"], "OLD=NEW"),
        (["--recode", "a=b"], "no person gave"),
        ([ECHO], "Import them separately"),
    ],
)
def test_options_that_do_not_apply(mlflow, out, options, message):
    assert message in refusal(out, mlflow(paired([True], [True])), *options)


def test_the_logs_refuse_the_exports_options(out):
    assert "--link applies only to the exports" in refusal(out, ECHO, "--link", "key")


@pytest.mark.parametrize("depth", [101, 1_000_000])
def test_the_depth_limit(mlflow, out, depth):
    path = mlflow([trace("a", assessment(True), deep="HERE")])
    path.write_text(path.read_text().replace('"HERE"', "[" * depth + "]" * depth))
    assert "limit of 100 levels" in refusal(out, path)


def test_the_limits_on_size_and_criteria(monkeypatch, mlflow, out):
    path = mlflow([trace("a", *(assessment(True, name=f"c{i}") for i in range(51)))])
    assert "51 criteria, past the limit of 50" in refusal(out, path)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert "past the limit of 1,000" in refusal(out, path)


REAL = [
    ["mlflow_traces.json"],
    ["mlflow_assessments.csv"],
    ["mlflow_search_traces.csv"],
    ["phoenix_span_annotations.csv"],
    ["deepeval_test_run.json", "label_studio.json"],
    ["deepeval_test_run.json", "label_studio_all_tasks.json"],
]


@pytest.mark.parametrize("names", REAL, ids=" ".join)
def test_real_exports(out, names):
    imported(out, *(shared(f"platform_exports/{name}") for name in names))
    found = labels(out)
    answers, (golds,) = found.pop("agent-judge"), found.values()
    assert (len(answers), sum(x in ("true", "pass") for x in answers.values())) == (120, 51)
    assert (len(golds), sum(answers[item] == gold for item, gold in golds.items())) == (40, 36)


@pytest.mark.slow
@pytest.mark.parametrize("names", REAL, ids=" ".join)
def test_real_exports_build(out, names):
    imported(out, *(shared(f"platform_exports/{name}") for name in names))
    built = build_file(out / "study.yml", out / "results.duckdb", only="judge_scorecard")
    assert (
        built.value("select accuracy from judge_scorecard where judge = 'agent-judge'") == 36 / 40
    )
