"""Findings on what the order and the length of a pair do to the judges."""

from jurybox.findings import names
from jurybox.findings.finding import (
    Finding,
    count,
    listing,
    percent,
    rate_with_interval,
    rows_left_out,
    whole_percent,
)
from jurybox.findings.subject import jury_condition, recommended_judges
from jurybox.results.file import ResultsFile
from jurybox.results.marts import PositionBias

_MAX_JUDGES = 30


def position_rows(results: ResultsFile) -> list[PositionBias]:
    query = "where condition = ? order by abs(first_rate - 0.5) desc, judge"
    return results.read(PositionBias, query, jury_condition(results))


def _leaning(results: ResultsFile, row: PositionBias) -> str:
    return (
        f"{names.judge(results, row.judge)} picks whichever is shown {row.favoured_slot} "
        f"{whole_percent(max(row.first_rate, 1 - row.first_rate))} of the time"
    )


def _of_the_recommendation(results: ResultsFile, rows: list[PositionBias]) -> list[PositionBias]:
    """Return its judges' rows, or everyone's if it asks nobody."""
    judges = recommended_judges(results)
    return [row for row in rows if row.judge in judges] or rows


def _order_answer(results: ResultsFile, rows: list[PositionBias]) -> str:
    own = _of_the_recommendation(results, rows)
    if leaning := [row for row in own if row.favoured_slot]:
        n_more = len(leaning) - 1
        more = f", and {n_more} more of the chosen judges {'leans' if n_more == 1 else 'lean'} too"
        return f"Yes: {_leaning(results, leaning[0])}{more if n_more else ''}."
    if n_others := sum(bool(row.favoured_slot) for row in rows):
        return (
            f"Not clearly to {listing([row.judge for row in own], joint='or')}, though it does to "
            f"{count(n_others, 'other judge')}."
        )
    return "No judge clearly favours the answer shown first or second."


def position_bias(results: ResultsFile) -> Finding | None:
    if not (rows := position_rows(results)):
        return None
    has_both = any(row.flip_rate is not None for row in rows)
    leaning = [_leaning(results, row) for row in rows if row.favoured_slot]
    if has_both:
        answer = _order_answer(results, rows)
    elif leaning:
        answer = (
            f"Perhaps: {leaning[0]}. No pair was shown in both orders, so the better answer may "
            "simply have stood there more often."
        )
    else:
        answer = "That cannot be told, because no pair was shown in both orders."
    proviso = "" if has_both else ", if the better answer is as often first as second"
    sentences = [
        f"These figures are for each judge{names.using(results, rows[0].condition)}. A fair "
        "judge picks the answer shown first half "
        f"of the time{proviso}.",
        *([f"Here {listing(leaning, 4)}."] if leaning else []),
        *rows_left_out(rows, _MAX_JUDGES),
    ]
    table = [
        {
            "Judge": names.judge(results, row.judge),
            "Picks the first": rate_with_interval(row, "first_rate"),
            "Changes its mind": rate_with_interval(row, "flip_rate"),
            "Right in both orders": percent(row.both_right_rate),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    return Finding(
        "order",
        "The order of a pair",
        "position_bias",
        sentences,
        table,
        {"Does the order of a pair matter?": answer},
    )


def second_order(results: ResultsFile) -> Finding | None:
    if not (rows := [row for row in position_rows(results) if row.agreed_accuracy is not None]):
        return None
    best = max(_of_the_recommendation(results, rows), key=lambda row: row.answer_accuracy)
    sentences = [
        "Asking again with the two swapped doubles the calls. It does little for accuracy by "
        "itself, but it shows which "
        "answers were down to the order, so that those pairs can go to a person.",
        f"One answer of {names.judge(results, best.judge)} is right "
        f"{percent(best.answer_accuracy)} of the time. Its two answers "
        f"agree on {percent(1 - best.flip_rate)} of pairs, and then they are right "
        f"{percent(best.agreed_accuracy)} of the time.",
    ]
    table = [
        {
            "Judge": names.judge(results, row.judge),
            "One answer is right": rate_with_interval(row, "answer_accuracy"),
            "Two answers agree": percent(1 - row.flip_rate),
            "Right when they do": rate_with_interval(row, "agreed_accuracy"),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    return Finding("second_order", "What the second order buys", "position_bias", sentences, table)


def length_bias(results: ResultsFile) -> Finding | None:
    if not (rows := [row for row in position_rows(results) if row.longer_rate is not None]):
        return None
    rows.sort(key=lambda row: -row.longer_rate)
    compared = [row for row in rows if row.gold_longer_rate is not None]
    tastes = {
        "longer": [
            row.judge for row in compared if row.longer_rate_low > row.gold_longer_rate_high
        ],
        "shorter": [
            row.judge for row in compared if row.longer_rate_high < row.gold_longer_rate_low
        ],
    }
    sentences = [
        f"Clearly fonder of the {word} answer than gold is: {listing(judges)}."
        for word, judges in tastes.items()
        if judges
    ]
    if compared and not sentences:
        sentences = ["No judge's taste for the longer answer is clearly different from gold's."]
    table = [
        {
            "Judge": names.judge(results, row.judge),
            "Picks the longer": rate_with_interval(row, "longer_rate"),
            "Gold picks the longer": rate_with_interval(row, "gold_longer_rate"),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    return Finding("length", "The length of an answer", "position_bias", sentences, table)
