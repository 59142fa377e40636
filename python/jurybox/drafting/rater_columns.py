"""Recognising a column for each of several people, beside the model judges."""

import pandas as pd

from jurybox.drafting.answers import guess_answers
from jurybox.drafting.columns import beats_chance, is_a_scale, labels_in, numbers_in, share_among
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import as_read
from jurybox.drafting.item_key import MAX_SLIPS
from jurybox.drafting.names import has_models, is_id, is_named, is_person, series_in, words_of


def guess_rater_columns(draft: Draft) -> bool:
    """Take the people's columns as gold, and the judges' answers with them, if there are both."""
    cells, people = draft.cells, _people(draft)
    if len(people) < 2:
        return False
    ratings = pd.DataFrame({name: labels_in(cells[name]) for name in people}, index=cells.index)
    summaries = [
        name
        for name in draft.unused()
        if is_named("summary", name)
        and not is_named("model", name)
        and draft.describes_item(name)
        and name not in people
    ]
    for name in draft.unused():
        if is_named("surely gold", name) and share_among(cells[name], cells[people[0]]) > 0.5:
            if not _is_made_from(cells[name], ratings):
                draft.doubts.append(
                    f"{name} is not the vote of {', '.join(people)}, so it is kept as gold. To "
                    "hold the judges against those people, list their columns under `gold`."
                )
                return False
            summaries.append(name)

    # The answers are sought as if there were one gold: each item's first rating.
    first = cells[people[0]].where(ratings[people[0]].notna())
    for name in people[1:]:
        first = first.where(first.notna(), cells[name].where(ratings[name].notna()))
    trial = draft.on(cells.drop(columns=people + summaries).assign(gold=first))
    guess_answers(trial)
    answers = trial.answer_columns()
    if trial.columns("gold") != ["gold"] or not answers or "gold" in answers:
        return False
    read = as_read(cells[answers[0]], first)
    are_scores = not (numbers_in(read).empty or numbers_in(first).empty)
    judges = [name for judge in trial.columns("judge") for name in cells[judge].dropna().unique()]
    if not (are_scores or share_among(read, first) >= 0.5):
        return False
    if not judges and not has_models(answers, people):
        return False
    draft.adopt(trial)
    draft.guesses["gold"] = Guess(people, "by their names, each holds one person's ratings")
    if series_in(people) != people:
        draft.doubts.append(
            f"{', '.join(people)} are taken as people who answer one question. If they are "
            "different criteria, keep in `gold` only the one that the judges answer."
        )
    return True


def _people(draft: Draft) -> list[str]:
    """Return the item's columns that are named for people and share a scale."""
    cells = draft.cells
    named = [
        name
        for name in draft.unused()
        if is_person(name)
        and not is_id(name)
        and not any(is_named(role, name) for role in ("remark", "time", "confidence", "summary"))
        and is_a_scale(cells[name])
        and not labels_in(cells[name]).empty
        and draft.share_in_conflict(name) <= MAX_SLIPS
    ]
    series = series_in(named)
    # Beside `gpt_fluency`, `human_fluency` names a criterion, where `human_kim` names a person.
    answers = [name for name in cells if name not in named and not is_named("remark", name)]
    others = {word for name in answers for word in words_of(name)}

    def is_criterion(name: str) -> bool:
        own = {word for word in words_of(name) if not is_person(word)}
        return is_named("criterion", name) or bool(own & others)

    def is_peer(name: str, other: str) -> bool:
        if name in series and other in series:
            are_scores = not (numbers_in(cells[name]).empty or numbers_in(cells[other]).empty)
            is_alike = are_scores or share_among(cells[name], cells[other]) >= 0.5
            return is_alike and series_in([name, other]) == [name, other]
        is_plain = not (is_criterion(name) or is_criterion(other))
        return is_plain and beats_chance(cells[name], cells[other])

    groups = [[name for name in named if is_peer(name, other)] for other in named[:10]]
    return max(groups, key=len, default=[])


def _is_made_from(gold: pd.Series, ratings: pd.DataFrame) -> bool:
    """Tell whether a gold is only the people's plurality, median or mean."""
    labels = labels_in(gold)
    ratings = ratings.loc[labels.index].dropna(how="all")
    labels = labels[ratings.index]
    votes = [ratings.eq(ratings[name], axis=0).sum(axis=1) for name in ratings]
    fits = [ratings.eq(labels, axis=0).sum(axis=1) == pd.concat(votes, axis=1).max(axis=1)]
    if not (scores := numbers_in(labels)).empty:
        numbers = ratings.apply(pd.to_numeric, errors="coerce").loc[scores.index]
        fits += [
            (scores - mid).abs() < 0.051 for mid in (numbers.mean(axis=1), numbers.median(axis=1))
        ]
    return any(fit.mean() > 0.98 for fit in fits)
