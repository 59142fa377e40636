"""The one exception that users see."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Something the user can fix. The message names the place, the cause and the fix."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the known name nearest to `name`, or nothing."""
    by_lower_case = {each.lower(): each for each in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean `{by_lower_case[nearest[0]]}`?" if nearest else ""
