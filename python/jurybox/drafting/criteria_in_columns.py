"""Finding criteria that have columns of their own, such as tone and human_tone, and drafting each alone."""

import pandas as pd

from jurybox.drafting.columns import is_a_scale, share_among
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.guesses import guess_study
from jurybox.drafting.labels import guess_labels
from jurybox.drafting.names import CRITERIA, is_id, is_named, is_person, words_of
from jurybox.study.limits import MAX_CRITERIA

# The words that a criterion's columns share.
Stem = tuple[str, ...]
_PLAIN = set("label labels score scores rating ratings grade verdict answer value".split())  # noqa: SIM905
_LAYOUT = ("item", "judge", "factors", "cluster", "system", "show")


def drafts_by_columns(
    judgments: pd.DataFrame, items: pd.DataFrame | None, *, is_whole: bool
) -> dict[str, Draft]:
    names = [name for name in (*judgments, *([] if items is None else items)) if not is_id(name)]
    golds = list(filter(_is_gold, names))
    answers = [n for n in judgments if n in names and n not in golds and is_a_scale(judgments[n])]
    labelled = set(filter(None, map(_stem, golds)))
    known = {(word,) for name in answers for word in words_of(name) if word in CRITERIA}
    stems = labelled | {one for one in known if not any(one[0] in stem for stem in labelled)}
    stems |= _alike(judgments[answers], stems, labelled)
    owners = {name: _owner(name, stems) for name in names}
    judged = list(dict.fromkeys(filter(None, map(owners.get, answers))))
    if not 1 < len(judged) <= MAX_CRITERIA:
        return {}

    def own(cells: pd.DataFrame, stem: Stem) -> pd.DataFrame:
        return cells[[name for name in cells if owners.get(name) in (None, stem)]]

    drafts = {}
    for stem in judged:
        listed = None if items is None else own(items, stem)
        draft = guess_study(own(judgments, stem), listed, is_whole=is_whole)
        # A gold that is not named for the criterion would be every criterion's.
        read = draft.answer_columns() or draft.columns("correct")
        if read and all(owners.get(name) == stem for name in (*read, *draft.columns("gold"))):
            drafts[stem] = draft
    # Without gold, little shows which column holds answers. They are laid out like the labelled ones.
    if model := next((draft for draft in drafts.values() if draft.columns("gold")), None):
        for stem in (stem for stem in judged if stem not in drafts and stem not in labelled):
            columns = [name for name in answers if owners[name] == stem]
            drafts[stem] = _laid_out_like(model, own(judgments, stem), columns, is_whole=is_whole)
    return {"_".join(stem): drafts[stem] for stem in judged if stem in drafts}


def _is_gold(name: str) -> bool:
    is_detail = any(is_named(role, name) for role in ("remark", "time", "confidence"))
    return (is_person(name) or is_named("likely gold", name)) and not is_detail


def _stem(name: str) -> Stem:
    roles = ("likely gold", "summary", "model", "person", "remark", "confidence")
    return tuple(
        word
        for word in words_of(name)
        if len(word) > 1
        and not word.isdigit()
        and word not in _PLAIN
        and not any(is_named(role, word) for role in roles)
    )


def _owner(name: str, stems: set[Stem]) -> Stem | None:
    fitting = sorted(stem for stem in stems if set(stem) <= set(words_of(name)))
    return max(fitting, key=len, default=None)


def _alike(answers: pd.DataFrame, stems: set[Stem], labelled: set[Stem]) -> set[Stem]:
    """Return the stems of other columns that are named and filled as a labelled criterion's answers are."""
    owned = {name: stem for name in answers if (stem := _owner(name, stems)) and stem in labelled}
    found = set()
    for name in (name for name in answers if not _owner(name, stems)):
        for model, stem in owned.items():
            pattern = set(words_of(model)) - set(stem)
            # With one criterion and a bare name, any flag or count would fit.
            is_telling = bool(pattern) or len(set(owned.values())) > 1
            own = tuple(word for word in words_of(name) if word not in pattern)
            is_named_alike = pattern < set(words_of(name)) and set(own) <= set(_stem(name))
            is_a_judges = any(is_named("model", word) for word in pattern)
            is_filled_alike = is_a_judges or share_among(answers[name], answers[model]) > 0.8
            if is_telling and is_named_alike and is_filled_alike:
                found.add(own)
    return found


def _laid_out_like(
    model: Draft, judgments: pd.DataFrame, columns: list[str], *, is_whole: bool
) -> Draft:
    keys = [key for key in _LAYOUT if key in model.guesses]
    draft = Draft(judgments, {key: model.guesses[key] for key in keys})
    reason = "named and filled like the other criteria's answers"
    if model.columns("judge_columns"):
        draft.guesses["judge_columns"] = Guess(columns, reason)
    else:
        draft.take("label", columns, reason)
    guess_labels(draft, is_whole=is_whole)
    draft.doubts.append("No column looks like its gold. `jurybox sample` picks items to label.")
    return draft
