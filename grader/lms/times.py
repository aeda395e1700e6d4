"""Times of handing in, as nbgrader and Moodle write them."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

_MONTHS = [
    *("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
    *("янв", "фев", "мар", "апр", "ма[йя]", "июн", "июл", "авг", "сен", "окт", "ноя", "дек"),
]
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?\s*(?P<half>[ap]m)?"
_DATES = [
    r"(?:\w+,\s*)?(?P<day>\d\d?)\s+(?P<month>[^\W\d]+)\.?\s+(?P<year>\d{4})(?:\s*г\.?)?",
    r"(?:\w+,\s*)?(?P<month>[^\W\d]+)\.?\s+(?P<day>\d\d?),\s*(?P<year>\d{4})",
    r"(?P<year>\d{4})[./](?P<month>\d\d?)[./](?P<day>\d\d?)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
]


def read_timestamp(text: str) -> datetime | None:
    """nbgrader's "2027-03-01 14:58:23.948203 UTC", in which no zone also means UTC."""
    parts = re.fullmatch(r"(.*?)(?: ([A-Za-z][\w/+-]*))?", text.strip(), re.DOTALL)
    assert parts
    try:
        time = datetime.fromisoformat(parts[1])
        return time if time.tzinfo else time.replace(tzinfo=ZoneInfo(parts[2]) if parts[2] else UTC)
    except ValueError, KeyError, OSError:
        return None


def read_time(text: str) -> datetime:
    """A time in a table, in this computer's zone unless it names one. Raises ValueError.

    Dates like 01/02/2027 are refused, because nothing says which number is the month.
    """
    for date in _DATES:
        if found := re.fullmatch(rf"{date},?\s+{_CLOCK}", text.strip().lower()):
            hour = int(found["hour"])
            if found["half"]:
                hour = hour % 12 + 12 * (found["half"] == "pm")
            day = int(found["year"]), _month(found["month"]), int(found["day"])
            return datetime(
                *day, hour, int(found["minute"]), int(found["second"] or 0)
            ).astimezone()
    return datetime.fromisoformat(text.strip()).astimezone()


def _month(text: str) -> int:
    named = [index % 12 + 1 for index, start in enumerate(_MONTHS) if re.match(start, text)]
    return named[0] if named else int(text)
