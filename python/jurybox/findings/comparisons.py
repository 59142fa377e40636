"""Findings on which condition is better, and on how many items would tell."""

from collections.abc import Callable, Sequence

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    highest,
    listing,
    percent,
    points_with_interval,
    rate_with_interval,
    roughly,
    rows_left_out,
    size_in_points,
)
from jurybox.findings.subject import accuracy_rows, scores_decide, stand_in, subject
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    BestConditions,
    Comparisons,
    DataIssues,
    FactorEffects,
    ScoreComparisons,
)

WHICH_PROMPT = "With which prompt?"
KEEP_TOGETHER = (
    "It was chosen together with the judges and the way to use them, so keep them together."
)
_MAX_JUDGES = 30
_VERBS = {
    "better": "is better than",
    "worse": "is worse than",
    "equivalent": "is about as good as",
    "undecided": "cannot yet be told from",
}


def flipped(row: Comparisons) -> Comparisons:
    """Return a row of `comparisons` with its sides exchanged."""
    cells = vars(row).copy()
    for name in ("condition", "decider", "accuracy", "only"):
        cells[f"{name}_a"], cells[f"{name}_b"] = cells[f"{name}_b"], cells[f"{name}_a"]
    for low, high in (("difference_low", "difference_high"), ("unpaired_low", "unpaired_high")):
        if cells[low] is not None:
            cells[low], cells[high] = -cells[high], -cells[low]
    conclusion = {"better": "worse", "worse": "better"}.get(row.conclusion, row.conclusion)
    return Comparisons(**cells | {"difference": -row.difference, "conclusion": conclusion})


def against_others(results: ResultsFile, decider: str, condition: str) -> list[Comparisons]:
    """Return a condition's comparisons with each other one, with it as side b. The baseline's is first."""
    rows = results.read(
        Comparisons,
        "where decider_a = $1 and decider_b = $1 and $2 in (condition_a, "
        "condition_b) and n_items > 0",
        decider,
        condition,
    )
    return [row if row.condition_b == condition else flipped(row) for row in rows]


def verdict(
    results: ResultsFile, row: Comparisons, name_b: str, name_a: str, *, is_flipped: bool = False
) -> list[str]:
    row = flipped(row) if is_flipped else row
    sentences = [
        f"{name_b} {_VERBS[row.conclusion]} {name_a}: {points_with_interval(row, 'difference')}."
    ]
    if row.conclusion == "undecided" and (row.n_items_needed or 0) > row.n_items:
        sentences[0] += (
            f" Finding a gap of {100 * results.info.min_effect:g} points between these two would take about "
            f"{count(roughly(row.n_items_needed), 'item')}."
        )
    if "different members" in (row.note or ""):
        sentences.append(
            "The two juries have different members, so the prompt may not be the cause."
        )
    if (row.note or "").startswith("Too few clusters"):
        worth = round(row.effective_clusters or row.n_clusters)
        sentences.append(
            f"The items come in related groups, and are worth only {count(worth, 'independent group')}."
        )
    return sentences + off_zero_note([row], "difference")


def off_zero_note(
    rows: Sequence[Comparisons | ScoreComparisons | FactorEffects], column: str
) -> list[str]:
    is_needed = any(
        row.conclusion == "undecided"
        and getattr(row, f"{column}_low") * getattr(row, f"{column}_high") > 0
        for row in rows
    )
    if not is_needed:
        return []
    return [
        "A range can leave out zero and still be too close to call: with many comparisons one may do so by luck, "
        "and the conclusion allows for that."
    ]


def standing_among(
    results: ResultsFile,
    rows: Sequence[Comparisons | ScoreComparisons],
    size: Callable[[float], str],
) -> str:
    """Say how the chosen condition, side b of each row, stands against the others.

    The recommendation has chosen it, so a table that ranks another first is no reason to switch.
    """
    closest = min(rows, key=lambda row: row.difference)
    rivals = [row for row in rows if row.conclusion != "better"]
    other, proxy = names.prompt(results, closest.condition_a), stand_in(results)
    if closest.difference < 0 and results.find(DataIssues, "where rule = 'better_pilot'"):
        return "It was chosen among the options that were asked enough of the items."
    if any(row.conclusion == "worse" for row in rivals) or (proxy and closest.difference < 0):
        return KEEP_TOGETHER
    if not rivals:
        standing = (
            f"it beats {'every other' if len(rows) > 1 else other} by {size(closest.difference)}"
        )
        standing += " or more" if len(rows) > 1 else ""
    elif all(row.conclusion == "equivalent" for row in rivals):
        standing = "no other is better by enough to matter"
    elif len(rivals) == len(rows):
        standing = f"it cannot yet be told from {'the others' if len(rows) > 1 else other}"
    else:
        standing = f"it clearly beats {len(rows) - len(rivals)} of the {len(rows)} others, and the rest are close"
    return f"Going by {proxy}, {standing}." if proxy else f"{capitalised(standing)}."


def which_condition(results: ResultsFile) -> Finding | None:
    if not (followed := subject(results)) or not (
        rows := against_others(results, followed.decider, followed.condition)
    ):
        return None
    chosen, whose = (
        names.prompt(results, followed.condition),
        names.judge(results, followed.decider),
    )
    closest = min(rows, key=lambda row: row.difference)
    other, standing = (
        names.prompt(results, closest.condition_a),
        standing_among(results, rows, size_in_points),
    )
    first, *caveats = verdict(results, closest, chosen, other)
    sentences = [f"For {whose}, {first}", *caveats]
    sentences = list(dict.fromkeys(sentences + off_zero_note(rows, "difference")))
    luck = results.find(
        BestConditions,
        "where decider = ? and condition = ?",
        followed.decider,
        followed.condition,
    )
    if luck and luck.in_sample_accuracy - luck.accuracy >= 0.001:
        sentences.append(
            f"The best of {luck.n_conditions} prompts owes part of its lead to luck. Without that, expect "
            f"{rate_with_interval(luck, 'accuracy')} from it, not {percent(luck.in_sample_accuracy)}."
        )
    accuracy = {
        row.condition: row for row in accuracy_rows(results, followed.decider, "slice = 'all'")
    }

    def line(condition: str, gap: str, conclusion: str) -> dict[str, str]:
        return {
            "Prompt": names.condition(results, condition),
            f"Right: {whose}": rate_with_interval(accuracy[condition], "accuracy"),
            "Points against the chosen": gap,
            "Conclusion": conclusion,
        }

    others = sorted(map(flipped, rows), key=lambda row: -row.difference)
    table = [line(followed.condition, "", "chosen")] + [
        line(
            row.condition_b,
            points_with_interval(row, "difference", ""),
            names.CONCLUSIONS[row.conclusion],
        )
        for row in others
    ]
    if proxy := stand_in(results):
        sentences.append(
            f"These figures are for {proxy}. The recommendation chose its prompt by its own results."
        )
    # Where the scores settle the prompt, this is only how it does on pass and fail.
    answers = {} if scores_decide(results) else {WHICH_PROMPT: f"{capitalised(chosen)}. {standing}"}
    return Finding(
        "conditions",
        "Which prompt",
        "comparisons",
        sentences + rows_left_out(table),
        table[:MAX_TABLE_ROWS],
        answers,
    )


def main_comparison(results: ResultsFile) -> Comparisons | None:
    """Return the subject's condition against the baseline, or against the next if it is the baseline."""
    followed = subject(results)
    return (
        next(iter(against_others(results, followed.decider, followed.condition)), None)
        if followed
        else None
    )


def judge_comparisons(results: ResultsFile, main: Comparisons) -> list[Comparisons]:
    """Return each judge's comparison of the same two conditions as `main`."""
    found = results.read(
        Comparisons,
        "where decider_a = decider_b and decider_a <> 'jury' and n_items > 0 "
        "and condition_a in ($1, $2) and condition_b in ($1, $2) order by n_items desc, decider_a",
        main.condition_a,
        main.condition_b,
    )
    return [row if row.condition_b == main.condition_b else flipped(row) for row in found]


def most_changed(rows: list[Comparisons]) -> list[Comparisons]:
    return highest(rows, lambda row: abs(row.difference or 0), _MAX_JUDGES)


def each_judge(results: ResultsFile) -> Finding | None:
    if not (main := main_comparison(results)) or len(rows := judge_comparisons(results, main)) < 2:
        return None
    tally = [
        f"{words} for {n}"
        for key, words in names.CONCLUSIONS.items()
        if (n := sum(row.conclusion == key for row in rows))
    ]
    sentences = [
        f"Against {names.prompt(results, main.condition_a)}, {names.prompt(results, main.condition_b)} is "
        f"{listing(tally)} of the {len(rows)} judges.",
        *off_zero_note(rows, "difference"),
        *rows_left_out(rows, _MAX_JUDGES, "the judges that change most"),
    ]
    table = [
        {
            "Judge": row.decider_a,
            f"Right: {names.condition(results, main.condition_a)}": percent(row.accuracy_a),
            f"Right: {names.condition(results, main.condition_b)}": percent(row.accuracy_b),
            "Points gained": points_with_interval(row, "difference", ""),
            "Conclusion": names.CONCLUSIONS[row.conclusion],
        }
        for row in most_changed(rows)
    ]
    return Finding("each_judge", "Judge by judge", "comparisons", sentences, table)
