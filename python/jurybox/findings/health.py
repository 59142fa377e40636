"""Findings on the data itself."""

from jurybox.findings.doubts import in_prose
from jurybox.findings.finding import Finding, count, listing
from jurybox.findings.policy import HOW_OFTEN, WHAT_TO_USE
from jurybox.results.file import ResultsFile


def headline(results: ResultsFile) -> str:
    """Say in one line what was studied."""
    info = results.info
    prompts = f" and {count(info.n_conditions, 'prompt')}" * (info.n_conditions > 1)
    return (
        f"{'Simulated data: ' * info.is_simulated}{count(info.n_judgments, 'judgment')} of "
        f"{count(info.n_items, 'item')}, by {count(info.n_judges, 'judge')}{prompts}."
    )


def data_health(results: ResultsFile) -> Finding:
    info = results.info
    sentences = [f"{count(info.n_failed, 'answer')} could not be read."] if info.n_failed else []
    if unscored := info.n_items - info.n_scored_items:
        sentences.append(f"Without gold, and so not scored: {count(unscored, 'item')}.")
    if info.n_clusters < info.n_scored_items:
        sentences.append(
            f"The scored items come in {count(info.n_clusters, 'related group')}, and every range allows for that."
        )
    if info.is_scale_inferred:
        labels = [row.label for row in results.rows("from labels")]
        order = "in order" if info.is_ordered else "in no order"
        sentences.append(f"The labels were inferred from the data: {listing(labels)}, {order}.")
    issues = results.rows("from data_issues where is_doubt is not true")
    sentences += [in_prose(results, issue.message) for issue in issues]
    if not issues and not results.first("from data_issues"):
        sentences.append("No problems were found in the files.")
    return Finding(
        "health", "The data", "data_issues", sentences, answers=_no_recommendation(results)
    )


def _no_recommendation(results: ResultsFile) -> dict[str, str]:
    info = results.info
    if info.n_failed == info.n_judgments:
        return {WHAT_TO_USE: "Nothing can be recommended, because no answer could be read."}
    if not info.n_scored_items:
        return {
            HOW_OFTEN: "That cannot be said, because no item has a gold label. "
            "The command “jurybox sample” picks items to label."
        }
    if info.has_labels and not results.first(
        "select 1 from policy_leaderboard where is_recommended union select 1 from score_leaderboard"
    ):
        return {WHAT_TO_USE: "There are too few independent labelled items to recommend anything."}
    return {}
