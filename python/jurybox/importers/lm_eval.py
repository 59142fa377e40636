"""lm-evaluation-harness's logs: samples_TASK_TIME.jsonl for each task, beside results_TIME.json."""

import re
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.importers.log import Answer, Log, as_text, parse_json, parse_json_lines, read_text

_SAMPLES_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl")
# Older versions do not list a sample's metrics, which are then its other keys.
_NOT_METRICS = {
    *("doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter"),
    *("doc_hash", "prompt_hash", "target_hash"),
}
# Listed, because the other arguments can hold credentials.
_MODEL_ARGUMENTS = ("revision", "dtype", "load_in_4bit", "load_in_8bit")


def is_sample(document: dict[str, Any]) -> bool:
    return "doc_id" in document and "filtered_resps" in document


def is_results(document: dict[str, Any]) -> bool:
    return "results" in document and "configs" in document


def samples_files(path: Path, results: dict[str, Any]) -> tuple[list[Path], list[str]]:
    """Return the samples files beside a results file, and its tasks that have none."""
    time = path.stem.rpartition("_")[2]
    files = {task: path.parent / f"samples_{task}_{time}.jsonl" for task in results["configs"]}
    found = [file for file in files.values() if file.is_file()]
    if not found:
        raise InputError(
            f"{path}: a results file has only totals, and no samples_TASK_{time}.jsonl is beside "
            "it. Run lm_eval with --log_samples, or give the samples files."
        )
    return found, [task for task, file in files.items() if file not in found]


def read_samples(path: Path, text: str) -> Log:
    name = _SAMPLES_NAME.fullmatch(path.name)
    if not name:
        raise InputError(
            f"{path}: only the file's name tells its task, and it has been changed. "
            "Give it a name like samples_TASK_2025-01-31T12-00-00.jsonl again."
        )
    task, notes = name["task"], []
    beside = [each for each in path.parent.glob(f"*_{name['time']}.json") if each.is_file()]
    results = parse_json(read_text(beside[0]), beside[0]) if len(beside) == 1 else {}
    if not (model := results.get("model_name") or results.get("config", {}).get("model")):
        model = path.absolute().parent.resolve().name
        notes.append(f"No results_{name['time']}.json names the model, so its folder does.")
    answers = [_answer(sample, model) for sample in parse_json_lines(text, path)]
    n_questions = len({answer.question for answer in answers})
    if n_questions < (n_planned := results.get("n-samples", {}).get(task, {}).get("effective", 0)):
        notes.append(f"The file holds only {n_questions:,} of the run's {n_planned:,} questions.")
    directions = results.get("higher_is_better", {}).get(task, {})
    return Log(
        path=path,
        tool="lm-evaluation-harness",
        task=task,
        answers=answers,
        settings=_settings(results, task),
        lower_is_better=frozenset(key for key, value in directions.items() if value is False),
        notes=notes,
    )


def _answer(sample: dict[str, Any], model: str) -> Answer:
    metrics = sample.get("metrics") or sorted(sample.keys() - _NOT_METRICS)
    return Answer(
        question=str(sample["doc_id"]),
        content=sample.get("doc_hash"),
        model=model,
        scores={metric: sample[metric] for metric in metrics},
        levels={"filter": sample.get("filter", "none")},
        question_text=as_text(sample.get("doc")),
        answer_text=as_text(sample.get("filtered_resps")),
        target_text=as_text(sample.get("target")),
    )


def _settings(results: dict[str, Any], task: str) -> dict[str, Any]:
    config = results.get("configs", {}).get(task, {})
    arguments = results.get("config", {}).get("model_args") or {}
    if isinstance(arguments, str):
        arguments = dict(pair.partition("=")[::2] for pair in arguments.split(","))
    return {
        **{key: arguments.get(key) for key in _MODEL_ARGUMENTS},
        **{key: config.get(key) for key in ("num_fewshot", "doc_to_text", "description")},
        **{key: results.get(key) for key in ("system_instruction", "chat_template")},
        **(config.get("generation_kwargs") or {}),
    }
