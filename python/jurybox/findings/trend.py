"""How a study's figures have moved over the runs in a history."""

from typing import Any

from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    count,
    decimal,
    decimal_with_interval,
    percent,
    rate_with_interval,
)
from jurybox.results.file import ResultsFile

# The first of these that a study has is its headline figure.
_FIGURES = {
    "correlation": ("score_leaderboard", "pearson", "is_recommended"),
    "accuracy": ("policy_leaderboard", "accuracy", "is_recommended"),
    "best set-up's accuracy": ("best_conditions", "accuracy", "decider = 'jury'"),
    "best judge's accuracy": ("judge_accuracy", "accuracy", "slice = 'all'"),
}


def runs(results: ResultsFile) -> tuple[str, list[Any]]:
    """Return the name of the headline figure, and its `value` in each run of this study, oldest first."""
    for figure, (mart, column, where) in _FIGURES.items():
        if _has(results, mart) and (
            rows := results.rows(
                f"select built_at, mart.n_items, {column} as value, {column}_low as value_low, "
                f"{column}_high as value_high from history.runs join history.{mart} as mart using (run_id) "
                f"where name = ? and {where} and value_low is not null "
                "qualify row_number() over (partition by run_id order by value_low desc) = 1 "
                "order by built_at, runs.rowid",
                results.name,
            )
        ):
            return figure, rows
    return "", []


def audits(results: ResultsFile) -> list[Any]:
    if not _has(results, "audits"):
        return []
    return results.rows(
        "select audits.* from history.audits join history.runs using (run_id) where name = ? order by routed_at",
        results.name,
    )


def _has(results: ResultsFile, table: str) -> bool:
    return bool(
        results.first(
            "from duckdb_tables() where database_name = 'history' and table_name = ?", table
        )
    )


def trend(results: ResultsFile) -> Finding | None:
    if not results.has_history:
        return None
    (figure, rows), batches = runs(results), audits(results)
    write, with_interval = (
        (decimal, decimal_with_interval)
        if figure == "correlation"
        else (percent, rate_with_interval)
    )
    if len(rows) > 1:
        first, last = rows[0], rows[-1]
        has_fallen = last.value_high < max(row.value_low for row in rows)
        answer = (
            f"Over {len(rows)} runs since {first.built_at:%Y-%m-%d} the {figure} went from "
            f"{write(first.value)} to "
            f"{write(last.value)}." + " The last run is clearly below the best one." * has_fallen
        )
    else:
        answer = (
            f"The history holds {count(len(rows), 'run')} of a study called “{results.name}”, so "
            "there is no trend yet."
        )
    if batches and batches[-1].breaks_certificate:
        answer = f"No: the audits show that the certificate is broken. {answer}"
    elif batches and not batches[-1].resembles_study:
        answer = f"The last batch was unlike the study. {answer}"
    elif n_audited := sum(batch.n_audited for batch in batches):
        right = percent(sum(batch.n_correct for batch in batches) / n_audited)
        answer += f" Audits found {right} of {count(n_audited, 'accepted item')} to be right."
    sentences = [
        answer,
        "Each run shows its own recommendation on its own items, which can hide one judge's slip. "
        "“jurybox check --against” compares two runs judge by judge and item by item.",
    ]
    table = [
        {
            "Built (UTC)": f"{row.built_at:%Y-%m-%d %H:%M}",
            "Items": f"{row.n_items:,}",
            figure.capitalize(): with_interval(row, "value"),
        }
        for row in rows[-MAX_TABLE_ROWS:]
    ]
    is_alarming = bool(batches and batches[-1].breaks_certificate)
    return Finding(
        "trend",
        "Over time",
        "runs",
        sentences,
        table,
        {"Is it still working?": answer},
        leads=is_alarming,
    )
