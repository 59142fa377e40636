"""Replacing an output only once its successor is whole, and only if nobody's work is in it."""

import contextlib
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import filelock
import platformdirs

from jurybox.errors import InputError

# The hidden folder, beside the outputs, that holds their digests. It moves and is copied with them.
_RECORDS = ".jurybox"


def cache_folder() -> Path:
    """Return where jurybox keeps what it can work out again."""
    return Path(os.environ.get("JURYBOX_CACHE") or platformdirs.user_cache_path("jurybox"))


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
        # Private, since what is made here may replace a private file.
        scratch.mkdir(mode=0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            # filelock notices a file that was removed while it waited. Windows refuses, and keeps it.
            with contextlib.suppress(OSError):
                lock_file.unlink()


def check_unchanged(out: Path) -> None:
    """Refuse a file that has content, unless jurybox wrote it and nobody has changed it."""
    if not out.is_file() or out.stat().st_size == 0:
        return
    record = _record(out)
    if record.is_file() and sha256(out).encode() in record.read_bytes().split():
        return
    cause = (
        "it has been changed since jurybox wrote it, and may hold labels or notes"
        if record.is_file()
        else "it exists, and jurybox has no record of writing it"
    )
    raise InputError(
        f"{out}: {cause}, so it was left alone. Give --out another name, or move the file away."
    )


def publish(files: Mapping[Path, Path], *, force: bool = False) -> None:
    """Give each output, a key of `files`, the content of its finished file in a workspace.

    Unless forced, none is replaced if `check_unchanged` refuses one whose content would change.
    """
    digests = {out: [sha256(new)] for out, new in files.items()}
    for out in filter(Path.is_file, files):
        if not force and (present := sha256(out)) not in digests[out]:
            check_unchanged(out)
            # A run that is killed before the rename leaves this content in place.
            digests[out].append(present)
    for out, new in files.items():
        with contextlib.suppress(FileExistsError):
            _record(out).parent.mkdir()
            # Whoever may write outputs in a shared folder must be able to record them.
            with contextlib.suppress(PermissionError):
                shutil.copymode(out.parent, _record(out).parent)
        (record := new.with_name(f"{new.name}.sha256")).write_text("\n".join(digests[out]))
        record.replace(_record(out))
    for out, new in files.items():
        replace(new, out)


def _record(out: Path) -> Path:
    return out.parent / _RECORDS / f"{out.name}.sha256"


def replace(new: Path, out: Path) -> None:
    """Rename `new` to `out`, once it is on the disk and open to no one that `out` is closed to."""
    with new.open("rb+") as finished:
        os.fsync(finished.fileno())
    if out.exists():
        old = out.stat()
        # Unlike copymode, this takes along an access list, where Linux has one.
        shutil.copystat(out, new)
        os.utime(new)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.chown(new, -1, old.st_gid)
                os.chown(new, old.st_uid, -1)
            if new.stat().st_gid != old.st_gid:
                # Another group gets no more than everyone had.
                new.chmod(old.st_mode & (0o707 | (old.st_mode & 0o7) << 3))
    new.replace(out)


def write_text(out: Path, text: str, *, force: bool = False) -> None:
    with workspace(out) as scratch:
        (scratch / "text").write_text(text, encoding="utf-8")
        publish({out: scratch / "text"}, force=force)
