"""Times as an LMS, nbgrader or a person writes them, in English or Russian."""

import re
import time
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

lazy from babel import Locale
lazy from dateutil import parser

from lessonlib.i18n import _

# dateutil fills in whatever a text lacks from a default, so two defaults show what it lacks.
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)
# It would also pick one reading of 27-03-01, and the last of two clock times.
_MISLEADING = re.compile(r"^\d\d?-\d\d?-\d\d?\b|:\d\d.* \d\d?:\d\d")


class UnclearTime(ValueError):
    """The message names the cause and a form that is clear."""


def read_time(text: str, *, deadline: bool = False, zone: tzinfo | None = None) -> datetime:
    """The time, in `zone` or this computer's unless the text names its own.

    A date alone means the start of that day, or its end if it is a `deadline`.
    """
    text = " ".join(text.split())[:100]
    try:
        found = _parse(text, zone, deadline)
        return found if found.utcoffset() is not None else found.astimezone()
    except UnclearTime:
        raise
    except ValueError, ArithmeticError, OSError:
        message = _("the time “{text}” is not clear. Write it like 2027-03-01 14:05.")
        raise UnclearTime(message.format(text=text)) from None


def read_timestamp(text: str) -> datetime | None:
    """nbgrader's "2027-03-01 14:58:23.948203 UTC", in which no zone also means UTC."""
    try:
        return read_time(text, zone=UTC)
    except UnclearTime:
        return None


def _parse(text: str, zone: tzinfo | None, deadline: bool) -> datetime:
    # dateutil would turn the sign of UTC+3 round, as POSIX does.
    plain = re.sub(r"(UTC|GMT) ?(?=[+-]\d)", "", text.upper().replace("МСК", "MSK"))
    if ":" not in plain:  # 18-00 and 18.00 are clock times, and neither has a zone in it
        plain = re.sub(r"(?<= )(\d\d?)[-.](\d\d)(?= |$)", r"\1:\2", plain)
    if place := re.search(r" [A-Z]+/[A-Z_/-]+$", plain):
        plain, zone = plain[: place.start()], _zone(text.split()[-1])

    def parse(default: datetime, day_first: bool) -> datetime:
        found: datetime = _parser().parse(plain, default, tzinfos=zone_of, dayfirst=day_first)
        return found

    def zone_of(name: str | None, offset: int | None) -> tzinfo | int | None:
        if abs(offset or 0) > 14 * 3600:  # a span such as 18:00-19:00
            raise ValueError(text)
        return offset if offset is not None else _zone(name) if name else zone

    dotted = bool(re.search(r"(?<![\d.])\d\d?\.\d\d?\.\d", plain))
    one, other = (parse(default, day_first=dotted) for default in _DEFAULTS)
    if _MISLEADING.search(plain) or one.date() != other.date() or not 1970 < one.year < 3000:
        raise ValueError(text)
    year_first = re.search(r"\d{4}([./-]?)\d\d?\1\d", plain)
    is_settled = dotted or year_first or one.day > 12
    if not is_settled and parse(_DEFAULTS[0], day_first=True).date() != one.date():
        message = _(
            "the date in “{text}” can be read day first or month first. "
            "Write it like 2027-03-01 14:05."
        )
        raise UnclearTime(message.format(text=text))
    has_clock = one.hour == other.hour
    return one.replace(hour=23, minute=59, second=59) if deadline and not has_clock else one


def _zone(name: str) -> tzinfo:
    """Abbreviations such as IST and CST name several zones, so only this computer's own count."""
    if name in time.tzname:
        return timezone(
            -timedelta(seconds=time.timezone if name == time.tzname[0] else time.altzone)
        )
    try:
        return ZoneInfo("Europe/Moscow" if name == "MSK" else name)
    except KeyError, ValueError:
        message = _("the time zone “{zone}” is not clear. Write its offset, such as +03:00.")
        raise UnclearTime(message.format(zone=name)) from None


@cache
def _parser() -> parser.parser:
    """dateutil's English words, with Babel's Russian ones."""
    english, russian = parser.parserinfo, Locale("ru")

    def words(own: Any, names: Any, first: int) -> Any:
        forms = [
            names[use][width]
            for use in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
        ]
        return [
            (*word, *(form[n].rstrip(".") for form in forms)) for n, word in enumerate(own, first)
        ]

    class Words(parser.parserinfo):
        MONTHS = words(english.MONTHS, russian.months, 1)
        WEEKDAYS = words(english.WEEKDAYS, russian.days, 0)
        JUMP = (*english.JUMP, "г", "года", "в")

    return parser.parser(Words())
