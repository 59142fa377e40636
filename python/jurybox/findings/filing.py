"""Findings of a filing backtest, in the words of filing."""

import re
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
    "text=name and body": "Reading the body as well as the name",
    "text=meaning": "Reading body and meaning as well as the name",
    "method=classifier": "A classifier in place of the neighbours",
    "method=both": "A classifier beside the neighbours",
    "recency=on": "Favouring recent documents",
    "year_rule=on": "Moving a yearly document to this year's folder",
}
_SLICES = {
    "folder_was_empty": "went to a folder that was still empty, which no method could have proposed",
    "same_name_seen": "had a name seen before, apart from the year",
}
_SOURCES_OF_TEXT = "Text comes from UTF-8, PDF and Word files, or from a table's “body” column."


def change(row: Any) -> str:
    """Name what a main effect changes."""
    level, baseline = (each.partition("=")[2] for each in (row.term, row.baseline))
    return _FACTORS.get(row.term, f"{level} neighbours in place of {baseline}")


def name_only_share(results: ResultsFile) -> float:
    """Return the share of replayed documents without text. Older backtests know only the archive's."""
    (archive,), filing = results.rows("from filing_summary"), results.study.filing
    if not filing or filing.n_replayed_name_only is None:
        return float(archive.n_name_only / archive.n_documents)
    return float(filing.n_replayed_name_only / archive.n_replayed)


def _why_text_is_untested(results: ResultsFile) -> str | None:
    (archive,), filing = results.rows("from filing_summary"), results.study.filing
    if (share := name_only_share(results)) > 0.5:
        documents = (
            f"{archive.n_name_only:,} of the {count(archive.n_documents, 'document')}"
            if 2 * archive.n_name_only > archive.n_documents
            else f"{whole_percent(share)} of the replayed documents"
        )
        return (
            f"No text was read from {documents}, so they are filed by name alone and this backtest cannot say "
            f"what their text is worth. {_SOURCES_OF_TEXT}"
        )
    if filing and 2 * filing.n_shared_openings > archive.n_documents:
        return (
            f"The opening text of {filing.n_shared_openings:,} of the {count(archive.n_documents, 'document')} is "
            "also that of a document in another folder, as with a template or a licence. Only the opening is "
            "read, so this backtest cannot say what their text is worth. Give a table whose “body” column "
            "holds the part that differs."
        )
    return None


def unread_bodies(results: ResultsFile) -> Finding | None:
    (archive,), sentence = results.rows("from filing_summary"), _why_text_is_untested(results)
    if not sentence and 2 * archive.n_name_only > archive.n_documents:
        sentence = (
            f"No text was read from {archive.n_name_only:,} of the {count(archive.n_documents, 'document')}, "
            f"mostly older ones, so new documents can be matched only with their names. {_SOURCES_OF_TEXT}"
        )
    return Finding("doubts", "Check this first", "filing_summary", [sentence]) if sentence else None


def why_another_set_up(results: ResultsFile) -> list[str]:
    """Explain a certified set-up that is not the one recommended."""
    named, rule = (
        jury_condition(results) or "",
        results.first("from accept_policy where is_certified"),
    )
    if not rule or rule.condition == named:
        return []
    return [
        f"The most accurate is {names.prompt(results, named)}, but proposals use "
        f"{names.prompt(results, rule.condition)}. The earliest third of the replayed documents chose that one, "
        "so that the rest could check it, and no other is certified."
    ]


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
    fair = results.first("from best_conditions where accuracy <= ?", plain.accuracy) or plain
    busiest = (
        f"Always proposing the busiest folder, “{best.constant_label}”, gets "
        f"{whole_percent(best.constant_accuracy)}."
    )
    sentences = [
        "Each document's folder is proposed from those filed before it: by its neighbours, which are the most "
        "similar ones, by a classifier that is trained on them, or by both.",
        f"Of {results.info.n_conditions} set-ups, the one to use is "
        f"“{names.condition(results, best.condition)}”. It proposed the "
        f"exact folder for {rate_with_interval(best, 'jury_accuracy')} of documents"
        + f", and the right top-level folder for {rate_with_interval(best, 'parent_accuracy')}"
        * (best.parent_accuracy != best.jury_accuracy)
        + ".",
    ]
    if rate_with_interval(fair, "accuracy") != rate_with_interval(best, "jury_accuracy"):
        sentences.append(
            "The best of many may owe part of its lead to luck. Allowing for that, expect "
            f"{rate_with_interval(fair, 'accuracy')}."
        )
    sentences += why_another_set_up(results)
    answers = {
        WHAT_TO_USE: f"{capitalised(names.prompt(results, best.condition))}."
        + " Neighbours are the most similar earlier documents."
        * ("method=classifier" not in best.condition),
        "How often is the folder right?": f"{how_often(fair)} {busiest}",
    }
    return Finding(
        "filing", "How often the folder is right", "jury_accuracy", sentences, answers=answers
    )


def what_matters(results: ResultsFile) -> Finding:
    rows = results.rows("from factor_effects where kind = 'main' and effect is not null")
    if _why_text_is_untested(results):
        rows = [
            row for row in rows if row.term != "text=name and body" or row.conclusion == "better"
        ]
    table = [
        {
            "Change": change(row),
            "Points gained": points_with_interval(row, "effect", unit=""),
            "Conclusion": names.CONCLUSIONS[row.conclusion],
        }
        for row in rows
    ]
    sentence = (
        "Each change is tested on the same documents, averaged over the other choices. One that "
        "could change no vote is left out."
    )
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
            switched = [
                results.first(
                    query, re.sub(r"year_rule=\w+", f"year_rule={level}", condition), name
                )
                for level in ("off", "on")
            ]
            off, on = switched
            if name == "same_name_seen" and off and on:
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
