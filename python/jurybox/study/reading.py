"""From a study file, a dbt var or keyword arguments to a checked study."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from jurybox.errors import InputError, did_you_mean
from jurybox.study.keys import Study


class _TextLoader(yaml.BaseLoader):
    """Keeps `yes` and `1.10` as typed, and refuses a repeated key where YAML keeps the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                problem = f"the key `{key.value}` appears twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def read_yaml(path: Path) -> Any:
    """Return the file's contents with every scalar as text."""
    try:
        return yaml.load(path.read_bytes(), _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: {error.problem}. Correct the YAML there.") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: this is not UTF-8 text. Give a YAML study file.") from error


def parse_study(keys: Any, source: str) -> Study:
    """Check a study's keys and cast their values. `source` names their origin in errors."""
    try:
        return Study.model_validate(given_keys(keys, source))
    except ValidationError as error:
        raise InputError("\n".join(_explain(each, source) for each in error.errors())) from error


def given_keys(keys: Any, source: str) -> dict[str, Any]:
    """Return the keys that have a value, with every scalar as text. Each must be a study's."""
    if not isinstance(keys, dict):
        raise InputError(
            f"{source}: a study is a list of `key: value` lines, such as `judgments: answers.csv`."
        )
    for key in keys:
        if key not in Study.model_fields:
            hint = did_you_mean(key, Study.model_fields) or " docs/your-data.md lists the keys."
            raise InputError(f"{source}: unknown key `{key}`.{hint}")
    return {key: value for key, value in _as_text(keys).items() if value not in _NOTHING}


_NOTHING = ("", "~", "null")


def _as_text(value: Any) -> Any:
    """Undo the typing that dbt gives the YAML in dbt_project.yml, and Python its arguments."""
    if hasattr(value, "tolist"):
        return _as_text(value.tolist())
    if isinstance(value, dict):
        return {_as_text(key): _as_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [_as_text(each) for each in value]
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def _explain(error: Any, source: str) -> str:
    cause = error["msg"].removeprefix("Value error, ")
    cause += "" if cause.endswith((".", "?")) else "."
    if not error["loc"]:
        return f"{source}: {cause}"
    key = error["loc"][0]
    if error["type"] == "missing" and len(error["loc"]) == 1:
        return f"{source}: the key `{key}` is missing. Add it."
    return f"{source}: `{key}` cannot be {error['input']!r}: {cause[0].lower()}{cause[1:]}"
