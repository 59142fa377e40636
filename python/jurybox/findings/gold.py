"""Findings on the gold itself: where judges dispute it, and how a signal follows it."""

from jurybox.findings.finding import MAX_TABLE_ROWS, Finding, count, decimal, percent, rows_left_out
from jurybox.findings.names import plain
from jurybox.results.file import ResultsFile

# The items that the findings and the review page call suspect.
SUSPECTS = "from suspect_gold where is_outvoted and suspicion > 0"
_MAX_SUSPECTS = 5


def suspect_gold(results: ResultsFile) -> Finding | None:
    if not (rows := results.rows(f"{SUSPECTS} order by suspicion_rank limit {_MAX_SUSPECTS}")):
        return None
    (total,) = results.rows(f"select count(*) as n {SUSPECTS}")
    more = (
        f" These are the {len(rows)} strongest cases; there are {total.n - len(rows):,} more."
        * (total.n > len(rows))
    )
    sentences = [f"On {count(total.n, 'item')} the judges' vote goes against gold.{more}"]
    if results.info.n_judges > 1:
        sentences.append(
            "That vote is weighted, so a few accurate judges can outweigh many poor ones"
            + ", and each judge votes once for each prompt." * (results.info.n_conditions > 1)
            + "." * (results.info.n_conditions == 1)
        )
    best = results.first("select max(accuracy) as accuracy from judge_scorecard")
    if results.info.n_judges == 1:
        sentences.append(
            "There is just one judge, so these are only its disagreements with gold, and "
            "most may be its own mistakes."
        )
    elif best and best.accuracy < 0.7:
        sentences.append(
            f"No judge is right more than {percent(best.accuracy)} of the time, "
            "so expect many of these to be the judges' mistakes."
        )
    sentences.append(
        "Gold is never changed for you. The command “jurybox review” makes a page for settling these."
    )
    table = [
        {
            "Item": row.item_id,
            "Gold": row.gold,
            "Votes for gold": f"{row.n_votes_for_gold} of {row.n_votes}",
            "Suggested": row.suggested_label,
            "Votes for it": f"{row.n_votes_for_suggested} of {row.n_votes}",
        }
        for row in rows
    ]
    return Finding("suspects", "Suspect gold", "suspect_gold", sentences, table)


def signal_name(results: ResultsFile) -> str:
    return f"“{plain(results.study.signal or 'signal')}”"


def signal(results: ResultsFile) -> Finding | None:
    if not (summary := results.first("from signal_summary where spearman_rho is not null")):
        return None
    rows = results.rows("from signal_by_gold")
    sentences = [
        f"The number {signal_name(results)} follows gold at {decimal(summary.spearman_rho)}, "
        "where 0 is not at all and 1 "
        "is perfectly (Spearman's rank correlation). Where two rows' ranges overlap, it "
        "cannot tell those golds apart.",
        *rows_left_out(rows),
    ]
    table = [
        {
            "Gold": row.gold,
            "Items": f"{row.n_items:,}",
            "Lowest": f"{row.signal_min:.3g}",
            "Mean": f"{row.signal_mean:.3g}",
            "Highest": f"{row.signal_max:.3g}",
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "signal", f"{signal_name(results)} against gold", "signal_by_gold", sentences, table
    )


def signal_bands(results: ResultsFile) -> Finding | None:
    if not (summary := results.first("from signal_summary where band_agreement is not null")):
        return None
    table: dict[str, dict[str, str]] = {}
    for row in results.rows("from signal_crosstab"):
        cells = table.setdefault(row.gold_band, {"Difficulty by gold": row.gold_band})
        cells[f"Called {row.signal_band}"] = f"{row.n_items:,}"
    sentence = (
        f"Sorting items into difficulty bands by {signal_name(results)} alone matches their "
        "difficulty by gold for "
        f"{percent(summary.band_agreement)} of them."
    )
    title = f"Difficulty by {signal_name(results)}"
    return Finding(
        "signal_bands", title, "signal_crosstab", [sentence], list(table.values()), is_detail=True
    )
