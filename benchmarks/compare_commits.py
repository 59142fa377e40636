"""Does a change alter any result? Build the same studies at two commits, and compare every mart.

python benchmarks/compare_commits.py OLD [NEW] [--only demo llmbar]

Without NEW, the working tree is built. A commit's results are kept in target/compared. The studies are
the bundled one, the examples and, if they are beside the checkout, the public data sets.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
_OF_THE_RUN = {"run_id", "built_at", "jurybox_version", "format_version", "study_json"}
# One process builds every study, so that dbt starts once.
_BUILD = """
import contextlib, io, json, sys
from jurybox.cli import main
for arguments in json.loads(sys.argv[1]):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        main(arguments, standalone_mode=False)
"""


def studies() -> dict[str, list[str]]:
    """Return the command that builds each study, less its --out."""
    commands = {"demo": ["build", "--demo"]}
    for example in ("raters", "scores", "pairs", "systems"):
        commands[example] = ["build", "--example", example]
    for study in sorted(DATA.glob("*/study.yml")):
        commands[study.parent.name] = ["build", str(study)]
    for archive, start in [("til", "2020-01-01"), ("howtocook", "2022-03-01")]:
        if (documents := DATA / archive / "documents.csv").exists():
            commands[archive] = ["filing", "backtest", str(documents), "--from", start]
    return commands


def built(commit: str | None, names: list[str]) -> Path:
    """Return the folder that holds these studies' results at a commit, or in the working tree."""
    git = ["git", "-C", str(ROOT)]
    name = commit and subprocess.check_output([*git, "rev-parse", commit], text=True).strip()
    folder = ROOT / "target" / "compared" / (name or "working tree")
    if not commit:
        shutil.rmtree(folder, ignore_errors=True)
    commands = [
        [*studies()[name], "--out", str(out)]
        for name in names
        if not (out := folder / f"{name}.duckdb").exists()
    ]
    if not commands:
        return folder
    with tempfile.TemporaryDirectory() as checkout:
        if commit:
            packed = subprocess.check_output([*git, "archive", commit])
            subprocess.run(["tar", "-x", "-C", checkout], input=packed, check=True)
        package = {"PYTHONPATH": str((Path(checkout) if commit else ROOT) / "python")}
        command = [sys.executable, "-c", _BUILD, json.dumps(commands)]
        subprocess.run(command, env=os.environ | package, check=True)
    return folder


def differences(old: Path, new: Path) -> Iterator[tuple[bool, str]]:
    """Yield each difference between two results files, and whether it changes or removes a result."""
    with duckdb.connect() as connection:
        columns = []
        for side, path in (("old", old), ("new", new)):
            place = str(path).replace("'", "''")
            connection.execute(f"attach '{place}' as {side} (read_only)")
            query = (
                "select table_name, list(column_name) from duckdb_columns() "
                "where database_name = ? and schema_name = 'main' and not internal group by all"
            )
            columns.append(dict(connection.execute(query, [side]).fetchall()))

        def n_unmatched(mart: str, names: list[str]) -> int:
            cells = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
            was, now = (f"(select {cells} from {side}.{mart})" for side in ("old", "new"))
            both = f"({was} except all {now}) union all ({now} except all {was})"
            return len(connection.sql(both))

        for mart in sorted(columns[0] | columns[1]):
            was, now = (each.get(mart, []) for each in columns)
            if gone := [name for name in was if name not in now]:
                yield True, f"{mart} has lost {', '.join(gone)}"
            if added := [name for name in now if name not in was]:
                yield False, f"{mart} has gained {', '.join(added) if was else 'its table'}"
            shared = [name for name in was if name in now and name not in _OF_THE_RUN]
            if shared and (n_rows := n_unmatched(mart, shared)):
                changed = [name for name in shared if n_unmatched(mart, [name])]
                yield True, f"{mart} differs in {n_rows} rows: {', '.join(changed)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--only", nargs="+", choices=studies(), default=list(studies()))
    options = parser.parse_args()
    old, new = (built(commit, options.only) for commit in (options.old, options.new))
    n_changes = 0
    for name in options.only:
        found = list(differences(old / f"{name}.duckdb", new / f"{name}.duckdb"))
        n_changes += (n_here := sum(is_change for is_change, _ in found))
        print(f"{name}: {n_here} changes", *(text for _, text in found), sep="\n  ")
    sys.exit(bool(n_changes))


if __name__ == "__main__":
    main()
