"""What the next round of labels should settle."""

from jurybox.findings.catching import kind
from jurybox.results.file import ResultsFile
from jurybox.results.marts import Labels


def purpose(results: ResultsFile, question: str | None, *, is_even: bool) -> str:
    """Word a `question` of `unlabelled_items`, with what the draw favours unless it is even."""
    who = "judges" if results.info.n_judges > 1 else "judge"
    if question == "systems":
        aim, favoured = "each system's score", "systems with few labels, and unclear items"
    elif question == "ratings":
        aim, favoured = "the systems' ratings", "the battles of systems with few labels"
    elif question == "score":
        aim, favoured = "the score of the judged work", "unclear items"
    elif question == "catch_rate":
        is_named = results.find(Labels, "where is_to_catch limit 1")
        rare = f"{kind(results)}s" if is_named else "items with a rare label"
        aim, favoured = f"how many {rare} are caught", f"items that the {who} flagged"
    elif question == "choice":
        aim, favoured = f"which {_choices(results)} to use", "items on which the answers differ"
    elif question == "certificate":
        aim, favoured = "whether some verdicts can be accepted unseen", "the surest verdicts"
    else:
        aim, favoured = f"how close the {who} can come to people", "unclear items"
    if is_even:
        return (
            f"This round should help settle {aim}, and every unlabelled item had the same chance."
        )
    return f"This round should help settle {aim}, so it favours {favoured}."


def _choices(results: ResultsFile) -> str:
    if results.info.n_conditions == 1:
        return "judges"
    return "judges and prompt" if results.info.n_judges > 1 else "prompt"
