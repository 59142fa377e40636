"""Findings of a filing backtest, in the words of filing."""

from typing import Any

from jurybox.findings import names
from jurybox.findings.comparisons import off_zero_note
from jurybox.findings.finding import (
    Finding,
    capitalised,
    count,
    percent,
    points_with_interval,
    rate_with_interval,
    whole_percent,
)
from jurybox.findings.policy import WHAT_TO_USE, how_often
from jurybox.findings.subject import accuracy_rows, jury_condition
from jurybox.results.file import ResultsFile

_FACTORS = {
    "text": "Reading the body as well as the name",
    "recency": "Favouring recent documents",
    "year_rule": "Moving a yearly document to this year's folder",
}
_SLICES = {
    "folder_was_empty": "went to a folder that was still empty, which no method could have proposed",
    "same_name_seen": "have a name seen before, apart from the year",
}


def change(row: Any) -> str:
    """Name what a main effect changes."""
    factor, _, level = row.term.partition("=")
    return _FACTORS.get(factor, f"{level} neighbours in place of {row.baseline.partition('=')[2]}")


def headline(results: ResultsFile) -> str:
    (archive,) = results.rows("from filing_summary")
    return (
        f"{'Simulated archive: ' * results.info.is_simulated}{count(archive.n_replayed, 'document')} "
        f"replayed from {archive.replay_from}, of {archive.n_documents:,} in all. They went to "
        f"{archive.n_folders_in_use:,} of {count(archive.n_folders, 'folder')}. Nothing was moved."
    )


def accuracy(results: ResultsFile) -> Finding:
    (best,) = results.rows(
        "from jury_accuracy where slice = 'all' and condition = ?", jury_condition(results)
    )
    (plain,) = accuracy_rows(results, "jury", "slice = 'all' and condition = ?", best.condition)
    fair = results.first("from best_conditions") or plain
    busiest = (
        f"Always proposing the busiest folder, “{best.constant_label}”, gets "
        f"{whole_percent(best.constant_accuracy)}."
    )
    sentences = [
        "Each document's neighbours, the most similar documents filed before it, vote on its folder.",
        f"The best of {results.info.n_conditions} set-ups is "
        f"“{names.condition(results, best.condition)}”. It proposed the "
        f"exact folder for {rate_with_interval(best, 'jury_accuracy')} of documents"
        + f", and the right top-level folder for {rate_with_interval(best, 'parent_accuracy')}"
        * (best.parent_accuracy != best.jury_accuracy)
        + ".",
    ]
    if percent(fair.accuracy) != percent(best.jury_accuracy):
        sentences.append(
            "The best of many owes part of its lead to luck. Without that, expect "
            f"{rate_with_interval(fair, 'accuracy')}."
        )
    answers = {
        WHAT_TO_USE: f"{capitalised(names.prompt(results, best.condition))}. "
        "Neighbours are the most similar earlier documents.",
        "How often is the folder right?": f"{how_often(fair)} {busiest}",
    }
    return Finding(
        "filing", "How often the folder is right", "jury_accuracy", sentences, answers=answers
    )


def what_matters(results: ResultsFile) -> Finding:
    rows = results.rows("from factor_effects where kind = 'main' and effect is not null")
    table = [
        {
            "Change": change(row),
            "Points gained": points_with_interval(row, "effect", unit=""),
            "Conclusion": names.CONCLUSIONS[row.conclusion],
        }
        for row in rows
    ]
    sentence = "Each change is tested on the same documents, averaged over the other choices."
    return Finding(
        "factors",
        "What makes a difference",
        "factor_effects",
        [sentence, *off_zero_note(rows, "effect")],
        table,
    )


def hard_cases(results: ResultsFile) -> Finding | None:
    condition = jury_condition(results) or ""
    query = "from jury_accuracy where condition = ? and slice = ? and slice_value = 'true'"
    sentences = []
    for name, description in _SLICES.items():
        if row := results.first(query, condition, name):
            sentences.append(f"{row.n_items:,} of the documents {description}.")
            if name == "same_name_seen":
                off, on = (
                    results.rows(query, f"{condition.rpartition('=')[0]}={level}", name)[0]
                    for level in ("off", "on")
                )
                sentences.append(
                    f"Those are right {percent(off.jury_accuracy)} of the time, and "
                    f"{percent(on.jury_accuracy)} when moved to this year's folder."
                )
    return Finding("slices", "Hard cases", "jury_accuracy", sentences) if sentences else None


def archive_health(results: ResultsFile) -> Finding:
    (archive,) = results.rows("from filing_summary")
    (unmatched,) = results.rows(
        "select count(*) as n from jury_verdicts where condition = ? and n_votes = 0",
        jury_condition(results) or "",
    )
    counts = {
        "Known by name alone": archive.n_name_only,
        "Among those, files that could not be read": archive.n_unreadable,
        "With no similar earlier document, and counted as wrong": unmatched.n,
    }
    sentences = [f"{what}: {count(n, 'document')}." for what, n in counts.items() if n]
    sentences = sentences or ["Every document had text and a similar earlier document."]
    return Finding("health", "The data", "filing_summary", sentences)
