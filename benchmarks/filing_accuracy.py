"""Each set-up's accuracy and certified share, beside a plain scikit-learn classifier.

    jurybox filing backtest ARCHIVE.csv --from DATE --out DB
    python benchmarks/filing_accuracy.py DB ARCHIVE.csv

A backtest certifies one set-up. Here each is certified as if it were the only one, in the same way: the
earliest third chooses a score and a threshold, and the rest checks them. The scikit-learn classifier is
a LinearSVC on TF-IDF of 3 to 5 letters, refitted each quarter, whose score is the gap between its top two.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from false_certificates import sums_by_step
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import jurybox
from jurybox.filing.documents import TableOptions, read_documents
from jurybox.stats.certify import Candidate, certify


def figures(verdicts: pd.DataFrame, scores: list[str]) -> dict[str, float]:
    """`verdicts` is in order of filing."""
    right, place = verdicts.is_correct.to_numpy(bool), np.arange(len(verdicts))
    first = place < len(place) // 3
    candidates = []
    for score in scores:
        steps = np.searchsorted(
            np.quantile(verdicts[score][first], np.arange(1, 101) / 101), verdicts[score], "right"
        )
        parts = (sums_by_step(steps[part], right[part], place[part]) for part in (first, ~first))
        candidates.append(Candidate("", score, 1, *parts))
    found = {
        target: certify(candidates, first.sum(), (~first).sum(), target=target, level=0.95)
        for target in (0.9, 0.8)
    }
    return {"accuracy": right.mean()} | {
        f"certified at {target}": each.is_certified * each.n_accepted / (~first).sum()
        for target, each in found.items()
    }


def scikit_learn(documents: pd.DataFrame, replayed: pd.DataFrame) -> pd.DataFrame:
    parts = []
    for _, quarter in replayed.groupby([replayed.filed_at.dt.year, replayed.filed_at.dt.quarter]):
        earlier = documents[documents.filed_at < quarter.filed_at.min()]
        model = make_pipeline(
            TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True), LinearSVC()
        )
        with warnings.catch_warnings(action="ignore"):
            model.fit(earlier.name + " " + earlier.body, earlier.folder)
        scores = model.decision_function(quarter.name + " " + quarter.body)
        gaps = np.diff(np.sort(scores)[:, -2:]).ravel()
        parts.append(
            quarter.assign(
                is_correct=model.classes_[scores.argmax(axis=1)] == quarter.folder, gap=gaps
            )
        )
    return pd.concat(parts)


def main(database: str, archive: str) -> None:
    documents = read_documents(Path(archive), TableOptions(), lambda *_: None).table
    with jurybox.open(database) as results:
        verdicts = documents.merge(results["jury_verdicts"], left_on="doc_id", right_on="item_id")
    rows = {
        name: figures(own, ["support", "share", "margin"])
        for name, own in verdicts.groupby("condition")
    }
    rows["scikit-learn"] = figures(
        scikit_learn(documents, documents[documents.doc_id.isin(verdicts.doc_id)]), ["gap"]
    )
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
