"""What earlier documents say about each of the last ones: its neighbours, and the classifier's folders."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jurybox.engine.project import Progress
from jurybox.filing.classifier import N_NEAREST, Rows, classify
from jurybox.filing.embeddings import Embedder
from jurybox.filing.neighbours import nearest_by_embedding, nearest_earlier, vectorize
from jurybox.filing.years import stem, this_years_folders

NAME, BODY, MEANING = "name", "name and body", "meaning"


@dataclass(frozen=True)
class Evidence:
    """Both tables have `document`, `rank`, `folder` and `this_years_folder`.

    `neighbours` adds `neighbour`, `similarity` and `age`, and `classified` adds `score`.
    """

    neighbours: pd.DataFrame
    classified: pd.DataFrame

    def closest(self) -> pd.Series:
        """Return each document's similarity to its nearest neighbour."""
        return self.neighbours.groupby("document")["similarity"].max()


@dataclass(frozen=True)
class Search:
    """`n_earlier` says how many leading rows each of the last documents may see, and `n_known` how many
    say how rare a word is. `folder_since` says how many must be visible for a folder to exist.
    """

    documents: pd.DataFrame
    n_earlier: Rows
    n_known: int
    folder_since: Mapping[str, int]
    embedder: Embedder | None
    progress: Progress
    has_one_fit: bool

    def evidence(self, text: str, k: int, *, classifies: bool = True) -> Evidence:
        """With MEANING, neighbours go by embeddings, and the classifier reads those and the words."""

        def progress(done: int, total: int) -> None:
            self.progress(f"Comparing documents by {text}", done, total)

        progress(0, 0)
        texts = self.documents["name"].map(stem)
        texts = texts if text == NAME else texts + " " + self.documents["body"]
        words, embeddings, k = (
            vectorize(texts, self.n_known),
            np.zeros((len(texts), 0)),
            max(k, N_NEAREST),
        )
        if text == MEANING and self.embedder:
            embeddings = self.embedder.embed(list(texts), self.progress).astype(float)
            found = nearest_by_embedding(embeddings, self.n_earlier, k, progress)
        else:
            found = nearest_earlier(words, self.n_earlier, k, progress)

        def kernel(a: Rows, b: Rows) -> NDArray[np.float64]:
            left = words[a]
            products = (left @ (left if a is b else words[b]).T).toarray()
            return np.asarray(products + embeddings[a] @ embeddings[b].T)

        neighbours = self._described(found)
        if not classifies:
            return Evidence(neighbours, neighbours[:0].assign(score=0.0))
        codes, folders = pd.factorize(self.documents["folder"])
        classified = classify(
            kernel, codes, self.n_earlier, found, progress, is_whole=self.has_one_fit
        )
        classified["folder"] = folders[classified["folder"]]
        # The classifier's folder moves to this year's if a namesake among the neighbours says so.
        moves = neighbours.query("folder != this_years_folder").drop_duplicates(
            ["document", "folder"]
        )
        classified = classified.merge(
            moves[["document", "folder", "this_years_folder"]], how="left"
        )
        return Evidence(neighbours, classified.fillna({"this_years_folder": classified["folder"]}))

    def _described(self, found: pd.DataFrame) -> pd.DataFrame:
        neighbour, first = found["neighbour"].to_numpy(), len(self.documents) - len(self.n_earlier)
        n_visible = self.n_earlier[found["document"].to_numpy() - first]
        filed_at = self.documents["filed_at"].dt.tz_localize(None).to_numpy()
        # Counted back from the newest visible document, so that a pause in filing weakens no vote.
        found["age"] = (filed_at[n_visible - 1] - filed_at[neighbour]) / np.timedelta64(1, "D")
        found["folder"] = self.documents["folder"].array.take(neighbour)
        moved = this_years_folders(self.documents, found, n_visible, self.folder_since)
        return found.assign(this_years_folder=pd.array(moved, found["folder"].dtype))
