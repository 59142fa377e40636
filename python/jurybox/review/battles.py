"""Showing battles to people. Which system stands first must neither show nor follow from the names."""

import hashlib
from dataclasses import replace

from jurybox.errors import InputError
from jurybox.results.file import ResultsFile
from jurybox.review.shown import Shown, blind_columns, study_texts
from jurybox.routing.batch import row_keys
from jurybox.sql import macros
from jurybox.study.keys import Study

_N_TRIED = 2000


def twin_places(study: Study) -> list[int]:
    """Return for each shown text the place of the other side's, or its own place if it has no side."""
    columns, keys = [name.lower() for name in blind_columns(study)], row_keys(study)
    twins = [macros().twin_column(name, keys) for name in columns]
    return [columns.index(twin) if twin in columns else place for place, twin in enumerate(twins)]


def check_texts_are_turned(results: ResultsFile) -> None:
    """Refuse texts that differ from battle to battle but have no twin, since half would stand reversed."""
    study = results.study
    if not study.contestants or twin_places(study) != sorted(twin_places(study)):
        return
    ids = results.column(f"select item_id from items order by item_id limit {_N_TRIED}")
    texts = study_texts(results, ids).values()
    for name, cells in zip(blind_columns(study), zip(*texts, strict=True), strict=True):
        if 2 * len(set(cells)) > len(ids) and name not in (*study.item, *study.cluster):
            raise InputError(
                f"{results.path}: it is not known which system the text in `{name}` belongs to, so people "
                "could vote for the wrong one. Give each side a column under `show`, named alike as "
                "answer_a and answer_b are, and build again."
            )


def is_turned(study: Study, item_id: str) -> bool:
    """Draw the lot that says whether the page shows a battle the other way round."""
    digest = hashlib.sha256(f"{study.random_seed} {item_id}".encode()).digest()
    return bool(study.contestants) and digest[0] % 2 == 1


def turned(shown: Shown, places: list[int], opposites: dict[str, str]) -> Shown:
    """Return a battle with its texts, and the labels that name a side, the other way round."""
    return replace(
        shown,
        texts=[
            (name, shown.texts[place][1])
            for (name, _), place in zip(shown.texts, places, strict=False)
        ],
        facts=[(name, opposites.get(label, label)) for name, label in shown.facts],
        answers=[
            (judge, prompt, opposites.get(said, said)) for judge, prompt, said in shown.answers
        ],
    )
