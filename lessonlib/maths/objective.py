"""The training loss as a function of the weights: its value, gradient and Hessian.

`lam` adds the ridge penalty (λ/2)‖w‖² to the mean loss, so scikit-learn's `alpha` is λ·n.
The intercept is left out of the penalty unless `penalise_intercept` is set.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lessonlib.maths import checks
from lessonlib.maths.checks import Array
from lessonlib.maths.losses import ClassWeight, example_weights, mse_by_logit, softplus
from lessonlib.maths.model import logits, sigmoid_derivative

BLOCK = 40_000  # entries of X


@dataclass(frozen=True)
class Objective:
    """The formulas on data that have been checked once, so that a fit need not check each step."""

    X: Array
    y: Array
    c: Array  # each example's weight
    lam: Array  # each weight's ridge strength

    @classmethod
    def of(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        lam: float = 0,
        class_weight: ClassWeight = None,
        penalise_intercept: bool = False,
    ) -> Self:
        X = checks.matrix(X)
        y = checks.shaped("y", checks.labels(y), X.shape[:1])
        c = np.broadcast_to(example_weights(y, class_weight), y.shape)
        return cls(X, y, c, ridge_strengths(X, lam, penalise_intercept))

    def loss_and_gradient(self, w: Array) -> tuple[float, Array]:
        loss, gradient = 0.0, np.zeros(len(w))
        for X, sign, c in self.blocks:
            against = sign * (X @ w)  # the logit of the wrong class
            losses = softplus(against)
            errors = sign * np.exp(against - losses)  # ±σ(against), which is p - y
            loss += c @ losses
            gradient += X.T @ (c * errors)
        ridge = self.lam * w
        return float(loss + ridge @ w / 2), gradient + ridge

    def hessian(self, w: Array) -> Array:
        H = np.diag(self.lam)
        for X, _sign, c in self.blocks:
            root = X * np.sqrt(c * sigmoid_derivative(X @ w))[:, None]
            H += root.T @ root  # XᵀSX, in a form whose symmetry halves the work
        return H

    @cached_property
    def blocks(self) -> list[tuple[Array, Array, Array]]:
        """X, 1 - 2y and c/n, cut into pieces that fit the processor's cache."""
        n, size = len(self.y), max(256, BLOCK // self.X.shape[1])
        parts = [slice(first, first + size) for first in range(0, n, size)]
        return [(self.X[part], 1 - 2 * self.y[part], self.c[part] / n) for part in parts]

    def thinned(self, every: int) -> Objective:
        """Nearly the same loss on fewer rows."""
        X, y, c = (np.array(rows[::every]) for rows in (self.X, self.y, self.c))
        return Objective(X, y, c, self.lam)

    def lacks_class(self) -> bool:
        return bool(self.y.min() == self.y.max())

    def margins(self, w: Array) -> Array:
        """The logits, signed so that they are positive where the example is on its own side."""
        z: Array = self.X @ w
        return (2 * self.y - 1) * z


def loss(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    lam: float = 0,
    *,
    class_weight: ClassWeight = None,
    penalise_intercept: bool = False,
) -> float:
    """L = -(1/n) Σ [y ln p + (1 - y) ln(1 - p)] + (λ/2)‖w‖² at p = σ(Xw)."""
    objective = Objective.of(X, y, lam, class_weight, penalise_intercept)
    return objective.loss_and_gradient(checks.weights(w, objective.X))[0]


def gradient(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    lam: float = 0,
    *,
    class_weight: ClassWeight = None,
    penalise_intercept: bool = False,
) -> Array:
    """∇L = Xᵀ(p - y)/n + λw."""
    objective = Objective.of(X, y, lam, class_weight, penalise_intercept)
    return objective.loss_and_gradient(checks.weights(w, objective.X))[1]


def hessian(
    X: ArrayLike, w: ArrayLike, lam: float = 0, *, penalise_intercept: bool = False
) -> Array:
    """H = XᵀSX/n + λI with S = diag(p(1 - p)). The labels play no part in it."""
    X = checks.matrix(X)
    objective = Objective.of(X, np.zeros(len(X)), lam, penalise_intercept=penalise_intercept)
    return objective.hessian(checks.weights(w, X))


def descent_step(X: ArrayLike, y: ArrayLike, w: ArrayLike, rate: float, lam: float = 0) -> Array:
    """w - α∇L."""
    return checks.finite("w", w) - checks.positive("rate", rate) * gradient(X, y, w, lam)


def mse_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """The gradient of the mean of (σ(Xw) - y)² by the weights."""
    X = checks.matrix(X)
    y = checks.shaped("y", checks.labels(y), X.shape[:1])
    total: Array = X.T @ mse_by_logit(y, logits(X, w))
    return total / len(X)


def standard_errors(X: ArrayLike, w: ArrayLike) -> Array:
    """How uncertain each weight of a fit without ridge is: the roots of diag((XᵀSX)⁻¹)."""
    X = checks.matrix(X)
    variances: Array = np.linalg.inv(len(X) * hessian(X, w)).diagonal().astype(float)
    return np.sqrt(variances)


def ridge_strengths(X: Array, lam: float, penalise_intercept: bool) -> Array:
    strengths = np.full(X.shape[1], checks.non_negative("lam", checks.finite("lam", lam)))
    if lam and not penalise_intercept and (X[:, 0] == 1).all():
        strengths[0] = 0
    return strengths
