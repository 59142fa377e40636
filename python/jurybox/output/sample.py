"""Drawing the next items for people to label."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jurybox.engine.sql import quoted
from jurybox.errors import InputError
from jurybox.output.export import write_csv
from jurybox.results.file import ResultsFile
from jurybox.stats.sampling import label_chances, labels_for_width, systematic_draw

# What a system is given when nothing is yet known of its spread.
_FIRST_LABELS = 30
_NOT_FOR_LABELLERS = {
    *("item_id", "gold", "gold_score", "cluster_id", "difficulty", "signal", "is_gold_corrected"),
    *("system", "label_probability", "label_round"),
}


@dataclass(frozen=True)
class Need:
    """How many more labels one system needs, and why if that is not all that it seems."""

    system: str
    n_labelled: int
    width: float | None
    n_more: int
    note: str = ""


def _systems(results: ResultsFile) -> list[Any]:
    """Return each system's overall row for the pass rate, or else the mean."""
    return results.rows(
        "from system_scores where slice = 'all' and measure = (select max(measure) from "
        "system_scores) order by system"
    )


def needs_for_width(results: ResultsFile, wanted: float) -> list[Need]:
    """Say for each system how many more labels an interval of this full width takes."""
    if not (systems := _systems(results)):
        raise InputError(
            f"{results.path}: there is no mean or pass rate whose range could be narrowed. "
            "Add `pass_at` to the study and build it again, or give --n."
        )
    if not 0 < wanted < (1 if systems[0].measure == "pass_rate" else math.inf):
        raise InputError(
            f"--width cannot be {wanted:g}. Give a number above 0, such as 0.1 for ten points of a rate."
        )

    def need(row: Any) -> Need:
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


def write_sample(
    results: ResultsFile, out: Path, n: int | None, width: float | None, seed: int, *, force: bool
) -> int:
    """Write the draw to `out` and return its size. A file in which someone may have typed labels is kept."""
    results.check_output(out)
    _draw(results, n, width, seed)
    if out.is_file() and not force and _may_hold_labels(out):
        raise InputError(
            f"{out}: it exists, and may hold labels. Give --out another name, or --force to replace it."
        )
    write_csv(results.connection, "drawn", out)
    return len(results.rows("select 1 from drawn"))


def _may_hold_labels(path: Path) -> bool:
    try:
        return bool(
            pd.read_csv(
                path, usecols=["gold", "label_round"], dtype=str, keep_default_na=False
            ).gold.any()
        )
    except ValueError:
        return path.stat().st_size > 0


def _draw(results: ResultsFile, n: int | None, width: float | None, seed: int) -> None:
    """Make the table `drawn`: `n` unlabelled items in random order, or as many as `width` takes."""
    if results.info.format_version < 2:
        raise InputError(
            f"{results.path}: it was made by an earlier jurybox. Build it again in order to sample."
        )
    # The draw depends on the study's seed and the round too, so that no two rounds share their luck.
    start = f"{results.study.random_seed} {seed}"
    items = results.connection.execute(
        "from unlabelled_items order by system, md5(concat_ws(' ', ?, label_round, item_id))",
        [start],
    ).df()
    if items.empty:
        cause = (
            "every item has a label"
            if results.info.has_labels
            else "a study of `correct` takes no labels"
        )
        raise InputError(f"{results.path}: there is nothing to draw, since {cause}.")
    items["label_probability"] = _chances(results, items, n, width)
    if not items.label_probability.any():
        raise InputError(
            f"{results.path}: there is nothing to draw, since the ranges are that narrow or all is labelled."
        )
    rng = np.random.default_rng(
        list(hashlib.sha256(f"{start} {items.label_round[0]}".encode()).digest())
    )
    drawn = items[systematic_draw(items.label_probability.to_numpy(), rng.random())]
    # In random order, the first rows of the file are a random sample too.
    results.connection.register("drawn_items", drawn.assign(place=rng.permutation(len(drawn))))
    shown = [
        name
        for name in results.connection.table("items").columns
        if name.lower() not in _NOT_FOR_LABELLERS
    ]
    columns = [
        "item_id",
        *["drawn_items.system"] * bool(results.study.system),
        *(f"items.{quoted(name)}" for name in shown),
    ]
    results.connection.execute(
        f"create or replace temporary table drawn as select {', '.join(columns)}, null::varchar as gold, "
        "round(drawn_items.label_probability, 12) as label_probability, drawn_items.label_round "
        "from drawn_items inner join items using (item_id) order by drawn_items.place"
    )


def _chances(
    results: ResultsFile, items: pd.DataFrame, n: int | None, width: float | None
) -> np.ndarray:
    systems, names = pd.factorize(items.system)
    priorities = items.priority.to_numpy(float)
    if width is None or n is not None:
        n_labelled = {row.system: row.n_labelled for row in _systems(results)}
        return label_chances(
            priorities,
            systems,
            np.array([n_labelled.get(name, 0) for name in names], float),
            n or 0,
        )
    chances = np.zeros(len(items))
    for need in needs_for_width(results, width):
        own = (items.system == need.system).to_numpy()
        if need.n_more and own.any():
            chances[own] = label_chances(
                priorities[own], 0 * systems[own], np.zeros(1), need.n_more
            )
    return chances
