"""Writing a draft as a commented study file."""

import os
from pathlib import Path

import pandas as pd
import yaml

from jurybox.drafting.columns import MAX_ROWS, read_table
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.guesses import guess_study
from jurybox.errors import InputError
from jurybox.intake.sheet import column_form
from jurybox.output.publish import check_output, workspace
from jurybox.study.keys import Study

_FURTHER_KEYS = """
# Further keys, with examples:
# scale: [low, mid, high]    # default: taken from gold
# ordered: true              # the jury then takes the median
# ties: abstain              # or lower, higher
# target_accuracy: 0.9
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
    table = read_table(judgments, encoding, sheet)
    cells, files = table.cells, [judgments]
    listed = read_table(items, encoding, items_sheet).cells if items else None
    if items and listed is not None and (more := _more_judgments(cells, listed)) is not None:
        if items.samefile(judgments):
            raise InputError(
                f"{items}: both tables hold judgments. Save each as a file of its own."
            )
        cells, files = pd.concat([cells, more], ignore_index=True), [judgments, items]
        items = listed = items_sheet = None
    draft = guess_study(cells, listed)
    if len(files) > 1:
        paths = [_from(out, file) for file in files]
        draft.guesses["judgments"] = Guess(paths, "the files have the same columns")
    if not table.is_whole:
        draft.doubts.append(f"Only the first {MAX_ROWS:,} rows were looked at.")

    given = {
        "judgments": _from(out, judgments),
        "items": items and _from(out, items),
        "encoding": encoding,
        "sheet": sheet,
        "items_sheet": items_sheet,
    }
    guesses = {key: Guess(value, "") for key, value in given.items() if value} | draft.guesses
    lines = ["# Drafted by `jurybox init`. The comments say why; correct what is wrong."]
    lines += [_line(key, guesses[key]) for key in Study.model_fields if key in guesses]
    lines += [f"\n# To check: {' '.join(doubt.split())}" for doubt in draft.doubts]
    with workspace(out) as scratch:
        (scratch / "study.yml").write_text("\n".join([*lines, _FURTHER_KEYS]), encoding="utf-8")
        (scratch / "study.yml").replace(out)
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
    names = [guess.value] if isinstance(guess.value, str) else guess.value
    style = None if all(name.isprintable() for name in names) else '"'
    listed = yaml.safe_dump(
        names, default_flow_style=True, default_style=style, allow_unicode=True, width=10**6
    ).strip()
    line = f"{key}: {listed[1:-1] if isinstance(guess.value, str) else listed}"
    comment = f"  # {' '.join(guess.reason.split())}" if guess.reason else ""
    return f"{'' if guess.is_active else '# '}{line}{comment}"
