"""From neighbours to weighted votes for folders."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jurybox.engine.project import Progress
from jurybox.filing.neighbours import nearest_earlier, vectorize

TEXTS = ("name", "name and body")
HALF_LIFE_DAYS = 365

# Four digits alone, or the start of a date such as 20240131.
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=(?:\d\d){0,2}(?!\d))")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")


@dataclass(frozen=True)
class Condition:
    """One way of voting. The fields are the study's factors."""

    text: str
    k: int
    recency: str
    year_rule: str


def yearless_name(name: str) -> str:
    """Return what two names share if they differ only by year.

    >>> yearless_name("Budget 2023.PDF") == yearless_name("budget 2024.docx")
    True
    """
    return _YEAR.sub("<year>", unicodedata.normalize("NFKC", _EXTENSION.sub("", name)).casefold())


def find_neighbours(
    documents: pd.DataFrame,
    n_earlier: NDArray[np.intp],
    folder_since: Mapping[str, int],
    *,
    text: str,
    k: int,
    n_known: int,
    progress: Progress,
) -> pd.DataFrame:
    """Return the neighbours of the last documents, each with its `folder`, `this_years_folder` and `age`.

    `folder_since` says how many documents must be visible for a folder to exist.
    """
    step = f"Finding neighbours by {text}"
    progress(step, 0, 0)
    names = documents["name"].map(lambda name: _EXTENSION.sub("", name))
    vectors = vectorize(names if text == "name" else names + " " + documents["body"], n_known)
    found = nearest_earlier(vectors, n_earlier, k, lambda done, total: progress(step, done, total))

    document, neighbour = found["document"].to_numpy(), found["neighbour"].to_numpy()
    n_visible = n_earlier[document - (len(documents) - len(n_earlier))]
    filed_at = documents["filed_at"].dt.tz_localize(None).to_numpy()
    # Counted back from the newest visible document, so that a pause in filing weakens no vote.
    found["age"] = (filed_at[n_visible - 1] - filed_at[neighbour]) / np.timedelta64(1, "D")
    found["folder"] = documents["folder"].to_numpy()[neighbour]

    yearless = pd.factorize(documents["name"].map(yearless_name))[0]
    named_year = documents["name"].map(lambda name: int(m[0]) if (m := _YEAR.search(name)) else 0)
    year = named_year.where(named_year > 0, documents["filed_at"].dt.year).to_numpy()
    shifts = (year[document] - year[neighbour]) * (yearless[document] == yearless[neighbour])
    found["this_years_folder"] = [
        moved
        if shift and folder_since.get(moved := _shift_years(folder, shift), n + 1) <= n
        else folder
        for folder, shift, n in zip(found["folder"], shifts, n_visible, strict=True)
    ]
    return found


def _shift_years(folder: str, shift: int) -> str:
    return _YEAR.sub(lambda year: str(int(year[0]) + shift), folder)


def cast_votes(
    neighbours: pd.DataFrame, condition: Condition, voters_for: pd.Series
) -> pd.DataFrame:
    """Return the votes under `condition`. `voters_for` maps row numbers to document ids."""
    voters = neighbours[neighbours["rank"] <= condition.k]
    # Squared, so that one close neighbour outweighs several distant ones.
    weight = voters["similarity"] ** 2
    if condition.recency == "on":
        weight = weight / (1 + voters["age"] / HALF_LIFE_DAYS)
    folder = voters["this_years_folder" if condition.year_rule == "on" else "folder"]
    votes = voters[["document", "neighbour", "rank"]].assign(vote=folder, weight=weight.round(9))
    # A blank vote keeps a document with no neighbour in the count, as wrong.
    unmatched = pd.DataFrame(
        {"document": voters_for.index.difference(votes["document"]), "rank": 1}
    )
    votes = pd.concat([votes, unmatched], ignore_index=True)
    return votes.assign(doc_id=votes["document"].map(voters_for))


def as_judgments(votes: pd.DataFrame, condition: Condition) -> pd.DataFrame:
    """Return `votes` with the study's columns. A neighbour's rank is the judge."""
    return votes[["doc_id", "rank", "vote", "weight"]].assign(**vars(condition))
