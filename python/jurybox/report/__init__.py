"""The report: one offline page, from the marts alone."""

from pathlib import Path

import jinja2

from jurybox.findings import findings_of, headline
from jurybox.output.publish import workspace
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
    template = _TEMPLATES.get_template("notebook.html")
    return template.render(headline=headline(results), findings=findings_of(results))


def write_report(results: ResultsFile, out: Path) -> None:
    """Write the page to `out`, leaving out the sections that have nothing to say."""
    findings = {finding.key: finding for finding in findings_of(results)}
    sections = []
    with drawing.style():
        for section in outline(results):
            found = [findings[key] for key in section.findings if key in findings]
            charts = [chart for draw in section.charts if (chart := draw(results))]
            if found or charts:
                sections.append(
                    {
                        "title": section.title,
                        "method": section.method,
                        "findings": found,
                        "charts": charts,
                    }
                )
    page = _TEMPLATES.get_template("page.html").render(
        title="Filing backtest" if results.info.kind == "filing" else "Judge study",
        info=results.info,
        headline=headline(results),
        sections=sections,
        caveats=caveats(results),
    )
    with workspace(out) as scratch:
        (scratch / "page.html").write_text(page, encoding="utf-8")
        (scratch / "page.html").replace(out)
