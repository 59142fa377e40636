"""A simulated office archive, with nested folders, yearly reports and folders that start late."""

import numpy as np
import pandas as pd

from jurybox.filing.documents import Documents

_DEPARTMENTS = ("finance", "legal", "people", "projects", "sales", "facilities")
_KINDS = ("memo", "minutes", "invoice", "contract", "letter", "quote", "scan", "notes")
_FIRST_DAY, _N_YEARS = pd.Timestamp("2020-01-01", tz="UTC"), 5


def simulate_archive(n_documents: int = 4_000, n_folders: int = 120, *, seed: int = 0) -> Documents:
    """Simulate five years of filing. Its words are made of random syllables."""
    rng = np.random.default_rng(seed)
    syllables = [c + v for c in "bcdfghjklmnprstvwz" for v in "aeiou"]
    words = np.array(
        ["".join(parts) for parts in rng.choice(syllables, (8_000 + 6 * n_folders, 3))]
    )
    common, own = words[:8_000], words[8_000:].reshape(n_folders, 6)

    # One folder in ten is a year's reports; each series has a folder for every year.
    n_series = n_folders // (10 * _N_YEARS)
    n_topics = n_folders - n_series * _N_YEARS
    departments = np.array(_DEPARTMENTS)[np.arange(n_folders) // 3 % len(_DEPARTMENTS)]
    paths = [f"{departments[f]}/{own[f - f % 3, 0]}/{own[f, 1]}" for f in range(n_topics)]

    n_reports = n_series * _N_YEARS * 12
    n_plain = n_documents - n_reports
    popularity = rng.lognormal(0, 0.8, n_topics)
    topic = rng.choice(n_topics, n_plain, p=popularity / popularity.sum())
    topic[:n_topics] = np.arange(n_topics)
    opened = np.maximum(rng.uniform(-1, 0.95, n_topics), 0)
    when = rng.uniform(opened[topic], 1) * 365.25 * _N_YEARS

    def text(length: int, telling: np.ndarray) -> list[str]:
        """Mix common words with those of the document's folder and, less often, of a sibling."""
        shape = (n_plain, length)
        sibling = np.minimum(topic[:, None] // 3 * 3 + rng.integers(3, size=shape), n_topics - 1)
        source = np.where(rng.random(shape) < 0.6, topic[:, None], sibling)
        filler = common[(len(common) ** rng.random(shape)).astype(int) - 1]
        chosen = np.where(
            rng.random(shape) < telling, own[source, rng.integers(6, size=shape)], filler
        )
        return [" ".join(row) for row in chosen]

    names = [
        f"{kind} {title}.txt"
        for kind, title in zip(rng.choice(_KINDS, n_plain), text(2, np.array(0.4)), strict=True)
    ]
    bodies = text(40, rng.beta(2, 6, (n_plain, 1)))
    rows = list(zip(when, (paths[t] for t in topic), names, bodies, strict=True))

    for series, year, month in np.ndindex(n_series, _N_YEARS, 12):
        subject, title = (
            own[n_topics + series, 0],
            " ".join(common[-24 * series - 2 * month - 3 :][:2]),
        )
        folder = f"{departments[series * 3]}/{subject} reports/{_FIRST_DAY.year + year}"
        name = f"{title} report {_FIRST_DAY.year + year}.txt"
        rows.append(
            (365.25 * year + 30 * month + 15, folder, name, f"Yearly {subject} report on {title}.")
        )

    table = pd.DataFrame(sorted(rows), columns=["filed_at", "folder", "name", "body"])
    table["filed_at"] = (_FIRST_DAY + pd.to_timedelta(table["filed_at"], "D")).dt.floor("s")
    table.insert(0, "doc_id", [f"simulated_{number:06}" for number in table.index])
    return Documents(table, set(table["folder"]))
