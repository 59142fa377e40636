"""Findings of a filing backtest, in the words of filing."""

from jurybox.findings.finding import (
    Finding,
    count,
    p_value,
    percent,
    points_with_interval,
    rate_with_interval,
)
from jurybox.findings.jury import best_condition
from jurybox.results.file import ResultsFile

_FACTORS = {
    "text": "Reading the body as well as the name",
    "recency": "Favouring recent documents",
    "year_rule": "Moving a yearly document to this year's folder",
}
_VERDICTS = {
    "better": "helps",
    "worse": "hurts",
    "equivalent": "matters little",
    "undecided": "undecided",
}
_SLICES = {
    "folder_was_empty": "went to a folder that was still empty, which no method could have proposed",
    "same_name_seen": "have a name seen before, apart from the year",
}


def headline(results: ResultsFile) -> str:
    (archive,) = results.rows("from filing_summary")
    return (
        f"{'Simulated archive: ' * results.info.is_simulated}{count(archive.n_replayed, 'document')} "
        f"replayed from {archive.replay_from}, of {archive.n_documents:,} in all. They went to "
        f"{archive.n_folders_in_use:,} of {count(archive.n_folders, 'folder')}. Nothing was moved. "
        f"Brackets hold {100 * results.info.confidence_level:g}% intervals."
    )


def accuracy(results: ResultsFile) -> Finding:
    best = best_condition(results)
    sentences = [
        f"The best set-up proposes the exact folder for {rate_with_interval(best, 'jury_accuracy')} "
        f"of documents, and the right top-level folder for {rate_with_interval(best, 'parent_accuracy')}.",
        f"Always proposing the busiest folder, {best.constant_label}, gets {percent(best.constant_accuracy)}.",
        f"That set-up is {best.condition}. As the best of {results.info.n_conditions}, it looks a "
        "little better than it is.",
    ]
    return Finding("filing", "How often the folder is right", "jury_accuracy", sentences)


def what_matters(results: ResultsFile) -> Finding:
    table = [
        {
            "Change": _FACTORS.get(
                row.term.split("=")[0], f"Neighbours: {row.term} against {row.baseline}"
            ),
            "Points": points_with_interval(row, "effect", unit=""),
            "Adjusted p": p_value(row.p_adjusted),
            "Conclusion": _VERDICTS[row.conclusion],
        }
        for row in results.rows("from factor_effects where kind = 'main' and effect is not null")
    ]
    sentence = "Each change is tested on the same documents, averaged over the other choices."
    return Finding("factors", "What makes a difference", "factor_effects", [sentence], table)


def hard_cases(results: ResultsFile) -> Finding | None:
    condition = best_condition(results).condition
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
        best_condition(results).condition,
    )
    sentences = [
        f"Known by name alone: {count(archive.n_name_only, 'document')}, of which "
        f"{archive.n_unreadable:,} could not be read.",
        f"With no similar earlier document, and counted as wrong: {unmatched.n:,}.",
    ]
    return Finding("health", "Data health", "filing_summary", sentences)
