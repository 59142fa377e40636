"""Documents that recur each year, and whose folder moves with the year."""

import re
import unicodedata
from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# Four digits alone, or the start of a date such as 20240131.
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=(?:\d\d){0,2}(?!\d))")
# The same, with the end of a span such as 2022-23.
_SPAN = re.compile(_YEAR.pattern + r"(?:([-–_])(\d\d)(?![\d-]))?")
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")


def stem(name: str) -> str:
    return _EXTENSION.sub("", name)


def yearless_name(name: str) -> str:
    """Return what two names share if they differ only by year.

    >>> yearless_name("Budget 2023.PDF") == yearless_name("budget 2024.docx")
    True
    """
    return _YEAR.sub("<year>", unicodedata.normalize("NFKC", stem(name)).casefold())


def this_years_folders(
    documents: pd.DataFrame,
    pairs: pd.DataFrame,
    n_visible: NDArray[np.intp],
    folder_since: Mapping[str, int],
) -> list[str]:
    """Return for each `document` and `neighbour` the neighbour's `folder`, moved to the document's year.

    `folder_since` says how many documents must be visible for a folder to exist.
    """
    document, neighbour = pairs["document"].to_numpy(), pairs["neighbour"].to_numpy()
    yearless = pd.factorize(documents["name"].map(yearless_name))[0]
    named_year = documents["name"].map(lambda name: int(m[0]) if (m := _YEAR.search(name)) else 0)
    year = named_year.where(named_year > 0, documents["filed_at"].dt.year).to_numpy()
    shifts = (year[document] - year[neighbour]) * (yearless[document] == yearless[neighbour])
    return [
        moved
        if shift and folder_since.get(moved := _shift_years(folder, shift), n + 1) <= n
        else folder
        for folder, shift, n in zip(pairs["folder"], shifts, n_visible, strict=True)
    ]


def _shift_years(folder: str, shift: int) -> str:
    """Move every year in a folder's path.

    >>> _shift_years("Tax/2022-23/2022-03", 1)
    'Tax/2023-24/2023-03'
    """

    def shifted(found: re.Match[str]) -> str:
        year = int(found[0][:4])
        is_span = found[2] == f"{(year + 1) % 100:02}"
        end = f"{found[1]}{(year + shift + 1) % 100:02}" if is_span else found[0][4:]
        return f"{year + shift}{end}"

    return _SPAN.sub(shifted, folder)
