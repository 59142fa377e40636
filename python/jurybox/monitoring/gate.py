"""What `jurybox check` finds, and its three ways of saying so."""

import dataclasses
import re
from dataclasses import dataclass, field
from typing import Any

from jurybox.findings.finding import MAX_TABLE_ROWS, Finding, count

HOLDS, FAILS, UNDECIDED = "holds", "fails", "too few items to tell"


@dataclass(frozen=True)
class Check:
    """One requirement. `value` and its interval are on the scale of `bar`."""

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
            more = f" {count(len(failed) - 1, 'more check')} failed too." * (len(failed) > 1)
            return f"The gate fails. {failed[0].sentence}{more}"
        if undecided:
            return (
                f"The gate {'holds' if self.passes else 'fails'}: nothing is shown to be worse, but in "
                f"{len(undecided)} of {count(len(self.checks), 'check')} there are too few items to tell."
            )
        is_compared = any(check.kind == "against" for check in self.checks)
        scope = " in what they share" * bool(self.not_shared)
        return (
            "The gate holds"
            + f", and the new run is no worse than the old{scope}" * is_compared
            + "."
        )

    def as_dict(self) -> dict[str, Any]:
        return {"passes": self.passes, "headline": self.headline} | dataclasses.asdict(self)

    def sections(self) -> list[Finding]:
        ranked = [*self.having(FAILS), *self.having(UNDECIDED), *self.having(HOLDS)]
        shown = max(MAX_TABLE_ROWS, min(len(self.having(FAILS)), 3 * MAX_TABLE_ROWS))
        lines = [check.sentence for check in ranked[:shown]]
        lines += [f"{count(len(ranked) - shown, 'more check')} are in --json."] * (
            len(ranked) > shown
        )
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
            Finding("flips", "Verdicts that flipped", "", [about_flips] * bool(flips), flips),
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
    """Keep users' text from becoming markup, a link, a table cell or a mention.

    >>> print(_escaped("<b>a|b</b> *c*"))
    &lt;b&gt;a\\|b&lt;/b&gt; \\*c\\*
    """
    line = re.sub(r"([\\`*_\[\]|~$#])", r"\\\1", " ".join(text.split()))
    entities = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8203;", "://": ":&#8203;//"}
    return re.sub("|".join(entities), lambda found: entities[found[0]], line)
