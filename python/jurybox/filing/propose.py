"""The nightly list: a folder for each document in the inbox."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.filing.documents import Documents
from jurybox.filing.votes import Condition, as_judgments, cast_votes, find_neighbours
from jurybox.output.export import write_csv
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import route_table

_PROPOSAL_COLUMNS = [
    *("doc_id", "name", "folder", "runner_up", "confidence", "route", "reason", "is_audit"),
    *("score", "score_value", "neighbours"),
]


def check_is_backtest(results: ResultsFile) -> None:
    if results.info.kind != "filing":
        raise InputError(
            f"{results.path}: this is not a filing backtest. Make one with `jurybox filing backtest`."
        )


def propose(
    results: ResultsFile, archive: Documents, inbox: Documents, out: Path, progress: Progress
) -> pd.DataFrame:
    """Write and return the proposals, voted and routed by the rule that the backtest chose."""
    (policy,) = results.rows("from accept_policy")
    levels: dict[str, Any] = dict(setting.split("=") for setting in policy.condition.split(", "))
    condition = Condition(**levels | {"k": int(levels["k"])})
    proposals = pd.DataFrame(columns=_PROPOSAL_COLUMNS, dtype=str)
    if len(inbox.table):
        votes = _votes(results, archive, inbox, condition, progress)
        proposals = _routed(results, votes, condition, archive.folders).merge(
            inbox.table[["doc_id", "name"]]
        )
        voters: dict[str, list[Any]] = defaultdict(list)
        for vote in votes.dropna(subset="vote").itertuples():
            voters[vote.doc_id].append(vote)
        ids = archive.table["doc_id"]
        details = [_details(row, voters[row.doc_id], ids) for row in proposals.itertuples()]
        proposals = (
            proposals.drop(columns="reason").join(pd.DataFrame(details)).assign(score=policy.score)
        )
    results.connection.register("proposal_rows", proposals[_PROPOSAL_COLUMNS])
    results.connection.execute("create temporary table proposals as from proposal_rows")
    write_csv(results.connection, "proposals", out)
    return proposals


def _votes(
    results: ResultsFile,
    archive: Documents,
    inbox: Documents,
    condition: Condition,
    progress: Progress,
) -> pd.DataFrame:
    filing = results.study.filing
    assert filing is not None
    documents = pd.concat([archive.table, inbox.table], ignore_index=True)
    neighbours = find_neighbours(
        documents,
        np.full(len(inbox.table), len(archive.table)),
        dict.fromkeys(archive.folders, 0),
        text=condition.text,
        k=condition.k,
        # The word statistics that the rule was certified with.
        n_known=int((archive.table["filed_at"] < filing.replay_from).sum()) or len(archive.table),
        progress=progress,
    )
    return cast_votes(neighbours, condition, documents["doc_id"][len(archive.table) :])


def _routed(
    results: ResultsFile, votes: pd.DataFrame, condition: Condition, folders: set[str]
) -> pd.DataFrame:
    connection = results.connection
    connection.register("judgments", as_judgments(votes, condition))
    connection.register("folders", pd.DataFrame({"label": sorted(folders)}))
    labels = results.stored("stored_labels")
    connection.execute(
        f"""
        create temporary table batch as select columns(*)::varchar from judgments;

        -- Folders made since the backtest join the end of its scale.
        create temporary table todays_scale as
        select label, label_position from {labels}
        union all
        select label, (select count(*) from {labels}) + row_number() over (order by label)
        from folders anti join {labels} using (label)
        """
    )
    route_table(results, "batch", stored_labels="todays_scale")
    renamed = {"item_id": "doc_id", "verdict": "folder", "share": "confidence"}
    return connection.table("routes").df().rename(columns=renamed)


def _details(proposal: Any, voters: list[Any], ids: pd.Series) -> dict[str, str | None]:
    others: dict[str, float] = defaultdict(float)
    for voter in voters:
        if voter.vote != proposal.folder:
            others[voter.vote] += voter.weight
    return {
        "runner_up": max(others, key=others.__getitem__, default=None),
        "reason": proposal.reason if voters else "no similar document",
        "neighbours": "; ".join(
            f"{ids[int(v.neighbour)]} -> {v.vote} ({v.weight:.3f})" for v in voters
        ),
    }
