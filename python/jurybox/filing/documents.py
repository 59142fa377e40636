"""Reading an archive or an inbox, from a folder tree or a table. Nothing here writes."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd

from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.filing.bodies import opening_text
from jurybox.intake.dates import parse_dates
from jurybox.intake.formats import open_sheet
from jurybox.intake.sheet import missing_column

OPENING_CHARACTERS = 400
COLUMNS = ["doc_id", "filed_at", "folder", "name", "body"]
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Documents:
    """`table` has COLUMNS, in order of filing. `folders` includes the empty ones.

    `inbox` is the folder that was skipped for being the inbox, if that lies inside.
    """

    table: pd.DataFrame
    folders: set[str] = field(default_factory=set)
    n_unreadable: int = 0
    inbox: str | None = None


@dataclass(frozen=True)
class TableOptions:
    encoding: str | None = None
    day_first: bool | None = None


def read_documents(
    path: Path,
    options: TableOptions,
    progress: Progress,
    *,
    is_inbox: bool = False,
    without: Path | None = None,
) -> Documents:
    """Read a tree or a table. An inbox needs no folders or dates; `without` is a subtree to skip."""
    documents = (
        _read_tree(path, progress, without)
        if path.is_dir()
        else _read_table(path, options, is_inbox)
    )
    table = documents.table.astype({"filed_at": "datetime64[us, UTC]"})
    table = table.sort_values(["filed_at", "doc_id"], ignore_index=True)
    if table.empty and not is_inbox:
        raise InputError(f"{path}: there are no documents. Check the path.")
    return replace(documents, table=table, folders=documents.folders | set(table["folder"]))


def _read_tree(root: Path, progress: Progress, without: Path | None) -> Documents:
    entries = list(_walk(root.resolve(), without and without.resolve()))
    files = [entry for entry in entries if entry.is_file()]

    def relative(path: Path) -> str:
        return (
            os.fsencode(path.relative_to(root.resolve()).as_posix())
            .decode(errors="backslashreplace")
            .strip()
        )

    rows, n_unreadable = [], 0
    for done, file in enumerate(files):
        progress("Reading documents", done, len(files))
        try:
            body = opening_text(file)
        except Exception:  # The formats' libraries raise all kinds on a damaged file.
            body, n_unreadable = "", n_unreadable + 1
        filed_at = datetime.fromtimestamp(file.stat().st_mtime, UTC)
        name = relative(file).rpartition("/")[2]
        rows.append((relative(file), filed_at, relative(file.parent), name, _opening(body)))
    folders = {relative(entry) for entry in entries if entry.is_dir()}
    inbox = None
    if without and without.resolve().is_relative_to(root.resolve()):
        inbox = relative(without.resolve())
    return Documents(pd.DataFrame(rows, columns=COLUMNS), folders, n_unreadable, inbox)


def _walk(folder: Path, without: Path | None) -> Iterator[Path]:
    """Yield what lies below `folder`, less links, hidden files and the systems' own."""
    for entry in folder.iterdir():
        is_hidden = entry.name.startswith((".", "~$")) or entry.name.lower() in _SYSTEM_FILES
        # Resolving catches Windows junctions as well as symbolic links.
        if is_hidden or entry == without or entry.is_symlink() or entry.resolve() != entry:
            continue
        yield entry
        if entry.is_dir():
            yield from _walk(entry, without)


def _opening(text: str) -> str:
    return " ".join(text.split())[:OPENING_CHARACTERS].encode(errors="replace").decode()


def _read_table(path: Path, options: TableOptions, is_inbox: bool) -> Documents:
    sheet = open_sheet(path, COLUMNS, options.encoding, skip_rows=())
    required = ["doc_id", "name"] if is_inbox else COLUMNS[:4]
    positions = {name: position for name in COLUMNS if (position := sheet.find(name)) is not None}
    for name in required:
        if name not in positions:
            raise missing_column([sheet], name)
    batches = [
        pd.DataFrame(
            {
                name: cells.to_pandas()
                for name, cells in zip(["row", *positions], batch, strict=True)
            }
        )
        for batch in sheet.read(list(positions.values()))
    ]
    table = (
        pd.concat(batches or [pd.DataFrame(columns=["row"])])
        .set_index("row")
        .reindex(columns=COLUMNS)
    )
    table = table.astype(object).fillna("").map(str.strip).astype(str)

    def refuse(rows: pd.Series, problem: str) -> None:
        if rows.any():
            raise InputError(f"{path}, row {', '.join(map(str, table.index[rows][:8]))}: {problem}")

    for name in required:
        refuse(table[name] == "", f"`{name}` is blank. Fill it in or delete the row.")
    table = table.assign(
        body=table["body"].map(_opening),
        folder=table["folder"].str.replace("\\", "/").str.strip("/ ").replace("", "."),
    ).drop_duplicates()
    refuse(
        table["doc_id"].duplicated(keep=False),
        "two documents have one `doc_id`. Give each its own.",
    )

    dated = table["filed_at"].drop_duplicates()
    places = {text: f"{path}, row {row}" for row, text in dated.items() if text}
    moments = parse_dates(places, options.day_first, "--day-first or --month-first")
    return Documents(
        table.assign(filed_at=table["filed_at"].map(moments | {"": datetime.now(UTC)}))
    )
