"""Formulas: right when they equal the reference as a function."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np

from grader.judging.answer import Answer, Mistake
from grader.judging.expression import evaluate, parse
from grader.judging.kinds.number import unit
from grader.judging.plain import MAX_TEXT, Json, bounded
from grader.judging.slips import Unreadable, right, slip
from grader.judging.typeset import typeset
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

# An interval (low, high), a range of integers, or a formula in the variables declared before it.
Domain = tuple[float, float] | range | str
Domains = tuple[tuple[str, Domain], ...]

POINTS = 24
STRIDES = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19])  # irrational, so no two variables move in step
LEFT_SIDE = re.compile(r"^\s*(?!\d)[\w/∂' ]+=")  # the "x2 =" or "dL/dp =" before a formula


class Formula(Answer):
    in_quotes = True

    def __init__(self, reference: str, *mistakes: Mistake, over: Mapping[str, Domain]) -> None:
        super().__init__(reference, *mistakes)
        self.over = tuple(over.items())

    def read(self, value: Any, seed: int) -> Json:
        if type(value).__module__.startswith("sympy."):
            value = str(value.rhs if value.is_Equality else value)
        elif isinstance(value, Real):
            value = str(value)
        return str(value[: MAX_TEXT + 1]) if isinstance(value, str) else None

    def judge(self, data: Json, seed: int) -> Verdict:
        if not isinstance(data, str):
            raise Unreadable(_("Write the formula as text in quotes, or as a SymPy expression."))
        text = LEFT_SIDE.sub("", bounded(data))
        if re.search("[=<>≤≥]", text):
            raise Unreadable(_("Write one expression alone, with no equals or inequality sign."))
        tree = parse(text, _points(self.over))
        return replace(self._compare(tree), typeset=typeset(tree))

    def _compare(self, tree: ast.expr) -> Verdict:
        points, expected = _points(self.over), _values(self.reference, self.over)
        given, slack = evaluate(tree, points), _slack(tree, points)
        if _equal(given, expected, slack):
            return right()
        for mistake in self.mistakes:
            if _equal(given, _values(mistake.value, self.over), slack):
                return self.diagnose(mistake.id)
        if _equal(given, expected, 10 * slack):
            return slip("rounded_too_coarsely")
        if not np.isfinite(given).all():
            return slip("not_finite")
        if np.ndim(given) == 0:
            message = _(
                "This is a number, not a formula. Without quotes, Python works a formula out "
                "from the values that its letters have in the notebook."
            )
        else:
            message = _("This is a different function. See whether it was read as you meant it.")
        return Verdict("wrong", message)

    def is_fair(self) -> bool:
        formulas = [self.reference, *(mistake.value for mistake in self.mistakes)]
        values = [_values(formula, self.over) for formula in formulas]
        return not any(_equal(one, other, np.inf) for one, other in combinations(values, 2))


def _slack(tree: ast.expr, points: dict[Any, Any]) -> Any:
    """How far the values can move when each decimal is off by a unit of its third digit."""
    slack = np.zeros(POINTS)
    for node in ast.walk(tree):
        match node:
            case ast.Constant(float(number)) if not number.is_integer():
                nudged = evaluate(tree, {**points, node: number + unit(number)})
                with np.errstate(all="ignore"):
                    slack += np.abs(nudged - evaluate(tree, points))
    return slack


@cache
def _points(over: Domains) -> dict[Any, Any]:
    points: dict[Any, Any] = {}
    for (name, domain), stride in zip(over, STRIDES[: len(over)], strict=True):
        spread = stride * np.arange(1, POINTS + 1) % 1
        if isinstance(domain, str):
            points[name] = evaluate(parse(domain, points), points)
        elif isinstance(domain, range):
            points[name] = np.array(domain, float)[(spread * len(domain)).astype(int)]
        else:
            points[name] = domain[0] + spread * (domain[1] - domain[0])
    return points


@lru_cache(maxsize=1024)
def _values(formula: str, over: Domains) -> Any:
    return evaluate(parse(formula, _points(over)), _points(over))


def _equal(given: Any, expected: Any, slack: Any) -> bool:
    # The cap keeps "+ 1000.5 - 1000.5" from buying any tolerance it likes.
    size = np.abs(expected) + np.abs(expected).mean()
    with np.errstate(all="ignore"):
        return bool((np.abs(given - expected) <= np.minimum(slack, size / 50) + 1e-9 * size).all())
