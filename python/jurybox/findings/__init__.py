"""The results in plain sentences, read from the marts."""

from collections.abc import Callable

from jurybox.findings import comparisons, confidence, filing, health, jury, policy
from jurybox.findings.finding import Finding
from jurybox.results import Results

_SECTIONS: dict[str, list[Callable[[Results], Finding | None]]] = {
    "judges": [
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


def headline(results: Results) -> str:
    """Say in a line what was studied."""
    return filing.headline(results) if results.info.kind == "filing" else health.headline(results)


def findings_of(results: Results) -> list[Finding]:
    """Return the findings that apply to this study, most important first."""
    return [finding for section in _SECTIONS[results.info.kind] if (finding := section(results))]
