"""The report: one offline page, from the marts alone."""

from pathlib import Path
from typing import Any

import jinja2

from jurybox import findings
from jurybox.findings.finding import Finding
from jurybox.output.publish import write_text
from jurybox.report import drawing
from jurybox.report.outline import caveats, outline
from jurybox.results.file import ResultsFile

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("jurybox.report", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def notebook_view(results: ResultsFile) -> str:
    """Return the findings as HTML for a notebook's cell."""
    found = findings.findings_of(results)
    return _TEMPLATES.get_template("notebook.html").render(_opening(results, found), findings=found)


def write_report(results: ResultsFile, out: Path) -> None:
    """Write the page to `out`. A chart follows its finding, and is left out with it."""
    found = findings.findings_of(results)
    by_key = {finding.key: finding for finding in found}
    sections = []
    with drawing.style():
        for section in outline(results):
            parts = [
                (by_key[key], [chart for draw in charts if (chart := draw(results))])
                for key, charts in section.parts.items()
                if key in by_key
            ]
            if parts:
                sections.append({"title": section.title, "method": section.method, "parts": parts})
    page = _TEMPLATES.get_template("page.html").render(
        _opening(results, found), info=results.info, sections=sections, caveats=caveats(results)
    )
    write_text(out, page)


def _opening(results: ResultsFile, found: list[Finding]) -> dict[str, Any]:
    return {
        "title": results.name,
        "date": findings.date(results),
        "headline": findings.headline(results),
        "doubts": findings.doubts_of(found),
        "answers": findings.answers_of(found),
        "terms": findings.terms(results),
    }
