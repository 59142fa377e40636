"""How a study's figures have moved over the runs in a history."""

from datetime import datetime

from jurybox.findings import names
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
from jurybox.results.row import Row

# A run's figure comes from the first of these that it has. Older runs lack `recommendation`.
_SOURCES = {
    "correlation": [("score_leaderboard", "pearson", "is_recommended")],
    "accuracy": [
        ("recommendation", "accuracy", "true"),
        ("policy_leaderboard", "accuracy", "is_recommended"),
        ("best_conditions", "accuracy", "decider = 'jury'"),
        ("judge_accuracy", "accuracy", "slice = 'all'"),
    ],
}


class PastRun(Row):
    built_at: datetime
    n_items: int
    value: float
    value_low: float
    value_high: float
    policy: str | None
    members: str | None


class PastAudit(Row):
    routed_at: datetime
    n_audited: int
    n_correct: int
    resembles_study: bool
    breaks_certificate: bool
    closed_at: datetime
    closed_because: str


def runs(results: ResultsFile) -> tuple[str, list[PastRun]]:
    """Return the name of the headline figure, and its `value` in each run of this study, oldest first."""
    for figure, sources in _SOURCES.items():
        figures = " union all ".join(
            f"select {preference} as preference, run_id, n_items, {column} as value, {column}_low as value_low, "
            f"{column}_high as value_high from memory.past.{mart} where {where}"
            for preference, (mart, column, where) in enumerate(sources)
        )
        if rows := results.query(
            PastRun,
            "select built_at, figures.*, chosen.policy, chosen.members "
            "from (select *, row_number() over () as place from memory.past.runs) "
            f"join ({figures}) as figures using (run_id) "
            "left join memory.past.recommendation as chosen using (run_id) "
            "where name = ? and value_low is not null "
            "qualify row_number() over (partition by run_id order by preference, value_low desc) = 1 "
            "order by built_at, place",
            results.name,
        ):
            return figure, rows
    return "", []


def audits(results: ResultsFile) -> list[PastAudit]:
    return results.query(
        PastAudit,
        "select audits.* from memory.past.audits join memory.past.runs using (run_id) "
        "where name = ? order by routed_at",
        results.name,
    )


def _movement(results: ResultsFile, figure: str, rows: list[PastRun]) -> str:
    if len(rows) < 2:
        return (
            f"The history holds {count(len(rows), 'run')} of a study called “{results.name}”, so "
            "there is no trend yet."
        )
    first, last, write = rows[0], rows[-1], decimal if figure == "correlation" else percent
    sentence = (
        f"Over {len(rows)} runs since {first.built_at:%Y-%m-%d} the {figure} went from "
        f"{write(first.value)} to {write(last.value)}."
    )
    if last.value_high < max(row.value_low for row in rows):
        sentence += " The last run is clearly below the best one."
    return sentence


def _policy(run: PastRun) -> str:
    return names.plain(run.policy or "not recorded") + (f": {run.members}" if run.members else "")


def trend(results: ResultsFile) -> Finding | None:
    if not results.has_history:
        return None
    (figure, rows), audited = runs(results), audits(results)
    with_interval = decimal_with_interval if figure == "correlation" else rate_with_interval
    answer = _movement(results, figure, rows)
    if closed := [batch for batch in audited if batch.closed_at]:
        answer += f" An alarm was closed on {closed[-1].closed_at:%Y-%m-%d}: “{closed[-1].closed_because}”."
    batches = [batch for batch in audited if not batch.closed_at]
    is_alarming = bool(batches and batches[-1].breaks_certificate)
    if is_alarming:
        answer = f"No: the audits show that the certificate is broken. {answer}"
    elif batches and not batches[-1].resembles_study:
        answer = f"The last batch was unlike the study. {answer}"
    elif n_audited := sum(batch.n_audited for batch in batches):
        right = percent(sum(batch.n_correct for batch in batches) / n_audited)
        answer += f" Audits found {right} of {count(n_audited, 'accepted item')} to be right."
    sentences = [
        answer,
        "Each run shows its own recommendation on its own items, which can hide one judge's slip. "
        "“jurybox check --against” compares two runs judge by judge and item by item."
        if results.words.has_judges
        else f"Each run shows its own recommendation on its own {results.noun}s.",
    ]
    table = [
        {
            "Built (UTC)": f"{row.built_at:%Y-%m-%d %H:%M}",
            "Items": f"{row.n_items:,}",
            figure.capitalize(): with_interval(row, "value"),
        }
        | ({"Recommendation": _policy(row)} if results.words.has_judges else {})
        for row in rows[-MAX_TABLE_ROWS:]
    ]
    return Finding(
        "trend",
        "Over time",
        "runs",
        sentences,
        table,
        {"Is it still working?": answer},
        leads=is_alarming,
    )
