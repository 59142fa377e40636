"""The nightly list: a folder for each document in the inbox."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.filing import likeness
from jurybox.filing.classifier import MOST_AFTER_GROWING, has_one_fit
from jurybox.filing.documents import Documents
from jurybox.filing.embeddings import Embedder
from jurybox.filing.evidence import BODY, MEANING, NAME, Evidence, Search
from jurybox.filing.votes import CLASSIFIER, NEIGHBOURS, Condition, cast_votes, neighbours_weight
from jurybox.findings import names
from jurybox.findings.finding import count
from jurybox.findings.subject import recommended
from jurybox.results.export import write_csv
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import BATCH, LocalEngine, apply_rule, published_routes

_PROPOSAL_COLUMNS = [
    *("doc_id", "name", "folder", "runner_up", "confidence", "route", "reason", "is_audit"),
    *("score", "score_value", "neighbours", "third_folder", "similarity", "condition"),
]
_SHOWN_FOR_A_CLASSIFIER = 5


def check_is_backtest(results: ResultsFile) -> None:
    if results.info.kind != "filing":
        raise InputError(
            f"{results.path}: this is not a filing backtest. Make one with `jurybox filing backtest`."
        )


def propose(
    results: ResultsFile,
    archive: Documents,
    inbox: Documents,
    out: Path,
    *,
    embedding_model: str | None,
    progress: Progress,
) -> tuple[pd.DataFrame, list[str]]:
    """Write the proposals, the surest first. Return them, and what to tell the user."""
    (policy,) = results.rows("from accept_policy")
    name = recommended(results).condition
    notes = [f"The proposals come from {names.prompt(results, name)}."]
    condition = _condition(results, name)
    if unlike := likeness.how_unlike(results, archive, reads_text=condition.text != NAME):
        notes.insert(
            0,
            "Nothing is accepted, because this is not the archive that was backtested: "
            f"{unlike}. Backtest it first.",
        )
    elif not policy.is_certified:
        notes.append("The backtest certified no rule, so every document goes to review.")
    proposals = pd.DataFrame(columns=_PROPOSAL_COLUMNS, dtype=str)
    if len(inbox.table):
        search = _search(
            results, archive, inbox, _embedder(results, condition, embedding_model), progress
        )
        proposals = _proposals(results, search, condition, archive.folders).assign(
            score=policy.score, condition=name
        )
        if unlike:
            likeness.send_to_review(
                proposals, True, "the archive is not the one that was backtested"
            )
        elif policy.is_certified:
            notes += _hold_back_strangers(results, proposals, name)
            if condition.text != NAME:
                notes += _hold_back(
                    proposals,
                    proposals["doc_id"].isin(likeness.lacks_text(results, inbox)),
                    "without text, unlike most documents in the backtest",
                )
        likeness.send_to_review(proposals, proposals["is_unmatched"], "no similar document")
        order = ["route", "score_value", "confidence", "doc_id"]
        proposals = proposals.sort_values(order, ascending=[True, False, False, True])
    results.connection.register("proposal_rows", proposals[_PROPOSAL_COLUMNS])
    results.connection.execute("create temporary table proposals as from proposal_rows")
    write_csv(results.connection, "proposals", out)
    return proposals, notes


def _condition(results: ResultsFile, name: str) -> Condition:
    levels: dict[str, Any] = names.levels_of(results, name)
    return Condition(**levels | {"k": int(levels["k"])})


def _embedder(results: ResultsFile, condition: Condition, model: str | None) -> Embedder | None:
    filing = results.study.filing
    if condition.text != MEANING or not filing or not filing.embedding_model:
        return None
    embedder = Embedder(model or filing.embedding_model)
    if embedder.digest != filing.embedding_digest:
        raise InputError(
            f"{embedder.name}: these are not the embeddings that the backtest used, which came from "
            f"{filing.embedding_model}. The weights, the pooling or the limit of tokens differ. Repeat the "
            "backtest or, if its model has moved, give that as --embedding-model."
        )
    return embedder


def _search(
    results: ResultsFile,
    archive: Documents,
    inbox: Documents,
    embedder: Embedder | None,
    progress: Progress,
) -> Search:
    assert results.study.filing is not None
    n_filed = len(archive.table)
    return Search(
        pd.concat([archive.table, inbox.table], ignore_index=True),
        np.full(len(inbox.table), n_filed),
        # The word statistics that the rule was certified with.
        int((archive.table["filed_at"] < results.study.filing.replay_from).sum()) or n_filed,
        dict.fromkeys(archive.folders, 0),
        embedder,
        progress,
        has_one_fit(results.study.filing.n_documents) and n_filed <= MOST_AFTER_GROWING,
    )


def _proposals(
    results: ResultsFile, search: Search, condition: Condition, folders: set[str]
) -> pd.DataFrame:
    new = search.documents[-len(search.n_earlier) :]
    evidence = search.evidence(
        condition.text, condition.k, classifies=condition.method != NEIGHBOURS
    )
    votes = cast_votes(evidence, condition, new["doc_id"])
    # Measured as in the backtest, by words, whatever the set-up reads.
    has_bodies = results.first("from condition_levels where level = ?", BODY)
    text = BODY if has_bodies else NAME
    by_words = evidence if text == condition.text else search.evidence(text, 1, classifies=False)
    proposals = (
        new[["doc_id", "name"]]
        .assign(
            similarity=by_words.closest(),
            neighbours=_similar_documents(search, evidence, condition),
        )
        .fillna({"similarity": 0})
        .merge(_routed(results, votes, folders))
    )
    totals = (
        votes.groupby(["doc_id", "vote"], as_index=False)["weight"]
        .sum()
        .merge(proposals[["doc_id", "folder"]])
    )
    others = totals[totals["vote"] != totals["folder"]].sort_values(
        ["weight", "vote"], ascending=[False, True]
    )
    places = others.groupby("doc_id").cumcount()
    for place, column in enumerate(["runner_up", "third_folder"]):
        proposals[column] = proposals["doc_id"].map(
            others[places == place].set_index("doc_id")["vote"]
        )
    return proposals.assign(is_unmatched=~proposals["doc_id"].isin(totals["doc_id"]))


def _similar_documents(search: Search, evidence: Evidence, condition: Condition) -> pd.Series:
    most = _SHOWN_FOR_A_CLASSIFIER if condition.method == CLASSIFIER else condition.k
    voters = evidence.neighbours[evidence.neighbours["rank"] <= most]
    folders = voters["this_years_folder" if condition.year_rule == "on" else "folder"]
    ids = search.documents["doc_id"].to_numpy()[voters["neighbour"]]
    lines = map("{} -> {} ({:.3f})".format, ids, folders, neighbours_weight(voters, condition))
    return pd.Series(list(lines), voters["document"], dtype=str).groupby(level=0).agg("; ".join)


def _routed(results: ResultsFile, votes: pd.DataFrame, folders: set[str]) -> pd.DataFrame:
    """Route the votes as the rule's own. Only an older backtest's uncertified rule has another set-up."""
    connection, (policy,) = results.connection, results.rows("from accept_policy")
    connection.register("judgments", votes.assign(**names.levels_of(results, policy.condition)))
    connection.register("folders", pd.DataFrame({"label": sorted(folders)}))
    labels = results.stored("stored_labels")
    connection.execute(
        f"""
        create or replace temporary table {BATCH} as select columns(*)::varchar from judgments;

        create temporary table todays_voters as
        select distinct rank as judge, 1::decimal(16, 6) as judge_weight, 1 as step, 1 as n_repeats
        from {BATCH};

        -- Folders made since the backtest join the end of its scale.
        create temporary table todays_scale as
        select label, label_position from {labels}
        union all
        select label, (select count(*) from {labels}) + row_number() over (order by label)
        from folders anti join {labels} using (label)
        """
    )
    todays = {"stored_labels": "todays_scale", "stored_judges": "todays_voters"}
    apply_rule(LocalEngine(results, todays), results.study)
    renamed = {"item_id": "doc_id", "verdict": "folder", "share": "confidence"}
    return connection.sql(published_routes(is_held=False)).df().rename(columns=renamed)


def _hold_back_strangers(
    results: ResultsFile, proposals: pd.DataFrame, condition: str
) -> list[str]:
    least = likeness.least_similarity(results, condition)
    if least is None:
        reason = "this older backtest cannot tell a document that is unlike the archive"
        likeness.send_to_review(proposals, True, reason)
        return [f"Nothing is accepted, because {reason}. Repeat it."]
    reason = "less similar to the archive than any document that the rule accepted in the backtest"
    return _hold_back(proposals, proposals["similarity"] < least, reason)


def _hold_back(proposals: pd.DataFrame, rows: pd.Series, reason: str) -> list[str]:
    likeness.send_to_review(proposals, rows, reason)
    n_held = int(rows.sum())
    return [f"Held back for being {reason}: {count(n_held, 'document')}."] if n_held else []
