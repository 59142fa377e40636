"""An `extract` pattern as steps that a policy file can take without RE2.

Python's `re` reads classes, case and `$` otherwise, and can take for ever on a pattern that RE2 runs
at once. So only the pattern's structure is read here, and DuckDB says what each character of it matches.
"""

import functools
import re
import sys
from typing import Any, NoReturn

import duckdb

from jurybox.errors import InputError

# ("match", one character or anchor in `re`'s syntax), ("try", jumps in order of preference), or the
# "open" or "close" of the first group.
Steps = list[tuple[str, Any]]

_MOST_STEPS, _DEEPEST_START, _LONGEST_START = 20_000, 4, 2_000
_TOKEN = re.compile(
    r"""
    \\Q.*?(?:\\E|\Z)
    | \\[pPx]\{[^}]*\} | \\[pP]. | \\x.. | \\[0-7]{1,3} | \\.
    | \[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]
    | \(\?P?<[^>]*> | \(\?[-imsU]*[:)]
    | (?:[*+?]|\{(?:0|[1-9][0-9]{0,7})(?:,(?:0|[1-9][0-9]{0,7})?)?\})\??
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_REPEATS = {"*": "0,", "+": "1,", "?": "0,1"}
_ANCHORS = {"^": r"\A", "$": r"\Z", r"\A": r"\A", r"\z": r"\Z", r"\b": r"(?a:\b)"}
_LINE_ANCHORS = {"^": "(?m:^)", "$": "(?m:$)"}


def pattern_steps(connection: duckdb.DuckDBPyConnection, pattern: str) -> tuple[Steps, str]:
    """Return a valid RE2 pattern's steps, and a test for the places at which a match can start."""
    steps = _Reader(connection, pattern).alternatives(set())
    return steps, _start(steps)


def _start(steps: Steps) -> str:
    """Return a pattern for a match's first few characters. It repeats nothing, so `re` is safe with it."""

    @functools.cache
    def ahead(step: int, depth: int) -> str:
        tests = _next_tests(steps, step)
        if not depth or len(steps) in tests:
            return ""
        ways = {steps[test][1] + ahead(test + 1, depth - 1) for test in tests}
        return f"(?:{'|'.join(sorted(ways))})" if len(ways) > 1 else ways.pop()

    depth = 1
    while depth < _DEEPEST_START and len(ahead(0, depth + 1)) < _LONGEST_START:
        depth += 1
    return ahead(0, depth)


def _next_tests(steps: Steps, first: int, *, skips_anchors: bool = False) -> set[int]:
    """Return the steps that can be the next to test the text, with the end if that can come sooner."""
    tests, seen, pending = set(), set(), {first}
    with_end: Steps = [*steps, ("end", None)]
    while pending:
        seen.add(step := pending.pop())
        kind, detail = with_end[step]
        if kind == "end" or (kind == "match" and (detail.startswith("[") or not skips_anchors)):
            tests.add(step)
        else:
            pending |= {step + jump for jump in (detail if kind == "try" else [1])} - seen
    return tests


class _Reader:
    def __init__(self, connection: duckdb.DuckDBPyConnection, pattern: str) -> None:
        self._connection, self._pattern, self._n_groups = connection, pattern, 0
        self._characters = functools.cache(self._ask_duckdb)
        self._tokens: list[str] = []
        for token in _TOKEN.findall(pattern):
            quoted = [rf"\x{{{ord(each):x}}}" for each in token[2:].removesuffix(r"\E")]
            self._tokens += quoted if token.startswith(r"\Q") else [token]

    def alternatives(self, flags: set[str]) -> Steps:
        """Read up to the end of the present group."""
        parts: list[Steps] = []
        while self._tokens and (token := self._tokens.pop(0)) != ")":
            if token == "|":
                first, rest = self._joined(parts), self.alternatives(flags)
                return [("try", (1, len(first) + 2)), *first, ("try", (len(rest) + 1,)), *rest]
            if token.startswith("(?") and token.endswith(")"):
                flags = _with_flags(flags, token)
            elif token.startswith("("):
                parts.append(self._group(token, flags))
            elif token[0] in "*+?{" and token != "{":
                parts.append(self._repeated(parts.pop(), token, flags))
            else:
                parts.append([("match", self._test(token, flags))])
        return self._joined(parts)

    def _joined(self, parts: list[Steps]) -> Steps:
        if sum(map(len, parts)) > _MOST_STEPS:
            self._refuse("it repeats too much. Use * or + in place of large counts")
        return [step for part in parts for step in part]

    def _group(self, token: str, flags: set[str]) -> Steps:
        if token.endswith(":"):
            return self.alternatives(_with_flags(flags, token))
        self._n_groups += 1
        if self._n_groups > 1:
            return self.alternatives(flags)
        return [("open", None), *self.alternatives(flags), ("close", None)]

    def _repeated(self, body: Steps, token: str, flags: set[str]) -> Steps:
        is_lazy = (len(token) > 1 and token.endswith("?")) != ("U" in flags)
        fewest, comma, most = _REPEATS.get(token[0], token.strip("{}?")).partition(",")

        def choice(again: int, onward: int) -> tuple[str, Any]:
            return "try", (onward, again) if is_lazy else (again, onward)

        if comma and not most:
            if len(body) in _next_tests(body, 0, skips_anchors=True):
                self._refuse("it repeats a part that can be empty. Make that part need a character")
            rest = [choice(1, len(body) + 2), *body, choice(-len(body), 1)]
            return self._joined([body] * (int(fewest) - 1) + [rest[1:] if int(fewest) else rest])
        optional = range(int(most or fewest) - int(fewest), 0, -1)
        return self._joined(
            [body] * int(fewest) + [[choice(1, n * (len(body) + 1)), *body] for n in optional]
        )

    def _test(self, token: str, flags: set[str]) -> str:
        if token in (r"\C", r"\B"):
            self._refuse(f"{token} can match inside a character. Take it out")
        anchors = _ANCHORS | _LINE_ANCHORS if "m" in flags else _ANCHORS
        return anchors.get(token) or self._characters(
            f"(?{''.join(sorted(flags - {'U'}))}:{token})"
        )

    def _ask_duckdb(self, atom: str) -> str:
        """Return as a class all the characters that `atom` matches."""
        query = """
            select unicode(run), unicode(right(run, 1))
            from unnest(regexp_extract_all(?, ?)) as runs (run)
        """
        runs = self._connection.execute(query, [_every_character(), f"{atom}+"]).fetchall()
        if not runs:
            self._refuse("a part of it matches no character. Take that part out")
        ranges = ("-".join(re.escape(chr(end)) for end in sorted(set(run))) for run in runs)
        return f"[{''.join(ranges)}]"

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(
            f"A policy file cannot read the study's `extract` pattern “{self._pattern}” as `route` "
            f"does: {cause}, and build the study again."
        )


def _with_flags(flags: set[str], token: str) -> set[str]:
    added, _, removed = token[2:-1].partition("-")
    return (flags | set(added)) - set(removed)


@functools.cache
def _every_character() -> str:
    return "".join(map(chr, [*range(0xD800), *range(0xE000, sys.maxunicode + 1)]))
