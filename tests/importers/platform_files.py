"""Made-up exports in each tool's layout."""

import csv
import json

from jurybox.study.reading import read_yaml


def saved(path, document):
    """Write JSON, JSON lines or CSV, by the file's ending."""
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, list({name: 0 for row in document for name in row}))
            writer.writeheader()
            writer.writerows(document)
        else:
            for each in document if path.suffix == ".jsonl" else [document]:
                file.write(json.dumps(each) + "\n")
    return path


def assessment(value, who="gpt", *, kind="LLM_JUDGE", name="ok", minute=0, **more):
    return {
        "assessment_name": name,
        "source": {"source_type": kind, "source_id": who},
        "last_update_time": f"2026-01-01T00:{minute:02}:00Z",
        "feedback": {"value": value},
        "valid": True,
    } | more


def human(value, who="rater-1", **more):
    return assessment(value, who, kind="HUMAN", **more)


def trace(name, *assessments, **info):
    return {"info": {"trace_id": name, "assessments": assessments} | info, "data": {"spans": []}}


def paired(answers, labels=(), name="ok"):
    """Return MLflow's traces t0, t1 and so on, of which the first have labels."""
    return [
        trace(
            f"t{i}",
            assessment(answer, name=name),
            *(human(x, name=name) for x in labels[i : i + 1]),
        )
        for i, answer in enumerate(answers)
    ]


def case(name, score, *, question=None, output="out", **more):
    metric = {"name": "Ok [GEval]", "threshold": 0.7, "score": score, "evaluationModel": "gpt"}
    metric["success"] = score is not None and score >= 0.7
    return {
        "name": name,
        "input": question or f"question {name}",
        "actualOutput": output,
        "metricsData": [metric | more],
    }


def choice(label, name="ok"):
    return {"from_name": name, "type": "choices", "value": {"choices": [label]}}


def annotation(*results, by=1, **more):
    return {"completed_by": by, "result": results, "was_cancelled": False} | more


def task(number, data, *annotations, predictions=(7,)):
    return {"id": number, "data": data, "annotations": annotations, "predictions": predictions}


def rows(out):
    with (out / "judgments.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def labels(out, criterion=None):
    """Return each judge's or person's labels by item."""
    found = {}
    for row in rows(out):
        if criterion in (None, row["criterion"]):
            assert row["item"] not in found.setdefault(row["judge"], {})
            found[row["judge"]][row["item"]] = row["label"]
    return found


def study(out):
    return read_yaml(out / "study.yml")
