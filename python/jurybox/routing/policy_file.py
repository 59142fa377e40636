"""Writing the stored policy as one Python file: standalone.py, with the study's data filled in."""

import pprint
import re
import unicodedata
from collections import defaultdict
from importlib import resources
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jurybox.files import write_text
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import batch_columns
from jurybox.routing.pattern_steps import pattern_steps
from jurybox.routing.standalone import name_form
from jurybox.sql import macros

_BLANK_CONSTANT = re.compile(r'^([A-Z][A-Z_]*)(: .+ = )(?:\[\]|\{\}|None|""|1)$', re.MULTILINE)
_NOT_IN_RULE = ("members", "condition", "levels_text", "random_seed")


def write_policy(results: ResultsFile, out: Path) -> None:
    results.check_output(out)
    data = _study_data(results)
    source = resources.files("jurybox.routing").joinpath("standalone.py").read_text("utf-8")
    write_text(out, _BLANK_CONSTANT.sub(lambda m: m[1] + m[2] + _literal(data[m[1]]), source))


def _literal(value: object) -> str:
    """Users' text reaches the file only through repr, so it cannot become code."""
    text = pprint.pformat(value, width=96, compact=True, sort_dicts=False)
    if "\n" not in text or not isinstance(value, list | dict):
        return repr(value)
    return f"{text[0]}\n    " + text[1:-1].replace("\n", "\n   ") + f",\n{text[-1]}"


def _study_data(results: ResultsFile) -> dict[str, Any]:
    def stored(table: str) -> list[SimpleNamespace]:
        return results.rows(f"from {results.stored(f'stored_{table}')} order by all")

    columns, study, sql = batch_columns(results), results.study, macros()
    (rule,), judges = stored("rule"), stored("judges")
    patterns = [unicodedata.normalize("NFC", each) for each in study.columns("extract")]
    weights: dict[tuple[str | None, int | None], dict[int, float]] = defaultdict(dict)
    for row in stored("weights"):
        weights[row.judge, row.answer_position][row.label_position] = float(row.weight)
    starts = weights.pop((None, None), {})
    stops = defaultdict(list)
    for row in stored("stops"):
        stops[row.step, row.label_position].append((row.score, row.threshold))
    words = dict.fromkeys(sql.original_words().split(), False)
    words |= dict.fromkeys(sql.swapped_words().split(), True)
    if study.order_values:
        words = dict(zip(map(name_form, study.order_values), (False, True), strict=True)) | {
            "original": False,
            "swapped": True,
        }
    return {
        "MEMBERS": rule.members or [],
        "CONDITION": rule.condition,
        "RULE": {key: value for key, value in vars(rule).items() if key not in _NOT_IN_RULE}
        | {
            "has_weight": bool(columns["weight"]),
            "has_confidence": bool(columns["confidence"]),
            "has_repeats": bool(study.repeat),
            "answer_field": study.answer_field,
            "extract": study.extract,
            "keeps_thinking": bool(sql.names_thinking(patterns)),
        },
        "N_CALLS": max((row.n_repeats or 1 for row in judges), default=1),
        "SEATS": {
            row.judge: (row.step, float(row.judge_weight))
            for row in judges
            if row.judge_weight is not None
        },
        "JUDGES": [row.judge for row in judges],
        "LABELS": dict(sorted((row.label_position, row.label) for row in stored("labels"))),
        "RECODES": {
            row.from_text: row.to_text for row in stored("recodes") if row.to_text is not None
        },
        "ORDER_WORDS": words if study.has_pairs else {},
        "STARTS": starts,
        "WEIGHTS": dict(weights),
        "STOPS": dict(stops),
        "CUTS": {
            row.answer_position: (row.measure, row.cut_at, row.below_position, row.above_position)
            for row in stored("cuts")
        },
        "TRACK_RECORDS": {
            (row.verdict_position, row.support_bucket): row.track_record
            for row in stored("track_records")
        },
        "CONFIDENCES": [
            (row.confidence_from, row.confidence_to, row.factor) for row in stored("confidences")
        ],
        "PATTERNS": [pattern_steps(results.connection, pattern) for pattern in patterns],
        "THINKING_OPENS": sql.thinking_opens(),
        "THINKING_CLOSES": sql.thinking_closes(),
        "NEGATION": sql.negation().replace("$", r"\Z"),
    }
