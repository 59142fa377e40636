"""Replaying an archive in time order, as a study."""

import dataclasses
import itertools
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from jurybox.engine.building import build, check_replaceable
from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.filing.documents import Documents
from jurybox.filing.votes import (
    TEXTS,
    Condition,
    as_judgments,
    cast_votes,
    find_neighbours,
    yearless_name,
)
from jurybox.output.publish import workspace
from jurybox.study.keys import Filing, Study


def backtest(
    archive: Documents,
    start: datetime | None,
    out: Path,
    *,
    ks: Sequence[int],
    target_accuracy: float | None,
    history: Path | None,
    progress: Progress,
) -> None:
    """Propose a folder for each document from `start` on, and build the study into `out`."""
    # Refused now rather than after a long replay.
    with workspace(out) as scratch:
        check_replaceable(out, scratch)
    documents = archive.table
    start = start or documents["filed_at"].max() - pd.DateOffset(years=1)
    items, judgments = replay(documents, start, ks, progress)
    study = Study(
        judgments=["votes.parquet"],
        items=["documents.parquet"],
        item=["doc_id"],
        judge=["rank"],
        label="vote",
        weight="weight",
        gold="folder",
        time="filed_at",
        factors=[field.name for field in dataclasses.fields(Condition)],
        slices=["folder_was_empty", "same_name_seen"],
        scale=sorted(archive.folders),
        ordered=False,
        label_separator="/",
        target_accuracy=target_accuracy or Study.model_fields["target_accuracy"].default,
        filing=Filing(
            replay_from=start,
            n_documents=len(documents),
            n_name_only=int((documents["body"] == "").sum()),
            n_unreadable=archive.n_unreadable,
        ),
    )
    with workspace(out.with_name(f"{out.name}.votes")) as folder:
        items.to_parquet(folder / study.items[0], index=False)
        judgments.to_parquet(folder / study.judgments[0], index=False)
        del items, judgments
        build(study, folder, out, history=history, progress=progress)


def replay(
    documents: pd.DataFrame, start: datetime, ks: Sequence[int], progress: Progress
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the items and judgments of the documents filed from `start` on."""
    filed_at = documents["filed_at"]
    n_before = int((filed_at < start).sum())
    if n_before in (0, len(documents)):
        raise InputError(
            f"No document was filed {'from' if n_before else 'before'} {start:%Y-%m-%d}: the archive "
            f"runs from {filed_at.min():%Y-%m-%d} to {filed_at.max():%Y-%m-%d}. Give --from a date "
            "in between. (Copying a folder tree can reset its files' modification times.)"
        )
    replayed = documents[n_before:]
    # Strictly earlier: documents filed at one moment cannot see each other.
    n_earlier = filed_at.searchsorted(replayed["filed_at"], side="left")

    def was_seen(values: pd.Series) -> pd.Series:
        return (filed_at.groupby(values).transform("min") < filed_at)[n_before:]

    items = replayed[["doc_id", "folder"]].assign(
        filed_at=replayed["filed_at"].map(pd.Timestamp.isoformat),
        folder_was_empty=~was_seen(documents["folder"]),
        same_name_seen=was_seen(documents["name"].map(yearless_name)),
    )
    # A folder is known to exist once it holds a document. Whether it was made earlier is not recorded.
    folder_since = (
        pd.Series(np.arange(len(documents)) + 1).groupby(documents["folder"]).min().to_dict()
    )
    judgments = []
    for text in TEXTS:
        neighbours = find_neighbours(
            documents,
            n_earlier,
            folder_since,
            text=text,
            k=max(ks),
            n_known=n_before,
            progress=progress,
        )
        for levels in itertools.product(sorted(set(ks)), ("off", "on"), ("off", "on")):
            condition = Condition(text, *levels)
            judgments.append(
                as_judgments(cast_votes(neighbours, condition, replayed["doc_id"]), condition)
            )
    return items, pd.concat(judgments, ignore_index=True)
