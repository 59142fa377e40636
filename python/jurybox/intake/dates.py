"""Dates as people type them."""

import re
import warnings
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from dateutil import parser

from jurybox.errors import InputError

# A weekday or a time of day may stand before the date.
_BEFORE = r"(?:[^\W\d]++\.?,? *|\d\d?:[\d:]++,? *)*"
_DAY_AND_MONTH = re.compile(_BEFORE + r"(\d{1,2})[ ./-] ?(\d{1,2})[ ./-] ?\d{2,4}(?!\d)")
_SHORT_YEAR_OR_DAY_FIRST = re.compile(
    _BEFORE + r"\d\d[./-] ?(0?[1-9]|1[0-2])[./-] ?([0-2]?\d|3[01])\b"
)
# dateutil follows POSIX, where GMT+9 is nine hours behind.
_ZONE_BEFORE_OFFSET = re.compile(r"(GMT|UTC) ?(?=[+-]\d)")
# In file names, hyphens stand for a clock's colons. dateutil would take the minutes for an offset.
_CLOCK_WITH_HYPHENS = re.compile(r"^(\d+-\d\d?-\d+)[T _-]+(\d\d?)-(\d\d)(?:-(\d\d))?")
_YEAR_FIRST = re.compile(r"^(\d{4})\s*[年년./]\s*(\d{1,2})\s*[月월./]\s*(\d{1,2})(?:\s*[日일.])?")
_WEEKDAY = re.compile(
    r"\([월화수목금토일月火水木金土日]\)|[월화수목금토일]요일|[月火水木金土日]曜日|星期."
)
_CLOCK_IN_WORDS = re.compile(r"(\d+)[시時时点](?: ?(\d+)[분分])?(?: ?(\d+)[초秒])?")
_HALF_OF_DAY = re.compile(r"(?:(오전|午前|上午)|오후|午後|下午) ?(\d[\d:]*)")
# CST and IST are missing because each names several zones.
_ZONE_HOURS = {"PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CDT": -5, "EST": -5, "EDT": -4}
_ZONE_HOURS |= {"CET": 1, "CEST": 2, "KST": 9, "JST": 9}
_ZONES = {name: 3600 * hours for name, hours in _ZONE_HOURS.items()}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


def parse_dates(
    places: Mapping[str, str], day_first: bool | None, option: str
) -> dict[str, datetime]:
    """Return the moment, in UTC, of each text in `places`, which maps it to where it stands.

    Whether the day or the month leads is settled for the whole column: by `day_first`, or by a
    value that can be only one. If neither does, the error points to `option`.
    """
    leading = {
        text: (int(match[1]), int(match[2]))
        for text in places
        if (match := _DAY_AND_MONTH.match(text))
    }
    if day_first is None:
        if leading and all(map(_SHORT_YEAR_OR_DAY_FIRST.match, leading)):
            text = next(iter(leading))
            raise InputError(
                f"{places[text]}: {text} could start with the year, the day or the month. Write "
                f"dates as 2024-01-31, or if the year is last, say what leads with {option}."
            )
        day_first = any(first > 12 for first, _ in leading.values())
        either = [text for text, (first, second) in leading.items() if first != second]
        if either and not day_first and not any(second > 12 for _, second in leading.values()):
            raise InputError(
                f"{places[either[0]]}: {either[0]} could be day/month or month/day. "
                f"Say which with {option}, or write dates as 2024-01-31."
            )
    for text, (first, second) in leading.items():
        if (second if day_first else first) > 12:
            raise InputError(
                f"{places[text]}: {text} does not have the {'day' if day_first else 'month'} first, "
                "as the column's dates should. Write them all one way."
            )
    moments = {}
    for text, place in places.items():
        try:
            moments[text] = _parse(text, day_first and text in leading)
        except (ValueError, OverflowError, Warning) as error:
            raise InputError(
                f"{place}: {text!r} is not a date. Write it as 2024-01-31 or 2024-01-31T09:30:00Z."
            ) from error
    return moments


def _in_english(text: str) -> str:
    """Respell what dateutil would refuse or misread."""
    text = _YEAR_FIRST.sub(r"\1-\2-\3 ", _WEEKDAY.sub(" ", text))
    text = _CLOCK_WITH_HYPHENS.sub(lambda at: f"{at[1]} {at[2]}:{at[3]}:{at[4] or '00'}", text)
    text = _CLOCK_IN_WORDS.sub(
        lambda clock: ":".join(part.zfill(2) for part in clock.groups("0")), text
    )
    text = _HALF_OF_DAY.sub(lambda half: f" {half[2]} {'AM' if half[1] else 'PM'}", text)
    return _ZONE_BEFORE_OFFSET.sub("", text)


def _parse(text: str, day_first: bool) -> datetime:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", ".")))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
    if re.match(r"\d{6}\b", text):
        raise ValueError("the year could be at either end")
    with warnings.catch_warnings():
        # dateutil only warns of a time zone that it does not know, and then ignores it.
        warnings.simplefilter("error")
        moment: datetime = parser.parse(
            _in_english(text), dayfirst=day_first, default=datetime(1, 1, 1), tzinfos=_ZONES
        )
    if moment.year == 1:
        raise ValueError("the year is missing")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
