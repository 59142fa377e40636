"""Findings on the people who rated, and on whether a judge could stand in for one."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    decimal,
    decimal_with_interval,
    percent,
    rate_with_interval,
    rows_left_out,
)
from jurybox.findings.scores import agreement_by_slice
from jurybox.findings.subject import accuracy_by_slice, recommended_name, subject
from jurybox.results.file import ResultsFile
from jurybox.results.marts import HumanParity, RaterAgreement, RaterSummary

NEARNESS = "At least as near as the rater"


def parity_rows(results: ResultsFile) -> list[HumanParity]:
    """Return the recommendation's row, and then the others of its condition, the best first.

    Where it has none, as with a constant answer or an older file, the closest judge or jury leads.
    """
    if not (followed := subject(results)):
        return []
    return results.read(
        HumanParity,
        "where condition = ? and (decider <> 'jury' or ?) "
        "order by is_recommended desc, decider = ? and not bool_or(is_recommended) over () desc, "
        "advantage desc, agreement desc, decider",
        followed.condition,
        results.info.n_judges > 1,
        followed.decider,
    )


def entrant(results: ResultsFile, row: HumanParity) -> str:
    """Name a row of `human_parity` in a table or chart."""
    return (
        "The recommendation, held out" if row.is_recommended else names.judge(results, row.decider)
    )


def _parity_answer(results: ResultsFile, own: HumanParity) -> str:
    if own.is_replaceable is None:
        return "That cannot be tested, because no rater shares 30 items with another."
    if own.is_too_easy:
        return (
            f"That cannot be told from these ratings: always answering {names.label(own.constant_answer)} "
            "passes the same test."
        )
    whose = recommended_name(results) if own.is_recommended else names.judge(results, own.decider)
    beaten = f"{round(own.winning_rate * own.n_raters)} of the {count(own.n_raters, 'rater')}"
    if own.is_replaceable:
        return f"Yes: {whose} could stand in for {beaten}."
    verdict = "No" if own.is_behind else "Not shown"
    return f"{verdict}: {whose} matches the other raters well enough to stand in for {beaten}."


def parity(results: ResultsFile) -> Finding | None:
    if not (rows := parity_rows(results)):
        return None
    own = rows[0]
    answer = _parity_answer(results, own)
    if results.find(RaterSummary, "where is_mostly_noise"):
        answer = answer.replace("Yes:", "Yes, but that is a low bar:", 1)
        answer += " The people disagree with each other too much for any judge to score well."
    sentences = [
        "Each rater is left out in turn. That rater and the "
        f"judge{names.using(results, own.condition)} are then both "
        "compared with the remaining raters, so nobody is scored against their own vote.",
        "On each item one of the two is nearer to the others, or they are level. A judge "
        "could stand in for a rater if "
        f"it is shown to win nearly as often, within {100 * results.study.rater_margin:g} "
        "points. Standing in for half of the "
        "raters counts as being as good as a person, unless giving every item the same answer does so too.",
    ]
    if own.is_recommended:
        sentences.append(
            f"The recommendation is {recommended_name(results)}. The other rows are each judge's own answers."
        )
    has_labels = not results.study.range or results.study.pass_at
    if has_labels:
        sentences.append(
            f"A rater gives the same label as another {percent(own.human_agreement)} of the time."
        )
    table = [
        {"Judge": entrant(results, row)}
        | ({"Same label as a rater": rate_with_interval(row, "agreement")} if has_labels else {})
        | {
            NEARNESS: percent(row.advantage),
        }
        | _standing(row)
        for row in rows[:MAX_TABLE_ROWS]
    ]
    sentences += filter(None, [own.note, *rows_left_out(rows)])
    answers = {"Is it as good as a person?": answer}
    return Finding("parity", "Against a person", "human_parity", sentences, table, answers)


def _standing(row: HumanParity) -> dict[str, str]:
    beaten = f"{round((row.winning_rate or 0) * row.n_raters)} of {row.n_raters}"
    verdict = {True: "yes", False: "not shown", None: "not tested"}[row.is_replaceable]
    if row.is_too_easy:
        beaten, verdict = "", "cannot be told"
    return {"Raters it could stand in for": beaten, "As good as a person": verdict}


def people(results: ResultsFile) -> Finding | None:
    if not (summary := results.find(RaterSummary, "where n_items > 0")):
        return None
    if results.study.range:
        rule = "mean"
    elif results.info.is_ordered:
        rule = "median"
    else:
        rule = "most common label"
    sentences = [
        f"Gold is the {rule} of an item's ratings, from {count(summary.n_raters, 'rater')} in all."
    ]
    if summary.n_tied:
        # Earlier releases left those items out.
        has_lost_ties = results.info.format_version < 4
        sentences.append(
            f"On {count(summary.n_tied, 'item')} they tie, so "
            + ("there is no gold." if has_lost_ties else "one rater's label is drawn by lot.")
        )
    if summary.alpha is not None:
        sentences.append(
            f"They agree with each other at {decimal_with_interval(summary, 'alpha')}, where 0 is chance and 1 is "
            "perfect (Krippendorff's alpha)."
        )
    if summary.is_mostly_noise:
        sentences[-1] += (
            " That is so low that gold is largely noise, and no judge can score well against it."
        )
    rows = results.read(RaterAgreement, "where n_items > 0 order by n_items desc, rater")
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
        sentences + rows_left_out(rows, which="the raters with the most items"),
        table,
    )


def by_consensus(results: ResultsFile) -> Finding | None:
    if results.study.range:
        whose, mart, scores = agreement_by_slice(results)
        table = [
            {
                "The raters agreed": row.slice_value,
                "Items": f"{row.n_items:,}",
                "Correlation with gold": decimal(row.pearson),
                "Mean distance": decimal(row.mean_absolute_error),
            }
            for row in scores
            if row.slice == "raters agreed"
        ]
    else:
        whose, mart, verdicts = accuracy_by_slice(results)
        table = [
            {
                "The raters agreed": row.slice_value,
                "Items": f"{row.n_items:,}",
                "Right": rate_with_interval(row, "accuracy"),
            }
            for row in verdicts
            if row.slice == "raters agreed"
        ]
    if len(table) < 2:
        return None
    mostly = (
        "their scores lie within a quarter of the range"
        if results.study.range
        else "over half of them gave the gold"
    )
    sentences = [f"These figures are for {whose}. The raters agreed mostly where {mostly}."]
    return Finding("consensus", "By how far the people agreed", mart, sentences, table)
