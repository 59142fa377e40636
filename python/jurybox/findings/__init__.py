"""The results in plain sentences, read from the marts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from jurybox.findings import (
    automation,
    battles,
    catching,
    catching_prompts,
    comparisons,
    confidence,
    doubts,
    effects,
    families,
    gold,
    health,
    judges,
    jury,
    learned,
    orders,
    pairing,
    policy,
    raters,
    repeats,
    scores,
    systems,
    trend,
)
from jurybox.findings.catching import by_accuracy
from jurybox.findings.finding import Finding
from jurybox.findings.subject import recommended
from jurybox.results.file import ResultsFile
from jurybox.results.marts import PolicyLeaderboard
from jurybox.results.upgrades import todays_marts


@dataclass(frozen=True)
class Outline:
    """What a kind of study says: what was studied, what counts as right, and its findings in order."""

    headline: Callable[[ResultsFile], str]
    what_is_right: Callable[[ResultsFile], str]
    sections: Sequence[Callable[[ResultsFile], Finding | None]]


JUDGES = Outline(
    health.headline,
    health.what_is_right,
    [
        doubts.doubts,
        battles.ratings,
        battles.at_equal_length,
        scores.recommendation,
        policy.recommendation,
        catching.catches,
        learned.cascade,
        learned.meanings,
        by_accuracy(learned.frontier),
        repeats.stability,
        repeats.least_stable,
        systems.pass_rates,
        systems.means,
        systems.differences,
        systems.raw_rankings,
        systems.by_slice,
        families.self_preference,
        judges.leaders,
        by_accuracy(judges.judges_alone),
        judges.scorecard,
        scores.agreement,
        scores.by_slice,
        raters.parity,
        raters.people,
        raters.by_consensus,
        gold.ties,
        orders.position_bias,
        orders.second_order,
        orders.length_bias,
        scores.which_condition,
        catching_prompts.which_condition,
        by_accuracy(comparisons.each_judge),
        by_accuracy(effects.simple_effects),
        by_accuracy(effects.slice_effects),
        by_accuracy(pairing.paired_table),
        by_accuracy(pairing.paired_and_unpaired),
        automation.automation,
        confidence.confidence,
        confidence.thresholds,
        judges.weak_slices,
        judges.difficulty,
        by_accuracy(jury.jury_gain),
        jury.diagnosis,
        jury.error_direction,
        by_accuracy(pairing.items_needed),
        gold.corrections,
        gold.suspect_gold,
        gold.signal,
        gold.signal_bands,
        trend.trend,
        health.data_health,
    ],
)
# The summary opens with these, and any other questions follow in the order of their findings.
_FIRST_QUESTIONS = [
    policy.WHAT_TO_USE,
    comparisons.WHICH_PROMPT,
    policy.HOW_OFTEN,
    catching.WHAT_IS_CAUGHT,
]


def date(results: ResultsFile) -> str:
    """Return the day of the build, if it is known."""
    built_at = results.info.built_at
    return f"{built_at.day} {built_at:%B %Y}" if built_at else ""


def terms(results: ResultsFile, outline: Outline) -> str:
    """Explain the few terms that every section uses."""
    right = outline.what_is_right(results)
    return (
        f"{right} A range in brackets very likely holds the true figure ({100 * results.info.confidence_level:g}% "
        "confidence). Points are percentage points."
    )


def findings_of(results: ResultsFile, outline: Outline) -> list[Finding]:
    """Return the findings that apply to this study, most important first."""
    sections = outline.sections
    if results.info.n_failed == results.info.n_judgments and results.words.has_judges:
        sections = [doubts.doubts, health.data_health]
    elif recommended(results).standing == "one-sided labels":
        sections = [doubts.doubts, policy.one_sided, health.data_health]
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


def opening(results: ResultsFile, outline: Outline, findings: list[Finding]) -> list[str]:
    """Return the first screen as paragraphs of plain text."""
    return [
        f"{outline.headline(results)} ({', '.join(filter(None, [results.name, date(results)]))})",
        *(f"Check this first. {doubt}" for doubt in doubts_of(findings)),
        "\n".join(f"{each['question']} {each['answer']}" for each in answers_of(findings)),
        terms(results, outline),
    ]


def as_text(results: ResultsFile, outline: Outline) -> str:
    return "\n\n".join(opening(results, outline, findings_of(results, outline)))


def _recommendation(results: ResultsFile) -> dict[str, Any]:
    """Return the row of `recommendation`, with the columns of its row in `policy_leaderboard`."""
    board = results.find(PolicyLeaderboard, "where is_recommended")
    blank = dict.fromkeys(todays_marts()["policy_leaderboard"]) | {"is_recommended": True}
    own = vars(recommended(results))
    return own | vars(board) if board else blank | own


def summary(results: ResultsFile, outline: Outline) -> dict[str, Any]:
    """Return the findings and the small marts, ready for JSON."""

    def rows(query: str) -> list[dict[str, Any]]:
        return [vars(row) for row in results.rows(query)]

    findings, built_at = findings_of(results, outline), results.info.built_at
    return {
        "database": str(results.path),
        "run_info": vars(results.info) | {"built_at": built_at and f"{built_at.isoformat()}Z"},
        "recommendation": _recommendation(results),
        "score_recommendation": next(
            iter(rows("from score_leaderboard where is_recommended")), None
        ),
        "accept_policy": next(iter(rows("from accept_policy")), None),
        "policy_leaderboard": rows("from policy_leaderboard"),
        "catch_rates": rows("from catch_rates"),
        "jury_accuracy": rows("from jury_accuracy where slice = 'all'"),
        "data_issues": rows("from data_issues"),
        "summary": answers_of(findings),
        "findings": [vars(finding) for finding in findings],
    }
