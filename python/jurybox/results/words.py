"""What a kind of study calls things."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    """The defaults are those of a study of judges. A client that makes its own studies brings its own."""

    item: str = "item"
    verdict: str = "verdict"
    # The heading over a column of verdicts.
    label: str = "Verdict"
    jury: str = "the full jury"
    condition: str = "prompt"
    # Describes the levels of factors that the client made up.
    settings: Callable[[Mapping[str, str]], str] | None = None
    # Names what a rule accepts, where its threshold would mean nothing to the reader.
    surest: str | None = None
    # Whether the voters are judges that a user could choose among. If not, only their vote counts.
    has_judges: bool = True
