"""Findings on what pairing the items gains, and on how many a comparison needs."""

from jurybox.findings import names
from jurybox.findings.comparisons import main_comparison
from jurybox.findings.finding import (
    Finding,
    count,
    listing,
    p_value,
    percent,
    points,
    points_with_interval,
    roughly,
)
from jurybox.findings.subject import counts_and_shares
from jurybox.results.file import ResultsFile
from jurybox.results.marts import PowerCurve


def paired_table(results: ResultsFile) -> Finding | None:
    if not (row := main_comparison(results)):
        return None
    a, b = (names.condition(results, name) for name in (row.condition_a, row.condition_b))
    sentences = [
        f"This counts the {row.n_items:,} items by which of two prompts "
        f"{names.judge(results, row.decider_a)} gets "
        f"right. Only the {row.only_a + row.only_b:,} on which they differ say anything about which is better.",
        *counts_and_shares(results),
    ]
    table = [
        {
            "Items": f"Right: {a}",
            f"Right: {b}": f"{row.both_right:,}",
            f"Wrong: {b}": f"{row.only_a:,}",
        },
        {
            "Items": f"Wrong: {a}",
            f"Right: {b}": f"{row.only_b:,}",
            f"Wrong: {b}": f"{row.both_wrong:,}",
        },
    ]
    return Finding(
        "paired_table",
        "One comparison, item by item",
        "comparisons",
        sentences,
        table,
        is_detail=True,
    )


def paired_and_unpaired(results: ResultsFile) -> Finding | None:
    if not (row := main_comparison(results)) or row.p_unpaired is None:
        return None
    sentences = [
        "A paired analysis, as on this page, compares the two prompts on each item. An unpaired one compares only "
        "their totals. The p-value is the chance of a gap this large if the prompts were equally good."
    ]
    if (row.unpaired_items_ratio or 0) >= 1.1:
        sentences.append(
            f"Unpaired, the same precision would take {row.unpaired_items_ratio:.1f} times as many items."
        )
    unpaired = (
        f"{points(row.difference)} ({points(row.unpaired_low)} to {points(row.unpaired_high)})"
    )
    table = [
        {
            "Analysis": "Paired",
            "Points gained": points_with_interval(row, "difference", ""),
            "p-value": p_value(row.p_value),
        },
        {"Analysis": "Unpaired", "Points gained": unpaired, "p-value": p_value(row.p_unpaired)},
    ]
    return Finding(
        "pairing",
        "The same comparison, paired and unpaired",
        "comparisons",
        sentences,
        table,
        is_detail=True,
    )


def items_needed(results: ResultsFile) -> Finding | None:
    if not (row := results.find(PowerCurve)):
        return None
    basis = listing(
        list(dict.fromkeys(names.judge(results, each) for each in (row.decider_a, row.decider_b)))
    )
    rivals = "prompts" if row.decider_a == row.decider_b else "judges"
    sentences = [
        f"To be {results.info.power:.0%} sure of finding a real gap of {100 * row.effect:g} points between two "
        f"{rivals}, label about {count(roughly(row.n_paired), 'item')} in all; the study has "
        f"{results.info.n_scored_items:,}. Giving each its own items would take "
        f"{roughly(row.n_unpaired):,} apiece.",
        f"That assumes that just one of the two is right on {percent(row.discordance)} of items, "
        + (
            f"as in a typical comparison for {basis}."
            if row.discordance > row.effect
            else "the least that such a gap allows."
        ),
    ]
    if (row.n_comparisons or 1) > 1:
        sentences[-1] += f" It allows for making {row.n_comparisons} comparisons at once."
    return Finding("power", "How many labels a comparison takes", "power_curve", sentences)
