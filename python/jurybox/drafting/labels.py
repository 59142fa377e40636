"""Drafting how answers are read: `extract`, `skip_blanks`, `recode`, and `range` or a scale."""

import pandas as pd

from jurybox.drafting.columns import MAX_LEVELS, labels_in, numbers_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import best_extraction, extracted
from jurybox.drafting.scores import guess_range
from jurybox.study.scale import InferredScale, comparable, infer_from_cells


def guess_labels(draft: Draft, *, is_whole: bool) -> None:
    names = draft.answer_columns()
    if not names:
        return
    answers = pd.concat([draft.cells[name] for name in names], ignore_index=True)
    gold = draft.golds()
    is_wide = "judge_columns" in draft.guesses
    if "correct" in draft.guesses:
        marks = sorted(answers.drop(labels_in(answers).index).dropna().unique())
        if marks:
            draft.guesses["recode"] = Guess(dict.fromkeys(marks, ""), "these usually mean missing")
        _guess_skip_blanks(draft, answers, marks)
        return

    pattern = _guess_extract(draft, answers, gold)
    read = extracted(answers, pattern) if pattern else answers
    sides = draft.columns("sides")
    golds = [*([] if gold is None else _texts(gold)), *sides]
    scale = infer_from_cells(_texts(answers), golds, extract=pattern, is_pairs=bool(sides))
    missing = None if sides else guess_range(draft, read, gold)
    if missing is not None:
        missing |= {old: "" for old, new in scale.recode.items() if not new}
        reason = f"{', '.join(missing)} usually means missing"
        scale = InferredScale([], False, "", recode=missing, recode_reason=reason)
    if is_wide:
        blanked = {old.lower() for old, new in scale.recode.items() if not new}
        marks = sorted(text for text in answers.dropna().unique() if text.lower() in blanked)
        # Beside gold, a code such as -1 is more often a judge's failure than a gap in the design.
        marks = [mark for mark in marks if gold is None or not mark[-1].isdigit()]
        _guess_skip_blanks(draft, answers, marks)
    _write_scale(draft, scale, is_whole=is_whole)
    if (gold is not None or sides) and "range" not in draft.guesses:
        _doubt_strangers(draft, read, scale)


def _texts(cells: pd.Series) -> list[str | None]:
    return [cell if isinstance(cell, str) else None for cell in cells.tolist()]


def _guess_extract(draft: Draft, answers: pd.Series, gold: pd.Series | None) -> str | None:
    if not (found := best_extraction(answers, gold)):
        return None
    target = "one word or number" if gold is None else "among gold's labels"
    draft.guesses["extract"] = Guess(
        found.pattern,
        f"with it {found.share_after:.1%} of the answers are {target}, "
        f"and without it {found.share_before:.1%}",
    )
    return found.pattern


def _guess_skip_blanks(draft: Draft, answers: pd.Series, marks: list[str]) -> bool:
    is_scored = bool({"gold", "correct"} & set(draft.guesses))
    if marks:
        reason = f"{', '.join(marks)} is taken as not asked; remove this if it is a failed answer"
    elif not answers.isna().any():
        return False
    elif is_scored:
        reason = "set it if a blank means not asked; without it a blank is a wrong answer"
    else:
        reason = "a blank among raters is taken as not asked"
    is_active = bool(marks) or not is_scored
    draft.guesses["skip_blanks"] = Guess("true", reason, is_active)
    return is_active


def _write_scale(draft: Draft, scale: InferredScale, *, is_whole: bool) -> None:
    if scale.recode:
        draft.guesses["recode"] = Guess(scale.recode, scale.recode_reason)
    if not scale.labels:
        return
    if not is_whole:
        obstacle = "later rows may hold other labels"
    elif any(label.startswith("[") and label.endswith("]") for label in scale.labels):
        obstacle = "the labels are lists"
    elif len(scale.labels) > MAX_LEVELS:
        obstacle = f"there are {len(scale.labels):,} labels"
    else:
        obstacle = None
        draft.guesses["scale"] = Guess(scale.labels, scale.reason)
    if obstacle:
        draft.doubts.append(
            f"`scale` is left for the build to infer, as {obstacle}: {scale.reason}"
        )
    if "order" in draft.guesses:
        return
    if scale.is_ordered:
        reason = "the labels are steps on a scale, so the jury takes the median"
    else:
        reason = "the jury takes the most votes; if the labels have an order, list them in it and set true"
    draft.guesses["ordered"] = Guess(str(scale.is_ordered).lower(), reason, is_active=is_whole)


def _doubt_strangers(draft: Draft, answers: pd.Series, scale: InferredScale) -> None:
    known = set(comparable(pd.Series([*scale.labels, *scale.recode], dtype=object)))
    labels = comparable(answers).dropna()
    strangers = answers[labels.index[~labels.isin(known)]]
    if len(strangers) > 0.1 * len(labels):
        examples = ", ".join(f"`{text[:40]}`" for text in strangers.value_counts().index[:3])
        keys = (
            "`scale` or `recode`"
            if len(numbers_in(strangers))
            else "`scale`, `recode` or `extract`"
        )
        draft.doubts.append(
            f"{len(strangers):,} of {len(labels):,} answers are off the scale and would fail, "
            f"such as {examples}. If they are answers, set {keys}."
        )
