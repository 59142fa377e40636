"""Findings on the data itself."""

from jurybox.findings.finding import Finding, count, listing
from jurybox.results.file import ResultsFile


def headline(results: ResultsFile) -> str:
    """Say in one line what was studied."""
    info = results.info
    clusters = f" in {count(info.n_clusters, 'cluster')}" * (info.n_clusters < info.n_scored_items)
    return (
        f"{'Simulated data: ' * info.is_simulated}{count(info.n_judgments, 'judgment')} by "
        f"{count(info.n_judges, 'judge')} under {count(info.n_conditions, 'condition')}; "
        f"{count(info.n_scored_items, 'scored item')}{clusters}. "
        f"Brackets hold {100 * info.confidence_level:g}% intervals."
    )


def data_health(results: ResultsFile) -> Finding:
    info = results.info
    issues = results.rows("from data_issues")
    sentences = [f"{count(info.n_failed, 'answer')} failed."] if info.n_failed else []
    if unscored := info.n_items - info.n_scored_items:
        sentences.append(f"Without gold, and so not scored: {count(unscored, 'item')}.")
    if info.is_scale_inferred:
        labels = [row.label for row in results.rows("from labels")]
        sentence = (
            f"The scale was inferred from {'gold' if info.n_scored_items else 'the answers'}: "
            f"{listing(labels)} ({'ordered' if info.is_ordered else 'unordered'})."
        )
        if any(issue.rule == "off_scale_answer" for issue in issues):
            sentence += " It leaves out the answers named below."
        sentences.append(sentence)
    sentences += [issue.message for issue in issues]
    return Finding("health", "Data health", "data_issues", sentences or ["No problems found."])
