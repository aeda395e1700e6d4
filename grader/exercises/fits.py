"""What the exercises on scikit-learn share: small data, and the minimum that it should find."""

import lessonlib as ll
from grader.judging.kinds.function import Case, Rng
from lessonlib.maths.checks import Array


def sample(rng: Rng, features: int) -> Case:
    """Overlapping classes of unequal size, so that the intercept is far from zero."""
    y = rng.permutation([1] * 3 + [0] * 9)
    X = rng.normal(size=(len(y), features))
    for label in (0, 1):  # the classes' means are fixed, so that no draw hides a mistake
        X[y == label] += label - X[y == label].mean(axis=0)
    return {"X": X.round(1), "y": y}


def ridge_weights(X: Array, y: Array, C: float, penalise_intercept: bool = False) -> Array:
    """The intercept, then the weights."""
    X = ll.with_intercept(X)
    return ll.fit(X, y, 1 / (C * len(y)), penalise_intercept=penalise_intercept, warn=False).w
