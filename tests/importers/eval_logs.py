"""The logs in logs/, and running `jurybox import` on them."""

import csv
import json
from pathlib import Path

from helpers import run

LOGS = Path(__file__).parent / "logs"
COUNT_A, COUNT_B, ECHO = LOGS / "count_a.eval", LOGS / "count_b.eval", LOGS / "echo_a.json"
PROMPTFOO = LOGS / "promptfoo.json"
GRADED_A, GRADED_B = LOGS / "graded_a.json", LOGS / "graded_b.json"
INVALIDATED, REDACTED = LOGS / "invalidated.json", LOGS / "redacted.json"
NAN = float("nan")
(RESULTS,), (SAMPLES,) = LOGS.glob("results_*"), LOGS.glob("samples_*")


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
