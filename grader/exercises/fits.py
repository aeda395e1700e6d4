"""What the exercises on scikit-learn share: small data, and the minimum that it should find."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import Any

lazy from sklearn.linear_model import LogisticRegression

import lessonlib as ll
from grader.judging.kinds.function import Case, Function, Rng
from grader.judging.plain import Json
from grader.judging.verdict import Verdict
from lessonlib.i18n import _
from lessonlib.maths.checks import Array


def sample(rng: Rng, features: int) -> Case:
    """Overlapping classes of unequal size, so that the intercept is far from zero."""
    y = rng.permutation([1] * 3 + [0] * 9)
    X = rng.normal(size=(len(y), features))
    for label in (0, 1):  # the classes' means are fixed, so that no draw hides a mistake
        X[y == label] += label - X[y == label].mean(axis=0)
    return {"X": X.round(1), "y": y}


def ridge_weights(X: Array, y: Array, alpha: float, penalise_intercept: bool = False) -> Array:
    """The intercept, then the weights. scikit-learn adds its penalty to the summed loss."""
    X = ll.with_intercept(X)
    return ll.fit(X, y, alpha / len(y), penalise_intercept=penalise_intercept, warn=False).w


class Fitting(Function):
    """A function that fits a LogisticRegression, with the solver that it is given, if any."""

    def read(self, value: Any, seed: int) -> Json:
        if not callable(value):
            return None
        with _watching() as seen:
            data = super().read(value, seed)
        solvers = {case["solver"] for case in self.inputs(seed) if "solver" in case}
        return data | {"solvers_used": solvers <= seen, "outdated": "outdated" in seen}

    def judge(self, data: Json, seed: int) -> Verdict:
        verdict = super().judge(data, seed)
        if verdict.status != "right":
            return verdict
        # All solvers find the same weights, so the numbers cannot show this mistake.
        if "solver_ignored" in self.diagnoses and not data.get("solvers_used"):
            return self.diagnose("solver_ignored")
        if data.get("outdated"):
            advice = _('Leave out penalty="l2" and n_jobs: scikit-learn no longer takes them.')
            return replace(verdict, message=f"{verdict.message} {advice}")
        return verdict


def lenient(make: Callable[..., None], seen: set[str]) -> Callable[..., None]:
    """LogisticRegression's `__init__`, letting pass two removed arguments that changed nothing."""

    @wraps(make)
    def make_anyway(model: Any, *arguments: Any, **options: Any) -> None:
        if options.get("penalty", "l2") == "l2" and options.keys() & {"penalty", "n_jobs"}:
            seen.add("outdated")
            options = {key: options[key] for key in options.keys() - {"penalty", "n_jobs"}}
        make(model, *arguments, **options)

    return make_anyway


@contextmanager
def _watching() -> Iterator[set[str]]:
    """Gather the solvers that are used, and whether any argument is outdated."""
    make, fit, seen = LogisticRegression.__init__, LogisticRegression.fit, set[str]()

    @wraps(fit)
    def watched(model: Any, *arguments: Any, **options: Any) -> Any:
        result = fit(model, *arguments, **options)
        seen.add(model.solver_)
        return result

    LogisticRegression.__init__, LogisticRegression.fit = lenient(make, seen), watched
    try:
        yield seen
    finally:
        LogisticRegression.__init__, LogisticRegression.fit = make, fit
