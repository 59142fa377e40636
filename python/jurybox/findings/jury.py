"""Findings on what pooling the judges does."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    decimal_with_interval,
    highest,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    rows_left_out,
    size_in_points,
    without_constant_columns,
)
from jurybox.findings.subject import has_jury, jury_condition
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    ErrorDirection,
    JuryAccuracy,
    JuryDiagnostics,
    Labels,
    PolicyLeaderboard,
)

_MAX_PROMPTS = 4


def jury_gain(results: ResultsFile) -> Finding | None:
    rows = results.read(JuryAccuracy, "where slice = 'all' and jury_gain is not null")
    row = next((row for row in rows if row.condition == jury_condition(results)), None)
    if not row or not has_jury(results):
        return None
    low, high = row.fair_gain_low, row.fair_gain_high
    verb = "beats" if low > 0 else "trails" if high < 0 else "cannot be told from"
    sentences = [
        f"The full jury{names.using(results, row.condition)} {verb} the average judge: "
        f"{points_with_interval(row, 'fair_gain')}. It is right {percent(row.jury_accuracy)} of the time, "
        f"the average judge {percent(row.individual_accuracy)} and the best judge, {row.best_judge}, "
        f"{percent(row.best_judge_accuracy)}."
    ]
    if row.n_tied and row.fair_accuracy is not None:
        sentences.append(
            f"The jury ties on {percent(row.tie_rate or row.n_tied / row.n_items)} of items and then gives no "
            "verdict, which costs it "
            f"{100 * (row.fair_accuracy - row.jury_accuracy):.1f} points. Tossing a coin on those would make it "
            f"{percent(row.fair_accuracy)} right, and the comparison with the average judge gives it that credit."
        )
    if "may be luck" in (row.note or ""):
        sentences.append("The best judge saw under half of the items, so its accuracy may be luck.")
    sentences += _losses(results, row.condition)
    if len({each.n_items for each in rows}) > 1:
        sentences.append("The prompts cover different items, so do not compare them by this table.")
    table = [
        {
            "Prompt": names.condition(results, each.condition),
            "The full jury": rate_with_interval(each, "jury_accuracy"),
            "With ties broken": percent(each.fair_accuracy) if any(r.n_tied for r in rows) else "",
            "The average judge": percent(each.individual_accuracy),
            "Points that the full jury adds": points_with_interval(each, "fair_gain", unit=""),
        }
        for each in highest(rows, lambda each: each.jury_accuracy + (each is row))
    ]
    table = without_constant_columns(table, "With ties broken") if len(rows) > 1 else []
    return Finding(
        "jury",
        "The full jury against its judges",
        "jury_accuracy",
        sentences + rows_left_out(rows, which="the chosen prompt and the most accurate others"),
        table,
    )


def _losses(results: ResultsFile, chosen: str) -> list[str]:
    """Say where the whole range of the jury's gain is below zero, for the chosen prompt first."""
    kinds: dict[str, list[str]] = {}
    for row in results.read(
        JuryAccuracy,
        "where slice <> 'all' and fair_gain_high < 0 and fair_accuracy < individual_accuracy "
        "order by condition <> ?, fair_gain, condition, slice, slice_value",
        chosen,
    ):
        kinds.setdefault(row.condition, []).append(
            f"{names.slice_value(row.slice, row.slice_value)} (by {size_in_points(row.fair_gain)})"
        )
    sentences = [
        f"The full jury{names.using(results, condition)} loses to the average judge on {listing(each, 3)}."
        for condition, each in kinds.items()
    ][:_MAX_PROMPTS]
    if sentences:
        sentences[-1] += (
            " Where most of the judges are wrong, a vote overrules those that are right."
        )
    if jury := results.find(
        PolicyLeaderboard, "where policy = 'full_jury' and gap_to_best_judge_high < 0"
    ):
        sentences.append(
            "On items that had no part in choosing either, the full jury loses to the best single judge: "
            f"{points_with_interval(jury, 'gap_to_best_judge')}."
        )
    return sentences


def diagnosis(results: ResultsFile) -> Finding | None:
    row = results.find(
        JuryDiagnostics, "where n_judges > 1 and condition = ?", jury_condition(results)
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
    rows = results.read(ErrorDirection, "where condition = ? and n_too_low is not null", condition)
    if not rows or not condition or len(rows) > MAX_TABLE_ROWS:
        return None
    lowest, *_, top = (row.label for row in results.read(Labels))
    leaning = [
        f"{'above' if row.too_low_rate < 0.5 else 'below'} a gold of {names.label(row.gold)}"
        for row in rows
        if row.gold not in (lowest, top)
        and row.n_wrong_answers >= 20
        and abs(row.too_low_rate - 0.5) >= 0.25
    ]
    whose = ("the judges" if has_jury(results) else "the judge") + names.using(results, condition)
    sentences = [
        f"These are the wrong answers of {whose}. At an end of the scale they can go only one way."
    ]
    if leaning:
        consequence = (
            ", and a vote cannot cancel errors that lean one way" if has_jury(results) else ""
        )
        sentences.append(
            capitalised(f"three in four or more fall {listing(leaning)}{consequence}.")
        )
    table = [
        {
            "Gold": row.gold,
            "Wrong answers": f"{row.n_wrong_answers:,}",
            "Too low": percent(row.too_low_rate),
            "Too high": percent(1 - row.too_low_rate),
            "Two wrong judges err the same way": percent(row.same_direction_rate),
        }
        for row in rows
    ]
    table = without_constant_columns(table, "Two wrong judges err the same way")
    return Finding(
        "direction", "Which way they err", "error_direction", sentences, table, is_detail=True
    )
