"""Which items to label, and how many."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

Array = NDArray[np.float64]
Groups = NDArray[np.intp]


def label_priorities(predicted: Array, *, is_rate: bool) -> Array:
    """Return how unsure the judges leave each item, as a standard deviation relative to the most unsure.

    No item falls below a half, so that a confident mistake can still be found and no label weighs much
    more than another. `predicted` is the chance of a pass; for a mean, all items are alike.
    """
    chance = np.clip(predicted, 0, 1)
    return 0.5 + np.sqrt(chance * (1 - chance)) if is_rate else np.ones(len(predicted))


def label_chances(priorities: Array, systems: Groups, n_labelled: Array, n: int) -> Array:
    """Return each unlabelled item's chance of being among `n` more, adding up to `n`.

    `n_labelled` is by system. Systems are filled up toward labels in proportion to their mean
    priority, which narrows the sum of their variances most, and a tenth is spread evenly.
    """
    n_free = np.bincount(systems, minlength=len(n_labelled))
    if n >= len(priorities):
        return np.ones(len(priorities))
    need = np.bincount(systems, priorities, len(n_labelled)) / np.maximum(n_free, 1)

    def chances(height: float) -> Array:
        allotted = np.clip(height * need - n_labelled, 0, None) + 0.1 * n * n_free / n_free.sum()
        found: Array = np.minimum(
            priorities * (allotted / np.maximum(need * n_free, 1e-12))[systems], 1
        )
        return found

    tallest = 4 * (n_labelled.max() + 4 * len(priorities)) / priorities.min()
    return chances(
        optimize.brentq(lambda height: chances(height).sum() - n, 0, tallest, xtol=1e-10)
    )


def systematic_draw(chances: Array, start: float) -> NDArray[np.bool_]:
    """Return which items a draw with exactly these chances takes, given a uniform `start` from 0 to 1.

    The items should be in random order within each system.
    """
    edges = np.append(0, chances.cumsum())
    edges *= round(edges[-1]) / edges[-1]
    return np.diff(np.floor(edges + start)) > 0


def labels_for_width(
    width: float, wanted: float, n_labelled: int, effective_labels: float, n_items: int
) -> int | None:
    """Return the labels in all that would narrow an interval to `wanted`, or None if all the items would not.

    Labels shrink only the part of the variance that the judges do not explain.
    """
    if wanted >= width:
        return n_labelled
    if n_labelled >= n_items:
        return None
    unexplained = (1 / effective_labels - 1 / n_items) / (1 / n_labelled - 1 / n_items)
    room = (wanted / width) ** 2 / effective_labels - (1 - unexplained) / n_items
    needed = math.ceil(unexplained / room) if unexplained > 0 and room > 0 else None
    return needed if needed and needed <= n_items else None
