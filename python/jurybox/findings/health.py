"""Findings on the data itself."""

from jurybox.findings.doubts import in_prose
from jurybox.findings.finding import Finding, count, listing
from jurybox.findings.names import plain
from jurybox.findings.policy import HOW_OFTEN, WHAT_TO_USE
from jurybox.findings.unlabelled import raw_rates
from jurybox.results.file import ResultsFile
from jurybox.results.marts import DataIssues, Labels


def headline(results: ResultsFile) -> str:
    """Say in one line what was studied."""
    info = results.info
    prompts = f" and {count(info.n_conditions, 'prompt')}" if info.n_conditions > 1 else ""
    studied = (
        f"{count(info.n_judgments, 'judgment')} of {count(info.n_items, 'item')}, "
        f"by {count(info.n_judges, 'judge')}{prompts}."
    )
    return f"Simulated data: {studied}" if info.is_simulated else studied


def what_is_right(results: ResultsFile) -> str:
    if results.study.range and not results.study.pass_at:
        return "Gold is the score that people gave."
    if results.info.has_labels:
        return "Right means agreeing with gold, the labels that were given as correct."
    return "Right means marked correct in the data."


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
        labels = [row.label for row in results.read(Labels)]
        order = "in order" if info.is_ordered else "in no order"
        sentences.append(f"The labels were inferred from the data: {listing(labels)}, {order}.")
    study = results.study
    if study.label and not study.judge_columns and not study.filing:
        golds = [f"“{plain(name)}”" for name in study.columns("gold")]
        gold = f", and gold from {listing(golds)}" if golds else ""
        sentences.append(f"The answers come from the column “{plain(study.label)}”{gold}.")
    issues = results.read(DataIssues, "where is_doubt is not true")
    sentences += [in_prose(results, issue.message) for issue in issues]
    if not issues and not results.find(DataIssues):
        sentences.append("No problems were found in the files.")
    return Finding(
        "health", "The data", "data_issues", sentences, answers=_no_recommendation(results)
    )


def _no_recommendation(results: ResultsFile) -> dict[str, str]:
    info = results.info
    if info.n_failed == info.n_judgments:
        return {WHAT_TO_USE: "Nothing can be recommended, because no answer could be read."}
    if not info.n_scored_items:
        return raw_rates(results) or {
            HOW_OFTEN: "That cannot be said, because no item has a gold label. "
            "The command “jurybox sample” picks items to label."
        }
    if info.has_labels and not results.column(
        "select 1 from policy_leaderboard where is_recommended union select 1 from score_leaderboard"
    ):
        return {WHAT_TO_USE: "There are too few independent labelled items to recommend anything."}
    return {}
