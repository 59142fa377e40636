"""A study file with several criteria, each of which is a study of its own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jurybox.errors import InputError
from jurybox.study import limits
from jurybox.study.keys import INPUT_KEYS, Study
from jurybox.study.reading import given_keys, parse_study, read_yaml

# What it takes to find the criteria in the files.
_LOCATING = (*INPUT_KEYS, "name", "item", "encoding", "sheet", "items_sheet", "skip_rows", "where")


@dataclass(frozen=True)
class Criteria:
    """`column` names each row's criterion. Without one, the criteria are those that have keys of their `own`."""

    column: str | None
    shared: dict[str, Any]
    own: dict[str, dict[str, Any]]
    source: str

    def inputs(self) -> list[str]:
        """Return the names of every criterion's files."""
        values = [keys.get(key) for keys in (self.shared, *self.own.values()) for key in INPUT_KEYS]
        names = [name for v in values for name in (v if isinstance(v, list) else [v])]
        return list(dict.fromkeys(name.strip() for name in names if name and isinstance(name, str)))

    def locator(self) -> Study:
        """Return a study that says only how the shared files are read."""
        keys = {key: value for key, value in self.shared.items() if key in _LOCATING}
        return parse_study(keys | {"label": self.column}, self.source)

    def study(self, name: str, default_name: str, listed_as: str | None = None) -> Study:
        """Return one criterion's study. `listed_as` is its spelling under `criteria`."""
        keys = self.shared | self.own.get(listed_as or name, {})
        keys |= {
            "name": f"{self.shared.get('name') or default_name}: {name}",
            "criteria": {name: {}},
        }
        if self.column:
            keys |= {
                "criterion": self.column,
                "where": self._without_column(keys.get("where") or {}) | {self.column: [name]},
                "slices": self._without_column(keys.get("slices") or []),
            }
        return parse_study(keys, self.source)

    def _without_column(self, names: Any) -> Any:
        taken = str(self.column).lower()
        if isinstance(names, dict):
            return {name: each for name, each in names.items() if name.strip().lower() != taken}
        listed = names if isinstance(names, list) else [names]
        return [name for name in listed if str(name).strip().lower() != taken]


def read_plan(path: Path) -> Study | Criteria:
    """Read and check a study file, with or without criteria."""
    return parse_plan(read_yaml(path), str(path))


def parse_plan(keys: Any, source: str) -> Study | Criteria:
    """As `parse_study`, but keys with `criterion` or `criteria` stand for several studies."""
    shared = given_keys(keys, source)
    column, listed = shared.pop("criterion", None), shared.pop("criteria", None)
    if not column and not listed:
        return parse_study(shared, source)
    if not isinstance(column, str | None):
        raise InputError(f"{source}: `criterion` names one column, such as `criterion: metric`.")
    if not isinstance(listed := listed or {}, dict):
        raise InputError(
            f"{source}: `criteria` maps each criterion to the keys that differ for it, "
            "as in `criteria: {tone: {label: tone, gold: human_tone}}`."
        )
    if not isinstance(shared.get("where", {}), dict):
        raise InputError(f"{source}: `where` maps columns to the values of the rows to keep.")
    check_count(len(listed), source)
    own = {name.strip(): each or {} for name, each in listed.items()}
    for name, each in own.items():
        place = f"{source}, criterion {name}"
        if nested := {"name", "criterion", "criteria"} & set(given_keys(each, place)):
            raise InputError(f"{place}: `{min(nested)}` belongs at the top of the study.")
    if len({name.lower() for name in own}) < len(listed):
        raise InputError(f"{source}: `criteria` lists a criterion twice. List each once.")
    if not column and len(own) > 1 and (alike := [name for name in own if not own[name]]):
        raise InputError(
            f"{source}: nothing says which answers are about {alike[0]}. Name the column that says "
            "what was graded as `criterion`, or give each criterion its own `label` and `gold`."
        )
    return Criteria(column and column.strip(), shared, own, source)


def check_count(n_criteria: int, place: str) -> None:
    if n_criteria > limits.MAX_CRITERIA:
        raise InputError(
            f"{place}: there are {n_criteria:,} criteria, past the limit of {limits.MAX_CRITERIA}. "
            "Keep some with `where` or, if each item has criteria of its own, make the column part of `item`."
        )
