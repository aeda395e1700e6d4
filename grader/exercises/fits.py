"""What the exercises on scikit-learn share: small data, and the minimum that it should find."""

from functools import wraps
from typing import Any

lazy from sklearn.linear_model import LogisticRegression

import lessonlib as ll
from grader.judging.answer import Mistake
from grader.judging.kinds.function import Case, Function, Rng
from grader.judging.plain import Json
from grader.judging.verdict import Verdict
from lessonlib.i18n import N_
from lessonlib.maths.checks import Array

SOLVER_IGNORED = N_("The solver is not used. Pass it on to a LogisticRegression, and fit that.")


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


class FittedBySolver(Function):
    """All solvers find the same weights, so only watching the fit shows which one was used."""

    def __init__(self, reference: Any, *mistakes: Mistake, **options: Any) -> None:
        ignored = Mistake("solver_ignored", None, SOLVER_IGNORED)
        super().__init__(reference, ignored, *mistakes, **options)

    def read(self, value: Any, seed: int) -> Json:
        if not callable(value):
            return None
        fit, used = LogisticRegression.fit, set()

        @wraps(fit)
        def watched(model: Any, *arguments: Any, **options: Any) -> Any:
            used.add(str(model.solver))
            return fit(model, *arguments, **options)

        LogisticRegression.fit = watched
        try:
            data = super().read(value, seed)
        finally:
            LogisticRegression.fit = fit
        return data | {"solvers_used": used >= {case["solver"] for case in self.inputs(seed)}}

    def judge(self, data: Json, seed: int) -> Verdict:
        verdict = super().judge(data, seed)
        if verdict.status == "right" and not data.get("solvers_used"):
            return self.diagnose("solver_ignored")
        return verdict
