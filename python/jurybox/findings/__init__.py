"""The results in plain sentences, read from the marts."""

from collections.abc import Callable
from typing import Any

from jurybox.findings import comparisons, confidence, doubts, filing, health, jury, policy
from jurybox.findings.finding import Finding
from jurybox.results.file import ResultsFile

_SECTIONS: dict[str, list[Callable[[ResultsFile], Finding | None]]] = {
    "judges": [
        doubts.doubts,
        policy.recommendation,
        policy.diagnosis,
        jury.jury_gain,
        jury.judges_alone,
        comparisons.which_judge,
        comparisons.which_condition,
        confidence.automation,
        confidence.confidence,
        comparisons.items_needed,
        jury.weak_slices,
        policy.suspect_gold,
        jury.signal,
        health.data_health,
    ],
    "filing": [
        filing.accuracy,
        filing.what_matters,
        confidence.automation,
        confidence.confidence,
        filing.hard_cases,
        filing.archive_health,
    ],
}


def headline(results: ResultsFile) -> str:
    """Say in a line what was studied."""
    return filing.headline(results) if results.info.kind == "filing" else health.headline(results)


def findings_of(results: ResultsFile) -> list[Finding]:
    """Return the findings that apply to this study, most important first."""
    return [finding for section in _SECTIONS[results.info.kind] if (finding := section(results))]


def summary(results: ResultsFile) -> dict[str, Any]:
    """Return the findings and the small marts, ready for JSON."""

    def rows(query: str) -> list[dict[str, Any]]:
        return [vars(row) for row in results.rows(query)]

    return {
        "database": str(results.path),
        "run_info": vars(results.info),
        "recommendation": next(iter(rows("from policy_leaderboard where is_recommended")), None),
        "accept_policy": next(iter(rows("from accept_policy")), None),
        "policy_leaderboard": rows("from policy_leaderboard"),
        "jury_accuracy": rows("from jury_accuracy where slice = 'all'"),
        "data_issues": rows("from data_issues"),
        "findings": [vars(finding) for finding in findings_of(results)],
    }


def as_text(results: ResultsFile) -> str:
    """Return the findings' sentences, without their tables."""
    sections = ("\n".join([each.title, *each.sentences]) for each in findings_of(results))
    return "\n\n".join([headline(results), *sections])
