"""Replacing an output only once its successor is whole."""

import contextlib
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from jurybox.errors import InputError


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_output(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse an output path that names a folder, one of the inputs, or a place inside one."""
    if out.is_dir():
        raise InputError(f"{out}: this is a folder. Give --out the name of a file.")
    for each in filter(Path.exists, inputs):
        if out.exists() and out.samefile(each):
            raise InputError(f"{out}: this is one of the inputs. Give --out another name.")
        if any(folder.exists() and folder.samefile(each) for folder in _folders_above(out)):
            raise InputError(
                f"{out}: this is inside {each}, which is never written to. Give --out a path elsewhere."
            )


def _folders_above(path: Path) -> list[Path]:
    return [path.parent.resolve(), *path.parent.resolve().parents, *path.resolve().parents]


@contextlib.contextmanager
def workspace(out: Path) -> Iterator[Path]:
    """Yield a scratch folder beside `out`, from which a rename to `out` is atomic."""
    if "?" in str(out.resolve()):
        raise InputError(f"{out}: DuckDB cannot write to a path with a ? in it. Choose another.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as folder:
        yield Path(folder).resolve()


def publish_database(finished: Path, out: Path) -> None:
    """Rename `finished` to `out`."""
    # DuckDB would replay the old file's log into the new one and then fail to open it.
    Path(f"{out}.wal").unlink(missing_ok=True)
    finished.replace(out)
