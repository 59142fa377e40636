"""What the user says about the exports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `jurybox import`. docs/platforms.md explains each."""

    metrics: Sequence[str]
    threshold: float | None
    link: str | None
    renames: Mapping[str, str]
    recodes: Mapping[str, str]
    trust_scales: bool
    trust_overrides: bool
