"""The results in plain sentences, read from the marts."""

from collections.abc import Callable
from typing import Any

from jurybox.findings import (
    automation,
    comparisons,
    confidence,
    doubts,
    effects,
    filing,
    gold,
    health,
    judges,
    jury,
    learned,
    orders,
    pairing,
    policy,
    raters,
    scores,
    systems,
    trend,
)
from jurybox.findings.finding import Finding
from jurybox.results.file import ResultsFile

_SECTIONS: dict[str, list[Callable[[ResultsFile], Finding | None]]] = {
    "judges": [
        doubts.doubts,
        scores.recommendation,
        policy.recommendation,
        learned.cascade,
        learned.meanings,
        learned.frontier,
        systems.pass_rates,
        systems.means,
        systems.differences,
        systems.raw_rankings,
        systems.by_slice,
        judges.leaders,
        judges.judges_alone,
        judges.scorecard,
        scores.agreement,
        scores.by_slice,
        raters.parity,
        raters.people,
        raters.by_consensus,
        orders.position_bias,
        orders.second_order,
        orders.length_bias,
        scores.which_condition,
        comparisons.which_condition,
        comparisons.each_judge,
        effects.simple_effects,
        effects.slice_effects,
        pairing.paired_table,
        pairing.paired_and_unpaired,
        automation.automation,
        confidence.confidence,
        confidence.thresholds,
        judges.weak_slices,
        judges.difficulty,
        jury.jury_gain,
        jury.diagnosis,
        jury.error_direction,
        pairing.items_needed,
        gold.suspect_gold,
        gold.signal,
        gold.signal_bands,
        trend.trend,
        health.data_health,
    ],
    "filing": [
        filing.unread_bodies,
        filing.accuracy,
        filing.what_matters,
        automation.automation,
        confidence.confidence,
        confidence.thresholds,
        filing.hard_cases,
        trend.trend,
        filing.archive_health,
    ],
}
# The summary opens with these, and any other questions follow in the order of their findings.
_FIRST_QUESTIONS = [policy.WHAT_TO_USE, comparisons.WHICH_PROMPT, policy.HOW_OFTEN]


def date(results: ResultsFile) -> str:
    """Return the day of the build. Files of format 1 have none."""
    built_at = results.info.built_at
    return f"{built_at.day} {built_at:%B %Y}" if built_at else ""


def headline(results: ResultsFile) -> str:
    """Say in a line what was studied."""
    return filing.headline(results) if results.info.kind == "filing" else health.headline(results)


def terms(results: ResultsFile) -> str:
    """Explain the few terms that every section uses."""
    if results.info.kind == "filing":
        right = "A proposal is right when it names the folder that the document really went to."
    elif results.study.range and not results.study.pass_at:
        right = "Gold is the score that people gave."
    elif results.info.has_labels:
        right = "Right means agreeing with gold, the labels that were given as correct."
    else:
        right = "Right means marked correct in the data."
    return (
        f"{right} A range in brackets very likely holds the true figure ({100 * results.info.confidence_level:g}% "
        "confidence). Points are percentage points."
    )


def findings_of(results: ResultsFile) -> list[Finding]:
    """Return the findings that apply to this study, most important first."""
    sections = _SECTIONS[results.info.kind]
    if results.info.n_failed == results.info.n_judgments and results.info.kind == "judges":
        sections = [doubts.doubts, health.data_health]
    return [finding for section in sections if (finding := section(results))]


def answers_of(findings: list[Finding]) -> list[dict[str, str]]:
    """Return the summary: each question that applies, its answer, and its finding's key."""
    answers = [
        {"question": question, "answer": answer, "key": finding.key}
        for finding in findings
        for question, answer in finding.answers.items()
    ]
    first = [
        question for each in findings if each.leads for question in each.answers
    ] + _FIRST_QUESTIONS
    order = dict(zip(first, range(-len(first), 0), strict=True))
    return sorted(answers, key=lambda each: order.get(each["question"], 0))


def doubts_of(findings: list[Finding]) -> list[str]:
    return [
        sentence
        for finding in findings
        if finding.key == "doubts"
        for sentence in finding.sentences
    ]


def opening(results: ResultsFile, findings: list[Finding]) -> list[str]:
    """Return the first screen as paragraphs of plain text."""
    return [
        f"{headline(results)} ({', '.join(filter(None, [results.name, date(results)]))})",
        *(f"Check this first. {doubt}" for doubt in doubts_of(findings)),
        "\n".join(f"{each['question']} {each['answer']}" for each in answers_of(findings)),
        terms(results),
    ]


def as_text(results: ResultsFile) -> str:
    return "\n\n".join(opening(results, findings_of(results)))


def summary(results: ResultsFile) -> dict[str, Any]:
    """Return the findings and the small marts, ready for JSON."""

    def rows(query: str) -> list[dict[str, Any]]:
        return [vars(row) for row in results.rows(query)]

    findings, built_at = findings_of(results), results.info.built_at
    return {
        "database": str(results.path),
        "run_info": vars(results.info) | {"built_at": built_at and f"{built_at.isoformat()}Z"},
        "recommendation": next(iter(rows("from policy_leaderboard where is_recommended")), None),
        "score_recommendation": next(
            iter(rows("from score_leaderboard where is_recommended")), None
        ),
        "accept_policy": next(iter(rows("from accept_policy")), None),
        "policy_leaderboard": rows("from policy_leaderboard"),
        "jury_accuracy": rows("from jury_accuracy where slice = 'all'"),
        "data_issues": rows("from data_issues"),
        "summary": answers_of(findings),
        "findings": [vars(finding) for finding in findings],
    }
