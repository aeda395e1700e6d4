"""Functions: right when they match the reference on freshly drawn and extreme inputs."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from grader.judging.answer import Answer, Mistake
from grader.judging.calling import call, watch_for
from grader.judging.combining import combined_mistake
from grader.judging.plain import Json, leaves, shorten, show
from grader.judging.slips import Unreadable, right, slip
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

type Rng = np.random.Generator
Case = dict[str, Any]  # the arguments of one call, by name and in order
type Cases = Callable[[Rng], list[Case]]  # the smallest first
Numbers = list[float]

# What plain Python raises where NumPy would give nan or inf.
ARITHMETIC = ("ZeroDivisionError", "OverflowError", "FloatingPointError", "ValueError")


@dataclass(frozen=True)
class Outcome:
    """One call of the student's function, as far as its record can be believed."""

    numbers: Numbers | None
    error: str
    flags: Collection[str]

    @classmethod
    def of(cls, record: Json) -> Outcome:
        record = record if isinstance(record, dict) else {}
        items = leaves(record.get("result"))
        numbers = None
        if items is not None and all(
            isinstance(x, float) or x in ("nan", "inf", "-inf") for x in items
        ):
            numbers = [float(item) for item in items]
        flags = [flag for flag, value in record.items() if value is True]
        return cls(numbers, shorten(record.get("error")), flags)

    @property
    def finite(self) -> bool:
        return self.numbers is not None and all(map(math.isfinite, self.numbers))


class Function(Answer):
    """The reference and each mistake are functions that return numbers."""

    def __init__(
        self,
        reference: Callable[..., Any],
        *mistakes: Mistake,
        cases: Cases,
        not_from_a_library: Collection[str] = (),
        observe: Callable[[Any], Any] = lambda result: result,  # the numbers in a student's result
        returns: str = "",  # what to say, marked with N_, when the result has no such numbers
        tolerance: float = 1e-4,  # wide enough for float32
    ) -> None:
        super().__init__(reference, *mistakes)
        self.cases, self.not_from_a_library = cases, not_from_a_library
        self.observe, self.returns, self.tolerance = observe, returns, tolerance

    def inputs(self, seed: int) -> list[Case]:
        return _cases(self.cases, seed)

    def read(self, value: Any, seed: int) -> Json:
        if not callable(value):
            return None
        with watch_for(self.not_from_a_library) as borrowed:
            calls = [call(value, case.values(), self.observe) for case in self.inputs(seed)]
        return {"calls": calls, "borrowed": bool(borrowed)}

    def judge(self, data: Json, seed: int) -> Verdict:
        cases, expected = self.inputs(seed), _results(self.reference, self.cases, seed)
        calls = data.get("calls") if isinstance(data, dict) else None
        if not isinstance(calls, list) or len(calls) != len(cases):
            raise Unreadable(_("This answer should be a function, defined with def."))
        if data.get("borrowed"):
            return slip("borrowed")
        outcomes = [Outcome.of(record) for record in calls]
        for index, outcome in enumerate(outcomes):
            if not self._agree(outcome.numbers, expected[index]):
                verdict = (
                    self._bug(outcomes, index, seed)
                    or self._pattern(outcomes, seed)
                    or self._fault(outcome, expected[index])
                )
                return replace(verdict, example=_example(cases[index], outcome, expected[index]))
        for case, outcome in zip(cases, outcomes, strict=True):
            if "changed_input" in outcome.flags:
                return replace(slip("changes_its_input"), example=call_text(case))
        return right()

    def _agree(self, given: Numbers | None, expected: Numbers, slack: float = 0) -> bool:
        if given is None or len(given) != len(expected) or not all(map(math.isfinite, expected)):
            return False
        allowed = slack + self.tolerance * (1 + max(map(abs, expected), default=0))
        return all(abs(x - y) <= allowed for x, y in zip(given, expected, strict=True))

    def _bug(self, outcomes: list[Outcome], failed: int, seed: int) -> Verdict | None:
        """The known bug that gives the same numbers, and breaks down where the function does."""
        if outcomes[failed].numbers is None and not outcomes[failed].error.startswith(ARITHMETIC):
            return None
        for mistake in self.mistakes:
            results = _results(mistake.value, self.cases, seed)
            if outcomes[failed].finite == all(map(math.isfinite, results[failed])) and all(
                self._agree(outcome.numbers, result)
                for outcome, result in zip(outcomes, results, strict=True)
                if outcome.finite
            ):
                return self.diagnose(mistake.id)
        return None

    def _pattern(self, outcomes: list[Outcome], seed: int) -> Verdict | None:
        """Rounding, or several bugs at once, if that explains every result."""
        if not all(outcome.finite for outcome in outcomes):
            return None
        results = [outcome.numbers or [] for outcome in outcomes]
        given, expected = np.concatenate(results), _results(self.reference, self.cases, seed)
        for places in (1, 2, 3):
            near = partial(self._agree, slack=0.5 * 10**-places)
            if all(map(near, results, expected, strict=True)) and np.allclose(
                given, given.round(places), rtol=1e-7, atol=0
            ):
                return slip("rounds_its_result")
        combined = combined_mistake(
            self,
            lambda function: np.concatenate(_results(function, self.cases, seed)),
            lambda values: (
                values.shape == given.shape
                and np.allclose(given, values, self.tolerance, self.tolerance)
            ),
        )
        return self.diagnose(combined) if combined else None

    def _fault(self, outcome: Outcome, expected: Numbers) -> Verdict:
        if outcome.error:  # only its type: the rest might quote the input
            return slip("raises_an_error", f"({outcome.error.partition(':')[0]})")
        if "returned_none" in outcome.flags:
            printed = "printed" in outcome.flags
            return slip("prints_instead_of_returning" if printed else "returns_nothing")
        if outcome.numbers is None:
            message = _(self.returns) if self.returns else _("The function should return numbers.")
            return Verdict("wrong", message)
        if len(outcome.numbers) != len(expected):
            return Verdict("wrong", _("The result has the wrong size. Check its shape."))
        if not outcome.finite:
            return slip("not_finite")
        return Verdict("wrong", _("The function gives a wrong result for some inputs."))

    def key(self) -> None:
        """A worked solution shows the code."""


# Keyed by the functions, so that all students' tasks share what they have in common.
@lru_cache(maxsize=64)
def _cases(cases: Cases, seed: int) -> list[Case]:
    return cases(np.random.default_rng(seed))


@lru_cache(maxsize=512)
def _results(function: Callable[..., Any], cases: Cases, seed: int) -> list[Numbers]:
    with np.errstate(all="ignore"):
        results = [function(*case.values()) for case in _cases(cases, seed)]
    return [np.asarray(result, float).ravel().tolist() for result in results]


def call_text(case: Case) -> str:
    return ", ".join(
        f"{name}=np.array({value.tolist()})" if hasattr(value, "tolist") else f"{name}={value!r}"
        for name, value in case.items()
    )


def _example(case: Case, outcome: Outcome, expected: Numbers) -> str:
    if not (given := outcome.error or show(outcome.numbers)):
        return call_text(case)
    return _("With {arguments} it gives {given} instead of {expected}").format(
        arguments=call_text(case), given=given, expected=show(expected)
    )
