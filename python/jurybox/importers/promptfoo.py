"""promptfoo's results: the .json or .jsonl file that `promptfoo eval --output` writes."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers.log import Answer, Log, abbreviate, as_text, digest, parse_json_lines
from jurybox.importers.promptfoo_graders import model_graded

_ERROR = 2  # promptfoo's ResultFailureReason.ERROR; a failed assertion is 1.
# What promptfoo writes for a value that looks secret, alone or in a URL, and for a stripped prompt.
_HIDDEN = ("[REDACTED]", "%5BREDACTED%5D", "[prompt stripped]")
_ID_VARIABLE = re.compile(r"(?i)((question|sample|doc|test|item|example|problem|case|q)[ _-]?)?id")


def is_results(document: dict[str, Any]) -> bool:
    summary = document.get("results")
    return isinstance(summary, dict) and isinstance(summary.get("results"), list)


def is_row(document: dict[str, Any]) -> bool:
    return {"testIdx", "promptIdx", "testCase"} <= document.keys()


def read_lines(path: Path, text: str, *, has_threshold: bool) -> Log:
    results = list(parse_json_lines(text, path))
    if len({(row["testIdx"], row["promptIdx"]) for row in results}) < len(results):
        raise InputError(
            f"{path}: two lines have the same `testIdx` and `promptIdx`, as when files are joined. "
            "Give one file for each run."
        )
    return _read(path, results, templates=[], n_repeats=None, has_threshold=has_threshold)


def read_results(path: Path, document: dict[str, Any], *, has_threshold: bool) -> Log:
    summary = document["results"]
    if summary["version"] < 3:
        raise InputError(
            f"{path}: these results have version {summary['version']}, which does not record each "
            "test. Run the evaluation with a newer promptfoo."
        )
    return _read(
        path,
        summary["results"],
        templates=[prompt["raw"] for prompt in summary["prompts"]],
        n_repeats=(document.get("runtimeOptions") or {}).get("repeat"),
        has_threshold=has_threshold,
    )


def _read(
    path: Path,
    results: list[dict[str, Any]],
    *,
    templates: list[str],
    n_repeats: int | None,
    has_threshold: bool,
) -> Log:
    # promptfoo passes a test that asserts nothing, whatever the model says.
    rows = [row for row in results if row["testCase"].get("assert")]
    if not rows:
        raise InputError(
            f"{path}: no test has an assertion, so nothing was graded. Add `assert` and run again."
        )
    notes = []
    if n_ungraded := len(results) - len(rows):
        notes.append(f"Left out, because their tests assert nothing: {n_ungraded:,} answers.")

    columns = {row["promptIdx"]: (_provider(row), _prompt(row, templates)) for row in rows}
    n_alike: Counter[tuple[str, str]] = Counter()
    for index, (model, prompt) in sorted(columns.items()):
        n_alike[model, prompt] += 1
        if (n := n_alike[model, prompt]) > 1:
            columns[index] = (f"{model} #{n}", prompt)
    if max(n_alike.values()) > 1:
        notes.append("Providers share a name, so they are numbered in order. `label` names them.")

    questions = _questions(path, rows, n_repeats)
    if numbered := {questions[row["testIdx"]] for row in rows} - set(map(_name, rows)):
        notes.append(
            f"The variables of {len(numbered):,} tests are hidden or absent, so these are numbered "
            "and pair with other logs in order. promptfoo hides values that look secret. "
            "A variable such as `id` would name them."
        )

    assertions = defaultdict(set)
    for row in rows:
        assertions[questions[row["testIdx"]]].add(digest(row["testCase"]["assert"]))
    named = frozenset().union(*(_metric_names(row["testCase"]) for row in rows))
    given = {name for row in rows for name in row.get("namedScores") or {}}
    # A repeat has a test index of its own and no other mark.
    n_asked: Counter[tuple[str, int]] = Counter()
    answers = []
    for row in sorted(rows, key=lambda row: (row["testIdx"], row["promptIdx"])):
        question, (model, prompt) = questions[row["testIdx"]], columns[row["promptIdx"]]
        n_asked[question, row["promptIdx"]] += 1
        scores = {
            **dict.fromkeys(given & _metric_names(row["testCase"])),
            **(row.get("namedScores") or {}),
            **{"success": row["success"], "score": row["score"]},
        }
        answers.append(
            Answer(
                question=question,
                content=digest(sorted(assertions[question])),
                prompt=digest(row["prompt"]["raw"])
                if _is_hidden(_variables(row)) and not _is_failed(row)
                else None,
                model=model,
                scores=scores,
                is_failed=_is_failed(row),
                other_metrics=named - _metric_names(row["testCase"]),
                sample=n_asked[question, row["promptIdx"]],
                levels={"prompt": prompt},
                aliases=_aliases(row),
                question_text=as_text(row["prompt"].get("raw")),
                answer_text=as_text((row.get("response") or {}).get("output")),
            )
        )
    return Log(
        path=path,
        tool="promptfoo",
        task="promptfoo",
        answers=answers,
        model_graded=model_graded(row["testCase"] for row in rows),
        default_metric="score" if has_threshold else "success",
        notes=notes,
    )


def _provider(row: dict[str, Any]) -> str:
    return str(row["provider"].get("label") or row["provider"]["id"])


def _prompt(row: dict[str, Any], templates: list[str]) -> str:
    """Return the prompt's label, which is its whole template unless the user gave one."""
    label: str = row["prompt"]["label"]
    if templates:
        is_template = label.endswith(templates[row["promptIdx"]])
    else:
        # JSON lines have only the filled-in prompt.
        is_template = "{{" in label or "{%" in label or label.endswith(row["prompt"]["raw"])
    return abbreviate(label) if is_template else label


def _questions(path: Path, rows: list[dict[str, Any]], n_repeats: int | None) -> dict[int, str]:
    """Return each test index's question, with a number where hidden variables share one name."""
    tests = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row["testIdx"], row["promptIdx"])):
        tests[row["testIdx"]].append(row)
    numbers: dict[str, dict[tuple[str, int], int]] = defaultdict(dict)
    n_seen: Counter[tuple[str, str]] = Counter()
    numbered = {}
    for index, own in tests.items():
        name, test, identity = _name(own[0]), own[0]["testCase"], ("", 0)
        # PROMPTFOO_STRIP_TEST_VARS leaves a test without variables.
        if _is_hidden(variables := _variables(own[0])) or not variables:
            # The prompts as sent still hold the values, and a test has only so many repeats.
            sent = [row["prompt"]["raw"] for row in own]
            shown = digest([sent, test["assert"], test.get("description")])
            repeat = (test.get("options") or {}).get("repeat") or n_repeats
            if not repeat and n_seen[name, shown] and _is_hidden(sent):
                raise InputError(
                    f"{path}: promptfoo hid both the variables and the prompts of tests, and this "
                    "file does not say which are repeats. Give the .json output of a recent "
                    "promptfoo, which does."
                )
            identity = (shown, n_seen[name, shown] // repeat if repeat else 0)
            n_seen[name, shown] += 1
        numbered[index] = name, numbers[name].setdefault(identity, len(numbers[name]) + 1)
    return {
        index: f"{name} test {number}" if len(numbers[name]) > 1 else name
        for index, (name, number) in numbered.items()
    }


def _is_hidden(value: Any) -> bool:
    text = json.dumps(value)
    return any(mark in text for mark in _HIDDEN)


def _variables(row: dict[str, Any]) -> dict[str, Any]:
    # Names that start with __ are promptfoo's own and change with each run.
    given = row["testCase"].get("vars") or {}
    return {key: value for key, value in given.items() if key[:2] != "__"}


def _name(row: dict[str, Any]) -> str:
    """Name a test by its variables, since its index changes with the tests around it."""
    test = row["testCase"]
    identity = _variables(row) or [test.get("description"), test["assert"]]
    return abbreviate(json.dumps(identity, sort_keys=True, ensure_ascii=False))


def _aliases(row: dict[str, Any]) -> tuple[str, ...]:
    """Return a test's id, question or only variable. Any other might be another test's id."""
    variables = _variables(row)
    return tuple(
        as_text(value)
        for key, value in variables.items()
        if len(variables) == 1 or key.lower() == "question" or _ID_VARIABLE.fullmatch(key)
    )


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
