"""Findings on a newly routed batch."""

from jurybox.findings import names
from jurybox.findings.finding import Finding, count, percent
from jurybox.monitoring.audit import Audit, Resemblance
from jurybox.results.file import ResultsFile

_MOST_REASONS = 5


def alarms(audit: Audit) -> list[str]:
    """Return what is off, the gravest first."""
    off = [each for each in audit.resemblances if each.is_off]
    shifts = "; ".join(
        f"{_name(each).lower() if each.label is None else 'the share of verdicts of ' + names.label(each.label)} "
        "is "
        f"{percent(each.batch)} against {percent(each.study)}"
        for each in off[:3]
    )
    return [
        f"Do not rely on these routes: the certificate is broken. {_audited(audit)}, where "
        f"{100 * audit.target_accuracy:g}% was promised. Look for a changed judge, prompt or parser."
        + " If an earlier batch's fault has been mended, delete its row from the history's table “audits”."
        * (
            audit.n_batches_so_far > 1
            and audit.n_correct >= audit.target_accuracy * audit.n_audited
        )
    ] * audit.breaks_certificate + [
        f"This batch is unlike the study, so the certificate may not hold for it: {shifts}."
    ] * bool(off)


def batch_against_study(results: ResultsFile, audit: Audit) -> Finding:
    (policy,) = results.rows("from accept_policy")
    reasons = sorted(audit.reasons.items(), key=lambda pair: (-pair[1], pair[0]))
    sentences = [
        f"Accepted {audit.n_accepted:,} of {count(audit.n_items, results.noun)}: coverage "
        f"{percent(audit.n_accepted / audit.n_items)}, against {percent(policy.coverage)} in the "
        f"study. Flagged for audit: {audit.n_flagged:,}.",
        *[
            f"To review, {n:,}: {reason}."
            for reason, n in reasons
            if not reason.startswith("meets")
        ][:_MOST_REASONS],
    ]
    if audit.n_pending:
        sentences.append(
            f"For {count(audit.n_pending, results.noun)} the cascade needs the answer of `next_judge`. Add those "
            "answers and route again. Only then is the audit whole, and added to a history."
        )
    if audit.n_audited_so_far and not audit.breaks_certificate:
        is_under = audit.n_correct_so_far < audit.target_accuracy * audit.n_audited_so_far
        promise = f"the {100 * audit.target_accuracy:g}% promised"
        sentences.append(
            f"{_audited(audit)}. That is under {promise}, but there are too few independent "
            "items to rule out chance."
            if is_under
            else f"{_audited(audit)}, which is in line with {promise}."
        )
    elif audit.n_accepted and not audit.n_audited:
        sentences.append(
            "No accepted item has gold, so accuracy was not tested, and a wrong judge can look like a right one. "
            "Label the items flagged for audit, and route the batch again with the study's gold column."
        )
    if audit.n_unread_gold:
        sentences.append(
            f"The gold of {count(audit.n_unread_gold, results.noun)} is off the study's scale "
            "or disputed, and was not used."
        )
    table = [
        {
            "Share of items": _name(each) + " (off)" * each.is_off,
            "Batch": percent(each.batch),
            "Study": percent(each.study),
        }
        for each in audit.resemblances
    ]
    return Finding("batch", "This batch against the study", "accept_rules", sentences, table)


def _name(each: Resemblance) -> str:
    named = {"coverage": "Coverage", "failure_rate": "The failure rate"}
    return named.get(each.measure, f"Verdict {each.label}")


def _audited(audit: Audit) -> str:
    here = (
        f"Of {count(audit.n_audited, 'accepted item')} with gold, "
        f"{percent(audit.n_correct / audit.n_audited)} are right"
        if audit.n_audited
        else "No accepted item has gold"
    )
    if audit.n_audited_so_far == audit.n_audited:
        return here
    return (
        f"{here} in this batch. Over {count(audit.n_batches_so_far, 'audit')} so far, "
        f"{percent(audit.n_correct_so_far / audit.n_audited_so_far)} of {audit.n_audited_so_far:,} are"
    )
