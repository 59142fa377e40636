"""Findings on a newly routed batch."""

from jurybox.findings import names
from jurybox.findings.finding import (
    MAX_TABLE_ROWS,
    Finding,
    capitalised,
    count,
    percent,
    rows_left_out,
)
from jurybox.monitoring.audit import Audit
from jurybox.monitoring.resemblance import Resemblance
from jurybox.results.file import ResultsFile

_MOST_REASONS = 5
_WHERE_TO_LOOK = "Look for a changed judge, prompt or parser."
_STEP_OUTCOMES = {
    "accept": "accepted at",
    "review": "sent to review at",
    "passed on": "passed on by",
}


def alarms(audit: Audit, *, strict: bool) -> list[str]:
    """Return why the batch is off, if it is, the gravest first."""
    if not audit.is_off:
        return []
    outcome = "Every item goes to review" if strict else "Do not rely on these routes"
    causes = []
    if audit.breaks_certificate:
        causes.append(f"the certificate is broken. {_breach(audit)}. {_WHERE_TO_LOOK}")
    if audit.breaks_certificate and not audit.falls_short:
        causes[0] += (
            " Once an earlier batch's fault is mended, record that with “jurybox close-alarm”."
        )
    if not audit.is_like_the_study and not audit.is_certified:
        causes.append(
            f"this batch is unlike the study, so the study's figures may not hold for it. {_shifts(audit)}. "
            f"{_WHERE_TO_LOOK} No rule is certified, so nothing would have been accepted anyway."
        )
    elif not audit.is_like_the_study:
        causes.append(
            f"this batch is unlike the study, so the certificate may not hold for it. {_shifts(audit)}. "
            f"{_WHERE_TO_LOOK} If it is the items that have changed, "
            "labels on a random part of them can show that the rule still meets its target."
        )
    return [f"{outcome}: {causes[0]}", *map(capitalised, causes[1:])]


def _breach(audit: Audit) -> str:
    if audit.misses_too_many:
        return (
            f"The rule lets through at least {percent(audit.miss_rate_low)} of the items to catch, where "
            f"at most {_limit(audit)} was promised. {_missed(audit)}"
        )
    if audit.max_miss_rate is not None and not (audit.falls_short or _is_under_target(audit)):
        return "The audits so far show that"
    return f"{_audited(audit)}, where {_promise(audit)} was promised"


def batch_against_study(results: ResultsFile, audit: Audit, *, strict: bool) -> Finding:
    reasons = sorted(audit.reasons.items(), key=lambda pair: (-pair[1], pair[0]))
    share = (
        f"{audit.n_accepted:,} of {count(audit.n_items, results.noun)}: coverage "
        f"{percent(audit.n_accepted / audit.n_items)}, against {percent(audit.study_coverage)} in the study."
    )
    sentences = [
        f"Nothing was accepted. The rule alone would have accepted {share}"
        if strict and audit.is_off
        else f"Accepted {share} Flagged for audit: {audit.n_flagged:,}.",
        *[
            f"To review, {n:,}: {reason}."
            for reason, n in reasons
            if not reason.startswith("meets")
        ][:_MOST_REASONS],
    ]
    if audit.n_pending:
        sentences.append(
            f"For {count(audit.n_pending, results.noun)} the policy needs an answer of `next_judge`. Add those "
            "answers and route again."
        )
    sentences += _what_gold_shows(audit) + _what_misses_show(audit)
    if audit.n_unread_gold:
        sentences.append(
            f"People's labels tie on {count(audit.n_unread_gold, results.noun)}, so one of them is drawn by lot."
        )
    rows = sorted(audit.resemblances, key=lambda each: (not each.is_off, each.judge is not None))
    table = [
        {
            "Share": capitalised(_name(each)) + (" (off)" if each.is_off else ""),
            "Batch": percent(each.batch),
            "Study": percent(each.study),
        }
        for each in rows[:MAX_TABLE_ROWS]
    ]
    sentences += rows_left_out(rows)
    return Finding("batch", "This batch against the study", "accept_rules", sentences, table)


def _what_gold_shows(audit: Audit) -> list[str]:
    if audit.breaks_certificate and audit.is_off:
        return []
    if not audit.n_audited:
        untested = (
            "No accepted item has gold, so accuracy was not tested, "
            "and a wrong judge can look like a right one."
        )
        return [untested] if audit.n_accepted and not audit.is_off else []
    audited, promise = _audited(audit), f"the {_promise(audit)} promised"
    if audit.meets_target and audit.breaks_certificate:
        return [
            f"{audited}. This batch's own gold shows that it meets {promise}, but the history's alarm stands "
            "until you record what was mended with “jurybox close-alarm”."
        ]
    if audit.meets_target and not audit.is_like_the_study:
        return [f"{audited}. The batch is unlike the study, but that shows it to meet {promise}."]
    if _is_under_target(audit):
        return [
            f"{audited}. That is under {promise}, but there are too few independent items to rule out chance."
        ]
    if audit.is_off:
        both = "" if audit.max_miss_rate is None else " and the limit on misses"
        return [
            f"{audited}. Those labels are too few, or too unevenly spread, to show that "
            f"the batch meets {promise}{both}."
        ]
    return [f"{audited}, which is in line with {promise}."]


def _what_misses_show(audit: Audit) -> list[str]:
    if audit.max_miss_rate is None or not audit.n_audited or audit.misses_too_many:
        return []
    if not audit.n_passes_audited:
        return ["No item that was accepted as fine has gold, so misses were not tested."]
    if audit.miss_rate_high is not None and audit.miss_rate_high <= audit.max_miss_rate:
        return [
            f"{_missed(audit)}. The rule lets through at most {percent(audit.miss_rate_high)} of the "
            f"items to catch, within the limit of {_limit(audit)}."
        ]
    return [
        f"{_missed(audit)}. That does not show whether the rule keeps its limit of {_limit(audit)} on "
        "misses. More labels would, on the items that are flagged or in review too."
    ]


def _missed(audit: Audit) -> str:
    passes = count(audit.n_passes_audited or 0, "item")
    return f"Of {passes} with gold that the rule accepted as fine, {audit.n_missed:,} should have been caught"


def _is_under_target(audit: Audit) -> bool:
    return (
        audit.n_correct < audit.target_accuracy * audit.n_audited
        or audit.n_correct_so_far < audit.target_accuracy * audit.n_audited_so_far
    )


def _limit(audit: Audit) -> str:
    return f"{100 * (audit.max_miss_rate or 0):g}%"


def _promise(audit: Audit) -> str:
    return f"{100 * audit.target_accuracy:g}%"


def _shifts(audit: Audit) -> str:
    off = [each for each in audit.resemblances if each.is_off]
    largest = sorted(off, key=lambda each: -abs(each.shift.value))[:3]
    return capitalised(
        "; ".join(
            f"the share of {_name(each)} is {percent(each.batch)} against {percent(each.study)}"
            for each in largest
        )
    )


def _name(each: Resemblance) -> str:
    label = each.label or ""
    match each.measure:
        case "coverage":
            return "items accepted"
        case "failure_rate":
            return "items with a failed answer"
        case "verdict":
            return f"verdicts of {names.label(label)}"
        case "answer":
            return f"answers of {names.label(label)} from {each.judge}"
    return f"items {_STEP_OUTCOMES[label]} {each.judge}"


def _audited(audit: Audit) -> str:
    here = (
        f"Of {count(audit.n_audited, 'accepted item')} with gold, "
        f"{percent(audit.n_correct / audit.n_audited)} are right"
        if audit.n_audited
        else "No accepted item has gold"
    )
    if audit.n_batches_so_far <= min(audit.n_audited, 1):
        return here
    return (
        f"{here} in this batch. Over {count(audit.n_batches_so_far, 'audit')} so far, "
        f"{percent(audit.n_correct_so_far / audit.n_audited_so_far)} of {audit.n_audited_so_far:,} are"
    )
