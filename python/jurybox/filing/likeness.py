"""Whether today's archive and documents are enough like those that the backtest checked."""

import pandas as pd

from jurybox.filing.documents import Documents
from jurybox.findings.finding import whole_percent
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import route_table

_LEAST_SHARE = 0.5


def how_unlike(results: ResultsFile, archive: Documents) -> str | None:
    """Return why the certificate cannot be for this archive, if it cannot."""
    checked = results.connection.sql("select item_id as doc_id, gold as folder from items").df()
    known = {row.label for row in results.rows("from labels")}
    kept = len(checked.merge(archive.table[["doc_id", "folder"]])) / len(checked)
    familiar = archive.table["folder"].isin(known).mean()
    if kept < _LEAST_SHARE:
        return f"it holds {whole_percent(kept)} of the documents that were replayed, under the same id and folder"
    if familiar < _LEAST_SHARE:
        return (
            f"only {whole_percent(familiar)} of its documents are in folders that the backtest knew"
        )
    return None


def least_similarity(results: ResultsFile, condition: str) -> float | None:
    """Return the lowest similarity to an earlier document among the replayed ones that the rule accepts.

    Returns None for a backtest from before similarities were kept.
    """
    if "similarity" not in results.study.show:
        return None
    factors = ", ".join(f"factor_{name} as {name}" for name in results.study.factors)
    results.connection.execute(
        "create or replace temporary table replayed as select item_id as doc_id, judge as rank, label as vote, "
        f"weight::varchar as weight, {factors} from judgment_details where condition = ?",
        [condition],
    )
    route_table(results, "replayed")
    (found,) = results.rows(
        "select min(similarity::double) as least from routes join items using (item_id) where route = 'accept'"
    )
    return found.least or 0.0


def send_to_review(proposals: pd.DataFrame, rows: pd.Series | bool, reason: str) -> None:
    proposals.loc[pd.Series(rows, proposals.index), ["route", "reason", "is_audit"]] = [
        "review",
        reason,
        False,
    ]
