"""Formulas: right when they equal the reference as a function."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from grader.judging.answer import Answer, Mistake
from grader.judging.combining import combined_mistake
from grader.judging.digits import last_place, unit
from grader.judging.expression import evaluate, other_readings, parse, parse_all
from grader.judging.notation import not_one_expression, sides
from grader.judging.plain import Json, bounded, flatten
from grader.judging.slips import Unreadable, right, slip
from grader.judging.typeset import typeset
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

# An interval (low, high), a range of integers, or a formula in the variables declared before it.
Domain = tuple[float, float] | range | str
Domains = tuple[tuple[str, Domain], ...]

POINTS = 24
STRIDES = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19])  # irrational, so no two variables move in step


class Formula(Answer):
    in_quotes = True

    def __init__(self, reference: str, *mistakes: Mistake, over: Mapping[str, Domain]) -> None:
        super().__init__(reference, *mistakes)
        self.over = tuple(over.items())

    def read(self, value: Any, seed: int) -> Json:
        items = flatten(value) or []  # sympy.solve gives a list of one formula
        return str(items[0]) if len(items) == 1 else None

    def judge(self, data: Json, seed: int) -> Verdict:
        if not isinstance(data, str):
            raise Unreadable(_("Write one formula, as text in quotes or as a SymPy expression."))
        if data in ("nan", "inf", "-inf"):
            return slip("not_finite")
        points = _points(self.over)
        # A formula in x1 alone cannot be a formula for x1.
        chain = sides(bounded(data), not_a_name=self.over[0][0] if len(points) == 1 else None)
        verdicts = list(map(self._on_side, chain, parse_all(chain, points), strict=True))
        if len({(verdict.status, verdict.mistake) for verdict in verdicts}) > 1:
            raise not_one_expression()
        return verdicts[-1]

    def _on_side(self, text: str, tree: ast.expr) -> Verdict:
        if self._matches(tree, self.reference):
            return replace(right(), typeset=typeset(tree))
        for other, message in other_readings(text, _points(self.over)):
            if self._matches(other, self.reference):
                return Verdict("unreadable", message, typeset=typeset(tree))
        return replace(self._fault(tree), typeset=typeset(tree))

    def _matches(self, tree: ast.expr, formula: str) -> bool:
        points = _points(self.over)
        return _equal(evaluate(tree, points), self._values(formula), _slack(tree, points, unit))

    def _values(self, formula: str) -> Any:
        return _values(formula, self.over)

    def _fault(self, tree: ast.expr) -> Verdict:
        points = _points(self.over)
        given, slack = evaluate(tree, points), _slack(tree, points, unit)
        for mistake in self.mistakes:
            if _equal(given, self._values(mistake.value), slack):
                return self.diagnose(mistake.id)
        coarse = _slack(tree, points, lambda number: max(unit(number), last_place(number) / 2))
        if _equal(given, self._values(self.reference), coarse, cap=0.1):
            return slip("rounded_too_coarsely")
        if combined := combined_mistake(self, self._values, lambda v: _equal(given, v, slack)):
            return self.diagnose(combined)
        if not np.isfinite(given).all():
            return slip("not_finite")
        if np.ndim(given) == 0:
            message = _(
                "This is a number, but the answer depends on its letters. If you left out the "
                "quotes, Python has put in the values that those letters have in the notebook."
            )
        else:
            message = _("This is a different function. See whether it was read as you meant it.")
        return Verdict("wrong", message)

    def is_fair(self) -> bool:
        values = map(self._values, self.values_to_tell_apart())
        return not any(_equal(one, other, np.inf) for one, other in combinations(values, 2))


def _slack(tree: ast.expr, points: dict[Any, Any], error: Callable[[float], float]) -> Any:
    """How far the values can move when each decimal is off by its `error`."""
    slack = np.zeros(POINTS)
    for node in ast.walk(tree):
        match node:
            case ast.Constant(float(number)) if not number.is_integer():
                nudged = evaluate(tree, {**points, node: number + error(number)})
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
    return evaluate(parse(formula, _points(over)), _points(over)) + np.zeros(POINTS)


def _equal(given: Any, expected: Any, slack: Any, cap: float = 0.02) -> bool:
    # The cap keeps "+ 1000.5 - 1000.5" from buying any tolerance it likes.
    size = np.abs(expected) + np.abs(expected).mean()
    with np.errstate(all="ignore"):
        return bool((np.abs(given - expected) <= np.minimum(slack, size * cap) + 1e-9 * size).all())
