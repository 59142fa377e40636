"""Findings on numeric scores: what to use, which prompt, and who is lenient or harsh."""

from jurybox.findings import names
from jurybox.findings.comparisons import WHICH_PROMPT, off_zero_note, standing_among
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    decimal,
    decimal_with_interval,
    highest,
    listing,
    percent,
    rows_left_out,
    without_constant_columns,
)
from jurybox.findings.policy import WHAT_TO_USE
from jurybox.findings.subject import (
    recommended,
    recommended_in_full,
    recommended_name,
    scores_decide,
    subject,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    RecommendedAgreement,
    ScoreAgreement,
    ScoreComparisons,
    ScoreLeaderboard,
)

_MAX_JUDGES = 30


def policy_name(results: ResultsFile, row: ScoreLeaderboard) -> str:
    if row.policy == names.REPEATED:
        return names.repeated(results, "score_policy_members")
    judges = names.members(results, row.policy, "score_policy_members")
    if len(judges) == 1:
        return names.panel(results, row.policy, judges)
    return "the full jury's mean" if row.policy == "full_jury" else f"the mean of {listing(judges)}"


def distinct_policies(results: ResultsFile) -> list[ScoreLeaderboard]:
    rows = results.read(ScoreLeaderboard)
    kept: dict[object, ScoreLeaderboard] = {}
    for row in sorted(rows, key=lambda row: (not row.is_recommended, row.policy != "full_jury")):
        judges = names.members(results, row.policy, "score_policy_members")
        kept.setdefault((row.condition, row.policy == names.REPEATED, *judges), row)
    return [row for row in rows if row in kept.values()]


def _answers(results: ResultsFile, chosen: ScoreLeaderboard, *, has_rivals: bool) -> dict[str, str]:
    name, standing = recommended_name(results), recommended(results).standing
    if standing == "not shown to help":
        advice = f"No judge is yet shown to follow gold. The best so far is {name}."
    elif standing == "too weak":
        advice = (
            f"Nothing here is fit for use yet. The best option is {name}, but its scores follow gold "
            "too loosely."
        )
    elif not has_rivals:
        advice = f"Use {name}."
    elif chosen.is_settled:
        advice = f"Use {name}. The choice is settled."
    else:
        advice = f"Use {name}. More labels could change the choice."
    if standing != "usable" or chosen.pearson < 0.4:
        strength = "Only loosely"
    else:
        strength = "Closely" if chosen.pearson >= 0.7 else "Moderately"
    return {
        WHAT_TO_USE: advice,
        "How well does it follow gold?": f"{strength}: the correlation is "
        f"{decimal_with_interval(chosen, 'pearson')}, where 0 is not at all and 1 is perfectly. "
        f"Once calibrated, its scores are {chosen.mean_absolute_error:.2g} from gold on average.",
    }


def recommendation(results: ResultsFile) -> Finding | None:
    rows = distinct_policies(results) if scores_decide(results) else []
    if not (chosen := next((row for row in rows if row.is_recommended), None)):
        return None
    answers = _answers(results, chosen, has_rivals=len(rows) > 1)
    sentences = [
        f"The best option for its price is {recommended_in_full(results)}.",
        f"Its correlation with gold is {decimal_with_interval(chosen, 'pearson')} on "
        f"{count(chosen.n_items, 'item')}, each held "
        "out: scored by a choice of judges and prompt that was made on other items. Later "
        "tables score the same items that "
        "were used to pick it, and can differ a little.",
        "A judge that is steadily harsh, or keeps to a narrow band, is not marked down, "
        "because calibration removes that. "
        f"To calibrate, multiply the score by {chosen.slope:.3g} and "
        f"{'add' if chosen.intercept >= 0 else 'subtract'} {abs(chosen.intercept):.3g}.",
    ]
    if rivals := [policy_name(results, row) for row in rows if row.is_contender]:
        sentences.append(
            f"The choice is not settled, since {listing(rivals, joint='or')} could yet prove the better one."
        )
    table = [
        {
            "Option": policy_name(results, row) + (" (recommended)" if row.is_recommended else ""),
            "Prompt": names.condition(results, row.condition),
            "Correlation, held out": decimal_with_interval(row, "pearson"),
            "Against the recommended": ""
            if row.is_recommended
            else decimal_with_interval(row, "gap_to_recommended"),
            "Calls an item": f"{row.calls_per_item:.3g}",
            "Cost of an item": "" if row.cost_per_item is None else f"{row.cost_per_item:.3g}",
        }
        for row in rows
    ]
    table = without_constant_columns(table, "Prompt", "Cost of an item") if len(rows) > 1 else []
    return Finding(
        "score_recommendation",
        "Which judge or jury, by its scores",
        "score_leaderboard",
        sentences,
        table,
        answers,
    )


def overall_rows(results: ResultsFile) -> list[ScoreAgreement]:
    """Return each decider's row under the condition that the findings follow."""
    if not (followed := subject(results)):
        return []
    return results.read(
        ScoreAgreement,
        "where slice = 'all' and condition = ? and n_items > 0 and (decider <> 'jury' or ?) "
        "order by pearson desc, decider",
        followed.condition,
        results.info.n_judges > 1,
    )


def scorer_name(results: ResultsFile, decider: str) -> str:
    return "the full jury's mean" if decider == "jury" else names.judge(results, decider)


def agreement(results: ResultsFile) -> Finding | None:
    if not (rows := overall_rows(results)):
        return None
    judges = [row for row in rows if row.decider != "jury" and row.mean_error_low is not None]
    leanings = {
        "Lenient, scoring above gold on average": [row for row in judges if row.mean_error_low > 0],
        "Harsh, scoring below gold on average": [row for row in judges if row.mean_error_high < 0],
    }
    sentences = [
        f"These are the judges' own scores{names.using(results, rows[0].condition)}, before any "
        "correction. Correlation says how well "
        "they follow gold along a straight line (Pearson), and rank correlation how well "
        "they put items in its order (Spearman).",
        *(
            f"{words}: "
            f"{listing([f'{names.judge(results, row.decider)} by {abs(row.mean_error):.2f}' for row in found])}."
            for words, found in leanings.items()
            if found
        ),
        *rows_left_out(rows, _MAX_JUDGES),
    ]
    if flattered := [row.decider for row in rows if row.failure_rate >= 0.05]:
        sentences.append(
            f"These figures skip scores that could not be read, which may flatter {listing(flattered)}."
        )
    table = [
        {
            "Judge": scorer_name(results, row.decider),
            "Correlation": decimal_with_interval(row, "pearson"),
            "Rank correlation": decimal(row.spearman),
            "Above gold by": decimal_with_interval(row, "mean_error"),
            "Mean distance": decimal(row.mean_absolute_error),
            "Unreadable": percent(row.failure_rate),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    table = (
        table
        if any(row.n_failed for row in rows)
        else without_constant_columns(table, "Unreadable")
    )
    return Finding(
        "scores",
        "How each judge's scores follow gold",
        "score_agreement",
        sentences,
        table,
        is_detail=not results.study.range,
    )


def agreement_by_slice(results: ResultsFile) -> tuple[str, str, list[RecommendedAgreement]]:
    """Return whose scores are broken down, their mart and its rows. Older files have only the closest scorer's."""
    if rows := results.read(RecommendedAgreement):
        return f"{recommended_in_full(results)}, once calibrated", "recommended_agreement", rows
    if not (followed := subject(results)):
        return "", "", []
    whose = scorer_name(results, followed.decider) + names.using(results, followed.condition)
    query = "from score_agreement where condition = ? and decider = ? and n_items > 0"
    return (
        whose,
        "score_agreement",
        results.query(RecommendedAgreement, query, followed.condition, followed.decider),
    )


def by_slice(results: ResultsFile) -> Finding | None:
    if not results.study.range:
        return None
    whose, mart, found = agreement_by_slice(results)
    if not (rows := [row for row in found if row.slice not in ("all", "raters agreed")]):
        return None
    sentences = [
        f"These figures are for {whose}. The overall "
        "correlation also counts the differences between kinds, so it can lie above or below all of these.",
        *rows_left_out(rows, _MAX_JUDGES, "those with the lowest correlation"),
    ]
    table = [
        {
            "Kind of item": names.slice_value(row.slice, row.slice_value),
            "Items": f"{row.n_items:,}",
            "Correlation": decimal_with_interval(row, "pearson"),
            "Above gold by": decimal_with_interval(row, "mean_error"),
        }
        for row in highest(
            rows, lambda row: -2 if row.pearson is None else -row.pearson, _MAX_JUDGES
        )
    ]
    return Finding("score_slices", "By kind of item", mart, sentences, table)


def which_condition(results: ResultsFile) -> Finding | None:
    if not scores_decide(results) or not (followed := subject(results)):
        return None
    # The chosen condition becomes side b.
    rows = results.query(
        ScoreComparisons,
        """
        select
            if(sign > 0, condition_a, condition_b) as condition_a,
            if(sign > 0, pearson_a, pearson_b) as pearson_a,
            sign * difference as difference,
            least(sign * difference_low, sign * difference_high) as difference_low,
            greatest(sign * difference_low, sign * difference_high) as difference_high,
            case
                when conclusion not in ('better', 'worse') then conclusion
                when sign * difference > 0 then 'better' else 'worse'
            end as conclusion
        from (select *, if(condition_b = $2, 1, -1) as sign from score_comparisons)
        where decider_a = $1 and decider_b = $1 and $2 in (condition_a, condition_b) and difference is not null
        order by 3
        """,
        followed.decider,
        followed.condition,
    )
    if not rows:
        return None
    chosen = names.prompt(results, followed.condition)
    sentences = [
        f"For {scorer_name(results, followed.decider)}, this is how much higher the "
        f"correlation with gold is using {chosen} "
        "than using each other prompt, on the same items.",
        *off_zero_note(rows, "difference"),
        *rows_left_out(rows),
    ]
    table = [
        {
            "Other prompt": names.condition(results, row.condition_a),
            "Its correlation": decimal(row.pearson_a),
            "The chosen one's lead": decimal_with_interval(row, "difference"),
            "The chosen one is": names.CONCLUSIONS[row.conclusion],
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    standing = standing_among(results, rows, lambda lead: f"{lead:.2f} in correlation")
    answers = {WHICH_PROMPT: f"{capitalised(chosen)}. {standing}"}
    return Finding(
        "score_conditions",
        "Which prompt, by its scores",
        "score_comparisons",
        sentences,
        table,
        answers,
    )
