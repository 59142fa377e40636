"""A graded answer, as a row of the study to be written."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jurybox.importers.log import Answer, Log


class Row(NamedTuple):
    log: Log
    answer: Answer
    levels: dict[str, str]
    is_correct: bool | None

    @property
    def question(self) -> str:
        return f"{self.log.task}:{self.answer.question}".strip()

    def condition(self, factors: Sequence[str]) -> tuple[str, ...]:
        return tuple(self.levels.get(factor, "none") for factor in factors)

    def system(self, factors: Sequence[str]) -> str:
        """Name the model together with its variant."""
        levels = map("=".join, zip(factors, self.condition(factors), strict=True))
        return ", ".join([self.answer.model.strip(), *levels]).strip()


class Output(NamedTuple):
    """The judgments, header first, and the keys of the study that reads them."""

    table: list[tuple[str, ...]]
    study: dict[str, Any]
