"""Writing a draft as a commented study file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import yaml

from jurybox.drafting.criteria import guess_criteria
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.rows import guess_skip_rows
from jurybox.drafting.table import MAX_ROWS, Table, read_table
from jurybox.errors import InputError
from jurybox.files import check_output, replace, workspace
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import column_form
from jurybox.study.keys import Study

_MOST_PRICED = 12
_FURTHER_KEYS = """
# Further keys, with examples:
# ties: abstain              # or lower, higher
# target_accuracy: 0.9
# review_cost: 0.5           # what a person's review costs, in the unit of the prices
# tolerance: 0.01            # the accuracy to give up for a cheaper policy
"""


def draft_study(
    judgments: Path,
    items: Path | None,
    out: Path,
    *,
    encoding: str | None,
    sheet: str | None,
    items_sheet: str | None,
    force: bool,
) -> Draft:
    """Write a draft for the files to `out`, and return it."""
    check_output(out, filter(None, [judgments, items]))
    if out.exists() and not force:
        raise InputError(
            f"{out}: the file exists. Give --out another name, or add --force to replace it."
        )
    files = [(judgments, sheet), *([(items, items_sheet)] if items else [])]
    tables = [read_table(path, [], encoding, name) for path, name in files]
    draft = _guess(tables)
    # A build finds the header and the sheet by the study's columns, which are only now known.
    if any(
        open_sheet(path, draft.used(), encoding, name).header != table.header
        for (path, name), table in zip(files, tables, strict=True)
    ):
        tables = [read_table(path, draft.used(), encoding, name) for path, name in files]
        draft = _guess(tables)
    places = ["judgments", "items"]
    if items and _more_judgments(tables[0].cells, tables[1].cells) is not None:
        if items.samefile(judgments):
            raise InputError(
                f"{items}: both tables hold judgments. Save each as a file of its own."
            )
        places = [_from(out, file) for file in (judgments, items)]
        draft.guesses["judgments"] = Guess(places, "the files have the same columns")
        items = items_sheet = None
    guess_skip_rows(draft, dict(zip(places, tables, strict=False)))

    given = {
        "judgments": _from(out, judgments),
        "items": items and _from(out, items),
        "encoding": encoding,
        "sheet": sheet,
        "items_sheet": items_sheet,
    }
    guesses = {key: Guess(value, "") for key, value in given.items() if value} | draft.guesses
    if len(judges := _judges(draft)) > 1 and "cost" not in guesses:
        reason = "fill in what a call to each costs, and the cheapest good policy is found by money"
        guesses["prices"] = Guess(dict.fromkeys(judges, "1"), reason, is_active=False)
    lines = ["# Drafted by `jurybox init`. The comments say why; correct what is wrong."]
    lines += [_line(key, guesses[key]) for key in Study.model_fields if key in guesses]
    lines += ["criteria:  # the keys that differ for each"] * bool(draft.criteria)
    for name, own in draft.criteria.items():
        lines += [
            f"  {_text(name)}:",
            *(f"    {_line(key, own[key])}" for key in Study.model_fields if key in own),
        ]
    lines += [f"\n# {_one_line(note)}" for note in draft.notes()]
    with workspace(out) as scratch:
        (scratch / "study.yml").write_text("\n".join([*lines, _FURTHER_KEYS]), encoding="utf-8")
        replace(scratch / "study.yml", out)
    return draft


def _judges(draft: Draft) -> list[str]:
    """Return the judges' names, if they are few enough to price by hand."""
    judges = draft.columns("judge_columns")
    for column in draft.columns("judge"):
        judges = sorted(draft.cells[column].dropna().unique())
    return judges if len(judges) <= _MOST_PRICED and "raters" not in draft.guesses else []


def _guess(tables: list[Table]) -> Draft:
    cells, listed = tables[0].cells, tables[1].cells if len(tables) > 1 else None
    if listed is not None and (more := _more_judgments(cells, listed)) is not None:
        cells, listed = pd.concat([cells, more], ignore_index=True), None
    is_whole = all(table.is_whole for table in tables)
    draft = guess_criteria(cells, listed, is_whole=is_whole)
    draft.unusable += [column for table in tables for column in table.unusable]
    if not is_whole:
        draft.doubts.append(f"Only the first {MAX_ROWS:,} rows were looked at.")
    return draft


def _more_judgments(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame | None:
    """Return `second` under the names of `first`, if it has all of those columns."""
    renamed = second.rename(columns={name: column_form(name) for name in second})
    keys = [column_form(name) for name in first]
    return renamed[keys].set_axis(first.columns, axis=1) if set(keys) <= set(renamed) else None


def _from(study_file: Path, path: Path) -> str:
    """Return `path` relative to the study's folder, unless the two share no more than a drive."""
    start, target = study_file.resolve().parent, path.resolve()
    if start.parts[:2] != target.parts[:2]:
        return target.as_posix()
    return Path(os.path.relpath(target, start)).as_posix()


def _line(key: str, guess: Guess) -> str:
    comment = f"  # {_one_line(guess.reason)}" if guess.reason else ""
    return f"{'' if guess.is_active else '# '}{key}: {_flow(guess.value)}{comment}"


def _flow(value: str | list[str] | Mapping[str, str | list[str]]) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_text(old)}: {_flow(new)}" for old, new in value.items()) + "}"
    return _text(value) if isinstance(value, str) else f"[{', '.join(map(_text, value))}]"


def _text(value: str) -> str:
    """Return `value` as YAML that reads back as the same text."""
    if re.fullmatch(r"-?\d+(\.\d+)?|true|false", value):
        return value
    style = None if value.isprintable() else '"'
    listed = yaml.safe_dump(
        [value], default_flow_style=True, default_style=style, allow_unicode=True, width=10**9
    )
    return listed.strip()[1:-1]


def _one_line(comment: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in comment).split())
