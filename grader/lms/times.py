"""Times as an LMS, nbgrader or a person writes them, in English or Russian."""

import re
import time
from datetime import UTC, datetime, tzinfo
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo

lazy from babel import Locale
lazy from dateutil import parser

from lessonlib.i18n import _

# dateutil fills in whatever a text lacks from a default, so two defaults show what it lacks.
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)


class UnclearTime(ValueError):
    """The message names the cause and a form that is clear."""


def read_time(text: str, *, deadline: bool = False, zone: tzinfo | None = None) -> datetime:
    """The time, in `zone` or this computer's unless the text names its own.

    A date alone means the start of that day, or its end if it is a `deadline`.
    """
    text = " ".join(text.split())[:100]
    try:
        found = _parse(text, zone, deadline)
        return found if found.tzinfo else found.astimezone()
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
    plain = text.upper().replace("МСК", "MSK")
    # dateutil would turn the sign of UTC+3 round, as POSIX does.
    plain = re.sub(r"(UTC|GMT) ?(?=[+-]\d)", "", plain)
    if place := re.search(r" [A-Z]+/[A-Z_/-]+$", plain):
        plain, zone = plain[: place.start()], _zone(text.split()[-1])

    def zone_of(name: str | None, offset: int | None) -> tzinfo | int | None:
        return offset if offset is not None else _zone(name) if name else zone

    parse = partial(_parser().parse, plain, tzinfos=zone_of)
    day_first = bool(re.search(r"(?<![\d.])\d\d?\.\d\d?\.\d", plain))
    one: datetime
    one, other = (parse(default=default, dayfirst=day_first) for default in _DEFAULTS)
    if one.date() != other.date() or not 1970 < one.year < 3000:
        raise ValueError(text)
    is_settled = day_first or re.search(r"\d{4}([./-]?)\d\d?\1\d", plain)
    if not is_settled and parse(default=_DEFAULTS[0], dayfirst=True) != one:
        message = _(
            "the date in “{text}” can be read day first or month first. "
            "Write it like 2027-03-01 14:05."
        )
        raise UnclearTime(message.format(text=text))
    has_clock = one.hour == other.hour
    return one.replace(hour=23, minute=59, second=59) if deadline and not has_clock else one


def _zone(name: str) -> tzinfo | None:
    """None stands for this computer's. Most abbreviations, such as IST, name several zones."""
    try:
        return None if name in time.tzname else ZoneInfo({"MSK": "Europe/Moscow"}.get(name, name))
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
