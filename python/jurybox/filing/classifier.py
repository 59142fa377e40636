"""A ridge classifier, one folder against the rest, that sees only earlier documents."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, sparse

Rows = NDArray[np.intp]
Kernel = Callable[[Rows, Rows], NDArray[np.float64]]

PENALTY = 0.3
N_FOLDERS = 5
# In a backtest of more documents than this, each gets a fit to its nearest ones alone.
MOST_FOR_ONE_FIT, N_NEAREST = 5_000, 60
# Proposals keep the kind of fit that was certified while the archive grows to this size.
MOST_AFTER_GROWING = 7_500
_QUERIES_AT_ONCE = 500


def has_one_fit(n_backtested: int) -> bool:
    return n_backtested <= MOST_FOR_ONE_FIT


def classify(
    kernel: Kernel,
    folders: Rows,
    n_earlier: Rows,
    nearest: pd.DataFrame,
    progress: Callable[[int, int], None],
    *,
    is_whole: bool,
) -> pd.DataFrame:
    """Return `document`, `folder`, `score` and `rank` for the best few folders of each of the last documents.

    `kernel` gives the products of two sets of rows, `folders` numbers each document's folder in order
    of first use, and `n_earlier` and `nearest` are as for `nearest_earlier`.
    """
    first = len(folders) - len(n_earlier)
    found = []
    for document, candidates, scores in (
        _whole_fits(kernel, folders, first, n_earlier, progress)
        if is_whole
        else _local_fits(kernel, folders, nearest, progress)
    ):
        rounded = scores.round(5)
        best = np.argsort(-rounded, kind="stable")[:N_FOLDERS]
        found += [
            (document, candidates[place], rounded[place], rank)
            for rank, place in enumerate(best[rounded[best] > 0], 1)
        ]
    table = pd.DataFrame(found, columns=["document", "folder", "score", "rank"])
    return table.astype({"document": int, "folder": int, "score": float, "rank": int})


def _whole_fits(
    kernel: Kernel, folders: Rows, first: int, n_earlier: Rows, progress: Callable[[int, int], None]
) -> Iterator[tuple[Any, Rows, NDArray[Any]]]:
    """Refit before every document, at the price of one fit.

    Ridge's scores are k'(K + penalty)⁻¹Y, which is (L⁻¹k)'(L⁻¹Y) for the Cholesky factor L. The factor
    of the first n documents is L's corner, so their fit is the first n terms of that product.
    """
    training = np.arange(n_earlier[-1])
    gram = kernel(training, training)
    gram[training, training] += PENALTY
    factor = linalg.cholesky(gram, lower=True, overwrite_a=True)
    targets = sparse.coo_array((np.ones(len(training)), (training, folders[training]))).toarray()
    solved = linalg.solve_triangular(factor, targets, lower=True, overwrite_b=True)
    candidates = np.arange(solved.shape[1])
    for start in range(0, len(n_earlier), _QUERIES_AT_ONCE):
        progress(start, len(n_earlier))
        visible = n_earlier[start : start + _QUERIES_AT_ONCE]
        documents = first + start + np.arange(len(visible))
        loads = linalg.solve_triangular(factor, kernel(training, documents), lower=True)
        loads[training[:, None] >= visible] = 0
        for document, scores in zip(documents, loads.T @ solved, strict=True):
            yield document, candidates, scores


def _local_fits(
    kernel: Kernel, folders: Rows, nearest: pd.DataFrame, progress: Callable[[int, int], None]
) -> Iterator[tuple[Any, Rows, NDArray[Any]]]:
    by_document = nearest[nearest["rank"] <= N_NEAREST].groupby("document")["neighbour"]
    for done, (document, neighbours) in enumerate(by_document):
        progress(done, by_document.ngroups)
        rows = np.append(neighbours.to_numpy(), document)
        gram = kernel(rows, rows)
        loads = np.linalg.solve(gram[:-1, :-1] + PENALTY * np.eye(len(neighbours)), gram[:-1, -1])
        candidates, places = np.unique(folders[rows[:-1]], return_inverse=True)
        yield document, candidates, np.bincount(places, loads)
