"""What `jurybox check` finds, and its three ways of saying so."""

import dataclasses
import html
import re
from dataclasses import dataclass, field
from typing import Any

from jurybox.findings.finding import MAX_TABLE_ROWS, Finding, count

HOLDS, FAILS, UNDECIDED = "holds", "fails", "too few items to tell"
# A domain or scheme, a mention or mail address, an emoji's name, or a reference to an issue or commit.
_LINKABLE = re.compile(
    r"\.[^\W\d]|\d\.\d+\.\d|www\.|//|:.|@|[#!]\w|gh-\d|[0-9a-f]{7}", re.IGNORECASE
)


@dataclass(frozen=True)
class Check:
    """One requirement. `value` and its interval are on the scale of `bar`.

    `measure` tells apart the two comparisons that each judge gets when there are labels to catch.
    """

    kind: str
    subject: str
    status: str
    sentence: str
    value: float
    low: float | None
    high: float | None
    bar: float
    n_items: int
    p_adjusted: float | None = None
    measure: str | None = None
    criterion: str | None = None


@dataclass
class Gate:
    """`flips` holds the first of `n_flips` verdicts that differ between two runs."""

    name: str
    is_strict: bool
    checks: list[Check] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_shared: list[str] = field(default_factory=list)
    flips: list[dict[str, Any]] = field(default_factory=list)
    n_flips: int = 0

    def having(self, status: str) -> list[Check]:
        return [check for check in self.checks if check.status == status]

    @property
    def passes(self) -> bool:
        return not self.having(FAILS) and not (self.is_strict and self.having(UNDECIDED))

    @property
    def headline(self) -> str:
        failed, undecided = self.having(FAILS), self.having(UNDECIDED)
        if failed:
            more = f" {count(len(failed) - 1, 'more check')} failed too." if len(failed) > 1 else ""
            return f"The gate fails. {failed[0].sentence}{more}"
        if undecided:
            return (
                f"The gate {'holds' if self.passes else 'fails'}: nothing is shown to be worse, but in "
                f"{len(undecided)} of {count(len(self.checks), 'check')} there are too few items to tell."
            )
        if not any(check.kind == "against" for check in self.checks):
            return "The gate holds."
        scope = " in what they share" if self.not_shared else ""
        return f"The gate holds, and the new run is no worse than the old{scope}."

    def as_dict(self) -> dict[str, Any]:
        return {"passes": self.passes, "headline": self.headline} | dataclasses.asdict(self)

    def sections(self) -> list[Finding]:
        ranked = [*self.having(FAILS), *self.having(UNDECIDED), *self.having(HOLDS)]
        shown = max(MAX_TABLE_ROWS, min(len(self.having(FAILS)), 3 * MAX_TABLE_ROWS))
        lines = [check.sentence for check in ranked[:shown]]
        if len(ranked) > shown:
            lines.append(f"{count(len(ranked) - shown, 'more check')} are in --json.")
        flips = [
            {
                "Item": flip["item_id"],
                "Whose verdict": flip["subject"],
                "Was": flip["old"] or "",
                "Is": flip["new"] or "",
                "Gold": flip["gold"] or "",
            }
            for flip in self.flips[:MAX_TABLE_ROWS]
        ]
        about_flips = f"{count(self.n_flips, 'verdict')} flipped. Those that went from right to wrong come first."
        sections = [
            Finding("checks", "The checks", "", lines + self.notes),
            Finding("not_shared", "What the two runs do not share", "", self.not_shared),
            Finding("flips", "Verdicts that flipped", "", [about_flips] if flips else [], flips),
        ]
        return [section for section in sections if section.sentences]

    def as_markdown(self) -> str:
        parts = [f"### jurybox: {_escaped(self.name)}", f"**{_escaped(self.headline)}**"]
        for section in self.sections():
            parts += [
                f"#### {section.title}",
                "\n".join(f"- {_escaped(line)}" for line in section.sentences),
            ]
            if section.table:
                header = list(section.table[0])
                cells = [[_escaped(cell) for cell in row.values()] for row in section.table]
                parts.append(
                    "\n".join(
                        f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells]
                    )
                )
        return "\n\n".join(parts)


def _escaped(text: str) -> str:
    r"""Keep users' text from becoming markup, a link, a table cell or a mention.

    Forges find addresses and references after they undo escapes, and spare only code.

    >>> print(_escaped("<b>a|b *c* www.example.com."))
    &lt;b&gt;a\|b \*c\* `www.example.com`.
    """

    def inert(found: re.Match[str]) -> str:
        word = found[0].rstrip(".,:;")
        if _LINKABLE.search(word):
            return f"`{word}`{found[0].removeprefix(word)}"
        plain = re.sub(r"[\\*_\[\]|~$#]", r"\\\g<0>", html.escape(found[0], quote=False))
        return plain.replace("`", "&#96;")

    # A backtick would end the code, and a bar or a backslash may end a table's cell inside it.
    line = re.sub(r"[^ `|\\]+|[`|\\]", inert, " ".join(text.split()))
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+]))", r"\1\\", line)
