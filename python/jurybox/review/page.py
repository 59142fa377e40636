"""The one page on which people label samples, queues, audits and suspect gold."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from jurybox.errors import InputError
from jurybox.files import place_digest, write_text
from jurybox.intake.sheet import column_form
from jurybox.results.file import ResultsFile
from jurybox.results.marts import Labels
from jurybox.review import battles
from jurybox.review.earlier import earlier_rows
from jurybox.review.shown import Shown, blind_columns, shown_items, study_texts

_N_MARKS = 300


@dataclass(frozen=True)
class Pick:
    """An item to label, with the chance that its round had of drawing it."""

    item_id: str
    chance: float
    origin: str


@dataclass(frozen=True)
class Part:
    """One round of labels. Its picks are in random order, so that the first few are a fair draw too."""

    title: str
    label_round: int
    picks: Sequence[Pick]
    most_on_page: int | None = None

    @property
    def on_page(self) -> Sequence[Pick]:
        return self.picks[: self.most_on_page]


def next_step(results: ResultsFile) -> str:
    place = "make that file the study's only `gold_corrections`"
    if name := results.study.criterion_name:
        place = f"list that file under `gold_corrections` in place of any earlier one for {name}"
    return (
        "Open it in a browser, label as many as you have time for, and save the file. "
        f"Then {place}, and build again."
    )


def file_name(results: ResultsFile, stem: str, suffix: str) -> str:
    """Name a file so that one criterion's does not replace another's."""
    if not (criterion := results.study.criterion_name):
        return stem + suffix
    plain = re.sub(r"\W+", "_", criterion)[:80]
    return f"{stem}_{plain}{'' if plain == criterion else '_' + _digest(criterion)[:4]}{suffix}"


def check_takes_labels(results: ResultsFile) -> None:
    if not results.info.has_labels or not results.words.has_judges:
        raise InputError(
            f"{results.path}: only a study of judges' labels or scores can be labelled, not one "
            "of right and wrong, or of a vote with no judges."
        )


def write_page(
    results: ResultsFile,
    out: Path,
    parts: Sequence[Part],
    *,
    purpose: str = "",
    batch: Mapping[str, Shown] | None = None,
    force: bool = False,
) -> None:
    """Write the page. The labeller reads `purpose`, and `batch` has the items that the study lacks."""
    check_takes_labels(results)
    results.check_output(out)
    battles.check_texts_are_turned(results)
    study = results.study
    ids = [pick.item_id for part in parts for pick in part.on_page]
    shown = {**(batch or {}), **shown_items(results, ids)}
    labels = [] if study.range else [row.label for row in results.read(Labels)]
    places = battles.twin_places(study) if study.contestants else []
    has_sides = places != sorted(places)
    sides = [label for label in labels if column_form(label) in map(column_form, study.sides)]
    opposites = dict(zip(sides, sides[::-1], strict=True)) if has_sides else {}
    turned = {item for item in ids if has_sides and battles.is_turned(study, item)}
    shown |= {item: battles.turned(shown[item], places, opposites) for item in turned}
    asked = [results.name, study.judgments[0], study.item, study.label, study.gold, study.range]
    data = {
        "labels": labels,
        "opposites": list(opposites.items()),
        "turned": sorted(turned),
        "criterion": study.criterion_name,
        "fileName": file_name(results, "gold_corrections", ".csv"),
        "range": study.range,
        "spellings": _spellings(results),
        "earlier": earlier_rows(results).fillna("").to_numpy().tolist(),
        "store": _digest([place_digest(results.path.parent), asked]),
        "marks": _marks(results),
        "parts": [
            {
                "id": _digest([part.label_round, [vars(pick) for pick in part.picks]]),
                "title": part.title,
                "round": part.label_round,
                "items": [vars(pick) | vars(shown[pick.item_id]) for pick in part.on_page],
                "nLeftOff": len(part.picks) - len(part.on_page),
                "listed": [[p.item_id, p.chance] for p in part.picks if p.origin == "review"],
            }
            for part in parts
            if part.picks
        ],
    }
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("jurybox.review", "."), autoescape=True
    )
    page = templates.get_template("page.html").render(
        title=results.name,
        data=data,
        purpose=purpose,
        has_text=bool(blind_columns(study)),
        has_batch=bool(batch),
    )
    write_text(out, page, force=force)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _marks(results: ResultsFile) -> list[str]:
    """Return digests of a repeatable few items with their first texts.

    A study that has grown or been relabelled shares some with its earlier self. Other data under the
    same names and ids shares none, and so is not given the decisions that the browser kept.
    """
    ids = results.column(f"select item_id from items order by md5(item_id) limit {_N_MARKS}")
    return sorted(_digest([item, texts[:1]]) for item, texts in study_texts(results, ids).items())


def _spellings(results: ResultsFile) -> list[tuple[str, str]]:
    """Return what to write for a label that `recode` would turn into another when the file is read."""
    recode = results.study.recode
    moved = {
        column_form(text)
        for text, label in recode.items()
        if column_form(text) != column_form(label)
    }
    return [(label, text) for text, label in recode.items() if column_form(label) in moved]
