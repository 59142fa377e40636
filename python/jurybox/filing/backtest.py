"""Replaying an archive in time order, as a study."""

import dataclasses
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from jurybox.engine.building import History, build, check_replaceable
from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.files import workspace
from jurybox.filing.classifier import has_one_fit
from jurybox.filing.documents import Documents
from jurybox.filing.embeddings import Embedder
from jurybox.filing.evidence import BODY, MEANING, NAME, Search
from jurybox.filing.votes import NEIGHBOURS, Condition, cast_votes, conditions
from jurybox.filing.years import yearless_name
from jurybox.study.keys import Filing, Study

# Documents that are filed together wait in the inbox together, where none can see another's folder.
_ONE_SITTING = pd.Timedelta(hours=12)


def backtest(
    archive: Documents,
    start: datetime | None,
    out: Path,
    *,
    ks: Sequence[int],
    embedder: Embedder | None,
    target_accuracy: float | None,
    history: History | None,
    progress: Progress,
) -> None:
    """Propose a folder for each document from `start` on, and build the study into `out`."""
    # Refused now rather than after a long replay.
    with workspace(out) as scratch:
        check_replaceable(out, scratch)
    documents = archive.table
    start = start or documents["filed_at"].max() - pd.DateOffset(years=1)
    items, votes = replay(documents, start, ks, embedder, progress)
    votes = without_idle_levels(votes)
    is_name_only = documents["body"] == ""
    n_folders_of_body = documents.groupby("body")["folder"].transform("nunique")
    study = Study(
        judgments=["votes.parquet"],
        items=["documents.parquet"],
        item=["doc_id"],
        judge=["rank"],
        label="vote",
        weight="weight",
        gold="folder",
        time="filed_at",
        cluster=["filed_on"],
        factors=[field.name for field in dataclasses.fields(Condition)],
        condition_names={each.spelled(): each.name for each in votes},
        baselines={"text": NAME, "method": NEIGHBOURS},
        show=["similarity"],
        slices=["folder_was_empty", "same_name_seen"],
        scale=sorted(archive.folders),
        ordered=False,
        label_separator="/",
        target_accuracy=target_accuracy or Study.model_fields["target_accuracy"].default,
        filing=Filing(
            replay_from=start,
            n_documents=len(documents),
            n_name_only=int(is_name_only.sum()),
            n_replayed_name_only=int(is_name_only[documents["filed_at"] >= start].sum()),
            n_shared_openings=int((n_folders_of_body[~is_name_only] > 1).sum()),
            n_unreadable=archive.n_unreadable,
            embedding_model=embedder.name if embedder else None,
            embedding_digest=embedder.digest if embedder else None,
        ),
    )
    with workspace(out.with_name(f"{out.name}.votes")) as folder:
        items.to_parquet(folder / study.items[0], index=False)
        judgments = pd.concat(rows.assign(**vars(each)) for each, rows in votes.items())
        judgments.to_parquet(folder / study.judgments[0], index=False)
        del items, votes, judgments
        build(study, folder, out, history=history, progress=progress)


def replay(
    documents: pd.DataFrame,
    start: datetime,
    ks: Sequence[int],
    embedder: Embedder | None,
    progress: Progress,
) -> tuple[pd.DataFrame, dict[Condition, pd.DataFrame]]:
    """Return the documents filed from `start` on as items, and their votes under each condition."""
    filed_at = documents["filed_at"]
    n_before = int((filed_at < start).sum())
    if n_before in (0, len(documents)):
        raise InputError(
            f"No document was filed {'from' if n_before else 'before'} {start:%Y-%m-%d}: the archive "
            f"runs from {filed_at.min():%Y-%m-%d} to {filed_at.max():%Y-%m-%d}. Give --from a date "
            "in between. (Copying a folder tree can reset its files' modification times.)"
        )
    replayed = documents[n_before:]
    n_earlier = filed_at.searchsorted(replayed["filed_at"] - _ONE_SITTING, side="left")
    if not n_earlier[-1]:
        raise InputError(
            "All the documents were filed within 12 hours, so none can be placed from earlier ones. "
            "(Copying a folder tree can reset its files' modification times.)"
        )

    def was_seen(values: pd.Series) -> pd.Series:
        return (filed_at.groupby(values).transform("min") < filed_at)[n_before:]

    items = replayed[["doc_id", "folder"]].assign(
        filed_at=replayed["filed_at"].map(pd.Timestamp.isoformat),
        filed_on=replayed["filed_at"].dt.strftime("%Y-%m-%d"),
        folder_was_empty=~was_seen(documents["folder"]),
        same_name_seen=was_seen(documents["name"].map(yearless_name)),
    )
    # A folder is known to exist once it holds a document. Whether it was made earlier is not recorded.
    folder_since = (
        pd.Series(np.arange(len(documents)) + 1).groupby(documents["folder"]).min().to_dict()
    )
    is_whole = has_one_fit(len(documents))
    search = Search(documents, n_earlier, n_before, folder_since, embedder, progress, is_whole)
    votes: dict[Condition, pd.DataFrame] = {}
    for text in (
        NAME,
        *[BODY] * bool((documents["body"] != "").any()),
        *[MEANING] * bool(embedder),
    ):
        evidence = search.evidence(text, max(ks))
        votes |= {
            each: cast_votes(evidence, each, replayed["doc_id"]) for each in conditions(text, ks)
        }
        if text != MEANING:
            items["similarity"] = evidence.closest().reindex(items.index, fill_value=0)
    return items, votes


def without_idle_levels(votes: dict[Condition, pd.DataFrame]) -> dict[Condition, pd.DataFrame]:
    """Leave out a factor's level if it never changes a vote, since no effect could be measured."""
    for factor in ("year_rule", "recency"):
        pairs = [(each, dataclasses.replace(each, **{factor: "off"})) for each in votes]  # type: ignore[arg-type]
        if all(votes[each].equals(votes[off]) for each, off in pairs):
            votes = {each: votes[each] for each, off in pairs if each == off}
    return votes
