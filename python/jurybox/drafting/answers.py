"""Guessing which columns hold the judges, their answers and the gold."""

from jurybox.drafting.columns import (
    RIGHT_OR_WRONG,
    beats_chance,
    labels_in,
    named_like,
    share_among,
)
from jurybox.drafting.draft import Draft, Guess


def guess_answers(draft: Draft) -> None:
    cells = draft.cells
    of_item = [name for name in draft.unused() if draft.describes_item(name)]
    is_long = draft.n_repeated_rows() > 0
    outcomes = [name for name in draft.unused() if set(labels_in(cells[name])) <= RIGHT_OR_WRONG]
    correct = [
        name
        for name in named_like("correct", outcomes)
        if name not in named_like("label", outcomes)
    ]
    golds = [name for name in named_like("gold", of_item) if name not in correct]
    labels = named_like("label", draft.unused())
    truths = [name for name in correct if _marks_the_truth(draft, name, outcomes)]
    named = labels + correct + named_like("judge", outcomes)
    if truths and (verdicts := [name for name in named if name in outcomes and name not in truths]):
        golds, labels, correct = truths + golds, verdicts, []
    labels = [name for name in labels if not (is_long and name in golds[:1])]
    if not is_long and golds and (len(labels) > 1 or golds[0].lower() != "label"):
        labels = [name for name in labels if name != golds[0]]

    if _guess_wide(draft, golds, outcomes, correct):
        return
    judges = [
        name
        for name in named_like("judge", draft.unused())
        if name not in (*labels, *golds, *correct)
    ]
    draft.take("judge", sorted(judges, key=draft.describes_item), "by its name")
    if not labels and golds:
        labels = [
            n
            for n in draft.unused()
            if n not in golds + correct and share_among(cells[n], cells[golds[0]]) > 0.8
        ]
    if labels and golds and labels[0] != golds[0]:
        labels.sort(key=lambda name: share_among(cells[name], cells[golds[0]]) < 0.5)
        golds = [
            name
            for name in golds
            if name != labels[0] and share_among(cells[labels[0]], cells[name]) >= 0.5
        ]
    else:
        golds = []

    if correct and not golds:
        draft.take("correct", correct, "it holds right or wrong")
    elif labels:
        draft.take("label", labels, "by its name or values")
        _guess_gold(draft, golds, of_item)
    else:
        draft.doubts.append(
            "No column looks like the judge's answer. Add `label` and `gold`, or `correct`."
        )


def _marks_the_truth(draft: Draft, name: str, outcomes: list[str]) -> bool:
    """Tell gold with a name like `human_correct` from a judge's own right or wrong."""
    if draft.n_repeated_rows() > 0:
        return draft.describes_item(name)
    return len(outcomes) > 1 and bool(named_like("gold", [name.lower().replace("correct", "")]))


def _guess_wide(draft: Draft, golds: list[str], outcomes: list[str], correct: list[str]) -> bool:
    """Take a column for each judge, if two or more look so. A factor may make ids repeat."""
    cells, is_long = draft.cells, draft.n_repeated_rows() > 0
    columns = [] if is_long else outcomes
    # A lone `correct` among columns that follow it is their gold.
    if not golds and len(correct) == 1:
        n_following = sum(beats_chance(cells[name], cells[correct[0]]) for name in columns)
        golds = correct if n_following > 2 else []
    if golds:
        gold = cells[golds[0]]
        others = [name for name in draft.unused() if name not in (golds[0], *correct)]
        alike = [name for name in others if share_among(cells[name], gold) > 0.6]
        skilled = [name for name in others if beats_chance(cells[name], gold)]
        if is_long and (
            len(set(skilled) - set(golds)) < 2
            or named_like("judge", [name for name in others if name not in skilled])
        ):
            return False
        columns = skilled if len(skilled) > 1 else alike
        if len(columns) > 1 and (blind := [name for name in alike if name not in skilled]):
            draft.doubts.append(
                f"Gold's labels also appear in {', '.join(blind)}, with agreement near chance. "
                "Only judges belong in `judge_columns`, but a poor judge does too."
            )
    if len(columns) < 2:
        return False
    draft.guesses["judge_columns"] = Guess(columns, "each holds one judge's answers")
    draft.take("gold", golds, "by its name")
    if not golds:
        draft.guesses["correct"] = Guess(
            "correct", "with no gold, the cells are taken as right or wrong; check this"
        )
    return True


def _guess_gold(draft: Draft, named: list[str], of_item: list[str]) -> None:
    answers = draft.cells[draft.columns("label")[0]]
    alike = [
        name
        for name in of_item
        if name in draft.unused()
        and min(share_among(answers, draft.cells[name]), share_among(draft.cells[name], answers))
        > 0.8
    ]
    draft.take("gold", alike, "it describes the item and has the answers' values; check this one")
    draft.take("gold", named, "by its name")
    if "gold" not in draft.guesses:
        draft.doubts.append(
            "No column looks like gold. Without `gold` there are verdicts but no accuracy."
        )
