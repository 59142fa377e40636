"""What the report and the history, which travel further than the results, leave out."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath, PureWindowsPath

from jurybox.results.file import ResultsFile

# These problems quote a cell or a row that could not be read, and so may hold any text.
_QUOTES_FREE_TEXT = r".*_answer|bad_.*|left_out_row"
# A message reads `place: cause (examples). fix`.
_EXAMPLES = r"(?s)^(.*?: .*?) \(.*\)\. "


@contextlib.contextmanager
def fit_to_share(results: ResultsFile) -> Iterator[None]:
    """Make `data_issues` read without unreadable answers' text, and without absolute paths."""
    message = "if(regexp_full_match(rule, ?), regexp_replace(message, ?, '\\1. '), message)"
    parameters = [_QUOTES_FREE_TEXT, _EXAMPLES]
    for pair in _short_names(results).items():
        message = f"replace({message}, ?, ?)"
        parameters += pair
    results.rows(
        f"create temporary table data_issues as select * replace ({message} as message) from data_issues",
        *parameters,
    )
    try:
        yield
    finally:
        results.connection.execute("drop table temp.data_issues")


def without_paths(results: ResultsFile, json_text: str | None) -> str | None:
    """Return one of `run_info`'s JSON cells with the study's absolute paths cut short."""
    names = _short_names(results)

    def shortened(string: re.Match[str]) -> str:
        text = json.loads(string[0])
        return json.dumps(names[text], ensure_ascii=False) if text in names else string[0]

    return json_text and re.sub(r'"(?:[^"\\]|\\.)*"', shortened, json_text)


def _short_names(results: ResultsFile) -> dict[str, str]:
    """Return each absolute path, the longest first, with as little of its end as tells it from the others."""
    study = results.study
    names = {*study.judgments, *study.items, *study.gold_corrections}
    if study.filing and study.filing.embedding_model:
        names.add(study.filing.embedding_model)
    parts = {name: PureWindowsPath(name).parts for name in names}

    def ending(name: str) -> str:
        own, n = parts[name], 1
        while any(other != own and other[-n:] == own[-n:] for other in parts.values()):
            n += 1
        return "/".join(own[1:][-n:])

    return {
        name: ending(name)
        for name in sorted(names, key=len, reverse=True)
        if PurePosixPath(name).is_absolute() or PureWindowsPath(name).is_absolute()
    }
