"""Writing a draft as a commented study file."""

import os
from pathlib import Path

import yaml

from jurybox.drafting.columns import MAX_ROWS, read_table
from jurybox.drafting.guesses import Draft, Guess, guess_study
from jurybox.errors import InputError
from jurybox.publish import check_output, workspace
from jurybox.study import Study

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
    force: bool,
) -> Draft:
    """Write a draft for the files to `out`, and return it."""
    check_output(out, filter(None, [judgments, items]))
    if out.exists() and not force:
        raise InputError(
            f"{out}: the file exists. Give --out another name, or add --force to replace it."
        )
    table = read_table(judgments, encoding, sheet)
    draft = guess_study(table.cells, read_table(items, encoding).cells if items else None)
    if not table.is_whole:
        draft.doubts.append(f"Only the first {MAX_ROWS:,} rows were looked at.")

    given = {
        "judgments": _from(out, judgments),
        "items": items and _from(out, items),
        "encoding": encoding,
        "sheet": sheet,
    }
    guesses = {key: Guess(value, "") for key, value in given.items() if value} | draft.guesses
    lines = ["# Drafted by `jurybox init`. The comments say why; correct what is wrong."]
    lines += [_line(key, guesses[key]) for key in Study.model_fields if key in guesses]
    lines += [f"\n# To check: {' '.join(doubt.split())}" for doubt in draft.doubts]
    with workspace(out) as scratch:
        (scratch / "study.yml").write_text("\n".join([*lines, _FURTHER_KEYS]), encoding="utf-8")
        (scratch / "study.yml").replace(out)
    return draft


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
