"""What one cell holds: a number as people write it, yes or no, a gap, or text."""

import math
import re
from typing import Literal

type Kind = Literal["gap", "number", "answer", "text"]

YES = ("yes", "y", "true", "+", "да", "д", "истина")
NO = ("no", "n", "false", "нет", "н", "ложь")
ANSWERS = dict.fromkeys(YES, 1.0) | dict.fromkeys(NO, 0.0)
DASHES = ("-", "–", "—", "−")
TOTAL = re.compile(r"\s*((grand )?totals?|average|итого|всего|среднее)\W*", re.IGNORECASE)

_GAP = re.compile(
    r"[-–—−?.]*|n[./]?a\.?|nan|null|none|missing|unknown|not known|don.?t know|no (answer|data)"
    r"|н/д|нет (данных|ответа)|неизвестно|не (знаю|указано)"
    r"|#(n/a|н/д|[\w/]+[!?])|err:\d+"  # a formula's error, such as #DIV/0!
)
_SIGNS = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
_MONEY = r"(?:[$€£¥₽₸₴₹]|rub|usd|eur|gbp|chf|руб(?:л[ьяи]|лей)?\.?|р\.?|грн\.?|тг\.?)"
_CURRENCY = re.compile(rf"^([+-]?){_MONEY}(?<!р) ?| ?{_MONEY}$", re.IGNORECASE)
_NUMBER = {
    mark: re.compile(
        rf"([+-]?) ?(\d*|[1-9]\d{{0,2}}([ '{other}])\d{{3}}(?:\3\d{{3}})*)"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d+)? ?(%?)"
    )
    for mark, other in (".,", ",.")
}


def kind_of(cell: str) -> Kind:
    if _GAP.fullmatch(cell := cell.casefold()):
        return "gap"
    return "answer" if cell in ANSWERS else "number" if readings(cell) else "text"


def readings(cell: str) -> dict[str, float]:
    """What the cell is worth under each decimal mark, "." and ",", that makes it a number."""
    cell = re.sub(r"^\((.*)\)$", r"-\1", cell.translate(_SIGNS).strip())  # as accountants write
    cell, found = _CURRENCY.sub(r"\1", cell), {}
    for mark, pattern in _NUMBER.items():
        if (match := pattern.fullmatch(cell)) and (match[2] or match[4]):
            sign, whole, gap, fraction, exponent, percent = match.groups("")
            value = float(f"{sign}{whole.replace(gap, '')}.{fraction}{exponent}")
            found[mark] = value / 100 if percent else value
    return {mark: value for mark, value in found.items() if math.isfinite(value)}


def unit_of(cell: str) -> str:
    """A number's currency or per cent sign, if it has one."""
    found = re.search(f"%|{_MONEY}", cell, re.IGNORECASE)
    return found[0].casefold() if found else ""


def number(cell: str, decimal: str | None = None) -> float | None:
    """None if it is no number, or if it is one like 1,234 and `decimal` does not settle it."""
    found = readings(cell)
    values = {found[decimal]} if decimal in found else set(found.values())
    return values.pop() if len(values) == 1 else None
