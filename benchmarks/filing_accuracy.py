"""Each set-up's accuracy and certified share, beside a plain scikit-learn classifier.

    jurybox filing backtest ARCHIVE.csv --from DATE --out DB
    python benchmarks/filing_accuracy.py DB ARCHIVE.csv

A backtest certifies one set-up. Here each is certified as if it were the only one, in the same way: each
sixth of the documents is scored by the track record of the earlier ones. The scikit-learn classifier is a
LinearSVC on TF-IDF of 3 to 5 letters, refitted each quarter, whose support grows with the gap between its top two.
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import jurybox
from jurybox.filing.documents import TableOptions, read_documents
from jurybox.stats.certify import Walk, cross_fitted_scores, walking_level
from jurybox.stats.track_record import N_BANDS, TrackRecord, Verdicts


def figures(rows: pd.DataFrame) -> dict[str, float]:
    """`rows` are verdicts in order of filing."""
    days, nothing = pd.factorize(rows.filed_at.dt.date)[0], np.full(len(rows), np.nan)
    folds = 6 * np.searchsorted(days, days) // len(rows)
    labels, folders = pd.factorize(rows.verdict, use_na_sentinel=False)
    bands = (N_BANDS * rows.support.fillna(0)).to_numpy(np.intp)
    is_clean, is_correct = rows.verdict.notna().to_numpy(), rows.is_correct.to_numpy(bool)
    every = Verdicts(folds, days, labels, bands, nothing, nothing, is_clean, is_correct)
    later = every.take(every.fold > 0)
    scores = cross_fitted_scores(later, every, len(folders), is_in_time_order=True)
    refitted = TrackRecord.fit(every, len(folders)).scores(later)
    walk = Walk(later, scores, refitted, len(scores), walking_level(0.95, 1))
    rules = {target: walk.rule(target) for target in (0.9, 0.8)}
    return {"accuracy": is_correct.mean()} | {
        f"certified at {target}": rule.coverage if rule and rule.is_certified else 0
        for target, rule in rules.items()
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
        verdicts = model.classes_[scores.argmax(axis=1)]
        parts.append(
            quarter.assign(
                verdict=verdicts, is_correct=verdicts == quarter.folder, support=gaps / (1 + gaps)
            )
        )
    return pd.concat(parts)


def main(database: str, archive: str) -> None:
    documents = read_documents(Path(archive), TableOptions(), lambda *_: None).table
    with jurybox.open(database) as results:
        verdicts = documents.merge(results["jury_verdicts"], left_on="doc_id", right_on="item_id")
    rows = {name: figures(own) for name, own in verdicts.groupby("condition")}
    rows["scikit-learn"] = figures(
        scikit_learn(documents, documents[documents.doc_id.isin(verdicts.doc_id)])
    )
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
