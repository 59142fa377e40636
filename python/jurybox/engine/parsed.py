"""The parsed dbt project and its compiled Jinja, kept between builds.

Neither depends on the study. The cache's name holds a digest of all that they do depend on, so an
edit or an upgrade misses it, and a cache that cannot be read or written is simply not used.
"""

import contextlib
import hashlib
import marshal
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any

from jurybox.engine.cache import cache_folder

_PROJECT_PARTS = ("models", "macros", "tests/dbt", "analyses", "docs/dbt")
_LIBRARIES = ("dbt-core", "dbt-duckdb", "dbt-common", "dbt-adapters", "jinja2")
_MOST_KEPT = 8


@dataclass
class ParsedProject:
    """`manifest` is pickled, since each run changes its own copy. `templates` holds marshalled code."""

    digest: str
    manifest: bytes
    templates: dict[str, bytes] = field(default_factory=dict)
    is_saved: bool = False


_last: list[ParsedProject] = []


def parsed_project(project: Path, parse: Callable[[], Any]) -> ParsedProject:
    """Return the project as this process or an earlier one parsed it, or else call `parse` for a manifest."""
    digest = _digest(project)
    if not _last or _last[0].digest != digest:
        _last[:] = [_read(digest) or ParsedProject(digest, pickle.dumps(parse()))]
    return _last[0]


@contextlib.contextmanager
def reusing_templates(parsed: ParsedProject) -> Iterator[None]:
    """Spare dbt from compiling each model's and macro's Jinja anew, and then save the cache."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    compile_anew = MacroFuzzEnvironment.compile

    def compile_once(environment: Any, source: Any, *arguments: Any, **options: Any) -> Any:
        if not isinstance(source, str) or arguments or options:
            return compile_anew(environment, source, *arguments, **options)
        key = hashlib.sha256(
            f"{type(environment)} {source}".encode(errors="surrogatepass")
        ).hexdigest()
        if key not in parsed.templates:
            parsed.templates[key] = marshal.dumps(compile_anew(environment, source))
        return marshal.loads(parsed.templates[key])

    setattr(MacroFuzzEnvironment, "compile", compile_once)  # noqa: B010
    try:
        yield
    finally:
        delattr(MacroFuzzEnvironment, "compile")


def save(parsed: ParsedProject) -> None:
    """Write under another name and rename, so that two builds at once each find a whole file or none."""
    if parsed.is_saved:
        return
    parsed.is_saved = True
    with contextlib.suppress(OSError):
        (path := _path(parsed.digest)).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        content = pickle.dumps(parsed)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(hashlib.sha256(content).digest() + content)
        Path(file.name).replace(path)
        for old in sorted(path.parent.iterdir(), key=lambda each: each.stat().st_mtime)[
            :-_MOST_KEPT
        ]:
            old.unlink()


def _read(digest: str) -> ParsedProject | None:
    with contextlib.suppress(OSError):
        content = _path(digest).read_bytes()
        if hashlib.sha256(content[32:]).digest() == content[:32]:
            found: ParsedProject = pickle.loads(content[32:])
            return found
    return None


def _path(digest: str) -> Path:
    return cache_folder() / "projects" / digest


def _digest(project: Path) -> str:
    files = [file for part in _PROJECT_PARTS for file in sorted((project / part).rglob("*.*"))]
    files += [
        *sorted(project.glob("seeds/*.yml")),
        project / "dbt_project.yml",
        project / "profiles.yml",
    ]
    files += sorted(Path(__file__).parent.glob("*.py"))
    digest = hashlib.sha256(repr([sys.version, *map(metadata.version, _LIBRARIES)]).encode())
    for file in filter(Path.is_file, files):
        digest.update(bytes(file) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
