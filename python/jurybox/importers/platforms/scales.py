"""One criterion's answers and labels on one scale."""

import math
import re
from typing import Any, NamedTuple

import pandas as pd

from jurybox.errors import InputError
from jurybox.importers.platforms import verdicts
from jurybox.importers.platforms.options import Options
from jurybox.intake.spelling import spelled
from jurybox.study import words
from jurybox.study.scale import InferredScale, infer_from_cells

_NUMBER = re.compile(r"[-+]?(0|[1-9]\d{0,14})?([.,]\d+)?(?<=\d)([eE][-+]?\d\d?)?")
_USUAL_TOPS = (1, 5, 10, 100)
_STRAY_SHARE, _UNSHARED_SHARE, _MAX_LISTED = 0.05, 0.1, 50
_MOST_STRAY_VALUES = 2
_RECODE = "Say how to read people's labels, as in --recode '{criterion}:{label}=...'"
_THRESHOLD = "Give --threshold X, the score from which an answer is a yes or a pass"


class Scaled(NamedTuple):
    """Each row's label, the study's keys for them, and what was done."""

    labels: pd.Series
    keys: dict[str, Any]
    lines: list[str]
    uses_threshold: bool = False


def on_one_scale(rows: pd.DataFrame, options: Options) -> Scaled:
    """Spell people's labels as the judges do, or stop if they may mean different things."""
    rows = rows.assign(label=_plain_numbers(rows["label"]), score=_plain_numbers(rows["score"]))
    is_human = rows["kind"] == "human"
    recodes = {old.lower(): new for old, new in options.recodes.items()}
    forms = rows.loc[is_human, "label"].str.lower()
    recoded = (rows["criterion"].str.lower() + ":" + forms).map(recodes).fillna(forms.map(recodes))
    rows.loc[recoded.dropna().index, "label"] = recoded.dropna().astype(str)
    inferred = _inferred(rows).recode
    missing = [old.lower() for old, new in inferred.items() if not new]
    is_missing = rows["label"].str.lower().isin(missing)
    lines = [f"Taken as no answer: {', '.join(missing)} ({is_missing.sum():,})."] if missing else []
    if inferred.get("-1"):
        rows["label"] = rows["label"].replace("-1", "0")
        lines.append("Beside 1 alone, -1 is the low label, and is read as 0.")
    given = rows[rows["label"].notna() & ~is_missing]
    if given.empty:
        return Scaled(given["label"], {}, lines)
    scaled = (
        _as_verdicts(given, options) or _as_numbers(given, options) or _as_words(given, options)
    )
    return scaled._replace(lines=lines + scaled.lines)


def _plain_numbers(labels: pd.Series) -> pd.Series:
    """Write 4.0 as 4 and 0,5 as 0.5."""
    plain = {
        label: spelled(float(label.replace(",", "."))) if _NUMBER.fullmatch(label) else label
        for label in labels.dropna().unique()
    }
    return labels.map(plain).astype(str)


def _numbers(labels: pd.Series) -> pd.Series:
    return pd.to_numeric(labels, errors="coerce").where(lambda each: each.abs() < math.inf)


def _inferred(rows: pd.DataFrame) -> InferredScale:
    answers, golds = (
        rows.loc[rows["kind"] == kind, "label"].dropna() for kind in ("judge", "human")
    )
    return infer_from_cells(answers, golds, is_pairs=False)


def _as_verdicts(rows: pd.DataFrame, options: Options) -> Scaled | None:
    is_judge, numbers = rows["kind"] == "judge", _numbers(rows["label"])
    sides = verdicts.sides_of(rows["label"])
    # Beside people's two labels a third is wrong anyway. Without people it may be a step between.
    may_stray = not is_judge.all() or sides.isna().mean() < _STRAY_SHARE
    # One person's few ratings may all be 1, so people are taken together where they give numbers.
    source = rows["kind"] + rows["who"].mask(~is_judge & numbers.notna(), "")
    is_verdict = source.map(
        {
            name: verdicts.is_two_valued(
                labels, allows_strays=may_stray and name.startswith("judge")
            )
            for name, labels in rows["label"].groupby(source)
        }
    )
    lines = []
    if not is_verdict.all():
        scores = numbers[~is_verdict]
        if options.threshold is None or not is_verdict.any() or scores.isna().mean() > 0.5:
            return None
        if not scores.min() < options.threshold <= scores.max() and not options.trust_scales:
            cause = f"--threshold {options.threshold:g} puts every score on one side"
            raise _unlike(rows, cause, "Import criteria with different ranges separately")
        sides[~is_verdict] = (scores >= options.threshold).astype(float).where(scores.notna())
        lines.append(f"A score of at least {options.threshold:g} is the higher of the two labels.")
    if not options.trust_scales and (doubt := verdicts.doubt_about_sides(rows.assign(side=sides))):
        raise _unlike(rows, doubt, _RECODE)

    # The judges' words are kept, so that a later export without labels fits the same study.
    models = rows.loc[is_verdict & is_judge, "label"]
    scale = verdicts.spellings(models if len(models) else rows.loc[is_verdict, "label"])
    labels = sides.map(dict(enumerate(scale))).fillna(rows["label"])
    changes = {
        f"{old} as {new}"
        for old, new in zip(rows["label"].str.lower()[is_verdict], labels[is_verdict], strict=True)
        if old != new.lower()
    }
    lines += [f"Read {', '.join(sorted(changes))}."] if changes else []
    return Scaled(labels, {"scale": scale}, lines, uses_threshold=not is_verdict.all())


def _as_numbers(rows: pd.DataFrame, options: Options) -> Scaled | None:
    is_number = (
        _numbers(rows["label"]).notna().groupby([rows["kind"], rows["who"]]).transform("mean") > 0.5
    )
    if not is_number.any():
        return None
    # A verdict's own score stands in for it beside others' numbers.
    scored = rows.assign(label=rows["label"].where(is_number, rows["score"].fillna(rows["label"])))
    inferred = _inferred(scored)
    labels = scored["label"].replace(inferred.recode)
    scored = scored.assign(number=_numbers(labels))
    is_human = scored["kind"] == "human"
    has_numbers = (
        scored["number"].notna().groupby([rows["kind"], rows["who"]]).transform("mean") > 0.5
    )
    if not has_numbers.all() or scored.loc[is_human, "number"].isna().any():
        if options.trust_scales:
            return None
        raise _unlike(rows, "some give numbers and some words", f"{_THRESHOLD}. {_RECODE}")

    scored = scored.dropna(subset="number")
    sources = scored["who"].mask(scored["kind"] == "human", "")
    known = scored.loc[sources == "", "number"].abs().to_numpy().max(initial=0)
    ends = [_ends(each, known) for _, each in scored["number"].groupby(sources)]
    tops = {_top(max(-low, high)) for low, high in ends}
    is_shifted = any(low == 0 and (1, high + 1) in ends for low, high in ends)
    if not options.trust_scales and (len(tops) > 1 or is_shifted):
        raise _unlike(
            scored, "their numbers seem to be on different scales", f"{_RECODE}. {_THRESHOLD}"
        )
    if not (options.trust_scales or is_number.all()) and verdicts.are_opposed(scored, "number"):
        raise _unlike(scored, "the scores behind the words go against the numbers", _RECODE)

    lines = (
        [] if is_number.all() else ["Verdicts are replaced by their scores, to match the others."]
    )
    top, lowest = max(tops), min(low for low, _ in ends)
    if (scored["number"] % 1 == 0).all() and (top <= 10 or not inferred.is_ordered):
        return Scaled(labels, _scale_keys(inferred), lines)
    low = -top if lowest < 0 else int(1 < top <= 10 and scored["number"].min() >= 1)
    if n_strays := (~scored["number"].between(low, top)).sum():
        lines.append(f"Answers outside {low} to {top}, which count as failed: {n_strays:,}.")
    return Scaled(labels, {"range": [low, top]}, lines)


def _ends(numbers: pd.Series, known: float) -> tuple[float, float]:
    """Return the lowest and highest, without strays past both the bulk and `known`, people's highest.

    Several different values out there are no strays, but the rare end of the scale.
    """
    is_far = numbers.abs() > _top(max(numbers.abs().quantile(1 - _STRAY_SHARE, "higher"), known))
    if numbers[is_far].nunique() <= _MOST_STRAY_VALUES:
        numbers = numbers[~is_far]
    return numbers.min(), numbers.max()


def _top(reach: float) -> int:
    return next((top for top in _USUAL_TOPS if top >= reach), 0) or 10 ** math.ceil(
        math.log10(reach)
    )


def _as_words(rows: pd.DataFrame, options: Options) -> Scaled:
    inferred = _inferred(rows)
    labels = rows["label"].replace(inferred.recode)
    forms, is_human = labels.str.lower(), rows["kind"] == "human"
    golds = forms[is_human]
    is_ladder = inferred.is_ordered and words.rungs(forms.unique()) is not None
    for _, answers in forms[~is_human].groupby(rows["who"]):
        # A label that only one side uses is a disagreement. One on each side may be two spellings.
        unshared = min((~golds.isin(answers)).mean(), (~answers.isin(golds)).mean())
        is_apart = unshared == 1 or (unshared >= _UNSHARED_SHARE and not is_ladder)
        if len(golds) and is_apart and not options.trust_scales:
            raise _unlike(rows, "each uses labels that the other never does", _RECODE)
    changes = ", ".join(f"{old} as {new}" for old, new in inferred.recode.items())
    return Scaled(labels, _scale_keys(inferred), [f"Read {changes}."] if changes else [])


def _scale_keys(scale: InferredScale) -> dict[str, Any]:
    """Leave a doubtful scale to the build, which infers the same one and says what it doubts."""
    is_doubtful = scale.is_guess or scale.is_order_a_guess or scale.is_order_open
    if is_doubtful or not 2 <= len(scale.labels) <= _MAX_LISTED:
        return {}
    return {"scale": scale.labels, "ordered": scale.is_ordered}


def _unlike(rows: pd.DataFrame, cause: str, fix: str) -> InputError:
    criterion, is_human = rows["criterion"].iloc[0], rows["kind"] == "human"
    sources = ("`" + rows["who"] + "` gives").mask(is_human, "people give")
    uses = "; ".join(f"{name} {_summary(each)}" for name, each in rows["label"].groupby(sources))
    if is_human.any():
        fix = fix.format(criterion=criterion, label=rows.loc[is_human, "label"].iloc[0][:40])
    else:
        fix = "Import these judges separately"
    return InputError(
        f"The answers on `{criterion}` cannot be compared, because {cause}: {uses[:500]}. {fix}. "
        "Or give --trust-scales if they do mean the same, or name the other criteria with --metric."
    )


def _summary(labels: pd.Series) -> str:
    numbers = _numbers(labels)
    if numbers.notna().all() and numbers.nunique() > 2:
        return f"{numbers.min():g} to {numbers.max():g}"
    return ", ".join(sorted(label[:40] for label in labels.value_counts().index[:6]))
