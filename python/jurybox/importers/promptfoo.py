"""promptfoo's results: the file that `promptfoo eval --output results.json` writes."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers.log import Answer, Log, abbreviate, digest

_ERROR = 2  # promptfoo's ResultFailureReason.ERROR; a failed assertion is 1.


def is_results(document: dict[str, Any]) -> bool:
    summary = document.get("results")
    return isinstance(summary, dict) and isinstance(summary.get("results"), list)


def read_results(path: Path, document: dict[str, Any], *, has_threshold: bool) -> Log:
    summary = document["results"]
    if summary["version"] < 3:
        raise InputError(
            f"{path}: these results have version {summary['version']}, which does not record each "
            "test. Run the evaluation with a newer promptfoo."
        )
    # promptfoo passes a test that asserts nothing, whatever the model says.
    rows = [row for row in summary["results"] if row["testCase"].get("assert")]
    if not rows:
        raise InputError(
            f"{path}: no test has an assertion, so nothing was graded. Add `assert` and run again."
        )
    notes = []
    if n_ungraded := len(summary["results"]) - len(rows):
        notes.append(f"Left out, because their tests assert nothing: {n_ungraded:,} answers.")

    columns = {row["promptIdx"]: (_provider(row), _prompt(row, summary["prompts"])) for row in rows}
    n_alike: Counter[tuple[str, str]] = Counter()
    for index, (model, prompt) in sorted(columns.items()):
        n_alike[model, prompt] += 1
        if (n := n_alike[model, prompt]) > 1:
            columns[index] = (f"{model} #{n}", prompt)
    if max(n_alike.values()) > 1:
        notes.append("Providers share a name, so they are numbered in order. `label` names them.")

    assertions = defaultdict(set)
    for row in rows:
        assertions[_question(row)].add(digest(row["testCase"]["assert"]))
    named = frozenset().union(*(_metric_names(row["testCase"]) for row in rows))
    # A repeat has a test index of its own and no other mark.
    n_asked: Counter[tuple[str, int]] = Counter()
    answers = []
    for row in sorted(rows, key=lambda row: (row["testIdx"], row["promptIdx"])):
        question, (model, prompt) = _question(row), columns[row["promptIdx"]]
        n_asked[question, row["promptIdx"]] += 1
        scores = (row.get("namedScores") or {}) | {"success": row["success"], "score": row["score"]}
        answers.append(
            Answer(
                question=question,
                content=digest(sorted(assertions[question])),
                model=model,
                scores=scores,
                is_failed=_is_failed(row),
                other_metrics=named - _metric_names(row["testCase"]),
                sample=n_asked[question, row["promptIdx"]],
                levels={"prompt": prompt},
            )
        )
    return Log(
        path=path,
        tool="promptfoo",
        task="promptfoo",
        answers=answers,
        default_metric="score" if has_threshold else "success",
        notes=notes,
    )


def _provider(row: dict[str, Any]) -> str:
    return str(row["provider"].get("label") or row["provider"]["id"])


def _prompt(row: dict[str, Any], prompts: list[dict[str, Any]]) -> str:
    """Return the prompt's label, which is its whole template unless the user gave one."""
    label: str = row["prompt"]["label"]
    return abbreviate(label) if label.endswith(prompts[row["promptIdx"]]["raw"]) else label


def _question(row: dict[str, Any]) -> str:
    """Name a test by its variables, since its index changes with the tests around it."""
    test = row["testCase"]
    # Names that start with __ are promptfoo's own and change with each run.
    given = {key: value for key, value in (test.get("vars") or {}).items() if key[:2] != "__"}
    identity = given or [test.get("description"), test["assert"]]
    return abbreviate(json.dumps(identity, sort_keys=True, ensure_ascii=False))


def _metric_names(test: dict[str, Any]) -> frozenset[str]:
    """Return the metrics that a test's assertions name, within sets of assertions too."""
    own = frozenset([test["metric"]] if test.get("metric") else [])
    return own.union(*map(_metric_names, test.get("assert") or []))


def _is_failed(row: dict[str, Any]) -> bool:
    """Tell an error of the provider or a grader from a failed assertion, which also sets `error`."""
    grading = row.get("gradingResult")
    if not grading:
        return bool(row.get("error")) or row.get("failureReason") == _ERROR
    parts = grading.get("componentResults") or []
    has_grader_error = any((part.get("metadata") or {}).get("graderError") for part in parts)
    return row.get("failureReason") == _ERROR or (has_grader_error and not row["success"])
