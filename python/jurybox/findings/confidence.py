"""Findings on whether a confident verdict is more often right."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.finding import (
    Finding,
    capitalised,
    decimal,
    decimal_with_interval,
    percent,
    rate_with_interval,
    size_in_points,
)
from jurybox.findings.subject import subject
from jurybox.results.file import ResultsFile

_MEANINGS = {
    "margin": "how far the verdict is ahead of the next label",
    "share": "the part of the votes that the verdict got",
    "support": "like its share, but lower when there are few or weak votes",
    "confidence": "what the judges say of their own answers",
    "probability": "how likely the learned weights make it",
}


def described(results: ResultsFile, mart: str) -> tuple[str, list[Any]]:
    """Return whose scores the findings describe, and their rows of a confidence mart."""
    if rows := results.rows(f"from policy_{mart}"):
        judges = names.members(results, rows[0].policy)
        return names.panel(results, rows[0].policy, judges) + names.using(
            results, rows[0].condition
        ), rows
    if not (followed := subject(results)):
        return "", []
    whose = names.judge(results, "jury") if results.info.n_judges > 1 else "the judge"
    rows = results.rows(f"from {mart} where condition = ?", followed.condition)
    return whose + names.using(results, followed.condition), rows


def informative_scores(results: ResultsFile) -> list[Any]:
    """Return the diagnostics of the scores that vary and rank differently, the best first."""
    distinct: dict[object, Any] = {}
    _, rows = described(results, "confidence_diagnostics")
    for row in sorted(rows, key=lambda row: row.score != "share"):
        if row.auroc is not None and row.auroc != 0.5:
            distinct.setdefault((round(row.auroc, 9), round(row.aurc, 9)), row)
    return sorted(distinct.values(), key=lambda row: -row.auroc)


def confidence(results: ResultsFile) -> Finding | None:
    if not (rows := informative_scores(results)):
        return None
    whose, best = described(results, "confidence_diagnostics")[0], rows[0]
    is_useful = best.auroc >= 0.55 and (best.auroc_low or 1) > 0.5
    claim = (
        f"{names.SCORES[best.score]} ({_MEANINGS[best.score]}) is the best guide to whether a verdict is right"
        if is_useful
        else "no measure of confidence clearly tells right verdicts from wrong ones"
    )
    sentences = [
        f"For {whose}, {claim}. The most confident quarter of verdicts is right "
        f"{percent(best.accuracy_at_25)} of the time.",
        "Separation is the chance that a right verdict scores above a wrong one, where 0.50 is a coin (AUROC). "
        "Miscalibration is how far the score is from the share that is really right.",
        *(
            capitalised(f"{names.SCORES[row.score]} is {_MEANINGS[row.score]}.")
            for row in rows[is_useful:]
        ),
        *_beside_the_rule(results),
        *_isolation(results),
    ]
    table = [
        {
            "Measure": capitalised(names.SCORES[row.score]),
            "Separation": decimal_with_interval(row, "auroc"),
            "Miscalibration": decimal(row.ece),
            "Right in the top quarter": percent(row.accuracy_at_25),
            "Right in the top half": percent(row.accuracy_at_50),
        }
        for row in rows
    ]
    return Finding(
        "confidence", "Does confidence mean accuracy?", "confidence_diagnostics", sentences, table
    )


def thresholds(results: ResultsFile) -> Finding | None:
    if not (scores := informative_scores(results)):
        return None
    best, decider = scores[0], "jury"
    if getattr(best, "policy", "full_jury") != "full_jury":
        judges = names.members(results, best.policy)
        decider = (
            judges[0] if len(judges) == 1 and best.policy not in names.LEARNED else best.policy
        )
    rows = results.rows(
        "from confidence_thresholds where condition = ? and decider = ? and score = ? and n_items > 0 "
        "qualify threshold = max(threshold) over (partition by n_items) order by threshold",
        best.condition,
        decider,
        best.score,
    )
    if not rows:
        return None
    name = names.SCORES[best.score]
    sentence = (
        f"This is what each cut-off on {name} would keep, for {described(results, 'confidence_diagnostics')[0]}. "
        "A cut-off picked from this table has not been checked on other items, so it promises nothing."
    )
    table = [
        {
            f"{capitalised(name)} is at least": f"{row.threshold:.0%}",
            f"Share of {results.noun}s": percent(row.coverage),
            "Right": rate_with_interval(row, "accuracy"),
        }
        for row in rows
    ]
    return Finding(
        "thresholds",
        "Accuracy above a cut-off",
        "confidence_thresholds",
        [sentence],
        table,
        is_detail=True,
    )


def _beside_the_rule(results: ResultsFile) -> list[str]:
    return [
        "The rule for accepting verdicts does better than these measures because it also goes by which "
        "label a verdict is."
    ] * bool(results.first("from accept_policy where is_certified and score = 'track_record'"))


def _isolation(results: ResultsFile) -> list[str]:
    row = results.first(
        "from confidence_isolation where is_score_at_fault order by abs(overall_change) "
        "desc, condition_a, condition_b, score"
    )
    if not row:
        return []
    is_along = row.top_change * row.overall_change > 0
    follows = f"moves only {size_in_points(row.top_change)}" if is_along else "does not follow"
    return [
        f"Between {names.prompt(results, row.condition_a)} and "
        f"{names.prompt(results, row.condition_b)}, the accuracy of "
        f"{names.judge(results, 'jury')} moves {size_in_points(row.overall_change)}, but that "
        "of its top verdicts by "
        f"{names.SCORES[row.score]} {follows}. So that measure "
        "misses what makes a verdict right."
    ]
