"""What is caught and what is wrongly flagged, in a study with labels to catch."""

import dataclasses
from collections.abc import Callable

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    listing,
    percent,
    rate_with_interval,
    rows_left_out,
    whole_percent,
    without_constant_columns,
)
from jurybox.findings.subject import counts_and_shares, has_jury, recommended, recommended_name
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchRates, Labels

WHAT_IS_CAUGHT = "What does it catch?"
_FAILING = {"fail", "failed", "failure", "incorrect", "wrong"}

Section = Callable[[ResultsFile], Finding | None]


def is_catching(results: ResultsFile) -> bool:
    return results.find(CatchRates) is not None


def kind(results: ResultsFile) -> str:
    """Name one item to catch, so that adding an s names several."""
    labels = [row.label for row in results.read(Labels, "where is_to_catch")]
    if all(label.lower() in _FAILING for label in labels):
        return "failure"
    quoted = [f"“{label}”" for label in labels]
    return f"{listing(quoted, joint='or')} item" if len(labels) <= 3 else "rare item"


def cost_with_interval(row: CatchRates) -> str:
    return f"{row.cost_per_100:.1f} ({row.cost_per_100_low:.1f} to {row.cost_per_100_high:.1f})"


def by_accuracy(section: Section) -> Section:
    """With labels to catch, a finding that ranks by accuracy is a detail, and gives no advice."""

    def demoted(results: ResultsFile) -> Finding | None:
        if not (finding := section(results)) or not is_catching(results):
            return finding
        warning = "This part goes by accuracy, in which a miss counts no more than a false alarm."
        return dataclasses.replace(
            finding, sentences=[warning, *finding.sentences], answers={}, is_detail=True
        )

    return demoted


def shown_rates(results: ResultsFile) -> list[CatchRates]:
    """Return the recommendation's row and then the others, the least costly first."""
    return results.read(
        CatchRates,
        "where if(is_held_out, condition is not null, decider <> 'jury' or ?) "
        "order by is_held_out desc, 2 * n_items >= max(n_items) over () desc, cost_per_100, decider, condition",
        has_jury(results),
    )


def catches(results: ResultsFile) -> Finding | None:
    if not (rows := shown_rates(results)):
        return None
    first, noun = rows[0], kind(results)
    who = "It" if first.is_held_out else f"At best, {_name(results, first)}"
    answer = _in_brief(first, who, noun)
    source = "as the study says" if results.study.miss_cost else "the odds against one"
    sentences = [
        f"Of the {count(first.n_items, 'labelled item')}, {first.n_to_catch:,} are to be caught. "
        f"{who} catches {first.n_caught:,} of them, and raises "
        f"{count(first.n_false_alarms, 'false alarm')} on the rest.",
        *counts_and_shares(results),
        "The share caught is also called recall or TPR, the share of flags that are right is precision, "
        "and TNR is 100% less the false alarms.",
        f"The cost is in false alarms, with a miss counted as "
        f"{round(first.miss_cost, 2) or first.miss_cost:,g} of them, {source}.",
    ]
    if results.study.catch is None:
        sentences.append(
            "These labels are to be caught because they are rare. To count every error alike, "
            "set “catch: []” in the study."
        )
    if any(row.n_undecided for row in rows[:MAX_TABLE_ROWS]):
        sentences.append(
            f"An unreadable answer or a tie counts as a miss on {noun}s, and as a false alarm on the rest."
        )
    table = [
        {
            "Judge": names.starting(recommended_name(results)) + " (recommended, held out)"
            if row.is_held_out
            else names.starting(names.judge(results, row.decider)),
            "Prompt": names.condition(results, row.condition),
            "Caught": rate_with_interval(row, "catch_rate"),
            "False alarms": rate_with_interval(row, "false_alarm_rate"),
            "Flags that are right": percent(row.precision),
            "Cost per 100 items": cost_with_interval(row),
        }
        for row in rows[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "catches",
        "Catches and false alarms",
        "catch_rates",
        sentences + rows_left_out(rows, which="those whose errors cost least"),
        without_constant_columns(table, "Prompt"),
        {WHAT_IS_CAUGHT: answer},
    )


def _name(results: ResultsFile, row: CatchRates) -> str:
    return names.judge(results, row.decider) + names.using(results, row.condition)


def _in_brief(row: CatchRates, who: str, noun: str) -> str:
    flags = f"flags {whole_percent(row.flag_rate)} of items"
    if row.catch_rate is None:
        return f"No labelled item is one to catch, so that is not known yet. {who} {flags}."
    if row.precision is None:
        return (
            f"{who} flags nothing, and so misses the {count(row.n_to_catch, f'labelled {noun}')}."
        )
    low, high = (whole_percent(end)[:-1] for end in (row.catch_rate_low, row.catch_rate_high))
    undecided = " That counts ties and unreadable answers as errors." if row.n_undecided else ""
    return (
        f"{who} catches about {whole_percent(row.catch_rate)} of {noun}s ({low} to {high}) and {flags}, "
        f"{whole_percent(row.precision)} of them rightly.{undecided}"
    )


def of_prompt(results: ResultsFile, condition: str) -> CatchRates | None:
    """Return what the recommendation's judge, or the jury that stands for it, catches with a prompt."""
    where = "where not is_held_out and decider = ? and condition = ?"
    return results.find(CatchRates, where, recommended(results).closest_decider, condition)
