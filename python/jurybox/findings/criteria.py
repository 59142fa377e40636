"""The first screen of a study with several criteria: a row for each."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from jurybox import findings
from jurybox.findings.doubts import doubts
from jurybox.findings.finding import (
    Finding,
    count,
    decimal_with_interval,
    ends,
    listing,
    whole_percent,
)
from jurybox.findings.subject import recommended, recommended_in_full, scores_decide
from jurybox.results.criteria import CriteriaFile
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchRates, SelfPreference, SystemRatings
from jurybox.results.row import Row

_TRUST = {
    "usable": "Yes",
    "too weak": "No, it is too weak",
    "not shown to help": "Not yet, it may be no better than chance",
    "no judge helps": "No, a constant answer does as well",
    "one-sided labels": "Unknown, its labels are one-sided",
    "not scored": "Unknown, it needs more labels",
}


def overview(file: CriteriaFile) -> Finding:
    n_usable = sum(recommended(part).is_usable for part in file.parts.values())
    has = "has" if n_usable < 2 else "have"
    sentence = (
        f"Of {len(file.names)} criteria, {n_usable or 'none'} {has} a judge that is fit for use."
    )
    if len(file.names) == 1:
        sentence = f"The one criterion has {'a' if n_usable else 'no'} judge that is fit for use."
    if file.unbuilt:
        sentence += f" {listing(list(file.unbuilt))} could not be built."
    columns = "Criterion", "The best option", "How good is it?", "Can it be trusted?"
    table = [
        dict(zip(columns, (name, *_cells(file.parts.get(name))), strict=True))
        for name in file.names
    ]
    if any(part.study.contestants for part in file.parts.values()):
        table = [
            row | {"Which system is best?": _leader(file.parts.get(row["Criterion"]))}
            for row in table
        ]
    return Finding("criteria", "Each criterion", "recommendation", [sentence], table)


def _leader(results: ResultsFile | None) -> str:
    """Name a system only if people's votes put it clearly first."""
    rows = (
        results.read(SystemRatings, "where judged is not null or rating is not null")
        if results
        else []
    )
    if not rows or any(row.rating is None for row in rows):
        return "The best system is not known yet"
    leaders = [row.system for row in rows if row.rank_low == 1]
    return f"The best system is {listing(leaders, 3, 'or')}"


def _cells(results: ResultsFile | None) -> tuple[str, str, str]:
    if not results:
        return "", "", "Unknown, it could not be built"
    chosen = recommended(results)
    if not results.info.n_scored_items:
        return "", "", "Unknown, it has no labels"
    if chosen.standing in ("not scored", "one-sided labels"):
        return "", "", _TRUST[chosen.standing]
    trust = _TRUST[chosen.standing]
    if chosen.is_usable and doubts(results):
        trust = "Yes, but see the doubt below"
    elif chosen.is_usable and results.find(SelfPreference, "where conclusion = 'favours' limit 1"):
        trust = "Yes, but a judge favours its own system"
    if chosen.is_certified:
        trust += f"; {whole_percent(chosen.coverage)} can be accepted unseen"
    return recommended_in_full(results), _how_good(results), trust


def _how_good(results: ResultsFile) -> str:
    if scores_decide(results):
        (row,) = results.query(Row, "from score_leaderboard where is_recommended")
        return f"Correlation {decimal_with_interval(row, 'pearson')}"
    rates = results.find(CatchRates, "where is_held_out and catch_rate is not null")
    if rates and rates.false_alarm_rate is not None:
        return (
            f"Catches {_share(rates, 'catch_rate')} of {rates.catch_labels}, "
            f"with {whole_percent(rates.false_alarm_rate)} false alarms"
        )
    return f"Right {_share(recommended(results), 'accuracy')}"


def _share(row: Row, name: str) -> str:
    value, low, high = map(whole_percent, ends(row, name))
    return f"{value} ({low[:-1]} to {high[:-1]})"


def problems(file: CriteriaFile, notes: Mapping[str, str]) -> list[str]:
    """Return why criteria were not built, and then the doubts, each once with the criteria that share it."""
    names = defaultdict(list)
    for name, note in notes.items():
        names[note].append(name)
    for name, part in file.parts.items():
        for sentence in found.sentences if (found := doubts(part)) else []:
            names[sentence].append(name)
    return [f"{listing(each)}: {sentence}" for sentence, each in names.items()]


def headline(file: CriteriaFile) -> str:
    is_simulated = any(part.info.is_simulated for part in file.parts.values())
    return (
        f"{count(len(file.names), 'criterion').replace('ons', 'a')}, each studied on its own"
        f"{', in simulated data' * is_simulated}. A range in brackets very likely holds the true figure."
    )


def as_text(file: CriteriaFile) -> str:
    found = overview(file)
    rows = [
        f"{name}: {'. '.join(filter(None, cells))}."
        for name, *cells in map(dict.values, found.table)
    ]
    checks = [f"Check this first. {each}" for each in problems(file, file.unbuilt)]
    return "\n\n".join([f"{found.sentences[0]} ({file.name})", "\n".join(rows), *checks])


def summary(file: CriteriaFile) -> dict[str, Any]:
    """Return the overview, and under `criteria` what each criterion's own summary has."""
    own = {name: findings.summary(part, findings.JUDGES) for name, part in file.parts.items()}
    return {
        "database": str(file.path),
        "findings": [vars(overview(file))],
        "criteria": [
            {"criterion": name, "note": file.unbuilt.get(name)} | own.get(name, {})
            for name in file.names
        ],
    }
