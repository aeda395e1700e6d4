"""Numbers, vectors and classes: right to one unit of the third significant digit."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

from grader.judging.answer import Answer
from grader.judging.expression import evaluate, parse
from grader.judging.plain import Json, Leaf, leaves
from grader.judging.slips import Unreadable, right, slip
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

ZERO = 1e-9  # what rounding errors may leave of an exact 0


def unit(value: float) -> float:
    """One unit of the third significant digit."""
    if abs(value) < ZERO:
        return ZERO
    return 10.0 ** (math.floor(math.log10(abs(value)) + ZERO) - 2)


def close(given: float, value: float) -> bool:
    return abs(given - value) <= unit(value) * (1 + ZERO)


def roughly(given: float, value: float) -> bool:
    """Whether `given` is `value`, perhaps rounded to fewer than three digits."""
    third_digit = -round(math.log10(unit(value)))
    places = {third_digit - 1, third_digit - 2, 1, 2, 3}
    return close(given, value) or any(
        given == round(given, n) and abs(given - value) <= 0.5001 * 10**-n for n in places
    )


def apart(one: float, other: float) -> bool:
    """Whether neither, rounded to three digits, could pass for the other."""
    return abs(one - other) > 1.51 * max(unit(one), unit(other))


def floats(value: Any) -> list[float]:
    return [float(item) for item in value] if hasattr(value, "__len__") else [float(value)]


class Number(Answer):
    def judge(self, data: Json, seed: int) -> Verdict:
        given, expected = self.numbers(data), floats(self.reference)

        def matches(test: Callable[[float, float], bool], value: Any) -> bool:
            return all(map(test, given, floats(value), strict=True))

        if len(expected) < len(given) <= 2 * len(expected) and given[0].is_integer():
            whole = sum(number.is_integer() for number in given)
            if whole >= len(given) - 1:
                return slip("decimal_comma")
        if len(given) != len(expected):
            message = _("Numbers expected: {expected}. Numbers given: {given}.")
            raise Unreadable(message.format(expected=len(expected), given=len(given)))
        if not all(map(math.isfinite, given)):
            return slip("not_finite")
        if matches(self.accepts, expected):
            return right()
        rounded = any(given) and not matches(close, expected) and matches(roughly, expected)
        for mistake in self.mistakes:
            if matches(close, mistake.value):
                verdict = self.diagnose(mistake.id)
                if rounded:  # 0.02 for 0.0198 may be either
                    other = _("If you only rounded, keep at least three significant digits.")
                    return replace(verdict, message=f"{verdict.message} {other}")
                return verdict
        if rounded:
            return slip("rounded_too_coarsely")
        if matches(close, [100 * x for x in expected]) and all(0 < x < 1 for x in expected):
            return slip("percent")
        for mistake in self.mistakes:
            if any(given) and matches(roughly, mistake.value):
                return self.diagnose(mistake.id)
        return Verdict("wrong", self.otherwise(given, expected))

    def accepts(self, given: float, value: float) -> bool:
        return close(given, value)

    def otherwise(self, given: list[float], expected: list[float]) -> str:
        if all(math.isclose(x, y, rel_tol=0.01) for x, y in zip(given, expected, strict=True)):
            return _("Very close. Keep more digits on the way, and round only at the end.")
        return _("This is not the right value. Go through the steps again, or take a hint.")

    def numbers(self, data: Json) -> list[float]:
        items = leaves(data)
        if items is None:
            raise Unreadable(_("This answer should be made of numbers."))
        return [_number(item) for item in self.split(items)]

    def split(self, items: list[Leaf]) -> list[Leaf]:
        return items

    def is_fair(self) -> bool:
        values = [floats(self.reference), *(floats(m.value) for m in self.mistakes)]
        return all(
            any(map(apart, one, other, strict=True)) for one, other in combinations(values, 2)
        )

    def key(self) -> str:
        return ", ".join(f"{value + 0:.3g}" for value in floats(self.reference))


class Vector(Number):
    def split(self, items: list[Leaf]) -> list[Leaf]:
        """One text may hold them all: "0.2, 0.8", "0,2; 0,8", "[0.2 0.8]" or "1/5,4/5"."""
        if len(items) != 1 or not isinstance(items[0], str):
            return items
        text = re.sub(r"\s*/\s*", "/", items[0].strip().strip("[]()"))
        separator = r"[;,\s]+" if "." in text or "/" in text else r";|,?\s+"
        return [part for part in re.split(separator, text) if part]

    def otherwise(self, given: list[float], expected: list[float]) -> str:
        if all(map(close, sorted(given), sorted(expected), strict=True)):
            return _("These are the right numbers, but in another order.")
        return super().otherwise(given, expected)


class Class(Number):
    def accepts(self, given: float, value: float) -> bool:
        return given == value

    def otherwise(self, given: list[float], expected: list[float]) -> str:
        return _("A class is a label: exactly 0 or exactly 1.")


def _number(item: Leaf) -> float:
    if not isinstance(item, str):
        return item
    if item.strip().lower() in ("nan", "inf", "-inf"):
        return math.nan
    return float(evaluate(parse(item), {}))
