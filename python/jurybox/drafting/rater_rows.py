"""Recognising people's rows among the judgments."""

from jurybox.drafting.columns import MAX_LEVELS, is_constant_within
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.item_key import MAX_SLIPS, fewest, lengthen
from jurybox.drafting.names import has_models, is_named, is_person, named_like

_MAX_KINDS = 6
_MACHINES = {"eval", "api", "code"}


def guess_rater_rows(draft: Draft) -> None:
    """Take `raters`, and move their rows from the draft's cells to its ratings."""
    if "label" not in draft.guesses or "gold" in draft.guesses:
        return
    if not (found := _by_kind(draft) or _by_judge(draft)):
        return
    name, values = found
    if "judge" not in draft.guesses:
        draft.take("judge", [name], "it says who answered")
    is_rating = draft.cells[name].isin(values)
    draft.cells, draft.ratings = draft.cells[~is_rating], draft.cells[is_rating]
    draft.guesses["raters"] = Guess(
        {name: values if len(values) > 1 else values[0]},
        f"these {is_rating.sum():,} rows look like people's, so gold comes from them",
    )


def _by_kind(draft: Draft) -> tuple[str, list[str]] | None:
    """Return a column such as `source` that sorts the judges into people and models."""
    cells, judge = draft.cells, draft.columns("judge")
    kinds = named_like("kind", draft.unused())
    for name in kinds + [name for name in draft.unused() if judge and name not in kinds]:
        values = cells[name].dropna().unique().tolist()
        # A `source` of the text can be `human` too, but then every judge has rows of both kinds.
        if len(values) > _MAX_KINDS or (judge and not is_constant_within(cells, name, judge)):
            continue
        people = [value for value in values if is_person(value) or is_named("manual", value)]
        if is_person(name) and len(values) == 2:
            people += [value for value in values if value.lower() in ("1", "true", "yes")]
        others = [value for value in values if value not in people]
        if others:
            is_mixed = has_models(others, people) or not any(map(is_person, people))
            is_mixed |= not _MACHINES.isdisjoint(map(str.lower, others))
        else:
            is_mixed = name in kinds and bool(cells[name].isna().any())
        if people and is_mixed and (judge or not draft.describes_item(name)):
            return name, people
    return None


def _by_judge(draft: Draft) -> tuple[str, list[str]] | None:
    for name in draft.columns("judge"):
        judges = draft.cells[name].dropna().unique().tolist()
        people = [judge for judge in judges if is_person(judge) or is_named("surely gold", judge)]
        if people and has_models([judge for judge in judges if judge not in people], people):
            return name, sorted(people)
    return None


def give_one_rating(draft: Draft) -> None:
    """Lengthen a key under which a person rates an item many times: people have no conditions."""
    if (ratings := draft.ratings) is None:
        return
    keys = [*draft.columns("item"), *draft.columns("judge"), *draft.columns("order")]

    def n_repeats(more: list[str]) -> int:
        return int(ratings.duplicated([*keys, *more]).sum())

    if n_repeats([]) <= MAX_SLIPS * len(ratings):
        return
    parts = [
        name
        for name in draft.unused()
        if draft.cells[name].nunique() <= MAX_LEVELS
        and draft.cells[name].notna().all()
        and ratings[name].isin(draft.cells[name].unique()).all()
        and not any(is_named(role, name) for role in ("label", "value", "remark", "time"))
    ]
    if parts := fewest(parts, n_repeats):
        lengthen(draft, parts, "under a shorter key a person rates an item several times")
