"""What a certificate says of the items to catch that its rule lets through."""

import math

from jurybox.findings.catching import kind
from jurybox.findings.finding import count, cut_off, percent, roughly
from jurybox.results.file import ResultsFile
from jurybox.results.marts import AcceptPolicy


def promise(results: ResultsFile, policy: AcceptPolicy) -> str:
    """Finish the line on how much is accepted. An accuracy that the constant answer has too is left out."""
    limit = f"at most {cut_off(policy.max_miss_rate)} of {kind(results)}s slip through"
    if policy.required_accuracy > policy.target_accuracy:
        return f"and {limit}"
    return f"of which at least {cut_off(policy.target_accuracy)} are right, and {limit}"


def record(results: ResultsFile, policy: AcceptPolicy) -> str:
    return (
        f"let through {policy.n_missed:,} of the {count(policy.n_to_catch, f'labelled {kind(results)}')}, "
        f"{_as_weighed(results, policy)}which allowing for chance could mean {percent(policy.miss_rate_high)}"
    )


def _as_weighed(results: ResultsFile, policy: AcceptPolicy) -> str:
    return f"or {percent(policy.miss_rate)} by weight, " if results.has_weights else ""


def lack_of_items(results: ResultsFile, policy: AcceptPolicy) -> str:
    """Say so if labelling the rest of the study would not be enough."""
    n_left = results.info.n_items - results.info.n_scored_items
    if not results.words.has_judges or n_left >= policy.n_more_items:
        return ""
    return " The study has too few unlabelled items for that, so add new ones."


def obstacle(results: ResultsFile, policy: AcceptPolicy) -> tuple[str, list[str]] | None:
    """Return the answer and the sentences, if it is the limit on misses that no rule is shown to keep."""
    if policy.max_miss_rate is None or policy.policy == "constant" or policy.threshold is None:
        return None
    if policy.n_to_catch and policy.miss_rate_high <= policy.max_miss_rate:
        return None
    noun, limit, n_to_catch = kind(results), cut_off(policy.max_miss_rate), policy.n_to_catch or 0
    fewest = math.ceil(math.log(1 - results.info.confidence_level, 1 - policy.max_miss_rate))
    is_over = bool(n_to_catch) and policy.miss_rate > policy.max_miss_rate
    if is_over and n_to_catch >= fewest:
        cause = (
            f"The best rule let through {policy.n_missed:,} of {count(n_to_catch, f'labelled {noun}')}, "
            f"{_as_weighed(results, policy)}and the limit is {limit}."
        )
    else:
        cause = (
            f"There are too few labelled {noun}s, {n_to_catch:,}, to show that at most {limit} "
            "would slip through."
        )
        if policy.n_more_items and n_to_catch:
            n_more = math.ceil(policy.n_more_items * n_to_catch / policy.n_checking)
            cause += f" Roughly {roughly(n_more):,} more would, if the rule keeps its record."
            cause += lack_of_items(results, policy)
        elif n_to_catch < fewest:
            cause += f" It takes {fewest:,} or more, even if none is missed."
    sentences = [cause]
    if n_to_catch:
        sentences.append(f"The most promising rule {record(results, policy)}.")
    sentences.append("Until a rule keeps to “max_miss_rate”, a person should review everything.")
    return f"Nothing. {cause}", sentences
