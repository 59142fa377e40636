"""The two files that an import writes."""

import csv
from collections.abc import Sequence
from pathlib import Path

import yaml

from jurybox import files
from jurybox.errors import InputError
from jurybox.importers.rows import Output
from jurybox.intake.sheet import as_number

_JUDGMENTS, _STUDY = "judgments.csv", "study.yml"
# A spreadsheet's cell holds 32,767.
_MAX_CHARACTERS = 30_000


def check_outputs(out: Path, inputs: Sequence[Path], force: bool) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: this is a file. Give --out the name of a folder.")
    for file in (out / _JUDGMENTS, out / _STUDY):
        if file.is_dir():
            raise InputError(f"{file}: a folder has this name. Give --out another folder.")
        files.check_output(file, inputs)
        if file.exists() and not force:
            raise InputError(f"{file}: it exists. Replace it with --force, or give another --out.")


def write(out: Path, output: Output, sources: list[str]) -> None:
    # YAML forbids control characters even in a comment.
    comment = "".join(f"# {''.join(filter(str.isprintable, line))}\n" for line in sources)
    with files.workspace(out / _STUDY) as folder:
        path = folder / _JUDGMENTS
        with path.open("w", newline="", encoding="utf-8", errors="backslashreplace") as file:
            csv.writer(file, lineterminator="\n").writerows(output.table)
        study = {"judgments": _JUDGMENTS} | output.study | {"skip_rows": []}
        text = comment + yaml.safe_dump(study, sort_keys=False)
        (folder / _STUDY).write_text(text, encoding="utf-8")
        for name in (_JUDGMENTS, _STUDY):
            files.replace(folder / name, out / name)


def text_cell(text: str) -> str:
    """Return text that a spreadsheet will hold, and will not run as a formula."""
    text = "\n".join(text.replace("\0", "").strip().splitlines())
    if len(text) > _MAX_CHARACTERS:
        text = f"{text[: _MAX_CHARACTERS // 2]} [cut] {text[-_MAX_CHARACTERS // 2 :]}"
    is_formula = text.startswith(("=", "+", "-", "@")) and as_number(text) is None
    return f"'{text}" if is_formula else text


def next_step(out: Path) -> str:
    return f"Wrote {out / _JUDGMENTS} and {out / _STUDY}. Next: jurybox build {out / _STUDY}"
