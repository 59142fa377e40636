"""Findings on asking a judge again: flips, which call for a vote, and failed calls, which call for a retry."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    decimal,
    highest,
    percent,
    points_with_interval,
    rate_with_interval,
    rows_left_out,
    whole_percent,
    without_constant_columns,
)
from jurybox.findings.subject import has_only_scores, recommended, recommended_judges
from jurybox.results.file import ResultsFile
from jurybox.results.marts import JudgeStability, RepeatCurve, UnstableItems

SAME_TWICE = "Does it give the same answer twice?"
_OWN = "where condition = ? and judge = ?"


def repeated(results: ResultsFile) -> list[JudgeStability]:
    return results.read(JudgeStability, "where n_items > 0")


def _speaks_of_scores(results: ResultsFile, row: JudgeStability) -> bool:
    """Flips are counted at the pass mark, which says little once the recommendation cuts elsewhere."""
    is_cut = results.info.n_scored_items > 0 and recommended(results).cut_at is not None
    return has_only_scores(results) or (is_cut and row.score_sd is not None)


def spread(results: ResultsFile, row: JudgeStability) -> float:
    return (row.score_sd if has_only_scores(results) else row.flip_rate) or 0


def in_focus(results: ResultsFile) -> list[JudgeStability]:
    """Return the recommended judges who were asked again, or else all who were, the least steady first."""
    rows, judges = repeated(results), recommended_judges(results)
    condition = recommended(results).condition if results.info.n_scored_items else None
    own = [row for row in rows if row.condition == condition and row.judge in judges]
    return sorted(own or rows, key=lambda row: -spread(results, row))


def name(results: ResultsFile, row: JudgeStability) -> str:
    return names.judge(results, row.judge) + names.using(results, row.condition)


def curve_of(results: ResultsFile, row: JudgeStability) -> list[RepeatCurve]:
    return results.read(RepeatCurve, f"{_OWN} order by n_calls", row.condition, row.judge)


def stability(results: ResultsFile) -> Finding | None:
    if not results.find(JudgeStability):
        return None
    if not (focus := in_focus(results)):
        sentence = "That cannot be said, because no judge was asked about any item twice."
        return Finding(
            "stability", SAME_TWICE, "judge_stability", [], answers={SAME_TWICE: sentence}
        )
    rows, row = repeated(results), focus[0]
    among = f", the least steady of {len(focus)}," if len(focus) > 1 else ""
    said = [
        _flips(results, row, name(results, row) + among),
        *_what_a_vote_does(results, row),
        *_failures(row),
    ]
    shown = highest(rows, lambda each: spread(results, each))
    sentences = [
        "Answers that differ call for a vote of several calls, and a failed call for a retry.",
        "A judge's accuracy, and its vote in a jury, are those of its first call on an item.",
        *rows_left_out(rows, which="the least steady"),
    ]
    return Finding(
        "stability",
        SAME_TWICE,
        "judge_stability",
        said + sentences,
        without_constant_columns([_table_row(results, each) for each in shown], "Prompt"),
        {SAME_TWICE: " ".join(said)},
        leads=not results.info.n_scored_items,
    )


def _flips(results: ResultsFile, row: JudgeStability, who: str) -> str:
    if row.flip_rate is None:
        return f"That cannot be said, because {who} never gave two valid answers to one item."
    if row.score_sd and _speaks_of_scores(results, row):
        return f"The score that {who} gives one item moves by about {row.score_sd:.2g} from call to call."
    if not row.n_flipping:
        return (
            f"Yes: {who} never changed its answer on {count(row.n_items, 'item')}, so two calls very likely "
            f"differ on under {whole_percent(row.flip_rate_high)}."
        )
    return (
        f"Two calls of {who} differ on {whole_percent(row.flip_rate)} of items "
        f"({whole_percent(row.flip_rate_low)} to {whole_percent(row.flip_rate_high)})."
    )


def _what_a_vote_does(results: ResultsFile, row: JudgeStability) -> list[str]:
    points = curve_of(results, row)
    if not row.n_flipping or len(points) < 2:
        return []
    one, last = points[0], points[-1]
    if _speaks_of_scores(results, row):
        closer = (
            f", and its correlation with gold is {decimal(last.pearson)} against one call's {decimal(one.pearson)}"
            if last.pearson is not None
            else ""
        )
        return [f"The mean of {last.n_calls} calls moves by about {last.score_sd:.2g}{closer}."]
    if results.info.n_scored_items and recommended(results).policy == "best_cut":
        return []
    votes = [each for each in points[1:] if each.n_calls % 2]
    if votes and (vote := votes[-1]).catch_rate is not None:
        return [
            f"A vote of {vote.n_calls} calls catches {whole_percent(vote.catch_rate)} with "
            f"{whole_percent(vote.false_alarm_rate)} false alarms, against one call's "
            f"{whole_percent(one.catch_rate)} with {whole_percent(one.false_alarm_rate)}."
        ]
    if votes and (vote := votes[-1]).gain is not None:
        gain = points_with_interval(vote, "gain")
        split = ", where a call whose two orders disagree is wrong" * results.study.has_pairs
        return [f"A vote of {vote.n_calls} calls changes its accuracy by {gain}{split}."]
    steadier = [each for each in votes if each.flip_rate is not None]
    return [
        f"Two votes of {each.n_calls} calls differ on {whole_percent(each.flip_rate)}."
        for each in steadier[-1:]
    ]


def _failures(row: JudgeStability) -> list[str]:
    if not row.failure_rate:
        return []
    text = f"Apart from that, {whole_percent(row.failure_rate)} of its calls fail"
    if row.retry_success_rate is not None:
        text += f", and the next call was valid {whole_percent(row.retry_success_rate)} of the time"
    return [f"{text}."]


def _table_row(results: ResultsFile, row: JudgeStability) -> dict[str, str]:
    cells = {
        "Judge": names.judge(results, row.judge),
        "Prompt": names.condition(results, row.condition),
        "Items": f"{row.n_items:,}",
        "Calls an item": f"{row.calls_per_item:.3g}",
        "Two calls differ": rate_with_interval(row, "flip_rate"),
        "Calls that fail": percent(row.failure_rate),
    }
    return cells | ({"Standard deviation": decimal(row.score_sd)} if results.study.range else {})


def least_stable(results: ResultsFile) -> Finding | None:
    focus = in_focus(results)
    if not focus or not (row := focus[0]).n_flipping:
        return None
    items = results.read(
        UnstableItems,
        f"{_OWN} order by instability_rank limit {MAX_TABLE_ROWS}",
        row.condition,
        row.judge,
    )
    sentence = (
        f"the answers of {name(results, row)} differ on {row.n_flipping:,} of {count(row.n_items, 'item')}. "
        "These are the least stable, and often show where the prompt is unclear."
    )
    table = [
        {"Item": each.item_id, "Answers": each.answers}
        | ({"Gold": each.gold or ""} if results.info.n_scored_items else {})
        for each in items
    ]
    return Finding(
        "unstable_items", "The least stable items", "unstable_items", [capitalised(sentence)], table
    )
