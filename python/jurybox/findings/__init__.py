"""The results in plain sentences, read from the marts."""

from jurybox.findings import comparisons, confidence, health, jury, policy
from jurybox.findings.finding import Finding
from jurybox.results import Results

_SECTIONS = (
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
)


def findings_of(results: Results) -> list[Finding]:
    """Return the findings that apply to this study, most important first."""
    return [finding for section in _SECTIONS if (finding := section(results))]
