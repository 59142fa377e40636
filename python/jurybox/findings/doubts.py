"""What casts doubt on everything else, and so comes first."""

import re

from jurybox.findings.finding import Finding, capitalised
from jurybox.results.file import ResultsFile
from jurybox.results.marts import DataIssues


def doubts(results: ResultsFile) -> Finding | None:
    rows = results.read(
        DataIssues, "where is_doubt order by rule not like '%failed', rule = 'bias_differs', rule"
    )
    sentences = [in_prose(results, row.message) for row in rows]
    return Finding("doubts", "Check this first", "data_issues", sentences) if rows else None


def in_prose(results: ResultsFile, message: str) -> str:
    """Reword a message of `data_issues` for a reader, who needs no file name where no row is meant."""
    bare = message.removeprefix(f"{', '.join(results.study.judgments)}: ")
    quoted = re.sub(r"`([a-z_]+(?:: true| sample)?)`", r"“\1”", bare)
    return quoted if bare == message else capitalised(quoted)
