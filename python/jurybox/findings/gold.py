"""Findings on the gold itself: where judges dispute it, what changing it did, and how a signal follows it."""

from jurybox.findings.finding import (
    Finding,
    count,
    decimal,
    highest,
    percent,
    rate_with_interval,
    rows_left_out,
    whole_percent,
)
from jurybox.findings.names import plain
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    GoldSensitivity,
    JudgeScorecard,
    SignalByGold,
    SignalCrosstab,
    SignalSummary,
    SuspectGold,
)

# The items that the findings and the review page call suspect.
SUSPECTS = "where is_outvoted and suspicion > 0"
_MAX_SUSPECTS = 5


def suspect_gold(results: ResultsFile) -> Finding | None:
    if not (
        rows := results.read(
            SuspectGold, f"{SUSPECTS} order by suspicion_rank limit {_MAX_SUSPECTS}"
        )
    ):
        return None
    (total,) = results.column(f"select count(*) from suspect_gold {SUSPECTS}")
    sentences = [f"On {count(total, 'item')} the judges' vote goes against gold."]
    if total > len(rows):
        sentences[0] += (
            f" These are the {len(rows)} strongest cases; there are {total - len(rows):,} more."
        )
    if results.info.n_judges > 1:
        repeats = (
            ", and each judge votes once for each prompt" if results.info.n_conditions > 1 else ""
        )
        sentences.append(
            f"That vote is weighted, so a few accurate judges can outweigh many poor ones{repeats}."
        )
    best = results.find(JudgeScorecard, "order by accuracy desc")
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


def _bases(results: ResultsFile) -> dict[str, GoldSensitivity]:
    return {row.basis: row for row in results.read(GoldSensitivity, "where is_recommended")}


def _basis_table(rows: dict[str, GoldSensitivity | None]) -> list[dict[str, str]]:
    return [
        {"Gold": name, "Items": f"{row.n_items:,}", "Right": rate_with_interval(row, "accuracy")}
        | (
            {
                "Caught": rate_with_interval(row, "catch_rate"),
                "False alarms": rate_with_interval(row, "false_alarm_rate"),
            }
            if any(each and each.catch_rate is not None for each in rows.values())
            else {}
        )
        for name, row in rows.items()
        if row
    ]


def corrections(results: ResultsFile) -> Finding | None:
    bases = _bases(results)
    before, strict = bases.get("first labels"), bases.get("strict")
    if not (earlier := before or strict):
        return None
    now = bases["current"]
    answer = (
        f"Gold changed on {count(earlier.n_different, results.noun)}. The recommendation is right "
        f"{whole_percent(now.accuracy)} of the time with the changes"
        + (f", and {whole_percent(before.accuracy)} without." if before else ".")
    )
    sentences = ["These figures are for the recommendation's held-out verdicts."]
    if strict:
        answer += (
            f" Corrections can flatter it, so certificates and floors go by {whole_percent(strict.accuracy)} "
            "until a blind review confirms them."
        )
        sentences += [
            f"The gold of {count(strict.n_different, results.noun)} was corrected outside a blind review, or in "
            "one that is less than half done. Checking only where the judges disagree flatters them, because "
            "the errors that they share with gold are never found.",
            "So for certificates and floors, a verdict is right only if it matches both the old gold and the "
            "new. The command “jurybox review” makes a page for a blind review.",
        ]
    if results.first("from items where is_reviewed and label_weight <> 1"):
        sentences.append(
            f"A label that the blind review changed also stands for the like {results.noun}s that it did not see."
        )
    table = _basis_table(
        {"Before the changes": before, "After them": now, "Both old and new": strict}
    )
    answers = {"What did a second look at gold change?": answer}
    return Finding("corrections", "Changes to gold", "gold_sensitivity", sentences, table, answers)


def ties(results: ResultsFile) -> Finding | None:
    bases = _bases(results)
    if not (without := bases.get("without ties")):
        return None
    sentences = [
        f"The raters tie on {count(without.n_different, results.noun)}. With those the recommendation is right "
        f"{percent(bases['current'].accuracy)} of the time, and without them {percent(without.accuracy)}.",
        "Every other figure includes them, because the judges will meet such cases too.",
    ]
    table = _basis_table({"Ties drawn by lot": bases["current"], "Ties left out": without})
    return Finding("ties", "Where the raters tie", "gold_sensitivity", sentences, table)


def signal_name(results: ResultsFile) -> str:
    return f"“{plain(results.study.signal or 'signal')}”"


def signal(results: ResultsFile) -> Finding | None:
    if not (summary := results.find(SignalSummary, "where spearman_rho is not null")):
        return None
    rows = results.read(SignalByGold)
    sentences = [
        f"The number {signal_name(results)} follows gold at {decimal(summary.spearman_rho)}, "
        "where 0 is not at all and 1 "
        "is perfectly (Spearman's rank correlation). Where two rows' ranges overlap, it "
        "cannot tell those golds apart.",
        *rows_left_out(rows, which="the most common golds"),
    ]
    table = [
        {
            "Gold": row.gold,
            "Items": f"{row.n_items:,}",
            "Lowest": f"{row.signal_min:.3g}",
            "Mean": f"{row.signal_mean:.3g}",
            "Highest": f"{row.signal_max:.3g}",
        }
        for row in highest(rows, lambda row: row.n_items)
    ]
    return Finding(
        "signal", f"{signal_name(results)} against gold", "signal_by_gold", sentences, table
    )


def signal_bands(results: ResultsFile) -> Finding | None:
    if not (summary := results.find(SignalSummary, "where band_agreement is not null")):
        return None
    table: dict[str, dict[str, str]] = {}
    for row in results.read(SignalCrosstab):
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
