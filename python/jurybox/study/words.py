"""What labels in words usually mean, from label_words.yml."""

import itertools
import re
from collections.abc import Iterable
from importlib import resources

import yaml

_TABLE = yaml.safe_load(resources.files(__package__).joinpath("label_words.yml").read_text("utf-8"))
MISSING, SKIPS, UNSURE, TIES, LOOSE_TIES = (
    frozenset(_TABLE[kind].split("|"))
    for kind in ("missing", "skips", "unsure", "ties", "loose_ties")
)
# In a study of pairs, a third code beside the two sides is a tie too.
TIE_CODES = ("c", "0.5", "3", "0")
PAIR_TIES = TIES | LOOSE_TIES | set(TIE_CODES)
_POLES = [
    [step.replace("LOW", low).replace("HIGH", high) for step in _TABLE["degrees"]]
    for lows, highs in _TABLE["poles"]
    for low, high in itertools.product(lows.split("|"), highs.split("|"))
]
_LADDERS = [
    {word: rung for rung, step in enumerate(steps) for word in step.split("|")}
    for steps in _TABLE["ladders"] + _POLES
]
_WORD = r"([^\W\d_][^\d()=:]{0,39}?)"
_NUMBER_FIRST = re.compile(rf"(-?\d{{1,3}})(?: *[-–—:=.)] *| +\(?|\(){_WORD}\)?")
_NUMBER_LAST = re.compile(rf"{_WORD} *\((-?\d{{1,3}})\)")


def is_step(form: str) -> bool:
    return any(form in ladder for ladder in _LADDERS)


def rungs(forms: Iterable[str]) -> list[int] | None:
    """Return each label's height on a ladder that has a rung for each of them.

    >>> rungs(["agree", "strongly_disagree", "neutral"]), rungs(["good", "red"])
    ([11, 1, 6], None)
    """
    words = [re.sub(r"[\s_-]+", " ", form) for form in forms]
    for ladder in _LADDERS:
        found = [ladder[word] for word in words if word in ladder]
        if len(set(found)) == len(words):
            return found
    return None


def numbered(text: str) -> tuple[str, str] | None:
    """Return the number and the word of a label that has both.

    >>> numbered("4 - Agree"), numbered("Poor (1)"), numbered("4 of 5")
    (('4', 'Agree'), ('1', 'Poor'), None)
    """
    if found := _NUMBER_FIRST.fullmatch(text):
        return found[1], found[2]
    return (found[2], found[1]) if (found := _NUMBER_LAST.fullmatch(text)) else None
