"""Finding each document's most similar earlier ones."""

import heapq
import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

try:
    from sparse_dot_topn import sp_matmul_topn
except ImportError:  # It is installed only where it has a wheel.
    sp_matmul_topn = None

_CJK = r"\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_CJK}]+|\d+|[^\W\d_{_CJK}]+")
_CJK_START = re.compile(rf"[{_CJK}]")
_QUERIES_AT_ONCE = 250


def vectorize(texts: Iterable[str], n_known: int) -> sparse.csr_matrix:
    """Return unit TF-IDF rows. Only the first `n_known` texts say how rare a feature is.

    Features are pieces of words, so that `invoices` finds `invoice`: 3 to 5 letters, or 1 and 2
    characters in Korean, Japanese and Chinese, where words are short and often run together.
    Each distinct word is cut up once, which is much faster than cutting up every text.
    """
    words = CountVectorizer(analyzer=_words, dtype=np.float32)
    # The last row only keeps the vocabulary from being empty.
    word_counts = words.fit_transform([*texts, "empty"])[:-1]
    pieces = CountVectorizer(analyzer=_pieces, dtype=np.float32)
    counts = word_counts @ pieces.fit_transform(words.get_feature_names_out())
    # Sums then run in one order, whatever other documents there are.
    counts.sort_indices()
    weighting = TfidfTransformer(sublinear_tf=True).fit(counts[: max(n_known, 1)])
    return weighting.transform(counts, copy=False)


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


_letter_pieces = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5)).build_analyzer()
_character_pieces = CountVectorizer(analyzer="char", ngram_range=(1, 2)).build_analyzer()


def _pieces(word: str) -> list[str]:
    pieces: list[str] = (_character_pieces if _CJK_START.match(word) else _letter_pieces)(word)
    return pieces


def nearest_earlier(
    vectors: sparse.csr_matrix,
    n_earlier: NDArray[np.intp],
    k: int,
    progress: Callable[[int, int], None],
) -> pd.DataFrame:
    """Return `document`, `neighbour` (row numbers), `similarity` and `rank` for the last rows.

    `n_earlier` says for each of those rows, in rising order, how many leading rows it may see.
    The rows that all may see get a sparse top-k search; the rest are scored and masked.
    """
    first, n_shared = vectors.shape[0] - len(n_earlier), int(n_earlier[0])
    shared, recent = vectors[:n_shared].T.tocsr(), vectors[n_shared : n_earlier[-1]].T.tocsr()
    found = []
    for start in range(0, len(n_earlier), _QUERIES_AT_ONCE):
        progress(start, len(n_earlier))
        queries = vectors[first + start : first + start + _QUERIES_AT_ONCE]
        visible = n_earlier[start : start + _QUERIES_AT_ONCE, None] - n_shared
        top = _largest_products(queries, shared, k)
        scores = (queries @ recent).toarray()[:, : visible.max()]
        rows, columns = _best_visible(scores, visible, k)
        documents = first + start + np.concatenate([top.row, rows])
        neighbours = np.concatenate([top.col, n_shared + columns])
        found.append(
            _ranked(documents, neighbours, np.concatenate([top.data, scores[rows, columns]]), k)
        )
    return pd.concat(found, ignore_index=True)


def nearest_by_embedding(
    embeddings: NDArray[np.float64],
    n_earlier: NDArray[np.intp],
    k: int,
    progress: Callable[[int, int], None],
) -> pd.DataFrame:
    """Return the same as `nearest_earlier`, for dense rows."""
    first, found = len(embeddings) - len(n_earlier), []
    for start in range(0, len(n_earlier), _QUERIES_AT_ONCE):
        progress(start, len(n_earlier))
        visible = n_earlier[start : start + _QUERIES_AT_ONCE, None]
        scores = (
            embeddings[first + start : first + start + len(visible)] @ embeddings[: visible.max()].T
        )
        rows, columns = _best_visible(scores.round(5, out=scores), visible, k)
        found.append(_ranked(first + start + rows, columns, scores[rows, columns], k))
    return pd.concat(found, ignore_index=True)


def _best_visible(
    scores: NDArray[Any], visible: NDArray[np.intp], k: int
) -> tuple[NDArray[np.intp], ...]:
    scores[np.arange(scores.shape[1]) >= visible] = 0
    cutoff = np.partition(scores, -k)[:, [-k]] if scores.shape[1] > k else 0
    return np.nonzero((scores >= cutoff) & (scores > 0))


def _ranked(
    documents: NDArray[Any], neighbours: NDArray[Any], similarities: NDArray[Any], k: int
) -> pd.DataFrame:
    """Keep each document's `k` most similar, and of equal ones the newest."""
    columns = {
        "document": documents,
        "neighbour": neighbours,
        "similarity": similarities.astype(float).round(5),
    }
    found = pd.DataFrame(columns).sort_values(
        ["document", "similarity", "neighbour"], ascending=[True, False, False]
    )
    found["rank"] = found.groupby("document").cumcount() + 1
    return found[(found["rank"] <= k) & (found["similarity"] > 0)]


def _largest_products(
    queries: sparse.csr_matrix, shared: sparse.csr_matrix, k: int
) -> sparse.coo_matrix:
    """Return `queries @ shared` with only the `k` largest entries of each row."""
    if sp_matmul_topn is not None:
        return sp_matmul_topn(queries, shared, top_n=k, n_threads=os.cpu_count()).tocoo()
    return sparse.vstack([_largest(query @ shared, k) for query in queries])


class _Entry(float):
    """A value that knows its column, and is compared without it."""

    column: int


def _largest(row: sparse.csr_matrix, k: int) -> sparse.coo_matrix:
    """Return a row's `k` largest entries, choosing among equal ones as sparse-dot-topn does.

    Names often tie, and every platform must find the same neighbours. So the entries pass through
    the same heap in the same order, which is the one that scipy's product leaves them in.
    These columns are the ones that sparse-dot-topn 1.2 chooses:

    >>> row = sparse.csr_matrix([[1.0]]) @ sparse.csr_matrix([[3, 1, 2, 1, 3, 2, 2, 1, 2, 2, 1, 1]])
    >>> sorted(_largest(row, 4).col.tolist())
    [0, 4, 5, 8]
    """
    heap, start = [_Entry(0)] * k, 0
    while start < row.nnz:
        # Ever fewer entries beat the heap's least, so numpy sifts ever longer stretches.
        stop = 2 * start + k
        for position in start + np.flatnonzero(row.data[start:stop] > heap[0]):
            if (entry := _Entry(row.data[position])) > heap[0]:
                entry.column = row.indices[position]
                heapq.heappop(heap)
                heapq.heappush(heap, entry)
        start = stop
    columns = [entry.column for entry in heap if entry]
    values = [entry for entry in heap if entry]
    return sparse.coo_matrix((values, ([0] * len(columns), columns)), row.shape, row.dtype)
