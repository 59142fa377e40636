"""Whose figures the findings follow: the recommended judge or jury, under its condition."""

from dataclasses import dataclass
from typing import Any

from jurybox.findings import names
from jurybox.results.file import ResultsFile


@dataclass(frozen=True)
class Subject:
    """`decider` is a judge or `jury`, which stands in for a panel. `whose` names it with its condition."""

    decider: str
    condition: str
    whose: str


def subject(results: ResultsFile) -> Subject | None:
    """Return None if nothing was scored."""
    if scorer := results.first("from score_leaderboard where is_recommended"):
        judges = names.members(results, scorer.policy, "score_policy_members")
        decider, condition = judges[0] if len(judges) == 1 else "jury", scorer.condition
    elif policy := results.first(
        "from policy_leaderboard where policy <> 'constant' and accuracy is not null "
        "order by is_recommended desc, accuracy desc, calls_per_item, policy"
    ):
        judges = names.members(results, policy.policy)
        decider, condition = judges[0] if len(judges) == 1 else "jury", policy.condition
    elif best := results.first(
        "select decider, condition from best_conditions where decider = 'jury' union all "
        "(select 'jury', condition from jury_accuracy where slice = 'all' "
        "order by 2 * n_items >= max(n_items) over () desc, jury_accuracy desc, condition) union all "
        "(select judge, condition from judge_accuracy where slice = 'all' order by "
        "accuracy_low desc, judge, condition)"
    ):
        decider, condition = best.decider, _certified_if_as_good(results, best.condition)
    else:
        return None
    return Subject(
        decider, condition, names.judge(results, decider) + names.using(results, condition)
    )


def _certified_if_as_good(results: ResultsFile, best: str) -> str:
    """In filing, name the set-up that `propose` will use, unless it gives up more than `tolerance`."""
    certified = results.info.kind == "filing" and results.first(
        "select condition from accept_policy join jury_accuracy using (condition) where is_certified "
        "and slice = 'all' and jury_accuracy + ? >= "
        "(select jury_accuracy from jury_accuracy where slice = 'all' and condition = ?)",
        results.info.tolerance or 0,
        best,
    )
    return str(certified.condition) if certified else best


def accuracy_rows(
    results: ResultsFile, decider: str, where: str = "true", *parameters: Any
) -> list[Any]:
    """Return a judge's or the jury's rows by condition and slice value, with the columns of `judge_accuracy`."""
    jury = (
        "select condition, slice, slice_value, n_items, jury_accuracy as accuracy, "
        "jury_accuracy_low as accuracy_low, jury_accuracy_high as accuracy_high from "
        "jury_accuracy where ? = 'jury'"
    )
    table = jury if decider == "jury" else "from judge_accuracy where judge = ?"
    return results.rows(f"from ({table}) where {where}", decider, *parameters)


def has_jury(results: ResultsFile) -> bool:
    return bool(results.info.has_labels and results.info.n_judges > 1)


def jury_condition(results: ResultsFile) -> str | None:
    """Return the condition under which the jury is described: the subject's, or else the first."""
    if followed := subject(results):
        return followed.condition
    first = results.first("from jury_diagnostics")
    return first.condition if first else None


def is_learned(results: ResultsFile) -> bool:
    """Whether the recommended policy relearns the answers, which most tables take at face value."""
    return bool(
        results.first(
            "from policy_leaderboard where is_recommended and list_contains(?, policy)",
            names.LEARNED,
        )
    )
