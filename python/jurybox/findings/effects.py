"""Findings on what each part of a prompt does, overall and by slice."""

import itertools

from jurybox.findings import names
from jurybox.findings.comparisons import off_zero_note
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    highest,
    listing,
    points_with_interval,
    rows_left_out,
    size_in_points,
)
from jurybox.findings.subject import subject
from jurybox.results.file import ResultsFile
from jurybox.results.marts import FactorEffects, SliceEffects


def change(results: ResultsFile, row: FactorEffects | SliceEffects) -> str:
    """Name what a simple or main effect changes, as in `adding rubric`."""
    new, old = (
        names.settings(results, names.levels_in(results, text)) for text in (row.term, row.baseline)
    )
    if new.startswith(("with ", "without ")):
        word, _, factor = new.partition(" ")
        return f"{'adding' if word == 'with' else 'dropping'} “{factor}”"
    return f"{new} in place of {old}"


def _effect(row: FactorEffects) -> str:
    if row.conclusion in ("better", "worse"):
        return f"{'gains' if row.effect > 0 else 'costs'} {size_in_points(row.effect)}"
    return "changes little" if row.conclusion == "equivalent" else "has no clear effect"


def simple_effects(results: ResultsFile) -> Finding | None:
    if not (followed := subject(results)):
        return None
    query = "where decider = ? and effect is not null and kind = ?"
    if not (
        rows := [
            row
            for row in results.read(FactorEffects, query, followed.decider, "simple")
            if row.held_at != "all"
        ]
    ):
        return None

    def held(row: FactorEffects) -> str:
        setting = names.settings(results, names.levels_in(results, row.held_at))
        return setting if setting.startswith("with") else f"with {setting}"

    shown = highest(rows, lambda row: abs(row.effect))
    sentences = [f"These figures are for {names.judge(results, followed.decider)}."]
    for _, group in itertools.groupby(rows, lambda row: row.term):
        if len(alike := list(group)) <= 3 and any(row in shown for row in alike):
            parts = [f"{_effect(row)} {held(row)}" for row in alike]
            if len(alike) > 1 and len(set(map(_effect, alike))) == 1:
                parts = [f"{_effect(alike[0])}, whatever the rest of the prompt"]
            sentences.append(capitalised(f"{change(results, alike[0])} {listing(parts)}."))
    for row in results.read(FactorEffects, query, followed.decider, "interaction")[:MAX_TABLE_ROWS]:
        if row.conclusion in ("better", "worse"):
            a, b = map(names.plain, names.levels_in(results, row.term))
            sentences.append(
                f"The effect of “{a}” really does depend on “{b}”, by {size_in_points(row.effect)}."
            )
    table = [
        {
            "Change": capitalised(change(results, row)),
            "To a prompt": held(row),
            "Points gained": points_with_interval(row, "effect", ""),
            "Conclusion": names.CONCLUSIONS[row.conclusion],
        }
        for row in shown
    ]
    sentences = (
        list(dict.fromkeys(sentences))
        + off_zero_note(shown, "effect")
        + rows_left_out(rows, which="the largest effects")
    )
    return Finding(
        "effects", "What each part of the prompt does", "factor_effects", sentences, table
    )


def slice_effects(results: ResultsFile) -> Finding | None:
    if not (followed := subject(results)):
        return None
    rows = results.read(
        SliceEffects,
        "where decider = ? and kind = 'main' and slice <> 'all' and "
        "conclusion in ('better', 'worse')",
        followed.decider,
    )
    sentences = []
    for _, group in itertools.groupby(rows, lambda row: row.term):
        alike = list(group)
        parts = []
        for verb, conclusion in (("helps", "better"), ("hurts", "worse")):
            if kinds := [
                names.slice_value(row.slice, row.slice_value)
                for row in alike
                if row.conclusion == conclusion
            ]:
                parts.append(f"{verb} on {listing(kinds, 4)}")
        sentences.append(capitalised(f"{change(results, alike[0])} {', but '.join(parts)}."))
    if not sentences:
        return None
    sentences = [
        f"These effects, for {names.judge(results, followed.decider)}, hold even allowing for "
        "the number of kinds tested.",
        *sentences[:4],
    ]
    largest = sorted(rows, key=lambda row: -abs(row.effect))
    table = [
        {
            "Change": capitalised(change(results, row)),
            "Kind of item": names.slice_value(row.slice, row.slice_value),
            "Points gained": points_with_interval(row, "effect", ""),
        }
        for row in largest[:MAX_TABLE_ROWS]
    ]
    return Finding(
        "slice_effects",
        "Where a change helps or hurts",
        "slice_effects",
        sentences + rows_left_out(rows, which="the largest effects"),
        table,
        is_detail=True,
    )
