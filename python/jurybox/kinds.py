"""The one place that knows which kinds of study there are, and hands each its words and outlines."""

from pathlib import Path
from typing import TYPE_CHECKING

from jurybox import findings
from jurybox.filing import findings as filing
from jurybox.results.criteria import CriteriaFile, one_of, open_file
from jurybox.results.file import ResultsFile

if TYPE_CHECKING:
    from jurybox.report.outline import Layout


VOCABULARIES = {"filing": filing.WORDS}


def open_whole(
    path: Path, schema: str | None = None, criterion: str | None = None
) -> ResultsFile | CriteriaFile:
    """Open a file for a command that takes all of its criteria, unless one is named."""
    return open_file(path, schema, criterion, VOCABULARIES)


def open_results(
    path: Path, schema: str | None = None, criterion: str | None = None
) -> ResultsFile:
    """Open one study. In a file with several criteria, one must be named."""
    return one_of(open_whole(path, schema, criterion))


def outline(results: ResultsFile) -> findings.Outline:
    return {"judges": findings.JUDGES, "filing": filing.OUTLINE}[results.info.kind]


def layout(results: ResultsFile) -> "Layout":
    # These load matplotlib, which only a report needs.
    from jurybox.filing.report import LAYOUT
    from jurybox.report.outline import JUDGES

    return {"judges": JUDGES, "filing": LAYOUT}[results.info.kind]
