"""One plain name for each thing, used alike in sentences, tables and charts."""

import re
from types import SimpleNamespace

from jurybox.findings.finding import capitalised, count, listing
from jurybox.results.file import ResultsFile
from jurybox.results.marts import ConditionLevels, PolicyLeaderboard, PolicyMembers

_SWITCHES = {
    **dict.fromkeys(["1", "true", "on", "yes", "with"], True),
    **dict.fromkeys(["0", "false", "off", "no", "without"], False),
}
CERTAINTIES = {
    "margin": "the vote's lead",
    "share": "the vote's share",
    "support": "the vote's strength",
    "confidence": "stated confidence",
    "probability": "the verdict's probability",
    "track_record": "the verdict's past record",
}
LEARNED = ("calibrated_vote", "cascade")
REPEATED = "repeated_judge"
_CUTS = {
    "pass scores from": "scores from {at:g} taken as a pass",
    "flag scores under": "scores under {at:.12g} flagged",
    "flag scores from": "scores of {at:.12g} or more flagged",
    "also flag confidence under": "an item also flagged when it is under {percent:.10g}% sure",
    "drop flags with confidence under": "its flags kept only when it is at least {percent:.10g}% sure",
}
CONCLUSIONS = {
    "better": "better",
    "worse": "worse",
    "equivalent": "about the same",
    "undecided": "too close to call",
}


def plain(column: str) -> str:
    return column.replace("_", " ").strip()


def worded(results: ResultsFile, text: str) -> str:
    """Put fixed text, which must hold no name of the user's, in the words of this kind of study."""
    if results.words.has_judges:
        return text
    words = results.words
    own = {"verdict": words.verdict, "label": words.label.lower(), "item": words.item}
    return re.sub(r"\b(verdict|label|item)(?=s?\b)", lambda word: own[word[0]], text)


def starting(name: str) -> str:
    """Start a line with a name, leaving a judge's own as it is spelled."""
    return capitalised(name) if name.startswith(("the ", "always ", "a vote of ")) else name


def label(text: str) -> str:
    """Quote a label unless it is a number."""
    return text if re.fullmatch(r"-?[0-9.]+", text) else f"“{text}”"


def judge(results: ResultsFile, decider: str) -> str:
    if decider == "jury":
        return results.words.jury
    return decider if results.study.judge else "the judge"


def slice_value(name: str, value: str) -> str:
    if name == "raters agreed":
        return (
            "items with one rater"
            if value == "one rater"
            else f"items on which the raters agreed {value}"
        )
    return f"{value} items" if name == "difficulty" else f"{plain(name)} {label(value)}"


def levels_of(results: ResultsFile, condition: str) -> dict[str, str]:
    levels = {
        row.factor: row.level
        for row in results.read(ConditionLevels, "where condition = ?", condition)
    }
    return {factor: levels[factor] for factor in results.study.factors if factor in levels}


def is_switch(results: ResultsFile, factor: str) -> bool:
    levels = results.column(
        "select distinct lower(level) from condition_levels where factor = ?", factor
    )
    return len(levels) == 2 and set(map(_SWITCHES.get, levels)) == {True, False}


def settings(results: ResultsFile, levels: dict[str, str]) -> str:
    """Describe factors' levels, as in `with rubric, without hint` or `prompt “short”`."""
    if results.words.settings:
        return results.words.settings(levels)
    switches = {
        name: _SWITCHES[level.lower()] for name, level in levels.items() if is_switch(results, name)
    }
    on, off = (
        [plain(name) for name, is_on in switches.items() if is_on == wanted]
        for wanted in (True, False)
    )
    parts = [
        f"{plain(name)} {label(level)}" for name, level in levels.items() if name not in switches
    ]
    if on:
        parts.append(f"with {listing(on)}")
    if off:
        parts.append(f"without {listing(off, joint='or')}")
    return ", ".join(parts)


def levels_in(results: ResultsFile, text: str) -> dict[str, str]:
    """Return the levels that a term of `factor_effects`, or its `held_at`, names."""
    rows = results.read(ConditionLevels)
    parts = f", {text.replace(' × ', ', ')}, "
    found = {row.factor: row.level for row in rows if f", {row.factor}={row.level}, " in parts}
    return {factor: found[factor] for factor in results.study.factors if factor in found}


def condition(results: ResultsFile, name: str) -> str:
    """Name a condition as a table or chart would."""
    if name in results.study.condition_names.values() and not results.words.settings:
        return name
    return settings(results, levels_of(results, name)) or name


def prompt(results: ResultsFile, name: str) -> str:
    """Name a condition as a sentence would."""
    short = condition(results, name)
    if name in results.study.condition_names.values() or results.words.settings:
        return f"the {results.words.condition} “{short}”"
    return f"the prompt {short}" if short.startswith(("with ", "without ")) else short


def using(results: ResultsFile, name: str) -> str:
    """Return the words that name a condition after a decider, unless it is the only one."""
    return f" using {prompt(results, name)}" if results.info.n_conditions > 1 else ""


def with_prompt(results: ResultsFile, decider: str, name: str) -> str:
    """Follow a decider with its condition, which is all there is to name where there are no judges."""
    return decider + using(results, name) if results.words.has_judges else prompt(results, name)


def members(results: ResultsFile, policy: str, mart: str = "policy_members") -> list[str]:
    return results.column(f"select judge from {mart} where policy = ? order by judge", policy)


def policy(results: ResultsFile, row: PolicyLeaderboard) -> str:
    """Name a row of the leaderboard."""
    if row.policy == "constant":
        return f"always answering {label(row.constant_label)}"
    return panel(results, row.policy, members(results, row.policy))


def cut(results: ResultsFile, policy: str) -> str | None:
    """Say where a policy cuts its judge's score or confidence, if it does."""
    row = results.find(PolicyMembers, "where policy = ? and cut_at is not null", policy)
    return _CUTS[row.cut_rule].format(at=row.cut_at, percent=100 * row.cut_at) if row else None


def changes_answers(results: ResultsFile, policy: str) -> bool:
    return policy in (*LEARNED, REPEATED) or cut(results, policy) is not None


def repeated_member(results: ResultsFile, mart: str = "policy_members") -> SimpleNamespace:
    (row,) = results.rows(f"select judge, n_repeats from {mart} where policy = ?", REPEATED)
    return row


def repeated(results: ResultsFile, mart: str) -> str:
    """Name the policy that asks one judge several times, whose member is in `mart`."""
    row = repeated_member(results, mart)
    pooled = "the mean" if mart == "score_policy_members" else "a vote"
    cuts = f", with {words}" if pooled == "a vote" and (words := cut(results, REPEATED)) else ""
    return f"{pooled} of {row.n_repeats} calls of {judge(results, row.judge)}{cuts}"


def panel(results: ResultsFile, policy: str, judges: list[str]) -> str:
    if policy == REPEATED:
        return repeated(results, "policy_members")
    if not results.words.has_judges:
        return judge(results, "jury")
    if len(judges) == 1 and (words := cut(results, policy)):
        return f"{judge(results, judges[0])} with {words}"
    if len(judges) == 1 and policy in LEARNED:
        return f"{judge(results, judges[0])} with its answers relearned"
    if len(judges) == 1:
        return judge(results, judges[0]) + (" alone" if results.info.n_judges > 1 else "")
    named: dict[str, str] = {
        "best_panel": f"{'a vote of all' if len(judges) == results.info.n_judges else 'the best'} "
        f"{count(len(judges), 'judge')}",
        "full_jury": "the full jury",
        "weighted_vote": "the weighted vote",
        "calibrated_vote": "the calibrated vote",
        "cascade": "the cascade",
    }
    return named.get(policy, "the best judge alone")
