"""Which prompt catches more for its false alarms, and how many more labels would tell."""

from jurybox.findings import comparisons, names
from jurybox.findings.catching import is_catching, kind, of_prompt
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    points_with_interval,
    rate_with_interval,
    roughly,
    rows_left_out,
    whole_percent,
)
from jurybox.findings.subject import stand_in, subject
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchComparisons


def flipped(row: CatchComparisons) -> CatchComparisons:
    """Return the row with its sides exchanged."""
    cells = vars(row).copy()
    for name in ("condition", "catch_rate", "false_alarm_rate"):
        cells[f"{name}_a"], cells[f"{name}_b"] = cells[f"{name}_b"], cells[f"{name}_a"]
    for name in ("catch_difference", "false_alarm_difference", "saving"):
        cells[name] = -cells[name]
        cells[f"{name}_low"], cells[f"{name}_high"] = -cells[f"{name}_high"], -cells[f"{name}_low"]
    conclusion = {"better": "worse", "worse": "better"}.get(row.conclusion, row.conclusion)
    return CatchComparisons(**cells | {"conclusion": conclusion})


def which_condition(results: ResultsFile) -> Finding | None:
    """Compare the prompts by the price of their errors or, with nothing to catch, by accuracy."""
    if not is_catching(results):
        return comparisons.which_condition(results)
    if not (followed := subject(results)):
        return None
    where = "where decider = $1 and $2 in (condition_a, condition_b)"
    found = results.read(CatchComparisons, where, followed.decider, followed.condition)
    rows = [row if row.condition_b == followed.condition else flipped(row) for row in found]
    if not rows:
        return None
    rows.sort(key=lambda row: row.saving)
    closest, noun = rows[0], kind(results)
    chosen, other = (names.prompt(results, c) for c in (closest.condition_b, closest.condition_a))
    sentences = [
        f"For {names.judge(results, followed.decider)}, {chosen} catches "
        f"{whole_percent(closest.catch_rate_b)} of {noun}s and wrongly flags "
        f"{whole_percent(closest.false_alarm_rate_b)} of the rest. With {other} those are "
        f"{whole_percent(closest.catch_rate_a)} and {whole_percent(closest.false_alarm_rate_a)}.",
        f"On 100 items the chosen one saves the price of {closest.saving:z.1f} false alarms "
        f"({closest.saving_low:z.1f} to {closest.saving_high:z.1f}).",
        standing := _standing(results, rows, noun),
    ]
    table = [_line(results, followed.condition, None)] + [
        _line(results, row.condition_a, flipped(row)) for row in rows
    ]
    answer = {comparisons.WHICH_PROMPT: f"{capitalised(chosen)}. {standing}"}
    return Finding(
        "catching_prompts",
        "Which prompt",
        "catch_comparisons",
        sentences + rows_left_out(table),
        table[:MAX_TABLE_ROWS],
        answer,
    )


def _standing(results: ResultsFile, rows: list[CatchComparisons], noun: str) -> str:
    """`rows` has the chosen prompt as side b, and its closest rival first."""
    proxy, undecided = stand_in(results), [row for row in rows if row.conclusion == "undecided"]
    if any(row.conclusion == "worse" for row in rows):
        return comparisons.KEEP_TOGETHER
    row = (undecided or rows)[0]
    other = names.prompt(results, row.condition_a)
    if undecided:
        standing = (
            f"with only {count(row.n_to_catch, f'labelled {noun}')}, it cannot be told from {other}"
        )
        if row.n_more_to_catch:
            n_items = round(row.n_more_to_catch * (1 + row.n_others / row.n_to_catch))
            standing += (
                f". That would take roughly {roughly(row.n_more_to_catch):,} more, "
                f"which {count(roughly(n_items), 'more labelled item')} should hold"
            )
    elif all(each.conclusion == "better" for each in rows):
        standing = (
            f"it clearly beats {'every other, the closest being ' if len(rows) > 1 else ''}{other}, which catches "
            f"{whole_percent(row.catch_rate_a)} of {noun}s and wrongly flags "
            f"{whole_percent(row.false_alarm_rate_a)} of the rest"
        )
    else:
        standing = "no other is better by enough to matter"
    return f"Going by {proxy}, {standing}." if proxy else f"{capitalised(standing)}."


def _line(results: ResultsFile, condition: str, gap: CatchComparisons | None) -> dict[str, str]:
    rates = of_prompt(results, condition)
    assert rates is not None
    return {
        "Prompt": names.condition(results, condition),
        "Caught": rate_with_interval(rates, "catch_rate"),
        "Points more caught": points_with_interval(gap, "catch_difference", "") if gap else "",
        "False alarms": rate_with_interval(rates, "false_alarm_rate"),
        "Points more false alarms": points_with_interval(gap, "false_alarm_difference", "")
        if gap
        else "",
        "Conclusion": names.CONCLUSIONS[gap.conclusion] if gap else "chosen",
    }
