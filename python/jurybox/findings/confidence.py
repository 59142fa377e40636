"""Findings on whether a confident verdict is more often right."""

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
from jurybox.results.file import M, ResultsFile
from jurybox.results.marts import (
    AcceptPolicy,
    ConfidenceDiagnostics,
    ConfidenceIsolation,
    ConfidenceThresholds,
    PolicyConfidenceDiagnostics,
)

_MEANINGS = {
    "margin": "how far the verdict is ahead of the next label",
    "share": "the part of the votes that the verdict got",
    "support": "like its share, but lower when there are few or weak votes",
    "confidence": "what the judges say of their own answers",
    "probability": "how likely the learned weights make it",
}


def described(results: ResultsFile, shape: type[M]) -> tuple[str, list[M]]:
    """Return whose certainty the findings describe, and their rows of `shape` or of its policy's twin."""
    if rows := results.query(shape, f"from policy_{shape.mart}"):
        (own, *_) = results.read(PolicyConfidenceDiagnostics)
        whose = names.panel(results, own.policy, names.members(results, own.policy))
        return names.with_prompt(results, whose, own.condition), rows
    if not (followed := subject(results)):
        return "", []
    whose = names.judge(results, "jury") if results.info.n_judges > 1 else "the judge"
    rows = results.read(shape, "where condition = ?", followed.condition)
    return names.with_prompt(results, whose, followed.condition), rows


def informative_certainties(results: ResultsFile) -> list[ConfidenceDiagnostics]:
    """Return the diagnostics of the certainties that vary and rank differently, the best first."""
    distinct: dict[object, ConfidenceDiagnostics] = {}
    _, rows = described(results, ConfidenceDiagnostics)
    for row in sorted(rows, key=lambda row: row.score != "share"):
        if row.auroc is not None and row.auroc != 0.5:
            distinct.setdefault((round(row.auroc, 9), round(row.aurc, 9)), row)
    return sorted(distinct.values(), key=lambda row: -row.auroc)


def confidence(results: ResultsFile) -> Finding | None:
    if not (rows := informative_certainties(results)):
        return None
    whose, best = described(results, ConfidenceDiagnostics)[0], rows[0]
    is_useful = best.auroc >= 0.55 and (best.auroc_low or 1) > 0.5
    claim = (
        f"{names.CERTAINTIES[best.score]} ({_MEANINGS[best.score]}) is the best guide to whether a "
        "verdict is right"
        if is_useful
        else "no measure of confidence clearly tells right verdicts from wrong ones"
    )
    first, *others = (
        names.worded(results, sentence)
        for sentence in (
            f"{claim}. The most confident quarter of verdicts is right "
            f"{percent(best.accuracy_at_25)} of the time.",
            "Separation is the chance that a right verdict scores above a wrong one, where 0.50 is a coin "
            "(AUROC). Miscalibration is how far the score is from the share that is really right.",
            *(
                capitalised(f"{names.CERTAINTIES[row.score]} is {_MEANINGS[row.score]}.")
                for row in rows[is_useful:]
            ),
            *_beside_the_rule(results),
        )
    )
    sentences = [f"For {whose}, {first}", *others, *_isolation(results)]
    table = [
        {
            "Measure": capitalised(names.CERTAINTIES[row.score]),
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
    if not (certainties := informative_certainties(results)):
        return None
    best, decider = certainties[0], "jury"
    own = results.find(PolicyConfidenceDiagnostics)
    if own and own.policy != "full_jury":
        judges = names.members(results, own.policy)
        decider = (
            judges[0]
            if len(judges) == 1 and own.policy not in (*names.LEARNED, "best_cut", names.REPEATED)
            else own.policy
        )
    rows = results.read(
        ConfidenceThresholds,
        "where condition = ? and decider = ? and score = ? and n_items > 0 "
        "qualify threshold = max(threshold) over (partition by n_items) order by threshold",
        best.condition,
        decider,
        best.score,
    )
    if not rows:
        return None
    name = names.CERTAINTIES[best.score]
    sentence = (
        f"This is what each cut-off on {name} would keep, for {described(results, ConfidenceDiagnostics)[0]}. "
        f"A cut-off picked from this table has not been checked on other {results.noun}s, so it promises nothing."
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
    if not results.find(AcceptPolicy, "where is_certified and score = 'track_record'"):
        return []
    return [
        "The rule for accepting verdicts also allows for some labels being more often right than others."
    ]


def _isolation(results: ResultsFile) -> list[str]:
    row = results.find(
        ConfidenceIsolation,
        "where is_score_at_fault order by abs(overall_change) "
        "desc, condition_a, condition_b, score",
    )
    if not row:
        return []
    is_along = row.top_change * row.overall_change > 0
    follows = f"moves only {size_in_points(row.top_change)}" if is_along else "does not follow"
    return [
        f"Between {names.prompt(results, row.condition_a)} and "
        f"{names.prompt(results, row.condition_b)}, the accuracy of "
        f"{names.judge(results, 'jury')} moves {size_in_points(row.overall_change)}, but that "
        f"of its top {results.words.verdict}s by "
        f"{names.CERTAINTIES[row.score]} {follows}. So that measure "
        f"misses what makes a {results.words.verdict} right."
    ]
