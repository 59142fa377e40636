"""Drafting how answers are read: `extract`, `skip_blanks`, `recode`, and `range` or a scale."""

from dataclasses import replace

import pandas as pd

from jurybox.drafting.columns import MAX_LEVELS, labels_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.drafting.extraction import best_extraction, extracted
from jurybox.drafting.scores import guess_range
from jurybox.study.scale import InferredScale, infer_from_cells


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

    _guess_reading(draft, answers, gold)
    read = extracted(answers, draft.columns("answer_field"), draft.columns("extract"))
    sides = draft.columns("sides")
    golds = [*([] if gold is None else gold.dropna()), *sides]
    strong = {side.replace(">", ">>"): side for side in sides if ">" in side}
    scale = infer_from_cells(
        (strong.get(text, text) for text in read.dropna()),
        (strong.get(text, text) for text in golds),
        is_pairs=bool(sides),
    )
    if strong:
        reasons = filter(None, ["a strong preference is for the same side", scale.recode_reason])
        scale = replace(scale, recode=strong | scale.recode, recode_reason="; ".join(reasons))
    thumbs = {"-1": "0"} if scale.recode.get("-1") else {}
    read, gold = read.replace(thumbs), None if gold is None else gold.replace(thumbs)
    missing = None if sides else guess_range(draft, read, gold)
    if missing is not None:
        missing |= {old: "" for old, new in scale.recode.items() if not new}
        reason = f"{', '.join(missing)} usually means missing"
        reason = scale.recode_reason if thumbs else reason
        scale = InferredScale([], False, "", recode=missing | thumbs, recode_reason=reason)
    if is_wide:
        blanked = {old.lower() for old, new in scale.recode.items() if not new}
        marks = sorted(text for text in answers.dropna().unique() if text.lower() in blanked)
        _guess_skip_blanks(draft, answers, marks)
    _write_scale(draft, scale, is_whole=is_whole)


def _guess_reading(draft: Draft, answers: pd.Series, gold: pd.Series | None) -> None:
    if not (found := best_extraction(answers, gold)):
        return
    target = "one word or number" if gold is None else "among gold's labels"
    reason = (
        f"with it {found.share_after:.1%} of the answers are {target}, "
        f"and without it {found.share_before:.1%}"
    )
    for key, values in {"answer_field": found.fields, "extract": found.patterns}.items():
        if values:
            draft.guesses[key] = Guess(values if len(values) > 1 else values[0], reason)
    if found.rivals:
        draft.doubts.append(
            f"The replies' {', '.join(found.rivals)} could be the answer too. Check `answer_field`."
        )


def _guess_skip_blanks(draft: Draft, answers: pd.Series, marks: list[str]) -> None:
    gaps = " or ".join(["a blank", *marks] if answers.isna().any() else marks)
    if not gaps:
        return
    # Skipping a judge's failures would raise its accuracy, so only the user may call them gaps.
    if {"gold", "correct"} & set(draft.guesses):
        reason = f"set it if {gaps} means not asked; without it that is a wrong answer"
        draft.guesses["skip_blanks"] = Guess("true", reason, is_active=False)
    else:
        draft.guesses["skip_blanks"] = Guess("true", f"among raters, {gaps} is taken as not asked")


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
    if draft.columns("order"):
        return
    if scale.is_ordered:
        reason = "the labels are steps on a scale, so the jury takes the median"
    else:
        reason = "the jury takes the most votes; if the labels have an order, list them in it and set true"
    is_settled = is_whole and not scale.is_order_open
    draft.guesses["ordered"] = Guess(str(scale.is_ordered).lower(), reason, is_settled)
    if scale.is_order_open:
        draft.doubts.append(
            f"The order of {', '.join(scale.labels)} is not known. List them in order under `scale` "
            "and set `ordered: true`, or set `ordered: false`."
        )
