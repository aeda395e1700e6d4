"""Numbers, vectors and classes: right to one unit of the third significant digit."""

import math
import re
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from grader.judging.answer import Answer, Mistake
from grader.judging.combining import combined_mistake
from grader.judging.digits import apart, close, last_place, roughly, rounds_to
from grader.judging.expression import evaluate, other_readings, parse, parse_all
from grader.judging.notation import not_one_expression, plain, sides
from grader.judging.plain import Json, Leaf, leaves
from grader.judging.slips import Unreadable, right, slip
from grader.judging.verdict import Verdict
from lessonlib.i18n import N_, _

# Works the answer out as on paper, passing each intermediate result through a given rounding.
type OnPaper = Callable[[Callable[[Any], Any]], Any]


def floats(value: Any) -> list[float]:
    return [float(item) for item in value] if hasattr(value, "__len__") else [float(value)]


class Number(Answer):
    form = N_("Give one number, or an expression that Python works out to one.")

    def __init__(self, reference: Any, *mistakes: Mistake, on_paper: OnPaper | None = None) -> None:
        super().__init__(reference, *mistakes)
        self.on_paper = on_paper

    def judge(self, data: Json, seed: int) -> Verdict:
        given, expected = self.numbers(data), floats(self.reference)
        if len(given) != len(expected):
            message = _("Numbers expected: {expected}. Numbers given: {given}.")
            counts = message.format(expected=len(expected), given=len(given))
            if _split_at_commas(given, len(expected)):
                return slip("decimal_comma", counts)
            raise Unreadable(counts)
        if not all(map(math.isfinite, given)):
            return slip("not_finite")
        if _all(self.accepts, given, expected):
            return right()
        if isinstance(text := (leaves(data) or [0])[0], str) and len(expected) == 1:
            _refuse_two_readings(_restated(sides(text)[-1])[-1], expected[0])
        return self.known_mistake(given, expected) or self.other_fault(given, expected)

    def accepts(self, given: float, value: float) -> bool:
        return close(given, value)

    def known_mistake(self, given: list[float], expected: list[float]) -> Verdict | None:
        for mistake in self.mistakes:
            if _all(rounds_to if mistake.optional else close, given, mistake.value):
                verdict = self.diagnose(mistake.id)
                if self._rounding(given, expected):  # 0.02 for 0.0198 may be either
                    other = _("If you only rounded, keep at least three significant digits.")
                    return replace(verdict, message=f"{verdict.message} {other}")
                return verdict
        return None

    def other_fault(self, given: list[float], expected: list[float]) -> Verdict:
        if rounding := self._rounding(given, expected):
            return slip(rounding)
        if _all(close, given, [100 * x for x in expected]) and all(0 < x < 1 for x in expected):
            return slip("percent")
        if _all(close, sorted(given), sorted(expected)):
            return Verdict("wrong", _("These are the right numbers, but in another order."))
        if verdict := self.shortened_mistake(given):
            return verdict
        if combined := combined_mistake(self, floats, partial(_all, rounds_to, given)):
            return self.diagnose(combined)
        if any(given) and _all(close, [-x for x in given], expected):
            return slip("sign_reversed")
        message = _("This is not the right value. Go through the steps again, or take a hint.")
        return Verdict("wrong", message)

    def shortened_mistake(self, given: list[float]) -> Verdict | None:
        """Two digits must agree, since one would often do so by chance."""
        if all(last_place(number) > last_place(number, 2) for number in given):
            return None
        two_digits = partial(rounds_to, digits=2)
        found = [m.id for m in self.mistakes if _all(two_digits, given, m.value)]
        return self.diagnose(found[0]) if len(found) == 1 else None

    def _rounding(self, given: list[float], expected: list[float]) -> str | None:
        """The slip of rounding that gives just these numbers, if there is one."""
        if not any(given) or _all(close, given, expected):
            return None
        if _all(roughly, given, expected):
            return "rounded_too_coarsely"
        if self.on_paper and np.allclose(given, expected, rtol=0.1, atol=0):
            with np.errstate(all="ignore"):
                results = [self.on_paper(partial(np.round, decimals=n)) for n in (1, 2, 3)]
            if any(_all(rounds_to, given, result) for result in results):
                return "rounded_too_early"
        return None

    def numbers(self, data: Json) -> list[float]:
        items = leaves(data)
        if items is None:
            raise Unreadable(_(self.form))
        return [_number(item) for item in self.split(items)]

    def split(self, items: list[Leaf]) -> list[Leaf]:
        return items

    def is_fair(self) -> bool:
        values = [floats(value) for value in self.values_to_tell_apart()]
        return all(
            any(map(apart, one, other, strict=True)) for one, other in combinations(values, 2)
        )

    def key(self) -> str:
        return ", ".join(f"{value + 0:.3g}" for value in floats(self.reference))


class Vector(Number):
    form = N_("Give the numbers in order, as a list in square brackets.")

    def read(self, value: Any, seed: int) -> Json:
        return None if isinstance(value, Set) else super().read(value, seed)  # a set has no order

    def split(self, items: list[Leaf]) -> list[Leaf]:
        if len(items) == 1 and isinstance(items[0], str):
            items = [*_entries(items[0])]
        names = [item.partition("=")[0] for item in map(plain, map(str, items)) if "=" in item]
        if names != sorted(names):  # such as "p2 = 0.2, p1 = 0.8"
            raise Unreadable(_(self.form))
        return items


class Class(Number):
    form = N_("A class is a label: exactly 0 or exactly 1.")

    def accepts(self, given: float, value: float) -> bool:
        return given == value

    def other_fault(self, given: list[float], expected: list[float]) -> Verdict:
        return self.shortened_mistake(given) or Verdict("wrong", _(self.form))


def _all(test: Callable[[float, float], bool], given: list[float], value: Any) -> bool:
    return all(map(test, given, floats(value), strict=True))


def _split_at_commas(given: list[float], expected: int) -> bool:
    """Whether these may be decimals written with a comma, as 0,881 is the pair (0, 881)."""
    broken = [number for number in given if not number.is_integer()]
    if not (expected < len(given) <= 2 * expected and given[0].is_integer()):
        return False
    return len(broken) <= 1 and all(abs(number) > 1 for number in broken)


def _entries(text: str) -> list[str]:
    """One text may hold them all: "0.2, 0.8", "0,2; 0,8", "p = [0.2 0.8]" or "1/5,4/5"."""
    text = sides(text)[-1] if plain(text).count("=") == 1 else plain(text)
    text = re.sub(r"\s*([/*+^=])\s*|\s+(?=%)", r"\1", re.sub(r"[\[\]&]", " ", text))
    separator = r"[;,\s]+" if "." in text or "/" in text else r";|,?\s+|(?<=%),"
    entries = []
    for part in re.split(separator, text):
        # The brackets round the whole list are left on its first and last entries.
        excess = part.count("(") - part.count(")")
        entries.append(part.removeprefix("(" * excess).removesuffix(")" * -excess))
    return [entry for entry in entries if entry]


def _refuse_two_readings(text: str, expected: float) -> None:
    """A text is not called wrong if it is right in another usual reading."""
    for tree, message in other_readings(text):
        if close(float(evaluate(tree, {})), expected):
            raise Unreadable(message)
    shares = re.fullmatch(r"(\d\d?) ?[/:] ?(\d\d?)", text)
    if shares and int(shares[1]) + int(shares[2]) == 100 and close(int(shares[1]) / 100, expected):
        raise Unreadable(_("This may be a fraction or two percentages. Give one number."))


def _restated(text: str) -> list[str]:
    """Both parts of "3/4 (0.75)", which gives one value twice. "0.5 (1 - 0.5)" is a product."""
    parts = re.fullmatch(r"(.*[\d%)]) *\(([-−]?[\d.,/:% ]+)\)", text)
    if parts and parts[1].strip("()") != parts[2]:
        with suppress(Unreadable):
            first, second = (float(evaluate(parse(part), {})) for part in parts.groups())
            if math.isclose(first, second, rel_tol=0.05):
                return [parts[2], parts[1]]
    return [text]


def _number(item: Leaf) -> float:
    if not isinstance(item, str):
        return item
    if item.strip().lower() in ("nan", "inf", "-inf"):
        return math.nan
    chain = [part for side in sides(item) for part in _restated(side)]
    *steps, result = (float(evaluate(tree, {})) for tree in parse_all(chain))
    if not all(math.isfinite(step) and close(result, step) for step in steps):
        raise not_one_expression()
    return result
