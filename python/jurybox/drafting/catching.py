"""Drafting the labels to catch, and the price of a miss."""

import math

import pandas as pd

from jurybox.drafting.columns import labels_in, numbers_in
from jurybox.drafting.draft import Draft, Guess
from jurybox.study.keys import Study

_DOMINANT_SHARE = 0.75


def guess_catch(draft: Draft, *, is_whole: bool) -> None:
    """Write down what a build would do by default, so that the user sees it and can change it."""
    if (golds := draft.golds()) is None or draft.columns("order"):
        return
    has_mark = "pass_at" in draft.guesses
    labels = ["fail", "pass"] if has_mark else draft.columns("scale")
    counts = _as_labels(draft, golds, labels).value_counts()
    if len(labels) < 2 or counts.empty or counts.iloc[0] < _DOMINANT_SHARE * counts.sum():
        return
    usual, n_usual, n_rare = str(counts.index[0]), int(counts.iloc[0]), int(counts.iloc[1:].sum())
    # Several people's ratings are not yet the gold, and `pass_at` is only offered.
    is_active = is_whole and not has_mark and len(draft.columns("gold")) == 1
    reason = (
        f"{'with that pass_at, ' if has_mark else ''}{n_usual / counts.sum():.0%} of the gold is {usual}, "
        "so always saying so would look accurate; [] counts every error alike"
    )
    draft.guesses["catch"] = Guess([each for each in labels if each != usual], reason, is_active)
    if n_rare:
        draft.guesses["miss_cost"] = Guess(
            f"{math.floor(10 * n_usual / n_rare) / 10:g}",
            f"how many false alarms one miss is worth; these are the odds, {n_usual:,} to {n_rare:,}",
            is_active,
        )
    draft.guesses["max_miss_rate"] = Guess(
        str(Study.model_fields["max_miss_rate"].default),
        "the largest share of them that may be accepted unseen as something else",
        is_active,
    )


def _as_labels(draft: Draft, golds: pd.Series, labels: list[str]) -> pd.Series:
    """Return the golds as the scale spells them, without those that are missing."""
    recode = draft.guesses["recode"].value if "recode" in draft.guesses else {}
    assert isinstance(recode, dict)
    texts = golds.dropna().map(lambda text: recode.get(text, text)).astype(object)
    if "pass_at" in draft.guesses:
        passes = numbers_in(texts) >= float(draft.columns("pass_at")[0])
        return passes.map({True: "pass", False: "fail"})
    forms = labels_in(pd.Series(labels, index=labels, dtype=object))
    return labels_in(texts).map(dict(zip(forms, forms.index, strict=True))).dropna()
