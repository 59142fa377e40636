"""The report: one offline page, from the marts alone."""

import contextlib
import re
import threading
from pathlib import Path
from typing import Any

import jinja2

from jurybox import findings
from jurybox.files import write_text
from jurybox.findings import Outline, criteria, names
from jurybox.findings.finding import Finding
from jurybox.report import drawing
from jurybox.report.outline import Layout
from jurybox.results.criteria import CriteriaFile, parts_of
from jurybox.results.file import ResultsFile
from jurybox.results.sharing import fit_to_share

_SEE_FINDINGS = "Its input has a fault, which “jurybox findings” names."
# matplotlib keeps its style in a global.
_DRAWING = threading.Lock()
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("jurybox.report", "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
# Only a cell with such a word may break inside words, or a narrow column would split ordinary ones.
_TEMPLATES.tests["long"] = lambda text: any(len(word) > 16 for word in text.split())
_TEMPLATES.filters["parts"] = re.compile(r"(?<=[/_])|(?<=[a-z]\.)(?=[a-z])").split


def notebook_view(file: ResultsFile | CriteriaFile, outline: Outline) -> str:
    """Return the findings as HTML for a notebook's cell."""
    template = _TEMPLATES.get_template("notebook.html")
    if isinstance(file, CriteriaFile):
        return template.render(_overview(file), findings=[])
    found = findings.findings_of(file, outline)
    return template.render(_opening(file, outline, found), findings=found, overview=None)


def write_report(
    file: ResultsFile | CriteriaFile, outline: Outline, layout: Layout, out: Path
) -> None:
    """Write the page to `out`. With criteria, it has a row for each and then each one's own report."""
    with contextlib.ExitStack() as stack:
        parts = parts_of(file)
        for results in parts:
            stack.enter_context(fit_to_share(results))
        studies = [_study(results, outline, layout) for results in parts]
        content = studies[0] | {"overview": None}
        if isinstance(file, CriteriaFile):
            named = [each | {"title": name} for each, name in zip(studies, file.parts, strict=True)]
            content |= _overview(file, is_shared=True) | {"parts": named}
        content["has_mistakes"] = any(
            results.info.n_scored_items and results.words.has_judges for results in parts
        )
    version = parts[0].info.jurybox_version
    write_text(out, _TEMPLATES.get_template("page.html").render(content, version=version))


def _overview(file: CriteriaFile, *, is_shared: bool = False) -> dict[str, Any]:
    # Why a criterion was not built can quote paths and cells, which a shared page must not.
    notes = dict.fromkeys(file.unbuilt, _SEE_FINDINGS) if is_shared else file.unbuilt
    return {
        "title": file.name,
        "date": findings.date(file.any_part),
        "headline": criteria.headline(file),
        "overview": criteria.overview(file),
        "doubts": criteria.problems(file, notes),
    }


def _study(results: ResultsFile, outline: Outline, layout: Layout) -> dict[str, Any]:
    """A chart follows its finding, and is left out with it."""
    found = findings.findings_of(results, outline)
    by_key = {finding.key: finding for finding in found}
    sections = []
    with _DRAWING, drawing.style():
        for section in layout.sections:
            parts = [
                (by_key[key], [chart for draw in charts if (chart := draw(results))])
                for key, charts in section.parts.items()
                if key in by_key
            ]
            if parts:
                method = _method(results, section.method)
                sections.append({"title": section.title, "method": method, "parts": parts})
    return _opening(results, outline, found) | {
        "is_simulated": results.info.is_simulated,
        "sections": sections,
        "caveats": layout.caveats(results),
    }


def _opening(results: ResultsFile, outline: Outline, found: list[Finding]) -> dict[str, Any]:
    return {
        "title": results.name,
        "date": findings.date(results),
        "headline": outline.headline(results),
        "doubts": findings.doubts_of(found),
        "answers": findings.answers_of(found),
        "terms": findings.terms(results, outline),
    }


def _method(results: ResultsFile, method: str) -> str:
    if results.has_weights and ("Wilson" in method or "Clopper" in method):
        return f"{method} With these unequal label weights, rates have beta bounds instead."
    return names.worded(results, method)
