"""One plain name for each thing, used alike in sentences, tables and charts."""

import re
from typing import Any

from jurybox.findings.finding import capitalised, count, listing
from jurybox.results.file import ResultsFile

_SWITCHES = {
    **dict.fromkeys(["1", "true", "on", "yes", "with"], True),
    **dict.fromkeys(["0", "false", "off", "no", "without"], False),
}
_FILING = {
    "text": {"name": "name only", "name and body": "name and body", "meaning": "words and meaning"},
    "recency": {"on": "recent ones favoured", "off": ""},
    "year_rule": {"on": "this year's folder", "off": ""},
    "method": {"neighbours": "", "classifier": "", "both": ""},
}
SCORES = {
    "margin": "the vote's lead",
    "share": "the vote's share",
    "support": "the vote's strength",
    "confidence": "stated confidence",
    "probability": "the verdict's probability",
    "track_record": "the verdict's past record",
}
LEARNED = ("calibrated_vote", "cascade")
CONCLUSIONS = {
    "better": "better",
    "worse": "worse",
    "equivalent": "about the same",
    "undecided": "too close to call",
}


def plain(column: str) -> str:
    return column.replace("_", " ").strip()


def starting(name: str) -> str:
    """Start a line with a name, leaving a judge's own as it is spelled."""
    return capitalised(name) if name.startswith(("the ", "always ")) else name


def label(text: str) -> str:
    """Quote a label unless it is a number."""
    return text if re.fullmatch(r"-?[0-9.]+", text) else f"“{text}”"


def judge(results: ResultsFile, decider: str) -> str:
    if decider == "jury":
        return "the vote on folders" if results.info.kind == "filing" else "the full jury"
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
        for row in results.rows("from condition_levels where condition = ?", condition)
    }
    return {factor: levels[factor] for factor in results.study.factors if factor in levels}


def is_switch(results: ResultsFile, factor: str) -> bool:
    rows = results.rows(
        "select distinct lower(level) as level from condition_levels where factor = ?", factor
    )
    return len(rows) == 2 and {_SWITCHES.get(row.level) for row in rows} == {True, False}


def settings(results: ResultsFile, levels: dict[str, str]) -> str:
    """Describe factors' levels, as in `with rubric, without hint` or `prompt “short”`."""
    if results.info.kind == "filing":
        voters = {"classifier": "classifier", "both": "classifier and {} neighbours"}
        phrase = voters.get(levels.get("method", ""), "{} neighbours")
        parts = [
            phrase.format(level) if name == "k" else _FILING[name][level]
            for name, level in levels.items()
        ]
        return ", ".join(filter(None, parts))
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
    parts += [f"with {listing(on)}"] * bool(on) + [f"without {listing(off, joint='or')}"] * bool(
        off
    )
    return ", ".join(parts)


def levels_in(results: ResultsFile, text: str) -> dict[str, str]:
    """Return the levels that a term of `factor_effects`, or its `held_at`, names."""
    rows = results.rows("select distinct factor, level from condition_levels")
    parts = f", {text.replace(' × ', ', ')}, "
    found = {row.factor: row.level for row in rows if f", {row.factor}={row.level}, " in parts}
    return {factor: found[factor] for factor in results.study.factors if factor in found}


def condition(results: ResultsFile, name: str) -> str:
    """Name a condition as a table or chart would."""
    return (
        name
        if name in results.study.condition_names.values() and results.info.kind != "filing"
        else settings(results, levels_of(results, name)) or name
    )


def prompt(results: ResultsFile, name: str) -> str:
    """Name a condition as a sentence would."""
    short = condition(results, name)
    if name in results.study.condition_names.values() or results.info.kind == "filing":
        return f"the {'set-up' if results.info.kind == 'filing' else 'prompt'} “{short}”"
    return f"the prompt {short}" if short.startswith(("with ", "without ")) else short


def using(results: ResultsFile, name: str) -> str:
    """Return the words that name a condition after a decider, unless it is the only one."""
    return f" using {prompt(results, name)}" if results.info.n_conditions > 1 else ""


def members(results: ResultsFile, policy: str, mart: str = "policy_members") -> list[str]:
    return [
        row.judge
        for row in results.rows(f"select judge from {mart} where policy = ? order by judge", policy)
    ]


def policy(results: ResultsFile, row: Any) -> str:
    """Name a row of the leaderboard."""
    if row.policy == "constant":
        return f"always answering {label(row.constant_label)}"
    return panel(results, row.policy, members(results, row.policy))


def panel(results: ResultsFile, policy: str, judges: list[str]) -> str:
    if results.info.kind == "filing":
        return judge(results, "jury")
    if len(judges) == 1 and policy in LEARNED:
        return f"{judge(results, judges[0])} with its answers relearned"
    if len(judges) == 1:
        return judge(results, judges[0]) + (" alone" if results.info.n_judges > 1 else "")
    named: dict[str, str] = {
        "best_panel": f"the best {count(len(judges), 'judge')}",
        "full_jury": "the full jury",
        "weighted_vote": "the weighted vote",
        "calibrated_vote": "the calibrated vote",
        "cascade": "the cascade",
    }
    return named.get(policy, "the best judge alone")
