"""Findings of a filing backtest, in the words of filing."""

import re
from collections.abc import Mapping

from jurybox.findings import Outline, automation, confidence, names, trend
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
from jurybox.findings.subject import accuracy_rows, recommended
from jurybox.results.file import ResultsFile
from jurybox.results.marts import (
    FactorEffects,
    FilingSummary,
    JuryAccuracy,
)
from jurybox.results.words import Words

_FACTORS = {
    "text=name and body": "Reading the body as well as the name",
    "text=meaning": "Reading body and meaning as well as the name",
    "method=classifier": "A classifier in place of the neighbours",
    "method=both": "A classifier beside the neighbours",
    "recency=on": "Favouring recent documents",
    "year_rule=on": "Moving a yearly document to this year's folder",
}
_LEVELS = {
    "text": {"name": "name only", "name and body": "name and body", "meaning": "words and meaning"},
    "recency": {"on": "recent ones favoured", "off": ""},
    "year_rule": {"on": "this year's folder", "off": ""},
    "method": {"neighbours": "", "classifier": "", "both": ""},
}
_SLICES = {
    "folder_was_empty": "went to a folder that was still empty, which no method could have proposed",
    "same_name_seen": "had the same name as an earlier one, apart from any year in it",
}
_SOURCES_OF_TEXT = "Text comes from text, PDF, Word and RTF files, or from a table's “body” column."


def _set_up(levels: Mapping[str, str]) -> str:
    voters = {"classifier": "classifier", "both": "classifier and {} neighbours"}
    phrase = voters.get(levels.get("method", ""), "{} neighbours")
    parts = [
        phrase.format(level) if name == "k" else _LEVELS[name][level]
        for name, level in levels.items()
    ]
    return ", ".join(filter(None, parts))


def change(row: FactorEffects) -> str:
    """Name what a main effect changes."""
    level, baseline = (each.partition("=")[2] for each in (row.term, row.baseline))
    return _FACTORS.get(row.term, f"{level} neighbours in place of {baseline}")


def name_only_share(results: ResultsFile) -> float:
    """Return the share of replayed documents without text. Older backtests know only the archive's."""
    (archive,), filing = results.read(FilingSummary), results.study.filing
    if not filing or filing.n_replayed_name_only is None:
        return float(archive.n_name_only / archive.n_documents)
    return float(filing.n_replayed_name_only / archive.n_replayed)


def _why_text_is_untested(results: ResultsFile) -> str | None:
    (archive,), filing = results.read(FilingSummary), results.study.filing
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
    (archive,), sentence = results.read(FilingSummary), _why_text_is_untested(results)
    if not sentence and 2 * archive.n_name_only > archive.n_documents:
        sentence = (
            f"No text was read from {archive.n_name_only:,} of the {count(archive.n_documents, 'document')}, "
            f"mostly older ones, so new documents can be matched only with their names. {_SOURCES_OF_TEXT}"
        )
    return Finding("doubts", "Check this first", "filing_summary", [sentence]) if sentence else None


def headline(results: ResultsFile) -> str:
    (archive,) = results.read(FilingSummary)
    opening = "Simulated archive: " if results.info.is_simulated else ""
    return (
        f"{opening}{count(archive.n_replayed, 'document')} "
        f"replayed from {archive.replay_from}, of {archive.n_documents:,} in all. They went to "
        f"{archive.n_folders_in_use:,} of {count(archive.n_folders, 'folder')}. Nothing was moved."
    )


def accuracy(results: ResultsFile) -> Finding:
    chosen = recommended(results)
    (replayed,) = results.read(
        JuryAccuracy, "where slice = 'all' and condition = ?", chosen.condition
    )
    busiest = (
        f"Always proposing the busiest folder, “{replayed.constant_label}”, gets "
        f"{whole_percent(replayed.constant_accuracy)}."
    )
    found = f"the exact folder for {rate_with_interval(replayed, 'jury_accuracy')} of the replayed documents"
    if replayed.parent_accuracy != replayed.jury_accuracy:
        found += f", and the right top-level folder for {rate_with_interval(replayed, 'parent_accuracy')}"
    sentences = [
        "Each document's folder is proposed from the documents filed before it. Its neighbours, the most "
        "similar of those, can vote for their own folders. A classifier that has learned from the earlier "
        "documents can vote too.",
        "A set-up says what is read, such as the name and body, and who votes. With “recent ones favoured”, "
        "newer neighbours count for more. With “this year's folder”, a document that comes every year goes to "
        "the folder for its own year, and not to last year's.",
        f"Of {results.info.n_conditions} set-ups, the one to use is "
        f"“{names.condition(results, chosen.condition)}”. It proposed {found}.",
    ]
    is_held_out = chosen.accuracy is not None
    if is_held_out and rate_with_interval(chosen, "accuracy") != rate_with_interval(
        replayed, "jury_accuracy"
    ):
        sentences.append(
            "That set-up was picked with hindsight. A fairer test files each period with the set-up that "
            f"had done best before it, and gets {rate_with_interval(chosen, 'accuracy')}. That is the figure "
            "to expect."
        )
    set_up = names.prompt(results, chosen.condition)
    advice = {
        "usable": f"{capitalised(set_up)}.",
        "not scored": f"Too few documents were replayed to choose, so proposals come from {set_up}.",
    }.get(
        chosen.standing,
        f"No set-up is fit to file on its own yet. The best for suggestions is {set_up}.",
    )
    if "method=classifier" not in chosen.condition:
        advice += " Neighbours are the most similar earlier documents."
    (plain,) = accuracy_rows(results, "jury", "slice = 'all' and condition = ?", chosen.condition)
    answers = {
        WHAT_TO_USE: advice,
        "How often is the folder right?": f"{how_often(chosen if is_held_out else plain)} {busiest}",
    }
    return Finding(
        "filing", "How often the folder is right", "recommendation", sentences, answers=answers
    )


def main_effects(results: ResultsFile) -> list[FactorEffects]:
    """Return the changes that this archive can test."""
    rows = results.read(FactorEffects, "where kind = 'main' and effect is not null")
    if _why_text_is_untested(results):
        rows = [
            row for row in rows if row.term != "text=name and body" or row.conclusion == "better"
        ]
    return rows


def what_matters(results: ResultsFile) -> Finding:
    rows = main_effects(results)
    table = [
        {
            "Change": change(row),
            "Points gained": points_with_interval(row, "effect", unit=""),
            "Conclusion": names.CONCLUSIONS[row.conclusion],
        }
        for row in rows
    ]
    sentence = (
        "Each row compares the set-ups that have a change with those that lack it, on the same documents. "
        "A change that could not affect this archive is left out."
    )
    return Finding(
        "factors",
        "What makes a difference",
        "factor_effects",
        [sentence, *off_zero_note(rows, "effect")],
        table,
    )


def hard_cases(results: ResultsFile) -> Finding | None:
    condition = recommended(results).condition
    query = "where condition = ? and slice = ? and slice_value = 'true'"
    sentences = []
    for name, description in _SLICES.items():
        if row := results.find(JuryAccuracy, query, condition, name):
            sentences.append(f"{row.n_items:,} of the documents {description}.")
            switched = [
                results.find(
                    JuryAccuracy,
                    query,
                    re.sub(r"year_rule=\w+", f"year_rule={level}", condition),
                    name,
                )
                for level in ("off", "on")
            ]
            off, on = switched
            if name == "same_name_seen" and off and on:
                sentences.append(
                    f"For those, the proposal is right {percent(on.jury_accuracy)} of the time with "
                    f"“this year's folder”, and {percent(off.jury_accuracy)} without it."
                )
    return Finding("slices", "Hard cases", "jury_accuracy", sentences) if sentences else None


def archive_health(results: ResultsFile) -> Finding:
    (archive,) = results.read(FilingSummary)
    (n_unmatched,) = results.column(
        "select count(*) from jury_verdicts where condition = ? and n_votes = 0",
        recommended(results).condition,
    )
    counts = {
        "Known by name alone": archive.n_name_only,
        "Among those, files that could not be read": archive.n_unreadable,
        "With no similar earlier document, and counted as wrong": n_unmatched,
    }
    sentences = [f"{what}: {count(n, 'document')}." for what, n in counts.items() if n]
    sentences = sentences or ["Every document had text and a similar earlier document."]
    return Finding("health", "The data", "filing_summary", sentences)


WORDS = Words(
    item="document",
    verdict="proposal",
    label="Folder",
    jury="the vote on folders",
    condition="set-up",
    settings=_set_up,
    surest="the surest proposals",
    has_judges=False,
)
OUTLINE = Outline(
    headline,
    lambda _: (
        "A document is replayed by proposing a folder for it as if it had just come in. "
        "A proposal is right when it names the folder that the document really went to."
    ),
    [
        unread_bodies,
        accuracy,
        what_matters,
        automation.automation,
        confidence.confidence,
        confidence.thresholds,
        hard_cases,
        trend.trend,
        archive_health,
    ],
)
