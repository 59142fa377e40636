"""Findings on numeric scores: what to use, which prompt, and who is lenient or harsh."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.comparisons import WHICH_PROMPT, off_zero_note, standing_among
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    decimal,
    decimal_with_interval,
    listing,
    percent,
    rows_left_out,
    without_constant_columns,
)
from jurybox.findings.policy import WHAT_TO_USE
from jurybox.findings.subject import subject
from jurybox.results.file import ResultsFile

_MAX_JUDGES = 30


def policy_name(results: ResultsFile, row: Any) -> str:
    judges = names.members(results, row.policy, "score_policy_members")
    if len(judges) == 1:
        return names.panel(results, row.policy, judges)
    return "the full jury's mean" if row.policy == "full_jury" else f"the mean of {listing(judges)}"


def distinct_policies(results: ResultsFile) -> list[Any]:
    rows = results.rows("from score_leaderboard")
    kept: dict[object, Any] = {}
    for row in sorted(rows, key=lambda row: (not row.is_recommended, row.policy != "full_jury")):
        kept.setdefault(
            (row.condition, *names.members(results, row.policy, "score_policy_members")), row
        )
    return [row for row in rows if row in kept.values()]


def recommendation(results: ResultsFile) -> Finding | None:
    rows = distinct_policies(results)
    if not (chosen := next((row for row in rows if row.is_recommended), None)):
        return None
    name = policy_name(results, chosen)
    standing = (
        "The choice is settled." if chosen.is_settled else "More labels could change the choice."
    )
    strength = (
        "closely"
        if chosen.pearson >= 0.7
        else "moderately"
        if chosen.pearson >= 0.4
        else "only loosely"
    )
    answers = {
        WHAT_TO_USE: f"Use {name}. {standing * (len(rows) > 1)}".strip()
        if chosen.pearson_low > 0
        else f"No judge is yet shown to follow gold. The best so far is {name}.",
        "How well does it follow gold?": f"{capitalised(strength)}: the correlation is "
        f"{decimal_with_interval(chosen, 'pearson')}, "
        "where 0 is not at all and 1 is perfectly. Once calibrated, its scores are "
        f"{chosen.mean_absolute_error:.2g} from gold on average.",
    }
    sentences = [
        f"The best option for its price is {name}{names.using(results, chosen.condition)}.",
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
            "Option": policy_name(results, row) + " (recommended)" * row.is_recommended,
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


def overall_rows(results: ResultsFile) -> list[Any]:
    """Return each decider's row under the condition that the findings follow."""
    if not (followed := subject(results)):
        return []
    return results.rows(
        "from score_agreement where slice = 'all' and condition = ? and n_items > 0 and (decider <> 'jury' or ?) "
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
        f"These are the scores as given{names.using(results, rows[0].condition)}, with no "
        "calibration. Correlation says how well "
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
    if flattered := [
        row.decider for row in rows if 20 * row.n_failed >= row.n_items + row.n_failed
    ]:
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
            "Unreadable": percent(row.n_failed / (row.n_items + row.n_failed)),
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


def by_slice(results: ResultsFile) -> Finding | None:
    if not results.study.range or not (followed := subject(results)):
        return None
    rows = results.rows(
        "from score_agreement where condition = ? and decider = ? and slice not in ('all', "
        "'raters agreed') and n_items > 0",
        followed.condition,
        followed.decider,
    )
    if not rows:
        return None
    sentences = [
        "These figures are for "
        f"{scorer_name(results, followed.decider)}{names.using(results, followed.condition)}. The overall "
        "correlation also counts the differences between kinds, so it can lie above or below all of these.",
        *rows_left_out(rows, _MAX_JUDGES),
    ]
    table = [
        {
            "Kind of item": names.slice_value(row.slice, row.slice_value),
            "Items": f"{row.n_items:,}",
            "Correlation": decimal_with_interval(row, "pearson"),
            "Above gold by": decimal_with_interval(row, "mean_error"),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    return Finding("score_slices", "By kind of item", "score_agreement", sentences, table)


def which_condition(results: ResultsFile) -> Finding | None:
    if not results.study.range or not (followed := subject(results)):
        return None
    # The chosen condition becomes side b.
    rows = results.rows(
        """
        select
            if(sign > 0, condition_a, condition_b) as condition_a,
            if(sign > 0, pearson_a, pearson_b) as pearson,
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
            "Its correlation": decimal(row.pearson),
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
