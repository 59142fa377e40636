"""Findings on which condition is better, and on how many items would tell."""

from collections import Counter
from typing import Any

from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    judge_name,
    listing,
    p_value,
    percent,
    points,
    points_with_interval,
    under,
)
from jurybox.results.file import ResultsFile

_VERBS = {
    "better": "is better than",
    "worse": "is worse than",
    "equivalent": "is equivalent to",
    "undecided": "cannot yet be told from",
}


def leading_deciders(results: ResultsFile) -> list[str]:
    """Return whose results to quote: the jury if it has several members, and the best judge."""
    best = results.rows(
        "select judge from judge_accuracy where slice = 'all' order by accuracy_low desc, judge limit 1"
    )
    has_jury = results.info.has_labels and (results.info.n_judges > 1 or not best)
    return ["jury"] * has_jury + [row.judge for row in best]


def decider_name(results: ResultsFile, decider: str) -> str:
    if decider != "jury":
        return decider
    return "The neighbours' vote" if results.info.kind == "filing" else "The jury"


def condition_comparisons(results: ResultsFile, decider: str) -> list[Any]:
    query = "from comparisons where decider_a = ? and decider_b = ? and n_items > 0"
    return results.rows(query, decider, decider)


def which_condition(results: ResultsFile) -> Finding | None:
    sentences, table = [], []
    for decider in leading_deciders(results):
        if not (rows := condition_comparisons(results, decider)):
            continue
        from_baseline = [row for row in rows if row.condition_a == rows[0].condition_a]
        top = max(from_baseline, key=lambda row: row.difference)
        whose = "the jury" if decider == "jury" else judge_name(results, decider)
        sentences.append(f"For {whose}, {_verdict(top, top.condition_b, top.condition_a)}")
        table += [
            {
                "Decider": decider,
                "Condition": row.condition_b,
                "Against": row.condition_a,
                "Points": points_with_interval(row, "difference", unit=""),
                "Adjusted p": p_value(row.p_adjusted),
                "Conclusion": row.conclusion,
            }
            for row in from_baseline[:MAX_TABLE_ROWS]
        ]
    if not sentences:
        return None
    sentences += _across_judges(results) + _interactions(results)
    return Finding("conditions", "Which prompt", "comparisons", sentences, table)


def which_judge(results: ResultsFile) -> Finding | None:
    """Compare the two leading judges, where no leaderboard does."""
    row = results.first(
        "from comparisons where decider_a <> decider_b and n_items > 0 order by "
        "2 * n_items >= max(n_items) over () desc, "
        "greatest(accuracy_a, accuracy_b) desc, least(accuracy_a, accuracy_b) desc, family"
    )
    if not row or results.info.has_labels:
        return None
    sentence = under(results, row.condition_a, "Under {}, ") + _verdict(
        row, row.decider_b, row.decider_a
    )
    return Finding("leaders", "The two leading judges", "comparisons", [sentence])


def items_needed(results: ResultsFile) -> Finding | None:
    if not (row := results.first("from power_curve")):
        return None
    basis = (
        "a typical pair from it:"
        if row.discordance > row.effect
        else "the least that such a gap allows:"
    )
    sentence = (
        f"Detecting {points(row.effect)} points with {results.info.power:.0%} power takes about "
        f"{count(row.n_paired, 'item')} paired, or {row.n_unpaired:,} a side unpaired; the study "
        f"has {results.info.n_scored_items:,}. That assumes {basis} the sides "
        f"differ on {percent(row.discordance)} of items, with a design effect of "
        f"{row.design_effect:.2f}."
    )
    return Finding("power", "How many more labels", "power_curve", [sentence])


def _verdict(row: Any, name_b: str, name_a: str) -> str:
    sentence = (
        f"{name_b} {_VERBS[row.conclusion]} {name_a}: {points_with_interval(row, 'difference')}, "
        f"adjusted p {p_value(row.p_adjusted)}."
    )
    if row.conclusion == "undecided" and (row.n_items_needed or 0) > row.n_items:
        sentence += f" A fair test takes about {count(row.n_items_needed, 'item')}."
    if "different members" in (row.note or ""):
        sentence += " The two juries have different members, so the condition may not be the cause."
    if (row.note or "").startswith("Too few clusters"):
        sentence += f" That rests on only {count(row.n_clusters, 'cluster')}."
    return sentence


def _across_judges(results: ResultsFile) -> list[str]:
    rows = results.rows(
        "select conclusion from comparisons "
        "where decider_a = decider_b and decider_a <> 'jury' and n_items > 0"
    )
    if results.info.n_judges == 1 or not rows:
        return []
    tally = Counter(row.conclusion for row in rows)
    return [
        f"Of {count(len(rows), 'comparison')} between conditions for single judges, "
        f"{tally['better'] + tally['worse']} show a difference, {tally['equivalent']} show "
        f"equivalence and {tally['undecided']} are undecided."
    ]


def _interactions(results: ResultsFile) -> list[str]:
    rows = results.rows(
        "from factor_effects where decider = ? and kind = 'interaction' "
        "and conclusion in ('better', 'worse')",
        leading_deciders(results)[0],
    )
    found = [f"{row.term} ({points_with_interval(row, 'effect')})" for row in rows]
    return [f"One factor's effect depends on another: {listing(found, most=3)}."] if rows else []
