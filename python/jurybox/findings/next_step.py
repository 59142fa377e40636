"""The one command to run after a build."""

from jurybox.findings.subject import has_only_scores, recommended
from jurybox.results.file import ResultsFile


def next_step(results: ResultsFile) -> tuple[str, list[str]] | None:
    """Return what to do, and the command's name and options. None if there is only the report to read."""
    info, chosen = results.info, recommended(results)
    if not results.words.has_judges or info.n_failed == info.n_judgments:
        return None
    can_label = info.has_labels and info.n_scored_items < info.n_items
    label = "have people label a sample", ["sample"]
    if results.study.system or results.study.contestants:
        return label if can_label else None
    if chosen.is_certified:
        return "write the policy to deploy", ["policy", "--out", "policy.py"]
    # More labels would only confirm that a weak judge is weak.
    is_weak = chosen.standing in ("too weak", "no judge helps")
    is_done = has_only_scores(results) and chosen.is_usable and chosen.is_settled
    if can_label and not is_weak and not is_done:
        return label
    return ("read what the judges got wrong", ["mistakes"]) if info.n_scored_items else None
