"""Findings on what pooling the judges does."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    decimal_with_interval,
    ends,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    rows_left_out,
    without_constant_columns,
)
from jurybox.findings.subject import has_jury, jury_condition
from jurybox.results.file import ResultsFile


def gain_column(row: Any) -> str:
    """Files of format 1 have no fair gain."""
    return "jury_gain" if row.fair_gain is None else "fair_gain"


def jury_gain(results: ResultsFile) -> Finding | None:
    rows = results.rows("from jury_accuracy where slice = 'all' and jury_gain is not null")
    row = next((row for row in rows if row.condition == jury_condition(results)), None)
    if not row or not has_jury(results):
        return None
    _, low, high = ends(row, gain_column(row))
    verb = "beats" if low > 0 else "trails" if high < 0 else "cannot be told from"
    sentences = [
        f"The full jury{names.using(results, row.condition)} {verb} the average judge: "
        f"{points_with_interval(row, gain_column(row))}. It is right {percent(row.jury_accuracy)} of the time, "
        f"the average judge {percent(row.individual_accuracy)} and the best judge, {row.best_judge}, "
        f"{percent(row.best_judge_accuracy)}."
    ]
    if row.n_tied and row.fair_gain is not None:
        sentences.append(
            f"The jury ties on {percent(row.n_tied / row.n_items)} of items and then gives no "
            "verdict, which costs it "
            f"{100 * (row.fair_accuracy - row.jury_accuracy):.1f} points. Tossing a coin on those would make it "
            f"{percent(row.fair_accuracy)} right, and the comparison with the average judge gives it that credit."
        )
    if "may be luck" in (row.note or ""):
        sentences.append("The best judge saw under half of the items, so its accuracy may be luck.")
    losses = [
        f"{names.slice_value(each.slice, each.slice_value)} ({100 * each.fair_gain:.1f} points)"
        for each in results.rows(
            "from jury_accuracy where condition = ? and slice <> 'all' and fair_gain_high < 0 "
            "order by fair_gain, slice, slice_value",
            row.condition,
        )
    ]
    if losses and high >= 0:
        sentences.append(
            f"Pooling hurts on {listing(losses, most=2)}: there the judges share an error."
        )
    if len({each.n_items for each in rows}) > 1:
        sentences.append("The prompts cover different items, so do not compare them by this table.")
    table = [
        {
            "Prompt": names.condition(results, each.condition),
            "The full jury": rate_with_interval(each, "jury_accuracy"),
            "With ties broken": percent(each.fair_accuracy) if any(r.n_tied for r in rows) else "",
            "The average judge": percent(each.individual_accuracy),
            "Points that the full jury adds": points_with_interval(
                each, gain_column(each), unit=""
            ),
        }
        for each in rows[:MAX_TABLE_ROWS]
    ]
    table = without_constant_columns(table, "With ties broken") if len(rows) > 1 else []
    return Finding(
        "jury",
        "The full jury against its judges",
        "jury_accuracy",
        sentences + rows_left_out(rows),
        table,
    )


def diagnosis(results: ResultsFile) -> Finding | None:
    row = results.first(
        "from jury_diagnostics where n_judges > 1 and condition = ?", jury_condition(results)
    )
    if not row:
        return None
    sentences, answers = [], {}
    if row.alpha is not None:
        claim = (
            f"judges{names.using(results, row.condition)} agree with each other at "
            f"{decimal_with_interval(row, 'alpha')}, where 0 is chance and 1 is perfect"
        )
        sentences.append(f"The {claim} (Krippendorff's alpha).")
        if not results.info.n_scored_items:
            answers = {"Do the judges agree?": f"The {claim}."}
    if row.effective_judges is not None and row.error_correlation <= 0:
        sentences.append(
            "Their mistakes are no more alike than chance, so each judge counts in full."
        )
    elif row.effective_judges is not None:
        sentences.append(
            f"They tend to be wrong on the same items, so {row.judges_per_item:.3g} judges are worth "
            f"{row.effective_judges:.1f} independent ones."
        )
    if row.independent_accuracy is not None and row.independent_accuracy > row.jury_accuracy + 0.01:
        sentences.append(
            f"If their mistakes were unrelated, the full jury would be right {percent(row.independent_accuracy)} "
            f"of the time, not {percent(row.jury_accuracy)}."
        )
    if row.unanimous_accuracy is not None:
        sentences.append(
            f"When all of them agree, as on {count(row.n_unanimous, 'item')}, they are right "
            f"{percent(row.unanimous_accuracy)} of the time."
        )
    return Finding(
        "diagnosis",
        "How alike the judges are",
        "jury_diagnostics",
        sentences or [row.note],
        answers=answers,
    )


def error_direction(results: ResultsFile) -> Finding | None:
    condition = jury_condition(results)
    rows = results.rows(
        "from error_direction where condition = ? and n_too_low is not null", condition
    )
    if not rows or not condition or len(rows) > MAX_TABLE_ROWS:
        return None
    lowest, *_, highest = (row.label for row in results.rows("from labels"))
    leaning = [
        f"{'above' if row.n_too_high > row.n_too_low else 'below'} a gold of {names.label(row.gold)}"
        for row in rows
        if row.gold not in (lowest, highest)
        and row.n_wrong_answers >= 20
        and max(row.n_too_high, row.n_too_low) >= 0.75 * row.n_wrong_answers
    ]
    whose = ("the judges" if has_jury(results) else "the judge") + names.using(results, condition)
    sentences = [
        f"These are the wrong answers of {whose}. At an end of the scale they can go only one way."
    ]
    if leaning:
        consequence = ", and a vote cannot cancel errors that lean one way" * has_jury(results)
        sentences.append(
            capitalised(f"three in four or more fall {listing(leaning)}{consequence}.")
        )
    table = [
        {
            "Gold": row.gold,
            "Wrong answers": f"{row.n_wrong_answers:,}",
            "Too low": percent(row.n_too_low / row.n_wrong_answers),
            "Too high": percent(row.n_too_high / row.n_wrong_answers),
            "Two wrong judges err the same way": percent(row.same_direction_rate),
        }
        for row in rows
    ]
    table = without_constant_columns(table, "Two wrong judges err the same way")
    return Finding(
        "direction", "Which way they err", "error_direction", sentences, table, is_detail=True
    )
