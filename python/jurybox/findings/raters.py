"""Findings on the people who rated, and on whether a judge could stand in for one."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    decimal,
    decimal_with_interval,
    listing,
    percent,
    rate_with_interval,
    rows_left_out,
)
from jurybox.findings.subject import accuracy_rows, subject
from jurybox.results.file import ResultsFile

# Below this alpha, gold is mostly the raters' noise.
_POOR_AGREEMENT = 0.4


def parity_rows(results: ResultsFile) -> list[Any]:
    """Return the rows of the condition that the findings follow, the best first."""
    if not (followed := subject(results)):
        return []
    return results.rows(
        "from human_parity where condition = ? and (decider <> 'jury' or ?) order by "
        "advantage desc, agreement desc, decider",
        followed.condition,
        results.info.n_judges > 1,
    )


def parity(results: ResultsFile) -> Finding | None:
    followed, rows = subject(results), parity_rows(results)
    if not followed or not (
        own := next((row for row in rows if row.decider == followed.decider), None)
    ):
        return None
    (people,) = results.rows("from rater_summary")
    whose = names.judge(results, followed.decider)
    others = [
        names.judge(results, row.decider) for row in rows if row.is_replaceable and row is not own
    ]
    if own.is_replaceable is None:
        answer = "That cannot be tested, because no rater shares 30 items with another."
    else:
        beaten = f"{round(own.winning_rate * own.n_raters)} of the {count(own.n_raters, 'rater')}"
        if own.is_replaceable:
            answer = f"Yes: {whose} could stand in for {beaten}."
        else:
            verdict = "No" if own.advantage < 0.5 else "Not shown"
            answer = (
                f"{verdict}: {whose} matches the other raters well enough to stand in for {beaten}."
            )
            answer += f" By the same test, {listing(others, 3)} could replace one." * bool(others)
    if people.alpha is not None and people.alpha < _POOR_AGREEMENT:
        answer += " The people disagree with each other too much for any judge to score well" + (
            ", so that bar is low." if own.is_replaceable else "."
        )
    sentences = [
        "Each rater is left out in turn, and that rater and the "
        f"judge{names.using(results, followed.condition)} are both "
        "held against the remaining raters, so nobody is scored against their own vote.",
        "On each item one of the two is nearer to the others, or they are level. A judge "
        "could stand in for a rater if "
        f"it is shown to win nearly as often, within {100 * results.study.rater_margin:g} "
        "points. Standing in for half of the "
        "raters counts as being as good as a person.",
    ]
    has_labels = not results.study.range or results.study.pass_at
    if has_labels:
        sentences.append(
            f"A rater gives the same label as another {percent(own.human_agreement)} of the time."
        )
    table = [
        {"Judge": names.judge(results, row.decider)}
        | ({"Same label as a rater": rate_with_interval(row, "agreement")} if has_labels else {})
        | {
            "At least as near as the rater": percent(row.advantage),
            "Raters it could stand in for": f"{round((row.winning_rate or 0) * row.n_raters)} of {row.n_raters}",
            "As good as a person": {True: "yes", False: "not shown", None: "not tested"}[
                row.is_replaceable
            ],
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    sentences += filter(None, [own.note, *rows_left_out(rows)])
    answers = {"Is it as good as a person?": answer}
    return Finding("parity", "Against a person", "human_parity", sentences, table, answers)


def people(results: ResultsFile) -> Finding | None:
    if not (summary := results.first("from rater_summary where n_items > 0")):
        return None
    rule = (
        "mean"
        if results.study.range
        else "median"
        if results.info.is_ordered
        else "most common label"
    )
    sentences = [
        f"Gold is the {rule} of an item's ratings, from {count(summary.n_raters, 'rater')} in all."
    ]
    if summary.n_tied:
        sentences.append(
            f"On {count(summary.n_tied, 'item')} they tie, so there is no gold; those still "
            "count in the test above."
        )
    if summary.alpha is not None:
        sentences.append(
            f"They agree with each other at {decimal_with_interval(summary, 'alpha')}, where 0 is chance and 1 is "
            "perfect (Krippendorff's alpha)."
            + " That is so low that gold is largely noise, and no judge can score well against it."
            * (summary.alpha < _POOR_AGREEMENT)
        )
    rows = results.rows("from rater_agreement where n_items > 0 order by n_items desc, rater")
    table = [
        {
            "Rater": row.rater,
            "Items": f"{row.n_items:,}",
            "Same answer as another rater": rate_with_interval(row, "agreement"),
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "raters",
        "How far the people agree",
        "rater_agreement",
        sentences + rows_left_out(rows),
        table,
    )


def by_consensus(results: ResultsFile) -> Finding | None:
    if not (followed := subject(results)):
        return None
    where = "condition = ? and slice = 'raters agreed'"
    if results.study.range:
        rows = results.rows(
            f"from score_agreement where {where} and decider = ?",
            followed.condition,
            followed.decider,
        )
        figures = [
            {
                "Correlation with gold": decimal(row.pearson),
                "Mean distance": decimal(row.mean_absolute_error),
            }
            for row in rows
        ]
    else:
        rows = accuracy_rows(results, followed.decider, where, followed.condition)
        figures = [{"Right": rate_with_interval(row, "accuracy")} for row in rows]
    if len(rows) < 2:
        return None
    table = [
        {"The raters agreed": row.slice_value, "Items": f"{row.n_items:,}"} | each
        for row, each in zip(rows, figures, strict=True)
    ]
    mostly = (
        "their scores lie within a quarter of the range"
        if results.study.range
        else "over half of them gave the gold"
    )
    sentences = [
        f"These figures are for {followed.whose}. The raters agreed mostly where {mostly}."
    ]
    mart = "score_agreement" if results.study.range else "judge_accuracy"
    return Finding("consensus", "By how far the people agreed", mart, sentences, table)
