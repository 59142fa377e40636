"""Findings on the judges one by one, and on where the chosen one is weak."""

from jurybox.findings import names
from jurybox.findings.comparisons import verdict
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    decimal,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    rows_left_out,
    without_constant_columns,
)
from jurybox.findings.policy import HOW_OFTEN, WHAT_TO_USE, how_often
from jurybox.findings.subject import (
    accuracy_by_slice,
    accuracy_rows,
    has_jury,
    recommended,
    subject,
)
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    BestConditions,
    Comparisons,
    JudgeAccuracy,
    JudgeScorecard,
    JuryAccuracy,
    Labels,
    Recommendation,
)

_MAX_JUDGES = 30


def leaders_accuracy(results: ResultsFile) -> BestConditions | Recommendation:
    """Return the accuracy of a `correct` study's best judge, less the luck of being the best of its prompts."""
    chosen = recommended(results)
    keys = chosen.closest_decider, chosen.closest_condition
    return results.find(BestConditions, "where decider = ? and condition = ?", *keys) or chosen


def leaders(results: ResultsFile) -> Finding | None:
    """Name the best judge of a `correct` study, which has no leaderboard."""
    if results.info.has_labels or not (best := subject(results)):
        return None
    (row,) = accuracy_rows(results, best.decider, "slice = 'all' and condition = ?", best.condition)
    rival = results.find(
        Comparisons,
        "where condition_a = $2 and condition_b = $2 and $1 in (decider_a, "
        "decider_b) and n_items > 0 "
        "order by 2 * n_items >= max(n_items) over () desc, if(decider_a = $1, difference, -difference) desc, "
        "decider_a, decider_b",
        best.decider,
        best.condition,
    )
    answers = {HOW_OFTEN: how_often(leaders_accuracy(results))}
    sentences = [
        f"The highest score is that of {best.whose}: {rate_with_interval(row, 'accuracy')}."
    ]
    if rival:
        other = rival.decider_a if rival.decider_b == best.decider else rival.decider_b
        standing = {
            "undecided": "but cannot yet be told from",
            "equivalent": "but is about as good as",
        }.get(rival.conclusion, "clearly ahead of")
        answers = {WHAT_TO_USE: f"{best.decider} scores highest, {standing} {other}."} | answers
        sentences += verdict(
            results, rival, best.decider, other, is_flipped=other == rival.decider_b
        )
    return Finding("leaders", "The leading judge", "comparisons", sentences, answers=answers)


def judges_alone(results: ResultsFile) -> Finding | None:
    """Give every judge's accuracy where there is no jury."""
    rows = results.read(
        JudgeAccuracy, "where slice = 'all' order by accuracy desc, judge, condition"
    )
    if len(rows) < 2 or has_jury(results):
        return None
    table = [
        {
            "Judge": row.judge,
            "Prompt": names.condition(results, row.condition),
            "Items": f"{row.n_items:,}",
            "Right": rate_with_interval(row, "accuracy"),
        }
        for row in rows[:_MAX_JUDGES]
    ]
    table = without_constant_columns(table, "Judge", "Prompt", "Items")
    return Finding(
        "judges", "Every result", "judge_accuracy", rows_left_out(rows, _MAX_JUDGES), table
    )


def scorecard(results: ResultsFile) -> Finding | None:
    if not (followed := subject(results)):
        return None
    query = "where condition = ? order by accuracy_low desc, judge"
    if not (rows := results.read(JudgeScorecard, query, followed.condition)):
        return None
    sentences = [
        f"This is each judge on its own{names.using(results, followed.condition)}. Kappa is its agreement "
        "with gold beyond chance: 0 is guessing and 1 is perfect.",
        *rows_left_out(rows, _MAX_JUDGES),
    ]
    if results.info.is_ordered:
        sentences[0] += " Weighted kappa gives credit for a near miss."
    if flattered := [
        row.judge for row in rows if row.failure_rate >= 0.05 and row.kappa is not None
    ]:
        sentences.append(
            f"Kappa and the jury's vote skip answers that could not be read, which flatters {listing(flattered)}. "
            "The share right counts them as wrong."
        )
    table = [
        {
            "Judge": names.judge(results, row.judge),
            "Right": rate_with_interval(row, "accuracy"),
            "Kappa": decimal(row.kappa),
            "Weighted kappa": decimal(row.kappa_quadratic),
            "Unreadable answers": percent(row.failure_rate),
            "Cost of an item": "n/a" if row.cost_per_item is None else f"{row.cost_per_item:.3g}",
        }
        for row in rows[:_MAX_JUDGES]
    ]
    empty = [
        name
        for name in table[0]
        if all(row[name] in ("n/a", "0.0%") for row in table) and name != "Right"
    ]
    return Finding(
        "scorecard",
        "Each judge's scorecard",
        "judge_scorecard",
        sentences,
        without_constant_columns(table, *empty),
    )


def weak_slices(results: ResultsFile) -> Finding | None:
    """Name the slice values where the recommendation is clearly below its overall accuracy."""
    whose, mart, found = accuracy_by_slice(results)
    if not (overall := next((row for row in found if row.slice == "all"), None)):
        return None
    rows = [row for row in found if row is not overall]
    if not any(row.n_items < overall.n_items for row in rows):
        return None
    weak = sorted(
        (row for row in rows if row.accuracy_high < overall.accuracy),
        key=lambda row: row.accuracy_high,
    )
    sentences = [
        f"Of {count(len(rows), 'kind')} of item, {len(weak) or 'none'} {'is' if len(weak) < 2 else 'are'} clearly "
        f"below the overall {percent(overall.accuracy)} for {whose}."
    ]
    if weak:
        sentences.append("Among many kinds one can fall short by chance, so take these as leads.")
    table = [
        {
            "Kind of item": names.slice_value(row.slice, row.slice_value),
            "Items": f"{row.n_items:,}",
            "Right": rate_with_interval(row, "accuracy"),
        }
        for row in weak[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "slices", "Weak spots", mart, sentences + rows_left_out(weak, which="the weakest"), table
    )


def difficulty(results: ResultsFile) -> Finding | None:
    followed = subject(results)
    rows = results.read(JuryAccuracy, "where slice = 'difficulty'")
    if not followed or len({row.slice_value for row in rows}) < 2:
        return None
    bands: dict[str, list[str]] = {}
    for label in results.read(Labels, "where difficulty is not null order by label_position"):
        bands.setdefault(label.difficulty, []).append(names.label(label.label))
    meaning = "; ".join(
        f"{band} is {listing(labels, joint='or')}" for band, labels in bands.items()
    )
    whose = names.judge(results, followed.decider)
    own = {
        (row.condition, row.slice_value): row
        for row in accuracy_rows(results, followed.decider, "slice = 'difficulty'")
    }
    shown = [
        row for row in rows if results.info.n_conditions <= 4 or row.condition == followed.condition
    ]
    table = [
        {
            "Prompt": names.condition(results, row.condition),
            "Difficulty": row.slice_value,
            "Items": f"{row.n_items:,}",
        }
        | {f"Right: {whose}": rate_with_interval(own[row.condition, row.slice_value], "accuracy")}
        | (
            {
                "Right: the average judge": percent(row.individual_accuracy),
                "Points that the full jury adds": points_with_interval(row, "fair_gain", ""),
            }
            if has_jury(results)
            else {}
        )
        for row in shown
        if (row.condition, row.slice_value) in own
    ]
    sentences = [f"An item's difficulty goes by its gold: {meaning}."]
    if len({row.condition for row in shown}) < results.info.n_conditions:
        sentences.append(f"These figures are for {names.prompt(results, followed.condition)}.")
    return Finding(
        "difficulty",
        "By difficulty",
        "jury_accuracy",
        sentences,
        without_constant_columns(table, "Prompt"),
        is_detail=True,
    )
