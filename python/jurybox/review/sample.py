"""Drawing the next items for people to label."""

import hashlib
import math
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import numpy as np
import pandas as pd

from jurybox.errors import InputError
from jurybox.files import check_unchanged
from jurybox.findings.sampling import purpose
from jurybox.results.export import write_for_labelling
from jurybox.results.file import ResultsFile
from jurybox.results.marts import SystemRatings, SystemScores
from jurybox.results.upgrades import todays_marts
from jurybox.review.earlier import earlier_rows, next_round
from jurybox.review.page import Part, Pick, write_page
from jurybox.review.shown import blind_columns
from jurybox.sql import literal, quoted
from jurybox.stats.sampling import label_chances, labels_for_width, systematic_draw

# What a system is given when nothing is yet known of its spread.
_FIRST_LABELS = 30
DEFAULT_SIZE = 100
# With this many labels expected, a system seldom gets fewer than a rating takes.
_LABELS_TO_RATE = 20


@dataclass(frozen=True)
class Sample:
    """A round of labels to come, and a sentence on what it should settle."""

    purpose: str
    part: Part


@dataclass(frozen=True)
class Need:
    """How many more labels one system needs, and why if that is not all that it seems."""

    system: str
    n_labelled: int
    width: float | None
    n_more: int
    note: str = ""


def _systems(results: ResultsFile) -> list[SystemScores]:
    """Return each system's overall row for the pass rate, or else the mean."""
    return results.read(
        SystemScores,
        "where slice = 'all' and measure = (select max(measure) from "
        "system_scores) order by system",
    )


def needs_for_width(results: ResultsFile, wanted: float) -> list[Need]:
    """Say for each system how many more labels an interval of this full width takes."""
    if results.study.contestants:
        raise InputError(
            f"{results.path}: --width is for a mean or a pass rate. For ratings give --n; the "
            "findings say how many labels would narrow their ranges."
        )
    if not (systems := _systems(results)):
        raise InputError(
            f"{results.path}: there is no mean or pass rate whose range could be narrowed. "
            "Add `pass_at` to the study and build it again, or give --n."
        )
    if not 0 < wanted < (1 if systems[0].measure == "pass_rate" else math.inf):
        raise InputError(
            f"--width cannot be {wanted:g}. Give a number above 0, such as 0.1 for ten points of a rate."
        )

    def need(row: SystemScores) -> Need:
        n_free = row.n_items - row.n_labelled
        if row.score is None:
            return Need(
                row.system,
                row.n_labelled,
                None,
                min(_FIRST_LABELS, n_free),
                "a first round; ask again after it",
            )
        width = row.score_high - row.score_low
        if total := labels_for_width(
            width, wanted, row.n_labelled, row.effective_labels, row.n_items
        ):
            return Need(row.system, row.n_labelled, width, total - row.n_labelled)
        return Need(row.system, row.n_labelled, width, n_free, "every item, and that is not enough")

    return [need(row) for row in systems]


def draw_sample(results: ResultsFile, n: int | None, width: float | None, seed: int) -> Sample:
    """Draw `n` unlabelled items, or as many as `width` takes, or else enough for a start."""
    if "samples" in results.not_kept:
        raise InputError(
            f"{results.path}: it was made by an earlier jurybox. Build it again in order to sample."
        )
    if n is not None and not (isinstance(n, Integral) and n > 0):
        raise InputError(f"The number of items cannot be {n!r}. Give a whole number above 0.")
    # The draw depends on the study's seed and the round too, so that no two rounds share their luck.
    label_round = next_round(results)
    start = f"{results.study.random_seed} {seed} {label_round}"
    # In order of priority, so that each level of it gets its due number of items.
    items = results.connection.execute(
        "from unlabelled_items order by system, priority, md5(concat_ws(' ', ?, item_id))", [start]
    ).df()
    if items.empty:
        cause = (
            "every item has a label"
            if results.info.has_labels
            else "a study of `correct` takes no labels"
        )
        raise InputError(f"{results.path}: there is nothing to draw, since {cause}.")
    question = items.question.fillna("systems" if results.study.system else "accuracy")[0]
    if width is None or n is not None:
        chances = _chances_for_size(results, items, n or _default_size(results))
    else:
        if question != "systems":
            question, items["priority"] = "score", 1.0
        chances = _chances_for_width(results, items, width)
    if not chances.any():
        raise InputError(
            f"{results.path}: there is nothing to draw, since the ranges are that narrow or all is labelled."
        )
    rng = np.random.default_rng(list(hashlib.sha256(start.encode()).digest()))
    # In random order, the first few are a fair draw too.
    taken = rng.permutation(np.flatnonzero(systematic_draw(chances, rng.random())))
    picks = [
        Pick(item_id, round(chance, 12), "sample")
        for item_id, chance in zip(items.item_id.iloc[taken], chances[taken].tolist(), strict=True)
    ]
    return Sample(
        purpose(results, question, is_even=bool(np.ptp(chances) < 1e-9)),
        Part("Sample", label_round, picks),
    )


def _default_size(results: ResultsFile) -> int:
    unrated = results.read(SystemRatings, "where rating is null and judged is not null")
    return max(DEFAULT_SIZE, sum(max(_LABELS_TO_RATE - row.n_labelled, 0) for row in unrated) // 2)


def label_rows(results: ResultsFile, sample: Sample) -> pd.DataFrame:
    """Return the label file: the drawn items with a blank gold, and below them all earlier labels."""
    drawn = pd.DataFrame(
        {
            "item_id": pick.item_id,
            "gold": None,
            "label_probability": np.format_float_positional(pick.chance, trim="-"),
            "label_round": str(sample.part.label_round),
            "label_origin": pick.origin,
        }
        for pick in sample.part.picks
    )
    rows = pd.concat([drawn, earlier_rows(results)]).astype("string")
    criterion = results.study.criterion_name
    own = {*todays_marts()["items"], *rows, "system", "exact_id"}
    own |= {"criterion", str(results.study.criterion).lower()} if criterion else set()
    own |= {name.lower() for name in results.study.show if name not in blind_columns(results.study)}
    shown = [name for name in results.connection.table("items").columns if name.lower() not in own]
    columns = [
        *([f"{literal(criterion)} as criterion"] if criterion else []),
        "item_id",
        *(["unlabelled_items.system"] if results.study.system else []),
        *(
            f"sides.system_{side} as {quoted(name)}"
            for side, name in zip("ab", results.study.contestants, strict=False)
        ),
        *(f"items.{quoted(name)}" for name in shown),
        *(f"label_rows.{name}" for name in rows.columns[1:]),
    ]
    sides = f"left join {results.staged('stg_item_systems')} as sides using (item_id)"
    results.connection.register("label_rows", rows.assign(place=range(len(rows))))
    return results.connection.execute(
        f"select {', '.join(columns)} from label_rows left join items using (item_id) "
        f"{sides if results.study.contestants else ''} "
        "left join unlabelled_items using (item_id) order by label_rows.place"
    ).df()


def write_sample(
    results: ResultsFile, sample: Sample, out: Path, *, force: bool
) -> tuple[Path, Path]:
    """Write the label file and the page, named after `out`, and return their paths in that order.

    A file in which someone may have typed labels is kept.
    """
    results.check_output(out)
    is_page = out.suffix.lower() in (".html", ".htm")
    file, page = (out.with_suffix(".csv"), out) if is_page else (out, out.with_suffix(".html"))
    # Both are checked first, so that a refusal leaves no page of one draw beside the file of another.
    for path in (file, page):
        results.check_output(path)
        if not force:
            check_unchanged(path)
    write_page(results, page, [sample.part], force=force)
    results.connection.register("label_file", label_rows(results, sample))
    write_for_labelling(results.connection, "label_file", file, force=force)
    return file, page


def _chances_for_size(results: ResultsFile, items: pd.DataFrame, n: int) -> np.ndarray:
    systems, names = pd.factorize(items.system)
    n_labelled = {row.system: row.n_labelled for row in _systems(results)}
    so_far = np.array([n_labelled.get(name, 0) for name in names], float)
    return label_chances(items.priority.to_numpy(float), systems, so_far, n)


def _chances_for_width(results: ResultsFile, items: pd.DataFrame, width: float) -> np.ndarray:
    chances = np.zeros(len(items))
    for need in needs_for_width(results, width):
        own = (items.system == need.system).to_numpy()
        if need.n_more and own.any():
            chances[own] = _chances_for_size(results, items[own], need.n_more)
    return chances
