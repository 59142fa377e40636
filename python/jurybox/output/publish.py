"""Replacing an output only once its successor is whole."""

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock

from jurybox.errors import InputError


def data_files(folder: Path) -> list[Path]:
    """Return a folder's files in order, without those that Spark hides, such as _SUCCESS."""
    return sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder, followlinks=True)
        for name in names
        if not any(
            part.startswith(".") or (part.startswith("_") and "=" not in part)
            for part in Path(parent, name).relative_to(folder).parts
        )
    )


def sha256(path: Path) -> str:
    """Return the digest of a file, or of the names and contents of a folder's files."""
    if path.is_dir():
        listing = [(file.relative_to(path).as_posix(), sha256(file)) for file in data_files(path)]
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def place_digest(path: Path) -> str:
    """Return what recognises a file's place without telling a reader of the results where it is."""
    return hashlib.sha256(bytes(path.resolve())).hexdigest()


def check_output(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output path that names a folder, one of the inputs, or a place inside one."""
    if out.exists() and not out.is_file():
        raise InputError(f"{out}: this is a folder or a device. Give --out the name of a file.")
    folders_above = [out.parent.resolve(), *out.parent.resolve().parents, *out.resolve().parents]
    for each in filter(Path.exists, inputs):
        if out.exists() and out.samefile(each):
            raise InputError(f"{out}: this is one of the inputs. Give --out another name.")
        if any(folder.exists() and folder.samefile(each) for folder in folders_above):
            raise InputError(
                f"{out}: this is inside {each}, which is never written to. Give --out a path elsewhere."
            )


def is_duckdb_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


@contextlib.contextmanager
def workspace(out: Path, *, patience: float = 0) -> Iterator[Path]:
    """Yield a scratch folder beside `out`, from which a rename to `out` is atomic.

    Only one run at a time gets it, and another waits `patience` seconds.
    The system drops a killed run's lock, and the next run clears
    what that one left.
    """
    if "?" in str(out.resolve()):
        raise InputError(f"{out}: DuckDB cannot write to a path with a ? in it. Choose another.")
    out.parent.mkdir(parents=True, exist_ok=True)
    scratch = out.parent.resolve() / f".{out.name}.unfinished"
    lock_file = scratch.with_suffix(".lock")
    try:
        held = filelock.FileLock(lock_file).acquire(timeout=patience)
    except filelock.Timeout as error:
        raise InputError(
            f"{out}: another jurybox run is writing it. Wait for that one, or give --out another name."
        ) from error
    with held:
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            # filelock notices a file that was removed while it waited. Windows refuses, and keeps it.
            with contextlib.suppress(OSError):
                lock_file.unlink()


def write_text(out: Path, text: str) -> None:
    with workspace(out) as scratch:
        (scratch / "text").write_text(text, encoding="utf-8")
        (scratch / "text").replace(out)
