"""Keeping dbt's record of its last parse between builds, so that it parses only what has changed.

dbt decides whether the record still holds. One that cannot be read or written is simply not used.
"""

import contextlib
import gzip
import hashlib
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from jurybox import __version__
from jurybox.files import cache_folder


@contextlib.contextmanager
def last_parse(project: Path, target: Path) -> Iterator[None]:
    """Put the record of `project` in dbt's `target` folder, and afterwards keep what dbt made of it.

    dbt works on a copy, since it rewrites the record in place and another build may be reading it.
    """
    name = hashlib.sha256(bytes(project) + __version__.encode()).hexdigest()
    kept, copy = cache_folder() / "parsed" / f"{name}.gz", target / "partial_parse.msgpack"
    before = b""
    # gzip's checksum catches damage that dbt would take for a model's SQL.
    with contextlib.suppress(OSError, EOFError, zlib.error):
        before = gzip.decompress(kept.read_bytes())
        target.mkdir(exist_ok=True)
        copy.write_bytes(before)
    yield
    with contextlib.suppress(OSError):
        if (after := copy.read_bytes()) != before:
            kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
                (new := Path(folder, kept.name)).write_bytes(gzip.compress(after, compresslevel=1))
                new.replace(kept)
