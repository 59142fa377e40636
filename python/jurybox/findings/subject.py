"""The recommendation, and the judge or jury that stands for it in the tables of judges and juries."""

from dataclasses import dataclass

from jurybox.findings import names
from jurybox.findings.finding import listing
from jurybox.results.file import ResultsFile
from jurybox.results.marts import CatchRates, JudgeAccuracy, Recommendation, RecommendedAccuracy

_ENOUGH_TO_COMPARE = 300


@dataclass(frozen=True)
class Subject:
    """`decider` is a judge or `jury`, which stands in for a panel. `whose` names it with its condition."""

    decider: str
    condition: str
    whose: str


def recommended(results: ResultsFile) -> Recommendation:
    (row,) = results.read(Recommendation)
    return row


def has_only_scores(results: ResultsFile) -> bool:
    return bool(results.study.range and not results.study.pass_at)


def has_few_labels(results: ResultsFile) -> bool:
    """Whether the labels are too few to tell policies apart, so that a line-up would only show their luck."""
    return results.info.n_scored_items < _ENOUGH_TO_COMPARE


def scores_decide(results: ResultsFile) -> bool:
    """Whether numeric scores chose the recommendation. With labels to catch, its verdicts did."""
    return bool(results.study.range) and not results.find(CatchRates)


def recommended_judges(results: ResultsFile) -> list[str]:
    """Return the recommendation's judges, in the order in which it asks them."""
    chosen = recommended(results)
    if scores_decide(results):
        return names.members(results, chosen.policy, "score_policy_members")
    query = "select judge from policy_members where policy = ? order by step, judge"
    return results.column(query, chosen.policy) or list(filter(None, [chosen.members]))


def recommended_name(results: ResultsFile) -> str:
    """Name the recommendation with its judges, short enough for the middle of a sentence."""
    chosen, judges = recommended(results), recommended_judges(results)
    if chosen.policy == "constant":
        return f"always answering {names.label(chosen.constant_label)}"
    if not results.info.has_labels:
        return names.judge(results, chosen.closest_decider)
    if scores_decide(results) and chosen.policy == names.REPEATED:
        return names.repeated(results, "score_policy_members")
    if scores_decide(results) and len(judges) > 1:
        return f"the mean of {listing(judges)}"
    name = names.panel(results, chosen.policy, judges)
    if len(judges) < 2 or not results.words.has_judges:
        return name
    return (
        f"{name} ({listing(judges)})"
        if chosen.policy == "best_panel"
        else f"{name} of {listing(judges)}"
    )


def recommended_in_full(results: ResultsFile) -> str:
    """Name the recommendation with its judges and its condition."""
    condition = recommended(results).condition
    return recommended_name(results) + (names.using(results, condition) if condition else "")


def stand_in(results: ResultsFile) -> str | None:
    """Name what the tables of judges and juries show in place of the recommendation, if not itself."""
    chosen = recommended(results)
    if chosen.closest_decider != "jury":
        is_itself = not names.changes_answers(results, chosen.closest_policy)
        return (
            None
            if is_itself
            else f"the answers as {names.judge(results, chosen.closest_decider)} gives them"
        )
    is_everyone = chosen.policy == "best_panel" and chosen.n_members == results.info.n_judges
    if chosen.closest_policy == "full_jury" or is_everyone:
        return None
    return f"{'the mean' if scores_decide(results) else 'a plain vote'} of all the judges"


def accuracy_by_slice(results: ResultsFile) -> tuple[str, str, list[RecommendedAccuracy]]:
    """Return whose accuracy is broken down, its mart and its rows.

    It is the recommendation's, unless that is a constant answer or an older file did not break it down.
    """
    if recommended(results).policy != "constant" and (rows := results.read(RecommendedAccuracy)):
        return recommended_in_full(results), "recommended_accuracy", rows
    if not (followed := subject(results)):
        return "", "", []
    found = accuracy_rows(results, followed.decider, "condition = ?", followed.condition)
    mart = "jury_accuracy" if followed.decider == "jury" else "judge_accuracy"
    return followed.whose, mart, [RecommendedAccuracy(**vars(row)) for row in found]


def subject(results: ResultsFile) -> Subject | None:
    """Return None if nothing was scored."""
    chosen = recommended(results)
    if not results.info.n_scored_items or chosen.closest_decider is None:
        return None
    decider, condition = chosen.closest_decider, chosen.closest_condition
    return Subject(
        decider, condition, names.judge(results, decider) + names.using(results, condition)
    )


def accuracy_rows(
    results: ResultsFile, decider: str, where: str = "true", *parameters: object
) -> list[JudgeAccuracy]:
    """Return a judge's or the jury's rows by condition and slice value."""
    jury = (
        "select condition, slice, slice_value, n_items, jury_accuracy as accuracy, "
        "jury_accuracy_low as accuracy_low, jury_accuracy_high as accuracy_high from "
        "jury_accuracy where ? = 'jury'"
    )
    table = jury if decider == "jury" else "from judge_accuracy where judge = ?"
    return results.query(JudgeAccuracy, f"from ({table}) where {where}", decider, *parameters)


def counts_and_shares(results: ResultsFile) -> list[str]:
    """Return the sentence, if one is needed, for a finding that gives both counts and shares."""
    sentence = (
        f"The counts are of labelled {results.noun}s. The shares weigh each by how many it stands for, "
        "so they are not those counts divided."
    )
    return [sentence] if results.has_weights else []


def by_weight(results: ResultsFile) -> str:
    """Return the words for a share that stands beside the count of its labels."""
    return " by weight" if results.has_weights else ""


def has_jury(results: ResultsFile) -> bool:
    return bool(results.info.has_labels and results.info.n_judges > 1)


def jury_condition(results: ResultsFile) -> str | None:
    """Return the condition under which the jury is described."""
    return recommended(results).closest_condition


def is_learned(results: ResultsFile) -> bool:
    """Whether the recommended policy relearns the answers, which most tables take at face value."""
    return recommended(results).policy in names.LEARNED
