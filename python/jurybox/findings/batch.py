"""Findings on a newly routed batch."""

from jurybox.findings.finding import Finding, count, percent
from jurybox.results.file import ResultsFile


def batch_against_study(results: ResultsFile) -> Finding:
    """Compare the temporary table `routes` with the items that checked the rule."""
    (batch,) = results.rows(
        "select count(*) as n_items, count(*) filter (route = 'accept') as n_accepted, "
        "count(*) filter (is_audit) as n_audit from routes"
    )
    (policy,) = results.rows("from accept_policy")
    reasons = results.rows(
        "select reason, count(*) as n from routes where route = 'review' "
        "group by all order by n desc, reason limit 5"
    )
    sentences = [
        f"Accepted {batch.n_accepted:,} of {count(batch.n_items, results.noun)}: coverage "
        f"{percent(batch.n_accepted / batch.n_items)}, against {percent(policy.coverage)} in the "
        f"study. Flagged for audit: {batch.n_audit:,}.",
        *(f"To review, {row.n:,}: {row.reason}." for row in reasons),
    ]
    if policy.is_certified:
        sentences.append(
            "The certificate holds for batches like the study. If the mix differs much, label some and rebuild."
        )
    mix = results.rows(
        "select verdict, coalesce(n, 0) / sum(n) over () as batch, "
        "coalesce(n_verdicts, 0) / nullif(sum(n_verdicts) over (), 0) as study from "
        "(select verdict, count(*) as n from routes where verdict is not null group by all) "
        "full join accept_rules using (verdict) order by greatest(batch, study) desc, verdict limit 12"
    )
    table = [
        {"Label mix": row.verdict, "Batch": percent(row.batch), "Study": percent(row.study)}
        for row in mix
    ]
    return Finding("batch", "This batch against the study", "accept_rules", sentences, table)
