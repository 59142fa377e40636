"""Replay 10,000 documents against a simulated archive of 100,000 in 2,700 folders.

    python benchmarks/filing.py

The baseline is the least that a user would write with scikit-learn: the same two searches, by
brute force, against the old documents only, with no votes and no statistics.
"""

import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from measuring import hardware, measure
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors

from jurybox.filing.simulated import simulate_archive

N_ARCHIVED, N_REPLAYED, N_FOLDERS = 100_000, 10_000, 2_700


def brute_force(path: Path) -> None:
    documents = pd.read_parquet(path)
    searching = 0.0
    for texts in (documents["name"], documents["name"] + " " + documents["body"]):
        vectorizer = TfidfVectorizer(
            analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True, dtype="float32"
        )
        archived, replayed = (
            vectorizer.fit_transform(texts[:N_ARCHIVED]),
            vectorizer.transform(texts[N_ARCHIVED:]),
        )
        started = time.perf_counter()
        NearestNeighbors(n_neighbors=20, metric="cosine", algorithm="brute", n_jobs=-1).fit(
            archived
        ).kneighbors(replayed)
        searching += time.perf_counter() - started
    print(f"of which searching {searching:.0f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, documents = Path(name), simulate_archive(N_ARCHIVED + N_REPLAYED, N_FOLDERS).table
        documents.to_parquet(folder / "archive.parquet")
        start = documents["filed_at"][N_ARCHIVED].isoformat()
        commands = {
            "jurybox, whole backtest": [
                "-m",
                "jurybox",
                "filing",
                "backtest",
                "archive.parquet",
                "--from",
                start,
            ],
            "scikit-learn, neighbours only": [Path(__file__).resolve(), "archive.parquet"],
        }
        print(hardware())
        for label, command in commands.items():
            run = measure([sys.executable, *command], folder)
            detail = next(
                line
                for line in run.output.splitlines()
                if "replayed" in line or "searching" in line
            )
            print(f"{label}: {run.seconds:.0f} s, {run.peak_gb:.1f} GB ({detail})", flush=True)


if __name__ == "__main__":
    brute_force(Path(sys.argv[1])) if len(sys.argv) > 1 else main()
