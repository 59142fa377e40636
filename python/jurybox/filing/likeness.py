"""Whether today's archive and documents are enough like those that the backtest checked."""

import pandas as pd

from jurybox.filing.classifier import MOST_AFTER_GROWING, has_one_fit
from jurybox.filing.documents import Documents
from jurybox.filing.findings import name_only_share
from jurybox.findings.finding import whole_percent
from jurybox.results.file import ResultsFile
from jurybox.routing.batch import BATCH, ROUTES, LocalEngine, apply_rule

_LEAST_SHARE = 0.5


def how_unlike(results: ResultsFile, archive: Documents, *, reads_text: bool) -> str | None:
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
    if archive.inbox and results.first(
        "from jury_verdicts where verdict = gold and starts_with(gold || '/', ?)",
        f"{archive.inbox}/",
    ):
        return f"the backtest counted documents that lay in the inbox, “{archive.inbox}”, as filed. Empty it"
    (then,) = results.rows(
        "select *, 1 - n_name_only / n_documents as with_text from filing_summary"
    )
    if has_one_fit(then.n_documents) and len(archive.table) > MOST_AFTER_GROWING:
        return f"it has grown from {then.n_documents:,} documents to {len(archive.table):,}"
    with_text = (archive.table["body"] != "").mean()
    if reads_text and with_text < _LEAST_SHARE * then.with_text:
        return (
            f"{whole_percent(with_text)} of its documents have text, against "
            f"{whole_percent(then.with_text)} in the backtest"
        )
    return None


def lacks_text(results: ResultsFile, inbox: Documents) -> pd.Series:
    """Return the ids of the documents without text, if they are over twice as common as in the backtest."""
    is_name_only = inbox.table["body"] == ""
    is_unusual = _LEAST_SHARE * is_name_only.mean() > name_only_share(results)
    return inbox.table["doc_id"][is_name_only & is_unusual]


def least_similarity(results: ResultsFile, condition: str) -> float | None:
    """Return the lowest similarity to an earlier document among the replayed ones that the rule accepts.

    Returns None for a backtest from before similarities were kept.
    """
    if "similarity" not in results.study.show:
        return None
    factors = ", ".join(f"factor_{name} as {name}" for name in results.study.factors)
    results.connection.execute(
        f"create or replace temporary table {BATCH} as select item_id as doc_id, judge as rank, label as vote, "
        f"weight::varchar as weight, {factors} from judgment_details where condition = ?",
        [condition],
    )
    apply_rule(LocalEngine(results), results.study)
    (found,) = results.rows(
        f"select min(similarity::double) as least from {ROUTES} join items using (item_id) where route = 'accept'"
    )
    return found.least or 0.0


def send_to_review(proposals: pd.DataFrame, rows: pd.Series | bool, reason: str) -> None:
    proposals.loc[pd.Series(rows, proposals.index), ["route", "reason", "is_audit"]] = [
        "review",
        reason,
        False,
    ]
