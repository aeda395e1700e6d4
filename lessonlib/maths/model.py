"""From features to a logit, a probability and a class."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessonlib.maths import checks
from lessonlib.maths.checks import Array, Numbers


def sigmoid(z: ArrayLike) -> Numbers:
    """σ(z) = 1 / (1 + e^-z). Below zero we use e^z / (1 + e^z), which cannot overflow."""
    z = checks.numbers("z", z)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def sigmoid_derivative(z: ArrayLike) -> Numbers:
    """σ'(z) = σ(z)(1 - σ(z)) = e^-z / (1 + e^-z)², which is the same at z and at -z."""
    power = np.exp(-np.abs(checks.numbers("z", z)))
    return power / (1 + power) ** 2


def logit(p: ArrayLike) -> Numbers:
    """ln(p / (1 - p)), the inverse of the sigmoid: -inf at 0 and inf at 1."""
    p = checks.probabilities("p", p)
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))


def logits(X: ArrayLike, w: ArrayLike) -> Array:
    """z = Xw."""
    X = checks.matrix(X)
    z: Array = X @ checks.weights(w, X)
    return z


def predict_proba(X: ArrayLike, w: ArrayLike) -> Array:
    """P(y = 1 | x) = σ(Xw)."""
    p: Array = sigmoid(logits(X, w))
    return p


def predict(X: ArrayLike, w: ArrayLike, threshold: float = 0.5) -> NDArray[np.int_]:
    return np.asarray(classify(predict_proba(X, w), threshold))


def classify(p: ArrayLike, threshold: float = 0.5) -> Numbers:
    """Class 1 where p ≥ threshold, else class 0."""
    reached = checks.probabilities("p", p) >= checks.probabilities("threshold", threshold)
    return reached.astype(int)
